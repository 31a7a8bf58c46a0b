/* How a picture learns the pose of a mesh that has bones: see `pose` in sim/system.h. */
#pragma once
#include "media/rig/skeleton.h"
#include "sim/sim.h"

typedef struct sky_pose_query {
    const sky_scene *scene;
    const sky_sim *sim;           /* NULL while editing */
    const sky_entity *entity;     /* has the mesh. Whoever poses it may be an ancestor */
    const sky_skeleton *skeleton; /* of that mesh */

    /* 0 is the tick before the latest, and 1 the latest. It is 1 where interpolation is off, for all or for
     * this entity. After a tick that left the pose alone, both ends must be the same. */
    float alpha;
} sky_pose_query;
