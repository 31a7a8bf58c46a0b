#include "systems/dialogue/component.h"

#include "value/convert.h"

#define DIALOGUE(key, member, kind) SKY_FIELD(key, sky_dialogue, member, kind)

enum { FIRST_SHOWN = 8 }; /* the field that the texts of the live state begin with */

static const sky_field fields[] = {
    {DIALOGUE("script", script, STRING), .doc = "The path of a .dialogue file."},
    {DIALOGUE("source", source, STRING), .doc = "The dialogue itself, used when `script` is empty."},
    {DIALOGUE("startNode", start_node, STRING), .default_text = SKY_USUAL_START,
     .doc = "Where a talk begins, unless it is given a node."},
    {DIALOGUE("portraits", portraits, STRING), .default_text = "portraits",
     .doc = "The folder in which `#portrait:x` finds x.png."},
    {DIALOGUE("autoStart", auto_start, BOOL),
     .doc = "Whether a talk begins in the first tick that the entity runs in."},
    {DIALOGUE("ui", ui, ENUM), SKY_CHOICES("default", "none"),
     .doc = "Whether the built-in box shows the talk and takes its input."},
    {DIALOGUE("typewriter", typewriter, FLOAT), SKY_RANGE(0, 10000),
     .doc = "Characters a second; 0 shows a line at once."},
    {DIALOGUE("running", running, BOOL),
     .doc = "Live: whether a talk is going on. Turning it off ends the talk."},
    [FIRST_SHOWN] = {DIALOGUE("node", node, STRING),
                     .doc = "Live: the title of the node that the talk is in."},
    {DIALOGUE("speaker", speaker, STRING), .doc = "Live: who says the line."},
    {DIALOGUE("line", line, STRING), .doc = "Live: the whole of the latest line."},
    {DIALOGUE("choices", choices, JSON), .default_text = "[]",
     .doc = "Live: the texts of the options on offer."},
    {DIALOGUE("tags", tags, JSON), .default_text = "{}", .doc = "Live: the line's tags."},
};

const sky_component_def sky_dialogue_def = {
    .name = "dialogue",
    .doc = "A branching conversation, whose `$vars` are the entity's. Scripts begin it with start_dialogue.",
    .size = sizeof(sky_dialogue),
    .defaults = &(const sky_dialogue){.typewriter = 40},
    .fields = fields,
    .field_count = SKY_COUNT(fields),
};

const sky_dialogue *sky_dialogue_required_of(const sky_entity *entity, sky_error *err)
{
    const sky_dialogue *data = sky_dialogue_of(entity);
    if (data)
        return data;
    if (entity)
        sky_error_set(err, SKY_ERR_MISSING_COMPONENT, "\"%s\" has no dialogue component",
                      sky_string_text(entity->name));
    else
        sky_error_set(err, SKY_ERR_MISSING_COMPONENT, "no entity has a dialogue component");
    sky_error_hint(err, "add one, with the path of a .dialogue file as its script");
    return NULL;
}

sky_entity *sky_first_dialogue(sky_scene *scene)
{
    const sky_entity_list all = sky_scene_with_component(scene, &sky_dialogue_def);
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->active)
            return all.items[i];
    return all.count > 0 ? all.items[0] : NULL;
}

/* The live state */

bool sky_dialogue_show_text(sky_heap *heap, sky_dialogue *data, const char *field, sky_str text,
                            sky_error *err)
{
    return sky_field_set_text(heap, sky_field_find(&sky_dialogue_def, sky_str_of(field)), data, text, err);
}

bool sky_dialogue_show_value(sky_heap *heap, sky_dialogue *data, const char *field, sky_value value,
                             sky_error *err)
{
    if (value.kind == SKY_STRING)
        return sky_dialogue_show_text(heap, data, field, sky_string_str(value.string), err);
    sky_arena arena = {0};
    const sky_json *json = sky_value_to_json(&arena, value);
    const bool ok =
        arena.failed
            ? sky_fail_memory(err)
            : sky_field_set_json(heap, sky_field_find(&sky_dialogue_def, sky_str_of(field)), data, json, err);
    sky_arena_free(&arena);
    return ok;
}

bool sky_dialogue_clear(sky_heap *heap, sky_dialogue *data, sky_error *err)
{
    data->running = false;
    for (size_t i = FIRST_SHOWN; i < SKY_COUNT(fields); i++)
        if (!sky_field_set_text(heap, &fields[i], data, sky_str_of(fields[i].default_text), err))
            return false;
    return true;
}

void sky_dialogue_add_shown(sky_arena *arena, sky_json *object, const sky_dialogue *data)
{
    for (size_t i = FIRST_SHOWN; i < SKY_COUNT(fields); i++) {
        const sky_str text = sky_field_text(&fields[i], data);
        sky_json_add(object, fields[i].name,
                     fields[i].type == SKY_FIELD_JSON ? sky_field_parse_json(arena, text)
                                                      : sky_json_string(arena, text));
    }
}

/* Scripts */

static const void *parse_sound(sky_arena *arena, sky_str text, sky_error *err)
{
    const sky_dialogue_script *script = sky_dialogue_parse(arena, text);
    return (script ? sky_dialogue_is_sound(script, err) : sky_fail_memory(err)) ? script : NULL;
}

void sky_dialogue_place_error(sky_str path, sky_error *err)
{
    const sky_str name = path.size > 0 ? path : sky_str_of("dialogue.source");
    if (err->line > 0)
        sky_error_prefix(err, "%.*s:%u: ", SKY_STR_ARG(name), (unsigned)err->line);
    else
        sky_error_prefix(err, "%.*s: ", SKY_STR_ARG(name));
}

const sky_dialogue_script *sky_dialogue_read(sky_sim *sim, const sky_entity *entity, sky_str path,
                                             sky_error *err)
{
    static const sky_text_format format = {".dialogue", parse_sound};
    if (path.size > 0)
        return sky_sim_read_file(sim, &format, path, err);
    sky_string *source = sky_dialogue_of(entity)->source;
    if (sky_string_str(source).size == 0) {
        sky_error_set(err, SKY_ERR_DIALOGUE, "the dialogue of \"%s\" has neither a script nor a source",
                      sky_string_text(entity->name));
        sky_error_hint(err, "set dialogue.script to the path of a .dialogue file");
        return NULL;
    }
    const sky_dialogue_script *script = sky_sim_read_text(sim, &format, source, err);
    if (!script)
        sky_dialogue_place_error(path, err);
    return script;
}
