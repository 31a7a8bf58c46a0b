#include "base/library.h"

#include <dlfcn.h>

bool sky_library_load(const char *file, const char *package, const char *const *names, void *functions,
                      sky_error *err)
{
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE), *function = library;
    for (size_t i = 0; function && names[i]; i++) {
        function = dlsym(library, names[i]);
        memcpy((void **)functions + i, &function, sizeof function);
    }
    if (!function) {
        sky_error_set(err, SKY_ERR_UNSUPPORTED, "cannot load %s: %s", file, dlerror());
        sky_error_hint(err, "install the package %s", package);
    }
    if (library)
        dlclose(library);
    return function;
}
