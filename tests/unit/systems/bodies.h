/* Short ways to make rigid bodies, and to see how they fare. */
#pragma once
#include <stdio.h>

#include "course.h"
#include "systems/physics/physics.h"

/* A body without drag, shaped like a primitive. `fields` are further ones of its body, each after a comma. */
static inline void add_body(bench *b, const char *name, const char *mesh, sky_vec3 at, const char *fields)
{
    char components[512];
    snprintf(components, sizeof components,
             "'mesh': {'mesh': '%s'}, 'body': {'linearDamping': 0, 'angularDamping': 0%s}", mesh, fields);
    add_entity(b, name, at, components, "");
}

static inline const sky_rigid_body *body_of(bench *b, const char *name)
{
    const sky_rigid_body *body = sky_entity_component(entity_named(b, name), &sky_body_def);
    assert_non_null(body);
    return body;
}

static inline sky_vec3 rotation_of(bench *b, const char *name)
{
    return entity_named(b, name)->transform.rotation;
}

static inline bool sleeps(bench *b, const char *name)
{
    return sky_physics_is_asleep(sky_physics_of(b->workspace->sim), entity_named(b, name));
}

#define assert_between(actual, low, high) \
    do { \
        const double seen = (actual); \
        if (!(seen >= (low) && seen <= (high))) \
            fail_msg("%s is %g, not from %g to %g", #actual, seen, (double)(low), (double)(high)); \
    } while (0)

#define assert_about(actual, expected, tolerance) \
    assert_between(actual, (expected) - (tolerance), (expected) + (tolerance))
