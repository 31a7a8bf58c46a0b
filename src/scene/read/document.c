/* What the files of scenes and of prefabs have in common. */
#include "base/text.h"
#include "scene/kept.h"
#include "scene/read/reader.h"

bool sky_read_whole(sky_reader *reader, const sky_json *json, const char *what, uint64_t *value)
{
    if (!json)
        return true;
    reader->line = json->line;
    return sky_json_to_uint64(json, value) ||
           sky_fail(reader->err, SKY_ERR_INVALID_VALUE, "%s must be a whole number from 0 to 2^64 - 1", what);
}

static sky_json *parse_text(sky_reader *reader, sky_arena *arena, sky_buf *text)
{
    if (!sky_text_decode(text, reader->err))
        return NULL;

    sky_json_source source = {.text = sky_buf_str(text), .lenient = true};
    sky_json *document = sky_json_parse_source(arena, &source, reader->err);
    if (document && source.comment_line) {
        reader->line = source.comment_line;
        sky_reader_warn(reader, "the file has comments, which a save will drop");
    }
    return document;
}

static sky_json *parse(sky_reader *reader, sky_arena *arena, sky_str bytes)
{
    sky_error *err = reader->err;
    if (bytes.size > SKY_JSON_MAX_SIZE) {
        sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "the file is larger than the limit of 1 GiB");
        return NULL;
    }
    sky_buf text = {0};
    sky_buf_append(&text, bytes);
    sky_json *document = !text.failed || sky_fail_memory(err) ? parse_text(reader, arena, &text) : NULL;
    if (!document && err->line)
        reader->line = err->line;
    sky_buf_free(&text);
    return document;
}

static bool check_format(sky_reader *reader, const sky_json *document, const sky_file_format *format)
{
    reader->line = document->line;
    if (document->kind != SKY_JSON_OBJECT)
        return sky_fail(reader->err, format->invalid, "a %s must be an object, not %s", format->noun,
                        sky_json_kind_name(document));

    const sky_json *name = sky_json_get(document, "format");
    if (!sky_str_is(sky_json_str(name), format->name)) {
        reader->line = (name ? name : document)->line;
        return sky_fail(reader->err, format->invalid, "this is not a %s: format must be \"%s\"", format->noun,
                        format->name);
    }

    const sky_json *version = sky_given(document, "version");
    if (version && !sky_reader_expect(reader, version, SKY_JSON_NUMBER, "version"))
        return false;
    if (version && version->number > format->version) {
        sky_error_set(reader->err, format->too_new, "version is above %d, the newest that this engine reads",
                      format->version);
        return sky_hint(reader->err, "open the %s with a newer Skywalker", format->noun);
    }
    return true;
}

static bool read_name(sky_reader *reader, const sky_json *name)
{
    return !name || (sky_reader_expect(reader, name, SKY_JSON_STRING, "name") &&
                     sky_scene_set_name(reader->scene, sky_json_str(name), reader->err));
}

static bool keep_unknown_keys(sky_reader *reader, const sky_json *document, const sky_file_format *format)
{
    sky_json *kept = sky_json_object(&reader->scratch);
    SKY_JSON_EACH(member, document) {
        if (sky_str_is(sky_json_key(member), SKY_SCHEMA_KEY))
            sky_kept_add(&reader->scratch, kept, member);
        else if (sky_name_index(format->keys, sky_json_key(member)) == SKY_NOT_FOUND &&
                 !sky_reader_unknown_key(reader, member, format->noun, format->keys, kept))
            return false;
    }
    return sky_reader_store(reader, kept, &reader->scene->kept);
}

const sky_json *sky_read_document(sky_reader *reader, sky_arena *arena, sky_str bytes,
                                  const sky_file_format *format)
{
    const sky_json *document = parse(reader, arena, bytes);
    bool ok = document && check_format(reader, document, format) &&
              read_name(reader, sky_given(document, "name")) && keep_unknown_keys(reader, document, format);
    return ok ? document : NULL;
}

void sky_reader_locate_error(const sky_reader *reader, const sky_file_format *format)
{
    sky_error *err = reader->err;
    if (err->code == SKY_ERR_OUT_OF_MEMORY)
        return;
    if (err->code != SKY_ERR_LIMIT_EXCEEDED && err->code != SKY_ERR_DUPLICATE_ID &&
        err->code != format->too_new)
        err->code = format->invalid;
    err->line = reader->line;
    sky_error_prefix(err, "%s: ", sky_reader_place(reader).text);
}
