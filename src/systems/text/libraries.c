#include "systems/text/libraries.h"

#include <dlfcn.h>

typedef struct function {
    const char *name;
    size_t offset;
} function;

#define QUOTED(name) #name
#define FUNCTION(name) {QUOTED(name), offsetof(sky_type_libraries, name)},

/* It stays loaded for good: HarfBuzz brings GLib, which cannot be unloaded. */
static bool load(sky_type_libraries *lib, const char *file, const function *functions, sky_error *err)
{
    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    for (void *address; library && functions->name && (address = dlsym(library, functions->name));
         functions++)
        memcpy((char *)lib + functions->offset, &address, sizeof address);
    if (!functions->name)
        return true;
    sky_error_set(err, SKY_ERR_UNSUPPORTED, "text is left out: %s", dlerror());
    return sky_hint(err, "on Debian or Ubuntu: sudo apt install libharfbuzz0b libfribidi0");
}

bool sky_type_libraries_load(sky_type_libraries *lib, sky_error *err)
{
    static const function harfbuzz[] = {SKY_HARFBUZZ_FUNCTIONS(FUNCTION){0}};
    static const function fribidi[] = {SKY_FRIBIDI_FUNCTIONS(FUNCTION){0}};
    return load(lib, "libharfbuzz.so.0", harfbuzz, err) && load(lib, "libfribidi.so.0", fribidi, err);
}
