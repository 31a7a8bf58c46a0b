#include "engine/sweep/csv.h"

#define GUARD '\''
enum { SHORTEST_MONTH = 3 };

static bool is_letter(char c)
{
    return sky_lower(c) >= 'a' && sky_lower(c) <= 'z';
}

/* Whether the word can be part of a number, a time or a date: 1e5, 3 pm, 2024-01-31T10:00Z, Sept2. */
static bool is_numeral_word(sky_str word)
{
    static const char *const words[] = {"e", "a", "am", "p", "pm", "t", "z"};
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    for (size_t i = 0; i < SKY_COUNT(words); i++)
        if (sky_str_equal_ignoring_case(word, sky_str_of(words[i])))
            return true;
    for (size_t i = 0; word.size >= SHORTEST_MONTH && i < SKY_COUNT(months); i++)
        if (word.size <= strlen(months[i]) &&
            sky_str_equal_ignoring_case(word, (sky_str){months[i], word.size}))
            return true;
    return false;
}

static bool looks_numeral(sky_str text)
{
    bool has_digit = false;
    for (size_t i = 0; i < text.size;) {
        size_t start = i;
        while (i < text.size && is_letter(text.data[i]))
            i++;
        if (i == start)
            has_digit |= sky_is_digit(text.data[i++]);
        else if (!is_numeral_word(sky_str_slice(text, start, i)))
            return false;
    }
    return has_digit;
}

static bool needs_guard(sky_str text)
{
    /* What starts a formula, also in full width; then what our own reader gives a meaning to. */
    static const char *const starts[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠", "'", "[", "{"};
    for (size_t i = 0; i < SKY_COUNT(starts); i++)
        if (sky_str_starts_with(text, sky_str_of(starts[i])))
            return true;
    sky_str trimmed = sky_str_trim(text);
    return (text.size > 0 && (unsigned char)text.data[0] <= ' ') || looks_numeral(text) ||
           sky_str_equal_ignoring_case(trimmed, sky_str_of("true")) ||
           sky_str_equal_ignoring_case(trimmed, sky_str_of("false"));
}

static void put_quoted(sky_buf *out, sky_str text, bool guarded)
{
    sky_buf_put(out, '"');
    if (guarded)
        sky_buf_put(out, GUARD);
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '"')
            sky_buf_put(out, '"');
        sky_buf_put(out, text.data[i]);
    }
    sky_buf_put(out, '"');
}

static void put_cell(sky_buf *out, const sky_json *cell)
{
    if (cell->kind == SKY_JSON_STRING) {
        put_quoted(out, sky_json_str(cell), needs_guard(sky_json_str(cell)));
    } else if (cell->kind == SKY_JSON_ARRAY || cell->kind == SKY_JSON_OBJECT) {
        sky_buf json = {0};
        sky_json_write(&json, cell);
        put_quoted(out, sky_buf_str(&json), false);
        out->failed |= json.failed;
        sky_buf_free(&json);
    } else if (cell->kind != SKY_JSON_NULL) {
        sky_json_write(out, cell);
    }
}

void sky_csv_write(sky_buf *out, const sky_json *cells)
{
    SKY_JSON_EACH(cell, cells) {
        put_cell(out, cell);
        sky_buf_put(out, cell->next ? ',' : '\n');
    }
}

/* Reading */

/* Where the cell at the start of `rest` ends; all of it when a quote stays open. */
static size_t cell_size(sky_str rest)
{
    bool is_quoted = rest.size > 0 && rest.data[0] == '"', is_open = false;
    size_t size = 0;
    for (; size < rest.size; size++) {
        char c = rest.data[size];
        if (is_quoted && c == '"')
            is_open = !is_open;
        else if (is_quoted ? !is_open : c == ',' || c == '\n')
            break;
    }
    return size;
}

static sky_json *cell_value(sky_arena *arena, sky_str cell)
{
    sky_error unused;
    if (cell.size == 0)
        return sky_json_null(arena);
    if (cell.data[0] != '"')
        return sky_json_parse(arena, cell, &unused);

    char *bytes = sky_arena_alloc(arena, cell.size);
    if (!bytes)
        return NULL;
    sky_str text = {bytes, 0};
    for (size_t i = 1; i + 1 < cell.size; i += cell.data[i] == '"' ? 2 : 1)
        bytes[text.size++] = cell.data[i];
    if (bytes[0] == '[' || bytes[0] == '{')
        return sky_json_parse(arena, text, &unused);
    return sky_json_string(arena, sky_str_slice(text, bytes[0] == GUARD, text.size));
}

sky_csv_verdict sky_csv_read(sky_arena *arena, sky_str line, sky_json *cells)
{
    for (;;) {
        size_t size = cell_size(line);
        if (size == line.size)
            return SKY_CSV_CUT_SHORT;
        char after = line.data[size];
        if ((after != ',' && after != '\n') ||
            !sky_json_push(cells, cell_value(arena, sky_str_slice(line, 0, size))))
            return SKY_CSV_DAMAGED;
        line = sky_str_slice(line, size + 1, line.size);
        if (after == '\n')
            return line.size == 0 ? SKY_CSV_WHOLE : SKY_CSV_DAMAGED;
    }
}
