/* Building a game: it is put together and tried beside its place, which it takes only when all is well. */
#include <errno.h>
#include <skywalker/ship.h>
#include <stdio.h>
#include <unistd.h>

#include "assets/path_walk.h"
#include "base/file.h"
#include "engine/engine.h"
#include "engine/ship/plan.h"

typedef struct build {
    sky_arena *arena;
    sky_warnings warnings;
    unsigned flags;
    sky_ship_plan plan;
    const char *folder, *archive; /* absolute; the second may be NULL */
    uint64_t bytes;
    sky_json *check;
} build;

/* Where it goes */

static bool is_passed_over(sky_str path)
{
    while (path.size > 0) {
        const sky_str name = sky_str_split(&path, "/");
        if (sky_str_is(name, "build") || sky_str_starts_with(name, sky_str_of(".")))
            return true;
    }
    return false;
}

/* Among the project's own files, the copies would claim the guids of their originals. */
static bool check_apart(const build *b, const sky_project *project, sky_error *err)
{
    sky_buf shown = {0};
    sky_project_show(project, b->folder, &shown);
    const sky_str path = sky_buf_str(&shown);
    const bool is_apart =
        (path.data[0] == '/' || is_passed_over(path)) && !sky_path_within(b->folder, project->root);
    sky_buf_free(&shown);
    if (is_apart)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_PATH, "%s would mix the shipped game with the project's files",
                  b->folder);
    return sky_hint(err, "name a folder in the project's build/, or one elsewhere");
}

static bool choose_place(build *b, const sky_project *project, const char *wanted, sky_error *err)
{
    char here[PATH_MAX];
    if (!wanted)
        wanted = sky_arena_printf(b->arena, "%s/build/%s", project->root, b->plan.top);
    if (!getcwd(here, sizeof here))
        return sky_file_fail("find", "the working directory", err);
    sky_path_walk walk = {here};
    if (!sky_path_walk_to(&walk, sky_str_of(wanted)))
        return sky_fail(err, SKY_ERR_INVALID_PATH, "the path %s: \"%s\"", walk.problem, wanted);
    b->folder = sky_arena_text(b->arena, sky_str_of(walk.reached));
    b->archive = b->flags & SKY_BUILD_NO_ARCHIVE ? NULL : sky_arena_printf(b->arena, "%s.tar.gz", b->folder);
    return (!b->arena->failed || sky_fail_memory(err)) && check_apart(b, project, err) &&
           sky_bundle_may_replace(b->folder, b->arena, err) &&
           (!b->archive || sky_archive_may_replace(b->archive, err));
}

/* Writing */

static bool try_out(build *b, const char *folder, sky_error *err)
{
    if (b->flags & SKY_BUILD_NO_CHECK)
        return true;
    b->check = sky_bundle_try(sky_arena_printf(b->arena, "%s/%s", folder, b->plan.program), b->arena, err);
    SKY_JSON_EACH(warning, sky_json_get(b->check, "warnings"))
        sky_warn(&b->warnings, "the check", "%s", sky_json_str(warning).data);
    return b->check;
}

static bool replace_folder(const char *folder, const char *fresh, const char *old, sky_error *err)
{
    if (rename(folder, old) != 0 && errno != ENOENT)
        return sky_file_fail("replace", folder, err);
    if (rename(fresh, folder) == 0)
        return true;
    sky_file_fail("replace", folder, err);
    rename(old, folder);
    return false;
}

static bool write_in(build *b, const char *scratch, sky_error *err)
{
    const char *fresh = sky_arena_printf(b->arena, "%s/%s", scratch, b->plan.top),
               *old = sky_arena_printf(b->arena, "%s/old", scratch),
               *archive = sky_arena_printf(b->arena, "%s/archive", scratch);
    return (!b->arena->failed || sky_fail_memory(err)) &&
           sky_bundle_write(&b->plan.bundle, fresh, &b->bytes, err) && try_out(b, fresh, err) &&
           (!b->archive || sky_archive_write(&b->plan.bundle, b->plan.top, archive, err)) &&
           replace_folder(b->folder, fresh, old, err) &&
           (!b->archive || rename(archive, b->archive) == 0 || sky_file_fail("write", b->archive, err));
}

static bool write_all(build *b, sky_error *err)
{
    const sky_str parent = {b->folder, (size_t)(strrchr(b->folder, '/') + 1 - b->folder)};
    const char *above = sky_arena_text(b->arena, parent);
    char *scratch = (char *)sky_arena_printf(b->arena, "%s.skywalker-build-XXXXXX", above);
    if (b->arena->failed)
        return sky_fail_memory(err);
    if (!sky_make_folders(above, err))
        return false;
    if (!mkdtemp(scratch))
        return sky_file_fail("write in", above, err);
    const bool ok = write_in(b, scratch, err);
    sky_remove_folder(scratch);
    return ok;
}

