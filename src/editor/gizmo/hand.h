/* A handle in someone's hand. Each pull is a preview of `transform` calls, worked out from where the entities
 * were at first, so that no error adds up. */
#pragma once
#include "editor/gizmo/gizmo.h"
#include "tools/dispatch.h"

/* Zero is an empty hand. */
typedef struct sky_hand {
    sky_gizmo gizmo;
    sky_handle handle;
    sky_screen_spot from;
    SKY_ARRAY(struct sky_held_entity) held;

    /* How far it has been pulled, after snapping. The kind of gizmo decides which one counts. */
    sky_vec3 shift;
    float degrees, factor;

    float raw_degrees; /* counts whole turns */
} sky_hand;

/* Takes hold of entities of which none is another's ancestor. False without memory. */
SKY_MUST_CHECK bool sky_hand_take(sky_hand *hand, const sky_gizmo *gizmo, sky_handle handle,
                                  sky_screen_spot from, sky_entity_list entities);

/* Commit or cancel the workspace's preview afterwards. */
sky_result sky_hand_pull(sky_hand *hand, sky_workspace *workspace, sky_screen_spot to, bool snaps,
                         const char *actor);

/* Pulls it back to the start, which a play needs in place of cancelling. */
sky_result sky_hand_restore(sky_hand *hand, sky_workspace *workspace, const char *actor);

void sky_hand_free(sky_hand *hand);
