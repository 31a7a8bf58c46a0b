/* References to entities, as files and tool calls write them. */
#include <inttypes.h>
#include <stdio.h>

#include "base/utf8.h"
#include "scene/reader.h"

enum { MAX_LISTED_MATCHES = 150, MAX_QUOTED_NAME = 200 };

static void warn_of_namesakes(sky_scene *scene, sky_str name, const char *place, sky_warnings *warnings)
{
    sky_entity *matches[MAX_LISTED_MATCHES];
    size_t total = sky_scene_find_all(scene, name, matches, MAX_LISTED_MATCHES);

    char ids[MAX_LISTED_MATCHES * sizeof(" #18446744073709551615")] = "";
    size_t size = 0;
    for (size_t i = 0; i < SKY_MIN(total, MAX_LISTED_MATCHES); i++)
        size += snprintf(ids + size, sizeof(ids) - size, " #%" PRIu64, matches[i]->id);

    sky_str quoted = sky_utf8_truncate(name, MAX_QUOTED_NAME);
    sky_warn(warnings, place, "\"%.*s\" names %zu entities, and the first was used:%s%s", SKY_STR_ARG(quoted),
             total, ids, total > MAX_LISTED_MATCHES ? " and others" : "");
}

static bool fail_unnamed(const sky_scene *scene, sky_str name, sky_error *err)
{
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    SKY_SCENE_EACH(entity, scene)
        sky_suggest_offer(&suggestion, sky_string_str(entity->name));
    sky_error_set(err, SKY_ERR_NOT_FOUND, "there is no entity \"%.*s\"", SKY_STR_ARG(name));
    sky_suggest_hint(&suggestion, err);
    return false;
}

static bool find_named(const sky_reader *reader, sky_str name, sky_entity **found)
{
    size_t total = sky_scene_find_all(reader->scene, name, found, 1);
    if (total > 1 && reader->warnings)
        warn_of_namesakes(reader->scene, name, sky_reader_place(reader).text, reader->warnings);
    return total > 0 || fail_unnamed(reader->scene, name, reader->err);
}

static bool find(const sky_reader *reader, const sky_json *reference, sky_entity **found)
{
    sky_error *err = reader->err;
    sky_id id;
    if (sky_json_is(reference, SKY_JSON_STRING)) {
        if (find_named(reader, sky_json_str(reference), found))
            return true;
    } else if (sky_json_to_uint64(reference, &id)) {
        *found = sky_scene_get(reader->scene, id);
        if (*found)
            return true;
        sky_error_set(err, SKY_ERR_NOT_FOUND, "there is no entity #%" PRIu64, id);
    } else {
        return sky_fail(err, SKY_ERR_INVALID_VALUE,
                        "an entity is given by its name or its id, a whole number");
    }
    if (!reader->file && !*err->hint)
        sky_error_hint(err, "scene_overview lists the entities");
    return false;
}

sky_entity *sky_scene_find_json(sky_scene *scene, const sky_json *reference, sky_warnings *warnings,
                                sky_error *err)
{
    sky_entity *found = NULL;
    return find(&(sky_reader){.scene = scene, .warnings = warnings, .err = err}, reference, &found) ? found
                                                                                                    : NULL;
}

/* Clients that can send only one type here send 0 as text. */
static bool means_root(sky_scene *scene, const sky_json *reference)
{
    if (reference->kind != SKY_JSON_STRING)
        return reference->kind == SKY_JSON_NULL ||
               (reference->kind == SKY_JSON_NUMBER && reference->number == 0);
    sky_str text = sky_json_str(reference);
    return text.size == 0 || sky_str_is(text, "#0") ||
           (sky_str_is(text, "0") && !sky_scene_find(scene, text));
}

bool sky_read_parent(sky_reader *reader, const sky_json *reference, sky_entity **parent)
{
    reader->line = reference->line;
    *parent = NULL;
    if (means_root(reader->scene, reference) || find(reader, reference, parent))
        return true;
    sky_error_prefix(reader->err, "parent: ");
    return false;
}
