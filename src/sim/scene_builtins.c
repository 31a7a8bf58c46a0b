/* Builtins that ask about the scene or change it. */
#include "base/suggest.h"
#include "sim/play.h"
#include "wander/library/library.h"

static bool give_entity(sky_value *result, const sky_entity *entity)
{
    return sky_give(result, entity ? sky_entity_value(entity) : sky_none());
}

/* Finding */

SKY_BUILTIN(scene_find)
{
    sky_str name;
    if (!sky_vm_text(vm, args[0], &name))
        return false;
    bool unique = name.size > 1 && name.data[0] == '%';
    return give_entity(result,
                       unique ? sky_scene_find_unique(sky_scene_of(vm), sky_str_slice(name, 1, name.size))
                              : sky_scene_find(sky_scene_of(vm), name));
}

SKY_BUILTIN(scene_find_all)
{
    sky_str tag;
    if (!sky_vm_text(vm, args[0], &tag))
        return false;
    sky_entity_list tagged = sky_scene_tagged(sky_scene_of(vm), tag);
    if (!sky_give_list(vm, tagged.count, result))
        return false;
    for (size_t i = 0; i < tagged.count; i++) {
        if (tagged.items[i]->active)
            sky_list_append(result->list, sky_entity_value(tagged.items[i]));
    }
    return true;
}

SKY_BUILTIN(scene_nearest)
{
    sky_str tag;
    if (!sky_vm_text(vm, args[0], &tag))
        return false;
    sky_entity_list tagged = sky_scene_tagged(sky_scene_of(vm), tag);
    sky_entity *self = vm->script->entity, *nearest = NULL;
    sky_vec3 center = sky_entity_world_position(self);
    float least = count > 1 ? (float)args[1].number : INFINITY;
    for (size_t i = 0; i < tagged.count; i++) {
        sky_entity *candidate = tagged.items[i];
        if (candidate == self || !candidate->active)
            continue;
        float distance = sky_vec3_distance(center, sky_entity_world_position(candidate));
        if (nearest ? distance < least : distance <= least) {
            nearest = candidate;
            least = distance;
        }
    }
    return give_entity(result, nearest);
}

SKY_BUILTIN(scene_count)
{
    sky_str tag;
    return sky_vm_text(vm, args[0], &tag) &&
           sky_give_number(result, (double)sky_scene_count_tagged(sky_scene_of(vm), tag));
}

/* One entity */

SKY_BUILTIN(entity_exists)
{
    return sky_give_bool(result, sky_vm_find_entity(vm, args[0]));
}

/* A tag's text, having paid for a search of the entity's tags. */
static bool read_tag(sky_vm *vm, const sky_entity *entity, sky_value string, sky_str *tag)
{
    return sky_vm_text(vm, string, tag) &&
           sky_vm_charge(vm, entity->tags.count * (SKY_ITEM_SIZE + tag->size));
}

SKY_BUILTIN(entity_tagged)
{
    const sky_entity *entity = sky_vm_find_entity(vm, args[0]);
    sky_str tag;
    if (!entity)
        return sky_give_bool(result, false);
    return read_tag(vm, entity, args[1], &tag) && sky_give_bool(result, sky_entity_has_tag(entity, tag));
}

SKY_BUILTIN(entity_children)
{
    const sky_entity *entity = sky_vm_entity(vm, args[0]);
    if (!entity)
        return false;
    size_t children = 0;
    for (const sky_entity *child = entity->first_child; child; child = child->next_sibling)
        children++;
    if (!sky_give_list(vm, children, result))
        return false;
    for (const sky_entity *child = entity->first_child; child; child = child->next_sibling)
        sky_list_append(result->list, sky_entity_value(child));
    return true;
}

SKY_BUILTIN(entity_has)
{
    const sky_entity *entity = sky_vm_entity(vm, args[0]);
    if (!entity)
        return false;
    sky_str name = sky_string_str(args[1].string);
    sky_component_info component = vm->host->find_component(vm->host->context, name);
    if (component.exists)
        return sky_give_bool(result, component.def && sky_entity_component(entity, component.def));

    const sky_component_set *known = sky_scene_of(vm)->components;
    sky_suggestion suggestion = sky_suggest_start(name, 2);
    for (size_t i = 0; i < known->count; i++)
        sky_suggest_offer(&suggestion, sky_str_of(known->defs[i]->name));
    sky_error_set(&vm->error, SKY_ERR_UNKNOWN_COMPONENT, "unknown component \"%.*s\"", SKY_STR_ARG(name));
    sky_suggest_hint(&suggestion, &vm->error);
    return false;
}

