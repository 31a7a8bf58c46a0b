#include "systems/flow/files.h"

#include "assets/catalog.h"
#include "assets/settings.h"
#include "base/suggest.h"
#include "sim/play.h"
#include "systems/flow/flow.h"

#define ENDING ".sky.json"
#define FOLDER "scenes/"

/* Settings */

static const void *parse_settings(sky_arena *arena, sky_str text, sky_error *err)
{
    sky_document file = {SKY_SETTINGS_FILE};
    if (!sky_document_parse(&file, arena, text, err))
        return NULL;
    return sky_settings_check(file.json, err) || sky_document_reject(&file, err->line, err) ? file.json
                                                                                            : NULL;
}

const sky_json *sky_flow_settings(sky_sim *sim, sky_error *err)
{
    static const sky_text_format format = {".json", parse_settings};
    static const sky_json none = {SKY_JSON_OBJECT};
    if (!sim->config.project)
        return &none;
    const sky_edition *edition = sky_sources_edition(sim, sky_str_of(SKY_SETTINGS_FILE));
    if (!edition) {
        (void)sky_fail_memory(err);
        return NULL;
    }
    if (edition->text)
        return sky_sim_read_text(sim, &format, edition->text, err);
    *err = edition->problem;
    return err->code == SKY_ERR_NOT_FOUND ? &none : NULL;
}

/* Names */

static sky_str without_start(sky_str text, const char *start)
{
    return sky_str_starts_with(text, sky_str_of(start)) ? sky_str_slice(text, strlen(start), text.size)
                                                        : text;
}

static sky_str without_ending(sky_str path)
{
    return sky_path_has_ending(path, ENDING) ? sky_str_slice(path, 0, path.size - strlen(ENDING)) : path;
}

/* By its spelling alone, since a script may ask for the current scene in every tick. */
static bool stands_for(sky_str reference, sky_str path)
{
    const sky_str stem = without_ending(without_start(sky_asset_reference_parse(reference).target, "./"));
    path = without_ending(path);
    return sky_str_equal(stem, path) || sky_str_equal(stem, without_start(path, FOLDER));
}

sky_str sky_scene_alias(const sky_json *settings, sky_str path)
{
    SKY_JSON_EACH(alias, path.size ? sky_json_get(settings, "scenes") : NULL) {
        if (stands_for(sky_json_str(alias), path))
            return sky_json_key(alias);
    }
    return path;
}

sky_str sky_source_short_name(const sky_scene_source *source)
{
    const sky_str name = without_ending(source->name);
    size_t start = name.size;
    while (start > 0 && name.data[start - 1] != '/')
        start--;
    return start < name.size ? sky_str_slice(name, start, name.size) : sky_str_of("scene");
}

sky_scene_source sky_first_source(sky_sim *sim)
{
    const sky_scene *start = sim->record.start;
    const sky_str path = sky_string_str(start->path);
    sky_error ignored;
    return (sky_scene_source){start, sky_scene_alias(sky_flow_settings(sim, &ignored), path), path};
}

/* Finding */

static bool take_if_first(sky_scene_source *source, const sky_sim *sim, sky_str path)
{
    const sky_scene *start = sim->record.start;
    if (sky_str_equal(path, sky_string_str(start->path)))
        *source = (sky_scene_source){start, .path = sky_string_str(start->path)};
    return source->scene;
}

/* Leaves the source empty when there is no such file. */
static bool try_path(sky_scene_source *source, sky_sim *sim, sky_arena *arena, const char *typed,
                     sky_warnings *warnings, sky_error *err)
{
    const char *path = sky_asset_path(sim->config.project, arena, sky_str_of(typed), err);
    if (!path || take_if_first(source, sim, sky_str_of(path)))
        return path;
    const sky_edition *edition = sky_sources_edition(sim, sky_str_of(path));
    if (!edition)
        return sky_fail_memory(err);
    if (!edition->text) {
        *err = edition->problem;
        return err->code == SKY_ERR_NOT_FOUND;
    }
    *source = (sky_scene_source){sky_sources_scene(sim, edition, warnings, err),
                                 .path = sky_string_str(edition->path)};
    return source->scene;
}

static bool search(sky_scene_source *source, sky_sim *sim, sky_arena *arena, sky_str reference,
                   sky_warnings *warnings, sky_error *err)
{
    sky_str typed;
    if (take_if_first(source, sim, reference) || !sim->config.project || reference.size == 0)
        return true;
    if (!sky_asset_target(sim->config.project, arena, reference, &typed, err))
        return false;
    const char *file = sky_arena_printf(arena, "%.*s%s", SKY_STR_ARG(typed),
                                        sky_path_has_ending(typed, ENDING) ? "" : ENDING);
    const char *in_folder = sky_arena_printf(arena, FOLDER "%s", file);
    if (arena->failed)
        return sky_fail_memory(err);
    return try_path(source, sim, arena, file, warnings, err) &&
           (source->scene || try_path(source, sim, arena, in_folder, warnings, err));
}

static bool is_scene(sky_str path)
{
    return sky_asset_type_of(path) == SKY_ASSET_SCENE;
}

static bool fail_unknown(const sky_sim *sim, const sky_json *aliases, sky_str name, sky_arena *arena,
                         sky_error *err)
{
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    SKY_JSON_EACH(alias, aliases)
        sky_suggest_offer(&suggestion, sky_json_key(alias));
    sky_asset_paths paths = {0};
    if (sim->config.project && !sky_project_scan(sim->config.project, is_scene, arena, &paths, err))
        paths.count = 0;
    for (size_t i = 0; i < paths.count; i++) {
        sky_suggest_offer(&suggestion, without_start(without_ending(sky_str_of(paths.items[i])), FOLDER));
        sky_suggest_offer(&suggestion, sky_str_of(paths.items[i]));
    }
    sky_error_set(err, SKY_ERR_NOT_FOUND, "there is no scene \"%.*s\"", SKY_STR_ARG(name));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "scene_flow_info lists the scenes and their aliases");
    return false;
}

bool sky_source_open(sky_scene_source *source, sky_sim *sim, sky_str name, sky_warnings *warnings,
                     sky_error *err)
{
    *source = (sky_scene_source){0};
    const sky_json *settings = sky_flow_settings(sim, err);
    if (!settings)
        return false;
    const sky_json *aliases = sky_json_get(settings, "scenes"), *alias = sky_json_find(aliases, name);
    const sky_str reference = alias ? sky_json_str(alias) : name;
    sky_arena arena = {0};
    bool ok = search(source, sim, &arena, reference, warnings, err) &&
              (source->scene || fail_unknown(sim, alias ? NULL : aliases, reference, &arena, err));
    sky_arena_free(&arena);
    if (ok)
        source->name = alias ? sky_json_key(alias) : sky_scene_alias(settings, source->path);
    else if (alias && err->code == SKY_ERR_NOT_FOUND)
        sky_error_prefix(err, SKY_SETTINGS_FILE ":%u: scenes.%s: ", alias->line, alias->key);
    return ok;
}
