#include "render/lut.h"

#include "base/array.h"
#include "base/number.h"
#include "base/text.h"
#include "render/tint.h"

enum { LARGEST_FILE = 128 << 20, LARGEST_CUBE = 129, LONGEST_CURVE = 65536, CUBE_OF_CURVES = 64 };

typedef struct reader {
    sky_lut *lut;
    int curve_length; /* of a one-dimensional table */
    SKY_ARRAY(sky_vec3) rows;
} reader;

static sky_str take_word(sky_str *rest)
{
    sky_str text = sky_str_trim(*rest);
    size_t end = 0;
    while (end < text.size && !sky_is_space(text.data[end]))
        end++;
    *rest = sky_str_slice(text, end, text.size);
    return sky_str_slice(text, 0, end);
}

static bool read_numbers(sky_str text, float *numbers, int count, sky_error *err)
{
    sky_str rest = text;
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        double number = 0;
        ok = sky_parse_double(take_word(&rest), &number) && fabs(number) < 1e6;
        numbers[i] = ok ? (float)number : 0;
    }
    return (ok && take_word(&rest).size == 0) ||
           sky_fail(err, SKY_ERR_INVALID_ASSET, "expected %d number%s, but found \"%.*s\"", count,
                    count == 1 ? "" : "s", (int)SKY_MIN(text.size, 80), text.data);
}

static bool read_color(sky_str text, sky_vec3 *color, sky_error *err)
{
    float channels[3];
    if (!read_numbers(text, channels, 3, err))
        return false;
    *color = (sky_vec3){channels[0], channels[1], channels[2]};
    return true;
}

static bool read_size(sky_str text, int most, int *size, sky_error *err)
{
    uint64_t number = 0;
    if (!sky_parse_uint64(text, &number) || number < 2 || number > (uint64_t)most)
        return sky_fail(err, SKY_ERR_INVALID_ASSET, "the size must be a whole number from 2 to %d", most);
    *size = (int)number;
    return true;
}

static bool read_range(sky_str text, sky_lut *lut, sky_error *err)
{
    float ends[2];
    if (!read_numbers(text, ends, 2, err))
        return false;
    lut->low = (sky_vec3){ends[0], ends[0], ends[0]};
    lut->high = (sky_vec3){ends[1], ends[1], ends[1]};
    return true;
}

static bool is_keyword(sky_str word, const char *keyword)
{
    return sky_str_equal_ignoring_case(word, sky_str_of(keyword));
}

static bool read_line(reader *r, sky_str line, sky_error *err)
{
    sky_str rest = line, word = take_word(&rest);
    rest = sky_str_trim(rest);
    if (is_keyword(word, "LUT_3D_SIZE"))
        return read_size(rest, LARGEST_CUBE, &r->lut->size, err);
    if (is_keyword(word, "LUT_1D_SIZE"))
        return read_size(rest, LONGEST_CURVE, &r->curve_length, err);
    if (is_keyword(word, "DOMAIN_MIN"))
        return read_color(rest, &r->lut->low, err);
    if (is_keyword(word, "DOMAIN_MAX"))
        return read_color(rest, &r->lut->high, err);
    if (is_keyword(word, "LUT_3D_INPUT_RANGE") || is_keyword(word, "LUT_1D_INPUT_RANGE"))
        return read_range(rest, r->lut, err);

    /* TITLE, and whatever else a grading program notes above the table. */
    if (word.size == 0 || (r->rows.count == 0 && sky_upper(word.data[0]) != sky_lower(word.data[0])))
        return true;
    sky_vec3 row;
    return read_color(line, &row, err) && (sky_array_push(&r->rows, row) || sky_fail_memory(err));
}

static bool read_lines(reader *r, sky_str text, const char *path, sky_error *err)
{
    const char *line_end = memchr(text.data, '\n', text.size) ? "\n" : "\r";
    for (size_t number = 1; text.size > 0; number++) {
        sky_str line = sky_str_split(&text, line_end);
        if (!read_line(r, sky_str_trim(sky_str_split(&line, "#")), err)) {
            sky_error_prefix(err, "%s:%zu: ", path, number);
            return false;
        }
    }
    return true;
}

static bool check_table(const reader *r, sky_error *err)
{
    const sky_lut *lut = r->lut;
    size_t side = (size_t)lut->size, rows = side * side * side + (size_t)r->curve_length;
    if (rows == 0)
        return sky_fail(err, SKY_ERR_INVALID_ASSET, "there is no LUT_3D_SIZE or LUT_1D_SIZE");
    if (lut->size > 0 && r->curve_length > 0)
        return sky_fail(err, SKY_ERR_INVALID_ASSET,
                        "it has both a 1D and a 3D table, and only one can be used");
    if (r->rows.count != rows)
        return sky_fail(err, SKY_ERR_INVALID_ASSET, "its size calls for %zu rows, but it has %zu", rows,
                        r->rows.count);
    return (lut->low.x < lut->high.x && lut->low.y < lut->high.y && lut->low.z < lut->high.z) ||
           sky_fail(err, SKY_ERR_INVALID_ASSET, "DOMAIN_MIN must be below DOMAIN_MAX");
}

static sky_vec3 along_curves(const reader *r, int step)
{
    float place = (float)step * (float)(r->curve_length - 1) / (CUBE_OF_CURVES - 1);
    int before = SKY_MIN((int)place, r->curve_length - 2);
    return sky_vec3_lerp(r->rows.items[before], r->rows.items[before + 1], place - (float)before);
}

static bool cube_the_curves(const reader *r, sky_error *err)
{
    const int side = r->lut->size = CUBE_OF_CURVES;
    sky_vec3 *entries = r->lut->entries = calloc((size_t)side * side * side, sizeof *entries);
    for (int i = 0; entries && i < side * side * side; i++) {
        entries[i] = (sky_vec3){along_curves(r, i % side).x, along_curves(r, i / side % side).y,
                                along_curves(r, i / side / side).z};
    }
    return entries || sky_fail_memory(err);
}

static bool blame(const char *path, sky_error *err)
{
    sky_error_prefix(err, "%s: ", path);
    return false;
}

static bool load(void *made, sky_loading *loading, sky_error *err)
{
    reader r = {made};
    *r.lut = (sky_lut){.high = {1, 1, 1}, .serial = loading->serial};
    sky_buf text = {0};
    sky_buf_append(&text, loading->bytes);
    bool ok = (!text.failed || sky_fail_memory(err)) &&
              (sky_text_decode(&text, err) || blame(loading->path, err)) &&
              read_lines(&r, sky_buf_str(&text), loading->path, err) &&
              (check_table(&r, err) || blame(loading->path, err));
    sky_buf_free(&text);
    if (r.curve_length == 0) {
        r.lut->entries = r.rows.items;
        return ok;
    }
    ok = ok && cube_the_curves(&r, err);
    sky_array_free(&r.rows);
    return ok;
}

static void unload(void *made)
{
    free(((sky_lut *)made)->entries);
}

const sky_lut *sky_lut_get(const sky_project *project, sky_str reference, sky_error *err)
{
    static const sky_loader loader = {sizeof(sky_lut), LARGEST_FILE, load, unload};
    return sky_shelf_get(project, &loader, reference, err);
}
