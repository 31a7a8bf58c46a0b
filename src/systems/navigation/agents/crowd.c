#include "systems/navigation/agents/crowd.h"

#include "sim/play.h"
#include "systems/physics/character/character.h"

/* Meters between two that touch, beyond their radii. */
#define ELBOW_ROOM 0.05f

static const sky_vec3 zero = {0, 0, 0};

static void end_walk(sky_nav_walker *w, sky_walk_outcome outcome)
{
    *w = (sky_nav_walker){w->entry, .is_placed = w->is_placed, .outcome = outcome,
                          .n = {.feet = w->n.feet, .lift = w->n.lift}};
}

/* Orders */

static sky_nav_walker *take_order(sky_crowd *crowd, sky_scene *scene, sky_entity *entity,
                                  sky_nav_agent **agent, sky_error *err)
{
    sky_nav_walker *walker = sky_ledger_see(&crowd->walkers, entity->id, sizeof *walker);
    if (!walker)
        (void)sky_fail_memory(err);
    *agent = walker ? sky_entity_edit_component(scene, entity, &sky_nav_agent_def, err) : NULL;
    return *agent ? walker : NULL;
}

bool sky_crowd_send(sky_crowd *crowd, sky_scene *scene, sky_entity *entity, sky_vec3 destination,
                    sky_id followed, sky_error *err)
{
    sky_nav_agent *agent;
    sky_nav_walker *walker = take_order(crowd, scene, entity, &agent, err);
    if (!walker)
        return false;
    agent->destination = walker->n.destination = destination;
    agent->navigating = true;
    walker->followed = followed;
    walker->outcome = SKY_WALK_OPEN;
    if (!agent->auto_repath)
        walker->corner_count = 0;
    return true;
}

bool sky_crowd_stop(sky_crowd *crowd, sky_scene *scene, sky_entity *entity, sky_error *err)
{
    sky_nav_agent *agent;
    sky_nav_walker *walker = take_order(crowd, scene, entity, &agent, err);
    if (!walker)
        return false;
    if (agent->navigating)
        end_walk(walker, SKY_WALK_STOPPED);
    agent->navigating = false;
    return true;
}

/* Mustering */

static sky_vec3 feet_of(sky_entity *entity, const sky_character *character, float lift)
{
    sky_vec3 feet = sky_entity_world_position(entity);
    if (character)
        feet = sky_vec3_add(feet, character->offset);
    feet.y -= character ? character->height / 2 : lift;
    return feet;
}

static float radius_of(const sky_nav_agent *agent, const sky_character *character)
{
    return character ? SKY_MAX(agent->radius, character->radius + ELBOW_ROOM) : agent->radius;
}

/* One that cannot be walked into is reached when they touch. */
static void follow(sky_nav_mover *m, sky_entity *leader)
{
    const sky_character *character = sky_entity_component(leader, &sky_character_def);
    const sky_nav_agent *agent = sky_entity_component(leader, &sky_nav_agent_def);
    const float radius = agent && m->agent.avoidance != SKY_AVOID_NONE ? radius_of(agent, character)
                         : character && m->character                   ? character->radius
                                                                       : 0;
    if (radius > 0)
        m->agent.stopping_distance =
            SKY_MAX(m->agent.stopping_distance, m->agent.radius + radius + ELBOW_ROOM);
    const sky_vec3 place = sky_entity_world_position(leader);
    if (sky_vec3_is_finite(place))
        m->agent.destination = place;
}

/* Takes in what scripts and tools have done to it since the last tick. */
static void catch_up(sky_nav_mover *m, sky_scene *scene)
{
    sky_nav_walker *w = m->walker;
    if (!m->agent.navigating) {
        if (w->corner_count > 0)
            end_walk(w, SKY_WALK_STOPPED);
        return;
    }
    sky_entity *leader = w->followed ? sky_scene_get(scene, w->followed) : NULL;
    if (leader && sky_vec3_equal(m->agent.destination, w->n.destination))
        follow(m, leader);
    else
        w->followed = 0;
    w->n.destination = m->agent.destination;
    w->outcome = SKY_WALK_OPEN;
}

