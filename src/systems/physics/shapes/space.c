#include "systems/physics/shapes/space.h"

sky_rigid_frame sky_frame_out(const sky_rigid_frame *outer, const sky_rigid_frame *inner)
{
    sky_rigid_frame frame = {.origin = point_out(outer, inner->origin)};
    for (int i = 0; i < 3; i++)
        frame.axes[i] = turn_out(outer, inner->axes[i]);
    return frame;
}

sky_rigid_frame sky_frame_in(const sky_rigid_frame *outer, const sky_rigid_frame *frame)
{
    sky_rigid_frame inner = {.origin = point_in(outer, frame->origin)};
    for (int i = 0; i < 3; i++)
        inner.axes[i] = turn_in(outer, frame->axes[i]);
    return inner;
}

sky_rigid_frame sky_frame_of_axes(dvec x, dvec y, dvec z)
{
    y = unit(y);
    z = unit(z);
    x = unit(is_zero(unit(x)) ? cross(y, z) : x);
    if (is_zero(x))
        x = across(!is_zero(y) ? y : !is_zero(z) ? z : vec(0, -1, 0));
    dvec normal = cross(x, is_zero(y) ? cross(z, x) : y);
    normal = length(normal) > 1e-9 ? unit(normal) : across(x);
    return (sky_rigid_frame){{x, cross(normal, x), normal}};
}

sky_rigid_frame sky_frame_of(const sky_affine *matrix, dvec *scale)
{
    const dvec x = widen(matrix->x), y = widen(matrix->y), z = widen(matrix->z);
    sky_rigid_frame frame = sky_frame_of_axes(x, y, z);
    frame.origin = widen(matrix->origin);
    if (scale)
        *scale = vec(dot(x, frame.axes[0]), dot(y, frame.axes[1]), dot(z, frame.axes[2]));
    return frame;
}

/* Rodrigues' formula, less the vector itself, so that no turn changes nothing. */
static dvec change_by_turn(dvec v, dvec axis, double sine, double cosine)
{
    const dvec sideways = cross(axis, v);
    return along(times(sideways, sine), cross(axis, sideways), 1 - cosine);
}

sky_rigid_frame sky_frame_moved(const sky_rigid_frame *frame, dvec pivot, dvec turn, dvec shift)
{
    const dvec axis = unit(turn);
    const double angle = length(turn), sine = sky_sin(angle), cosine = sky_cos(angle);
    const dvec swing = change_by_turn(sub(frame->origin, pivot), axis, sine, cosine);
    sky_rigid_frame moved = {.origin = add(frame->origin, add(shift, swing))};
    for (int i = 0; i < 3; i++)
        moved.axes[i] = add(frame->axes[i], change_by_turn(frame->axes[i], axis, sine, cosine));
    return moved;
}

dvec sky_frame_turn_to(const sky_rigid_frame *from, const sky_rigid_frame *to)
{
    dvec twice_sine = {0};
    double trace = 0;
    for (int i = 0; i < 3; i++) {
        twice_sine = add(twice_sine, cross(from->axes[i], to->axes[i]));
        trace += dot(from->axes[i], to->axes[i]);
    }
    return times(unit(twice_sine), sky_atan2(length(twice_sine), trace - 1));
}

/* The roll is whatever the yaw leaves over. So near the poles, where the yaw is mostly noise, the two still
 * add up to the right turn. */
sky_vec3 sky_frame_degrees(const sky_rigid_frame *frame)
{
    const dvec z = frame->axes[2];
    const double level = sqrt(z.x * z.x + z.z * z.z);
    const dvec right = level > 1e-9 ? vec(z.z / level, 0, -z.x / level) : frame->axes[0];
    const dvec radians = vec(sky_atan2(-z.y, level), sky_atan2(-right.z, right.x),
                             sky_atan2(-dot(right, frame->axes[1]), dot(right, frame->axes[0])));
    return narrow(times(radians, sky_degrees(1)));
}

sky_span sky_span_out(const sky_rigid_frame *frame, dvec scale, sky_span span)
{
    const dvec half = magnitudes(stretch(span_half(span), scale));
    dvec reach = {0};
    for (int i = 0; i < 3; i++)
        reach = along(reach, magnitudes(frame->axes[i]), half.at[i]);
    return span_around(point_out(frame, stretch(span_center(span), scale)), reach);
}
