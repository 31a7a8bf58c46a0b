#include "assets/mounts.h"

#include "assets/document.h"
#include "assets/settings.h"
#include "base/text.h"

bool sky_mount_name_is_valid(sky_str name)
{
    return name.size > 0 && name.data[0] != '.' && !memchr(name.data, '/', name.size) &&
           !memchr(name.data, '\0', name.size) && !sky_str_is(name, SKY_SETTINGS_FILE);
}

static const sky_json *valid_mounts(sky_arena *arena, const sky_json *declared)
{
    if (!sky_json_is(declared, SKY_JSON_OBJECT))
        return NULL;
    sky_json *mounts = sky_json_object(arena);
    SKY_JSON_EACH(mount, declared)
        if (sky_mount_name_is_valid(sky_json_key(mount)) && sky_json_str(mount).size > 0)
            sky_json_add(mounts, mount->key, sky_json_copy(arena, mount));
    return mounts;
}

bool sky_mounts_read(const sky_project *project, sky_arena *arena, const sky_json **mounts, sky_error *err)
{
    *mounts = NULL;
    sky_path_walk file = {project->root};
    if (!sky_path_walk_to(&file, sky_str_of(SKY_SETTINGS_FILE)) ||
        !sky_path_within(project->root, file.reached) ||
        sky_staging_status(&project->staged, file.reached).kind != SKY_FILE_REGULAR)
        return true;

    sky_buf text = {0};
    sky_error problem = {0};
    sky_document settings = {SKY_SETTINGS_FILE};
    if (sky_staging_read(&project->staged, file.reached, SKY_SETTINGS_MAX_SIZE, &text, &problem) &&
        sky_text_decode(&text, &problem) &&
        sky_document_parse(&settings, arena, sky_buf_str(&text), &problem))
        *mounts = valid_mounts(arena, sky_json_get(settings.json, "mounts"));
    sky_buf_free(&text);
    return (problem.code != SKY_ERR_OUT_OF_MEMORY && !arena->failed) || sky_fail_memory(err);
}

bool sky_mount_reach(const sky_project *project, const sky_json *mount, sky_path_walk *folder)
{
    *folder = (sky_path_walk){project->root};
    if (!sky_path_walk_to(folder, sky_json_str(mount)))
        return false;
    for (size_t i = 0; i < project->allowed.count; i++)
        if (sky_path_within(project->allowed.items[i], folder->reached))
            return true;
    return sky_path_within(project->root, folder->reached);
}
