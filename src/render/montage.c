/* Pictures that are made of more than their own scene: of a posed copy of it, or with another laid over it.
 */
#include "render/capture.h"
#include "sim/display/display.h"
#include "sim/system.h"

/* Previews */

static sky_entity *twin_in(const sky_scene *scene, const sky_entity *entity)
{
    return entity ? sky_scene_get(scene, entity->id) : NULL;
}

static sky_scene *find_preview(sky_scene *scene, sky_warnings *warnings)
{
    sky_scene *copy = NULL;
    SKY_SYSTEMS_EACH(system, scene->components) {
        if (!copy && (*system)->preview)
            copy = (*system)->preview(scene, warnings);
    }
    return copy;
}

static bool draw_preview(sky_capture *capture, sky_viewport *viewport, const sky_scene *scene,
                         sky_scene *copy, sky_capture_options options, sky_error *err)
{
    sky_entity **selection = calloc(options.selection.count + 1, sizeof(sky_entity *));
    if (!selection)
        return sky_fail_memory(err);
    for (size_t i = 0; i < options.selection.count; i++)
        selection[i] = twin_in(copy, options.selection.items[i]);
    options.selection.items = selection;
    options.camera = twin_in(copy, options.camera);
    const bool ok = sky_capture_draw_alone(capture, viewport, copy, &options, err);
    for (size_t i = 0; i < capture->visible.count; i++)
        capture->visible.items[i].entity = twin_in(scene, capture->visible.items[i].entity);
    free(selection);
    return ok;
}

/* Afterimages */

static sky_scene *find_afterimage(const sky_scene *scene, const sky_sim *sim, float *opacity)
{
    sky_scene *former = NULL;
    SKY_SYSTEMS_EACH(system, scene->components) {
        if (!former && (*system)->afterimage)
            former = (*system)->afterimage(sky_system_state(sim, *system), sky_display_alpha(sim), opacity);
    }
    return former;
}

/* Each of the two is exposed for itself. */
static bool draw_both(sky_capture *capture, sky_viewport *viewport, sky_scene *scene, sky_scene *former,
                      float opacity, sky_capture_options options, sky_error *err)
{
    options.style.follows_last = false;
    const sky_capture_options plain = {options.width,
                                       options.height,
                                       options.samples,
                                       options.style,
                                       .view = options.view,
                                       .orbit = options.orbit,
                                       .scene_camera = options.scene_camera || options.camera,
                                       .skips_visible = true};
    sky_capture over = {0};
    const bool ok = sky_capture_draw_alone(&over, viewport, former, &plain, err) &&
                    sky_capture_draw_alone(capture, viewport, scene, &options, err);
    for (size_t i = 0; ok && i < (size_t)options.width * (size_t)options.height; i++)
        sky_paint_pixel(&capture->image.pixels[i], over.image.pixels[i], opacity);
    sky_capture_free(&over);
    return ok;
}

bool sky_capture_draw(sky_capture *capture, sky_viewport *viewport, sky_scene *scene,
                      const sky_capture_options *options, sky_error *err)
{
    const bool is_played = options->sim && sky_sim_scene(options->sim) == scene;
    float opacity = 0;
    sky_scene *former = is_played ? find_afterimage(scene, options->sim, &opacity) : NULL;
    if (former)
        return draw_both(capture, viewport, scene, former, opacity, *options, err);
    sky_scene *copy = is_played ? NULL : find_preview(scene, options->warnings);
    const bool ok = copy ? draw_preview(capture, viewport, scene, copy, *options, err)
                         : sky_capture_draw_alone(capture, viewport, scene, options, err);
    sky_scene_destroy(copy);
    return ok;
}
