/* Random Wander programs that compile, and reach all of the language but modules. Each is meant for one
 * entity, needs no other, and stays small and busy for any number of ticks. Some fail at run time.
 *
 * build/tests/print_program SEED [LAYOUT] shows one. */
#pragma once
#include "base/buf.h"

/* Appends the program of a seed. Layout 0 is plain. Any other gives the same program with messy spacing and
 * with comments everywhere, which hold `note1`, `note2` and so on in order. Returns how many there are. */
size_t random_program(sky_buf *out, uint64_t seed, uint64_t layout);
