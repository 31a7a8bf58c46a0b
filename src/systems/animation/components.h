/* The components of animation. */
#pragma once
#include "scene/scene.h"

typedef enum sky_preview_mode { SKY_PREVIEW_REST, SKY_PREVIEW_POSE, SKY_PREVIEW_PLAY } sky_preview_mode;
typedef enum sky_retarget_mode { SKY_RETARGET_AUTO, SKY_RETARGET_POSE, SKY_RETARGET_NAME } sky_retarget_mode;
extern const char *const sky_preview_names[], *const sky_retarget_names[];

typedef enum sky_body_side { SKY_LEFT_SIDE, SKY_RIGHT_SIDE, SKY_BODY_SIDES } sky_body_side;

typedef struct sky_animator {
    sky_string *library, *controller, *clip, *retarget_from;
    sky_link look_at;
    float speed, time, look_weight, look_limit;
    int32_t preview, retarget;
    bool loop, root_motion, root_yaw, in_place;
} sky_animator;

typedef struct sky_attach {
    sky_link character;
    sky_string *bone;
    sky_vec3 offset, rotation;
    bool follows_scale;
} sky_attach;

/* It is on the entity that the bone reaches for. */
typedef struct sky_ik {
    sky_link character;
    sky_string *bone;
    sky_vec3 pole;
    float weight;
    bool matches_rotation;
} sky_ik;

typedef struct sky_character_ik {
    sky_link hands[SKY_BODY_SIDES];
    float hand_weights[SKY_BODY_SIDES];
    float feet_weight, step_height, turn_speed;
    bool feet;
} sky_character_ik;

extern const sky_component_def sky_animator_def, sky_attach_def, sky_ik_def, sky_character_ik_def;

/* The entity if it has an animator, or else the first of its descendants that has. NULL on failure:
 * no_animator. */
sky_entity *sky_animator_within(sky_entity *top, sky_error *err);

/* The nearest of the entity and its ancestors with an animator. NULL for none, and for NULL. */
sky_entity *sky_animator_above(sky_entity *entity);

/* Whom the `character` of an attach or an ik means. NULL on failure: no_animator. */
sky_entity *sky_linked_animator(const sky_scene *scene, const sky_entity *holder, const sky_link *character,
                                sky_error *err);

/* The entity's own, or else the defaults. */
const sky_character_ik *sky_character_ik_of(const sky_entity *entity);
