/* Between passes, depth testing and blending are off and depth writing is on. */
#include "render/gl/renderer.h"

#include <stdio.h>

#include "render/gl/context.h"
#include "render/gl/darkroom.h"
#include "render/gl/depth_pass.h"
#include "render/gl/identity_pass.h"
#include "render/gl/mirror_pass.h"
#include "render/gl/scene_pass.h"
#include "render/gl/sketch_pass.h"

/* What every driver offers, llvmpipe included. More samples come from drawing again, slightly shifted. */
enum { MULTISAMPLES = 4 };

struct sky_renderer {
    sky_gl_context context;
    char name[128];
    int multisamples;
    sky_gl_geometry geometry;
    sky_gl_shadow_pass shadows;
    sky_gl_textures textures;
    sky_gl_environment environment;
    sky_gl_scene_pass scene;
    sky_gl_sketch_pass sketch;
    sky_gl_filters filters;
    sky_gl_depth_pass depth;
    sky_gl_mirror_pass mirror;
    sky_gl_target drawing;
    sky_gl_film film;
    sky_gl_optics optics;
    sky_gl_darkroom darkroom;
    sky_gl_identity_pass identity;
    bool has_identities; /* that pass has started */
};

static bool check_errors(sky_error *err)
{
    GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY)
        return sky_fail(err, SKY_ERR_RENDER_FAILED, "the graphics device is out of memory");
    return error == GL_NO_ERROR || sky_fail(err, SKY_ERR_RENDER_FAILED, "OpenGL reports error %#x", error);
}

static bool start(void *data, sky_error *err)
{
    sky_renderer *renderer = data;
    snprintf(renderer->name, sizeof(renderer->name), "OpenGL on %s", (const char *)glGetString(GL_RENDERER));
    glGetIntegerv(GL_MAX_COLOR_TEXTURE_SAMPLES, &renderer->multisamples);
    renderer->multisamples = SKY_CLAMP(renderer->multisamples, 1, MULTISAMPLES);
    renderer->scene.environment = &renderer->environment;
    renderer->scene.textures = &renderer->textures;
    renderer->shadows.textures = &renderer->textures;
    renderer->depth.textures = &renderer->textures;
    renderer->filters.geometry = &renderer->geometry;
    return sky_gl_geometry_start(&renderer->geometry, err) &&
           sky_gl_shadow_pass_start(&renderer->shadows, err) &&
           sky_gl_scene_pass_start(&renderer->scene, err) && check_errors(err);
}

sky_renderer *sky_renderer_create(sky_error *err)
{
    sky_renderer *renderer = calloc(1, sizeof(*renderer));
    if (!renderer) {
        (void)sky_fail_memory(err);
        return NULL;
    }
    if (sky_gl_context_run(&renderer->context, start, renderer, err))
        return renderer;
    sky_renderer_destroy(renderer);
    return NULL;
}

void sky_renderer_destroy(sky_renderer *renderer)
{
    if (!renderer)
        return;
    sky_gl_context_close(&renderer->context);
    sky_gl_textures_free(&renderer->textures);
    sky_gl_geometry_free(&renderer->geometry);
    sky_gl_scene_pass_free(&renderer->scene);
    sky_gl_shadow_pass_free(&renderer->shadows);
    sky_gl_painter_free(&renderer->depth.painter);
    free(renderer);
}

const char *sky_renderer_name(const sky_renderer *renderer)
{
    return renderer->name;
}

/* One exposure of the film. */
typedef struct shot {
    int width, height;
    sky_gl_window window;
    int samples;
} shot;

/* The bits of `index`, mirrored behind the binary point. */
static float radical_inverse(int index)
{
    return index == 0 ? 0 : ((float)(index & 1) + radical_inverse(index >> 1)) / 2;
}

/* Spreads the rounds evenly over a pixel, as a Hammersley set. A multisampled drawing spans most of the pixel
 * by itself, so it moves less. */
