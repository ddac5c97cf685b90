/* Small versions of the three parts of libc that would be a seventh of the first module. They do
 * only what the core asks of them. The linker takes these in place of libc's. */
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Memory. The core takes a few large blocks for each book, so one list of free blocks is enough. It
 * is in order of address, and neighbours in it are always joined. */

enum { WASM_PAGE = 65536, ALIGNMENT = 16 };

typedef struct block {
    _Alignas(ALIGNMENT) size_t size; /* It includes this header. */
    struct block *next;
} block;

static block free_blocks;

static void join_next(block *left) {
    if ((char *)left + left->size == (char *)left->next) {
        left->size += left->next->size;
        left->next = left->next->next;
    }
}

void free(void *memory) {
    if (!memory)
        return;
    block *freed = (block *)memory - 1, *before = &free_blocks;
    while (before->next && before->next < freed)
        before = before->next;
    freed->next = before->next;
    before->next = freed;
    join_next(freed);
    join_next(before);
}

static bool grow_heap(size_t size) {
    size_t pages = size / WASM_PAGE + 1, first = __builtin_wasm_memory_grow(0, pages);
    if (first == SIZE_MAX)
        return false;
    block *added = (block *)(first * WASM_PAGE); /* NOLINT(performance-no-int-to-ptr) */
    added->size = pages * WASM_PAGE;
    free(added + 1);
    return true;
}

void *malloc(size_t size) {
    if (size > SIZE_MAX / 2)
        return NULL;
    size = sizeof(block) + (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    do {
        for (block *before = &free_blocks, *found; (found = before->next); before = found) {
            if (found->size < size)
                continue;
            before->next = found->next;
            if (found->size > size) {
                block *rest = (block *)((char *)found + size);
                *rest = (block){found->size - size, found->next};
                before->next = rest;
                found->size = size;
            }
            return found + 1;
        }
    } while (grow_heap(size));
    return NULL;
}

void *calloc(size_t count, size_t size) {
    /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): this malloc allows a size of 0. */
    void *memory = size && count > SIZE_MAX / size ? NULL : malloc(count * size);
    return memory ? __builtin_memset(memory, 0, count * size) : NULL;
}

/* Sorting, by heapsort. */

typedef int comparison(const void *, const void *);

static void swap_items(char *a, char *b, size_t size) {
    while (size--) {
        char held = a[size];
        a[size] = b[size];
        b[size] = held;
    }
}

static void sift_down(char *items, size_t top, size_t count, size_t size, comparison *compare) {
    for (size_t child; (child = 2 * top + 1) < count; top = child) {
        if (child + 1 < count && compare(items + child * size, items + (child + 1) * size) < 0)
            child++;
        if (compare(items + top * size, items + child * size) >= 0)
            return;
        swap_items(items + top * size, items + child * size, size);
    }
}

void qsort(void *items, size_t count, size_t size, comparison *compare) {
    for (size_t top = count / 2; top--;)
        sift_down(items, top, count, size, compare);
    while (count-- > 1) {
        swap_items(items, (char *)items + count * size, size);
        sift_down(items, 0, count, size, compare);
    }
}

/* Formatting. It knows %s and %.Ns, %c, and %d, %u and %x with `ll` or a width of zeroes. A test
 * holds the core's messages to these. */

typedef struct output {
    char *text;
    size_t size, length;
} output;

static void put_character(output *out, char character) {
    if (++out->length < out->size)
        out->text[out->length - 1] = character;
}

static void put_digits(output *out, unsigned long long number, unsigned base, int width) {
    if (number >= base || width > 1)
        put_digits(out, number / base, base, width - 1);
    put_character(out, "0123456789abcdef"[number % base]);
}

/* Takes what follows a percent sign, and returns its last character. */
static const char *put_argument(output *out, const char *format, va_list *arguments) {
    int width = 0;
    bool cut = *format == '.';
    for (format += cut; *format >= '0' && *format <= '9'; format++)
        width = width * 10 + *format - '0';
    bool wide = *format == 'l';
    format += wide ? 2 : 0;
    if (*format == 's') {
        for (const char *text = va_arg(*arguments, const char *); (!cut || width--) && *text;)
            put_character(out, *text++);
        return format;
    }
    long long number = wide ? va_arg(*arguments, long long) : va_arg(*arguments, int);
    unsigned long long digits = wide ? (unsigned long long)number : (unsigned)number;
    if (*format == 'd' && number < 0) {
        put_character(out, '-');
        digits = 0 - (unsigned long long)number;
    }
    if (*format == 'c')
        put_character(out, (char)number);
    else
        put_digits(out, digits, *format == 'x' ? 16 : 10, width);
    return format;
}

int vsnprintf(char *restrict text, size_t size, const char *restrict format, va_list arguments) {
    output out = {text, size, 0};
    va_list rest;
    va_copy(rest, arguments);
    for (; *format; format++) {
        if (*format != '%' || *++format == '%')
            put_character(&out, *format);
        else
            format = put_argument(&out, format, &rest);
    }
    va_end(rest);
    if (size)
        text[out.length < size ? out.length : size - 1] = 0;
    return (int)out.length;
}

int snprintf(char *restrict text, size_t size, const char *restrict format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return length;
}