static sky_nav_mover mover_for(sky_entity *entity, sky_nav_walker *walker, sky_scene *scene)
{
    sky_nav_mover m = {entity, *(const sky_nav_agent *)sky_entity_component(entity, &sky_nav_agent_def),
                       sky_entity_component(entity, &sky_character_def), walker};
    m.agent.radius = radius_of(&m.agent, m.character);
    if (!sky_vec3_is_finite(m.agent.destination))
        m.agent.navigating = false;
    catch_up(&m, scene);
    m.start = m.feet = feet_of(entity, m.character, walker->n.lift);
    m.velocity = m.character && m.agent.navigating ? sky_level(m.character->velocity) : walker->n.velocity;
    return m;
}

bool sky_crowd_muster(sky_crowd *crowd, sky_scene *scene)
{
    const sky_entity_list holders = sky_scene_with_component(scene, &sky_nav_agent_def);
    bool is_busy = false;
    crowd->movers.count = 0;
    if (!sky_array_reserve(&crowd->movers, holders.count))
        return false;
    for (size_t i = 0; i < holders.count; i++) {
        sky_entity *entity = holders.items[i];
        sky_nav_walker *walker = sky_ledger_see(&crowd->walkers, entity->id, sizeof *walker);
        if (!walker || !entity->active)
            continue;
        const sky_nav_mover m = mover_for(entity, walker, scene);
        if (!sky_vec3_is_finite(m.feet))
            continue;
        crowd->movers.items[crowd->movers.count++] = m;
        is_busy |= m.agent.navigating || !sky_vec3_equal(m.velocity, zero);
    }
    sky_ledger_sweep(&crowd->walkers, NULL);
    return is_busy;
}

/* Walking */

/* An agent keeps the height over the ground that it was put at, as a mesh around its middle needs. */
static void notice_placing(sky_nav_mover *m, const sky_nav_map *map, float dt)
{
    sky_nav_walker *w = m->walker;
    if (sky_vec3_distance(m->feet, w->n.feet) > 1 + m->agent.speed * dt)
        w->corner_count = 0;
    if (m->character || (sky_vec3_equal(m->feet, w->n.feet) && w->is_placed))
        return;
    const sky_vec3 position = sky_entity_world_position(m->entity);
    const sky_nav_spot spot = sky_nav_locate(map, position);
    const float lift = spot.polygon ? position.y - sky_nav_ground(map, spot.position).y : 0;
    w->n.lift = lift > 1e-3f && lift <= m->agent.height ? lift : 0;
    w->is_placed = spot.polygon;
    m->start = m->feet = feet_of(m->entity, NULL, w->n.lift);
}

static void report_stray(sky_crowd *crowd, sky_sim *sim, const sky_system *system, const sky_entity *entity)
{
    if (crowd->told_of_stray)
        return;
    crowd->told_of_stray = true;
    sky_error fault;
    sky_error_set(&fault, SKY_ERR_NO_NAVMESH, "\"%s\" cannot navigate, as it is too far from the navmesh",
                  sky_string_text(entity->name));
    sky_error_hint(&fault, "put it on a floor; nav_debug shows where one can walk");
    sky_system_report(sim, system, entity, &fault);
}

/* Gives a mover that is far from the mesh, or NULL. A character may only be in the air. */
static const sky_nav_mover *take_step(sky_crowd *crowd, const sky_nav_map *map, float dt)
{
    sky_nav_mover *movers = crowd->movers.items, *end = movers + crowd->movers.count;
    const sky_nav_mover *stray = NULL;
    for (sky_nav_mover *m = movers; m < end; m++) {
        if (m->agent.navigating && !sky_nav_mover_guide(m, map, dt) && !m->character)
            stray = m;
    }
    if (!sky_nav_mover_grid_fill(&crowd->grid, movers, crowd->movers.count))
        return stray;
    for (sky_nav_mover *m = movers; m < end; m++) {
        const sky_neighbors neighbors = sky_nav_mover_grid_near(&crowd->grid, m);
        sky_nav_mover_steer(m, &neighbors, dt);
    }
    for (sky_nav_mover *m = movers; m < end; m++)
        sky_nav_mover_advance(m, map, dt);
    return stray;
}

