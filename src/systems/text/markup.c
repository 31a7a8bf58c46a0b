/* From UTF-8 with tags to letters and their looks. */
#include <locale.h>
#include <wctype.h>

#include "base/number.h"
#include "base/utf8.h"
#include "systems/text/draft.h"

enum { LONGEST_TAG = 256, REPLACEMENT_CHARACTER = 0xfffd, SHARP_S = 0xdf };

typedef enum tag_kind { BOLD, ITALIC, UNDERLINE, STRIKE, COLOR, ALPHA, SIZE, FONT, BREAK, NOPARSE } tag_kind;

static const char *const tag_names[] = {"b",     "i",    "u",    "s",  "color",
                                        "alpha", "size", "font", "br", "noparse"};

static_assert((int)BREAK == SKY_PAIRED_TAGS, "a look remembers where each began");

typedef struct tag {
    tag_kind kind;
    bool closes;
    sky_str value;
    size_t size; /* in the text */
} tag;

typedef struct reader {
    sky_draft *draft;
    sky_str text;
    size_t at;
    locale_t unicode; /* for changing case; without it only ASCII changes */
    bool is_literal;  /* inside noparse */
    bool failed;
} reader;

/* Values */

static bool read_number(sky_str text, double *number)
{
    return sky_parse_double(text, number) && isfinite(*number);
}

static bool read_percentage(sky_str text, double *fraction)
{
    if (!sky_str_ends_with(text, sky_str_of("%")) ||
        !read_number(sky_str_slice(text, 0, text.size - 1), fraction))
        return false;
    *fraction /= 100;
    return true;
}

static bool read_color(sky_str text, sky_text_tint *tint)
{
    static const char *const named[][2] = {
        {"black", "#000"},  {"white", "#fff"}, {"red", "#f00"},     {"green", "#0f0"},
        {"blue", "#00f"},   {"cyan", "#0ff"},  {"magenta", "#f0f"}, {"yellow", "#ff0"},
        {"orange", "#f80"}, {"gray", "#888"},  {"grey", "#888"},    {"purple", "#a2f"},
    };
    for (size_t i = 0; i < SKY_COUNT(named); i++) {
        if (sky_str_equal_ignoring_case(text, sky_str_of(named[i][0])))
            text = sky_str_of(named[i][1]);
    }
    tint->recolors = true;
    return sky_color_parse(text, &tint->color);
}

static bool read_alpha(sky_str text, float *alpha)
{
    double number;
    if (!read_percentage(text, &number) && !read_number(text, &number))
        return false;
    *alpha = (float)SKY_CLAMP(number, 0, 1);
    return true;
}

/* A percentage or a signed number counts from the size around the tag. */
static bool read_size(sky_str text, float base, float *size)
{
    double number;
    if (read_percentage(text, &number))
        number *= *size;
    else if (!read_number(text, &number))
        return false;
    else if (text.data[0] == '+' || text.data[0] == '-')
        number += *size;
    *size = (float)SKY_CLAMP(number, base / 1000.0, base * 1000.0);
    return true;
}

/* Tags */

static sky_str unquoted(sky_str text)
{
    const bool is_quoted = text.size >= 2 && (text.data[0] == '"' || text.data[0] == '\'') &&
                           text.data[text.size - 1] == text.data[0];
    return is_quoted ? sky_str_slice(text, 1, text.size - 1) : text;
}

/* Whether a text starts with something that has the form of a tag. */
static bool parse_tag(sky_str text, tag *t)
{
    const char *end = text.data[0] == '<' ? memchr(text.data, '>', SKY_MIN(text.size, LONGEST_TAG)) : NULL;
    if (!end)
        return false;
    *t = (tag){.closes = text.data[1] == '/', .size = (size_t)(end - text.data) + 1};
    sky_str inside = sky_str_slice(text, 1 + t->closes, t->size - 1);
    if (sky_str_is(inside, "br/") || sky_str_is(inside, "br /"))
        inside.size = 2;
    const sky_str name = sky_str_split(&inside, "=");
    t->value = unquoted(sky_str_trim(inside));
    while (t->kind < SKY_COUNT(tag_names) &&
           !sky_str_equal_ignoring_case(name, sky_str_of(tag_names[t->kind])))
        t->kind++;
    const bool takes_value = !t->closes && t->kind >= COLOR && t->kind <= FONT;
    return t->kind < SKY_COUNT(tag_names) && takes_value == (t->value.size > 0);
}

/* Gives `to` what one kind of tag decides in `from`. */
static void copy_part(sky_look *to, const sky_look *from, tag_kind kind)
{
    to->bold = (kind == BOLD ? from : to)->bold;
    to->italic = (kind == ITALIC ? from : to)->italic;
    to->underlined = (kind == UNDERLINE ? from : to)->underlined;
    to->struck = (kind == STRIKE ? from : to)->struck;
    to->tint = (kind == COLOR ? from : to)->tint;
    to->alpha = (kind == ALPHA ? from : to)->alpha;
    to->size = (kind == SIZE ? from : to)->size;
    to->family = (kind == FONT ? from : to)->family;
    to->outer[kind] = from->outer[kind];
}

