#include "systems/particles/flight.h"

#define DROPLET_GRAVITY 9.81f
#define RESTING_SPEED 0.5f /* a slower landing is no strike */

sky_air sky_air_of(const sky_swarm *swarm, const sky_emitter *emitter, const sky_environment *environment)
{
    float sine, cosine;
    sky_sincos_degrees(environment->wind_direction, &sine, &cosine);
    return (sky_air){
        .emitter = emitter,
        .phase = swarm->time / 4,
        .wind = sky_vec3_scale((sky_vec3){sine, 0, cosine}, environment->wind_speed * emitter->wind),
        .force = sky_emitter_is_rich(emitter) ? emitter->field : SKY_FORCE_NONE,
        .center = sky_affine_point(&swarm->world, emitter->field_center),
        .axis = sky_vec3_normalize(sky_affine_direction(&swarm->world, emitter->field_axis)),
    };
}

/* Drag is integrated exactly, so that one long step ends where many short ones would. */
void sky_air_set_seconds(sky_air *air, float seconds)
{
    const double drag = air->emitter->drag, slowing = sky_exp(-drag * seconds);
    air->seconds = seconds;
    air->slowing = (float)slowing;
    air->lasting = drag * seconds > 1e-6 ? (float)((1 - slowing) / drag) : seconds;
}

/* Much like a sine with a period of 1, for a few multiplications. */
static float wave(float x)
{
    const float t = 2 * (x - floorf(x)) - 1;
    return 4 * t * (1 - fabsf(t));
}

/* No component depends on its own axis, so the flow neither gathers particles nor thins them out. */
static sky_vec3 eddy_at(sky_vec3 position, const sky_air *air)
{
    const sky_vec3 p = sky_vec3_scale(position, 0.35f / air->emitter->turbulence_scale);
    const float t = air->phase;
    const sky_vec3 flow = {wave(p.y + t) + wave(1.7f * p.z - 2 * t + 0.3f),
                           wave(p.z + t + 0.6f) + wave(1.9f * p.x + 3 * t),
                           wave(p.x - t + 0.2f) + wave(1.3f * p.y + 2 * t + 0.8f)};
    return sky_vec3_scale(flow, air->emitter->turbulence / 2);
}

static sky_vec3 add_scaled(sky_vec3 sum, sky_vec3 v, float factor)
{
    return sky_vec3_add(sum, sky_vec3_scale(v, factor));
}

static sky_vec3 force_at(sky_vec3 position, const sky_air *air)
{
    const sky_emitter *emitter = air->emitter;
    sky_vec3 inward = sky_vec3_sub(air->center, position);
    if (air->force == SKY_FORCE_VORTEX)
        inward = add_scaled(inward, air->axis, -sky_vec3_dot(inward, air->axis));
    const float reach = emitter->field_radius * emitter->field_radius + 1e-6f;
    const float share = reach / (reach + sky_vec3_dot(inward, inward));
    inward = sky_vec3_normalize(inward);
    if (air->force == SKY_FORCE_ATTRACTOR)
        return sky_vec3_scale(inward, emitter->field_strength * share);
    sky_vec3 force = sky_vec3_scale(sky_vec3_cross(inward, air->axis), emitter->field_strength);
    force = add_scaled(add_scaled(force, inward, emitter->field_pull), air->axis, emitter->field_lift);
    return sky_vec3_scale(force, share);
}

static bool land(sky_particle *particle, const sky_emitter *emitter)
{
    const bool is_rich = sky_emitter_is_rich(emitter);
    const bool strikes = !particle->is_droplet && particle->velocity.y < -RESTING_SPEED;
    const float glide = 1 - SKY_CLAMP(is_rich ? emitter->friction : 0.3f, 0, 1);
    const sky_vec3 v = particle->velocity;
    particle->position.y = emitter->floor_height;
    particle->is_stuck = is_rich && emitter->stick && !particle->is_droplet;
    particle->velocity = particle->is_stuck
                             ? (sky_vec3){0}
                             : (sky_vec3){v.x * glide, fabsf(v.y) * emitter->bounce, v.z * glide};
    if (!particle->is_stuck && (emitter->bounce == 0 || particle->is_droplet))
        particle->age = INFINITY;
    return strikes;
}

bool sky_particle_fly(sky_particle *particle, const sky_air *air)
{
    const sky_emitter *emitter = air->emitter;
    const float seconds = air->seconds;
    particle->age += seconds;
    if (particle->is_stuck)
        return false;

    sky_vec3 push = {0, particle->is_droplet ? -DROPLET_GRAVITY : -emitter->gravity, 0}, drift = air->wind;
    if (air->force == SKY_FORCE_VORTEX || air->force == SKY_FORCE_ATTRACTOR)
        push = sky_vec3_add(push, force_at(particle->position, air));
    if (emitter->turbulence > 0)
        drift = sky_vec3_add(drift, eddy_at(particle->position, air));

    const sky_vec3 through_air = sky_vec3_sub(particle->velocity, air->wind);
    const sky_vec3 way = sky_vec3_scale(add_scaled(through_air, push, seconds / 2), air->lasting);
    particle->position = add_scaled(sky_vec3_add(particle->position, way), drift, seconds);
    particle->velocity = add_scaled(add_scaled(air->wind, through_air, air->slowing), push, air->lasting);
    if (!sky_vec3_is_finite(particle->position))
        particle->age = INFINITY;
    return emitter->collide && particle->position.y < emitter->floor_height && land(particle, emitter);
}
