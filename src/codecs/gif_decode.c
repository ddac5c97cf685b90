/* GIF, through giflib's record calls. A GIF does not say how many frames it has, so reading its
 * header walks the whole file and skips the pixels. */
#include "base/limits.h"
#include "codecs/decoder.h"

#include <gif_lib.h>
#include <string.h>

enum {
    CENTISECOND = FK_SECOND / 100,
    SHORTEST_DELAY = 2, /* browsers play anything less as the usual delay */
    USUAL_DELAY = 10,
    WIDEST_IMAGE = UINT16_MAX,
    BEST_LZW_RATIO = 4096
};

/* Each of these is warned of once. All but the last are found with the header. */
typedef enum oddity {
    ODD_TEXT,
    ODD_EXTENSION,
    ODD_DISPOSAL,
    ODD_KEY_PRESS,
    ODD_OVERHANG,
    ODD_ENDING,
    ODD_COLOUR
} oddity;

typedef struct reading {
    fk_decoder *decoder;
    size_t offset;
    bool cut;
    GifFileType *gif;
    GraphicsControlBlock control; /* for the next image */
    uint32_t plays;
    unsigned warned;

    int width, height;
    int64_t images;
    GifPixelType *line;
} reading;

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static void warn_once(reading *job, oddity odd) {
    static const struct {
        fk_warning kind;
        const char *message;
    } warnings[] = {
        [ODD_TEXT] = {FK_WARNING_UNSUPPORTED, "its plain text extension is not drawn"},
        [ODD_EXTENSION] = {FK_WARNING_UNSUPPORTED, "an extension of an unknown kind is ignored"},
        [ODD_DISPOSAL] =
            {FK_WARNING_GUESS,
             "a frame has an unknown disposal method, so its picture is kept under the next frame"},
        [ODD_KEY_PRESS] = {FK_WARNING_UNSUPPORTED,
                           "a frame asks to wait for a key press, which is ignored"},
        [ODD_OVERHANG] =
            {FK_WARNING_SKIPPED,
             "a frame reaches outside the GIF's stated size, and that part is cut off"},
        [ODD_ENDING] = {FK_WARNING_DAMAGE, "it has no trailer (the mark that ends a GIF), so it "
                                           "may be cut short and some frames may be missing"},
        [ODD_COLOUR] = {
            FK_WARNING_DAMAGE,
            "some pixels use a colour that is not in the palette, so they are drawn black"}};
    if (!(job->warned & 1U << odd))
        fk_decoder_warn(job->decoder, warnings[odd].kind, "%s", warnings[odd].message);
    job->warned |= 1U << odd;
}

static int read_bytes(GifFileType *gif, GifByteType *into, int count) {
    reading *job = gif->UserData;
    job->cut |= (size_t)count > job->decoder->file.size - job->offset;
    if (job->cut)
        return 0;
    memcpy(into, job->decoder->file.bytes + job->offset, (size_t)count);
    job->offset += (size_t)count;
    return count;
}

static bool fail_with(const reading *job, int code) {
    if (job->cut)
        return fk_decoder_fail(job->decoder, "damaged GIF: the file is cut short");
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM)
        return fk_fail_memory(job->decoder->file.error);
    const char *cause = GifErrorString(code);
    return fk_decoder_fail(job->decoder, "damaged GIF: %s", cause ? cause : "it cannot be read");
}

static bool check(const reading *job, int result) {
    return result == GIF_OK || fail_with(job, job->gif->Error);
}

/* A block starts with its length. */
static bool starts_loop_count(const GifByteType *block) {
    return block[0] == 11 &&
           (memcmp(block + 1, "NETSCAPE2.0", 11) == 0 || memcmp(block + 1, "ANIMEXTS1.0", 11) == 0);
}

static bool read_extension(reading *job) {
    int kind;
    GifByteType *block;
    if (!check(job, DGifGetExtension(job->gif, &kind, &block)))
        return false;
    if (kind == GRAPHICS_EXT_FUNC_CODE) {
        if (!block || block[0] < 4 || DGifExtensionToGCB(4, block + 1, &job->control) != GIF_OK)
            return fk_decoder_fail(job->decoder,
                                   "damaged GIF: a graphic control block is too short");
    } else if (kind == PLAINTEXT_EXT_FUNC_CODE) {
        warn_once(job, ODD_TEXT);
        job->control = no_control;
    } else if (kind != APPLICATION_EXT_FUNC_CODE && kind != COMMENT_EXT_FUNC_CODE) {
        warn_once(job, ODD_EXTENSION);
    }

    bool looping = kind == APPLICATION_EXT_FUNC_CODE && block && starts_loop_count(block);
    while (block) {
        if (!check(job, DGifGetExtensionNext(job->gif, &block)))
            return false;
        if (looping && block && block[0] >= 3 && block[1] == 1) {
            uint32_t repeats = fk_little16(block + 2);
            job->plays = repeats ? repeats + 1 : 0;
        }
    }
    return true;
}

static bool skip_pixels(const reading *job) {
    GifByteType *block;
    do {
        if (!check(job, DGifGetCodeNext(job->gif, &block)))
            return false;
    } while (block);
    return true;
}

static bool read_control(reading *job) {
    const GraphicsControlBlock *control = &job->control;
    if (control->UserInputFlag)
        warn_once(job, ODD_KEY_PRESS);
    if (control->DisposalMode > DISPOSE_PREVIOUS + 1)
        warn_once(job, ODD_DISPOSAL);
    fk_time delay = control->DelayTime < SHORTEST_DELAY ? USUAL_DELAY : control->DelayTime;
    return fk_decoder_add_hold(job->decoder, delay * CENTISECOND);
}

