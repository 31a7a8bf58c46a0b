#include "systems/saves/file.h"

#define ZLIB_CONST
#include <inttypes.h>
#include <zlib.h>

#include "base/text.h"

enum { GZIP_WINDOW = 16 + MAX_WBITS, BLOCK_SIZE = 64 << 10 };

bool sky_save_blame(sky_error *err)
{
    if (err->code == SKY_ERR_OUT_OF_MEMORY)
        return false;
    err->code = SKY_ERR_SAVE_CORRUPTED;
    if (err->line)
        sky_error_prefix(err, "line %u: ", err->line);
    err->line = err->column = 0;
    return sky_hint(err, "nothing has changed; load another slot, or put a copy of this one back");
}

bool sky_save_fail_size(sky_error *err)
{
    sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "a saved game holds at most %d MiB", SKY_MAX_SAVE_SIZE >> 20);
    return sky_hint(err, "take `persist` off what the game can make again");
}

/* gzip */

static bool pump(z_stream *stream, int (*step)(z_stream *, int), sky_str from, sky_buf *to, sky_error *err)
{
    stream->next_in = (const Bytef *)from.data;
    stream->avail_in = (uInt)from.size;
    for (;;) {
        if (!(stream->next_out = (Bytef *)sky_buf_extend(to, BLOCK_SIZE)))
            return sky_fail_memory(err);
        stream->avail_out = BLOCK_SIZE;
        const int outcome = step(stream, Z_FINISH);
        sky_buf_truncate(to, to->size - stream->avail_out);
        if (to->size > SKY_MAX_SAVE_SIZE)
            return sky_save_fail_size(err);
        if (outcome == Z_STREAM_END)
            return true;
        if (outcome == Z_MEM_ERROR)
            return sky_fail_memory(err);
        if (stream->avail_out > 0 || (outcome != Z_OK && outcome != Z_BUF_ERROR))
            return sky_fail(err, SKY_ERR_SAVE_CORRUPTED, "its compressed data is damaged or cut short");
    }
}

static bool pack(sky_str text, sky_buf *bytes, sky_error *err)
{
    z_stream stream = {0};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) !=
        Z_OK)
        return sky_fail_memory(err);
    bool ok = pump(&stream, deflate, text, bytes, err);
    deflateEnd(&stream);
    return ok;
}

static bool unpack(sky_str bytes, sky_buf *text, sky_error *err)
{
    if (!sky_str_starts_with(bytes, sky_str_of("\x1f\x8b"))) {
        sky_buf_append(text, bytes);
        return !text->failed || sky_fail_memory(err);
    }
    z_stream stream = {0};
    if (inflateInit2(&stream, GZIP_WINDOW) != Z_OK)
        return sky_fail_memory(err);
    bool ok = pump(&stream, inflate, bytes, text, err);
    inflateEnd(&stream);
    return ok;
}

/* Of the compact JSON, so that another layout or encoding is no damage. */
static const char *checksum_of(sky_arena *arena, const sky_json *save)
{
    sky_buf text = {0};
    sky_json_write(&text, save);
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < text.size; i++)
        hash = (hash ^ (unsigned char)text.data[i]) * 0x100000001b3;
    arena->failed |= text.failed;
    sky_buf_free(&text);
    return sky_arena_printf(arena, "fnv1a64:%016" PRIx64, hash);
}

/* Writing */

/* A line for each entity, script and event: few bytes, and still a useful diff. */
static void lay_out(sky_buf *out, const sky_json *json, int depth)
{
    const bool is_object = json->kind == SKY_JSON_OBJECT;
    const bool has_lines = depth == 0 || (depth == 1 && sky_str_is(sky_json_key(json), "runtime")) ||
                           (!is_object && sky_json_is(sky_json_first(json), SKY_JSON_OBJECT));
    if (!has_lines) {
        sky_json_write(out, json);
        return;
    }
    sky_buf_put(out, is_object ? '{' : '[');
    SKY_JSON_EACH(item, json) {
        sky_buf_printf(out, "\n%*s", 2 * depth + 2, "");
        if (is_object) {
            sky_json_write_string(out, sky_json_key(item));
            sky_buf_puts(out, ": ");
            lay_out(out, item, depth + 1);
        } else {
            sky_json_write(out, item);
        }
        sky_buf_puts(out, item->next ? "," : "");
    }
    sky_buf_printf(out, "\n%*s%c", 2 * depth, "", is_object ? '}' : ']');
}

static bool reads_back(sky_str bytes, sky_error *err)
{
    sky_arena scratch = {0};
    bool ok = sky_save_unseal(&scratch, bytes, err);
    sky_arena_free(&scratch);
    if (ok || err->code == SKY_ERR_OUT_OF_MEMORY)
        return ok;
    err->code = SKY_ERR_LIMIT_EXCEEDED;
    sky_error_prefix(err, "this game could not be loaded again: ");
    return sky_hint(err, "look for a value that nests about 250 deep");
}

bool sky_save_seal(sky_arena *arena, sky_json *save, bool compress, sky_buf *bytes, sky_error *err)
{
    sky_json_add(save, "hash", sky_json_text(arena, checksum_of(arena, save)));
    if (arena->failed)
        return sky_fail_memory(err);
    sky_buf plain = {0}, *text = compress ? &plain : bytes;
    lay_out(text, save, 0);
    sky_buf_put(text, '\n');
    bool ok = (!text->failed || sky_fail_memory(err)) &&
              (text->size <= SKY_MAX_SAVE_SIZE || sky_save_fail_size(err)) &&
              (!compress || pack(sky_buf_str(text), bytes, err)) && reads_back(sky_buf_str(bytes), err);
    sky_buf_free(&plain);
    return ok;
}

/* Reading */

/* A later format may have another checksum, so its number is looked at first. */
static bool check(sky_arena *arena, sky_json *save, sky_error *err)
{
    const uint64_t format = sky_save_whole(save, "formatVersion");
    if (!sky_str_is(sky_save_text(save, "format"), SKY_SAVE_FORMAT) || format == 0)
        return sky_fail(err, SKY_ERR_SAVE_CORRUPTED, "it is not a saved game");
    if (format > SKY_SAVE_FORMAT_VERSION) {
        sky_error_set(err, SKY_ERR_SAVE_TOO_NEW,
                      "its format is version %" PRIu64 ", and this engine reads up to %d", format,
                      SKY_SAVE_FORMAT_VERSION);
        return sky_hint(err, "load it with the newer Skywalker that wrote it");
    }
    const sky_str stated = sky_json_str(sky_json_remove(save, sky_str_of("hash")));
    if (!sky_str_is(stated, checksum_of(arena, save)) || arena->failed)
        return arena->failed
                   ? sky_fail_memory(err)
                   : sky_fail(err, SKY_ERR_SAVE_CORRUPTED, "its checksum does not match its contents");
    return sky_save_whole(save, "version") > 0 || sky_fail(err, SKY_ERR_SAVE_CORRUPTED, "it has no version");
}

sky_json *sky_save_unseal(sky_arena *arena, sky_str bytes, sky_error *err)
{
    sky_buf text = {0};
    sky_json *save = unpack(bytes, &text, err) && sky_text_decode(&text, err)
                         ? sky_json_parse_source(arena, &(sky_json_source){sky_buf_str(&text), true}, err)
                         : NULL;
    sky_buf_free(&text);
    if (save && check(arena, save, err))
        return save;
    if (err->code != SKY_ERR_SAVE_TOO_NEW)
        sky_save_blame(err);
    return NULL;
}
