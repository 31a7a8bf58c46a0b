#include "seeds.h"

#include <glob.h>

#include "base/file.h"
#include "sandbox.h"
#include "support/random_program.h"

enum { RANDOM_PROGRAMS = 8 };

void add_seed(seeds *out, sky_str text)
{
    sky_error err;
    const char *path = sky_arena_printf(&out->arena, "%s/%04zu", out->folder, out->count++);
    require_ok(sky_file_write(path, text, &err), &err);
}

void add_json_seed(seeds *out, const sky_json *json)
{
    sky_buf text = {0};
    sky_json_write(&text, json);
    add_seed(out, sky_buf_str(&text));
    sky_buf_free(&text);
}

static glob_t find_files(seeds *out, const char *pattern)
{
    glob_t found;
    require(glob(sky_arena_printf(&out->arena, SKY_SOURCE_DIR "/%s", pattern), GLOB_BRACE, NULL, &found) ==
            0);
    return found;
}

static sky_str read_found(seeds *out, const char *path)
{
    return read_source(&out->arena, path + sizeof SKY_SOURCE_DIR);
}

void each_file(seeds *out, const char *pattern, seed_fn *take)
{
    glob_t found = find_files(out, pattern);
    for (size_t i = 0; i < found.gl_pathc; i++)
        take(out, read_found(out, found.gl_pathv[i]));
    globfree(&found);
}

void each_block(seeds *out, const char *language, seed_fn *take)
{
    const char *fence = sky_arena_printf(&out->arena, "```%s\n", language);
    glob_t found = find_files(out, "{docs,src/tools/guide}/*.md");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        sky_str page = read_found(out, found.gl_pathv[i]);
        while (sky_str_split(&page, fence), page.size > 0)
            take(out, sky_str_split(&page, "```"));
    }
    globfree(&found);
}

void each_wander_source(seeds *out, seed_fn *take)
{
    each_file(out, "{examples,tests}/*/*/*.wander", take);
    each_block(out, "wander", take);
    for (uint64_t seed = 0; seed < RANDOM_PROGRAMS; seed++) {
        sky_buf source = {0};
        random_program(&source, seed, seed % 2);
        take(out, sky_buf_str(&source));
        sky_buf_free(&source);
    }
}

void each_example(seeds *out, seed_fn *take)
{
    for (sky_str rest = read_source(&out->arena, "tests/fuzz/examples.calls"); rest.size > 0;)
        take(out, sky_str_split(&rest, "\n\n"));
}
