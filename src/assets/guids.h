/* The index from guids to paths. Private to this layer.
 *
 * Files change behind our back, so an entry is checked against its file before it is believed. */
#pragma once
#include "assets/catalog.h"

typedef struct sky_guids sky_guids;

/* NULL without memory. */
sky_guids *sky_guids_create(void);
void sky_guids_destroy(sky_guids *guids);

sky_guid sky_guid_of_text(const char *text);

/* False, changing nothing, unless `text` is 32 hex digits. */
bool sky_guid_parse(sky_str text, sky_guid *guid);

/* These fail only without memory, and what they give is borrowed until the next of them. */

/* `path` is NULL when no asset has the guid. */
bool sky_guids_find(const sky_project *project, const sky_guid *guid, const char **path, sky_error *err);

/* What sky_asset_scan gives, without scanning twice in a call. */
bool sky_guids_paths(const sky_project *project, sky_asset_paths *paths, sky_error *err);
