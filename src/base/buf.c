#include "base/buf.h"

#include <stdio.h>

#include "base/array.h"

char *sky_buf_extend(sky_buf *buf, size_t size)
{
    if (buf->failed)
        return NULL;
    if (size >= buf->capacity - buf->size) {
        size_t wanted = size < SIZE_MAX - buf->size ? buf->size + size + 1 : SIZE_MAX;
        buf->data = sky_array_grow(buf->data, &buf->capacity, SKY_MAX(wanted, 64), 1);
        buf->failed = buf->capacity < wanted;
        if (buf->failed)
            return NULL;
    }
    char *added = buf->data + buf->size;
    buf->size += size;
    added[size] = '\0';
    return added;
}

void sky_buf_append(sky_buf *buf, sky_str text)
{
    char *added = sky_buf_extend(buf, text.size);
    if (added && text.size)
        memcpy(added, text.data, text.size);
}

void sky_buf_put(sky_buf *buf, char byte)
{
    char *added = sky_buf_extend(buf, 1);
    if (added)
        *added = byte;
}

void sky_buf_puts(sky_buf *buf, const char *text)
{
    sky_buf_append(buf, sky_str_of(text));
}

void sky_buf_vprintf(sky_buf *buf, const char *format, va_list arguments)
{
    char brief[256];
    va_list first_try;
    va_copy(first_try, arguments);
    int size = vsnprintf(brief, sizeof brief, format, first_try);
    va_end(first_try);

    if (size < 0) {
        buf->failed = true;
    } else if ((size_t)size < sizeof brief) {
        sky_buf_append(buf, (sky_str){brief, (size_t)size});
    } else {
        char *added = sky_buf_extend(buf, (size_t)size);
        if (added)
            vsnprintf(added, (size_t)size + 1, format, arguments);
    }
}

void sky_buf_printf(sky_buf *buf, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sky_buf_vprintf(buf, format, arguments);
    va_end(arguments);
}

void sky_buf_truncate(sky_buf *buf, size_t size)
{
    if (size < buf->size) {
        buf->size = size;
        buf->data[size] = '\0';
    }
}

void sky_buf_clear(sky_buf *buf)
{
    sky_buf_truncate(buf, 0);
    buf->failed = false;
}

void sky_buf_free(sky_buf *buf)
{
    free(buf->data);
    *buf = (sky_buf){0};
}

char *sky_buf_take(sky_buf *buf)
{
    char *text = NULL;
    if (sky_buf_extend(buf, 0)) {
        text = buf->data;
        buf->data = NULL;
    }
    sky_buf_free(buf);
    return text;
}
