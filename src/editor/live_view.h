/* A page's viewport. Frames are coarse and quick while something moves, and one sharp frame follows at rest.
 *
 * A frame is a binary message: the size of a JSON header in four bytes, lowest first, the header, and a JPEG.
 * The header has the gizmo and the markers, which the page draws itself so that they stay crisp. */
#pragma once
#include "editor/gizmo/gizmo.h"
#include "render/capture.h"

/* Zero draws nothing. */
typedef struct sky_live_view {
    /* As the page asks. */
    int width, height; /* in CSS pixels */
    float pixel_ratio;
    bool scene_camera;
    sky_gizmo_settings gizmo;

    uint64_t shown; /* a hash of all that the latest frame depends on; 0 to draw again */
    bool is_sharp;
    int in_flight; /* frames that the page has yet to show */
    double moved_at, drawn_at;
    double sharp_seconds;  /* that the latest sharp frame took */
    double moving_seconds; /* that moving ones take, on average */
    int coarseness;        /* of moving frames: it rises when they are slow */
} sky_live_view;

struct sky_editor;
struct sky_page;

/* Sends a frame, if one is due. */
void sky_live_view_work(struct sky_editor *editor, struct sky_page *page);

sky_sight sky_live_view_sight(const sky_live_view *view, sky_workspace *workspace);

/* Whether it is the player's view of a play, which has no overlays. */
static inline bool sky_live_view_is_game(const sky_live_view *view, const sky_workspace *workspace)
{
    return view->scene_camera && sky_workspace_is_playing(workspace);
}

/* The options of a moving frame, but for its size. The selection is in the warnings' arena. */
sky_capture_options sky_live_view_options(const sky_live_view *view, sky_workspace *workspace,
                                          sky_warnings *warnings);

/* As sky_capture_draw, for the moment that real time has come to. */
bool sky_live_view_draw(sky_capture *capture, sky_workspace *workspace, const sky_capture_options *options,
                        sky_error *err);

/* Adds `gizmo` and `markers` to a frame's header. overlays.c */
void sky_add_overlays(sky_json *header, sky_arena *arena, const sky_live_view *view,
                      sky_workspace *workspace);
