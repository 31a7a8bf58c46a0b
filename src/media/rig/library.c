#include "media/rig/library.h"

#include "assets/catalog.h"
#include "base/suggest.h"
#include "media/model_file.h"
#include "media/rig/names.h"

const sky_clip_library *sky_clip_library_get(const sky_project *project, sky_str reference, sky_error *err)
{
    const sky_asset_reference pieces = sky_asset_reference_parse(reference);
    const sky_model_file *file = sky_model_file_get(project, reference, err);
    if (file && !file->whole.library) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "%.*s has no bones", SKY_STR_ARG(pieces.target));
        sky_error_hint(err, "export it as glTF with its skin and animations");
    }
    return file ? file->whole.library : NULL;
}

const sky_bone_clip *sky_clip_library_find(const sky_clip_library *library, sky_str name)
{
    for (size_t i = 0; i < library->clip_count; i++)
        if (name.size == 0 || sky_str_is(name, library->clips[i].name))
            return &library->clips[i];
    for (size_t i = 0; i < library->clip_count; i++)
        if (sky_rig_names_match(name, sky_str_of(library->clips[i].name)))
            return &library->clips[i];
    return NULL;
}

const sky_bone_clip *sky_clip_library_require(const sky_clip_library *library, sky_str name, sky_error *err)
{
    const sky_bone_clip *clip = sky_clip_library_find(library, name);
    if (clip)
        return clip;
    if (library->clip_count == 0) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "the library has no clips");
        sky_error_hint(err, "export the model with its animations, or name another library");
        return NULL;
    }
    sky_error_set(err, SKY_ERR_NOT_FOUND, "the library has no clip \"%.*s\"", SKY_STR_ARG(name));
    sky_suggestion suggestion = sky_suggest_start(sky_rig_bare_name(name), SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; i < library->clip_count; i++)
        sky_suggest_offer(&suggestion, sky_rig_bare_name(sky_str_of(library->clips[i].name)));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "its first is \"%s\", and asset_info lists them all", library->clips[0].name);
    return NULL;
}
