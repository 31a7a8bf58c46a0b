#include "base/terminal.h"

#include <stdio.h>

#include "base/utf8.h"

enum { TAB_STOP = 4, SHOWN_WIDTH = 96, WIDTH_BEFORE_CARET = 56, LEAST_GUTTER = 4 };

static const char ellipsis[] = "...";

const sky_palette *sky_palette_of(bool color)
{
    static const sky_palette colorless = {"", "", "", "", "", ""};
    static const sky_palette colored = {"\x1b[1;31m", "\x1b[1;33m", "\x1b[1;32m",
                                        "\x1b[1m",    "\x1b[36m",   "\x1b[0m"};
    return color ? &colored : &colorless;
}

/* Characters */

typedef struct span {
    uint32_t first, last;
} span;

/* Controls, spaces that pass for the ordinary one, and marks that reorder the text around them. */
static const span hidden[] = {{0x0, 0x1f},      {0x7f, 0xa0},     {0xad, 0xad},     {0x61c, 0x61c},
                              {0x2000, 0x200b}, {0x200e, 0x200f}, {0x2028, 0x202f}, {0x205f, 0x206f},
                              {0xfeff, 0xfeff}, {0xfff9, 0xfffb}};

/* These two have the common blocks, not all of Unicode. A miss only shifts the caret by a cell. */
static const span combining[] = {{0x300, 0x36f},   {0x483, 0x489},   {0x591, 0x5bd},   {0x610, 0x61a},
                                 {0x64b, 0x65f},   {0xe31, 0xe31},   {0xe34, 0xe3a},   {0xe47, 0xe4e},
                                 {0x1160, 0x11ff}, {0x1ab0, 0x1aff}, {0x1dc0, 0x1dff}, {0x200c, 0x200d},
                                 {0x20d0, 0x20ff}, {0x3099, 0x309a}, {0xfe00, 0xfe0f}, {0xfe20, 0xfe2f}};
static const span wide[] = {{0x1100, 0x115f},   {0x231a, 0x231b},   {0x26a1, 0x26a1},   {0x2705, 0x2705},
                            {0x2728, 0x2728},   {0x274c, 0x274c},   {0x2b50, 0x2b50},   {0x2e80, 0x303e},
                            {0x3041, 0x4dbf},   {0x4e00, 0xa4cf},   {0xac00, 0xd7a3},   {0xf900, 0xfaff},
                            {0xfe30, 0xfe6f},   {0xff01, 0xff60},   {0xffe0, 0xffe6},   {0x1f300, 0x1f64f},
                            {0x1f680, 0x1f6ff}, {0x1f7e0, 0x1f7f0}, {0x1f90c, 0x1f9ff}, {0x1fa70, 0x1faff},
                            {0x20000, 0x3fffd}};

static bool lies_in(const span *spans, size_t count, uint32_t code_point)
{
    for (size_t i = 0; i < count && spans[i].first <= code_point; i++)
        if (code_point <= spans[i].last)
            return true;
    return false;
}

/* A character as it is shown. */
typedef struct glyph {
    size_t size;  /* bytes of the text */
    size_t width; /* cells of the terminal */
    char shown[sizeof "<U+FFFFFFFF>"];
} glyph;

static glyph glyph_at(sky_str text, size_t at)
{
    glyph g = {sky_utf8_sequence(sky_str_slice(text, at, text.size))};
    uint32_t code_point = (unsigned char)text.data[at];
    if (g.size == 0) {
        g.size = 1;
        g.width = (size_t)snprintf(g.shown, sizeof g.shown, "<%02X>", code_point);
        return g;
    }
    code_point &= g.size > 1 ? 0xffU >> (g.size + 1) : 0xffU;
    for (size_t i = 1; i < g.size; i++)
        code_point = code_point << 6 | (text.data[at + i] & 0x3f);

    if (lies_in(hidden, SKY_COUNT(hidden), code_point)) {
        g.width = (size_t)snprintf(g.shown, sizeof g.shown, "<U+%04X>", code_point);
    } else {
        memcpy(g.shown, text.data + at, g.size);
        if (!lies_in(combining, SKY_COUNT(combining), code_point))
            g.width = lies_in(wide, SKY_COUNT(wide), code_point) ? 2 : 1;
    }
    return g;
}

