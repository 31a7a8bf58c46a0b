#include "media/rig/library.h"

#include <limits.h>
#include <stdio.h>

#include "assets/catalog.h"
#include "assets/shelf.h"
#include "base/suggest.h"
#include "media/model_file.h"
#include "media/rig/anim_file.h"
#include "media/rig/names.h"

enum { LARGEST_FILE = 1 << 30 };

/* .anim files */

typedef struct shelved_anim {
    sky_anim_file file;
    sky_arena arena;
} shelved_anim;

static bool load_anim(void *made, sky_loading *loading, sky_error *err)
{
    shelved_anim *anim = made;
    if (sky_anim_read(&anim->file, &anim->arena, loading->bytes, err)) {
        anim->file.library.skeleton.serial = loading->serial;
        return true;
    }
    sky_error_prefix(err, "%s cannot be read as clips: ", loading->path);
    if (err->code != SKY_ERR_OUT_OF_MEMORY)
        sky_error_hint(err, "delete it, and asset_import its model again");
    return false;
}

static void unload_anim(void *made)
{
    sky_arena_free(&((shelved_anim *)made)->arena);
}

const sky_anim_file *sky_anim_file_get(const sky_project *project, sky_str reference, sky_error *err)
{
    static const sky_loader loader = {sizeof(shelved_anim), LARGEST_FILE, load_anim, unload_anim};
    return sky_shelf_get(project, &loader, reference, err);
}

/* Libraries */

static bool load_kind(void *made, sky_loading *loading, sky_error *err)
{
    (void)err;
    *(bool *)made = sky_path_has_ending(sky_str_of(loading->path), SKY_ANIM_ENDING);
    return true;
}

static void unload_kind(void *made)
{
    (void)made;
}

/* The shelf remembers which kind of file a guid stands for. */
static bool guid_names_anim(const sky_project *project, sky_str guid)
{
    static const sky_loader loader = {sizeof(bool), LARGEST_FILE, load_kind, unload_kind};
    sky_error unused;
    const bool *is_anim = sky_shelf_get(project, &loader, guid, &unused);
    return is_anim && *is_anim;
}

static const sky_clip_library *library_of_model(const sky_project *project, sky_str name, sky_error *err)
{
    const sky_model_file *file = sky_model_file_get(project, name, err);
    if (file && !file->whole.library) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "%.*s has no bones", SKY_STR_ARG(name));
        sky_error_hint(err, "export it as glTF 2 with its skin and animations");
    }
    return file ? file->whole.library : NULL;
}

/* A .anim file is made from a model, so that will do for one which is missing or in a foreign layout. */
static const sky_clip_library *library_beside(const sky_project *project, sky_str anim)
{
    static const char *const endings[] = {".glb", ".gltf"};
    const sky_str stem = sky_str_slice(anim, 0, anim.size - strlen(SKY_ANIM_ENDING));
    const sky_clip_library *library = NULL;
    for (size_t i = 0; !library && i < SKY_COUNT(endings); i++) {
        char path[PATH_MAX];
        sky_error unused;
        snprintf(path, sizeof path, "%.*s%s", SKY_STR_ARG(stem), endings[i]);
        library = library_of_model(project, sky_str_of(path), &unused);
    }
    return library;
}

const sky_clip_library *sky_clip_library_get(const sky_project *project, sky_str reference, sky_error *err)
{
    const sky_asset_reference pieces = sky_asset_reference_parse(reference);
    const sky_str name =
        pieces.is_guid ? sky_str_slice(reference, 0, reference.size - pieces.part.size) : pieces.target;
    if (!(pieces.is_guid ? guid_names_anim(project, name) : sky_path_has_ending(name, SKY_ANIM_ENDING)))
        return library_of_model(project, name, err);
    const sky_anim_file *file = sky_anim_file_get(project, name, err);
    if (file)
        return &file->library;
    return !pieces.is_guid && (err->code == SKY_ERR_NOT_FOUND || err->code == SKY_ERR_UNSUPPORTED)
               ? library_beside(project, name)
               : NULL;
}

/* Clips */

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
    if (library->clip_count == 0) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "the library has no clips");
        sky_error_hint(err, "export the model with its animations, or name another library");
        return NULL;
    }
    assert(library->clips);
    const sky_bone_clip *clip = sky_clip_library_find(library, name);
    if (clip)
        return clip;
    sky_error_set(err, SKY_ERR_NOT_FOUND, "the library has no clip \"%.*s\"", SKY_STR_ARG(name));
    sky_error_hint(err, "asset_info lists the clips of a model or a .anim file");
    sky_suggestion suggestion = sky_suggest_start(sky_rig_bare_name(name), SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; i < library->clip_count; i++)
        sky_suggest_offer(&suggestion, sky_rig_bare_name(sky_str_of(library->clips[i].name)));
    sky_suggest_hint(&suggestion, err);
    return NULL;
}
