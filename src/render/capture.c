#include "render/capture.h"

#include "assets/png.h"
#include "base/real_time.h"
#include "render/annotate.h"
#include "render/camera.h"
#include "render/lut.h"
#include "render/outline.h"
#include "render/panorama.h"
#include "sim/display/display.h"

/* A camera entity has no target, so the capture names a point this far in front of it. */
#define TARGET_DISTANCE 10.0f

static sky_entity *choose_camera(sky_scene *scene, const sky_capture_options *options)
{
    if (options->orbit)
        return NULL;
    if (options->camera)
        return options->camera;
    return options->scene_camera ? sky_primary_camera(scene) : NULL;
}

static void complete_lens(sky_lens *lens, const sky_camera *camera)
{
    if (lens->aperture == 0)
        lens->aperture = camera->aperture;
    if (lens->focus_distance == 0)
        lens->focus_distance = camera->focus_distance;
    if (lens->tilt_shift == 0)
        lens->tilt_shift = camera->tilt_shift;
}

static bool look_through(sky_render_frame *frame, const sky_scene *scene, sky_entity *camera,
                         sky_warnings *warnings)
{
    if (!sky_view_through(&frame->view, scene, frame->sim, camera, frame->width, frame->height)) {
        sky_warn(warnings, "",
                 "camera #%llu has a flat or non-finite transform, so this is the editor's view",
                 (unsigned long long)camera->id);
        return false;
    }
    const sky_camera *settings = sky_entity_component(camera, &sky_camera_def);
    frame->layers = settings->cull_mask;
    complete_lens(&frame->style.lens, settings);
    return true;
}

/* Gives the frame its view, and returns the point that it looks at. */
static sky_vec3 aim(sky_render_frame *frame, const sky_viewport *viewport, sky_scene *scene,
                    const sky_capture_options *options)
{
    float aspect = (float)frame->width / (float)frame->height;
    sky_entity *camera = choose_camera(scene, options);
    if (options->view)
        frame->view = *options->view;
    if (options->view || (camera && look_through(frame, scene, camera, options->warnings)))
        return sky_view_to_world(&frame->view, (sky_vec3){0, 0, TARGET_DISTANCE});

    const sky_orbit *orbit = options->orbit ? options->orbit : &viewport->camera;
    frame->view = sky_view_of_orbit(orbit, aspect);
    return orbit->target;
}

/* Only a lack of memory stops the picture. */
static bool do_without(const char *field, const sky_error *fault, sky_warnings *warnings)
{
    sky_warn(warnings, "environment", "%s is not used: %s%s%s", field, fault->message,
             fault->hint[0] ? "; " : "", fault->hint);
    return fault->code != SKY_ERR_OUT_OF_MEMORY;
}

/* False without memory. */
static bool fetch_environment_files(sky_render_frame *frame, const sky_scene *scene, sky_warnings *warnings)
{
    const sky_environment *environment = &scene->environment;
    const sky_str hdri = sky_string_str(environment->hdri), lut = sky_string_str(environment->lut);
    sky_error fault;
    if (!scene->project)
        return true;
    if (environment->sky_mode == SKY_SKY_HDRI && hdri.size == 0) {
        sky_warn(warnings, "environment",
                 "skyMode is hdri, but hdri names no file, so the sky is the gradient");
    } else if (environment->sky_mode == SKY_SKY_HDRI) {
        frame->panorama = sky_panorama_get(scene->project, hdri, &fault);
        if (!frame->panorama && !do_without("hdri", &fault, warnings))
            return false;
    }
    if (lut.size == 0)
        return true;
    frame->lut = sky_lut_get(scene->project, lut, &fault);
    return frame->lut || do_without("lut", &fault, warnings);
}

static bool draw(sky_capture *capture, sky_viewport *viewport, sky_render_frame *frame, sky_error *err)
{
    if (!viewport->renderer)
        viewport->renderer = sky_renderer_create(err);
    const double start = sky_real_time();
    bool ok = viewport->renderer && sky_renderer_draw(viewport->renderer, frame, &capture->image, err);
    capture->drawing_seconds = sky_real_time() - start;
    return ok;
}

/* Free the frame after a failure too. */
static bool plan(sky_capture *capture, sky_render_frame *frame, const sky_viewport *viewport,
                 sky_scene *scene, const sky_capture_options *options, sky_error *err)
{
    const double start = sky_real_time();
    *frame = (sky_render_frame){
        .layers = SKY_ALL_LAYERS,
        .width = options->width,
        .height = options->height,
        .samples = SKY_CLAMP(options->samples, 1, SKY_CAPTURE_MAX_SAMPLES),
        .style = options->style,
        .alpha = 1,
        .grid = options->overlays && scene->environment.show_grid,
        .finds_hidden = options->annotate,
    };
    if (options->sim && sky_sim_scene(options->sim) == scene) {
        frame->sim = options->sim;
        frame->alpha = sky_display_alpha(options->sim);
        frame->time = sky_display_time(options->sim);
    }
    if (scene->project)
        sky_shelf_doubt(scene->project);
    capture->target = aim(frame, viewport, scene, options);
    capture->eye = frame->view.eye;
    if (!fetch_environment_files(frame, scene, options->warnings) ||
        !sky_frame_build(frame, scene, options->warnings))
        return sky_fail_memory(err);
    capture->stats = sky_draw_counts_of(frame);
    capture->planning_seconds = sky_real_time() - start;
    return true;
}

bool sky_capture_plan(sky_capture *capture, const sky_viewport *viewport, sky_scene *scene,
                      const sky_capture_options *options, sky_error *err)
{
    sky_render_frame frame;
    bool ok = plan(capture, &frame, viewport, scene, options, err);
    sky_frame_free(&frame);
    return ok;
}

bool sky_capture_draw_alone(sky_capture *capture, sky_viewport *viewport, sky_scene *scene,
                            const sky_capture_options *options, sky_error *err)
{
    if (!sky_image_create(&capture->image, options->width, options->height, err))
        return false;

    sky_render_frame frame;
    bool ok = plan(capture, &frame, viewport, scene, options, err) && draw(capture, viewport, &frame, err);
    if (ok && !options->skips_visible)
        ok = sky_visible_find(&capture->visible, &frame) || sky_fail_memory(err);
    if (ok && options->overlays && options->selection.count > 0)
        ok = sky_outline(&capture->image, viewport->renderer, &frame, options->selection, err);
    sky_frame_free(&frame);

    if (ok && options->annotate)
        capture->labeled = sky_annotate(&capture->image, &capture->visible);
    if (!ok)
        sky_capture_free(capture);
    return ok;
}

bool sky_capture_take(sky_capture *capture, sky_viewport *viewport, sky_scene *scene,
                      const sky_capture_options *options, sky_error *err)
{
    if (sky_capture_draw(capture, viewport, scene, options, err) &&
        sky_png_encode(&capture->image, &capture->png, err))
        return true;
    sky_capture_free(capture);
    return false;
}

void sky_capture_free(sky_capture *capture)
{
    sky_image_free(&capture->image);
    sky_buf_free(&capture->png);
    sky_array_free(&capture->visible);
    *capture = (sky_capture){0};
}
