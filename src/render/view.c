#include "render/view.h"

enum { PLANE_COUNT = 6, MAX_FACE_CORNERS = 4 + PLANE_COUNT };

/* In view space. What is inside has a positive `clearance`. */
typedef struct plane {
    sky_vec3 normal;
    float offset;
} plane;

typedef struct polygon {
    sky_vec3 corners[MAX_FACE_CORNERS];
    int count;
} polygon;

void sky_view_aim(sky_view *view, sky_vec3 forward, sky_vec3 up)
{
    sky_vec3 right = sky_vec3_cross(forward, up);
    if (sky_vec3_length(right) < 1e-3f)
        right = sky_vec3_cross(forward, fabsf(forward.y) < 0.5f ? (sky_vec3){0, 1, 0} : (sky_vec3){0, 0, -1});
    view->forward = forward;
    view->right = sky_vec3_normalize(right);
    view->up = sky_vec3_cross(view->right, forward);
}

static sky_vec3 turn_into_view(const sky_view *view, sky_vec3 direction)
{
    return (sky_vec3){sky_vec3_dot(direction, view->right), sky_vec3_dot(direction, view->up),
                      sky_vec3_dot(direction, view->forward)};
}

sky_vec3 sky_view_from_world(const sky_view *view, sky_vec3 point)
{
    return turn_into_view(view, sky_vec3_sub(point, view->eye));
}

sky_vec3 sky_view_to_world(const sky_view *view, sky_vec3 point)
{
    return sky_affine_point(&(sky_affine){view->right, view->up, view->forward, view->eye}, point);
}

static sky_affine box_in_view(const sky_view *view, const sky_affine *box)
{
    return (sky_affine){turn_into_view(view, box->x), turn_into_view(view, box->y),
                        turn_into_view(view, box->z), sky_view_from_world(view, box->origin)};
}

static sky_vec3 cube_corner(int index)
{
    return (sky_vec3){index & 1 ? 1 : -1, index & 2 ? 1 : -1, index & 4 ? 1 : -1};
}

bool sky_view_project(const sky_view *view, sky_vec3 point, int width, int height, sky_screen_spot *spot)
{
    const sky_vec3 seen = sky_view_from_world(view, point);
    const float spread = sky_view_spread(view, seen.z);
    *spot = (sky_screen_spot){(1 + seen.x / (view->half_width * spread)) * (float)width / 2,
                              (1 - seen.y / (view->half_height * spread)) * (float)height / 2};
    return seen.z > view->near && isfinite(spot->x) && isfinite(spot->y);
}

sky_vec3 sky_box_corner(const sky_affine *box, int index)
{
    return sky_affine_point(box, cube_corner(index));
}

static plane side_plane(const sky_view *view, float x, float y, float half_size)
{
    return view->orthographic ? (plane){{x, y, 0}, half_size} : (plane){{x, y, half_size}, 0};
}

static void find_planes(const sky_view *view, plane planes[PLANE_COUNT])
{
    planes[0] = (plane){{0, 0, 1}, -view->near};
    planes[1] = (plane){{0, 0, -1}, view->far};
    planes[2] = side_plane(view, 1, 0, view->half_width);
    planes[3] = side_plane(view, -1, 0, view->half_width);
    planes[4] = side_plane(view, 0, 1, view->half_height);
    planes[5] = side_plane(view, 0, -1, view->half_height);
}

static float clearance(plane boundary, sky_vec3 point)
{
    return sky_vec3_dot(boundary.normal, point) + boundary.offset;
}

typedef enum overlap { OUTSIDE, CROSSING, INSIDE } overlap;

static overlap classify(const plane planes[PLANE_COUNT], const sky_affine *box)
{
    overlap result = INSIDE;
    for (int i = 0; i < PLANE_COUNT; i++) {
        sky_vec3 normal = planes[i].normal;
        float center = clearance(planes[i], box->origin);
        float reach = fabsf(sky_vec3_dot(normal, box->x)) + fabsf(sky_vec3_dot(normal, box->y)) +
                      fabsf(sky_vec3_dot(normal, box->z));
        if (center < -reach)
            return OUTSIDE;
        if (center < reach)
            result = CROSSING;
    }
    return result;
}

bool sky_view_may_see(const sky_view *view, const sky_affine *box)
{
    plane planes[PLANE_COUNT];
    find_planes(view, planes);
    sky_affine seen = box_in_view(view, box);
    return classify(planes, &seen) != OUTSIDE;
}

/* Rounding can make a sliver concave, and so give it more corners than geometry allows. */
static void add_corner(polygon *face, sky_vec3 corner)
{
    if (face->count < MAX_FACE_CORNERS)
        face->corners[face->count++] = corner;
}

static polygon clip_polygon(const polygon *face, plane boundary)
{
    polygon kept = {0};
    for (int i = 0; i < face->count; i++) {
        sky_vec3 from = face->corners[i], to = face->corners[(i + 1) % face->count];
        float before = clearance(boundary, from), after = clearance(boundary, to);
        if (before >= 0)
            add_corner(&kept, from);
        if ((before >= 0) != (after >= 0)) {
            sky_vec3 step = sky_vec3_scale(sky_vec3_sub(to, from), before / (before - after));
            add_corner(&kept, sky_vec3_add(from, step));
        }
    }
    return kept;
}

static void add_clipped_faces(sky_hull *hull, const plane planes[PLANE_COUNT], const sky_affine *box)
{
    static const int faces[6][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
    for (size_t f = 0; f < SKY_COUNT(faces); f++) {
        polygon face = {0};
        for (int i = 0; i < 4; i++)
            add_corner(&face, sky_box_corner(box, faces[f][i]));
        for (int i = 0; i < PLANE_COUNT; i++)
            face = clip_polygon(&face, planes[i]);
        for (int i = 0; i < face.count; i++)
            hull->points[hull->count++] = face.corners[i];
    }
}

static void add_enclosed_view_corners(sky_hull *hull, const sky_view *view, const sky_affine *box)
{
    sky_affine to_cube;
    if (!sky_affine_invert(box, &to_cube))
        return;
    for (int i = 0; i < SKY_BOX_CORNERS; i++) {
        sky_vec3 side = cube_corner(i);
        float depth = side.z < 0 ? view->near : view->far, spread = sky_view_spread(view, depth);
        sky_vec3 corner = {side.x * view->half_width * spread, side.y * view->half_height * spread, depth};
        sky_vec3 local = sky_affine_point(&to_cube, corner);
        if (fabsf(local.x) <= 1 && fabsf(local.y) <= 1 && fabsf(local.z) <= 1)
            hull->points[hull->count++] = corner;
    }
}

bool sky_view_clip(const sky_view *view, const sky_affine *box, sky_hull *hull)
{
    plane planes[PLANE_COUNT];
    find_planes(view, planes);
    sky_affine seen = box_in_view(view, box);
    overlap where = classify(planes, &seen);

    hull->count = 0;
    if (where == INSIDE) {
        for (int i = 0; i < SKY_BOX_CORNERS; i++)
            hull->points[hull->count++] = sky_box_corner(&seen, i);
    } else if (where == CROSSING) {
        add_clipped_faces(hull, planes, &seen);
        add_enclosed_view_corners(hull, view, &seen);
        /* Cutting a huge box is imprecise, and callers divide by the depth. */
        for (int i = 0; i < hull->count; i++)
            hull->points[i].z = SKY_CLAMP(hull->points[i].z, view->near, view->far);
    }
    return hull->count > 0;
}
