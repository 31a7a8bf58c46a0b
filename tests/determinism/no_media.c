/* What physics asks of the layers that play_scenes is built without. Its colliders are all primitives. */
#include "media/model.h"
#include "systems/physics/tools/tools.h"

const sky_tool_family sky_physics_tools = {0};

const sky_model *sky_model_get(const sky_project *project, sky_str name, sky_error *err)
{
    (void)project;
    sky_error_set(err, SKY_ERR_UNSUPPORTED, "play_scenes cannot read the model %.*s", SKY_STR_ARG(name));
    return NULL;
}

const sky_texture *sky_texture_get(const sky_project *project, sky_str reference, sky_error *err)
{
    (void)project;
    sky_error_set(err, SKY_ERR_UNSUPPORTED, "play_scenes cannot read the image %.*s", SKY_STR_ARG(reference));
    return NULL;
}
