/* A layer's data. The first byte is the number of cells, and the rest is tried as JSON, as a text, and as
 * bytes to pack. Cells that were read are written as runs, which read the same. */
#include <zlib.h>

#include "base/base64.h"
#include "fuzz/harness.h"
#include "systems/sprites/tile_data.h"

static void decode(sky_arena *arena, size_t count, const sky_json *data)
{
    /* Each in a block of its own, for the sanitizer to guard. */
    uint32_t *cells = calloc(count, sizeof *cells), *again = calloc(count, sizeof *again);
    sky_buf runs = {0};
    sky_error err;
    require(cells && again);
    if (sky_tiles_decode(cells, count, data, &err)) {
        sky_tiles_encode(&runs, cells, count);
        require_ok(sky_tiles_decode(again, count, sky_json_string(arena, sky_buf_str(&runs)), &err), &err);
        require(memcmp(cells, again, count * sizeof *cells) == 0);
    } else {
        require(err.code == SKY_ERR_INVALID_TILES);
    }
    sky_buf_free(&runs);
    free(cells);
    free(again);
}

static sky_json *packed(sky_arena *arena, sky_str bytes)
{
    uLongf size = compressBound(bytes.size);
    Bytef *stream = sky_arena_alloc(arena, size);
    require(compress2(stream, &size, (const Bytef *)bytes.data, bytes.size, Z_BEST_SPEED) == Z_OK);
    sky_buf text = {0};
    sky_buf_puts(&text, "b64z:");
    sky_base64_encode(&text, (sky_str){(const char *)stream, size});
    sky_json *json = sky_json_string(arena, sky_buf_str(&text));
    sky_buf_free(&text);
    return json;
}

static void run(sky_str input)
{
    if (input.size == 0 || input.data[0] == 0)
        return;
    const size_t count = (unsigned char)input.data[0];
    const sky_str data = sky_str_slice(input, 1, input.size);
    sky_arena arena = {0};
    sky_error err;
    decode(&arena, count, sky_json_parse(&arena, data, &err));
    decode(&arena, count, sky_json_string(&arena, data));
    decode(&arena, count, packed(&arena, data));
    sky_arena_free(&arena);
}

static void write_seeds(seeds *out)
{
    add_seed(out, TEXT("\6rle:4*0,2,2147483650"));
    add_seed(out, TEXT("\4csv:1, 2\n3,4"));
    add_seed(out, TEXT("\3[0,1,4294967295]"));
    add_seed(out, sky_str_of(
                      sky_arena_printf(&out->arena, "\2%s", packed(&out->arena, TEXT("12345678"))->string)));
}

const harness tiles_harness = {"tiles", MUTATE_JSON, write_seeds, run};
