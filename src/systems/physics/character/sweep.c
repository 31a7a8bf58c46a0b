/* Collide and slide. */
#include <float.h>

#include "systems/physics/character/pawn.h"

enum { MOST_SLIDES = 8, MOST_ESCAPES = 6 };

/* In skins: how far a cast looks past its end, which finds surfaces that are met at a flat angle, and how
 * near a thing is that counts as touched. */
enum { LOOK_AHEAD = 10, TOUCH = 3 };

static const float flattest_ceiling = -0.7f; /* the y of its normal; it glances off a steeper one */

sky_pawn sky_pawn_of(sky_physics *physics, sky_entity *entity, const sky_character *character)
{
    sky_pawn pawn = {physics,
                     entity->id,
                     ~sky_physics_layers_met(physics, character->layer),
                     sky_vec3_add(sky_entity_world_position(entity), character->offset),
                     character->radius,
                     SKY_MAX(character->height / 2, character->radius),
                     character->step_height,
                     character->push_strength / 20};
    float sine, cosine;
    sky_sincos_degrees(character->max_slope, &sine, &cosine);
    pawn.least_up = cosine - 1e-4f;

    const float farthest = SKY_MAX(fabsf(pawn.center.x), SKY_MAX(fabsf(pawn.center.y), fabsf(pawn.center.z)));
    pawn.grain = SKY_MIN(1e-4f + 2 * FLT_EPSILON * farthest, pawn.radius / 8);
    pawn.skin = 0.003f + 2 * pawn.grain;
    return pawn;
}

static sky_feeler capsule_of(const sky_pawn *pawn, float thinner_by)
{
    return (sky_feeler){pawn->center, .half = {0, pawn->half_height - pawn->radius, 0},
                        .radius = pawn->radius - thinner_by};
}

static sky_query_filter filter_of(const sky_pawn *pawn)
{
    return (sky_query_filter){pawn->skipped_layers, .excluded = &pawn->self, .excluded_count = 1};
}

/* The many triangles of a flat floor count once. */
static void remember(sky_bumps *bumps, const sky_physics_hit *hit)
{
    for (size_t i = 0; i < bumps->count; i++) {
        if (bumps->items[i].collider == hit->collider &&
            sky_vec3_dot(bumps->items[i].normal, hit->normal) > 0.999f)
            return;
    }
    if (bumps->count < SKY_MOST_BUMPS)
        bumps->items[bumps->count++] = *hit;
}

bool sky_pawn_advance(sky_pawn *pawn, sky_vec3 *motion, sky_id ignored, sky_physics_hit *hit)
{
    const float length = sky_vec3_length(*motion);
    if (!(length > SKY_SHORTEST_DIRECTION))
        return false;
    const sky_vec3 direction = sky_vec3_div(*motion, length);
    const sky_feeler thin = capsule_of(pawn, pawn->skin);
    const sky_id excluded[] = {pawn->self, ignored};
    const sky_query_filter filter = {pawn->skipped_layers, false, excluded, ignored ? 2 : 1};

    float way = length;
    if (sky_physics_cast(pawn->physics, &thin, direction, length + LOOK_AHEAD * pawn->skin, &filter, hit)) {
        const float steepness = SKY_MAX(-sky_vec3_dot(direction, hit->normal), 1e-3f);
        const float free_way = hit->distance - pawn->skin / steepness;
        way = free_way * steepness > pawn->grain / 2 ? SKY_MIN(free_way, length) : 0;
    }
    pawn->center =
        way < length ? sky_vec3_along(pawn->center, direction, way) : sky_vec3_add(pawn->center, *motion);
    *motion = sky_vec3_scale(direction, length - way);
    if (way < length)
        remember(&pawn->bumps, hit);
    return way < length;
}

/* What is left of a motion that meets one plane after another: it keeps to the crease between them. */
static sky_vec3 deflect(sky_vec3 motion, sky_vec3 normal, sky_vec3 earlier)
{
    const sky_vec3 along = sky_vec3_clip(motion, normal);
    if (sky_vec3_dot(along, earlier) >= 0 || sky_vec3_dot(normal, earlier) > 0.999f)
        return along;
    const sky_vec3 crease = sky_vec3_normalize(sky_vec3_cross(normal, earlier));
    return sky_vec3_scale(crease, sky_vec3_dot(motion, crease));
}

void sky_pawn_slide(sky_pawn *pawn, sky_vec3 motion, sky_id ignored)
{
    sky_physics_hit hit;
    sky_vec3 earlier = {0};
    for (int i = 0; i < MOST_SLIDES && sky_pawn_advance(pawn, &motion, ignored, &hit); i++) {
        motion = deflect(motion, hit.normal, earlier);
        earlier = hit.normal;
    }
}

