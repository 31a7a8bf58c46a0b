/* Finding what to test in a file or a folder. */
#include "assets/catalog.h"
#include "base/text.h"
#include "scene/prefab/prefab.h"
#include "scene/scene_file.h"
#include "tools/test_run.h"
#include "value/convert.h"

enum { MAX_SCRIPT_SIZE = 4 * SKY_MAX_SOURCE_SIZE }; /* as UTF-16; the compiler has the real limit */

typedef struct search {
    sky_test_run *run;
    sky_index attached; /* the files that behaviors name, by the hash of their path */
} search;

/* Remembers a key, and tells whether it is new. */
static bool is_new(search *s, sky_index *seen, uint64_t key)
{
    if (sky_index_get(seen, key | 1))
        return false;
    s->run->arena->failed |= !sky_index_put(seen, key | 1, s);
    return true;
}

/* Scenes and prefabs */

static uint64_t code_key(const sky_behavior *behavior)
{
    const sky_string *file = sky_behavior_file(behavior);
    return sky_hash_text(sky_string_str(file ? file : behavior->source));
}

static uint64_t setting_key(const sky_entity *entity, const sky_behavior *behavior)
{
    sky_hasher hasher = {0};
    sky_hash_uint(&hasher, code_key(behavior));
    SKY_TABLE_EACH(slot, &entity->vars) {
        sky_hash_str(&hasher, sky_string_str(entity->vars.keys[slot]));
        sky_value_hash(&hasher, entity->vars.values[slot]);
    }
    return sky_hash_finish(&hasher);
}

/* The behaviors of one scene or prefab. */
typedef struct cast {
    const sky_scene *scene;
    sky_sandbox_mode mode;
    const char *shown;
    sky_index first_suites; /* by code_key */
    sky_index settings;
} cast;

/* A hundred coins with one script and the same vars are tested once. What is disabled is tested only when
 * nothing else has its code. */
static bool test_behavior(search *s, cast *c, const sky_entity *entity, const sky_behavior *behavior,
                          bool runs, sky_error *err)
{
    sky_test_run *run = s->run;
    uint64_t code = code_key(behavior) | 1;
    const sky_suite *first = sky_index_get(&c->first_suites, code);
    if ((first && (!runs || !sky_json_first(first->tests))) ||
        !is_new(s, &c->settings, setting_key(entity, behavior)))
        return true;
    if (sky_behavior_file(behavior))
        is_new(s, &s->attached, code);
    const char *name = sky_arena_printf(run->arena, "%s: %s/%s", c->shown, sky_string_text(entity->name),
                                        sky_string_text(behavior->name));
    return sky_test_subject(run, &(sky_subject){sky_behavior_text_of(behavior), c->scene, entity, c->mode},
                            name, err) &&
           (first || sky_index_put(&c->first_suites, code, run->last) || sky_fail_memory(err));
}

static bool test_those(search *s, cast *c, bool that_run, sky_error *err)
{
    SKY_SCENE_EACH(entity, c->scene) {
        for (size_t i = 0; i < entity->behaviors.count; i++) {
            const sky_behavior *behavior = &entity->behaviors.items[i];
            if ((entity->active && behavior->enabled) == that_run &&
                !test_behavior(s, c, entity, behavior, that_run, err))
                return false;
        }
    }
    return true;
}

static bool test_cast(search *s, cast c, sky_error *err)
{
    bool ok = test_those(s, &c, true, err) && test_those(s, &c, false, err);
    sky_index_free(&c.first_suites);
    sky_index_free(&c.settings);
    return ok;
}

static bool test_scene(search *s, sky_str bytes, const char *shown, sky_error *err)
{
    sky_workspace *workspace = s->run->workspace;
    sky_scene *scene =
        sky_scene_load(&workspace->heap, workspace->components, &workspace->project, bytes, shown, NULL, err);
    bool ok = scene && sky_scene_set_path(scene, sky_str_of(shown), err) &&
              test_cast(s, (cast){scene, SKY_SANDBOX_SCENE, shown}, err);
    sky_scene_destroy(scene);
    return ok;
}

static bool test_prefab(search *s, sky_str bytes, const char *shown, sky_error *err)
{
    sky_workspace *workspace = s->run->workspace;
    sky_prefab *prefab = sky_prefab_parse(workspace->scene, bytes, shown, NULL, err);
    if (prefab)
        prefab->nodes->project = &workspace->project;
    bool ok = prefab && test_cast(s, (cast){prefab->nodes, SKY_SANDBOX_ENTITY, shown}, err);
    sky_prefab_free(prefab);
    return ok;
}

