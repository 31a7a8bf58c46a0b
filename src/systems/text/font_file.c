/* One TrueType or OpenType file. */
#include "systems/text/fonts.h"

enum { DIRECTORY_SIZE = 12, RECORD_SIZE = 16 };

bool sky_font_open(sky_font *font, const sky_type_libraries *lib, hb_blob_t *blob, uint64_t serial)
{
    hb_face_t *face = lib->hb_face_create(blob, 0);
    const bool has_glyphs = lib->hb_face_get_glyph_count(face) > 0;
    *font = (sky_font){lib, lib->hb_font_create(face), serial, (float)lib->hb_face_get_upem(face)};
    lib->hb_face_destroy(face);
    lib->hb_blob_destroy(blob);

    hb_font_extents_t extents;
    lib->hb_font_get_extents_for_direction(font->shaper, HB_DIRECTION_LTR, &extents);
    const float half_gap = (float)SKY_MAX(extents.line_gap, 0) / 2;
    font->ascent = SKY_CLAMP(((float)extents.ascender + half_gap) / font->units_per_em, 0.25f, 4);
    font->descent = SKY_CLAMP((half_gap - (float)extents.descender) / font->units_per_em, 0, 4);
    return has_glyphs;
}

void sky_font_close(sky_font *font)
{
    if (font->shaper)
        font->lib->hb_font_destroy(font->shaper);
    *font = (sky_font){0};
}

/* Big-endian. What lies past the end counts as zeros. */
static uint64_t number_at(sky_str bytes, uint64_t offset, unsigned size)
{
    uint64_t number = 0;
    for (uint64_t i = offset; i < offset + size; i++)
        number = number << 8 | (i < bytes.size ? (uint8_t)bytes.data[i] : 0);
    return number;
}

static bool has_tag(sky_str bytes, uint64_t offset, const char tag[4])
{
    return offset + 4 <= bytes.size && memcmp(bytes.data + offset, tag, 4) == 0;
}

/* NULL when nothing is. */
static const char *what_is_wrong(sky_str bytes)
{
    const uint64_t start = has_tag(bytes, 0, "ttcf") ? number_at(bytes, DIRECTORY_SIZE, 4) : 0;
    if (has_tag(bytes, 0, "wOFF") || has_tag(bytes, 0, "wOF2"))
        return "is a web font";
    if (!has_tag(bytes, start, "\0\1\0\0") && !has_tag(bytes, start, "OTTO") &&
        !has_tag(bytes, start, "true"))
        return "is not a font";

    bool has_outlines = false;
    const uint64_t first = start + DIRECTORY_SIZE, end = first + RECORD_SIZE * number_at(bytes, start + 4, 2);
    bool is_whole = end <= bytes.size;
    for (uint64_t record = first; is_whole && record < end; record += RECORD_SIZE) {
        is_whole = number_at(bytes, record + 8, 4) + number_at(bytes, record + 12, 4) <= bytes.size;
        has_outlines |= has_tag(bytes, record, "glyf") || has_tag(bytes, record, "CFF ") ||
                        has_tag(bytes, record, "CFF2");
    }
    return !is_whole ? "is cut short or damaged" : has_outlines ? NULL : "has no outlines";
}

bool sky_font_check(sky_str bytes, const char *path, sky_error *err)
{
    const char *wrong = what_is_wrong(bytes);
    if (!wrong)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_ASSET, "%s %s", path, wrong);
    return sky_hint(err, "use a TrueType (.ttf) or OpenType (.otf) file");
}
