#include "systems/sprites/tile_data.h"

#define ZLIB_CONST
#include <inttypes.h>
#include <zlib.h>

#include "base/base64.h"
#include "base/number.h"
#include "systems/sprites/reading.h"

static bool check_count(uint64_t found, size_t count, sky_error *err)
{
    if (found == count)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_TILES, "the data has %" PRIu64 " tiles, and the map has %zu cells",
                  found, count);
    return sky_hint(err, "give width times height ids, by rows from the top");
}

static bool decode_array(uint32_t *cells, size_t count, const sky_json *array, sky_error *err)
{
    if (!check_count(array->size, count, err))
        return false;
    size_t at = 0;
    SKY_JSON_EACH(item, array) {
        if (!sky_json_to_uint32(item, &cells[at]))
            return sky_fail(err, SKY_ERR_INVALID_TILES, "item %zu of the data is no whole number from 0 up",
                            at);
        at++;
    }
    return true;
}

/* Takes "ID" or "COUNT*ID". */
static bool parse_run(sky_str text, uint64_t *length, uint64_t *cell)
{
    *length = 1;
    if (memchr(text.data, '*', text.size) &&
        !sky_parse_uint64(sky_str_trim(sky_str_split(&text, "*")), length))
        return false;
    return sky_parse_uint64(sky_str_trim(text), cell) && SKY_MAX(*length, *cell) <= UINT32_MAX;
}

static bool decode_runs(uint32_t *cells, size_t count, sky_str text, sky_error *err)
{
    uint64_t found = 0, length, cell;
    for (size_t at = 0, end; at < text.size; at = end + 1) {
        for (end = at; end < text.size && text.data[end] != ',' && text.data[end] != '\n';)
            end++;
        const sky_str run = sky_str_trim(sky_str_slice(text, at, end));
        if (run.size == 0)
            continue;
        if (!parse_run(run, &length, &cell)) {
            sky_error_set(err, SKY_ERR_INVALID_TILES, "the data cannot be read after %" PRIu64 " tiles",
                          found);
            return sky_hint(err, "write ids and COUNT*ID between commas, like \"rle:4*0,2,2\"");
        }
        for (uint64_t i = found; cell && i < SKY_MIN(found + length, count); i++)
            cells[i] = (uint32_t)cell;
        found += length;
    }
    return found == 0 || check_count(found, count, err);
}

static bool unpack(uint32_t *cells, size_t count, sky_str packed, sky_error *err)
{
    static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the cells are read as they are packed");
    uLongf size = count * sizeof *cells;
    const int outcome = uncompress((Bytef *)cells, &size, (const Bytef *)packed.data, packed.size);
    if (outcome == Z_MEM_ERROR)
        return sky_fail_memory(err);
    if (outcome == Z_BUF_ERROR)
        return sky_fail(err, SKY_ERR_INVALID_TILES, "the packed data has more than the map's %zu cells",
                        count);
    if (outcome != Z_OK)
        return sky_fail(err, SKY_ERR_INVALID_TILES, "the packed data is damaged, or is no zlib stream");
    return check_count(size / sizeof *cells, count, err);
}

static bool decode_packed(uint32_t *cells, size_t count, sky_str text, sky_error *err)
{
    sky_buf packed = {0};
    bool ok = sky_base64_decode(&packed, text) ||
              sky_fail(err, SKY_ERR_INVALID_TILES, "what follows \"b64z:\" is not base64");
    if (ok && text.size > 0)
        ok = packed.failed ? sky_fail_memory(err) : unpack(cells, count, sky_buf_str(&packed), err);
    sky_buf_free(&packed);
    return ok;
}

static bool take_prefix(sky_str *text, const char *prefix)
{
    const bool has_it = sky_str_starts_with(*text, sky_str_of(prefix));
    if (has_it)
        *text = sky_str_trim(sky_str_slice(*text, strlen(prefix), text->size));
    return has_it;
}

bool sky_tiles_decode(uint32_t *cells, size_t count, const sky_json *data, sky_error *err)
{
    if (sky_json_is(data, SKY_JSON_ARRAY))
        return data->size == 0 || decode_array(cells, count, data, err);
    if (data && data->kind != SKY_JSON_STRING)
        return sky_fail(err, SKY_ERR_INVALID_TILES, "the data must be an array or a string, not %s",
                        sky_json_kind_name(data));
    sky_str text = sky_str_trim(sky_json_str(data));
    if (take_prefix(&text, "b64z:"))
        return decode_packed(cells, count, text, err);
    if (!take_prefix(&text, "rle:"))
        take_prefix(&text, "csv:");
    return decode_runs(cells, count, text, err);
}

/* Writes backwards from `end`, and gives the start. printf would take most of the time of set_tile. */
static char *put_digits(char *end, size_t number)
{
    do
        *--end = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    return end;
}

void sky_tiles_encode(sky_buf *out, const uint32_t *cells, size_t count)
{
    for (size_t at = 0, length; at < count; at += length) {
        for (length = 1; at + length < count && cells[at + length] == cells[at];)
            length++;
        char run[40], *end = run + sizeof run, *start = put_digits(end, cells[at]);
        if (length > 1) {
            *--start = '*';
            start = put_digits(start, length);
        }
        *--start = ',';
        sky_buf_append(out, (sky_str){start, (size_t)(end - start)});
    }
}
