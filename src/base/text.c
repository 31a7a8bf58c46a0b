#include "base/text.h"

#include "base/utf8.h"

/* Reports a fault that comes right after `before`. */
static bool fail_after(sky_str before, const char *what, sky_error *err)
{
    sky_error_set(err, SKY_ERR_INVALID_ENCODING, "%s", what);
    err->line = err->column = 1;
    for (size_t i = 0; i < before.size; i++) {
        err->line += before.data[i] == '\n';
        err->column = before.data[i] == '\n' ? 1 : err->column + 1;
    }
    return sky_hint(err, "save the file as UTF-8");
}

static uint32_t utf16_unit(sky_str bytes, size_t at, bool big_endian)
{
    if (at + 2 > bytes.size)
        return 0;
    uint32_t first = (unsigned char)bytes.data[at], second = (unsigned char)bytes.data[at + 1];
    return big_endian ? first << 8 | second : second << 8 | first;
}

static bool convert_utf16(sky_str bytes, bool big_endian, sky_buf *out, sky_error *err)
{
    for (size_t at = 2; at < bytes.size; at += 2) {
        uint32_t code_point = utf16_unit(bytes, at, big_endian), low = utf16_unit(bytes, at + 2, big_endian);
        if (code_point >> 10 == 0xd800 >> 10 && low >> 10 == 0xdc00 >> 10) {
            code_point = 0x10000 + ((code_point & 0x3ff) << 10 | (low & 0x3ff));
            at += 2;
        }
        if (code_point == 0 || (code_point >= 0xd800 && code_point <= 0xdfff))
            return fail_after(sky_buf_str(out), "the text starts as UTF-16 but is not valid UTF-16", err);
        char encoded[4];
        sky_buf_append(out, (sky_str){encoded, sky_utf8_encode(code_point, encoded)});
    }
    return !out->failed || sky_fail_memory(err);
}

bool sky_text_decode(sky_buf *bytes, sky_error *err)
{
    sky_str text = sky_buf_str(bytes);
    bool big_endian = sky_str_starts_with(text, sky_str_of("\xfe\xff"));
    if (big_endian || sky_str_starts_with(text, sky_str_of("\xff\xfe"))) {
        sky_buf converted = {0};
        if (!convert_utf16(text, big_endian, &converted, err)) {
            sky_buf_free(&converted);
            return false;
        }
        sky_buf_free(bytes);
        *bytes = converted;
        return true;
    }

    if (text.size >= 2 && (text.data[0] == '\0' || text.data[1] == '\0'))
        return fail_after(sky_str_of(""), "the text is not UTF-8; it may be UTF-16 without a byte order mark",
                          err);
    size_t valid = sky_utf8_valid_size(text);
    if (valid < text.size)
        return fail_after(sky_str_slice(text, 0, valid), "the text is not valid UTF-8", err);
    if (sky_str_starts_with(text, sky_str_of("\xef\xbb\xbf"))) {
        memmove(bytes->data, bytes->data + 3, bytes->size - 3);
        sky_buf_truncate(bytes, bytes->size - 3);
    }
    return true;
}

bool sky_text_starts_with_conflict_marker(sky_str text)
{
    static const char *const markers[] = {"<<<<<<<", "=======", ">>>>>>>", "|||||||"};
    for (size_t i = 0; i < SKY_COUNT(markers); i++) {
        if (sky_str_starts_with(text, sky_str_of(markers[i])))
            return true;
    }
    return false;
}
