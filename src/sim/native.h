/* Which of a simulation's programs run as native code. The choice outlasts a play, and changes nothing in
 * one. */
#pragma once
#include "sim/sim.h"
#include "wander/native/native.h"

typedef struct sky_natives {
    sky_native_libraries libraries;
    bool is_automatic; /* a play builds what it lacks, whenever it comes upon a program */
} sky_natives;

sky_natives *sky_sim_natives(sky_sim *sim);

/* Lets the programs of the play use the libraries that have been loaded since they were compiled. */
void sky_natives_catch_up(sky_sim *sim);

/* For a program that a play has just compiled. Whatever goes wrong, the interpreter can run it. */
void sky_natives_adopt(sky_natives *natives, sky_program *program);

/* The host's `put_shortcuts`. */
void sky_put_shortcuts(sky_buf *out);
