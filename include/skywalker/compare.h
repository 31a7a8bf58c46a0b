/* Comparing and merging scene files. Paths are the host's own, as in host.h. The engine lends its component
 * types, and its open scene is not touched. */
#pragma once
#include "host.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The text names each entity and field that differs, and is "" for equal scenes. The JSON is
 * {equal, differences}. It fails only when a file does not load. */
SKY_API const SkyReply *sky_diff_scenes(SkyEngine *engine, const char *before_path, const char *after_path);

/* Merges the changes from base to theirs into the file at `ours_path`. The JSON is {conflicts}. With any, it
 * fails with "merge_conflict", and the file holds all the rest and still loads. Any other failure leaves the
 * file as it was. */
SKY_API const SkyReply *sky_merge_scenes(SkyEngine *engine, const char *base_path, const char *ours_path,
                                         const char *theirs_path);

#ifdef __cplusplus
}
#endif
