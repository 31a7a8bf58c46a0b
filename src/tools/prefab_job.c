#include "tools/prefab_job.h"

#include "tools/describe.h"

bool sky_job_run(bool (*work)(sky_prefab_job *), sky_call *call, sky_error *err)
{
    sky_prefab_job job = {call, .err = err};
    bool ok = work(&job);
    sky_prefab_free(job.written);
    sky_prefab_cache_free(&job.prefabs, call->scene->heap);
    return ok;
}

void sky_add_count(sky_call *call, sky_json *object, const char *key, uint64_t count)
{
    sky_json_add(object, key, sky_json_uint(call->arena, count));
}

void sky_add_string(sky_call *call, sky_json *object, const char *key, const sky_string *string)
{
    sky_json_add(object, key, sky_json_string(call->arena, sky_string_str(string)));
}

const sky_prefab *sky_job_prefab(sky_prefab_job *job, sky_str guid, sky_str reference)
{
    return sky_prefab_cached(&job->prefabs, job->call->scene, guid, reference, job->call->warnings, job->err);
}

const sky_prefab *sky_job_prefab_argument(sky_prefab_job *job)
{
    return sky_job_prefab(job, sky_str_of(""), sky_arg_string(job->call, "prefab"));
}

sky_entity *sky_job_root_argument(sky_prefab_job *job)
{
    const sky_entity *entity = sky_arg_entity(job->call, "entity");
    sky_entity *root = sky_instance_root(entity);
    if (!root) {
        sky_error_set(job->err, SKY_ERR_NOT_LINKED, "%s is not part of a prefab instance",
                      sky_entity_title(job->call, entity));
        sky_error_hint(job->err, "prefab_overrides without arguments lists the instances");
    }
    return root;
}

bool sky_job_write(sky_prefab_job *job, sky_str path, sky_buf *text, bool complete)
{
    bool ok = complete && sky_call_write_file(job->call, path, sky_buf_str(text), job->err);
    sky_buf_free(text);
    return ok && (job->written = sky_prefab_load(job->call->scene, path, NULL, job->err));
}

sky_differences sky_differences_of(sky_call *call, const sky_instance *instance, bool detailed)
{
    return (sky_differences){sky_instance_overrides(call->arena, instance, detailed),
                             sky_instance_removed(call->arena, instance),
                             sky_instance_added(call->arena, instance)};
}

size_t sky_count_differences(sky_differences found)
{
    return sky_size_of(found.overrides) + sky_size_of(found.removed) + sky_size_of(found.added);
}
