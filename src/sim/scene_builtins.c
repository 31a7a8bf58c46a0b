/* Builtins that ask about the scene or change it. */
#include "base/suggest.h"
#include "scene/nearby.h"
#include "sim/play.h"
#include "wander/library/library.h"

static bool give_entity(sky_value *result, const sky_entity *entity)
{
    return sky_give(result, entity ? sky_entity_value(entity) : sky_none());
}

/* Finding */

/* The caller's own instance comes first. An entity that was added to an instance counts as inside it. */
static sky_entity *find_unique(sky_vm *vm, sky_str name)
{
    const sky_entity *root = NULL;
    for (const sky_entity *above = vm->script->entity; above && !root; above = above->parent)
        root = sky_instance_root(above);
    sky_entity *found = root ? sky_subtree_find(sky_scene_of(vm), root, name, true).first : NULL;
    return found ? found : sky_scene_find_unique(sky_scene_of(vm), name);
}

SKY_BUILTIN(scene_find)
{
    sky_str name;
    if (!sky_vm_text(vm, args[0], &name))
        return false;
    bool unique = name.size > 1 && name.data[0] == '%';
    return give_entity(result, unique ? find_unique(vm, sky_str_slice(name, 1, name.size))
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

/* An expression that a tool evaluates may belong to no entity. */
static sky_entity *require_self(sky_vm *vm, const char *builtin)
{
    if (!vm->script->entity) {
        sky_error_set(&vm->error, SKY_ERR_INVALID_STATE, "%s measures from self, and there is no self here",
                      builtin);
        sky_error_hint(&vm->error, "name a center, as in within(tag, radius, find(\"Hero\"))");
    }
    return vm->script->entity;
}

SKY_BUILTIN(scene_nearest)
{
    sky_entity *self = require_self(vm, "nearest");
    sky_str tag;
    if (!self || !sky_vm_text(vm, args[0], &tag))
        return false;
    const sky_vicinity vicinity = {tag, sky_entity_world_position(self),
                                   count > 1 ? (float)args[1].number : INFINITY, self};
    return give_entity(result, sky_scene_nearest(sky_scene_of(vm), &vicinity));
}

SKY_BUILTIN(scene_within)
{
    sky_value around = count > 2 ? args[2] : vm->script->self;
    sky_vicinity vicinity = {.radius = (float)args[1].number, .except = sky_vm_find_entity(vm, around)};
    sky_entity_list found;
    if ((count < 3 && !require_self(vm, "within")) || !sky_vm_point(vm, around, &vicinity.center) ||
        !sky_vm_text(vm, args[0], &vicinity.tag) ||
        !sky_vm_allocated(vm, sky_scene_within(sky_scene_of(vm), &vicinity, &found)) ||
        !sky_give_list(vm, found.count, result))
        return false;
    for (size_t i = 0; i < found.count; i++)
        sky_list_append(result->list, sky_entity_value(found.items[i]));
    return true;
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
    if (!keep_world)
        sky_display_jump(sky_sim_of(vm), entity);
    if (!keep_world || (parent && !sky_affine_invert(sky_entity_world(parent), &inverse)))
        return true;
    sky_affine local = sky_affine_multiply(&inverse, &world);
    sky_transform *transform = sky_entity_edit_transform(scene, entity, &vm->error);
    if (transform)
        sky_affine_decompose(&local, &transform->position, &transform->rotation, &transform->scale);
    return transform != NULL;
}

SKY_BUILTIN(entity_teleport)
{
    sky_entity *entity = sky_vm_entity(vm, args[0]);
    sky_vec3 place;
    if (!entity || (count > 1 && !sky_vm_point(vm, args[1], &place)))
        return false;
    sky_display_jump(sky_sim_of(vm), entity);

    /* Under a parent that is scaled flat, no position leads there. */
    sky_affine inverse;
    if (count == 1 || (entity->parent && !sky_affine_invert(sky_entity_world(entity->parent), &inverse)))
        return true;
    sky_transform *transform = sky_entity_edit_transform(sky_scene_of(vm), entity, &vm->error);
    if (transform)
        transform->position = entity->parent ? sky_affine_point(&inverse, place) : place;
    return transform != NULL;
}

/* Spawning */

static bool check_tick_quota(sky_vm *vm)
{
    if (++sky_sim_of(vm)->spawns <= SKY_MAX_TICK_SPAWNS)
        return true;
    sky_error_set(&vm->error, SKY_ERR_SPAWN_LIMIT, "scripts can spawn %d entities in one tick",
                  SKY_MAX_TICK_SPAWNS);
    return sky_hint(&vm->error, "spawn the rest after a 'wait frames 1'");
}

static bool check_room(sky_vm *vm, size_t entities)
{
    const sky_sim *sim = sky_sim_of(vm);
    if (sim->scene->count + entities <= sim->entity_limit)
        return true;
    sky_error_set(&vm->error, SKY_ERR_SPAWN_LIMIT, "spawn stops when the scene has %zu entities",
                  sim->entity_limit);
    return sky_hint(&vm->error, "destroy what is no longer needed, or raise limits.entities in game.json");
}

static sky_entity *spawn_prefab(sky_vm *vm, sky_str reference, sky_str name)
{
    sky_sim *sim = sky_sim_of(vm);
    const sky_prefab *prefab =
        sky_prefab_cached(&sim->prefabs, sim->scene, sky_str_of(""), reference, NULL, &vm->error);
    if (!prefab || !check_room(vm, prefab->nodes->count) ||
        !sky_vm_charge(vm, reference.size + prefab->nodes->count * SKY_ITEM_SIZE))
        return NULL;
    return sky_prefab_instantiate(sim->scene, prefab, name, NULL, &vm->error);
}

static sky_entity *spawn_mesh(sky_vm *vm, sky_value what, sky_str name)
{
    sky_str mesh = sky_string_str(what.string);
    if (!sky_is_primitive(mesh) && !sky_str_starts_with(mesh, sky_str_of("asset:"))) {
        sky_error_set(&vm->error, SKY_ERR_INVALID_VALUE,
                      "cannot spawn \"%.*s\", which is no primitive, asset:PATH or prefab:PATH",
                      SKY_STR_ARG(mesh));
        sky_hint_names(sky_primitive_names, mesh, &vm->error);
        return NULL;
    }
    sky_entity *entity = check_room(vm, 1) ? sky_entity_create(sky_scene_of(vm), name, &vm->error) : NULL;
    const sky_field *field = sky_field_find(&sky_mesh_def, sky_str_of("mesh"));
    if (!entity || vm->host->set_field(vm, entity, &sky_mesh_def, field, what))
        return entity;
    sky_error unused; /* outside a transaction, destroying cannot fail */
    sky_entity_destroy(sky_scene_of(vm), entity, &unused);
    return NULL;
}

static bool give_vars(sky_vm *vm, sky_entity *entity, const sky_table *vars)
{
    SKY_TABLE_EACH(given, vars) {
        sky_string *name = sky_string_intern(vm->heap, sky_string_str(vars->keys[given]));
        uint32_t slot = name ? sky_table_find(&entity->vars, name) : SKY_NO_SLOT;
        if (name && slot == SKY_NO_SLOT)
            slot = sky_table_add(vm->heap, &entity->vars, name);
        sky_string_release(vm->heap, name);
        if (slot == SKY_NO_SLOT)
            return sky_vm_allocated(vm, false);
        sky_replace(vm->heap, &entity->vars.values[slot], sky_retain(vars->values[given]));
    }
    return true;
}

SKY_BUILTIN(scene_spawn)
{
    sky_str what = sky_string_str(args[0].string);
    sky_vec3 position = {0, 0, 0};
    bool has_vars = count > 3, has_name = has_vars ? args[2].kind != SKY_NONE : count > 2;
    if (!check_tick_quota(vm) || (count > 1 && !sky_vm_point(vm, args[1], &position)) ||
        (has_vars && !sky_vm_charge(vm, sky_value_size(args[3]))))
        return false;

    /* Without a name, a mesh is called what it is, and an instance what its prefab's root is. */
    bool is_prefab = sky_str_starts_with(what, sky_str_of("prefab:"));
    sky_buf_clear(&vm->text);
    if ((has_name || !is_prefab) && !sky_vm_print(vm, args[has_name ? 2 : 0]))
        return false;
    sky_str name = sky_buf_str(&vm->text);
    sky_entity *entity = is_prefab ? spawn_prefab(vm, what, name) : spawn_mesh(vm, args[0], name);
    sky_transform *transform =
        entity ? sky_entity_edit_transform(sky_scene_of(vm), entity, &vm->error) : NULL;
    if (!transform)
        return false;
    transform->position = position;
    return (!has_vars || give_vars(vm, entity, &args[3].map->table)) && give_entity(result, entity);
}

enum { N = SKY_NUMBER, B = SKY_BOOL, S = SKY_STRING, V = SKY_VECTOR, E = SKY_ENTITY, PURE = SKY_READS_ONLY };

static const sky_builtin builtins[] = {
    {"find",
     scene_find,
     {{"name", S}},
     E | SKY_NONE,
     PURE,
     "The entity with an id (\"#12\"), else the first with this name, else with it in any case. \"%Name\" "
     "finds one marked unique, first in the caller's prefab instance."},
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
    {"within",
     scene_within,
     {{"tag", S}, {"radius", N}, {"center", SKY_POINT, true}},
     SKY_LIST,
     PURE,
     "The active entities with a tag at most radius meters from the center, in scene order. The center is "
     "self unless given, and is itself left out."},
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
    {"teleport",
     entity_teleport,
     {{"e", E}, {"to", SKY_POINT, true}},
     SKY_NONE,
     0,
     "Puts it at a place in the world, and no frame shows it on the way. Without a place, it makes such a "
     "jump of whatever this tick does to it."},
    {"spawn",
     scene_spawn,
     {{"what", S}, {"at", SKY_POINT, true}, {"name", SKY_ANY, true}, {"vars", SKY_MAP, true}},
     E,
     0,
     "A new entity with a primitive such as \"cube\", or an \"asset:PATH\", as its mesh. "
     "\"prefab:PATH\" makes an instance of a prefab, and gives its root. The vars are there at once and beat "
     "initializers; before them, a name of none keeps the default."},
};

const sky_builtin_group sky_scene_builtins = {"Scene", builtins, SKY_COUNT(builtins)};
