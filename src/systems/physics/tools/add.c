/* physics_add. */
#include "base/number.h"
#include "render/subtree.h"
#include "scene/record.h"
#include "systems/physics/character/component.h"
#include "systems/physics/physics.h"
#include "systems/physics/tools/tools.h"
#include "tools/describe.h"

enum { PROP, STATIC_LEVEL, PLATFORM, PLAYER, NPC, TRIGGER_ZONE, DEBRIS, PROJECTILE, REMOVE };

static const char *const preset_names[] = {
    "prop",         "static_level", "kinematic_platform", "player_character", "npc_character",
    "trigger_zone", "debris",       "projectile",         "remove",           NULL};

/* What each sets. It removes the other components of a role. */
static const char *const presets[] = {
    [PROP] =
        "{\"body\": {\"motion\": \"dynamic\", \"layer\": \"default\"}, \"collider\": {\"isTrigger\": false}}",
    [STATIC_LEVEL] = "{\"collider\": {\"isTrigger\": false}}",
    [PLATFORM] = "{\"body\": {\"motion\": \"kinematic\", \"layer\": \"default\"}, \"collider\": "
                 "{\"isTrigger\": false}}",
    [PLAYER] = "{\"character\": {\"layer\": \"player\"}}",
    [NPC] = "{\"character\": {\"layer\": \"enemy\"}, \"nav_agent\": {}}",
    [TRIGGER_ZONE] = "{\"collider\": {\"isTrigger\": true}}",
    [DEBRIS] =
        "{\"body\": {\"motion\": \"dynamic\", \"layer\": \"debris\", \"mass\": 0.2, \"angularDamping\": 0.5},"
        " \"collider\": {\"isTrigger\": false}}",
    [PROJECTILE] =
        "{\"body\": {\"motion\": \"dynamic\", \"layer\": \"projectile\", \"mass\": 0.1, \"ccd\": true,"
        " \"linearDamping\": 0}, \"collider\": {\"isTrigger\": false}}",
    [REMOVE] = "{}",
};

static const char *const role_components[] = {"body", "collider", "character", "nav_agent", NULL};

const sky_param sky_physics_add_params[] = {
    {"entity", SKY_ARG_ENTITY, "The entity to set up."},
    {"entities", SKY_ARG_ENTITY, "Or several.", .list = true},
    {"preset", SKY_ARG_STRING, "Its role.", .required = true, .choices = preset_names},
    {"overrides", SKY_ARG_OBJECT, "Fields to set afterwards, by component: {\"body\": {\"mass\": 20}}."},
    {0},
};

static bool has(const sky_entity *entity, const sky_component_def *def)
{
    return def && sky_entity_component(entity, def);
}

static float rounded(float meters)
{
    return (float)sky_round_decimals(meters, SKY_PHYSICS_DECIMALS);
}

/* Around its meshes, if it has any. Outstretched arms make a figure wide, so the narrower side counts. */
static void fit_capsule(sky_call *call, sky_entity *entity, sky_json *components)
{
    const sky_bounds bounds = sky_subtree_bounds(call->scene, entity);
    const sky_vec3 size = sky_bounds_size(&bounds);
    if (has(entity, &sky_character_def) || !(size.y >= 0.1f && size.y <= 50) || !sky_vec3_is_finite(size))
        return;
    const float radius =
        SKY_MIN(SKY_MAX(SKY_MIN(size.x, size.z) / 2, SKY_MAX(size.y / 7, 0.05f)), SKY_MIN(size.y / 2, 10));
    const float lift = sky_bounds_center(&bounds).y - sky_entity_world_position(entity).y;
    sky_json *fitted[] = {sky_json_get(components, "character"), sky_json_get(components, "nav_agent")};
    for (size_t i = 0; i < SKY_COUNT(fitted) && fitted[i]; i++) {
        sky_json_add(fitted[i], "height", sky_json_float(call->arena, rounded(size.y)));
        sky_json_add(fitted[i], "radius", sky_json_float(call->arena, rounded(radius)));
    }
    sky_json_add(fitted[0], "offset", sky_json_vec3(call->arena, (sky_vec3){0, rounded(lift), 0}));
}

static bool remove_component(sky_call *call, sky_entity *entity, const char *name, sky_error *err)
{
    const sky_component_def *def = sky_component_find(call->scene->components, sky_str_of(name));
    return !def || sky_entity_remove_component(call->scene, entity, def, err);
}

/* The entity after this one among the parts of `top`. What moves by itself is no part, nor is all below it.
 */
static sky_entity *next_part(const sky_entity *top, const sky_entity *entity)
{
    sky_entity *next = sky_subtree_next(top, entity);
    while (next && (has(next, &sky_body_def) || has(next, &sky_character_def))) {
        while (next != top && !next->next_sibling)
            next = next->parent;
        next = next == top ? NULL : next->next_sibling;
    }
    return next;
}

static bool wants_collider(const sky_entity *part)
{
    const sky_mesh *mesh = sky_entity_component(part, &sky_mesh_def);
    return has(part, &sky_collider_def)
               ? !((const sky_collider *)sky_entity_component(part, &sky_collider_def))->is_trigger
               : mesh && mesh->visible && mesh->shading != SKY_SHADING_WATER;
}

/* Gives colliders to the meshes below a solid thing, or for `remove` takes them away. */
static bool set_up_parts(sky_call *call, sky_entity *top, size_t preset, size_t *count, sky_error *err)
{
    if (preset == PLAYER || preset == NPC || preset == TRIGGER_ZONE)
        return true;
    for (sky_entity *part = next_part(top, top); part; part = next_part(top, part)) {
        if (!(preset == REMOVE ? has(part, &sky_collider_def) : wants_collider(part)))
            continue;
        if (preset == REMOVE ? !remove_component(call, part, "collider", err)
                             : !sky_entity_edit_component(call->scene, part, &sky_collider_def, err))
            return false;
        ++*count;
    }
    return true;
}

