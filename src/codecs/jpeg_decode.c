/* JPEG, through libjpeg-turbo. Cameras store a picture as the sensor saw it, and say in a tag which
 * way is up, so that tag is applied. */
#include "codecs/decoder.h"

#include <string.h>

static bool recognise_jpeg(const uint8_t *bytes, size_t size) {
    return size >= 3 && memcmp(bytes, "\xFF\xD8\xFF", 3) == 0;
}

#if FK_WITH_JPEG

#include "base/limits.h"

#include <limits.h>
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

/* Each scan is a pass over the whole picture, and may take only a few bytes. Ten is usual. */
enum { MOST_SCANS = 100 };
enum { EXIF_MARKER = JPEG_APP0 + 1, ORIENTATION_TAG = 0x112, TAG_SIZE = 12 };

typedef struct reading {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    fk_decoder *decoder;
    bool has_warned;
} reading;

static void on_error(j_common_ptr jpeg) {
    reading *job = jpeg->client_data;
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        fk_fail_memory(job->decoder->file.error);
    else if (jpeg->err->msg_code == JWRN_JPEG_EOF)
        fk_decoder_fail(job->decoder, "damaged JPEG: the file is cut short");
    else
        fk_decoder_fail(job->decoder, "damaged or unusual JPEG: %s", cause);
    longjmp(job->escape, 1);
}

/* The library makes up what a cut file lacks, and only warns. */
static void on_message(j_common_ptr jpeg, int level) {
    reading *job = jpeg->client_data;
    if (level < 0 && jpeg->err->msg_code == JWRN_JPEG_EOF)
        on_error(jpeg);
    if (level >= 0 || job->has_warned || !job->decoder->frames)
        return;
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    fk_decoder_warn(job->decoder, FK_WARNING_DAMAGE, "the JPEG may be damaged: %s", cause);
    job->has_warned = true;
}

static void on_progress(j_common_ptr jpeg) {
    reading *job = jpeg->client_data;
    if (job->jpeg.input_scan_number <= MOST_SCANS)
        return;
    fk_fail(job->decoder->file.error, FK_ERROR_LIMIT,
            "it goes past the limit of %d scans for a JPEG", MOST_SCANS);
    longjmp(job->escape, 1);
}

static size_t tiff_number(const uint8_t *tiff, size_t at, int size) {
    size_t number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | tiff[at + (size_t)(*tiff == 'M' ? i : size - 1 - i)];
    return number;
}

/* From 1, which is upright, to 8. From 5 on, rows are stored as columns. */
static int orientation_of(const reading *job) {
    jpeg_saved_marker_ptr marker = job->jpeg.marker_list;
    while (marker && (marker->data_length < 16 || memcmp(marker->data, "Exif\0", 6) != 0))
        marker = marker->next;
    if (!marker)
        return 1;
    const uint8_t *tiff = marker->data + 6;
    size_t size = marker->data_length - 6, at = tiff_number(tiff, 4, 4);
    size_t count = at <= size - 2 ? tiff_number(tiff, at, 2) : 0;
    for (at += 2; count-- && at + TAG_SIZE <= size; at += TAG_SIZE) {
        size_t value = tiff_number(tiff, at + 8, 2);
        if (tiff_number(tiff, at, 2) == ORIENTATION_TAG && value >= 1 && value <= 8)
            return (int)value;
    }
    return 1;
}

static bool has_inks(const reading *job) {
    return job->jpeg.out_color_space == JCS_CMYK;
}

/* A file of several scans needs two bytes of working room for each channel of each pixel. */
static bool set_size(reading *job) {
    fk_decoder *decoder = job->decoder;
    int64_t width = job->jpeg.image_width, height = job->jpeg.image_height;
    bool turned = orientation_of(job) >= 5;
    if (!fk_decoder_set_size(decoder, turned ? height : width, turned ? width : height, 1))
        return false;
    for (int i = 0; jpeg_has_multiple_scans(&job->jpeg) && i < job->jpeg.num_components; i += 2)
        if (!fk_limits_admit_image(&decoder->limits, width, height, &decoder->pixels,
                                   decoder->file.error))
            return false;
    if (has_inks(job))
        fk_decoder_warn(
            decoder, FK_WARNING_UNSUPPORTED,
            "its CMYK is converted with no colour profile, so colours may differ; save it as RGB");
    return true;
}

/* Adobe's programs store each ink inverted, and others follow them. */
static void convert_inks(uint8_t *pixel) {
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
    pixel[3] = 255;
}

static void put_row(const reading *job, uint8_t *row, int y, int orientation) {
    const fk_decoder *decoder = job->decoder;
    int width = (int)job->jpeg.output_width;
    bool mirrors = orientation % 4 == 2 || orientation % 4 == 3,
         upends = (orientation - 1) % 4 >= 2;
    for (int x = 0; x < width; x++, row += 4) {
        int across = orientation >= 5 ? y : x, down = orientation >= 5 ? x : y;
        if (has_inks(job))
            convert_inks(row);
        memcpy(fk_decoder_pixel(decoder, decoder->frames[0],
                                mirrors ? decoder->header.width - 1 - across : across,
                                upends ? decoder->header.height - 1 - down : down),
               row, 4);
    }
}

static bool read_pixels(reading *job) {
    int orientation = orientation_of(job);
    uint8_t *row = fk_arena_take(job->decoder->arena, job->jpeg.image_width, 4);
    if (!row)
        return false;
    if (!has_inks(job))
        job->jpeg.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&job->jpeg);
    for (int y = 0; y < (int)job->jpeg.output_height; y++) {
        jpeg_read_scanlines(&job->jpeg, &row, 1);
        put_row(job, row, y, orientation);
    }
    jpeg_finish_decompress(&job->jpeg);
    return true;
}

static bool try_reading(reading *job, bool (*finish)(reading *job)) {
    if (setjmp(job->escape))
        return false;
    jpeg_create_decompress(&job->jpeg);
    job->jpeg.progress = &job->progress;
    jpeg_mem_src(&job->jpeg, job->decoder->file.bytes,
                 (unsigned long)FK_MIN(job->decoder->file.size, ULONG_MAX));
    jpeg_save_markers(&job->jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(&job->jpeg, TRUE);
    return finish(job);
}

static bool read_jpeg(fk_decoder *decoder, bool (*finish)(reading *job)) {
    reading job = {.decoder = decoder, .progress.progress_monitor = on_progress};
    job.jpeg.err = jpeg_std_error(&job.errors);
    job.jpeg.client_data = &job;
    job.errors.error_exit = on_error;
    job.errors.emit_message = on_message;
    bool ok = try_reading(&job, finish);
    jpeg_destroy_decompress(&job.jpeg);
    return ok;
}

static bool read_jpeg_header(fk_decoder *decoder) {
    return read_jpeg(decoder, set_size);
}

static bool decode_jpeg(fk_decoder *decoder) {
    return read_jpeg(decoder, read_pixels);
}

const fk_codec fk_codec_jpeg = {"JPEG", "jpg jpeg", recognise_jpeg, read_jpeg_header, decode_jpeg};

#else

static bool refuse_jpeg(fk_decoder *decoder) {
    return fk_decoder_fail(decoder, "this build cannot read JPEG; install libjpeg-turbo and "
                                    "configure with -DFLICKBOOK_JPEG=ON");
}

const fk_codec fk_codec_jpeg = {"JPEG", "jpg jpeg", recognise_jpeg, refuse_jpeg, refuse_jpeg};

#endif
