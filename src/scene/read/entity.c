/* An entity's record, or a patch of one, into the entity. */
#include "assets/script.h"
#include "scene/content.h"
#include "scene/edit.h"
#include "scene/kept.h"
#include "scene/read/reader.h"
#include "scene/store.h"

static const char *const entity_keys[] = {
    "name", "parent", "enabled", "unique", "tags", "vars", "components", "behaviors", NULL,
};
static const char *const behavior_keys[] = {"name",    "intent", "source", "path",
                                            "enabled", "spec",   "graph",  NULL};

/* For a part of the scene format that this engine does not have. */
static bool set_aside_unsupported(sky_reader *reader, const sky_json *member, const char *what,
                                  sky_json *kept)
{
    sky_error_set(reader->err, SKY_ERR_UNSUPPORTED, "this version does not act on %s", what);
    return sky_reader_set_aside(reader, member, kept);
}

static bool read_name(sky_reader *reader, const sky_json *json)
{
    if (!sky_reader_expect(reader, json, SKY_JSON_STRING, "name"))
        return false;
    if (json->size == 0)
        return sky_fail(reader->err, SKY_ERR_INVALID_VALUE, "name cannot be empty");
    return sky_entity_set_name(reader->scene, reader->entity, sky_json_str(json), reader->err);
}

static bool read_parent(sky_reader *reader, const sky_json *json)
{
    sky_entity *parent;
    return sky_read_parent(reader, json, &parent) &&
           sky_entity_set_parent(reader->scene, reader->entity, parent, reader->err);
}

static bool read_enabled(sky_reader *reader, const sky_json *json)
{
    return sky_reader_expect(reader, json, SKY_JSON_BOOL, "enabled") &&
           sky_entity_set_enabled(reader->scene, reader->entity, json->boolean, reader->err);
}

static bool read_unique(sky_reader *reader, const sky_json *json)
{
    return sky_reader_expect(reader, json, SKY_JSON_BOOL, "unique") &&
           sky_entity_set_unique(reader->scene, reader->entity, json->boolean, reader->err);
}

static bool read_tags(sky_reader *reader, const sky_json *list)
{
    sky_entity *entity = reader->entity;
    if (!sky_reader_expect(reader, list, SKY_JSON_ARRAY, "tags"))
        return false;
    while (entity->tags.count)
        if (!sky_entity_remove_tag(reader->scene, entity, sky_string_str(entity->tags.items[0]), reader->err))
            return false;
    SKY_JSON_EACH(tag, list)
        if (!sky_reader_expect(reader, tag, SKY_JSON_STRING, "each of the tags") ||
            !sky_entity_add_tag(reader->scene, entity, sky_json_str(tag), reader->err))
            return false;
    return true;
}

/* Vars */

static bool read_var(sky_reader *reader, const sky_json *member)
{
    sky_arena *scratch = &reader->scratch;
    sky_str name = sky_json_key(member);
    const sky_json *value = member;
    reader->line = member->line;

    /* A file states a value, nulls and all; a call patches one. */
    if (!reader->file && member->kind == SKY_JSON_OBJECT)
        value = sky_json_merge(scratch, sky_entity_var_to_json(scratch, reader->scene, reader->entity, name),
                               member);
    if (scratch->failed)
        return sky_fail_memory(reader->err);
    return sky_entity_set_var(reader->scene, reader->entity, name, value, reader->err);
}

static bool read_vars(sky_reader *reader, const sky_json *object)
{
    if (!sky_reader_expect(reader, object, SKY_JSON_OBJECT, "vars"))
        return false;
    SKY_JSON_EACH(member, object)
        if (!read_var(reader, member))
            return false;
    return true;
}

/* Components */

static bool read_component(sky_reader *reader, const sky_component_def *def, const sky_json *json)
{
    sky_entity *entity = reader->entity;
    reader->line = json->line;
    if (json->kind == SKY_JSON_NULL)
        return sky_entity_remove_component(reader->scene, entity, def, reader->err);

    void *data = sky_entity_edit_component(reader->scene, entity, def, reader->err);
    sky_component *component = sky_content_component(entity, def);
    return data &&
           sky_read_fields(reader, def, json, data, component ? &component->kept : &entity->kept_transform);
}

