/* One kind of input that libFuzzer throws at the engine. docs/robustness.md says how to run them. */
#pragma once
#include "sandbox.h"
#include "seeds.h"

typedef enum mutation {
    MUTATE_BYTES, /* libFuzzer's own */
    MUTATE_JSON,  /* and changes to the tree, when the input or one of its lines is JSON */
    MUTATE_CALLS, /* and those, and new lines that call a tool */
} mutation;

typedef struct harness {
    const char *name;
    mutation mutation;
    void (*write_seeds)(seeds *out);

    /* Ends the program when the input shows a fault. */
    void (*run)(sky_str input);
} harness;

extern const harness json_harness, scene_harness, wander_harness, graph_harness, dialogue_harness,
    tiles_harness, save_harness, replay_harness, journal_harness, mcp_harness, tools_harness;
