/* Which bone is which part of a body, told from the names that the usual tools give them. */
#pragma once
#include "systems/animation/components.h"
#include "systems/animation/space.h"

/* A right one follows its left one, so that a sky_body_side may be added. */
typedef enum sky_body_part {
    SKY_HIPS,
    SKY_SPINE,
    SKY_CHEST,
    SKY_NECK,
    SKY_HEAD,
    SKY_SHOULDER,
    SKY_UPPER_ARM = SKY_SHOULDER + SKY_BODY_SIDES,
    SKY_LOWER_ARM = SKY_UPPER_ARM + SKY_BODY_SIDES,
    SKY_HAND = SKY_LOWER_ARM + SKY_BODY_SIDES,
    SKY_UPPER_LEG = SKY_HAND + SKY_BODY_SIDES,
    SKY_LOWER_LEG = SKY_UPPER_LEG + SKY_BODY_SIDES,
    SKY_FOOT = SKY_LOWER_LEG + SKY_BODY_SIDES,
    SKY_TOES = SKY_FOOT + SKY_BODY_SIDES,
    SKY_BODY_PARTS = SKY_TOES + SKY_BODY_SIDES,
} sky_body_part;

extern const char *const sky_body_part_names[SKY_BODY_PARTS];

/* Of the rest pose, in the space of the mesh's entity. */
typedef struct sky_anatomy {
    int bones[SKY_BODY_PARTS]; /* or SKY_NO_BONE. Any skeleton has hips: at worst, its first fork */
    float facing;              /* its yaw in degrees */
    float size;                /* the length of a leg, or else the height of the hips; above 0 */
    bool is_humanoid;          /* it has both arms and both legs */
} sky_anatomy;

sky_anatomy sky_anatomy_of(const sky_skeleton *skeleton);

/* SKY_BODY_PARTS for a bone that is none. */
int sky_anatomy_part(const sky_anatomy *anatomy, int bone);

static inline sky_vec3 sky_rest_position(const sky_skeleton *skeleton, int bone)
{
    return sky_pose_place_one(skeleton, skeleton->rest, bone).origin;
}

/* Three bones, each within the one before. */
typedef struct sky_limb {
    int upper, lower, end;
} sky_limb;

/* The limb that ends in a bone, without the twist bones of an arm or a leg. False when there is none. */
bool sky_limb_ending_in(const sky_skeleton *skeleton, const sky_anatomy *anatomy, int end, sky_limb *limb);
