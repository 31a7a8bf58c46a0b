/* The shape of a prop, as its components and files give it. */
#pragma once
#include "assets/mesh.h"
#include "systems/navigation/mesh/props.h"
#include "systems/navigation/mesh/recast.h"

/* Changes whenever the shape may have. It means nothing to another process. */
uint64_t sky_prop_signature(const sky_scene *scene, const sky_nav_prop *prop);

sky_nav_matter sky_prop_matter(const sky_nav_prop *prop);

/* Fills an empty mesh with positions in the world, counter-clockwise from outside. A file that does not load
 * gives nothing. False without memory. */
SKY_MUST_CHECK bool sky_prop_surface(const sky_scene *scene, const sky_nav_prop *prop,
                                     sky_mesh_data *surface);