/* Under a parent that is scaled flat, no position leads there. */
static void move_entity(const sky_nav_mover *m, sky_scene *scene, float dt)
{
    sky_entity *entity = m->entity;
    sky_affine to_local = SKY_AFFINE_IDENTITY;
    sky_error unused; /* outside a transaction it cannot fail */
    if (entity->parent && !sky_affine_invert(sky_entity_world(entity->parent), &to_local))
        return;
    sky_transform *transform = sky_entity_edit_transform(scene, entity, &unused);
    if (!transform)
        return;
    const sky_vec3 place = {m->feet.x, m->feet.y + m->walker->n.lift, m->feet.z};
    transform->position = entity->parent ? sky_affine_point(&to_local, place) : place;

    const float least_speed = 0.05f * m->agent.speed, most = m->agent.turn_speed * dt;
    if (most == 0 || !m->agent.navigating || sky_vec3_length(m->velocity) < least_speed)
        return;
    const float yaw = sky_rotation_facing(sky_vec3_normalize(sky_affine_direction(&to_local, m->velocity))).y;
    const float turn = sky_wrap_degrees(yaw - transform->rotation.y);
    transform->rotation.y = sky_wrap_degrees(transform->rotation.y + SKY_CLAMP(turn, -most, most));
}

static void finish(sky_nav_mover *m, sky_sim *sim, float dt)
{
    sky_nav_walker *w = m->walker;
    const sky_vec3 velocity = sky_vec3_div(sky_level(sky_vec3_sub(m->feet, m->start)), dt);
    if (m->character && !sky_vec3_equal(velocity, zero))
        (void)sky_character_walk(sim, m->entity, velocity);
    else if (!m->character && !sky_vec3_equal(m->feet, m->start))
        move_entity(m, sim->scene, dt);
    w->n.feet = feet_of(m->entity, m->character, w->n.lift);

    sky_error unused; /* it has the component already */
    sky_nav_agent *agent = w->followed || m->has_arrived
                               ? sky_entity_edit_component(sim->scene, m->entity, &sky_nav_agent_def, &unused)
                               : NULL;
    if (!agent)
        return;
    agent->destination = m->agent.destination;
    agent->navigating = !m->has_arrived;
    if (m->has_arrived) {
        end_walk(w, SKY_WALK_ARRIVED);
        (void)sky_system_send(sim, sky_str_of("arrived"), sky_none(), m->entity, m->entity->id);
    }
}

void sky_crowd_walk(sky_crowd *crowd, sky_sim *sim, const sky_system *system, const sky_nav_map *map,
                    float dt)
{
    for (size_t i = 0; i < crowd->movers.count; i++)
        notice_placing(&crowd->movers.items[i], map, dt);
    const int steps = SKY_MAX((int)ceilf(dt / SKY_TICK_SECONDS - 0.001f), 1);
    for (int i = 0; i < steps; i++) {
        const sky_nav_mover *stray = take_step(crowd, map, dt / (float)steps);
        if (stray)
            report_stray(crowd, sim, system, stray->entity);
    }
    for (size_t i = 0; i < crowd->movers.count; i++)
        finish(&crowd->movers.items[i], sim, dt);
}

void sky_crowd_free(sky_crowd *crowd)
{
    sky_ledger_free(&crowd->walkers, NULL);
    sky_array_free(&crowd->movers);
    sky_nav_mover_grid_free(&crowd->grid);
}
