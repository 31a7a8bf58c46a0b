#include "engine/ship/plan.h"

#include <skywalker/ship.h>
#include <sys/utsname.h>

#include "assets/settings.h"
#include "media/texture.h"

/* Names */

static const char *setting(const sky_ship_plan *plan, const char *key, const char *otherwise)
{
    const sky_str text = sky_json_str(sky_json_get(plan->usage.settings, key));
    return text.size > 0 ? text.data : otherwise;
}

/* One name of a file, which needs no quotes in a shell. */
static const char *plain(sky_arena *arena, const char *text)
{
    char *name = (char *)sky_arena_text(arena, sky_str_of(text));
    for (char *c = name; *c; c++) {
        const bool is_letter = (sky_lower(*c) >= 'a' && sky_lower(*c) <= 'z') || (unsigned char)*c > 0x7f;
        if (!is_letter && !sky_is_digit(*c) && (c == name || !strchr(".+-", *c)))
            *c = '_';
    }
    return name;
}

static void choose_names(sky_ship_plan *plan)
{
    static const char *const taken[] = {SKY_BUNDLE_PROJECT, SKY_BUNDLE_MANIFEST, "lib", "fonts",
                                        "licenses",         "README.txt"};
    sky_arena *arena = plan->bundle.arena;
    const char *folder = strrchr(plan->usage.project->root, '/') + 1;
    plan->id = setting(plan, "id", *folder ? folder : "game");
    plan->title = setting(plan, "title", plan->id);
    plan->version = setting(plan, "version", "1.0.0");
    plan->program = plain(arena, plan->id);
    struct utsname system = {0};
    uname(&system);
    plan->top =
        sky_arena_printf(arena, "%s-%s-linux-%s", plan->program, plain(arena, plan->version), system.machine);
    for (size_t i = 0; i < SKY_COUNT(taken); i++)
        if (strcmp(plan->program, taken[i]) == 0)
            plan->program = sky_arena_printf(arena, "%s-game", plan->program);
}

/* Contents */

/* Also frees the buffer. */
static void add_text(sky_bundle *bundle, const char *path, sky_buf *text)
{
    sky_bundle_add(bundle,
                   (sky_bundle_entry){path, .text = sky_arena_text(bundle->arena, sky_buf_str(text))});
    bundle->arena->failed |= text->failed;
    sky_buf_free(text);
}

static void add_json(sky_bundle *bundle, const char *path, const sky_json *json)
{
    sky_buf text = {0};
    sky_json_write_pretty(&text, json, 0);
    sky_buf_put(&text, '\n');
    add_text(bundle, path, &text);
}

/* The files of outer mounts become plain folders, and the project's folder loses the name that stood in for
 * an id. Otherwise game.json stays as it is, since a replay knows it by its hash. */
static void add_settings(sky_ship_plan *plan)
{
    const sky_usage *usage = &plan->usage;
    const sky_json *mounts = sky_json_get(usage->settings, "mounts");
    if (setting(plan, "id", NULL) && (!mounts || sky_json_equal(mounts, usage->inner_mounts)))
        return;
    sky_json *settings = sky_json_copy(usage->arena, usage->settings);
    sky_json_remove(settings, sky_str_of("id"));
    sky_json_remove(settings, sky_str_of("mounts"));
    sky_json_add(settings, "id", sky_json_text(usage->arena, plan->id));
    if (sky_json_first(usage->inner_mounts))
        sky_json_add(settings, "mounts", sky_json_copy(usage->arena, usage->inner_mounts));
    add_json(&plan->bundle, SKY_BUNDLE_PROJECT "/" SKY_SETTINGS_FILE, settings);
}

static const char *link_of(const sky_used_file *file, sky_arena *arena)
{
    const char *target = file->real;
    for (const char *slash = file->path; (slash = strchr(slash, '/')); slash++)
        target = sky_arena_printf(arena, "../%s", target);
    return target;
}

static void add_assets(sky_ship_plan *plan)
{
    sky_arena *arena = plan->bundle.arena;
    add_settings(plan);
    for (size_t i = 0; i < plan->usage.files.count; i++) {
        const sky_used_file *file = &plan->usage.files.items[i];
        const bool is_link = strcmp(file->path, file->real) != 0;
        sky_bundle_add(&plan->bundle,
                       (sky_bundle_entry){sky_arena_printf(arena, SKY_BUNDLE_PROJECT "/%s", file->path),
                                          .source = is_link ? NULL : file->source,
                                          .link = is_link ? link_of(file, arena) : NULL});
    }
}