static bool unknown_component(sky_reader *reader, const sky_json *member, sky_json *kept)
{
    if (sky_component_is_reserved(sky_json_key(member)))
        return set_aside_unsupported(
            reader, member, sky_arena_printf(&reader->scratch, "the component \"%s\"", member->key), kept);

    const sky_component_set *set = reader->scene->components;
    sky_suggestion suggestion = sky_suggest_start(sky_json_key(member), SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; i < set->count; i++)
        sky_suggest_offer(&suggestion, sky_str_of(set->defs[i]->name));
    sky_error_set(reader->err, SKY_ERR_UNKNOWN_COMPONENT, "unknown component \"%s\"", member->key);
    if (!sky_suggest_hint(&suggestion, reader->err) && !reader->file)
        sky_error_hint(reader->err, "component_schema lists the components");
    return sky_reader_set_aside(reader, member, kept);
}

static bool read_components(sky_reader *reader, const sky_json *object)
{
    if (!sky_reader_expect(reader, object, SKY_JSON_OBJECT, "components"))
        return false;

    sky_json *kept = sky_kept_open(&reader->scratch, reader->entity->kept_components);
    SKY_JSON_EACH(member, object) {
        const sky_component_def *def = sky_component_find(reader->scene->components, sky_json_key(member));
        if (!(def ? read_component(reader, def, member) : unknown_component(reader, member, kept)))
            return false;
    }
    return sky_reader_store(reader, kept, &reader->entity->kept_components);
}

/* Behaviors */

static bool read_text(sky_reader *reader, const sky_json *member, const char *what, sky_str *text)
{
    *text = sky_json_str(member);
    return sky_reader_expect(reader, member, SKY_JSON_STRING, what);
}

static bool read_behavior_key(sky_reader *reader, const sky_json *member, sky_behavior_text *text,
                              sky_json *kept)
{
    sky_str key = sky_json_key(member);
    if (sky_str_is(key, "name"))
        return read_text(reader, member, "a behavior's name", &text->name);
    if (sky_str_is(key, "intent"))
        return read_text(reader, member, "a behavior's intent", &text->intent);
    if (sky_str_is(key, "source"))
        return read_text(reader, member, "a behavior's source", &text->source);
    if (sky_str_is(key, "path"))
        return member->kind == SKY_JSON_NULL || read_text(reader, member, "a behavior's path", &text->path);
    if (sky_str_is(key, "enabled")) {
        text->enabled = member->kind == SKY_JSON_BOOL && member->boolean;
        return sky_reader_expect(reader, member, SKY_JSON_BOOL, "a behavior's enabled");
    }
    if (sky_str_is(key, "spec") || sky_str_is(key, "graph")) { /* notes for people and editors */
        sky_kept_add(&reader->scratch, kept, member);
        return true;
    }
    return sky_reader_unknown_key(reader, member, "behavior", behavior_keys, kept);
}

/* A path that came from a file is kept whatever it says, and is checked each time that it is followed. */
static bool check_path(sky_reader *reader, const sky_behavior_text *text)
{
    if (text->path.size == 0)
        return true;
    if (text->source.size == 0)
        return reader->file || sky_script_check_path(reader->scene->project, text->path, reader->err);
    sky_error_set(reader->err, SKY_ERR_INVALID_VALUE, "a behavior has both a source and a path");
    sky_error_hint(reader->err, "the source is what runs; remove it to run the file");
    return sky_reader_tolerate(reader);
}

static bool append_behavior(sky_reader *reader, const sky_json *record)
{
    if (!sky_reader_expect(reader, record, SKY_JSON_OBJECT, "each of the behaviors") ||
        !sky_check_savable(record, "a behavior", reader->err))
        return false;

    sky_behavior_text text = {sky_str_of("Behavior"), sky_str_of(""), sky_str_of(""), .enabled = true};
    sky_json *others = sky_json_object(&reader->scratch);
    SKY_JSON_EACH(member, record)
        if (!read_behavior_key(reader, member, &text, others))
            return false;
    if (!check_path(reader, &text))
        return false;

    sky_entity *entity = reader->entity;
    sky_string *kept = NULL;
    bool ok =
        sky_reader_store(reader, others, &kept) &&
        sky_entity_put_behavior(reader->scene, entity, entity->behaviors.count, &text, kept, reader->err);
    sky_string_release(reader->scene->heap, kept);
    return ok;
}

static bool read_behaviors(sky_reader *reader, const sky_json *list)
{
    sky_entity *entity = reader->entity;
    if (!sky_reader_expect(reader, list, SKY_JSON_ARRAY, "behaviors"))
        return false;
    while (entity->behaviors.count)
        if (!sky_entity_remove_behavior(reader->scene, entity,
                                        sky_string_str(entity->behaviors.items[0].name), reader->err))
            return false;
    SKY_JSON_EACH(record, list)
        if (!append_behavior(reader, record))
            return false;
    return true;
}