static bool read_value(reader *r, const tag *t, sky_look *look)
{
    if (t->kind == FONT)
        r->failed |= !sky_draft_use_font(r->draft, t->value, &look->family);
    return t->kind == COLOR   ? read_color(t->value, &look->tint)
           : t->kind == ALPHA ? read_alpha(t->value, &look->alpha)
                              : t->kind != SIZE || read_size(t->value, r->draft->style.size, &look->size);
}

/* Each kind nests by itself, so tags of different kinds may overlap. False when the value makes no sense. */
static bool change_look(reader *r, const tag *t)
{
    const uint32_t current = (uint32_t)r->draft->looks.count - 1;
    sky_look look = r->draft->looks.items[current], changed = look;
    if (t->closes) {
        changed = r->draft->looks.items[look.outer[t->kind]];
    } else {
        changed.bold = changed.italic = changed.underlined = changed.struck = true;
        changed.outer[t->kind] = current;
        if (!read_value(r, t, &changed))
            return false;
    }
    copy_part(&look, &changed, t->kind);
    r->failed |= !sky_array_push(&r->draft->looks, look);
    return true;
}

static void add_letter(reader *r, uint32_t code)
{
    const sky_letter letter = {code, (uint32_t)r->at, (uint32_t)r->draft->looks.count - 1};
    r->failed |= !sky_array_push(&r->draft->letters, letter);
}

/* False when what comes next is no tag. */
static bool read_tag(reader *r)
{
    tag t;
    if (!parse_tag(sky_str_slice(r->text, r->at, r->text.size), &t) ||
        (r->is_literal && !(t.kind == NOPARSE && t.closes)))
        return false;
    if (t.kind == NOPARSE)
        r->is_literal = !t.closes;
    else if (t.kind == BREAK)
        add_letter(r, '\n');
    else if (!change_look(r, &t))
        return false;
    r->at += t.size;
    return true;
}

/* Letters */

static uint32_t decode(const char *bytes, size_t size)
{
    uint32_t code = (uint8_t)bytes[0] & (size == 1 ? 0x7fu : 0x7fu >> size);
    for (size_t i = 1; i < size; i++)
        code = code << 6 | ((uint8_t)bytes[i] & 0x3fu);
    return code;
}

static uint32_t in_case(const reader *r, uint32_t code)
{
    const bool upper = r->draft->style.letter_case == SKY_TEXT_UPPERCASE;
    if (r->draft->style.letter_case == SKY_TEXT_AS_WRITTEN)
        return code;
    if (code < 0x80)
        return (uint8_t)(upper ? sky_upper((char)code) : sky_lower((char)code));
    return !r->unicode ? code : upper ? towupper_l(code, r->unicode) : towlower_l(code, r->unicode);
}

static void read_letter(reader *r)
{
    const size_t size = sky_utf8_sequence(sky_str_slice(r->text, r->at, r->text.size));
    const uint32_t code = size ? decode(r->text.data + r->at, size) : REPLACEMENT_CHARACTER;
    const bool is_control = code < ' ' || (code >= 0x7f && code < 0xa0);
    if (code == '\n' || code == 0x2028 || code == 0x2029) {
        add_letter(r, '\n');
    } else if (code == SHARP_S && r->draft->style.letter_case == SKY_TEXT_UPPERCASE) {
        add_letter(r, 'S');
        add_letter(r, 'S');
    } else if (!is_control || code == '\t') {
        add_letter(r, in_case(r, code));
    }
    r->at += SKY_MAX(size, 1);
}

size_t sky_rich_text_offset(sky_str text, size_t count)
{
    bool is_literal = false;
    size_t at = 0;
    while (at < text.size) {
        const sky_str rest = sky_str_slice(text, at, text.size);
        tag t;
        if (parse_tag(rest, &t) && (!is_literal || (t.kind == NOPARSE && t.closes))) {
            is_literal = t.kind == NOPARSE && !t.closes;
            at += t.size;
        } else if (count-- > 0) {
            at += SKY_MAX(sky_utf8_sequence(rest), 1);
        } else {
            break;
        }
    }
    return at;
}

bool sky_draft_read(sky_draft *draft, sky_str text)
{
    const sky_text_style *style = &draft->style;
    sky_look plain = {.size = style->size, 1, {{1, 1, 1, 1}}, style->bold, style->italic};
    if (!sky_draft_use_font(draft, style->font, &plain.family) || !sky_array_push(&draft->looks, plain))
        return false;

    /* Without locale tables a key stands for itself, so "@key" and "@@" alike lose their first @. */
    reader r = {draft, text, .at = style->rich && text.size > 1 && text.data[0] == '@'};
    if (style->letter_case != SKY_TEXT_AS_WRITTEN)
        r.unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    while (r.at < text.size && !r.failed) {
        if (!style->rich || !read_tag(&r))
            read_letter(&r);
    }
    add_letter(&r, '\n');
    if (r.unicode)
        freelocale(r.unicode);
    return !r.failed;
}
