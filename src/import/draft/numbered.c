/* Finding the numbered images of a folder, and the patterns that name them. */
#include "import/draft/draft.h"
#include "system/path.h"

#include <string.h>

/* A pack may have each image as both a PNG and a BMP. They are next to each other in the list. */
static bool drop_twins(fk_draft *draft) {
    fk_entry *first = NULL;
    int count = 0;
    for (fk_entry *entry = draft->entries + 1, *kept = draft->entries; entry < draft->end;
         entry++) {
        bool twins = entry->role == FK_ROLE_IMAGE && kept->role == FK_ROLE_IMAGE &&
                     strcmp(entry->stem, kept->stem) == 0;
        fk_entry *dropped = !twins                                      ? NULL
                            : fk_path_has_extension(entry->file, "png") ? kept
                                                                        : entry;
        kept = dropped == entry ? kept : entry;
        if (!dropped)
            continue;
        dropped->role = FK_ROLE_NONE;
        first = count++ ? first : dropped;
    }
    return !first || fk_draft_doubt(draft, first,
                                    "it is left out, because the same image is there in another "
                                    "format (files left out for this reason: %d)",
                                    count);
}

static bool add_numbered(fk_draft *draft, fk_entry *const *owners, const fk_clip_plan *plan) {
    for (int i = 0; i < plan->count; i++)
        if (owners[plan->drawings[i]]->numbered)
            return true;
    fk_numbered *found = fk_arena_take(draft->arena, 1, sizeof *found);
    fk_entry **members = fk_arena_take(draft->arena, (size_t)plan->count, sizeof(fk_entry *));
    if (!found || !members)
        return false;
    *found = (fk_numbered){members, plan->count, plan->name, .same_size = true};
    for (int i = 0; i < plan->count; i++) {
        members[i] = owners[plan->drawings[i]];
        members[i]->numbered = found;
        found->same_size &= members[i]->image->width == members[0]->image->width &&
                            members[i]->image->height == members[0]->image->height;
    }
    return true;
}

/* The names are grouped as a load would group them. A late clip gets the first choice of images,
 * because it exists only where the ordinary rule grouped them poorly. */
bool fk_draft_find_numbered(fk_draft *draft) {
    fk_document *loose = fk_document_create(draft->context);
    FK_LIST(fk_entry *) owners = {0};
    if (!loose || !drop_twins(draft))
        return false;
    loose->loose = true;
    for (fk_entry *entry = draft->entries; entry < draft->end; entry++) {
        /* With a folder's name in front, 0.png and 1.png make a clip too. */
        if (entry->role == FK_ROLE_IMAGE &&
            !(fk_add_loose_image(draft->loader, loose, entry->path,
                                 fk_arena_print(draft->arena, "*/%s", entry->stem)) &&
              FK_PUSH(draft->arena, &owners, entry)))
            return false;
    }
    bool ok = !owners.count || fk_tag_sequences(loose, 0);
    for (int i = 0; ok && owners.count && i < loose->late_clips.count + loose->clips.count; i++) {
        int late = loose->late_clips.count;
        fk_clip_plan plan =
            (i < late ? loose->late_clips.items[i] : loose->clips.items[i - late]).plan;
        plan.name += plan.name[1] ? 2 : 1;
        ok = plan.count < 2 || add_numbered(draft, owners.items, &plan);
    }
    return ok;
}

/* "run%d.png", or "run%d*.png" if more than the number differs. */
static const char *pattern_of(fk_arena *arena, const fk_numbered *numbered) {
    const char *first = numbered->members[0]->file;
    size_t head = strlen(first);
    for (int i = 1; i < numbered->count; i++)
        while (head && strncmp(first, numbered->members[i]->file, head) != 0)
            head--;
    while (head && fk_is_digit(first[head - 1]))
        head--;
    const char *tail = first + head + strspn(first + head, FK_DIGITS);
    for (int i = 1; i < numbered->count; i++) {
        const char *number = numbered->members[i]->file + head;
        if (strcmp(number + strspn(number, FK_DIGITS), tail) != 0)
            return fk_arena_print(arena, "%.*s%%d%.1s*%s", (int)head, first,
                                  *tail == '.' ? "" : tail, fk_path_extension(first));
    }
    return fk_arena_print(arena, "%.*s%%d%s", (int)head, first, tail);
}

/* Counts the members that are among the matches, in order, and notes where they are. */
static int find_places(fk_numbered *numbered, const fk_document *matches) {
    int found = 0;
    for (int i = 0; matches && i < matches->frames.count && found < numbered->count; i++)
        if (matches->frames.items[i]->image == numbered->members[found]->image)
            numbered->places[found++] = i;
    return found;
}

/* The pattern is tried, since it may also match a file that is left out. */
bool fk_draft_join_frames(fk_draft *draft, fk_numbered *numbered) {
    fk_entry *first = numbered->members[0];
    int root = (int)(strlen(first->path) - strlen(first->file));
    numbered->pattern = pattern_of(draft->arena, numbered);
    numbered->places = fk_arena_take(draft->arena, (size_t)numbered->count, sizeof(int));
    const char *path = numbered->pattern ? fk_arena_print(draft->arena, "%.*s%s", root, first->path,
                                                          numbered->pattern)
                                         : NULL;
    fk_document *matches = NULL;
    if (!path || !numbered->places)
        return false;
    if (!fk_read_loose(draft->loader, path, false, &matches) &&
        fk_context_is_exhausted(draft->context))
        return false;
    draft->context->located = false;
    if (!matches || find_places(numbered, matches) < numbered->count)
        return fk_draft_doubt(draft, first,
                              "it looks like a frame, but no pattern matches both it and the other "
                              "frames; give them names such as walk1.png and walk2.png");
    if (matches->frames.count == numbered->count)
        numbered->places = NULL;
    for (int i = 0; i < numbered->count; i++)
        numbered->members[i]->role = i ? FK_ROLE_NONE : FK_ROLE_FRAMES;
    return true;
}