void sky_put_visible(sky_buf *out, sky_str text)
{
    for (size_t at = 0; at < text.size;) {
        glyph g = glyph_at(text, at);
        sky_buf_puts(out, g.shown);
        at += g.size;
    }
}

/* Lines */

bool sky_find_line(sky_str source, uint32_t number, sky_str *line)
{
    for (size_t start = 0; number > 0 && start <= source.size; number--) {
        size_t end = start;
        while (end < source.size && source.data[end] != '\n' && source.data[end] != '\r')
            end++;
        *line = sky_str_slice(source, start, end);
        if (number == 1)
            return true;
        start = end + 1 + sky_str_starts_with(sky_str_slice(source, end, source.size), sky_str_of("\r\n"));
    }
    return false;
}

/* A place in a line. */
typedef struct cursor {
    size_t at, cell;
} cursor;

/* Takes the next character. A tab becomes spaces, so that the caret does not depend on the terminal's stops.
 */
static glyph advance(sky_str line, cursor *c)
{
    glyph g = {1, TAB_STOP - c->cell % TAB_STOP};
    if (line.data[c->at] == '\t')
        memset(g.shown, ' ', g.width);
    else
        g = glyph_at(line, c->at);
    *c = (cursor){c->at + g.size, c->cell + g.width};
    return g;
}

static cursor seek_byte(sky_str line, size_t at)
{
    cursor c = {0};
    while (c.at < SKY_MIN(at, line.size))
        advance(line, &c);
    return c;
}

static cursor seek_cell(sky_str line, size_t cell)
{
    cursor c = {0};
    while (c.cell < cell && c.at < line.size)
        advance(line, &c);
    return c;
}

static bool is_in_word(char c)
{
    return c == '_' || sky_is_digit(c) || sky_lower(c) != sky_upper(c);
}

/* The cells of the word at the caret, or else of its one character. */
static size_t marked_width(sky_str line, cursor caret)
{
    size_t end = caret.at;
    while (end < line.size && is_in_word(line.data[end]))
        end++;
    if (end > caret.at)
        return end - caret.at;
    return caret.at < line.size ? advance(line, &caret).width : 1;
}

static void put_gutter(sky_buf *out, const sky_palette *palette, int width, const char *label)
{
    sky_buf_printf(out, "%s %*s |%s ", palette->faint, width, label, palette->plain);
}

void sky_put_source_line(sky_buf *out, sky_str source, uint32_t line, uint32_t column,
                         const sky_palette *palette, const char *accent)
{
    sky_str text;
    if (!sky_find_line(source, line, &text))
        return;
    size_t indent = (size_t)(sky_str_trim(text).data - text.data);
    cursor caret = seek_byte(text, column ? column - 1 : indent);
    bool fits = seek_byte(text, text.size).cell <= SHOWN_WIDTH || caret.cell <= WIDTH_BEFORE_CARET;
    cursor first = seek_cell(text, fits ? 0 : caret.cell - WIDTH_BEFORE_CARET), c = first;

    char number[sizeof "4294967295"];
    int gutter = snprintf(number, sizeof number, "%u", line);
    gutter = SKY_MAX(gutter, LEAST_GUTTER);
    const char *lead = first.at > 0 ? ellipsis : "";
    put_gutter(out, palette, gutter, number);
    sky_buf_puts(out, lead);
    while (c.at < text.size && c.cell < first.cell + SHOWN_WIDTH)
        sky_buf_puts(out, advance(text, &c).shown);
    sky_buf_printf(out, "%s\n", c.at < text.size ? ellipsis : "");

    put_gutter(out, palette, gutter, "");
    sky_buf_printf(out, "%*s%s^", (int)(strlen(lead) + caret.cell - first.cell), "", accent);
    size_t end = caret.cell + marked_width(text, caret);
    for (size_t cell = caret.cell + 1; cell < SKY_MIN(end, c.cell); cell++)
        sky_buf_put(out, '~');
    sky_buf_printf(out, "%s\n", palette->plain);
}