/* Files and folders */

static bool test_script(search *s, sky_buf *bytes, const char *shown, sky_error *err)
{
    if (!sky_text_decode(bytes, err)) {
        sky_error_prefix(err, "%s:%u: ", shown, err->line);
        return false;
    }
    const sky_subject subject = {{sky_str_of("Script"), .source = sky_buf_str(bytes)},
                                 s->run->workspace->scene,
                                 NULL,
                                 SKY_SANDBOX_ISOLATED};
    return sky_test_subject(s->run, &subject, shown, err);
}

static bool test_file(search *s, const char *absolute, const char *shown, sky_error *err)
{
    sky_asset_type type = sky_asset_type_of(sky_str_of(shown));
    sky_buf bytes = {0};
    bool ok = sky_staging_read(&s->run->workspace->project.staged, absolute,
                               type == SKY_ASSET_SCRIPT ? MAX_SCRIPT_SIZE : SKY_JSON_MAX_SIZE, &bytes, err) &&
              (type == SKY_ASSET_SCRIPT   ? test_script(s, &bytes, shown, err)
               : type == SKY_ASSET_PREFAB ? test_prefab(s, sky_buf_str(&bytes), shown, err)
                                          : test_scene(s, sky_buf_str(&bytes), shown, err));
    sky_buf_free(&bytes);
    return ok;
}

/* One bad file does not keep the others from being tested. */
static bool test_asset(search *s, const char *path, sky_error *err)
{
    sky_buf absolute = {0};
    bool ok = (sky_project_resolve(&s->run->workspace->project, sky_str_of(path), &absolute, err) &&
               test_file(s, absolute.data, path, err)) ||
              sky_test_unreadable(s->run, path, err) || sky_fail_memory(err);
    sky_buf_free(&absolute);
    return ok;
}

static bool lies_in(sky_str path, sky_str folder)
{
    return folder.size == 0 || (sky_str_starts_with(path, folder) && path.data[folder.size] == '/');
}

/* Scripts come last, since one that a behavior names has been tested where it is attached. */
static bool test_folder(search *s, const char *absolute, const char *shown, sky_error *err)
{
    static const sky_asset_type types[] = {SKY_ASSET_SCENE, SKY_ASSET_PREFAB, SKY_ASSET_SCRIPT};
    const sky_project *project = &s->run->workspace->project;
    const char *folder = strcmp(absolute, project->root) == 0 ? "" : sky_project_relative(project, absolute);
    if (folder[0] == '/')
        return sky_fail(err, SKY_ERR_INVALID_PATH, "the folder %s is not part of the project %s", shown,
                        project->root);
    sky_asset_paths paths;
    bool ok = sky_asset_scan(project, s->run->arena, &paths, err);
    for (size_t t = 0; t < SKY_COUNT(types); t++) {
        for (size_t i = 0; ok && i < paths.count; i++) {
            sky_str path = sky_str_of(paths.items[i]);
            if (sky_asset_type_of(path) == types[t] && lies_in(path, sky_str_of(folder)) &&
                !sky_index_get(&s->attached, sky_hash_text(path) | 1))
                ok = test_asset(s, path.data, err);
        }
    }
    return ok;
}

bool sky_test_path(sky_test_run *run, const char *absolute, const char *shown, sky_error *err)
{
    sky_file_kind kind = sky_staging_status(&run->workspace->project.staged, absolute).kind;
    if (kind == SKY_FILE_ABSENT)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "there is no file or folder %s", shown);
    sky_asset_type type = sky_asset_type_of(sky_str_of(shown));
    if (kind != SKY_FILE_FOLDER && type != SKY_ASSET_SCRIPT && type != SKY_ASSET_SCENE &&
        type != SKY_ASSET_PREFAB) {
        sky_error_set(err, SKY_ERR_INVALID_PATH, "%s holds no tests", shown);
        return sky_hint(err, "name a .wander, .sky.json or .prefab.json file, or a folder");
    }
    search s = {run};
    bool ok =
        kind == SKY_FILE_FOLDER ? test_folder(&s, absolute, shown, err) : test_file(&s, absolute, shown, err);
    sky_index_free(&s.attached);
    return ok;
}
