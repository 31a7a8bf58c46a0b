#include "base/base64.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void sky_base64_encode(sky_buf *out, sky_str bytes)
{
    char *text = sky_buf_extend(out, (bytes.size + 2) / 3 * 4);
    for (size_t at = 0; text && at < bytes.size; at += 3) {
        size_t count = SKY_MIN(bytes.size - at, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)(unsigned char)bytes.data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            *text++ = i <= count ? alphabet[group >> (18 - 6 * i) & 63] : '=';
    }
}

bool sky_base64_decode(sky_buf *out, sky_str text)
{
    uint32_t bits = 0, count = 0;
    for (size_t i = 0; i < text.size && text.data[i] != '='; i++) {
        const char *digit = memchr(alphabet, text.data[i], sizeof alphabet - 1);
        if (!digit)
            return false;
        bits = (bits & 0xff) << 6 | (uint32_t)(digit - alphabet);
        count += 6;
        if (count >= 8) {
            count -= 8;
            sky_buf_put(out, (char)(bits >> count & 0xff));
        }
    }
    return text.size % 4 == 0;
}
