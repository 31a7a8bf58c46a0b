/* Assimp passes over a vertex that is indented, has a number like .5 or has a color with an alpha. Every
 * later face then joins the wrong corners, so an OBJ file's statements are checked and spelled plainly first.
 */
#include "media/import/importer.h"

enum { MOST_NUMBERS = 7 }; /* x y z r g b a */

typedef struct speller {
    sky_importer *im;
    sky_str rest;
    unsigned line; /* that `rest` starts on */
    sky_buf out;
} speller;

static sky_str take_line(speller *s)
{
    const sky_str rest = s->rest;
    size_t end = 0;
    while (end < rest.size && rest.data[end] != '\n' && rest.data[end] != '\r')
        end++;
    const bool is_crlf = end + 1 < rest.size && rest.data[end] == '\r' && rest.data[end + 1] == '\n';
    s->rest = sky_str_slice(rest, SKY_MIN(end + 1 + is_crlf, rest.size), rest.size);
    s->line++;
    return sky_str_trim(sky_str_slice(rest, 0, end));
}

/* The next word of a statement, which a backslash continues on the next line. Empty at its end or comment. */
static sky_str take_word(speller *s, sky_str *line)
{
    while (sky_str_is(*line, "\\"))
        *line = take_line(s);
    size_t end = 0;
    while (end < line->size && !sky_is_space(line->data[end]) && line->data[end] != '#' &&
           !(line->data[end] == '\\' && end + 1 == line->size))
        end++;
    const sky_str word = sky_str_slice(*line, 0, end);
    *line = sky_str_trim(sky_str_slice(*line, end, line->size));
    return word;
}

static bool looks_like_number(sky_str word)
{
    const sky_str start = sky_str_slice(word, 0, SKY_MIN(word.size, 3));
    return sky_is_digit(word.data[0]) || word.data[0] == '.' || word.data[0] == '-' || word.data[0] == '+' ||
           sky_str_equal_ignoring_case(start, sky_str_of("nan")) ||
           sky_str_equal_ignoring_case(start, sky_str_of("inf"));
}

static void spell_numbers(speller *s, sky_str keyword, sky_str line)
{
    const unsigned first_line = s->line - 1;
    const bool is_uv = sky_str_is(keyword, "vt");
    sky_str numbers[MOST_NUMBERS] = {{0}, sky_str_of("0")}; /* a vt may leave its v out */
    size_t count = 0;
    for (sky_str word; count < MOST_NUMBERS && (word = take_word(s, &line)).size > 0;) {
        if (!looks_like_number(word))
            sky_import_fail(s->im, SKY_ERR_INVALID_ASSET, "line %u: %.*s takes only numbers", first_line,
                            SKY_STR_ARG(keyword));
        numbers[count++] = word;
    }
    if (count < (is_uv ? 1 : 3))
        sky_import_fail(s->im, SKY_ERR_INVALID_ASSET, "line %u: %.*s has too few numbers", first_line,
                        SKY_STR_ARG(keyword));

    /* A vertex may go on with a weight, or with a color. */
    const size_t kept = is_uv ? 2 : !sky_str_is(keyword, "v") || count == 5 ? 3 : SKY_MIN(count, 6);
    sky_buf_append(&s->out, keyword);
    for (size_t i = 0; i < kept; i++) {
        sky_buf_puts(&s->out, numbers[i].data[0] == '.' ? " 0" : " ");
        sky_buf_append(&s->out, numbers[i]);
    }
}

static void spell_face(speller *s, sky_str line)
{
    sky_buf_put(&s->out, 'f');
    for (sky_str corner; (corner = take_word(s, &line)).size > 0;) {
        sky_buf_put(&s->out, ' ');
        sky_buf_append(&s->out, corner);
    }
}

sky_str sky_import_plain_obj(sky_importer *im, sky_str text)
{
    speller s = {im, text, 1};
    while (s.rest.size > 0) {
        const sky_str whole = take_line(&s);
        sky_str line = whole;
        const sky_str keyword = take_word(&s, &line);
        if (sky_str_is(keyword, "v") || sky_str_is(keyword, "vt") || sky_str_is(keyword, "vn"))
            spell_numbers(&s, keyword, line);
        else if (sky_str_is(keyword, "f"))
            spell_face(&s, line);
        else if (keyword.size > 0)
            sky_buf_append(&s.out, whole);
        sky_buf_put(&s.out, '\n');
    }
    if (s.out.failed)
        sky_hatch_fail_memory(im->hatch);
    return sky_buf_str(&s.out);
}
