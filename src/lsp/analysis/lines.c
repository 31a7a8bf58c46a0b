#include "lsp/analysis/lines.h"

#include "base/utf8.h"

enum { MILE = 128 };

/* The code units of a code point are all counted at its first byte. */
static size_t utf16_units(char byte)
{
    return sky_utf8_continues(byte) ? 0 : (unsigned char)byte >= 0xf0 ? 2 : 1;
}

static bool ends_line(sky_str text, size_t at)
{
    bool before_lf = at + 1 < text.size && text.data[at + 1] == '\n';
    return text.data[at] == '\n' || (text.data[at] == '\r' && !before_lf);
}

sky_lines sky_lines_of(sky_arena *arena, sky_str text)
{
    static const size_t only_start = 0;
    size_t count = 1;
    for (size_t at = 0; at < text.size; at++)
        count += ends_line(text, at);
    size_t *starts = sky_arena_array(arena, size_t, count);
    size_t *milestones = sky_arena_array(arena, size_t, text.size / MILE + 2);
    if (!starts || !milestones)
        return (sky_lines){text, &only_start, 1};
    for (size_t at = 0, line = 1, units = 0; at < text.size; at++) {
        milestones[at / MILE + 1] = units += utf16_units(text.data[at]);
        if (ends_line(text, at))
            starts[line++] = at + 1;
    }
    return (sky_lines){text, starts, count, milestones};
}

size_t sky_line_at(const sky_lines *lines, size_t offset)
{
    size_t low = 0, high = lines->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(lines->starts[middle] <= offset ? &low : &high) = middle;
    }
    return low;
}

sky_str sky_line_text(const sky_lines *lines, size_t line)
{
    size_t start = lines->starts[line];
    if (line + 1 == lines->count)
        return sky_str_slice(lines->text, start, lines->text.size);
    sky_str text = sky_str_slice(lines->text, start, lines->starts[line + 1]);
    text.size -= sky_str_ends_with(text, sky_str_of("\r\n")) ? 2 : 1;
    return text;
}

size_t sky_offset_of_place(const sky_lines *lines, sky_place place)
{
    static const char mark[] = "\xef\xbb\xbf"; /* of byte order: the compiler's columns start after it */
    size_t line = SKY_MAX(place.line, 1) - 1, column = SKY_MAX(place.column, 1) - 1;
    if (line >= lines->count)
        return lines->text.size;
    if (line == 0 && sky_str_starts_with(lines->text, sky_str_of(mark)))
        column += strlen(mark);
    return lines->starts[line] + SKY_MIN(column, sky_line_text(lines, line).size);
}

size_t sky_offset_of_editor_place(const sky_lines *lines, sky_editor_place place)
{
    if (place.line >= lines->count)
        return lines->text.size;
    sky_str line = sky_line_text(lines, place.line);
    size_t at = 0, units = 0;
    while (at < line.size && (units += utf16_units(line.data[at])) <= place.character)
        at++;
    return lines->starts[place.line] + at;
}

static size_t units_before(const sky_lines *lines, size_t offset)
{
    size_t mile = lines->milestones ? offset / MILE : 0, units = mile ? lines->milestones[mile] : 0;
    for (size_t at = mile * MILE; at < offset; at++)
        units += utf16_units(lines->text.data[at]);
    return units;
}

sky_editor_place sky_editor_place_at(const sky_lines *lines, size_t offset)
{
    size_t line = sky_line_at(lines, offset);
    return (sky_editor_place){line, units_before(lines, offset) - units_before(lines, lines->starts[line])};
}
