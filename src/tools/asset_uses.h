/* Where a file of the project is named: in the fields of the open scene, and in other text. */
#pragma once
#include "tools/tool.h"

/* The entities with a field or a behavior that names the file, and the roots of its instances, in the call's
 * arena. */
bool sky_asset_users(sky_call *call, const char *path, sky_entity_list *users, sky_error *err);

/* Makes the fields and the paths of behaviors that name `from` name `to`, and adds their number to
 * `*count`. One that goes by guid needs no change. */
bool sky_asset_repoint(sky_call *call, const char *from, const char *to, size_t *count, sky_error *err);

/* Warns of the entities, and of the other files, that still have this path in quotes. */
bool sky_warn_of_mentions(sky_call *call, const char *path, sky_error *err);
