#include "systems/particles/particles.h"

const sky_system sky_particles_system = {.name = "particles"};
