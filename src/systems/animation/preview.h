/* What an animator shows while there is no player for it, as in a scene that is being edited. */
#pragma once
#include "systems/animation/machine.h"

/* What animator_set has asked to see. It is no part of the scene. */
typedef struct sky_clip_preview {
    sky_json *params; /* or NULL */
    const char *play; /* a state or a clip; or NULL */
    int32_t layer;
    sky_looping looping;
    float time; /* negative for the component's */
} sky_clip_preview;

#define SKY_NO_PREVIEW ((sky_clip_preview){.time = -1})

/* Borrowed until the next change. */
sky_clip_preview sky_preview_of(const sky_scene *scene, const sky_entity *entity);

/* Copies it. False without memory. */
SKY_MUST_CHECK bool sky_preview_keep(const sky_scene *scene, const sky_entity *entity,
                                     const sky_clip_preview *preview);

/* An animator with all that its pose is made from. It points into itself. */
typedef struct sky_showing {
    sky_rig rig;
    const sky_anim_player *player; /* NULL when the controller does not load */
    bool is_at_rest;

    sky_anim_player *own;
    sky_bare_clip bare, played;
} sky_showing;

/* From the player in a play, or else from the preview. `sim` may be NULL. False on a fault, though there may
 * be a pose even then; close it either way. */
bool sky_showing_open(sky_showing *showing, const sky_sim *sim, const sky_scene *scene, sky_entity *entity,
                      sky_error *err);
bool sky_showing_open_preview(sky_showing *showing, const sky_scene *scene, sky_entity *entity,
                              const sky_clip_preview *preview, sky_error *err);
void sky_showing_close(sky_showing *showing);

/* False when the rig has no bones. */
bool sky_showing_pose(const sky_showing *showing, float lag, sky_bone_pose *pose);
