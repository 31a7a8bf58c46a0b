/* Small pictures of prefabs, models, materials and images, each drawn in a scene of its own. */
#include "assets/catalog.h"
#include "base/base64.h"
#include "editor/asks/ask.h"
#include "media/image/write_jpeg.h"
#include "media/texture.h"
#include "render/capture.h"
#include "scene/prefab/prefab.h"
#include "scene/record.h"

enum { SIDE = 128, SAMPLES = 4, QUALITY = 90 };

static const char studio[] =
    "{\"skyMode\": \"gradient\", \"skyTop\": \"#343944\", \"skyHorizon\": \"#343944\","
    " \"ground\": \"#343944\", \"ambient\": 2.5, \"fogDensity\": 0, \"sunSize\": 0.1,"
    " \"sunAzimuth\": -10, \"sunElevation\": 50, \"clouds\": 0, \"vignette\": 0,"
    " \"bloomIntensity\": 0}";

/* An entity whose mesh has this shape, and one more field. */
static sky_entity *add_mesh(sky_scene *scene, sky_arena *arena, const char *shape, const char *field,
                            const char *value, sky_error *err)
{
    sky_json *patch = sky_json_object(arena);
    sky_json *mesh = sky_json_add(sky_json_add(patch, "components", sky_json_object(arena)), "mesh",
                                  sky_json_object(arena));
    sky_json_add(mesh, "mesh", sky_json_text(arena, shape));
    sky_json_add(mesh, "color", sky_json_text(arena, "#ffffff"));
    sky_json_add(mesh, field, sky_json_text(arena, value));
    sky_entity *entity = sky_entity_create(scene, sky_str_of("Subject"), err);
    return entity && sky_entity_patch(scene, entity, patch, NULL, err) ? entity : NULL;
}

static sky_entity *add_prefab(sky_scene *scene, const char *path, sky_error *err)
{
    sky_prefab *prefab = sky_prefab_load(scene, sky_str_of(path), NULL, err);
    sky_entity *root = prefab ? sky_prefab_instantiate(scene, prefab, sky_str_of(""), NULL, err) : NULL;
    sky_prefab_free(prefab);
    return root;
}

static sky_entity *add_image(sky_scene *scene, sky_arena *arena, const char *path, sky_error *err)
{
    const sky_texture *texture = sky_texture_get(scene->project, sky_str_of(path), err);
    sky_entity *entity = texture ? add_mesh(scene, arena, "quad", "texture", path, err) : NULL;
    sky_mesh *mesh = entity ? sky_entity_edit_component(scene, entity, &sky_mesh_def, err) : NULL;
    sky_transform *transform = mesh ? sky_entity_edit_transform(scene, entity, err) : NULL;
    if (!transform)
        return NULL;
    mesh->unlit = true;
    mesh->alpha_cutoff = 0.5f;
    const float longest = (float)SKY_MAX(texture->width, texture->height);
    transform->scale = (sky_vec3){(float)texture->width / longest, (float)texture->height / longest, 1};
    return entity;
}

static sky_entity *add_subject(sky_scene *scene, sky_arena *arena, const char *path, sky_error *err)
{
    switch (sky_asset_type_of(sky_str_of(path))) {
    case SKY_ASSET_PREFAB:
        return add_prefab(scene, path, err);
    case SKY_ASSET_MESH:
        return add_mesh(scene, arena, sky_arena_printf(arena, "asset:%s", path), "material", "", err);
    case SKY_ASSET_MATERIAL:
        return add_mesh(scene, arena, "sphere", "material", path, err);
    case SKY_ASSET_TEXTURE:
        return add_image(scene, arena, path, err);
    default:
        sky_error_set(err, SKY_ERR_UNSUPPORTED, "%s has no picture", path);
        return NULL;
    }
}

static bool photograph(sky_ask *ask, sky_scene *scene, const char *path, sky_capture *capture, sky_error *err)
{
    const sky_json *lighting = sky_json_parse(ask->arena, sky_str_of(studio), err);
    sky_entity *subject = lighting && sky_environment_patch(scene, lighting, NULL, err)
                              ? add_subject(scene, ask->arena, path, err)
                              : NULL;
    if (!subject)
        return false;
    sky_orbit orbit = SKY_ORBIT_DEFAULT;
    orbit.fov = 30;
    if (sky_asset_type_of(sky_str_of(path)) == SKY_ASSET_TEXTURE)
        orbit.yaw = orbit.pitch = 0;
    sky_orbit_frame(&orbit, scene, subject, 1);
    const sky_capture_options options = {
        SIDE, SIDE, SAMPLES, {.quality = SKY_QUALITY_BALANCED}, .orbit = &orbit, .skips_visible = true};
    return sky_capture_draw(capture, &ask->workspace->viewport, scene, &options, err);
}

bool sky_ask_thumbnail(sky_ask *ask, sky_error *err)
{
    sky_workspace *workspace = ask->workspace;
    const char *path = sky_asset_find(&workspace->project, ask->arena, sky_ask_text(ask, "path"), err);
    if (!path)
        return false;
    sky_scene *scene = sky_scene_create(&workspace->heap, workspace->components);
    if (!scene)
        return sky_fail_memory(err);
    scene->project = &workspace->project;

    sky_capture capture = {0};
    sky_buf jpeg = {0}, text = {0};
    bool ok = photograph(ask, scene, path, &capture, err) &&
              (sky_jpeg_encode(&capture.image, QUALITY, &jpeg) || sky_fail_memory(err));
    sky_base64_encode(&text, sky_buf_str(&jpeg));
    sky_json_add(ask->result, "jpeg", sky_json_string(ask->arena, sky_buf_str(&text)));
    ok = ok && (!text.failed || sky_fail_memory(err));
    sky_buf_free(&text);
    sky_buf_free(&jpeg);
    sky_capture_free(&capture);
    sky_scene_destroy(scene);
    return ok;
}
