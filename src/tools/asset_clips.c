#include "tools/asset_clips.h"

#include "media/rig/anim_file.h"
#include "tools/describe.h"

static sky_json *clips_json(sky_arena *arena, const sky_clip_library *library)
{
    sky_json *clips = sky_json_array(arena);
    for (size_t i = 0; i < library->clip_count; i++) {
        sky_json *clip = sky_json_push(clips, sky_json_object(arena));
        sky_json_add(clip, "name", sky_json_text(arena, library->clips[i].name));
        sky_json_add(clip, "duration", sky_json_float(arena, library->clips[i].duration));
    }
    return clips;
}

void sky_describe_library(sky_call *call, const sky_clip_library *library)
{
    sky_arena *arena = call->arena;
    sky_json *json = sky_json_add(call->json, "animation", sky_json_object(arena));
    sky_json_add(json, "clips", clips_json(arena, library));
    sky_json *list = sky_json_add(json, "bones", sky_json_array(arena));
    const sky_bone *bones = library->skeleton.bones;
    for (int i = 0; i < library->skeleton.count; i++) {
        sky_json *bone = sky_json_push(list, sky_json_object(arena));
        sky_json_add(bone, "name", sky_json_text(arena, bones[i].name));
        if (bones[i].parent != SKY_NO_BONE)
            sky_json_add(bone, "parent", sky_json_text(arena, bones[bones[i].parent].name));
    }
}

void sky_describe_anim_file(sky_call *call, const char *path)
{
    sky_error problem;
    const sky_anim_file *file = sky_anim_file_get(&call->workspace->project, sky_str_of(path), &problem);
    if (file)
        sky_describe_library(call, &file->library);
    else
        sky_warn_of(call, "", &problem);
}

/* One that came from another model, or that we cannot read, may be all that there is of its clips. */
static bool write_unless_foreign(sky_call *call, const char *path, const char *source, sky_str bytes,
                                 sky_error *err)
{
    sky_project *project = &call->workspace->project;
    const sky_anim_file *old = sky_anim_file_get(project, sky_str_of(path), err);
    if (!old && err->code == SKY_ERR_OUT_OF_MEMORY)
        return false;
    if (old ? strcmp(old->source, source) != 0 : err->code != SKY_ERR_NOT_FOUND) {
        sky_warn(call->warnings, "", "kept %s, which %s; delete it and import again to have it made anew",
                 path, old ? "was made from another model" : "cannot be read");
        return true;
    }
    sky_say_item(call, "wrote %s", path);
    return sky_project_write(project, sky_str_of(path), bytes, err);
}

bool sky_import_library(sky_call *call, const char *model, const sky_clip_library *library, sky_error *err)
{
    const char *slash = strrchr(model, '/'), *source = slash ? slash + 1 : model;
    const char *path =
        sky_arena_printf(call->arena, "%.*s" SKY_ANIM_ENDING, (int)(strrchr(model, '.') - model), model);
    sky_json_add(call->json, "animation", sky_json_text(call->arena, path));
    sky_json_add(call->json, "clips", clips_json(call->arena, library));
    sky_say(call, "it has %s and %s", sky_counted(call, (size_t)library->skeleton.count, "bone", "bones"),
            sky_counted(call, library->clip_count, "clip", "clips"));

    sky_buf bytes = {0};
    sky_anim_write(&bytes, &(sky_anim_file){*library, source});
    const bool ok = bytes.failed || call->arena->failed
                        ? sky_fail_memory(err)
                        : write_unless_foreign(call, path, source, sky_buf_str(&bytes), err);
    sky_buf_free(&bytes);
    return ok;
}