static bool survey_image(reading *job) {
    fk_decoder *decoder = job->decoder;
    const GifImageDesc *image = &job->gif->Image;
    size_t start = job->offset;
    if (!skip_pixels(job) || !read_control(job))
        return false;
    int64_t pixels = (int64_t)image->Width * image->Height;
    if ((uint64_t)pixels / BEST_LZW_RATIO > job->offset - start)
        return fk_decoder_fail(decoder, "damaged GIF: it has too little data for %dx%d pixels",
                               image->Width, image->Height);
    job->width = job->gif->SWidth;
    job->height = job->gif->SHeight;
    job->images++;
    if (image->Left + image->Width > job->width || image->Top + image->Height > job->height)
        warn_once(job, ODD_OVERHANG);
    if (job->offset == decoder->file.size)
        warn_once(job, ODD_ENDING);
    /* What hangs over the edge of the screen is decoded too. */
    return pixels <= (int64_t)job->width * job->height ||
           fk_limits_admit_image(&decoder->limits, image->Width, image->Height, &decoder->pixels,
                                 decoder->file.error);
}

static fk_disposal disposal_of(int method) {
    if (method == DISPOSE_PREVIOUS || method == DISPOSE_PREVIOUS + 1) /* as browsers take it */
        return FK_DISPOSE_UNDO;
    return method == DISPOSE_BACKGROUND ? FK_DISPOSE_CLEAR : FK_DISPOSE_KEEP;
}

static void paint_line(reading *job, const ColorMapObject *map, uint8_t *pixel, int count) {
    for (int x = 0; x < count; x++, pixel += 4) {
        int index = job->line[x];
        if (index == job->control.TransparentColor)
            continue;
        GifColorType colour = {0, 0, 0};
        if (index < map->ColorCount)
            colour = map->Colors[index];
        else
            warn_once(job, ODD_COLOUR);
        fk_rgba_put(pixel, fk_rgba_of(colour.Red, colour.Green, colour.Blue, 255));
    }
}

static bool paint_lines(reading *job, uint8_t *frame, fk_area visible) {
    static const struct pass {
        int first, step;
    } in_order[] = {{0, 1}, {0, 0}}, interlaced[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0, 0}};
    const GifImageDesc *image = &job->gif->Image;
    const ColorMapObject *map = image->ColorMap ? image->ColorMap : job->gif->SColorMap;
    if (!map)
        return fk_decoder_fail(job->decoder, "damaged GIF: an image has no palette");
    for (const struct pass *pass = image->Interlace ? interlaced : in_order; pass->step; pass++)
        for (int y = pass->first; y < image->Height; y += pass->step) {
            if (!check(job, DGifGetLine(job->gif, job->line, image->Width)))
                return false;
            if (y < visible.height)
                paint_line(job, map,
                           fk_decoder_pixel(job->decoder, frame, visible.x, visible.y + y),
                           visible.width);
        }
    return true;
}

static bool paint_image(reading *job) {
    const GifImageDesc *image = &job->gif->Image;
    const fk_image_header *header = &job->decoder->header;
    fk_area visible = {image->Left, image->Top, FK_MIN(image->Width, header->width - image->Left),
                       FK_MIN(image->Height, header->height - image->Top)};
    if (visible.width <= 0 || visible.height <= 0)
        visible = (fk_area){0};
    uint8_t *frame =
        fk_decoder_next_frame(job->decoder, visible, disposal_of(job->control.DisposalMode));
    return visible.width ? paint_lines(job, frame, visible) : skip_pixels(job);
}

static bool read_records(reading *job, bool (*read_image)(reading *job)) {
    job->control = no_control;
    for (;;) {
        GifRecordType type;
        if (!check(job, DGifGetRecordType(job->gif, &type)))
            return false;
        if (type == TERMINATE_RECORD_TYPE)
            return true;
        if (type == EXTENSION_RECORD_TYPE) {
            if (!read_extension(job))
                return false;
        } else {
            if (!check(job, DGifGetImageHeader(job->gif)) || !read_image(job))
                return false;
            if (job->offset == job->decoder->file.size) /* Some encoders write no trailer. */
                return true;
            job->control = no_control;
        }
    }
}

static bool read_pass(reading *job, bool (*read_image)(reading *job)) {
    int code = 0;
    job->gif = DGifOpen(job, read_bytes, &code);
    if (!job->gif)
        return fail_with(job, code);
    bool ok = read_records(job, read_image);
    DGifCloseFile(job->gif, &code);
    return ok;
}

static bool recognise_gif(const uint8_t *bytes, size_t size) {
    return size >= 6 && (memcmp(bytes, "GIF87a", 6) == 0 || memcmp(bytes, "GIF89a", 6) == 0);
}

static bool read_gif_header(fk_decoder *decoder) {
    if (!recognise_gif(decoder->file.bytes, decoder->file.size))
        return fk_decoder_fail(decoder, "it is not a GIF: its signature is missing or cut short");
    reading job = {.decoder = decoder, .plays = 1};
    if (!read_pass(&job, survey_image) ||
        !fk_decoder_set_size(decoder, job.width, job.height, job.images))
        return false;
    fk_decoder_set_plays(decoder, job.plays);
    return true;
}

static bool decode_gif(fk_decoder *decoder) {
    reading job = {.decoder = decoder, .warned = ~(1U << ODD_COLOUR)};
    job.line = fk_arena_take(decoder->arena, WIDEST_IMAGE, sizeof *job.line);
    return job.line && read_pass(&job, paint_image);
}

const fk_codec fk_codec_gif = {"GIF", "gif", recognise_gif, read_gif_header, decode_gif};
