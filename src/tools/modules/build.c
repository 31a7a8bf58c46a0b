/* The cache has a receipt for each build, named after all that went in: a line with the library's file, then
 * the compiler's output. A library is named after its own bytes, so a path that is loaded never changes. */
#include "tools/modules/build.h"

#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/compiler.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/real_time.h"
#include "module_header.h"

enum { LARGEST_FILE = 1 << 30, FOLDERS_OPEN = 4 };

typedef struct builder {
    sky_module_build *build;
    const sky_project *project;
    sky_arena *arena;
    const char *cache, *receipt;
    char *scratch; /* a folder of this build's own, since several engines may be at work */
    SKY_ARRAY(const char *) words;
    sky_buf output;
    sky_error *err;
} builder;

/* Command lines */

static void add(builder *b, const char *word)
{
    b->arena->failed |= !sky_array_push(&b->words, word);
}

static void add_all(builder *b, const sky_json *words)
{
    SKY_JSON_EACH(word, words)
        add(b, word->string);
}

static bool run(builder *b, bool is_cpp)
{
    add(b, NULL);
    b->words.count = 0;
    return b->arena->failed ? sky_fail_memory(b->err)
                            : sky_compiler_run(is_cpp, b->words.items, &b->output, b->err);
}

static const char *object_of(const builder *b, sky_str source)
{
    return sky_arena_printf(b->arena, "%s/%s.o", b->scratch, strrchr(source.data, '/') + 1);
}

static bool compile(builder *b, sky_str source)
{
    static const char *const flags[] = {
        "-c", "-O2", "-g", "-Wall", "-fPIC", "-fvisibility=hidden", "-ffp-contract=off",
    };
    for (size_t i = 0; i < SKY_COUNT(flags); i++)
        add(b, flags[i]);
    add(b, sky_is_cpp_source(source) ? "-std=gnu++20" : "-std=gnu17");
    add(b, sky_arena_printf(b->arena, "-I%s", b->scratch));
    add(b, sky_arena_printf(b->arena, "-I%s/" SKY_NATIVE_FOLDER, b->project->root));
    add_all(b, b->build->recipe.flags);
    add(b, sky_arena_printf(b->arena, "%s/%s", b->project->root, source.data));
    add(b, "-o");
    add(b, object_of(b, source));
    return run(b, sky_is_cpp_source(source));
}

/* Goes on past a file with errors, to report them all. */
static bool compile_all(builder *b)
{
    bool ok = true;
    SKY_JSON_EACH(source, b->build->recipe.sources) {
        if (compile(b, sky_json_str(source)))
            continue;
        if (b->err->code != SKY_ERR_COMPILE_FAILED)
            return false;
        ok = false;
    }
    return ok;
}

static bool link_objects(builder *b, const char *library)
{
    bool has_cpp = false;
    add(b, "-shared");
    add(b, "-Wl,-z,defs"); /* so that a missing function is found now, with its place */
    SKY_JSON_EACH(source, b->build->recipe.sources) {
        add(b, object_of(b, sky_json_str(source)));
        has_cpp |= sky_is_cpp_source(sky_json_str(source));
    }
    add_all(b, b->build->recipe.link);
    add(b, "-lm");
    add(b, "-o");
    add(b, library);
    return run(b, has_cpp);
}

/* The cache */

static const char *receipt_of(const builder *b)
{
    const char *const inputs[] = {SKY_VERSION, sky_h_module, sky_compiler_name(false),
                                  sky_compiler_name(true), b->project->root};
    sky_hasher hasher = {0};
    for (size_t i = 0; i < SKY_COUNT(inputs); i++)
        sky_hash_str(&hasher, sky_str_of(inputs[i]));
    sky_hash_uint(&hasher, b->build->recipe.hash);
    return sky_arena_printf(b->arena, "%s/%016" PRIx64 ".txt", b->cache, sky_hash_finish(&hasher));
}

