/* Diff and merge of files on disk. */
#include <skywalker/compare.h>

#include "base/file.h"
#include "engine/engine.h"
#include "scene/compare/compare.h"

enum { MOST_SIDES = 3 };

typedef struct job {
    sky_result result;
    sky_comparison comparison;
    sky_buf bytes[MOST_SIDES];
    sky_scene_text sides[MOST_SIDES];
    sky_error err;
} job;

static bool begin(job *j, SkyEngine *engine, const char *const *paths, size_t count)
{
    sky_workspace *workspace = engine->workspace;
    j->comparison = (sky_comparison){&workspace->heap, workspace->components, &j->result.arena};
    j->result.json = sky_json_object(&j->result.arena);
    for (size_t i = 0; i < count; i++) {
        const char *path = sky_str_of(paths[i]).data;
        if (!sky_file_read(path, SKY_JSON_MAX_SIZE, &j->bytes[i], &j->err))
            return false;
        j->sides[i] = (sky_scene_text){path, sky_buf_str(&j->bytes[i])};
    }
    return true;
}

static const SkyReply *finish(job *j, bool ok, const char *findings_key)
{
    sky_result *result = &j->result;
    sky_json_add(result->json, findings_key, j->comparison.findings);
    result->text = sky_arena_text(&result->arena, sky_str_trim(sky_buf_str(&j->comparison.text)));
    sky_buf_free(&j->comparison.text);
    for (size_t i = 0; i < MOST_SIDES; i++)
        sky_buf_free(&j->bytes[i]);
    if (ok)
        return sky_reply_of(*result);
    sky_result_free(result);
    return sky_reply_of_error(&j->err);
}

const SkyReply *sky_diff_scenes(SkyEngine *engine, const char *before_path, const char *after_path)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    job j = {0};
    bool ok = begin(&j, engine, (const char *[]){before_path, after_path}, 2) &&
              sky_scene_diff(&j.comparison, j.sides[0], j.sides[1], &j.err);
    sky_json_add(j.result.json, "equal",
                 sky_json_bool(&j.result.arena, !sky_json_first(j.comparison.findings)));
    return finish(&j, ok, "differences");
}

const SkyReply *sky_merge_scenes(SkyEngine *engine, const char *base_path, const char *ours_path,
                                 const char *theirs_path)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    job j = {0};
    sky_buf merged = {0};
    bool ok = begin(&j, engine, (const char *[]){base_path, ours_path, theirs_path}, 3) &&
              sky_scene_merge(&j.comparison, j.sides[0], j.sides[1], j.sides[2], &merged, &j.err) &&
              (merged.size == 0 || sky_file_write(ours_path, sky_buf_str(&merged), &j.err));
    sky_buf_free(&merged);
    j.result.is_error = sky_json_first(j.comparison.findings) != NULL;
    j.result.code = j.result.is_error ? SKY_ERR_MERGE_CONFLICT : SKY_ERR_NONE;
    return finish(&j, ok, "conflicts");
}
