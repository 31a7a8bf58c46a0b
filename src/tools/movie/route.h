/* The way that a movie's own camera takes: through keys, or from shot to shot. */
#pragma once
#include "tools/movie/shot.h"

/* Zero is no route. */
typedef struct sky_route {
    struct sky_leg *legs; /* by time */
    size_t count;
    double seconds; /* until it comes to rest */
} sky_route;

/* The members of the argument `camera`. */
extern const sky_param sky_route_params[];

/* From an object that was checked against those. The route lives in the arena. */
bool sky_route_read(sky_route *route, const sky_json *camera, sky_arena *arena, sky_error *err);

/* "keys" or "shots". */
const char *sky_route_kind(const sky_route *route);

/* Before its start and after its end the camera stands still. Fails as sky_shot_pose does. */
bool sky_route_pose(const sky_route *route, double seconds, sky_scene *scene, sky_pose *pose, sky_error *err);

/* Looks for the targets of all the shots, in a scene that will not change. */
bool sky_route_check(const sky_route *route, sky_scene *scene, sky_error *err);
