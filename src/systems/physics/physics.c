#include "systems/physics/physics.h"

static const sky_component_def *const components[] = {&sky_body_def, &sky_collider_def,
                                                      &sky_physics_settings_def};

const sky_system sky_physics_system = {
    .name = "physics",
    .components = {components, SKY_COUNT(components)},
};
