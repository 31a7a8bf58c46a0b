/* A character's capsule on its way through the world. Moving one changes nothing else, so a move can be tried
 * on a copy. */
#pragma once
#include "systems/physics/character/component.h"
#include "systems/physics/query.h"

enum { SKY_MOST_BUMPS = 8 };

#define SKY_UP ((sky_vec3){0, 1, 0})

typedef struct sky_bumps {
    sky_physics_hit items[SKY_MOST_BUMPS];
    size_t count;
} sky_bumps;

typedef struct sky_pawn {
    sky_physics *physics;
    sky_id self;
    unsigned skipped_layers;
    sky_vec3 center;
    float radius, half_height; /* the latter of the whole capsule */
    float step_height;
    float heaviest_litter; /* in kilograms: what it can push with ease */
    float least_up;        /* the y of the normal of the steepest ground */

    /* A gap or a depth below the grain is rounding. Casts are made with a capsule that is thinner by the
     * skin, so that it never catches on the floor or on a seam. */
    float grain, skin;

    sky_bumps bumps; /* what its moves have run into */
    sky_bumps near;  /* what it touches, as of the latest look around */
    bool is_grounded;
    sky_physics_hit ground;
} sky_pawn;

sky_pawn sky_pawn_of(sky_physics *physics, sky_entity *entity, const sky_character *character);

static inline sky_vec3 sky_level(sky_vec3 v)
{
    return (sky_vec3){v.x, 0, v.z};
}

static inline sky_vec3 sky_vec3_along(sky_vec3 from, sky_vec3 direction, float distance)
{
    return sky_vec3_add(from, sky_vec3_scale(direction, distance));
}

/* Takes away what leads into a plane. */
static inline sky_vec3 sky_vec3_clip(sky_vec3 v, sky_vec3 normal)
{
    return sky_vec3_along(v, normal, -SKY_MIN(sky_vec3_dot(v, normal), 0));
}

static inline bool sky_pawn_can_stand(const sky_pawn *pawn, sky_vec3 normal)
{
    return normal.y >= pawn->least_up;
}

/* sweep.c */

/* Goes straight until it meets something, and tells whether it has. `motion` becomes what is left of it.
 * `ignored` is an entity to pass through, or 0. */
bool sky_pawn_advance(sky_pawn *pawn, sky_vec3 *motion, sky_id ignored, sky_physics_hit *hit);

/* Goes on along whatever it meets. */
void sky_pawn_slide(sky_pawn *pawn, sky_vec3 motion, sky_id ignored);

/* Goes so far as seen from above: up ground that it can stand on, and along anything else as if that were an
 * upright wall. Tells whether it met such a wall. */
bool sky_pawn_cross(sky_pawn *pawn, sky_vec3 motion);

/* Goes straight up or down, and glances off what is steep. Tells whether ground or a ceiling stopped it. */
bool sky_pawn_climb(sky_pawn *pawn, float rise);

void sky_pawn_look_around(sky_pawn *pawn);

/* Gets out of what has moved into it or what it was put in, and looks around. */
void sky_pawn_free(sky_pawn *pawn);

/* The triggers on the straight way from `from` to where it is. */
sky_physics_hits sky_pawn_triggers_passed(const sky_pawn *pawn, sky_vec3 from);

/* What a ray down from this point meets. NULL unless that is ground that it could stand on, and not at once.
 */
const sky_entity *sky_pawn_ground_below(const sky_pawn *pawn, sky_vec3 point, float depth);

/* footing.c. These settle `is_grounded` and `ground`. */

/* On the ground: crosses, takes steps, and follows the ground down. Tells whether a wall held it back. */
bool sky_pawn_walk(sky_pawn *pawn, sky_vec3 motion);

/* From the air, after a look around. It takes hold of a ledge only when `heading` leads onto it. */
void sky_pawn_land(sky_pawn *pawn, sky_vec3 heading);
