/* The controllers that animator_setup writes. */
#pragma once
#include "systems/animation/rig.h"

typedef enum sky_controller_preset {
    SKY_PRESET_LOCOMOTION,
    SKY_PRESET_CLIPS,
    SKY_PRESET_DIRECTIONAL
} sky_controller_preset;

/* The JSON of a controller for a rig's clips. `choice` may be NULL, a list of the clips to use, or an object
 * of roles such as "walk" to clips. NULL on failure. */
sky_json *sky_preset_controller(sky_arena *arena, const sky_rig *rig, sky_controller_preset preset,
                                const sky_json *choice, sky_error *err);
