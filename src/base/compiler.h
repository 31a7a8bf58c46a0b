/* The machine's C compiler, and the libraries that it builds for us.
 *
 * They go to the user's cache and never into a project, since a library found there could be a stranger's. */
#pragma once
#include "base/buf.h"
#include "base/error.h"

/* $CC or cc, and $CXX or c++. Like make, it may be several words. */
const char *sky_compiler_name(bool is_cpp);

/* Runs the compiler with these further arguments, which end in NULL, and appends all that it prints to
 * `output`. Fails with no_compiler when it cannot be started, and with compile_error when it reports failure.
 */
bool sky_compiler_run(bool is_cpp, const char *const *arguments, sky_buf *output, sky_error *err);

/* Makes $XDG_CACHE_HOME/skywalker/NAME, or the same under ~/.cache, and appends its path. Fails with
 * io_error, also when someone else could write to it. */
bool sky_cache_folder(const char *name, sky_buf *path, sky_error *err);

/* NULL on failure: load_failed. */
void *sky_library_open(const char *path, sky_error *err);
void sky_library_close(void *library);

/* Cast it to the function's own type. NULL when there is none of that name. */
typedef void sky_any_function(void);
sky_any_function *sky_library_function(void *library, const char *name);