/* The report */

static sky_json *keys_of(sky_arena *arena, const sky_json *object)
{
    sky_json *keys = sky_json_array(arena);
    SKY_JSON_EACH(member, object)
        sky_json_push(keys, sky_json_text(arena, member->key));
    return keys;
}

static void list_files(const sky_usage *usage, sky_json *json)
{
    sky_json *assets = sky_json_add(json, "assets", sky_json_object(usage->arena));
    for (size_t i = 0; i < usage->files.count; i++)
        sky_json_add(assets, usage->files.items[i].path,
                     sky_json_text(usage->arena, usage->files.items[i].used_by));
    sky_json *left_out = sky_json_add(json, "left_out", sky_json_array(usage->arena));
    for (size_t i = 0; i < usage->all.count; i++)
        if (!sky_usage_has(usage, usage->all.items[i]))
            sky_json_push(left_out, sky_json_text(usage->arena, usage->all.items[i]));
}

static sky_json *report_json(const build *b)
{
    sky_arena *arena = b->arena;
    const sky_bundle *bundle = &b->plan.bundle;
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "name", sky_json_text(arena, b->plan.title));
    sky_json_add(json, "version", sky_json_text(arena, b->plan.version));
    sky_json_add(json, "folder", sky_json_text(arena, b->folder));
    sky_json_add(json, "program",
                 sky_json_text(arena, sky_arena_printf(arena, "%s/%s", b->folder, b->plan.program)));
    sky_json_add(json, "archive", b->archive ? sky_json_text(arena, b->archive) : sky_json_null(arena));
    list_files(&b->plan.usage, json);
    sky_json_add(json, "libraries", keys_of(arena, bundle->libraries));
    sky_json_add(json, "fonts", keys_of(arena, bundle->fonts));
    sky_json_add(json, "host_libraries", bundle->host_libraries);
    sky_json_add(json, "bytes", sky_json_uint(arena, b->bytes));
    sky_json_add(json, "check", b->check ? b->check : sky_json_null(arena));
    sky_json_add(json, "warnings", sky_warnings_to_json(&b->warnings));
    return json;
}

static const char *report_text(const build *b, const sky_json *json)
{
    const bool is_dry = b->flags & SKY_BUILD_DRY_RUN;
    const sky_bundle *bundle = &b->plan.bundle;
    sky_buf text = {0};
    SKY_JSON_EACH(asset, is_dry ? sky_json_get(json, "assets") : NULL)
        sky_buf_printf(&text, "ships: %s (for %s)\n", asset->key, asset->string);
    SKY_JSON_EACH(path, sky_json_get(json, "left_out"))
        sky_buf_printf(&text, "left out: %s\n", path->string);
    sky_buf_printf(&text, "%s %s: %zu of the project's files, %u libraries and %u fonts\n", b->plan.title,
                   b->plan.version, b->plan.usage.files.count, bundle->libraries->size, bundle->fonts->size);
    if (b->check)
        sky_buf_puts(&text, "it plays and draws from its own folder\n");
    if (is_dry)
        sky_buf_printf(&text, "would write %s", b->folder);
    else
        sky_buf_printf(&text, "wrote %s/%s (%u MB in all)", b->folder, b->plan.program,
                       (unsigned)((b->bytes + 500000) / 1000000));
    if (b->archive)
        sky_buf_printf(&text, "\n%s %s", is_dry ? "would write" : "wrote", b->archive);
    const char *kept = sky_arena_text(b->arena, sky_buf_str(&text));
    b->arena->failed |= text.failed;
    sky_buf_free(&text);
    return kept;
}

/* The warnings stay, since one of them often says why the check has failed. */
static sky_result failure(const build *b, const sky_error *err)
{
    sky_result result = sky_result_of_error(err);
    sky_json_add(result.json, "warnings", sky_json_copy(&result.arena, sky_warnings_to_json(&b->warnings)));
    return result;
}

const SkyReply *sky_build_game(SkyEngine *engine, const char *player, const char *folder, unsigned flags)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_result result = {0};
    build b = {&result.arena, {&result.arena}, flags};
    sky_error err;
    const bool ok = (player || sky_fail(&err, SKY_ERR_INVALID_ARGUMENTS, "a game needs a player")) &&
                    sky_ship_plan_make(&b.plan, engine->workspace, player, flags & SKY_BUILD_DRY_RUN,
                                       &b.warnings, &err) &&
                    choose_place(&b, &engine->workspace->project, folder, &err) &&
                    ((flags & SKY_BUILD_DRY_RUN) || write_all(&b, &err));
    if (ok) {
        result.json = report_json(&b);
        result.text = report_text(&b, result.json);
    } else {
        const sky_result failed = failure(&b, &err);
        sky_arena_free(&result.arena);
        result = failed;
    }
    sky_ship_plan_free(&b.plan);
    return sky_reply_of(result);
}
