/* The viewport of a host that is an editor of its own. */
#pragma once
#include <skywalker/sky_api.h>

#include "editor/gizmo/hand.h"
#include "render/capture.h"

typedef struct sky_host_view {
    bool scene_camera;
    sky_gizmo_settings gizmo;
    sky_handle lit; /* under the pointer, or SKY_HANDLE_COUNT */

    bool is_dragging;
    sky_hand hand;
    uint64_t dragged_scene; /* its serial */

    sky_capture last_frame; /* only its figures */
} sky_host_view;

#define SKY_HOST_VIEW_DEFAULTS ((sky_host_view){.gizmo = SKY_GIZMO_DEFAULTS, .lit = SKY_HANDLE_COUNT})

/* The gizmo on the selection, in a view of this size. False when there is none to show. handling.c */
bool sky_host_gizmo(SkyEngine *engine, int width, int height, sky_gizmo *gizmo);

/* Keeps the figures of a picture for sky_frame_stats. */
void sky_host_note_frame(SkyEngine *engine, const sky_capture *capture);