static sky_gl_window shift_window(shot take, int round, int rounds, bool multisampled)
{
    float spread = multisampled ? 0.75f : 1, centering = 0.5f / (float)rounds - 0.5f;
    take.window.shift_x += ((float)round / (float)rounds + centering) * spread * 2 / (float)take.width;
    take.window.shift_y += (radical_inverse(round) + centering) * spread * 2 / (float)take.height;
    return take.window;
}

/* A picture on its way. */
typedef struct order {
    sky_renderer *renderer;
    sky_render_frame *frame;
    sky_image *image;
    sky_effects effects;
} order;

static void draw_scene(const order *work, sky_gl_target *target, sky_gl_target_spec spec,
                       sky_gl_window window, int round)
{
    sky_renderer *renderer = work->renderer;
    if (!sky_gl_filter_aim(&renderer->filters, target, spec))
        return;
    sky_gl_scene_pass_draw(&renderer->scene, &renderer->geometry, work->frame, window, round);
    sky_gl_sketch_pass_draw(&renderer->sketch, work->frame, window, false);
}

static void expose(const order *work, shot take)
{
    sky_renderer *renderer = work->renderer;
    const int per_round = take.samples >= renderer->multisamples ? renderer->multisamples : 1;
    const int rounds = sky_divide_up(take.samples, per_round);
    const sky_gl_target_spec spec = {take.width, take.height, GL_RGBA16F, per_round, .depth = true};
    for (int round = 0; round < rounds; round++) {
        draw_scene(work, &renderer->drawing, spec, shift_window(take, round, rounds, per_round > 1), round);
        sky_gl_film_expose(&renderer->film, &renderer->filters, &renderer->drawing, round, rounds);
    }
}

static int scaled(int pixels, float scale)
{
    return SKY_MAX((int)lroundf((float)pixels * scale), 1);
}

/* The whole picture at this scale, or smaller if that is needed to fit one tile. */
static shot overview_of(const sky_render_frame *frame, float scale)
{
    scale = fminf(scale, (float)SKY_GL_TILE_SIDE / (float)SKY_MAX(frame->width, frame->height));
    return (shot){scaled(frame->width, scale), scaled(frame->height, scale), SKY_GL_WHOLE_PICTURE, 1};
}

/* What a surface learns of the others comes from half an overview, and so has no seams. */
static void survey(const order *work)
{
    sky_renderer *renderer = work->renderer;
    const sky_effects *effects = &work->effects;
    const shot whole = overview_of(work->frame, effects->scale);
    const int width = sky_divide_up(whole.width, 2), height = sky_divide_up(whole.height, 2);
    if (effects->occludes || effects->mirrors || effects->has_depth_of_field)
        sky_gl_depth_pass_draw(&renderer->depth, &renderer->filters, work->frame, width, height);
    if (effects->occludes)
        renderer->environment.occlusion =
            sky_gl_depth_pass_occlude(&renderer->depth, &renderer->filters, work->frame);
    if (effects->mirrors) {
        sky_gl_mirror_pass *mirror = &renderer->mirror;
        draw_scene(work, &mirror->scene, (sky_gl_target_spec){width, height, GL_RGBA16F, .depth = true},
                   whole.window, 0);
        sky_gl_mirror_pass_draw(mirror, &renderer->filters, work->frame, &renderer->depth.depths);
        renderer->environment.sharp_mirror = mirror->sharp.texture;
        renderer->environment.soft_mirror = mirror->soft.texture;
    }
}

/* With the whole picture on the film. */
static void spread_light(const order *work)
{
    sky_renderer *renderer = work->renderer;
    if (work->effects.meters)
        sky_gl_film_meter(&renderer->film, &renderer->filters, work->frame);
    if (work->effects.blooms)
        sky_gl_optics_bloom(&renderer->optics, &renderer->filters, &renderer->film, work->frame->environment);
    if (work->effects.defocuses)
        sky_gl_optics_defocus(&renderer->optics, &renderer->filters, &renderer->film, &renderer->depth.depths,
                              work->frame, &work->effects);
}

