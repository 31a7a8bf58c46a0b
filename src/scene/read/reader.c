#include "scene/read/reader.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/utf8.h"
#include "scene/kept.h"

enum { MAX_FILE_NAME = 200 }; /* leaves a place room for its numbers */

sky_place sky_reader_place(const sky_reader *reader)
{
    sky_place place = {""};
    int size = 0;
    if (reader->file && *reader->file) {
        sky_str file = sky_utf8_truncate(sky_str_of(reader->file), MAX_FILE_NAME);
        size = snprintf(place.text, sizeof(place.text), "%.*s:%" PRIu32, SKY_STR_ARG(file), reader->line);
    }
    if (reader->entity)
        snprintf(place.text + size, sizeof(place.text) - size, "%s%s%" PRIu64, size ? ": " : "",
                 reader->in_prefab ? "pid " : "entity #", reader->entity->id);
    return place;
}

bool sky_reader_tolerate(sky_reader *reader)
{
    if (!reader->file)
        return false;
    if (!*reader->file) /* it was reported when its file was read */
        return true;
    const sky_error *problem = reader->err;
    sky_reader_warn(reader, "%s; it is kept as it is%s%s", problem->message, *problem->hint ? "; " : "",
                    problem->hint);
    return true;
}

bool sky_reader_expect(sky_reader *reader, const sky_json *json, sky_json_kind kind, const char *what)
{
    reader->line = json->line;
    return json->kind == kind ||
           sky_fail(reader->err, SKY_ERR_INVALID_VALUE, "%s must be %s, not %s", what,
                    sky_json_kind_name(&(sky_json){.kind = kind}), sky_json_kind_name(json));
}

bool sky_reader_set_aside(sky_reader *reader, const sky_json *member, sky_json *kept)
{
    if (reader->scratch.failed)
        return sky_fail_memory(reader->err);
    if (!reader->file)
        return member->kind == SKY_JSON_NULL && sky_json_remove(kept, sky_json_key(member));
    reader->line = member->line;
    if (reader->overlay)
        sky_json_remove(kept, sky_json_key(member));
    sky_kept_add(&reader->scratch, kept, member);
    return sky_reader_tolerate(reader);
}

bool sky_reader_unknown_key(sky_reader *reader, const sky_json *member, const char *owner,
                            const char *const *known, sky_json *kept)
{
    sky_suggestion suggestion = sky_suggest_start(sky_json_key(member), SKY_SUGGEST_DISTANCE);
    for (; *known; known++)
        sky_suggest_offer(&suggestion, sky_str_of(*known));
    sky_error_set(reader->err, SKY_ERR_UNKNOWN_FIELD, "unknown %s key \"%s\"", owner, member->key);
    sky_suggest_hint(&suggestion, reader->err);
    return sky_reader_set_aside(reader, member, kept);
}

bool sky_reader_store(sky_reader *reader, const sky_json *kept, sky_string **place)
{
    return sky_kept_store(reader->scene->heap, &reader->scratch, kept, place) || sky_fail_memory(reader->err);
}
