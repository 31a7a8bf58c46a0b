/* What libFuzzer calls. `fuzzer --HARNESS` takes libFuzzer's arguments after that, and
 * `fuzzer --HARNESS --seeds FOLDER` writes the harness's seeds. */
#include <stdio.h>

#include "harness.h"
#include "mutate.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

static const harness *const harnesses[] = {
    &json_harness, &scene_harness,  &wander_harness,  &graph_harness, &dialogue_harness, &tiles_harness,
    &save_harness, &replay_harness, &journal_harness, &mcp_harness,   &tools_harness,
};

static const harness *chosen;
static inventor ideas;

static const harness *find_harness(const char *flag)
{
    for (size_t i = 0; i < SKY_COUNT(harnesses); i++)
        if (strncmp(flag, "--", 2) == 0 && strcmp(flag + 2, harnesses[i]->name) == 0)
            return harnesses[i];
    fputs("fuzzer: the first argument must be one of", stderr);
    for (size_t i = 0; i < SKY_COUNT(harnesses); i++)
        fprintf(stderr, " --%s", harnesses[i]->name);
    fputc('\n', stderr);
    exit(2);
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    char **words = *argv;
    chosen = find_harness(*argc > 1 ? words[1] : "");
    sandbox_open();
    if (*argc == 4 && strcmp(words[2], "--seeds") == 0) {
        seeds out = {words[3]};
        chosen->write_seeds(&out);
        require(out.count > 0);
        sky_arena_free(&out.arena);
        exit(0);
    }
    inventor_open(&ideas, 0);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    chosen->run((sky_str){(const char *)data, size});
    return 0;
}

static bool mutate_structure(sky_str input, sky_buf *out)
{
    if (chosen->mutation == MUTATE_BYTES || one_in(&ideas, 8))
        return false;
    if (chosen->mutation == MUTATE_JSON || one_in(&ideas, 2))
        return mutate_json(&ideas, input, LLVMFuzzerMutate, out);
    insert_call(&ideas, input, out);
    return true;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    sky_buf changed = {0};
    ideas.random = sky_random_seeded(seed);
    if (mutate_structure((sky_str){(const char *)data, size}, &changed) && changed.size <= capacity)
        memcpy(data, changed.data, size = changed.size);
    else
        size = LLVMFuzzerMutate(data, size, capacity);
    sky_buf_free(&changed);
    sky_arena_reset(&ideas.arena);
    return size;
}
