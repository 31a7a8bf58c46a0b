#include "systems/particles/swarms.h"

#include "sim/play.h"
#include "value/convert.h"

/* NULL without memory. */
static sky_swarm *add(sky_swarms *swarms, sky_swarm swarm)
{
    sky_swarm *added = sky_array_reserve(&swarms->all, swarms->all.count + 1) ? malloc(sizeof *added) : NULL;
    if (!added || !sky_index_put(&swarms->by_entity, swarm.entity, added)) {
        free(added);
        return NULL;
    }
    *added = swarm;
    return swarms->all.items[swarms->all.count++] = added;
}

static sky_swarm *swarm_for(sky_swarms *swarms, const sky_scene *scene, const sky_entity *entity)
{
    sky_swarm *swarm = sky_index_get(&swarms->by_entity, entity->id);
    return swarm ? swarm
                 : add(swarms, sky_swarm_of(scene, entity, sky_entity_component(entity, &sky_emitter_def)));
}

static void destroy(sky_swarm *swarm)
{
    sky_array_free(&swarm->particles);
    free(swarm);
}

bool sky_swarms_burst(sky_swarms *swarms, const sky_scene *scene, const sky_entity *entity, double count)
{
    sky_swarm *swarm = swarm_for(swarms, scene, entity);
    if (swarm && count >= 1)
        swarm->burst = SKY_MIN(swarm->burst + (uint32_t)fmin(count, SKY_LARGEST_BURST), SKY_MOST_IN_A_SWARM);
    return swarm;
}

/* A tick */

static sky_entity *active_emitter(const sky_scene *scene, sky_id id)
{
    sky_entity *entity = sky_scene_get(scene, id);
    return entity && entity->active && sky_entity_component(entity, &sky_emitter_def) ? entity : NULL;
}

void sky_swarms_hear_bursts(sky_sim *sim, void *state)
{
    if (sky_scene_with_component(sim->scene, &sky_emitter_def).count == 0)
        return;
    for (size_t i = 0; i < sim->events.sent.count; i++) {
        const sky_event *event = &sim->events.sent.items[i];
        const sky_value count = sky_var_reading(event->payload);
        if (count.kind != SKY_NUMBER || !sky_str_is(sky_string_str(event->name), SKY_BURST_EVENT))
            continue;
        const sky_entity *entity = active_emitter(sim->scene, event->receiver);
        if (entity && !sky_swarms_burst(state, sim->scene, entity, count.number))
            return;
    }
}

/* An emitter that is switched off loses its particles, and starts anew when it comes back. */
static void drop_the_gone(sky_swarms *swarms, const sky_scene *scene)
{
    size_t kept = 0;
    for (size_t i = 0; i < swarms->all.count; i++) {
        sky_swarm *swarm = swarms->all.items[i];
        if (active_emitter(scene, swarm->entity)) {
            swarms->all.items[kept++] = swarm;
            continue;
        }
        swarms->particles -= swarm->particles.count;
        sky_index_remove(&swarms->by_entity, swarm->entity);
        destroy(swarm);
    }
    swarms->all.count = kept;
}

/* So that emitters which burst one after the other do not each hold on to their largest size. */
static void give_back_room(sky_swarm *swarm)
{
    enum { KEPT_ANYWAY = 1024 };
    if (swarm->particles.count == 0 && swarm->particles.capacity > KEPT_ANYWAY)
        sky_array_free(&swarm->particles);
}

void sky_swarms_step(sky_sim *sim, void *state)
{
    sky_swarms *swarms = state;
    drop_the_gone(swarms, sim->scene);
    const sky_entity_list holders = sky_scene_with_component(sim->scene, &sky_emitter_def);
    for (size_t i = 0; i < holders.count; i++) {
        sky_entity *entity = holders.items[i];
        sky_swarm *swarm = entity->active ? swarm_for(swarms, sim->scene, entity) : NULL;
        if (!swarm)
            continue;
        swarm->dt = sky_entity_dt(sim, entity);
        if (swarm->dt == 0)
            continue;
        const size_t others = swarms->particles - swarm->particles.count;
        sky_swarm_step(swarm, sim->scene, entity, swarm->dt, SKY_MOST_PARTICLES - others);
        swarms->particles = others + swarm->particles.count;
        give_back_room(swarm);
    }
}

/* As state */

bool sky_swarms_copy(void *to, const void *from)
{
    sky_swarms *copies = to;
    const sky_swarms *swarms = from;
    copies->particles = swarms->particles;
    for (size_t i = 0; i < swarms->all.count; i++) {
        const sky_swarm *swarm = swarms->all.items[i];
        const size_t count = swarm->particles.count;
        sky_swarm *copy = add(copies, *swarm);
        if (!copy)
            return false;
        memset(&copy->particles, 0, sizeof copy->particles);
        if (!sky_array_reserve(&copy->particles, count))
            return false;
        for (; copy->particles.count < count; copy->particles.count++)
            copy->particles.items[copy->particles.count] = swarm->particles.items[copy->particles.count];
    }
    return true;
}

void sky_swarms_free(void *state)
{
    sky_swarms *swarms = state;
    for (size_t i = 0; i < swarms->all.count; i++)
        destroy(swarms->all.items[i]);
    sky_array_free(&swarms->all);
    sky_index_free(&swarms->by_entity);
}

size_t sky_swarms_weigh(const void *state)
{
    const sky_swarms *swarms = state;
    return swarms->all.count * sizeof(sky_swarm) + swarms->particles * sizeof(sky_particle);
}

void sky_swarms_hash(const void *state, sky_hasher *hasher)
{
    const sky_swarms *swarms = state;
    for (size_t i = 0; i < swarms->all.count; i++) {
        const sky_swarm *swarm = swarms->all.items[i];
        sky_hash_uint(hasher, swarm->entity);
        sky_hash_uint(hasher, swarm->random.state);
        sky_hash_uint(hasher, swarm->burst * 2 + swarm->has_started);
        sky_hash_vec3(hasher, (sky_vec3){swarm->time, swarm->owed, (float)swarm->particles.count});
        for (size_t k = 0; k < swarm->particles.count; k++) {
            const sky_particle *particle = &swarm->particles.items[k];
            sky_hash_vec3(hasher, particle->position);
            sky_hash_vec3(hasher, particle->velocity);
            sky_hash_vec3(hasher, (sky_vec3){particle->age, particle->life, particle->size});
        }
    }
}
