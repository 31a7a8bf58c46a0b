/* References to entities, as files and tool calls write them. */
#include <inttypes.h>
#include <stdio.h>

#include "base/number.h"
#include "base/utf8.h"
#include "scene/read/reader.h"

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

/* Links */

typedef struct link_text {
    sky_id id;
    sky_str name;
} link_text;

static bool parse_link_object(const sky_reader *reader, const sky_json *object, link_text *text)
{
    SKY_JSON_EACH(member, object) {
        sky_str key = sky_json_key(member);
        bool is_pid = sky_str_is(key, "pid"), is_id = sky_str_is(key, "id") || sky_str_is(key, "$entity");
        sky_id number = 0;
        if (sky_str_is(key, "name") && member->kind == SKY_JSON_STRING)
            text->name = sky_json_str(member);
        else if (!(is_pid || is_id) ||
                 !(member->kind == SKY_JSON_NULL || sky_json_to_uint64(member, &number)))
            return false;
        else if (is_pid == reader->in_prefab) /* ids mean nothing in a prefab, nor pids in a scene */
            text->id = number;
    }
    return reader->in_prefab || text->id || text->name.size || !sky_given(object, "pid");
}

static bool parse_link(const sky_reader *reader, const sky_json *json, link_text *text)
{
    if (json->kind == SKY_JSON_OBJECT)
        return parse_link_object(reader, json, text);
    if (json->kind != SKY_JSON_STRING)
        return json->kind == SKY_JSON_NULL || sky_json_to_uint64(json, &text->id);

    sky_str name = sky_json_str(json);
    if (!sky_str_starts_with(name, sky_str_of("#")) ||
        !sky_parse_uint64(sky_str_slice(name, 1, name.size), &text->id))
        text->name = name;
    return true;
}

/* A name may be that of an entity yet to come, but an id that is free is a mistake. */
static bool check_target(sky_reader *reader, const sky_field *field, const sky_link *link)
{
    if ((!link->id && !link->name) || sky_link_target(reader->scene, reader->entity, link))
        return true;
    if (!link->name) {
        sky_error_set(reader->err, SKY_ERR_NOT_FOUND, "%s: there is no entity #%" PRIu64, field->name,
                      link->id);
        return sky_hint(reader->err, "scene_overview lists the entities");
    }
    sky_str quoted = sky_utf8_truncate(sky_string_str(link->name), MAX_QUOTED_NAME);
    sky_reader_warn(reader, "%s leads nowhere until an entity is named \"%.*s\"", field->name,
                    SKY_STR_ARG(quoted));
    return true;
}

bool sky_read_link(sky_reader *reader, const sky_field *field, const sky_json *json, sky_link *link)
{
    link_text text = {0};
    if (!parse_link(reader, json, &text))
        return sky_fail(reader->err, SKY_ERR_INVALID_VALUE,
                        "%s must be an entity's name or id, {\"%s\", \"name\"} or null", field->name,
                        reader->in_prefab ? "pid" : "id");
    if (!sky_link_set(reader->scene->heap, link, text.id, text.name))
        return sky_fail_memory(reader->err);
    if (reader->file)
        return true;
    sky_link_bind(reader->scene, reader->entity, link);
    return check_target(reader, field, link);
}
