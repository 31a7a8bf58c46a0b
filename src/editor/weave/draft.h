/* The code and the spec in a model's reply. */
#pragma once
#include "base/json.h"

enum { SKY_DRAFT_MAX_BYTES = 64 << 10 };

typedef struct sky_proposal {
    sky_str source;           /* empty when the reply has none */
    sky_json *spec;           /* {summary, rules: [{text, tests}]}, or NULL */
    const char *spec_problem; /* why a block that looks like the spec gave none, or NULL */
} sky_proposal;

/* Reads the fenced blocks. A last one that is left open counts unless the reply was cut. The draft lives in
 * the arena. */
sky_proposal sky_proposal_read(sky_arena *arena, sky_str reply, bool is_cut);