static bool check_icon(const sky_ship_plan *plan, sky_error *err)
{
    const char *icon = setting(plan, "icon", NULL);
    if (!icon || sky_texture_get(plan->usage.project, sky_str_of(icon), err))
        return true;
    sky_error_prefix(err, SKY_SETTINGS_FILE ":%u: icon: ", sky_json_get(plan->usage.settings, "icon")->line);
    return false;
}

/* Without permission this fails, since the game would not be the same without its module. */
static bool add_module(sky_ship_plan *plan, sky_workspace *workspace, sky_error *err)
{
    if (!sky_modules_refresh(workspace, err))
        return false;
    const sky_loaded_module *loaded = workspace->modules.current;
    if (loaded) {
        sky_bundle_add(&plan->bundle, (sky_bundle_entry){SKY_BUNDLE_MODULE, true, loaded->path});
        sky_json_add(plan->manifest, "module", sky_json_text(plan->bundle.arena, loaded->name));
    }
    return true;
}

static void add_readme(sky_ship_plan *plan)
{
    sky_buf text = {0};
    sky_buf_printf(&text, "%s %s\n", plan->title, plan->version);
    if (setting(plan, "copyright", NULL))
        sky_buf_printf(&text, "%s\n", setting(plan, "copyright", ""));
    if (setting(plan, "pitch", NULL))
        sky_buf_printf(&text, "\n%s\n", setting(plan, "pitch", ""));
    sky_buf_printf(&text,
                   "\nRun ./%s to play. F11 fills the screen, and --help lists the options.\n"
                   "It needs a Linux desktop with OpenGL 3.3. Saved games go under ~/.local/share.\n"
                   "licenses/ has the terms of the libraries and fonts that come with it.\n",
                   plan->program);
    add_text(&plan->bundle, "README.txt", &text);
}

/* The manifest */

static void begin_manifest(sky_ship_plan *plan)
{
    sky_arena *arena = plan->bundle.arena;
    plan->manifest = sky_json_object(arena);
    sky_json_add(plan->manifest, "format", sky_json_text(arena, SKY_BUNDLE_FORMAT));
    sky_json_add(plan->manifest, "id", sky_json_text(arena, plan->id));
    sky_json_add(plan->manifest, "bundleId", sky_json_text(arena, setting(plan, "bundleId", plan->id)));
    sky_json_add(plan->manifest, "version", sky_json_text(arena, plan->version));
    sky_json_add(plan->manifest, "engine", sky_json_text(arena, SKY_VERSION));
    sky_json_add(plan->manifest, "program", sky_json_text(arena, plan->program));
}

static void end_manifest(sky_ship_plan *plan)
{
    sky_bundle *bundle = &plan->bundle;
    sky_json_add(plan->manifest, "hostLibraries", sky_json_copy(bundle->arena, bundle->host_libraries));
    sky_json *files = sky_json_add(plan->manifest, "files", sky_json_array(bundle->arena));
    sky_json_push(files, sky_json_text(bundle->arena, SKY_BUNDLE_MANIFEST));
    for (size_t i = 0; i < bundle->entries.count; i++)
        sky_json_push(files, sky_json_text(bundle->arena, bundle->entries.items[i].path));
    add_json(bundle, SKY_BUNDLE_MANIFEST, plan->manifest);
}

bool sky_ship_plan_make(sky_ship_plan *plan, sky_workspace *workspace, const char *player, bool is_dry,
                        sky_warnings *warnings, sky_error *err)
{
    sky_arena *arena = warnings->arena;
    sky_game_settings settings;
    if (!sky_settings_read(&workspace->project, arena, &settings, err))
        return false;
    sky_shelf_doubt(&workspace->project);
    plan->usage = (sky_usage){&workspace->project, settings.json, arena, warnings};
    plan->bundle = (sky_bundle){arena, warnings};
    choose_names(plan);
    begin_manifest(plan);
    sky_bundle_add(&plan->bundle, (sky_bundle_entry){plan->program, true, player});
    if (!sky_usage_trace(&plan->usage, err) || !check_icon(plan, err) || !add_module(plan, workspace, err) ||
        !sky_bundle_add_runtime(&plan->bundle, &plan->usage, err))
        return false;
    add_assets(plan);
    add_readme(plan);
    if (!is_dry)
        sky_bundle_add_licenses(&plan->bundle);
    end_manifest(plan);
    return !arena->failed || sky_fail_memory(err);
}

void sky_ship_plan_free(sky_ship_plan *plan)
{
    sky_usage_free(&plan->usage);
    sky_array_free(&plan->bundle.entries);
}
