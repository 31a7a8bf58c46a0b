/* The handles that move, turn and scale the selection: where they are in the world and in the picture. */
#pragma once
#include "editor/gizmo/sight.h"

typedef enum sky_gizmo_kind {
    SKY_GIZMO_NONE,
    SKY_GIZMO_MOVE,
    SKY_GIZMO_ROTATE,
    SKY_GIZMO_SCALE
} sky_gizmo_kind;

typedef struct sky_gizmo_settings {
    sky_gizmo_kind kind;
    bool is_local;       /* along the axes of the entity that was selected last, as scaling always is */
    float step, degrees; /* to snap to */
} sky_gizmo_settings;

#define SKY_GIZMO_DEFAULTS ((sky_gizmo_settings){SKY_GIZMO_MOVE, false, 0.5f, 15})

typedef enum sky_handle {
    SKY_HANDLE_X,
    SKY_HANDLE_Y,
    SKY_HANDLE_Z,
    SKY_HANDLE_YZ, /* the planes, each in the place of the axis that it lacks */
    SKY_HANDLE_ZX,
    SKY_HANDLE_XY,
    SKY_HANDLE_VIEW, /* moves or turns in the plane of the picture, or scales evenly */
    SKY_HANDLE_COUNT,
} sky_handle;

/* Both end in NULL. */
extern const char *const sky_gizmo_kind_names[], *const sky_handle_names[];

typedef struct sky_gizmo {
    sky_gizmo_settings settings;
    sky_sight sight;
    sky_vec3 pivot, axes[3];
    sky_vec3 toward_eye;
    sky_screen_spot center;
    float reach; /* the meters that look as long as a handle */
} sky_gizmo;

enum { SKY_HANDLE_PIXELS = 96 };

/* At the middle of these entities. False when there are none, no kind is chosen, or it is behind the eye. */
bool sky_gizmo_place(sky_gizmo *gizmo, sky_gizmo_settings settings, const sky_sight *sight,
                     sky_entity_list entities);

enum { SKY_RING_SEGMENTS = 48 };

/* One spot for a knob, two for an axis, four for a plane, and more for a ring, or for the part of it in
 * front. None for a handle that this kind lacks, or that is seen edge on. */
typedef struct sky_handle_shape {
    sky_screen_spot spots[SKY_RING_SEGMENTS + 1];
    int count;
} sky_handle_shape;

sky_handle_shape sky_gizmo_shape(const sky_gizmo *gizmo, sky_handle handle);

/* The axis of a handle or a ring, or the normal of a plane. */
static inline sky_vec3 sky_gizmo_axis(const sky_gizmo *gizmo, sky_handle handle)
{
    return handle == SKY_HANDLE_VIEW ? sky_vec3_negate(gizmo->sight.view.forward) : gizmo->axes[handle % 3];
}
