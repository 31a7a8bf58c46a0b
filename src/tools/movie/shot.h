/* Shots: the camera moves that have names, each about a target that may itself be moving. */
#pragma once
#include "tools/movie/ease.h"
#include "tools/movie/pose.h"
#include "tools/tool.h"

/* A point, or the middle of an entity. Zero is the origin. */
typedef struct sky_spot {
    sky_vec3 point;        /* of an entity, where it was last seen */
    const sky_json *title; /* an entity's name or id; or NULL */
    bool is_given, was_seen;
} sky_spot;

/* A number at the start of a shot, and at its end. */
typedef struct sky_glide {
    double from, to;
} sky_glide;

typedef struct sky_shot {
    int kind;
    double duration;
    sky_spot target, from, to;
    sky_glide sweep; /* `from` and `to`, where they are numbers */
    sky_glide distance, height, fov;
    double angle, pitch, roll;
    sky_vec3 offset;
    sky_spot position;
    sky_vec3 *points;
    size_t point_count;
} sky_shot;

extern const sky_param sky_shot_params[];

/* From an object that was checked against those, and lives in the arena. Fails with invalid_arguments. */
bool sky_shot_read(sky_shot *shot, const sky_json *json, sky_arena *arena, sky_error *err);

/* The camera when this part of the move is made. Fails with not_found for an entity that has never been in
 * the scene. */
bool sky_shot_pose(sky_shot *shot, double part, sky_scene *scene, sky_pose *pose, sky_error *err);