bool sky_pawn_cross(sky_pawn *pawn, sky_vec3 motion)
{
    const sky_vec3 wanted = motion;
    sky_physics_hit hit;
    sky_vec3 earlier = {0};
    bool met_a_wall = false;
    for (int i = 0; i < MOST_SLIDES && sky_pawn_advance(pawn, &motion, 0, &hit); i++) {
        motion.y = 0;
        if (sky_pawn_can_stand(pawn, hit.normal)) {
            motion.y = -sky_vec3_dot(motion, hit.normal) / hit.normal.y;
            continue;
        }
        met_a_wall = true;
        const sky_vec3 wall = sky_vec3_normalize(sky_level(hit.normal));
        motion = deflect(motion, wall, earlier);
        earlier = wall;
        if (sky_vec3_dot(motion, wanted) <= 1e-6f * sky_vec3_dot(wanted, wanted))
            break;
    }
    return met_a_wall;
}

bool sky_pawn_climb(sky_pawn *pawn, float rise)
{
    sky_physics_hit hit;
    sky_vec3 motion = {0, rise, 0}, earlier = {0};
    for (int i = 0; i < MOST_SLIDES && sky_pawn_advance(pawn, &motion, 0, &hit); i++) {
        if (rise < 0 ? sky_pawn_can_stand(pawn, hit.normal) : hit.normal.y < flattest_ceiling)
            return true;
        motion = deflect(motion, hit.normal, earlier);
        earlier = hit.normal;
        if (motion.y * rise <= 1e-6f * rise * rise)
            return true;
    }
    return false;
}

void sky_pawn_look_around(sky_pawn *pawn)
{
    const sky_feeler capsule = capsule_of(pawn, 0);
    const sky_query_filter filter = filter_of(pawn);
    const sky_physics_hits hits = sky_physics_overlap(pawn->physics, &capsule, TOUCH * pawn->skin, &filter);
    pawn->near.count = 0;
    for (size_t i = 0; i < hits.count; i++)
        remember(&pawn->near, &hits.items[i]);
}

/* A dynamic body is the one that gives way. */
static const sky_physics_hit *deepest_intruder(const sky_pawn *pawn)
{
    for (size_t i = 0; i < pawn->near.count; i++) {
        const sky_physics_hit *hit = &pawn->near.items[i];
        if (hit->distance < -pawn->grain && hit->motion != SKY_MOTION_DYNAMIC)
            return hit;
    }
    return NULL;
}

/* One that was put down up to its waist in a thin floor belongs on top, although the way down is shorter. */
static bool surface(sky_pawn *pawn, const sky_physics_hit *intruder)
{
    if (intruder->distance > -pawn->radius || intruder->normal.y > flattest_ceiling ||
        intruder->motion != SKY_MOTION_STATIC)
        return false;
    sky_pawn above = *pawn;
    sky_vec3 motion = {0, -2 * pawn->half_height, 0};
    sky_physics_hit hit;
    above.center.y -= motion.y;
    if (!sky_pawn_advance(&above, &motion, 0, &hit) || hit.distance <= 0 ||
        hit.collider != intruder->collider)
        return false;
    pawn->center = above.center;
    return true;
}

/* Straight up out of ground, or it would creep down a slope. */
static sky_vec3 way_out(const sky_pawn *pawn, const sky_physics_hit *intruder)
{
    const bool rises = sky_pawn_can_stand(pawn, intruder->normal) && intruder->normal.y > 0.5f;
    return rises ? (sky_vec3){0, -intruder->distance / intruder->normal.y, 0}
                 : sky_vec3_scale(intruder->normal, -intruder->distance);
}

void sky_pawn_free(sky_pawn *pawn)
{
    sky_pawn_look_around(pawn);
    const sky_physics_hit *intruder;
    for (int i = 0; i < MOST_ESCAPES && (intruder = deepest_intruder(pawn)); i++) {
        const sky_vec3 before = pawn->center;
        if (!surface(pawn, intruder))
            sky_pawn_slide(pawn, way_out(pawn, intruder), intruder->entity->id);
        if (sky_vec3_equal(pawn->center, before))
            return;
        remember(&pawn->bumps, intruder);
        sky_pawn_look_around(pawn);
    }
}

sky_physics_hits sky_pawn_triggers_passed(const sky_pawn *pawn, sky_vec3 from)
{
    sky_feeler thin = capsule_of(pawn, pawn->skin);
    sky_query_filter filter = filter_of(pawn);
    const sky_vec3 way = sky_vec3_sub(pawn->center, from);
    thin.center = from;
    filter.includes_triggers = true;
    return sky_physics_cast_all(pawn->physics, &thin, sky_vec3_normalize(way), sky_vec3_length(way), &filter);
}

const sky_entity *sky_pawn_ground_below(const sky_pawn *pawn, sky_vec3 point, float depth)
{
    const sky_query_filter filter = filter_of(pawn);
    sky_physics_hit hit;
    if (!sky_physics_cast(pawn->physics, &(sky_feeler){point}, sky_vec3_negate(SKY_UP), depth, &filter, &hit))
        return NULL;
    return hit.distance > 0 && sky_pawn_can_stand(pawn, hit.face_normal) ? hit.entity : NULL;
}
