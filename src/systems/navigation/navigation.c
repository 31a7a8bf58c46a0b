/* The system, and its builtins. */
#include "systems/navigation/navigation.h"

#include "sim/play.h"
#include "systems/physics/components.h"
#include "wander/library/library.h"

/* In one tick, so that a loop which moves a wall and asks for a path cannot have it baked without end. */
enum { MOST_SURVEYS = 8 };

static sky_navigation *navigation_of(const sky_vm *vm)
{
    return sky_system_state(sky_sim_of(vm), &sky_navigation_system);
}

static bool check_allowed(sky_scene *scene, sky_error *err)
{
    const sky_nav_settings *settings = sky_nav_settings_of(scene);
    if (settings->auto_build || sky_string_str(settings->data).size > 0)
        return true;
    sky_error_set(err, SKY_ERR_NO_NAVMESH, "the navmesh has no data, and its autoBuild is off");
    return sky_hint(err, "nav_build saves one");
}

/* Whoever looks on while the debugger holds a tick must leave the map as the scripts would find it. */
const sky_nav_map *sky_navigation_map(sky_sim *sim, sky_scene *scene, bool is_script, sky_error *err)
{
    sky_navigation *navigation = sky_system_state(sim, &sky_navigation_system);
    if (!navigation)
        return sky_nav_map_for(scene, NULL, err);
    const sky_nav_map *map = sky_nav_map_of(scene, err);
    if (!map)
        return NULL;
    if (navigation->surveys >= MOST_SURVEYS && navigation->last_survey == map->surveys &&
        (is_script || sky_sim_is_held(sim))) {
        *err = map->problem;
        return map->mesh ? map : NULL;
    }
    const sky_nav_map *surveyed = sky_nav_map_for(scene, &navigation->motion, err);
    navigation->surveys += is_script;
    navigation->last_survey = map->surveys;
    return surveyed;
}

/* Builtins */

static sky_entity *agent_entity(sky_vm *vm, sky_value reference)
{
    sky_entity *entity = sky_vm_entity(vm, reference);
    if (!entity || sky_entity_component(entity, &sky_nav_agent_def))
        return entity;
    sky_error_set(&vm->error, SKY_ERR_MISSING_COMPONENT, "\"%s\" has no nav_agent component",
                  sky_string_text(entity->name));
    sky_error_hint(&vm->error, "entity_update adds one, with \"components\": {\"nav_agent\": {}}");
    return NULL;
}

SKY_BUILTIN(navigate)
{
    sky_entity *entity = agent_entity(vm, args[0]);
    sky_vec3 destination;
    if (!entity || !sky_vm_point(vm, args[1], &destination))
        return false;
    if (!sky_vec3_is_finite(destination))
        return sky_vm_fail(vm, SKY_ERR_INVALID_VALUE, "navigate needs a target that is finite");
    return sky_crowd_send(&navigation_of(vm)->crowd, sky_scene_of(vm), entity, destination,
                          args[1].kind == SKY_ENTITY ? args[1].id : 0, &vm->error);
}

SKY_BUILTIN(stop_navigation)
{
    sky_entity *entity = agent_entity(vm, args[0]);
    return entity && sky_crowd_stop(&navigation_of(vm)->crowd, sky_scene_of(vm), entity, &vm->error);
}

SKY_BUILTIN(arrived)
{
    const sky_entity *entity = agent_entity(vm, args[0]);
    if (!entity)
        return false;
    const sky_nav_agent *agent = sky_entity_component(entity, &sky_nav_agent_def);
    const sky_nav_walker *walker = sky_ledger_get(&navigation_of(vm)->crowd.walkers, entity->id);
    return sky_give_bool(result, !agent->navigating && !(walker && (walker->outcome == SKY_WALK_STOPPED ||
                                                                    walker->corner_count > 0)));
}

SKY_BUILTIN(path_length)
{
    enum { LEAST_STEPS = 100, STEPS_A_POLYGON = 8 };
    sky_vec3 from, to;
    if (!sky_vm_point(vm, args[0], &from) || !sky_vm_point(vm, args[1], &to) ||
        !sky_vm_charge(vm, LEAST_STEPS * SKY_BYTES_PER_STEP))
        return false;
    sky_error problem = {0};
    sky_sim *sim = sky_sim_of(vm);
    const sky_nav_map *map = sim->scene && check_allowed(sim->scene, &problem)
                                 ? sky_navigation_map(sim, sim->scene, vm == &sim->vm, &problem)
                                 : NULL;
    if (!map)
        return sky_vm_allocated(vm, problem.code != SKY_ERR_OUT_OF_MEMORY);
    const sky_nav_spot start = sky_nav_locate(map, from);
    const sky_nav_route route = start.polygon ? sky_nav_path(map, start, to) : (sky_nav_route){0};
    return sky_vm_charge(vm, route.effort * STEPS_A_POLYGON * SKY_BYTES_PER_STEP) &&
           (!route.is_whole || sky_give_number(result, sky_nav_route_length(route, 0)));
}

static const sky_builtin builtins[] = {
    {"navigate",
     navigate,
     {{"e", SKY_ENTITY}, {"target", SKY_POINT}},
     SKY_NONE,
     0,
     "Sends a `nav_agent` to a point, or after an entity. It gets the event `arrived` when it is there."},
    {"stop_navigation",
     stop_navigation,
     {{"e", SKY_ENTITY}},
     SKY_NONE,
     0,
     "Stops a `nav_agent` where it is."},
    {"arrived",
     arrived,
     {{"e", SKY_ENTITY}},
     SKY_BOOL,
     SKY_READS_ONLY,
     "Whether a `nav_agent` is neither on its way, nor was stopped on it."},
    {"path_length",
     path_length,
     {{"from", SKY_POINT}, {"to", SKY_POINT}},
     SKY_NUMBER | SKY_NONE,
     SKY_READS_ONLY,
     "The meters that an agent would walk, or none when there is no way."},
};

