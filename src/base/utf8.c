#include "base/utf8.h"

size_t sky_utf8_sequence(sky_str text)
{
    if (text.size == 0)
        return 0;
    unsigned lead = (unsigned char)text.data[0];
    if (lead < 0x80)
        return 1;
    size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc0 || lead > 0xf4 || text.size < size)
        return 0;

    uint32_t code_point = lead & (0xffU >> (size + 1));
    for (size_t i = 1; i < size; i++) {
        if (!sky_utf8_continues(text.data[i]))
            return 0;
        code_point = code_point << 6 | (text.data[i] & 0x3f);
    }
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    bool surrogate = code_point >= 0xd800 && code_point <= 0xdfff;
    return code_point < least[size] || code_point > 0x10ffff || surrogate ? 0 : size;
}

size_t sky_utf8_valid_size(sky_str text)
{
    size_t at = 0;
    while (at < text.size) {
        bool ascii = (unsigned char)text.data[at] < 0x80;
        size_t size = ascii ? 1 : sky_utf8_sequence(sky_str_slice(text, at, text.size));
        if (size == 0)
            break;
        at += size;
    }
    return at;
}

size_t sky_utf8_count(sky_str text)
{
    size_t count = text.size, at = 0;
    for (uint64_t word; at + sizeof word <= text.size; at += sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        uint64_t continuations = word & ~(word << 1) & 0x8080808080808080U;
        count -= ((continuations >> 7) * 0x0101010101010101U) >> 56; /* adds up the eight flags */
    }
    for (; at < text.size; at++)
        count -= sky_utf8_continues(text.data[at]);
    return count;
}

size_t sky_utf8_offset(sky_str text, size_t index)
{
    for (size_t at = 0; at < text.size; at++) {
        if (!sky_utf8_continues(text.data[at]) && index-- == 0)
            return at;
    }
    return text.size;
}

sky_str sky_utf8_truncate(sky_str text, size_t limit)
{
    if (text.size <= limit)
        return text;
    while (limit > 0 && sky_utf8_continues(text.data[limit]))
        limit--;
    return sky_str_slice(text, 0, limit);
}

size_t sky_utf8_encode(uint32_t code_point, char out[4])
{
    if (code_point < 0x80) {
        out[0] = (char)code_point;
        return 1;
    }
    size_t size = code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code_point >>= 6)
        out[i] = (char)(0x80 | (code_point & 0x3f));
    out[0] = (char)(0xff00 >> size | code_point);
    return size;
}

bool sky_utf8_starts_with_curly_quote(sky_str text)
{
    if (text.size < 3 || !sky_str_starts_with(text, sky_str_of("\xe2\x80")))
        return false;
    unsigned char last = (unsigned char)text.data[2];
    return last >= 0x98 && last <= 0x9f; /* U+2018 to U+201F */
}
