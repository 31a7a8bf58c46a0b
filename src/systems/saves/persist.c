#include "systems/saves/persist.h"

#include <inttypes.h>

#include "base/suggest.h"
#include "base/utf8.h"

enum { LONGEST_QUOTE = 80 };

#define FIELD(member, kind) SKY_FIELD(#member, sky_persist, member, kind)

static const sky_field fields[] = {
    {FIELD(id, STRING), .doc = "The name that it has in saved games. Empty uses the entity's id."},
    {FIELD(mode, ENUM), SKY_CHOICES("all", "fields", "vars"),
     .doc =
         "What a load restores beside its scripts: its name, tags, enabled, parent and every component; only "
         "the `fields`; or only the vars."},
    {FIELD(fields, JSON), .default_text = "[]",
     .doc = "For the mode `fields`: components such as \"transform\", fields such as \"light.range\", "
            "\"vars.NAME\", \"name\", \"tags\", \"enabled\" or \"parent\"."},
    {FIELD(vars, BOOL), .doc = "Whether a load restores its vars."},
    {FIELD(spawned, BOOL), .doc = "A note that it is made during play. A load recreates any saved entity."},
    {FIELD(prefab, STRING), .doc = "A note of the prefab that it came from."},
};

const sky_component_def sky_persist_def = {
    .name = "persist",
    .doc = "Puts the entity in saved games.",
    .size = sizeof(sky_persist),
    .defaults = &(const sky_persist){.vars = true},
    .fields = fields,
    .field_count = SKY_COUNT(fields),
};

sky_str sky_persist_name(const sky_entity *entity)
{
    const sky_persist *persist = sky_entity_component(entity, &sky_persist_def);
    return sky_string_str(persist ? persist->id : NULL);
}

sky_str sky_persist_key(sky_arena *arena, sky_str name, sky_id id)
{
    return sky_str_of(name.size ? sky_arena_printf(arena, SKY_NAMED_KEY "%.*s", SKY_STR_ARG(name))
                                : sky_arena_printf(arena, "#%" PRIu64, id));
}

const char *sky_persist_place(sky_arena *arena, const sky_entity *entity)
{
    const sky_str name = sky_utf8_truncate(sky_string_str(entity->name), LONGEST_QUOTE);
    return sky_arena_printf(arena, "#%" PRIu64 " %.*s", entity->id, SKY_STR_ARG(name));
}

sky_choice sky_persist_choice(sky_arena *arena, const sky_entity *entity)
{
    const sky_persist *persist = entity ? sky_entity_component(entity, &sky_persist_def) : NULL;
    if (!persist)
        return (sky_choice){true, true};
    const bool lists = persist->mode == SKY_PERSIST_FIELDS && persist->fields;
    return (sky_choice){persist->mode == SKY_PERSIST_ALL, persist->vars || persist->mode == SKY_PERSIST_VARS,
                        lists ? sky_field_parse_json(arena, sky_string_str(persist->fields)) : NULL};
}

bool sky_choice_takes(const sky_choice *choice, sky_str whole, sky_str field)
{
    if (sky_str_is(whole, "vars") ? choice->vars : choice->all)
        return true;
    SKY_JSON_EACH(path, choice->fields) {
        sky_str rest = sky_json_str(path);
        if (sky_str_equal(sky_str_split(&rest, "."), whole) && (rest.size == 0 || sky_str_equal(rest, field)))
            return true;
    }
    return false;
}

static bool check_path(const sky_component_set *set, sky_str path, sky_error *err)
{
    static const char *const words[] = {"name", "tags", "enabled", "parent", "vars", NULL};
    const sky_str whole = sky_str_split(&path, ".");
    const sky_component_def *def = sky_component_find(set, whole);
    if (def ? path.size == 0 || sky_field_find(def, path) : sky_name_index(words, whole) != SKY_NOT_FOUND)
        return true;
    sky_suggestion suggestion = sky_suggest_start(def ? path : whole, SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; i < (def ? def->field_count : set->count); i++)
        sky_suggest_offer(&suggestion, sky_str_of(def ? def->fields[i].name : set->defs[i]->name));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "write a component, or one of its fields as in \"light.range\"");
    return false;
}

void sky_persist_check(const sky_scene *scene, const sky_entity *entity, sky_warnings *warnings)
{
    sky_arena *arena = warnings->arena;
    const sky_json *list = sky_persist_choice(arena, entity).fields;
    if (list && list->kind != SKY_JSON_ARRAY)
        sky_warn(warnings, sky_persist_place(arena, entity),
                 "persist.fields is %s, and must be a list of texts", sky_json_kind_name(list));
    SKY_JSON_EACH(path, list) {
        const sky_str quoted = sky_utf8_truncate(sky_json_str(path), LONGEST_QUOTE);
        sky_error problem;
        if (!check_path(scene->components, sky_json_str(path), &problem))
            sky_warn(warnings, sky_persist_place(arena, entity),
                     "persist.fields has \"%.*s\", which names nothing; %s", SKY_STR_ARG(quoted),
                     problem.hint);
    }
}
