/* Which entities have changed, for one watcher that keeps something made of them. A scene that no one watches
 * notes nothing. */
#pragma once
#include "scene/scene.h"

/* The list has each entity that came, went or passed the write barrier, some more than once. One that moved,
 * or was enabled or disabled, along with an ancestor is in it only if its world matrix was fresh. */
typedef struct sky_changes {
    const void *watcher; /* NULL once the list has grown too long to be of use, or memory has run out */
    SKY_ARRAY(sky_id) ids;
} sky_changes;

/* The watcher empties the list as it reads. If it is not the `watcher`, it looks at everything instead, and
 * then puts itself there. */
sky_changes *sky_scene_changes(sky_scene *scene);

/* For the barrier. */
void sky_changes_note(sky_changes *changes, const sky_scene *scene, sky_id id);
