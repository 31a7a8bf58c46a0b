/* What a trace can follow on an entity, named by a path such as `transform.position.x` or `vars.score`. */
#pragma once
#include "tools/tool.h"

typedef enum sky_traced_kind {
    SKY_TRACED_NAME,
    SKY_TRACED_ENABLED,
    SKY_TRACED_TAGS,
    SKY_TRACED_VAR,
    SKY_TRACED_FIELD,
} sky_traced_kind;

typedef struct sky_traced_property {
    sky_str path; /* NUL-terminated */
    sky_traced_kind kind;
    sky_str var; /* its name, and any keys into it */
    const sky_component_def *def;
    const sky_field *field;
    size_t part; /* of a vector or a color; SKY_NOT_FOUND for the whole field */
} sky_traced_property;

/* Borrows `path`. Fails with invalid_arguments, unknown_component or unknown_field. */
bool sky_traced_parse(sky_traced_property *property, const sky_component_set *components, sky_str path,
                      sky_error *err);

/* Null when the entity lacks the component, the var or the key. */
sky_json *sky_traced_read(sky_arena *arena, const sky_traced_property *property, const sky_scene *scene,
                          const sky_entity *entity);
