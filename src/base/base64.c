#include "base/base64.h"

void sky_base64_encode(sky_buf *out, sky_str bytes)
{
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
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