static bool find_in_cache(builder *b)
{
    sky_buf text = {0};
    sky_error unused;
    if (sky_file_read(b->receipt, LARGEST_FILE, &text, &unused)) {
        sky_str rest = sky_buf_str(&text), name = sky_str_split(&rest, "\n");
        const char *library = sky_arena_printf(b->arena, "%s/%.*s", b->cache, SKY_STR_ARG(name));
        if (sky_str_ends_with(name, sky_str_of(".so")) && access(library, R_OK) == 0) {
            b->build->library = library;
            sky_buf_append(&b->output, rest);
        }
    }
    sky_buf_free(&text);
    return b->build->library != NULL;
}

static bool put_in_cache(builder *b, const char *linked)
{
    sky_buf bytes = {0};
    bool ok = sky_file_read(linked, LARGEST_FILE, &bytes, b->err);
    const char *name = sky_arena_printf(b->arena, "%016" PRIx64 ".so", sky_hash_text(sky_buf_str(&bytes))),
               *library = sky_arena_printf(b->arena, "%s/%s", b->cache, name),
               *receipt = sky_arena_printf(b->arena, "%s\n%s", name, sky_buf_str(&b->output).data);
    ok = ok && (!b->arena->failed || sky_fail_memory(b->err)) &&
         sky_file_write(library, sky_buf_str(&bytes), b->err) &&
         sky_file_write(b->receipt, sky_str_of(receipt), b->err);
    sky_buf_free(&bytes);
    b->build->library = ok ? library : NULL;
    return ok;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static bool build_afresh(builder *b)
{
    b->scratch = (char *)sky_arena_printf(b->arena, "%s/build-XXXXXX", b->cache);
    if (b->arena->failed)
        return sky_fail_memory(b->err);
    if (!mkdtemp(b->scratch))
        return sky_file_fail("make", b->scratch, b->err);
    const char *header = sky_arena_printf(b->arena, "%s/skywalker/module.h", b->scratch),
               *linked = sky_arena_printf(b->arena, "%s/module.so", b->scratch);
    bool ok = sky_file_write(header, sky_str_of(sky_h_module), b->err) && compile_all(b) &&
              link_objects(b, linked) && put_in_cache(b, linked);
    nftw(b->scratch, remove_entry, FOLDERS_OPEN, FTW_DEPTH | FTW_PHYS);
    return ok;
}

static void blame_first_error(const sky_module_build *build, sky_arena *arena, sky_error *err)
{
    SKY_JSON_EACH(diagnostic, build->diagnostics) {
        if (sky_str_is(sky_json_str(sky_json_get(diagnostic, "severity")), "error")) {
            sky_error_set(err, SKY_ERR_COMPILE_FAILED, "%s", sky_compiler_diagnostic_text(diagnostic, arena));
            break;
        }
    }
    sky_error_prefix(err, "the native module does not build: ");
}

bool sky_module_build_run(sky_module_build *build, const sky_project *project, bool force, sky_arena *arena,
                          sky_error *err)
{
    double start = sky_real_time();
    sky_buf cache = {0};
    builder b = {build, project, arena, .err = err};
    bool ok = sky_cache_folder("modules", &cache, err);
    if (ok) {
        b.cache = cache.data;
        b.receipt = receipt_of(&b);
        build->up_to_date = !force && find_in_cache(&b);
        ok = build->up_to_date || build_afresh(&b);
    }
    build->output = sky_str_of(sky_arena_text(arena, sky_buf_str(&b.output)));
    build->diagnostics = sky_parse_compiler_output(build->output, project, arena);
    build->seconds = sky_real_time() - start;
    if (!ok && err->code == SKY_ERR_COMPILE_FAILED)
        blame_first_error(build, arena, err);
    sky_array_free(&b.words);
    sky_buf_free(&b.output);
    sky_buf_free(&cache);
    return arena->failed ? sky_fail_memory(err) : ok;
}
