#include "document/context.h"

#include "base/limits.h"
#include "document/image.h"

#include <stdio.h>
#include <string.h>

enum { LEAST_ALLOWANCE = 64 << 20, LONGEST_PATH_SHOWN = 200 };

void fk_context_start(fk_context *context, const fk_load_options *options) {
    *context = (fk_context){.at.path = ""};
    if (options)
        context->options = *options;
    context->options.limits = fk_limits_resolve(&context->options.limits);
    context->arena = fk_arena_start(&context->options.allocator, &context->error);
}

void fk_context_free(fk_context *context) {
    for (int i = 0; i < context->image_sets.count; i++)
        fk_image_set_free(context->image_sets.items[i]);
    fk_arena_free(&context->arena);
}

/* A long path keeps only its end, to leave room for what is wrong. */
static void prefix_location(fk_location at, fk_error *error) {
    size_t length = strlen(at.path);
    const char *dots = length > LONGEST_PATH_SHOWN ? "..." : "";
    const char *path = at.path + (*dots ? length - LONGEST_PATH_SHOWN : 0);
    if (at.line)
        fk_error_set(error, error->status, "%s%s:%d: %s", dots, path, at.line, error->message);
    else if (*path)
        fk_error_set(error, error->status, "%s%s: %s", dots, path, error->message);
}

fk_location fk_context_enter(fk_context *context, const char *path) {
    fk_location outer = context->at;
    context->at = (fk_location){path, 0};
    return outer;
}

/* The innermost file is always named. An outer one is named if it has a line that led there. */
bool fk_context_leave(fk_context *context, fk_location outer, bool ok) {
    if (!ok && (!context->located || context->at.line))
        prefix_location(context->at, &context->error);
    context->located = !ok;
    context->at = outer;
    return ok;
}

bool fk_context_forget_failure(fk_context *context) {
    if (context->error.status == FK_ERROR_MEMORY)
        return false;
    context->error.status = FK_OK;
    context->located = false;
    return true;
}

fk_line_name fk_context_name_line(const fk_context *context, fk_location line) {
    fk_line_name name;
    bool elsewhere = strcmp(line.path, context->at.path) != 0;
    snprintf(name.text, sizeof name.text, "line %d%s%s", line.line, elsewhere ? " of " : "",
             elsewhere ? line.path : "");
    return name;
}

static void FK_PRINTF(3, 0)
    warn_here(fk_context *context, fk_warning kind, const char *format, va_list arguments) {
    fk_error warning;
    fk_error_set_list(&warning, FK_OK, format, arguments);
    prefix_location(context->at, &warning);
    fk_warn(&context->options, kind, "%s", warning.message);
}

void fk_context_warn(fk_context *context, fk_warning kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    warn_here(context, kind, format, arguments);
    va_end(arguments);
}

void fk_context_warn_once(fk_context *context, fk_warned *warned, fk_warning kind,
                          const char *format, ...) {
    for (int i = 0; i < warned->count; i++)
        if (strcmp(warned->formats[i], format) == 0)
            return;
    if (warned->count < FK_COUNT(warned->formats))
        warned->formats[warned->count++] = format;
    va_list arguments;
    va_start(arguments, format);
    warn_here(context, kind, format, arguments);
    va_end(arguments);
}

bool fk_context_spend(fk_context *context, int64_t bytes) {
    long long most = FK_MAX(context->options.limits.text_bytes, LEAST_ALLOWANCE);
    context->spent += bytes;
    return context->spent <= most ||
           fk_past_limit(
               context,
               "the book goes past the limit of %lld bytes for names, events, boxes and points",
               most);
}

void *fk_context_take(fk_context *context, int count, size_t size) {
    return fk_context_spend(context, count * (int64_t)size)
               ? fk_arena_take(&context->arena, (size_t)count, size)
               : NULL;
}

char *fk_context_print(fk_context *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = fk_arena_print_list(&context->arena, format, arguments);
    va_end(arguments);
    return text && fk_context_spend(context, (int64_t)strlen(text)) ? text : NULL;
}

bool fk_context_admit_pixels(fk_context *context, int64_t width, int64_t height, int64_t count) {
    const fk_limits *limits = &context->options.limits;
    if (!fk_limits_admit_image(limits, width, height, &context->pixels, &context->error))
        return false;
    if (count - 1 > (limits->pixels - context->pixels) / (width * height))
        return fk_past_limit(context,
                             "%lld images of %lldx%lld take the load past the limit of %lld "
                             "decoded pixels" FK_RAISE_PIXELS,
                             (long long)count, (long long)width, (long long)height,
                             (long long)limits->pixels);
    context->pixels += (count - 1) * width * height;
    return true;
}

bool fk_context_admit_frames(fk_context *context, int64_t count) {
    int limit = context->options.limits.drawings;
    return count <= limit ||
           fk_past_limit(context, "the book goes past the limit of %d drawings", limit);
}
