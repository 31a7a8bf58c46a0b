#include "render/gl/scene_pass.h"

#include "render/budget.h"
#include "shaders.h"

#define RIPPLE_PERIOD 200.0 /* seconds, after which ripples.glsl repeats itself */

_Static_assert(SKY_VIEW_ALBEDO == 1 && SKY_VIEW_LIGHT_COMPLEXITY == 14, "as inspect.glsl has them");

/* One drawing of a frame. */
typedef struct drawing {
    sky_gl_scene_pass *pass;
    const sky_render_frame *frame;
    const sky_gl_geometry *geometry;
    sky_gl_window window;
    int round;
    bool draws_wires;
} drawing;

bool sky_gl_scene_pass_start(sky_gl_scene_pass *pass, sky_error *err)
{
    return sky_gl_program_build(&pass->grid, "grid", SKY_GLSL(sky_glsl_view, sky_glsl_grid), err);
}

void sky_gl_scene_pass_free(sky_gl_scene_pass *pass)
{
    sky_gl_painter_free(&pass->painter);
}

static void set_uniforms(GLuint program, const void *data)
{
    const drawing *d = data;
    const sky_render_frame *frame = d->frame;
    sky_gl_set_window(program, d->window);
    sky_gl_set_view(program, &frame->view);
    sky_gl_set_fog(program, frame);
    sky_gl_set_environment(d->pass->environment, program, frame);
    sky_gl_lamps_expose(&d->pass->lamps, program, frame);
    sky_gl_shadow_pass_expose(d->pass->shadows, program, frame);
    sky_gl_set_int(program, "noise_round", d->round);
    sky_gl_set_float(program, "picture_height", (float)frame->height);
    sky_gl_set_float(program, "ripple_phase", (float)fmod(frame->time / RIPPLE_PERIOD, 1));
    sky_gl_set_int(program, "debug_view", (int)frame->style.debug_view);
    sky_gl_set_int(program, "draws_wires", d->draws_wires);
}

static uint32_t lighting_of(const sky_render_frame *frame)
{
    uint32_t shadows = (frame->shadows.count > 0 ? SKY_HAS_SUN_SHADOWS : 0) |
                       (frame->lamp_shadows.count > 0 ? SKY_HAS_LAMP_SHADOWS : 0);
    bool are_soft = shadows && sky_budget_of(frame->style.quality)->soft_shadows;
    return shadows | (are_soft ? SKY_HAS_SOFT_SHADOWS : 0) | (frame->lamps.count > 0 ? SKY_HAS_LAMPS : 0);
}

static sky_gl_shader surface_shader(const drawing *d)
{
    const sky_gl_environment *environment = d->pass->environment;
    return (sky_gl_shader){
        "surface",
        {environment->defines, sky_glsl_view, sky_glsl_instance, sky_glsl_maps, sky_glsl_ripples,
         sky_glsl_fog, sky_glsl_environment, sky_glsl_shadow, sky_glsl_reflectance, sky_glsl_lamps,
         sky_glsl_lighting, sky_glsl_inspect, sky_glsl_surface},
        environment->variant,
        .heeded = UINT32_MAX,
        .given = d->frame->style.debug_view != SKY_VIEW_FINAL ? SKY_IS_INSPECTED : 0,
        .given_if_lit = lighting_of(d->frame),
        .begin = set_uniforms,
        .data = d,
    };
}

static sky_gl_shader ink_shader(const drawing *d)
{
    return (sky_gl_shader){
        "ink",
        {sky_glsl_view, sky_glsl_instance, sky_glsl_maps, sky_glsl_fog, sky_glsl_ink},
        .heeded = SKY_HAS_HOLES | SKY_IS_TRIPLANAR | SKY_IS_UNLIT,
        .begin = set_uniforms,
        .data = d,
    };
}

bool sky_gl_scene_pass_compile(sky_gl_scene_pass *pass, const sky_render_frame *frame, sky_error *err)
{
    const drawing d = {pass, frame};
    const sky_gl_shader surface = surface_shader(&d), ink = ink_shader(&d);
    return sky_gl_painter_compile(&pass->painter, &surface, &frame->opaque, err) &&
           sky_gl_painter_compile(&pass->painter, &surface, &frame->cutouts, err) &&
           sky_gl_painter_compile(&pass->painter, &surface, &frame->see_through, err) &&
           sky_gl_painter_compile(&pass->painter, &ink, &frame->outlines, err);
}

void sky_gl_scene_pass_prepare(sky_gl_scene_pass *pass, const sky_gl_shadow_pass *shadows,
                               const sky_render_frame *frame)
{
    pass->shadows = shadows;
    sky_gl_lamps_upload(&pass->lamps, frame);
}

static void paint(const drawing *d, sky_gl_shader shader, const sky_draw_list *list)
{
    sky_gl_painter_draw(&d->pass->painter, &shader, list, d->geometry, d->pass->textures);
}

static void draw_solids(const drawing *d)
{
    paint(d, surface_shader(d), &d->frame->opaque);
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    paint(d, surface_shader(d), &d->frame->cutouts);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
}

static void draw_all_alike(const drawing *d)
{
    draw_solids(d);
    paint(d, surface_shader(d), &d->frame->see_through);
}

/* The sky comes late, so that it is shaded only where it shows. Leaves writing to the depth off. */
static void draw_sky(const drawing *d)
{
    glDepthMask(GL_FALSE);
    sky_gl_draw_sky(d->pass->environment, d->geometry, d->frame, d->window);
}

static void draw_final(const drawing *d)
{
    draw_solids(d);
    paint(d, ink_shader(d), &d->frame->outlines);
    draw_sky(d);

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (d->frame->grid) {
        glUseProgram(d->pass->grid);
        sky_gl_set_view(d->pass->grid, &d->frame->view);
        sky_gl_set_window(d->pass->grid, d->window);
        sky_gl_draw_strip(d->geometry, 4);
    }
    paint(d, surface_shader(d), &d->frame->see_through);
}

static void draw_overdraw(const drawing *d)
{
    draw_sky(d);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    draw_all_alike(d);
}

/* The faces step back, to hide only the wires that are behind them. */
static void draw_wireframe(drawing *d)
{
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    draw_all_alike(d);
    glDisable(GL_POLYGON_OFFSET_FILL);
    draw_sky(d);

    d->draws_wires = true;
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    draw_all_alike(d);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void sky_gl_scene_pass_draw(sky_gl_scene_pass *pass, const sky_gl_geometry *geometry,
                            const sky_render_frame *frame, sky_gl_window window, int round)
{
    drawing d = {pass, frame, geometry, window, round};
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    switch (frame->style.debug_view) {
    case SKY_VIEW_FINAL:
        draw_final(&d);
        break;
    case SKY_VIEW_OVERDRAW:
        draw_overdraw(&d);
        break;
    case SKY_VIEW_WIREFRAME:
        draw_wireframe(&d);
        break;
    default:
        draw_all_alike(&d);
        draw_sky(&d);
    }
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
}