/* A tick */

static void allow_surveys(sky_sim *sim, void *state)
{
    (void)sim;
    ((sky_navigation *)state)->surveys = 0;
}

static bool is_used(sky_scene *scene)
{
    return sky_scene_with_component(scene, &sky_nav_agent_def).count > 0 ||
           sky_scene_with_component(scene, &sky_nav_settings_def).count > 0;
}

static void free_state(void *state)
{
    sky_navigation *navigation = state;
    sky_crowd_free(&navigation->crowd);
    sky_prop_motion_free(&navigation->motion);
}

/* Agents keep the time of physics, also when that is not enabled. */
static float world_dt(sky_sim *sim)
{
    const sky_entity *holder = sky_physics_settings_holder(sim->scene);
    const sky_process_rules defaults = sky_process_rules_of(NULL);
    return holder ? sky_entity_dt(sim, holder)
                  : sky_scaled_dt(sky_process_scale(&defaults, sim->clock.in_force));
}

static void steer(sky_sim *sim, void *state)
{
    sky_navigation *navigation = state;
    sky_scene *scene = sim->scene;
    navigation->surveys = 0;
    if (!is_used(scene)) {
        free_state(state);
        return;
    }
    const float dt = world_dt(sim);
    sky_error problem;
    sky_nav_map *map = dt > 0 ? sky_nav_map_of(scene, &problem) : NULL;
    if (!map || !sky_nav_props_gather(&map->props, scene))
        return;
    sky_prop_motion_watch(&navigation->motion, scene, &map->props);
    if (!sky_crowd_muster(&navigation->crowd, scene))
        return;
    sky_prop_motion_filter(&navigation->motion, &map->props);
    if (check_allowed(scene, &problem) && sky_nav_map_survey(map, scene, &problem)) {
        sky_crowd_walk(&navigation->crowd, sim, &sky_navigation_system, map, dt);
    } else if (!navigation->told_of_failure) {
        navigation->told_of_failure = true;
        sky_error_prefix(&problem, "agents cannot navigate: ");
        sky_system_report(sim, &sky_navigation_system, sky_nav_settings_holder(scene), &problem);
    }
}

/* As state */

static bool copy_state(void *to, const void *from)
{
    sky_navigation *copy = to;
    const sky_navigation *navigation = from;
    copy->told_of_failure = navigation->told_of_failure;
    copy->crowd.told_of_stray = navigation->crowd.told_of_stray;
    return sky_ledger_copy(&copy->crowd.walkers, &navigation->crowd.walkers, sizeof(sky_nav_walker)) &&
           sky_prop_motion_copy(&copy->motion, &navigation->motion);
}

static size_t weigh_state(const void *state)
{
    const sky_navigation *navigation = state;
    return navigation->crowd.walkers.records.count * sizeof(sky_nav_walker) +
           sky_prop_motion_weigh(&navigation->motion);
}

static void hash_state(const void *state, sky_hasher *hasher)
{
    const sky_navigation *navigation = state;
    sky_ledger_hash(&navigation->crowd.walkers, sky_nav_walker_digest, hasher);
    sky_prop_motion_hash(&navigation->motion, hasher);
}

static sky_json *save(sky_sim *sim, void *state, sky_entity *entity, sky_arena *arena)
{
    (void)sim;
    const sky_navigation *navigation = state;
    const sky_nav_walker *walker = sky_ledger_get(&navigation->crowd.walkers, entity->id);
    sky_json *motion = sky_prop_motion_save(&navigation->motion, entity, arena);
    sky_json *saved = walker || motion ? sky_json_object(arena) : NULL;
    if (walker)
        sky_json_add(saved, "agent", sky_nav_walker_to_json(walker, arena));
    if (motion)
        sky_json_add(saved, "motion", motion);
    return saved;
}

static bool load(sky_sim *sim, void *state, sky_entity *entity, const sky_json *saved)
{
    (void)sim;
    sky_navigation *navigation = state;
    if (sky_json_get(saved, "agent") || sky_ledger_get(&navigation->crowd.walkers, entity->id)) {
        sky_nav_walker *walker = sky_ledger_see(&navigation->crowd.walkers, entity->id, sizeof *walker);
        if (!walker)
            return false;
        sky_nav_walker_from_json(walker, sky_json_get(saved, "agent"));
        walker->entry.is_seen = false;
    }
    return sky_prop_motion_load(&navigation->motion, entity, sky_json_get(saved, "motion"));
}

static const sky_component_def *const components[] = {&sky_nav_settings_def, &sky_nav_agent_def,
                                                      &sky_nav_obstacle_def};

const sky_system sky_navigation_system = {
    .name = "navigation",
    .components = {components, SKY_COUNT(components)},
    .builtins = &(const sky_builtin_group){"Navigation", builtins, SKY_COUNT(builtins)},
    .tools = &sky_nav_tools,
    .state_size = sizeof(sky_navigation),
    .copy = copy_state,
    .free = free_state,
    .weigh = weigh_state,
    .hash = hash_state,
    .before_scripts = allow_surveys,
    .steer = steer,
    .save = save,
    .load = load,
};
