/* What the prefab tools share. */
#pragma once
#include "scene/prefab/instance.h"
#include "tools/tool.h"

/* A call, with the prefabs that it has read. */
typedef struct sky_prefab_job {
    sky_call *call;
    sky_prefab_cache prefabs;
    sky_prefab *written; /* the file as the call has written it, or NULL */
    sky_error *err;
} sky_prefab_job;

bool sky_job_run(bool (*work)(sky_prefab_job *job), sky_call *call, sky_error *err);

/* Starts the definition of the handler sky_NAME_tool, whose body has a `job`. */
#define SKY_PREFAB_TOOL(name) \
    static bool name(sky_prefab_job *job); \
    bool sky_##name##_tool(sky_call *call, sky_error *err) \
    { \
        return sky_job_run(name, call, err); \
    } \
    static bool name(sky_prefab_job *job)

sky_tool_fn sky_prefab_create_tool, sky_prefab_instantiate_tool, sky_prefab_unpack_tool,
    sky_prefab_relink_tool;
sky_tool_fn sky_prefab_overrides_tool, sky_prefab_revert_tool, sky_prefab_apply_tool; /* override_tools.c */

/* Prefabs, which the job owns. NULL on failure. */

const sky_prefab *sky_job_prefab(sky_prefab_job *job, sky_str guid, sky_str reference);

/* The one that the argument `prefab` names. */
const sky_prefab *sky_job_prefab_argument(sky_prefab_job *job);

/* Stages `text`, if it is `complete`, and reads it back as `job->written`. Frees the text either way. */
bool sky_job_write(sky_prefab_job *job, sky_str path, sky_buf *text, bool complete);

/* Instances */

/* The root of the instance that the argument `entity` is part of. NULL, and not_linked, when there is none.
 */
sky_entity *sky_job_root_argument(sky_prefab_job *job);

/* As instance.h gives them. */
typedef struct sky_differences {
    sky_json *overrides, *removed, *added;
} sky_differences;

sky_differences sky_differences_of(sky_call *call, const sky_instance *instance, bool detailed);
size_t sky_count_differences(sky_differences found);

/* Results */

void sky_add_count(sky_call *call, sky_json *object, const char *key, uint64_t count);
void sky_add_string(sky_call *call, sky_json *object, const char *key, const sky_string *string);

/* 0 for NULL. */
static inline size_t sky_size_of(const sky_json *list)
{
    return list ? list->size : 0;
}
