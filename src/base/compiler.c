#include "base/compiler.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/array.h"
#include "base/child.h"
#include "base/file.h"

enum { NOT_FOUND_STATUS = 127 };

/* NULL when it is unset or blank. */
static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return sky_str_trim(sky_str_of(value)).size > 0 ? value : NULL;
}

const char *sky_compiler_name(bool is_cpp)
{
    const char *chosen = variable(is_cpp ? "CXX" : "CC");
    return chosen ? chosen : is_cpp ? "c++" : "cc";
}

/* Running */

static bool fail_to_start(bool is_cpp, int error, sky_error *err)
{
    sky_error_set(err, SKY_ERR_NO_COMPILER, "cannot run the compiler %s: %s", sky_compiler_name(is_cpp),
                  strerror(error));
    return sky_hint(err, "install %s, or name one in the environment variable %s",
                    is_cpp ? "g++ or clang" : "gcc or clang", is_cpp ? "CXX" : "CC");
}

static bool run_words(bool is_cpp, char *const *words, sky_buf *output, sky_error *err)
{
    int status = 0;
    const int error = sky_child_run((const char *const *)words, output, &status);
    if (error || (WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND_STATUS))
        return fail_to_start(is_cpp, error ? error : ENOENT, err);
    return status == 0 ||
           sky_fail(err, SKY_ERR_COMPILE_FAILED, "the compiler %s failed", sky_compiler_name(is_cpp));
}

bool sky_compiler_run(bool is_cpp, const char *const *arguments, sky_buf *output, sky_error *err)
{
    char *command = sky_str_copy(sky_str_of(sky_compiler_name(is_cpp))), *rest = NULL;
    SKY_ARRAY(char *) words = {0};
    bool ok = command != NULL;
    for (char *word = ok ? strtok_r(command, " \t", &rest) : NULL; word; word = strtok_r(NULL, " \t", &rest))
        ok &= sky_array_push(&words, word);
    for (; *arguments; arguments++)
        ok &= sky_array_push(&words, (char *)*arguments);
    ok = ok && words.count > 0 && sky_array_push(&words, NULL) ? run_words(is_cpp, words.items, output, err)
                                                               : sky_fail_memory(err);
    sky_array_free(&words);
    free(command);
    return ok;
}

/* The cache */

bool sky_cache_folder(const char *name, sky_buf *path, sky_error *err)
{
    const char *cache = variable("XDG_CACHE_HOME"), *home = variable("HOME");
    if (cache && cache[0] != '/') /* it would lead into the working directory, which may be a project */
        cache = NULL;
    if (!cache && (!home || home[0] != '/')) {
        sky_error_set(err, SKY_ERR_IO, "there is no cache folder to build in");
        return sky_hint(err, "set HOME or XDG_CACHE_HOME to an absolute path");
    }
    size_t start = path->size;
    sky_buf_printf(path, "%s%s/skywalker", cache ? cache : home, cache ? "" : "/.cache");
    if (!path->failed && !sky_make_folders(path->data + start, err))
        return false;
    sky_buf_printf(path, "/%s", name);
    if (path->failed)
        return sky_fail_memory(err);

    const char *folder = path->data + start;
    struct stat status;
    if ((mkdir(folder, S_IRWXU) != 0 && errno != EEXIST) || stat(folder, &status) != 0)
        return sky_file_fail("make", folder, err);
    if (status.st_uid == geteuid() && !(status.st_mode & (S_IWGRP | S_IWOTH)))
        return true;
    sky_error_set(err, SKY_ERR_IO, "others can write to %s, so code from there is not loaded", folder);
    return sky_hint(err, "remove the folder, and it is made again for you alone");
}

/* Libraries */

void *sky_library_open(const char *path, sky_error *err)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        sky_error_set(err, SKY_ERR_LOAD_FAILED, "%s", dlerror());
    return library;
}

void sky_library_close(void *library)
{
    if (library)
        dlclose(library);
}

sky_any_function *sky_library_function(void *library, const char *name)
{
    return (sky_any_function *)dlsym(library, name);
}