static bool give_axis(sky_vm *vm, sky_value reference, sky_vec3 axis, sky_value *result)
{
    sky_entity *entity = sky_vm_entity(vm, reference);
    return entity &&
           sky_give_vector(result, sky_vec3_normalize(sky_affine_direction(sky_entity_world(entity), axis)));
}

SKY_BUILTIN(entity_forward)
{
    return give_axis(vm, args[0], (sky_vec3){0, 0, -1}, result);
}

SKY_BUILTIN(entity_right)
{
    return give_axis(vm, args[0], (sky_vec3){1, 0, 0}, result);
}

SKY_BUILTIN(entity_up)
{
    return give_axis(vm, args[0], (sky_vec3){0, 1, 0}, result);
}

SKY_BUILTIN(entity_world_position)
{
    sky_vec3 position;
    return sky_vm_point(vm, args[0], &position) && sky_give_vector(result, position);
}

/* Changing */

SKY_BUILTIN(entity_add_tag)
{
    sky_entity *entity = sky_vm_entity(vm, args[0]);
    sky_str tag;
    return entity && read_tag(vm, entity, args[1], &tag) &&
           sky_entity_add_tag(sky_scene_of(vm), entity, tag, &vm->error);
}

SKY_BUILTIN(entity_remove_tag)
{
    sky_entity *entity = sky_vm_entity(vm, args[0]);
    sky_str tag;
    return entity && read_tag(vm, entity, args[1], &tag) &&
           sky_entity_remove_tag(sky_scene_of(vm), entity, tag, &vm->error);
}

SKY_BUILTIN(entity_set_parent)
{
    sky_scene *scene = sky_scene_of(vm);
    sky_entity *entity = sky_vm_entity(vm, args[0]), *parent = NULL;
    if (!entity || (args[1].kind == SKY_ENTITY && !(parent = sky_vm_entity(vm, args[1]))))
        return false;
    if (parent == entity->parent)
        return true;
    sky_affine world = *sky_entity_world(entity), inverse = SKY_AFFINE_IDENTITY;
    if (!sky_charge_subtree(vm, entity) || !sky_entity_set_parent(scene, entity, parent, &vm->error))
        return false;

    bool keep_world = count < 3 || sky_vm_truth(vm, args[2]);
    if (!keep_world || (parent && !sky_affine_invert(sky_entity_world(parent), &inverse)))
        return true;
    sky_affine local = sky_affine_multiply(&inverse, &world);
    sky_transform *transform = sky_entity_edit_transform(scene, entity, &vm->error);
    if (transform)
        sky_affine_decompose(&local, &transform->position, &transform->rotation, &transform->scale);
    return transform != NULL;
}

static bool may_spawn(sky_vm *vm, sky_str what)
{
    sky_sim *sim = sky_sim_of(vm);
    if (++sim->spawns > SKY_MAX_TICK_SPAWNS) {
        sky_error_set(&vm->error, SKY_ERR_SPAWN_LIMIT, "scripts can spawn %d entities in one tick",
                      SKY_MAX_TICK_SPAWNS);
        return sky_hint(&vm->error, "spawn the rest after a 'wait frames 1'");
    }
    if (sim->scene->count >= SKY_MAX_PLAY_ENTITIES) {
        sky_error_set(&vm->error, SKY_ERR_SPAWN_LIMIT, "spawn stops when the scene has %d entities",
                      SKY_MAX_PLAY_ENTITIES);
        return sky_hint(&vm->error, "destroy what is no longer needed");
    }
    if (sky_is_primitive(what) || sky_str_starts_with(what, sky_str_of("asset:")))
        return true;
    if (sky_str_starts_with(what, sky_str_of("prefab:")))
        return sky_vm_fail(vm, SKY_ERR_UNSUPPORTED, "this version of the engine has no prefabs");
    sky_error_set(&vm->error, SKY_ERR_INVALID_VALUE,
                  "cannot spawn \"%.*s\", which is no primitive and no asset:PATH", SKY_STR_ARG(what));
    return sky_hint_names(sky_primitive_names, what, &vm->error);
}

