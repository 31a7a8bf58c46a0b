#include "scene/changes.h"

#include "scene/store.h"

sky_changes *sky_scene_changes(sky_scene *scene)
{
    return &scene->store->changes;
}

void sky_changes_note(sky_changes *changes, const sky_scene *scene, sky_id id)
{
    const size_t count = changes->ids.count;
    if (count > 0 && changes->ids.items[count - 1] == id)
        return;
    if (count > 4 * scene->count + 64 || !sky_array_push(&changes->ids, id))
        changes->watcher = NULL;
}
