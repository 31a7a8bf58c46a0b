/* fx_create and fx_burst. */
#include "scene/record.h"
#include "systems/particles/particles.h"
#include "systems/particles/presets.h"
#include "systems/particles/swarms.h"
#include "tools/describe.h"
#include "tools/workspace.h"

enum { USUAL_BURST = 50 };

static sky_json *fields_of(sky_arena *arena, const sky_effect_part *part)
{
    const size_t size = strlen(part->fields);
    char *text = sky_arena_copy(arena, part->fields, size);
    for (size_t i = 0; text && i < size; i++) {
        if (text[i] == '\'')
            text[i] = '"';
    }
    return text ? sky_field_parse_json(arena, (sky_str){text, size}) : NULL;
}

static bool patch_component(sky_call *call, sky_entity *entity, const char *component, sky_json *fields,
                            sky_error *err)
{
    sky_json *patch = sky_json_object(call->arena);
    sky_json_add(sky_json_add(patch, "components", sky_json_object(call->arena)), component, fields);
    return call->arena->failed ? sky_fail_memory(err)
                               : sky_entity_patch(call->scene, entity, patch, call->warnings, err);
}

/* `root` is NULL for the first part. */
static sky_entity *make_part(sky_call *call, const sky_effect *effect, const sky_effect_part *part,
                             sky_entity *root, sky_error *err)
{
    const sky_str kind = sky_arg_string(call, "effect"), name = sky_arg_string(call, "name");
    sky_entity *entity = sky_entity_create(call->scene,
                                           root        ? sky_str_of(part->name)
                                           : name.size ? name
                                                       : kind,
                                           err);
    sky_transform *transform =
        entity &&
                sky_entity_set_parent(call->scene, entity, root ? root : sky_arg_entity(call, "parent"), err)
            ? sky_entity_edit_transform(call->scene, entity, err)
            : NULL;
    if (!transform)
        return NULL;
    transform->position = !root && sky_arg_given(call, "position") ? sky_arg_vec3(call, "position")
                                                                   : (sky_vec3){0, part->height, 0};

    const char *component = effect->water > 0 ? "mesh" : "particles";
    sky_json *fields = fields_of(call->arena, part);
    if (effect->water > 0)
        transform->scale = (sky_vec3){effect->water, 1, effect->water};
    else
        sky_json_add(fields, "preset", sky_json_string(call->arena, kind));
    bool ok = patch_component(call, entity, component, fields, err) &&
              (root || !sky_arg_given(call, "overrides") ||
               patch_component(call, entity, component,
                               sky_json_copy(call->arena, sky_arg_json(call, "overrides")), err));
    return ok ? entity : NULL;
}

static bool fx_create(sky_call *call, sky_error *err)
{
    const sky_effect *effect = &sky_effects[sky_arg_choice(call, "effect")];
    sky_entity *root = make_part(call, effect, effect->parts, NULL, err);
    if (!root)
        return false;
    sky_json *children = sky_json_array(call->arena);
    for (int i = 1; i < SKY_MOST_EFFECT_PARTS && effect->parts[i].fields; i++) {
        const sky_entity *child = make_part(call, effect, &effect->parts[i], root, err);
        if (!child)
            return false;
        sky_json_push(children, sky_json_uint(call->arena, child->id));
    }
    sky_json_add(call->json, "entity", sky_json_uint(call->arena, root->id));
    sky_json_add(call->json, "name", sky_json_string(call->arena, sky_string_str(root->name)));
    sky_json_add(call->json, "effect", sky_json_string(call->arena, sky_arg_string(call, "effect")));
    if (sky_json_first(children))
        sky_json_add(call->json, "children", children);
    sky_label(call, "Create %s", sky_excerpt(call, sky_string_str(root->name)));
    sky_say(call, "created %s", sky_entity_line(call, root));
    return true;
}

static bool fx_burst(sky_call *call, sky_error *err)
{
    const sky_entity *top = sky_arg_entity(call, "entity");
    size_t emitters = 0;
    for (const sky_entity *entity = top; entity; entity = sky_subtree_next(top, entity)) {
        const sky_emitter *emitter = sky_entity_component(entity, &sky_emitter_def);
        if (!emitter)
            continue;
        const double count = sky_arg_given(call, "count") ? sky_arg_number(call, "count")
                             : emitter->burst > 0         ? emitter->burst
                                                          : USUAL_BURST;
        const sky_json *data = sky_json_number(call->arena, count);
        if (!(data ? sky_sim_event(call->workspace->sim, sky_str_of(SKY_BURST_EVENT), data, entity->id, err)
                   : sky_fail_memory(err)))
            return false;
        emitters++;
    }
    if (emitters == 0) {
        sky_error_set(err, SKY_ERR_NO_EMITTER,
                      "%s has no particles component, and nor has any of its descendants",
                      sky_entity_title(call, top));
        return sky_hint(err, "fx_create makes an emitter");
    }
    sky_json_add(call->json, "emitters", sky_json_uint(call->arena, emitters));
    sky_say(call, "%s with the next tick", sky_counted(call, emitters, "emitter bursts", "emitters burst"));
    return true;
}

static const sky_tool tools[] = {
    {
        .name = "fx_create",
        .title = "Create an effect",
        .description = "Adds a ready-made particle effect. A campfire and an explosion have children for "
                       "their smoke and sparks. "
                       "An explosion goes off once, when the play starts or it is spawned, and again on "
                       "fx_burst. Rain and snow "
                       "fall from the entity to a floor at y = 0. An ocean is a mesh of water. Pictures show "
                       "an effect even while editing.",
        .category = "render",
        .flags = SKY_TOOL_EDITS | SKY_TOOL_UNLISTED,
        .params =
            (const sky_param[]){
                {"effect", SKY_ARG_STRING, "Which one.", .required = true, .choices = sky_effect_names},
                {"name", SKY_ARG_STRING, "The entity's name; by default the effect's."},
                {"position", SKY_ARG_VEC3,
                 "In the parent's space. By default weather is overhead, and the rest at the origin."},
                {"parent", SKY_ARG_ENTITY, "The entity to put it under."},
                {"overrides", SKY_ARG_OBJECT,
                 "Fields to change in its `particles`, or an ocean's `mesh`. Its children keep theirs."},
                {0},
            },
        .run = fx_create,
    },
    {
        .name = "fx_burst",
        .title = "Fire a burst of particles",
        .description = "Makes the emitters of an entity and its descendants let out many particles at once, "
                       "with the next tick. "
                       "It is input, so a rewind and a replay repeat it.",
        .category = "render",
        .flags = SKY_TOOL_MUTATES | SKY_TOOL_UNLISTED,
        .params =
            (const sky_param[]){
                SKY_ENTITY_PARAM,
                {"count", SKY_ARG_INTEGER, "Particles from each emitter; by default its `burst`, or else 50.",
                 .max = SKY_LARGEST_BURST},
                {0},
            },
        .run = fx_burst,
    },
};

const sky_tool_family sky_fx_tools = {tools, SKY_COUNT(tools)};
