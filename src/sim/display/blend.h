/* A transform between two others. */
#pragma once
#include "scene/components.h"

/* Position and scale go along a line and the rotation along the shortest arc, for an `alpha` from 0 to 1.
 * What the two have in common keeps its exact numbers. */
sky_transform sky_transform_blend(const sky_transform *from, const sky_transform *to, float alpha);
