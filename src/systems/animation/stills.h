/* Poses for a copy of a play's scene, which is drawn without the play. */
#pragma once
#include "sim/system.h"

/* Has each animator of the copy show the clip that counts most in its first layer now, at that moment. */
void sky_animators_hold_still(const sky_sim *sim, sky_scene *copy);
