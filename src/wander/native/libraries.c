/* Building a program's library, finding it in the cache, and handing its functions to the handlers. */
#include <inttypes.h>
#include <stdio.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/compiler.h"
#include "base/file.h"
#include "base/hash.h"
#include "wander/native/native.h"

/* Building */

/* These come after the words of $CC, so that none of those can make a result differ. */
#define FLAGS \
    "-std=gnu11", "-O2", "-fPIC", "-shared", "-w", "-fno-fast-math", "-ffp-contract=off", "-fno-math-errno", \
        "-fno-tree-slp-vectorize"

static bool run_compiler(const char *source, const char *library, sky_error *err)
{
    sky_buf output = {0};
    bool ok =
        sky_compiler_run(false, (const char *[]){FLAGS, "-o", library, source, "-lm", NULL}, &output, err);
    if (!ok && err->code == SKY_ERR_COMPILE_FAILED)
        sky_error_hint(err, "it has to be gcc or clang, and said: %s", sky_buf_str(&output).data);
    sky_buf_free(&output);
    return ok;
}

/* In a folder of its own, so that engines which build the same at once each put a whole library in place. */
static bool build(sky_str source, const char *library, sky_error *err)
{
    sky_arena arena = {0};
    char *folder = (char *)sky_arena_printf(&arena, "%s.XXXXXX", library);
    bool has_folder =
        arena.failed ? sky_fail_memory(err) : mkdtemp(folder) || sky_file_fail("make", folder, err);
    const char *input = sky_arena_printf(&arena, "%s/program.c", folder),
               *output = sky_arena_printf(&arena, "%s/program.so", folder);
    bool ok = has_folder && (!arena.failed || sky_fail_memory(err)) && sky_file_write(input, source, err) &&
              run_compiler(input, output, err) &&
              (rename(output, library) == 0 || sky_file_fail("write", library, err));
    if (has_folder) {
        unlink(input);
        unlink(output);
        rmdir(folder);
    }
    sky_arena_free(&arena);
    return ok;
}

/* A cache may be shared by machines of several kinds. */
static bool find_path(uint64_t key, sky_buf *path, sky_error *err)
{
    struct utsname system = {0};
    uname(&system);
    if (!sky_cache_folder("behaviors", path, err))
        return false;
    sky_buf_printf(path, "/%016" PRIx64 "-%s.so", key, system.machine);
    return !path->failed || sky_fail_memory(err);
}

/* One that is in the cache and does not load is built again. */
static void *obtain(sky_str source, sky_native_effort effort, sky_native_report *report, sky_error *err)
{
    sky_buf path = {0};
    void *library = NULL;
    if (find_path(report->key, &path, err)) {
        library = effort == SKY_BUILD_ANEW ? NULL : sky_library_open(path.data, err);
        report->was_cached = library != NULL;
        if (!library && build(source, path.data, err))
            library = sky_library_open(path.data, err);
    }
    sky_buf_free(&path);
    return library;
}

/* Attaching */

static void attach_handler(void *library, sky_handler *handler, sky_native_report *report)
{
    char name[sizeof SKY_NATIVE_ENTRY_NAME + 20];
    snprintf(name, sizeof name, SKY_NATIVE_ENTRY_NAME, handler->function.entry);
    handler->native = (sky_native_entry *)sky_library_function(library, name);
    report->handlers++;
    report->native_handlers += handler->native != NULL;
}

static void *library_for(sky_native_libraries *libraries, sky_str source, sky_native_effort effort,
                         sky_native_report *report, sky_error *err)
{
    void *loaded = sky_index_get(&libraries->by_key, report->key);
    report->was_cached = loaded && effort != SKY_BUILD_ANEW;
    if (report->was_cached)
        return loaded;
    if (effort == SKY_USE_LOADED) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "the program has not been compiled to native code");
        return NULL;
    }
    void *library = obtain(source, effort, report, err);
    if (library && (loaded || !sky_index_put(&libraries->by_key, report->key, library))) {
        sky_library_close(library); /* programs point into the one that is loaded, and it does the same */
        return loaded || sky_fail_memory(err) ? loaded : NULL;
    }
    return library;
}

bool sky_native_attach(sky_native_libraries *libraries, sky_program *program, sky_native_effort effort,
                       sky_native_report *report, sky_error *err)
{
    sky_buf source = {0};
    sky_translate_program(program, &source);
    *report = (sky_native_report){sky_hash_text(sky_buf_str(&source)) | 1};
    void *library = !source.failed || sky_fail_memory(err)
                        ? library_for(libraries, sky_buf_str(&source), effort, report, err)
                        : NULL;
    sky_buf_free(&source);
    if (!library)
        return false;
    program->native_line = (sky_native_line *)sky_library_function(library, SKY_NATIVE_LINE_NAME);
    for (size_t i = 0; i < program->initializers.count; i++)
        attach_handler(library, &program->initializers.items[i].handler, report);
    for (size_t trigger = 0; trigger < SKY_TRIGGER_COUNT; trigger++) {
        for (size_t i = 0; i < program->handlers[trigger].count; i++)
            attach_handler(library, &program->handlers[trigger].items[i], report);
    }
    return true;
}

void sky_native_libraries_free(sky_native_libraries *libraries)
{
    for (size_t i = 0; i < libraries->by_key.capacity; i++)
        sky_library_close(libraries->by_key.entries[i].key ? libraries->by_key.entries[i].value : NULL);
    sky_index_free(&libraries->by_key);
}
