#include "media/import/libraries.h"

#include "base/compiler.h"

static bool fail_missing(const char *name, sky_error *err)
{
    sky_error_set(err, SKY_ERR_UNSUPPORTED, "the library %s does not load", name);
    return sky_hint(err, "on Debian or Ubuntu: sudo apt install libassimp-dev libmeshoptimizer-dev");
}

#define FIND(name) \
    libraries->name = (__typeof__(name) *)sky_library_function(library, #name); \
    complete &= libraries->name != NULL;

bool sky_model_libraries_load(sky_model_libraries *libraries, sky_error *err)
{
    bool complete = true;
    void *library = sky_library_open(SKY_ASSIMP, err);
    SKY_ASSIMP_FUNCTIONS(FIND)
    if (!library || !complete)
        return fail_missing(SKY_ASSIMP, err);

    library = sky_library_open(SKY_MESHOPTIMIZER, err);
    SKY_MESHOPTIMIZER_FUNCTIONS(FIND)
    return (library && complete) || fail_missing(SKY_MESHOPTIMIZER, err);
}
