#include "systems/particles/swarm.h"

#include "systems/particles/flight.h"

enum { PREWARM_STEPS = 12, EDDY_PERIOD = 400 };

/* One step of one swarm. */
typedef struct step {
    sky_swarm *swarm;
    const sky_emitter *emitter;
    sky_air air;
    size_t most;
    sky_vec3 heading, side, lift; /* at right angles, in the world */
    float least_cosine;           /* of the angle to the heading */
} step;

sky_swarm sky_swarm_of(const sky_scene *scene, const sky_entity *entity, const sky_emitter *emitter)
{
    const uint64_t golden = 0x9e3779b97f4a7c15; /* spreads seeds that are close */
    return (sky_swarm){entity->id, sky_random_seeded(((scene->seed * golden + entity->id) * golden) +
                                                     (uint32_t)emitter->seed)};
}

float sky_emitter_population(const sky_emitter *emitter)
{
    return fminf(emitter->rate * emitter->lifetime,
                 (float)SKY_MIN(emitter->max_particles, SKY_MOST_IN_A_SWARM));
}

sky_affine sky_swarm_carry(const sky_swarm *swarm, const sky_affine *world)
{
    sky_affine back;
    return sky_affine_invert(&swarm->world, &back) ? sky_affine_multiply(world, &back) : SKY_AFFINE_IDENTITY;
}

/* Births. Each draw has a statement of its own, because C leaves the order of arguments open. */

static float either_way(sky_random *random)
{
    return 2 * sky_random_unit(random) - 1;
}

static float jittered(sky_random *random, float value, float jitter)
{
    return value * (1 + jitter * either_way(random));
}

/* Within -1 to 1 on each axis. */
static sky_vec3 place_in_shape(sky_random *random, int32_t shape)
{
    const bool is_flat = shape == SKY_BORN_ON_DISC || shape == SKY_BORN_IN_CONE;
    sky_vec3 place = {0};
    while (shape != SKY_BORN_AT_POINT) {
        place.x = either_way(random);
        place.y = is_flat ? 0 : either_way(random);
        place.z = either_way(random);
        if (!(is_flat || shape == SKY_BORN_IN_SPHERE) || sky_vec3_dot(place, place) <= 1)
            break;
    }
    return place;
}

/* Even over the spread. In a cone, a particle leans out as far as it is from the middle. */
static sky_vec3 choose_direction(step *s, sky_vec3 place)
{
    sky_vec3 outward;
    if (s->emitter->shape != SKY_BORN_IN_CONE) {
        place = place_in_shape(&s->swarm->random, SKY_BORN_ON_DISC);
        outward = sky_vec3_add(sky_vec3_scale(s->side, place.x), sky_vec3_scale(s->lift, place.z));
    } else {
        outward = sky_affine_direction(&s->swarm->world, place);
        outward = sky_vec3_sub(outward, sky_vec3_scale(s->heading, sky_vec3_dot(outward, s->heading)));
    }
    const float cosine = 1 - (1 - s->least_cosine) * sky_vec3_dot(place, place);
    return sky_vec3_add(sky_vec3_scale(s->heading, cosine),
                        sky_vec3_scale(sky_vec3_normalize(outward), sqrtf(fmaxf(1 - cosine * cosine, 0))));
}

static sky_particle newborn(step *s)
{
    const sky_emitter *emitter = s->emitter;
    sky_random *random = &s->swarm->random;
    const sky_vec3 place = place_in_shape(random, emitter->shape), direction = choose_direction(s, place);
    sky_particle particle = {
        sky_affine_point(&s->swarm->world, sky_vec3_mul(place, sky_vec3_scale(emitter->shape_size, 0.5f)))};
    particle.velocity = sky_vec3_scale(direction, jittered(random, emitter->speed, emitter->speed_jitter));
    particle.life = jittered(random, emitter->lifetime, emitter->lifetime_jitter);
    particle.size = jittered(random, 1, emitter->size_jitter);
    particle.quirk = sky_random_unit(random);
    return particle;
}

static bool is_alive(const sky_particle *particle)
{
    return particle->age < particle->life;
}

static bool add(step *s, sky_particle particle)
{
    return s->swarm->particles.count < s->most &&
           (!is_alive(&particle) || sky_array_push(&s->swarm->particles, particle));
}

/* As if they had been born evenly over the last `seconds`, while the emitter came by `way`. Otherwise a quick
 * emitter would leave a string of puffs. */
static void stream(step *s, float wanted, float seconds, sky_vec3 way, int steps)
{
    const size_t count =
        (size_t)fminf(wanted, (float)(s->most - SKY_MIN(s->most, s->swarm->particles.count)));
    for (size_t i = 0; i < count; i++) {
        const float earlier = ((float)(count - i) - 0.5f) / (float)count;
        sky_air air = s->air;
        sky_air_set_seconds(&air, earlier * seconds / (float)steps);
        sky_particle particle = newborn(s);
        particle.position = sky_vec3_sub(particle.position, sky_vec3_scale(way, earlier));
        for (int k = 0; k < steps && is_alive(&particle); k++)
            sky_particle_fly(&particle, &air);
        add(s, particle);
    }
}

