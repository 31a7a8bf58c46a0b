/* Between passes, depth testing and blending are off and depth writing is on. */
#include "render/gl/renderer.h"

#include <stdio.h>

#include "render/gl/context.h"
#include "render/gl/film.h"
#include "render/gl/identity_pass.h"
#include "render/gl/scene_pass.h"
#include "render/gl/sketch_pass.h"

/* A larger picture is drawn in tiles, which bounds the memory it needs on the device. */
enum { TILE_SIDE = 2048 };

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
    sky_gl_target drawing;
    sky_gl_film film;
    sky_gl_identity_pass identity;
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
    return sky_gl_geometry_start(&renderer->geometry, err) &&
           sky_gl_environment_start(&renderer->environment, err) &&
           sky_gl_shadow_pass_start(&renderer->shadows, err) &&
           sky_gl_scene_pass_start(&renderer->scene, err) && sky_gl_film_start(&renderer->film, err) &&
           sky_gl_identity_pass_start(&renderer->identity, err) && check_errors(err);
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

static bool expose(sky_renderer *renderer, const sky_render_frame *frame, shot take, sky_error *err)
{
    int per_round = take.samples >= renderer->multisamples ? renderer->multisamples : 1;
    int rounds = (take.samples + per_round - 1) / per_round;
    sky_gl_target_spec spec = {take.width, take.height, GL_RGBA16F, per_round, .depth = true};
    if (!sky_gl_target_prepare(&renderer->drawing, spec, err) ||
        !sky_gl_film_load(&renderer->film, take.width, take.height, err))
        return false;

    for (int round = 0; round < rounds; round++) {
        sky_gl_window window = shift_window(take, round, rounds, per_round > 1);
        sky_gl_target_bind(&renderer->drawing);
        sky_gl_scene_pass_draw(&renderer->scene, &renderer->geometry, frame, window, round);
        sky_gl_sketch_pass_draw(&renderer->sketch, frame, window, false);
        sky_gl_film_expose(&renderer->film, &renderer->geometry, &renderer->drawing, frame->environment);
    }
    return true;
}

static bool make_bloom(sky_renderer *renderer, const sky_render_frame *frame, sky_error *err)
{
    return frame->environment->bloom_intensity <= 0 ||
           sky_gl_film_bloom(&renderer->film, &renderer->geometry, frame->environment, err);
}

/* Copies the print to (x, y) of an image whose rows run upward, as OpenGL's do. */
static void read_print(const sky_gl_film *film, sky_image *image, int x, int y)
{
    int width = SKY_MIN(film->print.spec.width, image->width - x);
    int height = SKY_MIN(film->print.spec.height, image->height - y);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, image->width);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, sky_image_at(image, x, y));
}

static bool draw_whole(sky_renderer *renderer, const sky_render_frame *frame, sky_image *image,
                       sky_error *err)
{
    shot take = {frame->width, frame->height, SKY_GL_WHOLE_PICTURE, frame->samples};
    if (!expose(renderer, frame, take, err) || !make_bloom(renderer, frame, err))
        return false;
    sky_gl_film_develop(&renderer->film, &renderer->geometry, frame->environment, take.window);
    sky_gl_sketch_pass_draw(&renderer->sketch, frame, take.window, true);
    read_print(&renderer->film, image, 0, 0);
    return true;
}

static int divide_up(int amount, int parts)
{
    return (amount + parts - 1) / parts;
}

/* The whole picture, made small enough for one tile. */
static shot overview_of(const sky_render_frame *frame)
{
    int shrink = divide_up(SKY_MAX(frame->width, frame->height), TILE_SIDE);
    return (shot){divide_up(frame->width, shrink), divide_up(frame->height, shrink), SKY_GL_WHOLE_PICTURE, 1};
}

static bool find_hidden(sky_renderer *renderer, sky_render_frame *frame, sky_error *err)
{
    shot size = overview_of(frame);
    return !frame->finds_hidden || sky_gl_identity_pass_run(&renderer->identity, &renderer->geometry, frame,
                                                            size.width, size.height, err);
}

/* Bloom spreads across the seams of tiles, so it comes from a small picture of the whole. */
static bool make_bloom_for_tiles(sky_renderer *renderer, const sky_render_frame *frame, sky_error *err)
{
    return frame->environment->bloom_intensity <= 0 ||
           (expose(renderer, frame, overview_of(frame), err) && make_bloom(renderer, frame, err));
}

static bool draw_tiles(sky_renderer *renderer, const sky_render_frame *frame, sky_image *image,
                       sky_error *err)
{
    if (!make_bloom_for_tiles(renderer, frame, err))
        return false;

    int width = divide_up(frame->width, divide_up(frame->width, TILE_SIDE));
    int height = divide_up(frame->height, divide_up(frame->height, TILE_SIDE));
    for (int y = 0; y < frame->height; y += height) {
        for (int x = 0; x < frame->width; x += width) {
            sky_gl_window window = {
                .scale_x = (float)frame->width / (float)width,
                .scale_y = (float)frame->height / (float)height,
                .shift_x = (float)(frame->width - 2 * x - width) / (float)width,
                .shift_y = (float)(frame->height - 2 * y - height) / (float)height,
            };
            if (!expose(renderer, frame, (shot){width, height, window, frame->samples}, err))
                return false;
            sky_gl_film_develop(&renderer->film, &renderer->geometry, frame->environment, window);
            sky_gl_sketch_pass_draw(&renderer->sketch, frame, window, true);
            read_print(&renderer->film, image, x, y);
        }
    }
    return true;
}

typedef struct order {
    sky_renderer *renderer;
    sky_render_frame *frame;
    sky_image *image;
} order;

static bool draw(void *data, sky_error *err)
{
    const order *work = data;
    sky_renderer *renderer = work->renderer;
    sky_render_frame *frame = work->frame;
    glGetError(); /* what an earlier picture left behind is no fault of this one */
    sky_gl_textures_begin_picture(&renderer->textures);
    if (!sky_gl_geometry_prepare(&renderer->geometry, frame, err) ||
        !sky_gl_scene_pass_compile(&renderer->scene, frame, err) ||
        !sky_gl_shadow_pass_draw(&renderer->shadows, &renderer->geometry, frame, err) ||
        !sky_gl_sketch_pass_prepare(&renderer->sketch, &renderer->textures, frame, err))
        return false;
    sky_gl_scene_pass_prepare(&renderer->scene, &renderer->shadows, frame);

    bool fits = frame->width <= TILE_SIDE && frame->height <= TILE_SIDE;
    return (fits ? draw_whole : draw_tiles)(renderer, frame, work->image, err) &&
           find_hidden(renderer, frame, err) && check_errors(err);
}

bool sky_renderer_draw(sky_renderer *renderer, sky_render_frame *frame, sky_image *image, sky_error *err)
{
    assert(image->width == frame->width && image->height == frame->height);
    if (!sky_gl_context_run(&renderer->context, draw, &(order){renderer, frame, image}, err))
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
    return sky_gl_identity_pass_read(&renderer->identity, &renderer->geometry, work->view, work->list,
                                     work->map, err) &&
           check_errors(err);
}

bool sky_renderer_map(sky_renderer *renderer, const sky_view *view, const sky_draw_list *list,
                      sky_shape_map *map, sky_error *err)
{
    return sky_gl_context_run(&renderer->context, draw_map, &(map_order){renderer, view, list, map}, err);
}
