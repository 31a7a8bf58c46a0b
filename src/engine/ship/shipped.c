/* The engine's part in a game that has been shipped. */
#include <skywalker/ship.h>

#include "assets/settings.h"
#include "engine/engine.h"
#include "engine/ship/bundle.h"
#include "media/texture.h"

static bool take_up(sky_workspace *workspace, const char *folder, const sky_json *manifest, sky_arena *arena,
                    sky_error *err)
{
    const sky_json *module = sky_json_get(manifest, "module");
    free(workspace->project.bundle);
    workspace->project.bundle = sky_str_copy(sky_str_of(folder));
    return (workspace->project.bundle || sky_fail_memory(err)) &&
           (!module ||
            sky_modules_load_shipped(workspace, sky_json_str(module).data,
                                     sky_arena_printf(arena, "%s/" SKY_BUNDLE_MODULE, folder), err));
}

const SkyReply *sky_use_bundle(SkyEngine *engine, const char *folder)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_arena arena = {0};
    sky_error err;
    folder = folder && *folder ? folder : ".";
    const sky_json *manifest = sky_bundle_read_manifest(folder, &arena, &err);
    const SkyReply *reply = manifest && take_up(engine->workspace, folder, manifest, &arena, &err)
                                ? sky_reply_of_text(sky_json_str(sky_json_get(manifest, "version")).data)
                                : sky_reply_of_error(&err);
    sky_arena_free(&arena);
    return reply;
}

/* An image that is not square stands in the middle. */
static void fit_icon(const sky_texture *image, uint32_t *pixels)
{
    const int side = SKY_MAX(image->width, image->height);
    for (int i = 0; i < SKY_ICON_SIDE * SKY_ICON_SIDE; i++) {
        const int x = i % SKY_ICON_SIDE * side / SKY_ICON_SIDE - (side - image->width) / 2;
        const int y = i / SKY_ICON_SIDE * side / SKY_ICON_SIDE - (side - image->height) / 2;
        const bool is_inside = x >= 0 && x < image->width && y >= 0 && y < image->height;
        const uint32_t texel =
            is_inside ? ((const uint32_t *)image->texels)[(size_t)y * image->width + x] : 0;
        memcpy(&pixels[i], &texel, sizeof texel);
    }
}

int sky_read_icon(SkyEngine *engine, void *pixels)
{
    if (!engine || !pixels)
        return false;
    const sky_project *project = &engine->workspace->project;
    sky_arena arena = {0};
    sky_game_settings settings;
    sky_error unused;
    const sky_json *icon =
        sky_settings_read(project, &arena, &settings, &unused) ? sky_json_get(settings.json, "icon") : NULL;
    const sky_texture *image = icon ? sky_texture_get(project, sky_json_str(icon), &unused) : NULL;
    sky_arena_free(&arena);
    if (!image || image->format != SKY_TEXELS_RGBA)
        return false;
    fit_icon(image, pixels);
    return true;
}
