#include "editor/gizmo/gizmo.h"

#include "base/quaternion.h"

const char *const sky_gizmo_kind_names[] = {"none", "move", "rotate", "scale", NULL};
const char *const sky_handle_names[] = {"x", "y", "z", "yz", "zx", "xy", "view", NULL};

/* Cosines of the angle between an axis and the line of sight. */
#define END_ON 0.985f
#define EDGE_ON 0.2f
#define WHOLE_RING 0.9f

/* Shares of the reach. */
#define PLANE_FROM 0.22f
#define PLANE_TO 0.44f
#define RING 0.85f
#define OUTER_RING 1.02f

static void choose_axes(sky_gizmo *gizmo, sky_entity *entity)
{
    sky_quat turn = SKY_QUAT_IDENTITY;
    if (gizmo->settings.is_local || gizmo->settings.kind == SKY_GIZMO_SCALE)
        for (const sky_entity *part = entity; part; part = part->parent)
            turn = sky_quat_multiply(sky_quat_of_degrees(part->transform.rotation), turn);
    turn = sky_quat_normalize(turn);
    gizmo->axes[0] = sky_quat_turn(turn, (sky_vec3){1, 0, 0});
    gizmo->axes[1] = sky_quat_turn(turn, (sky_vec3){0, 1, 0});
    gizmo->axes[2] = sky_quat_turn(turn, (sky_vec3){0, 0, 1});
}

bool sky_gizmo_place(sky_gizmo *gizmo, sky_gizmo_settings settings, const sky_sight *sight,
                     sky_entity_list entities)
{
    if (settings.kind == SKY_GIZMO_NONE || entities.count == 0)
        return false;
    *gizmo = (sky_gizmo){settings, *sight};
    sky_bounds around = SKY_BOUNDS_EMPTY;
    for (size_t i = 0; i < entities.count; i++)
        sky_bounds_add(&around, sky_entity_world_position(entities.items[i]));
    gizmo->pivot = sky_bounds_center(&around);
    choose_axes(gizmo, entities.items[entities.count - 1]);

    const sky_view *view = &sight->view;
    const float spread = sky_view_spread(view, sky_view_from_world(view, gizmo->pivot).z);
    gizmo->reach = SKY_HANDLE_PIXELS * 2 * view->half_height * spread / (float)sight->height;
    gizmo->toward_eye = view->orthographic ? sky_vec3_negate(view->forward)
                                           : sky_vec3_normalize(sky_vec3_sub(view->eye, gizmo->pivot));
    return sky_sight_project(sight, gizmo->pivot, &gizmo->center);
}

/* Adds the point that lies `u` reaches along one direction and `v` along another. */
static bool add_spot(sky_handle_shape *shape, const sky_gizmo *gizmo, sky_vec3 along, float u,
                     sky_vec3 across, float v)
{
    const sky_vec3 offset = sky_vec3_add(sky_vec3_scale(along, u), sky_vec3_scale(across, v));
    const sky_vec3 point = sky_vec3_add(gizmo->pivot, sky_vec3_scale(offset, gizmo->reach));
    return sky_sight_project(&gizmo->sight, point, &shape->spots[shape->count++]);
}

static float facing(const sky_gizmo *gizmo, sky_handle handle)
{
    return fabsf(sky_vec3_dot(sky_gizmo_axis(gizmo, handle), gizmo->toward_eye));
}

static bool trace_axis(sky_handle_shape *shape, const sky_gizmo *gizmo, sky_handle handle)
{
    const sky_vec3 axis = gizmo->axes[handle];
    return facing(gizmo, handle) < END_ON && add_spot(shape, gizmo, axis, 0, axis, 0) &&
           add_spot(shape, gizmo, axis, 1, axis, 0);
}

static bool trace_plane(sky_handle_shape *shape, const sky_gizmo *gizmo, sky_handle handle)
{
    const sky_vec3 a = gizmo->axes[(handle + 1) % 3], b = gizmo->axes[(handle + 2) % 3];
    return facing(gizmo, handle) > EDGE_ON && add_spot(shape, gizmo, a, PLANE_FROM, b, PLANE_FROM) &&
           add_spot(shape, gizmo, a, PLANE_TO, b, PLANE_FROM) &&
           add_spot(shape, gizmo, a, PLANE_TO, b, PLANE_TO) &&
           add_spot(shape, gizmo, a, PLANE_FROM, b, PLANE_TO);
}

static bool trace_ring(sky_handle_shape *shape, const sky_gizmo *gizmo, sky_handle handle)
{
    const sky_vec3 axis = sky_gizmo_axis(gizmo, handle);
    const bool is_outer = handle == SKY_HANDLE_VIEW,
               is_whole = is_outer || facing(gizmo, handle) > WHOLE_RING;
    const sky_vec3 side =
        sky_vec3_normalize(sky_vec3_cross(is_whole ? gizmo->sight.view.up : gizmo->toward_eye, axis));
    const sky_vec3 front = sky_vec3_cross(axis, side);
    const float radius = is_outer ? OUTER_RING : RING;
    for (int i = 0; i <= SKY_RING_SEGMENTS; i++) {
        float sine, cosine;
        sky_sincos_degrees((is_whole ? 360.0f : 180.0f) * (float)i / SKY_RING_SEGMENTS, &sine, &cosine);
        if (!add_spot(shape, gizmo, side, radius * cosine, front, radius * sine))
            return false;
    }
    return true;
}

static bool trace(sky_handle_shape *shape, const sky_gizmo *gizmo, sky_handle handle)
{
    const sky_gizmo_kind kind = gizmo->settings.kind;
    if (handle >= SKY_HANDLE_YZ && handle <= SKY_HANDLE_XY)
        return kind == SKY_GIZMO_MOVE && trace_plane(shape, gizmo, handle);
    if (kind == SKY_GIZMO_ROTATE)
        return trace_ring(shape, gizmo, handle);
    if (handle != SKY_HANDLE_VIEW)
        return trace_axis(shape, gizmo, handle);
    shape->spots[shape->count++] = gizmo->center;
    return true;
}

sky_handle_shape sky_gizmo_shape(const sky_gizmo *gizmo, sky_handle handle)
{
    sky_handle_shape shape = {0};
    if (!trace(&shape, gizmo, handle))
        shape.count = 0;
    return shape;
}
