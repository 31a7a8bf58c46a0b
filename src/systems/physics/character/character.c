#include "sim/play.h"
#include "systems/physics/character/builtins.h"
#include "systems/physics/character/gait.h"
#include "systems/physics/tools/tools.h"

static const float shortest_tick = 1e-7f; /* in less, no speed can be told from a distance */

static bool takes_order(const sky_entity *entity, sky_vec3 order)
{
    return entity->active && sky_entity_component(entity, &sky_character_def) && sky_vec3_is_finite(order);
}

static sky_walkers *walkers_of(const sky_sim *sim)
{
    return sky_system_state(sim, &sky_character_system);
}

bool sky_character_walk(sky_sim *sim, const sky_entity *entity, sky_vec3 velocity)
{
    if (!takes_order(entity, velocity))
        return true;
    sky_walker *walker = sky_walker_get(walkers_of(sim), entity->id);
    if (walker) {
        walker->wish = sky_level(velocity);
        walker->has_wish = true;
    }
    return walker != NULL;
}

bool sky_character_shift(sky_sim *sim, const sky_entity *entity, sky_vec3 displacement)
{
    /* What it would gather while the world stands still would come out as one leap. */
    if (!takes_order(entity, displacement) || sky_physics_dt(sim) < shortest_tick)
        return true;
    sky_walker *walker = sky_walker_get(walkers_of(sim), entity->id);
    if (walker)
        walker->shift = sky_vec3_add(walker->shift, sky_level(displacement));
    return walker != NULL;
}

bool sky_character_is_grounded(sky_sim *sim, const sky_entity *entity)
{
    const sky_walker *walker = sky_walker_find(walkers_of(sim), entity->id);
    const sky_character *character = sky_entity_component(entity, &sky_character_def);
    return walker && walker->is_grounded && character && entity->active && !(character->velocity.y > 0);
}

static void move_characters(sky_sim *sim, void *state)
{
    sky_walkers *walkers = state;
    sky_walkers_prune(walkers, sim->scene);
    const sky_entity_list characters = sky_scene_with_component(sim->scene, &sky_character_def);
    const float dt = characters.count > 0 ? sky_physics_dt(sim) : 0;
    for (size_t i = 0; i < characters.count; i++) {
        sky_entity *entity = characters.items[i];
        sky_walker *walker = entity->active ? sky_walker_get(walkers, entity->id) : NULL;
        if (!walker)
            continue;
        if (dt >= shortest_tick) {
            sky_character_move(sky_physics_of(sim), sim->scene, entity, walker, dt);
            walker->shift = (sky_vec3){0};
        }
        walker->wish = (sky_vec3){0};
        walker->has_wish = false;
    }
}

static void tell(sky_sim *sim, const sky_touch *touch, sky_id self, sky_id other, sky_vec3 normal)
{
    if (touch->is_trigger || !touch->has_ended) {
        const sky_trigger trigger = !touch->is_trigger ? SKY_ON_COLLIDE
                                    : touch->has_ended ? SKY_ON_TRIGGER_EXIT
                                                       : SKY_ON_TRIGGER_ENTER;
        sky_contacts_send(sim, trigger, self, other, (sky_contact_facts){touch->point, normal, touch->speed});
        return;
    }
    const sky_entity *party = sky_roster_find(&sim->roster, self) ? sky_scene_get(sim->scene, other) : NULL;
    if (party)
        sky_system_send(sim, sky_str_of("collide_end"), sky_none(), party, self);
}

static void send_contacts(sky_sim *sim, void *state)
{
    (void)state;
    const sky_touch_list touches = sky_physics_contacts(sky_physics_of(sim));
    for (size_t i = 0; i < touches.count; i++) {
        const sky_touch *touch = &touches.items[i];
        tell(sim, touch, touch->a, touch->b, touch->normal);
        tell(sim, touch, touch->b, touch->a, sky_vec3_sub((sky_vec3){0}, touch->normal));
    }
}

static const sky_component_def *const components[] = {&sky_character_def};

const sky_system sky_character_system = {
    .name = "characters",
    .components = {components, SKY_COUNT(components)},
    .builtins = &sky_physics_builtins,
    .tools = &sky_physics_tools,
    .state_size = sizeof(sky_walkers),
    .copy = sky_walkers_copy,
    .free = sky_walkers_free,
    .weigh = sky_walkers_weigh,
    .hash = sky_walkers_hash,
    .before_scripts = send_contacts,
    .after_scripts = move_characters,
    .save = sky_walkers_save,
    .load = sky_walkers_load,
};