/* The record */

/* In the order of `entity_keys`. */
static bool (*const key_readers[])(sky_reader *, const sky_json *) = {
    read_name, read_parent, read_enabled, read_unique, read_tags, read_vars, read_components, read_behaviors,
};
static_assert(SKY_COUNT(key_readers) + 1 == SKY_COUNT(entity_keys), "each key has a reader");

static bool read_other_key(sky_reader *reader, const sky_json *record, const sky_json *member, sky_json *kept)
{
    reader->line = member->line;
    const sky_component_def *def = sky_component_find(reader->scene->components, sky_json_key(member));
    if (def) { /* a component may stand directly on the entity */
        if (sky_json_get(sky_json_get(record, "components"), def->name))
            return sky_fail(reader->err, SKY_ERR_INVALID_VALUE, "%s is given both here and in components",
                            def->name);
        return read_component(reader, def, member);
    }
    if (sky_component_is_reserved(sky_json_key(member)))
        return unknown_component(reader, member, kept);
    return sky_reader_unknown_key(reader, member, "entity", entity_keys, kept);
}

/* The keys that place an entity, in its file and among the others. */
static bool is_loaders_key(const sky_reader *reader, sky_str key)
{
    static const char *const of_records[] = {"id", "name", "parent", "prefab", "lostParent", NULL};
    return reader->file && (sky_name_index(of_records, key) != SKY_NOT_FOUND ||
                            (reader->in_prefab && (sky_str_is(key, "pid") || sky_str_is(key, "children"))));
}

static bool read_key(sky_reader *reader, const sky_json *record, const sky_json *member, sky_json *kept)
{
    sky_str key = sky_json_key(member);
    if (is_loaders_key(reader, key))
        return true;

    size_t known = sky_name_index(entity_keys, key);
    if (known == SKY_NOT_FOUND)
        return read_other_key(reader, record, member, kept);
    /* Many JSON writers spell an empty list or a missing value as null. */
    return (reader->file && member->kind == SKY_JSON_NULL) || key_readers[known](reader, member);
}

bool sky_read_entity(sky_reader *reader, const sky_json *record)
{
    sky_entity *entity = reader->entity;
    if (!sky_reader_expect(reader, record, SKY_JSON_OBJECT, "an entity") ||
        !sky_barrier_content(reader->scene, entity, reader->err))
        return false;

    sky_json *kept = sky_kept_open(&reader->scratch, entity->kept);
    SKY_JSON_EACH(member, record)
        if (!read_key(reader, record, member, kept))
            return false;
    return sky_reader_store(reader, kept, &entity->kept);
}

static bool clear(sky_reader *reader)
{
    sky_scene *scene = reader->scene;
    sky_entity *entity = reader->entity;
    const sky_json empty_list = {.kind = SKY_JSON_ARRAY};
    sky_transform *transform = sky_entity_edit_component(scene, entity, &sky_transform_def, reader->err);
    if (!transform || !read_tags(reader, &empty_list) || !read_behaviors(reader, &empty_list) ||
        !sky_entity_set_unique(scene, entity, false, reader->err))
        return false;
    while (entity->components)
        if (!sky_entity_remove_component(scene, entity, entity->components->def, reader->err))
            return false;

    sky_fields_copy(&sky_transform_def, transform, sky_transform_def.defaults);
    sky_table_free(scene->heap, &entity->vars);
    entity->vars = (sky_table){0};
    scene->script_version++;
    sky_string_replace(scene->heap, &entity->kept, NULL);
    sky_string_replace(scene->heap, &entity->kept_components, NULL);
    sky_string_replace(scene->heap, &entity->kept_transform, NULL);
    return true;
}

bool sky_read_entity_afresh(sky_reader *reader, const sky_json *record)
{
    const sky_json *name = sky_given(record, "name");
    return clear(reader) && (!name || read_name(reader, name)) &&
           (sky_given(record, "enabled") ||
            sky_entity_set_enabled(reader->scene, reader->entity, true, reader->err)) &&
           sky_read_entity(reader, record);
}

bool sky_entity_patch(sky_scene *scene, sky_entity *entity, const sky_json *patch, sky_warnings *warnings,
                      sky_error *err)
{
    sky_reader reader = {.scene = scene, .entity = entity, .warnings = warnings, .err = err};
    bool ok = sky_read_entity(&reader, patch);
    sky_arena_free(&reader.scratch);
    return ok;
}