static bool furnish(sky_vm *vm, sky_entity *entity, sky_value what, sky_vec3 position)
{
    sky_transform *transform = sky_entity_edit_transform(sky_scene_of(vm), entity, &vm->error);
    if (transform)
        transform->position = position;
    return transform && vm->host->set_field(vm, entity, &sky_mesh_def,
                                            sky_field_find(&sky_mesh_def, sky_str_of("mesh")), what);
}

SKY_BUILTIN(scene_spawn)
{
    sky_vec3 position = {0, 0, 0};
    sky_buf_clear(&vm->text);
    if (!may_spawn(vm, sky_string_str(args[0].string)) ||
        (count > 1 && !sky_vm_point(vm, args[1], &position)) || !sky_vm_print(vm, args[count > 2 ? 2 : 0]))
        return false;

    sky_entity *entity = sky_entity_create(sky_scene_of(vm), sky_buf_str(&vm->text), &vm->error);
    if (entity && furnish(vm, entity, args[0], position))
        return give_entity(result, entity);
    sky_error unused; /* outside a transaction, destroying cannot fail */
    if (entity)
        sky_entity_destroy(sky_scene_of(vm), entity, &unused);
    return false;
}

enum { N = SKY_NUMBER, B = SKY_BOOL, S = SKY_STRING, V = SKY_VECTOR, E = SKY_ENTITY, PURE = SKY_READS_ONLY };

static const sky_builtin builtins[] = {
    {"find",
     scene_find,
     {{"name", S}},
     E | SKY_NONE,
     PURE,
     "The entity with an id (\"#12\"), else the first with this name, else with it in any case. \"%Name\" "
     "finds one marked unique."},
    {"find_all",
     scene_find_all,
     {{"tag", S}},
     SKY_LIST,
     PURE,
     "The active entities with a tag, in scene order."},
    {"nearest",
     scene_nearest,
     {{"tag", S}, {"max", N, true}},
     E | SKY_NONE,
     PURE,
     "The closest other active entity with a tag, at most max meters away."},
    {"count", scene_count, {{"tag", S}}, N, PURE, "How many entities have a tag, active or not."},
    {"exists",
     entity_exists,
     {{"e", SKY_ANY}},
     B,
     PURE,
     "Whether this is an entity that is still in the scene."},
    {"tagged",
     entity_tagged,
     {{"e", SKY_ANY}, {"tag", S}},
     B,
     PURE,
     "Whether this is such an entity, and has the tag."},
    {"children",
     entity_children,
     {{"e", E}},
     SKY_LIST,
     PURE,
     "The entities directly below it, in scene order."},
    {"has", entity_has, {{"e", E}, {"component", S}}, B, PURE, "Whether it has a component."},
    {"forward", entity_forward, {{"e", E}}, V, PURE, "The way it faces in the world: its -Z."},
    {"right", entity_right, {{"e", E}}, V, PURE, "Its +X in the world."},
    {"up", entity_up, {{"e", E}}, V, PURE, "Its +Y in the world."},
    {"world_position",
     entity_world_position,
     {{"e", E}},
     V,
     PURE,
     "Where it is in the world; .position is relative to its parent."},
    {"add_tag", entity_add_tag, {{"e", E}, {"tag", S}}, SKY_NONE, 0, "Gives it a tag, unless it has it."},
    {"remove_tag", entity_remove_tag, {{"e", E}, {"tag", S}}, SKY_NONE, 0, "Takes a tag away, if it has it."},
    {"set_parent",
     entity_set_parent,
     {{"e", E}, {"parent", E | SKY_NONE}, {"keep_world", B, true}},
     SKY_NONE,
     0,
     "Moves it under another entity, or with none to the top. It stays where it is in the world unless "
     "keep_world is false."},
    {"spawn",
     scene_spawn,
     {{"what", S}, {"at", SKY_POINT, true}, {"name", SKY_ANY, true}},
     E,
     0,
     "A new entity with a primitive such as \"cube\", or an \"asset:PATH\", as its mesh."},
};

const sky_builtin_group sky_scene_builtins = {"Scene", builtins, SKY_COUNT(builtins)};
