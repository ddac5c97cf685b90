/* Writes a rule that lists what a pack has read, in the syntax that Make and Ninja share.
 *
 * Some characters have no spelling that both accept. Such a one is written as "?", which Make
 * matches against the files on the disk. Ninja then finds no such file, and packs at every build,
 * so that neither ever leaves an output stale. */
#include "export/writer.h"
#include "system/disk.h"
#include "system/path.h"

#include <string.h>

#define CONTINUATION " \\\n  "

/* Make can spell these, but Ninja before version 1.12 takes each for the end of a name. */
#define UNKNOWN_TO_NINJA "\"&'*<>?^`"

static bool is_drive_colon(const char *path, const char *at) {
    return *at == ':' && at == path + 1 && strchr(FK_SLASHES, ':');
}

/* Make reads "a(b)" as a member of an archive, and both tools misread a final colon or space. */
static bool ends_badly(const char *at) {
    return !at[1] && strchr("): ", *at);
}

/* Returns whether Ninja will read the name back too. */
static bool put_name(fk_buffer *out, const char *path) {
    bool is_folder = fk_disk_look(path, NULL) == FK_ENTRY_FOLDER, exact = true;
    for (const char *at = path; *at; at++) {
        if (is_drive_colon(path, at)) {
            fk_buffer_print(out, ":");
        } else if (*at != ':' && strchr(FK_SLASHES, *at)) {
            fk_buffer_print(out, "/");
        } else if ((uint8_t)*at < ' ' || strchr(";=|\\\x7F", *at) || (*at == '~' && at == path) ||
                   (ends_badly(at) && !is_folder)) {
            fk_buffer_print(out, "?");
            exact = false;
        } else {
            const char *escape = *at == '$' ? "$" : strchr(" #:", *at) ? "\\" : "";
            fk_buffer_print(out, "%s%c%s", escape, *at, ends_badly(at) ? "/" : "");
            exact = exact && !strchr(UNKNOWN_TO_NINJA, *at);
        }
    }
    return exact;
}

/* An earlier depfile is one rule, a blank line, and as many empty rules as the first has inputs. */
static bool is_depfile(const fk_old_file *old) {
    const char *line = old->bytes, *end = strchr(line, '\n');
    int inputs = 0;
    if (!end || !memchr(line, ':', (size_t)(end - line)))
        return false;
    for (; end && end - line > 2 && strncmp(end - 2, CONTINUATION, strlen(CONTINUATION)) == 0;
         end = strchr(end + 1, '\n'))
        inputs++;
    if (!end || end[1] != '\n' || (!inputs && end[-1] != ':'))
        return false;
    for (line = end + 2; (end = strchr(line, '\n')); line = end + 1) {
        if (end[-1] == ':')
            inputs--;
        else if (*line != '\t' || end != line + 1)
            return false;
    }
    return !inputs && !*line;
}

/* Folders are listed too, so that a new file is noticed. Each input also gets an empty rule, so
 * that Make goes on when one is deleted. A "%" makes that rule a pattern, which needs an empty
 * recipe. */
bool fk_export_depfile(fk_export *job, const char *path, const fk_read_files *inputs) {
    fk_buffer text = fk_export_buffer(job), rules = text;
    const char *inexact = put_name(&text, job->path) ? NULL : job->path;
    fk_buffer_print(&text, ":");
    for (int i = 0; i < inputs->paths.count; i++) {
        const char *input = inputs->paths.items[i];
        if (!job->options->load.files.open && fk_disk_look(input, NULL) == FK_ENTRY_MISSING)
            continue;
        fk_buffer_print(&text, CONTINUATION);
        put_name(&text, input);
        if (!put_name(&rules, input) && !inexact)
            inexact = input;
        fk_buffer_print(&rules, "%s", strchr(input, '%') ? ":\n\t\n" : ":\n");
    }
    fk_buffer_print(&text, "\n\n");
    fk_buffer_append(&text, rules.bytes, rules.size);
    text.failed |= rules.failed;
    fk_buffer_free(&rules);
    if (inexact)
        fk_warn(&job->options->load, FK_WARNING_LOSS,
                "%s: Ninja may be unable to read the name '%s', and will then pack again at every "
                "build; rename that file",
                path, inexact);
    return fk_export_add(job, path, &text, is_depfile);
}