/* The preset, fitted to the entity. NULL without memory. */
static sky_json *plan(sky_call *call, sky_entity *entity, size_t preset, size_t parts)
{
    sky_json *components = sky_field_parse_json(call->arena, sky_str_of(presets[preset]));
    if (!components)
        return NULL;
    if (preset == PLAYER || preset == NPC)
        fit_capsule(call, entity, components);
    sky_json *collider = sky_json_get(components, "collider");
    if (collider && !has(entity, &sky_mesh_def) && !has(entity, &sky_collider_def)) {
        if (parts > 0)
            sky_json_remove(components, sky_str_of("collider"));
        else
            sky_json_add(collider, "shape",
                         sky_json_text(call->arena, preset == PROJECTILE ? "sphere" : "box"));
    }
    return components;
}

static bool apply(sky_call *call, sky_entity *entity, const sky_json *components, sky_json *set,
                  sky_error *err)
{
    SKY_JSON_EACH(fields, components) {
        if (!sky_physics_patch(call, entity, sky_json_key(fields), fields, err))
            return false;
        sky_json_remove(set, sky_json_key(fields));
        const sky_component_def *def = sky_component_find(call->scene->components, sky_json_key(fields));
        if (has(entity, def))
            sky_json_add(set, def->name,
                         sky_fields_to_json(call->arena, def, sky_entity_component(entity, def)));
    }
    return true;
}

static void describe(sky_call *call, const sky_entity *entity, sky_json *components, size_t parts)
{
    sky_arena *arena = call->arena;
    sky_json *json =
        sky_json_push(sky_json_get(call->json, "entities"), sky_physics_subject_json(arena, entity));
    sky_json *set = sky_json_add(json, "set", sky_json_array(arena));
    sky_buf names = {0};
    SKY_JSON_EACH(component, components) {
        sky_json_push(set, sky_json_string(arena, sky_json_key(component)));
        sky_buf_printf(&names, "%s%s", names.size > 0 ? ", " : "", component->key);
    }
    if (names.size == 0)
        sky_buf_puts(&names, "no physics of its own");
    if (parts > 0) {
        sky_json_add(json, "children", sky_json_uint(arena, parts));
        sky_buf_printf(&names, "; %s below it", sky_counted(call, parts, "collider", "colliders"));
    }
    sky_json_add(json, "components", components);
    sky_say_item(call, "%s: %s", sky_entity_title(call, entity), sky_call_keep_text(call, &names));
}

/* What was tuned for a role stays, but a bullet's settings must not pass on to a crate. */
static bool has_other_role(const sky_entity *entity, const sky_json *planned_body)
{
    const sky_rigid_body *body = sky_entity_component(entity, &sky_body_def);
    const bool is_special = body && (body->layer == SKY_LAYER_DEBRIS || body->layer == SKY_LAYER_PROJECTILE);
    return is_special &&
           !sky_str_is(sky_json_str(sky_json_get(planned_body, "layer")), sky_layer_names[body->layer]);
}

static bool set_up(sky_call *call, sky_entity *entity, size_t preset, sky_error *err)
{
    size_t parts = 0;
    if (!set_up_parts(call, entity, preset, &parts, err))
        return false;
    const sky_json *components = plan(call, entity, preset, parts),
                   *overrides = sky_arg_json(call, "overrides");
    if (!components)
        return sky_fail_memory(err);
    if (has_other_role(entity, sky_json_get(components, "body")) &&
        !remove_component(call, entity, "body", err))
        return false;
    for (const char *const *name = role_components; *name; name++) {
        if (!sky_json_get(components, *name) && !remove_component(call, entity, *name, err))
            return false;
    }
    sky_json *set = sky_json_object(call->arena);
    if ((preset == REMOVE && !remove_component(call, entity, "joint", err)) ||
        !apply(call, entity, components, set, err) || !apply(call, entity, overrides, set, err))
        return false;
    describe(call, entity, set, parts);
    return true;
}

static bool warn_of_shapes(sky_call *call, sky_entity_list subjects, sky_error *err)
{
    sky_physics *physics = sky_physics_create(call->scene);
    for (size_t i = 0; physics && i < subjects.count; i++) {
        for (const sky_entity *part = subjects.items[i]; part; part = next_part(subjects.items[i], part)) {
            sky_error problem;
            if (!sky_physics_check(physics, part, &problem))
                sky_warn_of(call, sky_entity_title(call, part), &problem);
        }
    }
    if (!physics)
        return sky_fail_memory(err);
    sky_physics_destroy(physics);
    return true;
}

bool sky_tool_physics_add(sky_call *call, sky_error *err)
{
    const sky_entity_list subjects = sky_physics_subjects(call);
    const size_t preset = sky_arg_choice(call, "preset");
    if (subjects.count == 0)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "entity or entities is required");
    sky_label(call, "Physics: %s", preset_names[preset]);
    sky_say(call, "%s for %s", preset_names[preset], sky_counted(call, subjects.count, "entity", "entities"));
    sky_json_add(call->json, "entities", sky_json_array(call->arena));
    for (size_t i = 0; i < subjects.count; i++) {
        if (!set_up(call, subjects.items[i], preset, err))
            return false;
    }
    return warn_of_shapes(call, subjects, err);
}
