/* What a script reads and writes as `e.position`, `e.name` and so on. */
#include "sim/play.h"
#include "wander/library/library.h"

#define GETTER(name) static bool name(sky_vm *vm SKY_UNUSED, sky_entity *entity, sky_value *out)
#define SETTER(name) static bool name(sky_vm *vm, sky_entity *entity, sky_value value)

static bool set_in_transform(sky_vm *vm, sky_entity *entity, sky_value value, size_t offset)
{
    sky_vec3 vector;
    sky_transform *transform = sky_vm_point(vm, value, &vector)
                                   ? sky_entity_edit_transform(sky_scene_of(vm), entity, &vm->error)
                                   : NULL;
    if (transform)
        *(sky_vec3 *)((char *)transform + offset) = vector;
    return transform != NULL;
}

GETTER(get_position)
{
    return sky_give_vector(out, entity->transform.position);
}

SETTER(set_position)
{
    return set_in_transform(vm, entity, value, offsetof(sky_transform, position));
}

GETTER(get_rotation)
{
    return sky_give_vector(out, entity->transform.rotation);
}

SETTER(set_rotation)
{
    return set_in_transform(vm, entity, value, offsetof(sky_transform, rotation));
}

GETTER(get_scale)
{
    return sky_give_vector(out, entity->transform.scale);
}

SETTER(set_scale)
{
    return set_in_transform(vm, entity, value, offsetof(sky_transform, scale));
}

/* Scripts recolor meshes in every tick, so that case needs no search. */
static size_t color_offset(const sky_component_def *def)
{
    return def == &sky_mesh_def ? offsetof(sky_mesh, color)
                                : sky_field_find(def, sky_str_of("color"))->offset;
}

GETTER(get_color)
{
    const sky_component_def *def = sky_colored_component(entity);
    const char *data = sky_entity_component(entity, def);
    if (!data)
        return sky_give(out, sky_none());
    return sky_vm_allocated(vm, sky_color_new(vm->heap, *(const sky_color *)(data + color_offset(def)), out));
}

SETTER(set_color)
{
    const sky_component_def *def = sky_colored_component(entity);
    char *data = sky_entity_edit_component(sky_scene_of(vm), entity, def, &vm->error);
    if (data)
        *(sky_color *)(data + color_offset(def)) = value.color->rgba;
    return data != NULL;
}

GETTER(get_name)
{
    return sky_give(out, sky_retain(sky_string_value(entity->name)));
}

SETTER(set_name)
{
    sky_buf_clear(&vm->text);
    return sky_vm_print(vm, value) &&
           sky_entity_set_name(sky_scene_of(vm), entity, sky_buf_str(&vm->text), &vm->error);
}

GETTER(get_enabled)
{
    return sky_give_bool(out, entity->enabled);
}

SETTER(set_enabled)
{
    bool enabled = sky_vm_truth(vm, value);
    return enabled == entity->enabled ||
           (sky_charge_subtree(vm, entity) &&
            sky_entity_set_enabled(sky_scene_of(vm), entity, enabled, &vm->error));
}

GETTER(get_id)
{
    return sky_give_number(out, (double)entity->id);
}

GETTER(get_tags)
{
    bool ok = sky_give_list(vm, entity->tags.count, out);
    for (size_t i = 0; ok && i < entity->tags.count; i++)
        ok = sky_vm_append(vm, out->list, sky_string_value(entity->tags.items[i]));
    if (!ok)
        sky_replace(vm->heap, out, sky_none());
    return ok;
}

GETTER(get_parent)
{
    return sky_give(out, entity->parent ? sky_entity_value(entity->parent) : sky_none());
}

/* The state of its first behavior that is in one. */
GETTER(get_state)
{
    const sky_roster *roster = &sky_sim_of(vm)->roster;
    const sky_actor *actor = sky_roster_find(roster, entity->id);
    *out = sky_none();
    for (uint32_t i = 0; actor && i < actor->role_count; i++) {
        const sky_script *script = roster->roles.items[actor->first_role + i].script;
        for (size_t behavior = 0;
             script && out->kind == SKY_NONE && behavior < script->program->behaviors.count; behavior++)
            *out = sky_script_state(script, behavior);
    }
    return true;
}

const sky_property sky_entity_properties[] = {
    {"position", "Where it is, in meters from its parent.", SKY_VECTOR, get_position, SKY_POINT, set_position,
     .cosmetic = true, offsetof(sky_entity, transform.position)},
    {"rotation", "Its pitch, yaw and roll in degrees, relative to its parent.", SKY_VECTOR, get_rotation,
     SKY_POINT, set_rotation, .cosmetic = true, offsetof(sky_entity, transform.rotation)},
    {"scale", "Its size along each axis, relative to its parent.", SKY_VECTOR, get_scale, SKY_POINT,
     set_scale, .cosmetic = true, offsetof(sky_entity, transform.scale)},
    {"color",
     "The color of its mesh, else of its light, else of its sprite. Setting it adds a mesh if there is none.",
     SKY_COLOR | SKY_NONE, get_color, SKY_COLOR, set_color, .cosmetic = true},
    {"name", "Its name, which need not be unique.", SKY_STRING, get_name, SKY_ANY, set_name},
    {"enabled", "Its own switch. It is active when its ancestors are enabled too.", SKY_BOOL, get_enabled,
     SKY_ANY, set_enabled},
    {"id", "Its number, which no other entity has.", SKY_NUMBER, get_id},
    {"tags", "Its tags. add_tag and remove_tag change them.", SKY_LIST, get_tags},
    {"parent", "The entity above it. set_parent changes it.", SKY_ENTITY | SKY_NONE, get_parent},
    {"state", "The state of its first behavior that is in one.", SKY_STRING | SKY_NONE, get_state},
    {0},
};
