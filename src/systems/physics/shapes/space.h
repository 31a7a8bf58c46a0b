/* Geometry in doubles, which keep a millimeter gap beside a floor that is kilometers wide. Private to
 * physics, so the names are short. */
#pragma once
#include "base/geometry.h"

typedef union dvec {
    struct {
        double x, y, z;
    };
    double at[3];
} dvec;

static inline dvec vec(double x, double y, double z)
{
    return (dvec){{x, y, z}};
}

static inline dvec widen(sky_vec3 v)
{
    return vec(v.x, v.y, v.z);
}

/* Adding zero turns -0 into 0. */
static inline sky_vec3 narrow(dvec v)
{
    return (sky_vec3){(float)v.x + 0.0f, (float)v.y + 0.0f, (float)v.z + 0.0f};
}

static inline dvec add(dvec a, dvec b)
{
    return vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline dvec sub(dvec a, dvec b)
{
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline dvec times(dvec v, double factor)
{
    return vec(v.x * factor, v.y * factor, v.z * factor);
}

static inline dvec along(dvec from, dvec direction, double factor)
{
    return add(from, times(direction, factor));
}

static inline dvec stretch(dvec v, dvec scale)
{
    return vec(v.x * scale.x, v.y * scale.y, v.z * scale.z);
}

static inline dvec unstretch(dvec v, dvec scale)
{
    return vec(v.x / scale.x, v.y / scale.y, v.z / scale.z);
}

static inline dvec magnitudes(dvec v)
{
    return vec(fabs(v.x), fabs(v.y), fabs(v.z));
}

static inline double dot(dvec a, dvec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec cross(dvec a, dvec b)
{
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double length(dvec v)
{
    return sqrt(dot(v, v));
}

static inline bool is_zero(dvec v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

/* Zero when `v` has no direction. */
static inline dvec unit(dvec v)
{
    const double size = length(v);
    return size > 1e-30 ? times(v, 1 / size) : vec(0, 0, 0);
}

/* No longer than `most`, and zero if it is not finite. */
static inline dvec at_most(dvec v, double most)
{
    const double size = length(v);
    return size <= most ? v : isfinite(size) ? times(v, most / size) : vec(0, 0, 0);
}

/* Some direction at right angles to one of length 1. */
static inline dvec across(dvec v)
{
    return unit(cross(v, fabs(v.x) < 0.6 ? vec(1, 0, 0) : vec(0, 1, 0)));
}

/* Frames */

/* A place, and right-handed axes of length 1. */
typedef struct sky_rigid_frame {
    dvec axes[3], origin;
} sky_rigid_frame;

#define SKY_WORLD_FRAME ((sky_rigid_frame){{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}})

static inline dvec turn_out(const sky_rigid_frame *frame, dvec v)
{
    return along(along(times(frame->axes[0], v.x), frame->axes[1], v.y), frame->axes[2], v.z);
}

static inline dvec turn_in(const sky_rigid_frame *frame, dvec v)
{
    return vec(dot(frame->axes[0], v), dot(frame->axes[1], v), dot(frame->axes[2], v));
}

static inline dvec point_out(const sky_rigid_frame *frame, dvec point)
{
    return add(frame->origin, turn_out(frame, point));
}

static inline dvec point_in(const sky_rigid_frame *frame, dvec point)
{
    return turn_in(frame, sub(point, frame->origin));
}

/* `inner`, which is given in `outer`, in the space around that; and the reverse. */
sky_rigid_frame sky_frame_out(const sky_rigid_frame *outer, const sky_rigid_frame *inner);
sky_rigid_frame sky_frame_in(const sky_rigid_frame *outer, const sky_rigid_frame *frame);

/* Keeps the direction of x and the plane of x and y, and makes up for axes of length 0. */
sky_rigid_frame sky_frame_of_axes(dvec x, dvec y, dvec z);

/* Shear is lost, and a mirror shows as a negative z scale. `scale` may be NULL. */
sky_rigid_frame sky_frame_of(const sky_affine *matrix, dvec *scale);

/* Turned about `pivot` by a vector that is the axis times the radians, and then shifted. */
sky_rigid_frame sky_frame_moved(const sky_rigid_frame *frame, dvec pivot, dvec turn, dvec shift);

/* Such a vector for the shortest turn from one frame to another. */
dvec sky_frame_turn_to(const sky_rigid_frame *from, const sky_rigid_frame *to);

/* A transform's [pitch, yaw, roll]. */
sky_vec3 sky_frame_degrees(const sky_rigid_frame *frame);

/* Boxes along the axes */

typedef struct sky_span {
    dvec min, max;
} sky_span;

static inline sky_span span_around(dvec center, dvec half)
{
    return (sky_span){sub(center, half), add(center, half)};
}

static inline sky_span span_grown(sky_span span, double margin)
{
    const dvec room = vec(margin, margin, margin);
    return (sky_span){sub(span.min, room), add(span.max, room)};
}

static inline sky_span span_joined(sky_span a, sky_span b)
{
    return (sky_span){vec(SKY_MIN(a.min.x, b.min.x), SKY_MIN(a.min.y, b.min.y), SKY_MIN(a.min.z, b.min.z)),
                      vec(SKY_MAX(a.max.x, b.max.x), SKY_MAX(a.max.y, b.max.y), SKY_MAX(a.max.z, b.max.z))};
}

static inline dvec span_center(sky_span span)
{
    return times(add(span.min, span.max), 0.5);
}

static inline dvec span_half(sky_span span)
{
    return times(sub(span.max, span.min), 0.5);
}

/* Around a box that is given in a frame, and stretched in it. */
sky_span sky_span_out(const sky_rigid_frame *frame, dvec scale, sky_span span);

/* A box on its way along `motion` times `reach`. A search may shorten the reach as it goes. */
typedef struct sky_beam {
    sky_span start;
    dvec motion;
    double reach;
} sky_beam;

static inline bool beam_meets(const sky_beam *beam, const sky_span *span)
{
    double enter = 0, leave = beam->reach;
    for (int i = 0; i < 3; i++) {
        const double low = span->min.at[i] - beam->start.max.at[i];
        const double high = span->max.at[i] - beam->start.min.at[i], speed = beam->motion.at[i];
        if (speed == 0) {
            if (low > 0 || high < 0)
                return false;
            continue;
        }
        const double first = (speed > 0 ? low : high) / speed, last = (speed > 0 ? high : low) / speed;
        enter = SKY_MAX(enter, first);
        leave = SKY_MIN(leave, last);
    }
    return enter <= leave;
}
