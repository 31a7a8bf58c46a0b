/* A growing run of bytes, always followed by a NUL. Zero is the empty buffer.
 *
 * When memory runs out the buffer sets `failed` and ignores later writes, so a writer checks once, at
 * the end. */
#pragma once
#include <stdarg.h>

#include "base/str.h"

typedef struct sky_buf {
    char *data;
    size_t size, capacity;
    bool failed;
} sky_buf;

void sky_buf_append(sky_buf *buf, sky_str text);
void sky_buf_put(sky_buf *buf, char byte);
void sky_buf_puts(sky_buf *buf, const char *text);

/* Not for %f, %g or %e, which follow the locale: see base/number.h. */
void sky_buf_printf(sky_buf *buf, const char *format, ...) SKY_PRINTF(2, 3);
void sky_buf_vprintf(sky_buf *buf, const char *format, va_list arguments) SKY_PRINTF(2, 0);

/* Adds `size` bytes for the caller to fill. NULL when the buffer has failed. */
char *sky_buf_extend(sky_buf *buf, size_t size);

void sky_buf_truncate(sky_buf *buf, size_t size);

/* Empties the buffer and forgets a failure, keeping the memory. */
void sky_buf_clear(sky_buf *buf);
void sky_buf_free(sky_buf *buf);

/* Hands the text over, to be free()d, and leaves the buffer empty. NULL when it has failed. */
char *sky_buf_take(sky_buf *buf);

/* The contents, NUL-terminated, until the next write. */
static inline sky_str sky_buf_str(const sky_buf *buf)
{
    return (sky_str){buf->data ? buf->data : "", buf->size};
}
