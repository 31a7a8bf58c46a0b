/* A movie's own camera at one moment. */
#pragma once
#include "base/json.h"
#include "render/view.h"

enum { SKY_MOVIE_FOV = 50, SKY_NARROWEST_FOV = 1, SKY_WIDEST_FOV = 170, SKY_MOST_ROLL = 36000 };
enum { SKY_LONGEST_MOVIE = 24 * 3600 }; /* seconds */

typedef struct sky_pose {
    sky_vec3 eye, target;
    float fov, roll; /* in degrees; a positive roll turns the camera to the left, as an entity's does */
} sky_pose;

/* False when it looks nowhere, or lies out of the renderer's reach. */
bool sky_view_of_pose(sky_view *view, const sky_pose *pose, float aspect);

/* Members of a checked object, which may be left out. */

static inline double sky_number_or(const sky_json *object, const char *key, double otherwise)
{
    const sky_json *json = sky_json_get(object, key);
    return sky_json_is(json, SKY_JSON_NUMBER) ? json->number : otherwise;
}

/* False for anything but three numbers that fit an f32. */
bool sky_point_read(const sky_json *json, sky_vec3 *point);
