/* An animator with the skeleton that it poses and the clips that it can play. It is worked out for each use,
 * and borrows from the scene and the shelf. */
#pragma once
#include "systems/animation/controller.h"
#include "systems/animation/studies.h"

typedef enum sky_library_role {
    SKY_NAMED_LIBRARY,
    SKY_OWN_LIBRARY, /* the mesh's, which a named one stands before */
    SKY_SECOND_LIBRARY,
    SKY_LIBRARY_ROLES,
} sky_library_role;

typedef struct sky_rig {
    const sky_scene *scene;
    sky_entity *entity;
    const sky_animator *animator;
    sky_entity *wearer; /* has the first mesh with bones; without one, it is `entity` */
    sky_physique body;  /* of that mesh, or else of the first library; NULLs when there is none */
    const sky_clip_library *libraries[SKY_LIBRARY_ROLES]; /* any may be NULL */
} sky_rig;

/* For an entity with an animator; or without, as if it had the defaults. `controller` may be NULL. False when
 * a library does not load, or when there are no bones at all. The rig is usable even then. */
bool sky_rig_open(sky_rig *rig, const sky_scene *scene, sky_entity *entity, const sky_controller *controller,
                  sky_error *err);

typedef struct sky_reel {
    const sky_clip_library *library;
    const sky_bone_clip *clip; /* NULL when there is no such clip */
} sky_reel;

/* Takes "Walk", "FILE#Walk", or "" for the first. */
sky_reel sky_rig_find(const sky_rig *rig, sky_str name);

/* The same, but a miss is an error with a hint. */
bool sky_rig_require(const sky_rig *rig, sky_str name, sky_error *err);

/* Steps through the clips that their names lead to, from a reel of zeros. False past the last. */
bool sky_rig_next_reel(const sky_rig *rig, sky_reel *reel);

/* Whether the rig has all the clips and bones that a controller names. */
bool sky_rig_check(const sky_rig *rig, const sky_controller *controller, sky_error *err);

/* NULL without memory, and for a rig without bones. */
const sky_fitting *sky_rig_fitting(const sky_rig *rig, const sky_skeleton *source);

/* Fills a pose of the rig's skeleton. What the animator keeps of the travel is in it. False without memory.
 */
bool sky_rig_sample(const sky_rig *rig, sky_reel reel, double phase, sky_bone_pose *pose);

/* As sky_course_travel, in the space of the wearer. */
sky_travel sky_rig_travel(const sky_rig *rig, sky_reel reel, double from, double to);

/* The mean velocity of the hips over the ground, in the space of the wearer. */
sky_vec3 sky_rig_velocity(const sky_rig *rig, sky_reel reel);

/* By its name, or else as a part of the body such as "rightHand". SKY_NO_BONE on failure. */
int sky_rig_bone(const sky_rig *rig, sky_str name, sky_error *err);
