/* Keeps ODE from the rest of the process: cmake/Physics.cmake sends its calls for memory, chance,
 * trigonometry and aborting to cage.c. */
#pragma once
#include "systems/physics/ode/solver.h"

/* Runs `work`, with all that ODE allocates in the solver's memory, and none of it to be freed. It may be cut
 * short at any call into ODE, and then runs again if more memory would help. False if it did not finish. */
bool sky_cage_run(sky_solver *solver, void (*work)(void *context), void *context);

/* For `work`: memory that lasts as long as ODE's. */
void *sky_cage_take(size_t size);
