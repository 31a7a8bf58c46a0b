/* The builtins for bodies, characters and queries. */
#pragma once
#include "wander/builtin.h"

extern const sky_builtin_group sky_physics_builtins;
