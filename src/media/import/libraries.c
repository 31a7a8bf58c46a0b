#include "media/import/libraries.h"

bool sky_model_libraries_load(sky_assimp *assimp, sky_meshoptimizer *optimizer, sky_error *err)
{
    static const char *const assimp_names[] = {SKY_ASSIMP_FUNCTIONS(SKY_LIBRARY_NAME) NULL};
    static const char *const optimizer_names[] = {SKY_MESHOPTIMIZER_FUNCTIONS(SKY_LIBRARY_NAME) NULL};
    return sky_library_load(SKY_ASSIMP, "libassimp-dev", assimp_names, assimp, err) &&
           sky_library_load(SKY_MESHOPTIMIZER, "libmeshoptimizer-dev", optimizer_names, optimizer, err);
}