static void draw_tile(const order *work, const sky_gl_tile *tile, bool is_whole)
{
    sky_renderer *renderer = work->renderer;
    const sky_effects *effects = &work->effects;
    expose(work, (shot){scaled(tile->width, effects->scale), scaled(tile->height, effects->scale),
                        tile->window, effects->samples});
    if (is_whole)
        spread_light(work);
    sky_gl_darkroom_print(&renderer->darkroom, &renderer->filters, &renderer->film, &renderer->optics,
                          work->frame, effects, tile);
    if (renderer->filters.failed)
        return;
    sky_gl_sketch_pass_draw(&renderer->sketch, work->frame, tile->window, true);
    sky_gl_tile_read(tile, work->image);
}

static void draw_tiles(const order *work)
{
    const sky_effects *effects = &work->effects;
    const int count = sky_gl_tile_count(work->image), margin = sky_gl_darkroom_reach(work->frame, effects);
    if (count > 1 && (effects->meters || effects->blooms || effects->defocuses)) {
        expose(work, overview_of(work->frame, effects->scale));
        spread_light(work);
    }
    for (int number = 0; number < count; number++) {
        const sky_gl_tile tile = sky_gl_tile_of(work->image, number, margin);
        draw_tile(work, &tile, count == 1);
    }
}

static bool start_identities(sky_renderer *renderer, sky_error *err)
{
    renderer->has_identities =
        renderer->has_identities || sky_gl_identity_pass_start(&renderer->identity, err);
    return renderer->has_identities;
}

static bool find_hidden(sky_renderer *renderer, sky_render_frame *frame, sky_error *err)
{
    const shot size = overview_of(frame, 1);
    return !frame->finds_hidden || (start_identities(renderer, err) &&
                                    sky_gl_identity_pass_run(&renderer->identity, &renderer->geometry, frame,
                                                             size.width, size.height, err));
}

static bool prepare(const order *work, sky_error *err)
{
    sky_renderer *renderer = work->renderer;
    const sky_render_frame *frame = work->frame;
    glGetError(); /* what an earlier picture left behind is no fault of this one */
    renderer->filters.err = err;
    renderer->filters.failed = false;
    sky_gl_textures_begin_picture(&renderer->textures);
    sky_gl_environment_prepare(&renderer->environment, &renderer->filters, frame, &work->effects);
    if (renderer->filters.failed || !sky_gl_geometry_prepare(&renderer->geometry, frame, err) ||
        !sky_gl_scene_pass_compile(&renderer->scene, frame, err) ||
        !sky_gl_shadow_pass_draw(&renderer->shadows, &renderer->geometry, frame, err) ||
        !sky_gl_sketch_pass_prepare(&renderer->sketch, &renderer->textures, frame, err))
        return false;
    sky_gl_scene_pass_prepare(&renderer->scene, &renderer->shadows, frame);
    sky_gl_film_load(&renderer->film, frame);
    return true;
}

static bool draw(void *data, sky_error *err)
{
    const order *work = data;
    if (!prepare(work, err))
        return false;
    survey(work);
    draw_tiles(work);
    return !work->renderer->filters.failed && find_hidden(work->renderer, work->frame, err) &&
           check_errors(err);
}

bool sky_renderer_draw(sky_renderer *renderer, sky_render_frame *frame, sky_image *image, sky_error *err)
{
    assert(image->width == frame->width && image->height == frame->height);
    if (!sky_gl_context_run(&renderer->context, draw, &(order){renderer, frame, image, sky_effects_of(frame)},
                            err))
        return false;
    sky_image_flip(image);
    return true;
}

typedef struct map_order {
    sky_renderer *renderer;
    const sky_view *view;
    const sky_draw_list *list;
    sky_shape_map *map;
} map_order;

static bool draw_map(void *data, sky_error *err)
{
    const map_order *work = data;
    sky_renderer *renderer = work->renderer;
    return start_identities(renderer, err) &&
           sky_gl_identity_pass_read(&renderer->identity, &renderer->geometry, work->view, work->list,
                                     work->map, err) &&
           check_errors(err);
}

bool sky_renderer_map(sky_renderer *renderer, const sky_view *view, const sky_draw_list *list,
                      sky_shape_map *map, sky_error *err)
{
    return sky_gl_context_run(&renderer->context, draw_map, &(map_order){renderer, view, list, map}, err);
}
