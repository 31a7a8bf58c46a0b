/* Random calls of every tool that edits a scene, for property tests. */
#pragma once
#include "base/random.h"
#include "bench.h"

typedef struct random_editor {
    sky_random dice;
    bool writes_prefabs; /* after which a journal starts from the entire scene, and not from its file */
} random_editor;

static inline random_editor random_editor_of(uint64_t seed)
{
    return (random_editor){sky_random_seeded(seed), seed % 2 == 0};
}

/* Writes the files that the edits use, and opens a scene that is saved as main.sky.json. */
void prepare_random_edits(bench *b);

/* Makes a single edit or a batch of them, and checks that a refused one leaves no trace. Many are refused,
 * for naming a deleted entity or making a cycle. Returns the tool's name, or NULL for a refusal. */
const char *edit_at_random(bench *b, random_editor *editor);
