/* What a camera sees: a frustum, or a box for an orthographic one.
 *
 * View space has x to the right, y up and z as the depth in front of the eye. */
#pragma once
#include "base/geometry.h"

/* The mask of a camera that sees every layer. */
enum { SKY_ALL_LAYERS = -1 };

typedef struct sky_view {
    sky_vec3 eye;
    sky_vec3 right, up, forward;   /* of length 1, at right angles */
    float half_width, half_height; /* in meters: at any depth when orthographic, else at depth 1 */
    float near, far;
    bool orthographic;
} sky_view;

/* Turns the view along the unit vector `forward`, with its top as near to `up` as can be. */
void sky_view_aim(sky_view *view, sky_vec3 forward, sky_vec3 up);

sky_vec3 sky_view_from_world(const sky_view *view, sky_vec3 point);
sky_vec3 sky_view_to_world(const sky_view *view, sky_vec3 point);

/* How much wider the view is at this depth than its half sizes say. */
static inline float sky_view_spread(const sky_view *view, float depth)
{
    return view->orthographic ? 1 : depth;
}

/* A place in a picture, in pixels from its top left. */
typedef struct sky_screen_spot {
    float x, y;
} sky_screen_spot;

/* Where a picture of this size has the point, which may be off its edge. False when it is not in front. */
bool sky_view_project(const sky_view *view, sky_vec3 point, int width, int height, sky_screen_spot *spot);

/* A box is the image of the cube from -1 to 1 under an affine map. It may be sheared or flat. */

enum { SKY_BOX_CORNERS = 8 };

sky_vec3 sky_box_corner(const sky_affine *box, int index);

/* A quick test that may wrongly say yes for a box beside an edge of the view, but never wrongly says no. */
bool sky_view_may_see(const sky_view *view, const sky_affine *box);

/* Six faces that six planes can each give one more corner, and the corners of the view. */
enum { SKY_HULL_CAPACITY = 6 * (4 + 6) + SKY_BOX_CORNERS };

/* Points in view space whose convex hull is a solid. Some may repeat. */
typedef struct sky_hull {
    sky_vec3 points[SKY_HULL_CAPACITY];
    int count;
} sky_hull;

/* The part of a box that lies in view. False when there is none. */
bool sky_view_clip(const sky_view *view, const sky_affine *box, sky_hull *hull);
