/* The inputs that a fuzzer starts from. They are taken from this repository whenever it starts. */
#pragma once
#include "base/json.h"

typedef struct seeds {
    const char *folder;
    size_t count;
    sky_arena arena; /* for those who write them */
} seeds;

typedef void seed_fn(seeds *out, sky_str text);

seed_fn add_seed;
void add_json_seed(seeds *out, const sky_json *json);

/* Gives `take` each file that a pattern matches, which starts at the repository's root and may have braces.
 */
void each_file(seeds *out, const char *pattern, seed_fn *take);

/* Each block of the manual in this language. */
void each_block(seeds *out, const char *language, seed_fn *take);

/* The scripts of the examples, the tests and the manual, and some random ones. */
void each_wander_source(seeds *out, seed_fn *take);

/* Each paragraph of examples.calls. */
void each_example(seeds *out, seed_fn *take);