static void splash(step *s, sky_particle struck)
{
    sky_random *random = &s->swarm->random;
    for (int32_t i = 0; i < SKY_MIN(s->emitter->splash, 16); i++) {
        sky_particle droplet = {struck.position, place_in_shape(random, SKY_BORN_ON_DISC), .life = 0.4f,
                                .size = struck.size, .is_droplet = true};
        droplet.velocity.y = jittered(random, 1.3f, 0.4f);
        add(s, droplet);
    }
}

/* A step */

static void fly(step *s)
{
    sky_swarm *swarm = s->swarm;
    for (size_t i = 0, count = swarm->particles.count; i < count; i++) {
        if (sky_particle_fly(&swarm->particles.items[i], &s->air))
            splash(s, swarm->particles.items[i]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < swarm->particles.count; i++) {
        if (is_alive(&swarm->particles.items[i]))
            swarm->particles.items[kept++] = swarm->particles.items[i];
    }
    swarm->particles.count = kept;
}

static bool is_same_place(const sky_affine *a, const sky_affine *b)
{
    return sky_vec3_equal(a->origin, b->origin) && sky_vec3_equal(a->x, b->x) && sky_vec3_equal(a->y, b->y) &&
           sky_vec3_equal(a->z, b->z);
}

/* Gives the way that the emitter has come, as its particles see it. */
static sky_vec3 follow(sky_swarm *swarm, const sky_emitter *emitter, const sky_affine *world)
{
    enum { LONGEST_TRAIL = 5 }; /* in meters; more is a jump */
    const sky_vec3 way = sky_vec3_sub(world->origin, swarm->world.origin);
    if (!emitter->world_space && !is_same_place(world, &swarm->world)) {
        const sky_affine carry = sky_swarm_carry(swarm, world);
        for (size_t i = 0; i < swarm->particles.count; i++) {
            sky_particle *particle = &swarm->particles.items[i];
            particle->position = sky_affine_point(&carry, particle->position);
            particle->velocity = sky_affine_direction(&carry, particle->velocity);
        }
    }
    swarm->world = *world;
    return swarm->has_started && emitter->world_space && sky_vec3_length(way) < LONGEST_TRAIL ? way
                                                                                              : (sky_vec3){0};
}

static void aim(step *s)
{
    float sine;
    sky_sincos_degrees(s->emitter->spread, &sine, &s->least_cosine);
    s->heading = sky_vec3_normalize(sky_affine_direction(&s->swarm->world, s->emitter->direction));
    if (!(sky_vec3_length(s->heading) > 0))
        s->heading = (sky_vec3){0, 1, 0};
    s->side = sky_vec3_normalize(
        sky_vec3_cross(s->heading, fabsf(s->heading.y) < 0.5f ? (sky_vec3){0, 1, 0} : (sky_vec3){1, 0, 0}));
    s->lift = sky_vec3_cross(s->side, s->heading);
}

static void start(step *s)
{
    const sky_emitter *emitter = s->emitter;
    const float longest = emitter->lifetime * (1 + emitter->lifetime_jitter);
    s->swarm->has_started = true;
    if (emitter->emitting)
        s->swarm->burst += (uint32_t)SKY_CLAMP(emitter->burst, 0, SKY_LARGEST_BURST);
    if (emitter->emitting && emitter->prewarm)
        stream(s, emitter->rate * longest, longest, (sky_vec3){0}, PREWARM_STEPS);
}

void sky_swarm_step(sky_swarm *swarm, const sky_scene *scene, sky_entity *entity, float dt, size_t most)
{
    const sky_emitter *emitter = sky_entity_component(entity, &sky_emitter_def);
    const sky_vec3 way = follow(swarm, emitter, sky_entity_world(entity));
    step s = {swarm, emitter, sky_air_of(swarm, emitter, &scene->environment),
              SKY_MIN(most, (size_t)SKY_CLAMP(emitter->max_particles, 0, SKY_MOST_IN_A_SWARM))};
    aim(&s);
    if (!swarm->has_started)
        start(&s);
    for (; swarm->burst > 0 && add(&s, newborn(&s)); swarm->burst--)
        continue;
    swarm->burst = 0;

    sky_air_set_seconds(&s.air, dt);
    fly(&s);
    swarm->time += swarm->time < EDDY_PERIOD ? dt : dt - EDDY_PERIOD;
    swarm->owed += emitter->emitting ? emitter->rate * dt : 0;
    stream(&s, floorf(swarm->owed), dt, way, 1);
    swarm->owed -= floorf(swarm->owed);
}
