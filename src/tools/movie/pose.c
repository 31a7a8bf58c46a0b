#include "tools/movie/pose.h"

#include <float.h>

#include "render/camera.h"
#include "render/shape.h"

/* Whatever the camera passes on its way must not be cut open, however far its target is. */
#define NEAREST 0.1f

bool sky_view_of_pose(sky_view *view, const sky_pose *pose, float aspect)
{
    sky_vec3 sight = sky_vec3_sub(pose->target, pose->eye), forward = sky_vec3_normalize(sight);
    float distance = sky_vec3_length(sight);
    if (!(distance + sky_vec3_length(pose->eye) < SKY_DRAWING_REACH) || sky_vec3_length(forward) == 0)
        return false;

    float fov = SKY_CLAMP(pose->fov, SKY_NARROWEST_FOV, SKY_WIDEST_FOV), sine, cosine;
    *view = sky_view_of_orbit(&(sky_orbit){.distance = fmaxf(distance, 1), .fov = fov}, aspect);
    view->eye = pose->eye;
    view->near = fminf(view->near, NEAREST);
    sky_view_aim(view, forward, (sky_vec3){0, 1, 0});
    sky_sincos_degrees(pose->roll, &sine, &cosine);
    sky_view_aim(view, forward,
                 sky_vec3_sub(sky_vec3_scale(view->up, cosine), sky_vec3_scale(view->right, sine)));
    return true;
}

bool sky_point_read(const sky_json *json, sky_vec3 *point)
{
    float coordinates[3] = {0};
    size_t count = 0;
    if (!sky_json_is(json, SKY_JSON_ARRAY) || json->size != SKY_COUNT(coordinates))
        return false;
    SKY_JSON_EACH(item, json) {
        if (item->kind != SKY_JSON_NUMBER || fabs(item->number) > FLT_MAX)
            return false;
        coordinates[count++] = (float)item->number;
    }
    *point = (sky_vec3){coordinates[0], coordinates[1], coordinates[2]};
    return true;
}
