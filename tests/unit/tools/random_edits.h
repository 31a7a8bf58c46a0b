/* Random calls of every tool that edits a scene, for property tests. */
#pragma once
#include "base/random.h"
#include "bench.h"

/* Writes the files that the edits use, and opens a scene that is saved as main.sky.json. */
void prepare_random_edits(bench *b);

/* Makes a single edit or a batch of them, and checks that a refused one leaves no trace. Many are refused,
 * for naming a deleted entity or making a cycle. Returns the tool's name, or NULL for a refusal. */
const char *edit_at_random(bench *b, sky_random *dice);
