#include "render/gl/sketch_pass.h"

#include "render/gl/environment.h"
#include "shaders.h"

/* The locations in brush.glsl: three of three floats, and then those of four. */
enum { FRAME_ATTRIBUTES = 3, ATTRIBUTES = FRAME_ATTRIBUTES + 2 + SKY_QUAD_EXTRAS };

_Static_assert(SKY_QUAD_EXTRAS == 5 && SKY_BRUSH_IMAGES == 4, "as brush.glsl has them");

static void start(sky_gl_sketch_pass *pass)
{
    glGenBuffers(1, &pass->buffer);
    glGenVertexArrays(1, &pass->array);
    glBindVertexArray(pass->array);
    for (GLuint attribute = 0; attribute < ATTRIBUTES; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
    glGenSamplers(2, pass->samplers);
    for (int nearest = 0; nearest < 2; nearest++) {
        GLuint sampler = pass->samplers[nearest];
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, nearest ? GL_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, nearest ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
}

/* Of the stroke's brush, or else the first free one. */
static size_t place_of_brush(const sky_gl_sketch_pass *pass, const sky_stroke *stroke)
{
    size_t place = 0;
    while (pass->brushes[place].brush && (pass->brushes[place].brush != stroke->brush ||
                                          pass->brushes[place].on_screen != stroke->on_screen))
        place++;
    assert(place + 1 < SKY_GL_MOST_BRUSHES);
    return place;
}

static bool compile_brush(sky_gl_sketch_pass *pass, const sky_stroke *stroke, sky_error *err)
{
    struct sky_gl_brush *compiled = &pass->brushes[place_of_brush(pass, stroke)];
    if (compiled->brush)
        return true;
    if (!sky_gl_program_build(&compiled->program, stroke->brush->name,
                              SKY_GLSL(stroke->on_screen ? "#define ON_SCREEN\n" : "", sky_glsl_view,
                                       sky_glsl_fog, sky_glsl_brush, "#ifdef FRAGMENT\n", stroke->brush->glsl,
                                       "\n#endif\n"),
                              err))
        return false;
    compiled->brush = stroke->brush;
    compiled->on_screen = stroke->on_screen;
    return true;
}

/* In the order of painting, so that strokes which are alike can share a draw call. */
static void upload_quads(const sky_gl_sketch_pass *pass, const sky_sketch *sketch)
{
    const GLsizeiptr size = (GLsizeiptr)(sketch->quads.count * sizeof(sky_quad));
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    glBufferData(GL_ARRAY_BUFFER, size, NULL, GL_STREAM_DRAW);
    sky_quad *next =
        glMapBufferRange(GL_ARRAY_BUFFER, 0, size, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (!next)
        return; /* the driver has noted an error */
    for (size_t i = 0; i < sketch->strokes.count; i++) {
        const sky_stroke *stroke = &sketch->strokes.items[i];
        memcpy(next, sketch->quads.items + stroke->first, stroke->count * sizeof *next);
        next += stroke->count;
    }
    glUnmapBuffer(GL_ARRAY_BUFFER);
}

bool sky_gl_sketch_pass_prepare(sky_gl_sketch_pass *pass, sky_gl_textures *textures,
                                const sky_render_frame *frame, sky_error *err)
{
    const sky_sketch *sketch = &frame->sketch;
    if (sketch->quads.count == 0)
        return true;
    if (!pass->array)
        start(pass);
    pass->textures = textures;
    upload_quads(pass, sketch);
    for (size_t i = 0; i < sketch->strokes.count; i++) {
        if (sketch->strokes.items[i].count > 0 && !compile_brush(pass, &sketch->strokes.items[i], err))
            return false;
    }
    for (const struct sky_gl_brush *compiled = pass->brushes; compiled->brush; compiled++) {
        glUseProgram(compiled->program);
        sky_gl_set_view(compiled->program, &frame->view);
        sky_gl_set_fog(compiled->program, frame);
        sky_gl_set_vec2(compiled->program, "picture_size", (float)frame->width, (float)frame->height);
    }
    return true;
}

/* Drawing */

static bool are_alike(const sky_stroke *a, const sky_stroke *b)
{
    return a->brush == b->brush && a->nearest == b->nearest && a->on_screen == b->on_screen &&
           memcmp(a->images, b->images, sizeof a->images) == 0;
}

static void bind_images(const sky_gl_sketch_pass *pass, GLuint program, const sky_stroke *stroke)
{
    static const char *const names[SKY_BRUSH_IMAGES] = {"image0", "image1", "image2", "image3"};
    for (int unit = 0; unit < SKY_BRUSH_IMAGES; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        GLuint texture = sky_gl_texture_of(pass->textures, stroke->images[unit], SKY_GL_PREMULTIPLIED);
        sky_gl_set_texture(program, names[unit], unit, GL_TEXTURE_2D, texture);
        glBindSampler(unit, pass->samplers[stroke->nearest]);
    }
}

static void draw_quads(const sky_gl_sketch_pass *pass, const sky_stroke *stroke, size_t first, size_t count,
                       sky_gl_window window)
{
    GLuint program = pass->brushes[place_of_brush(pass, stroke)].program;
    glUseProgram(program);
    sky_gl_set_window(program, window);
    bind_images(pass, program, stroke);
    size_t offset = first * sizeof(sky_quad);
    for (GLuint attribute = 0; attribute < ATTRIBUTES; attribute++) {
        const GLint floats = attribute < FRAME_ATTRIBUTES ? 3 : 4;
        glVertexAttribPointer(attribute, floats, GL_FLOAT, GL_FALSE, sizeof(sky_quad),
                              sky_gl_buffer_offset(offset));
        offset += (size_t)floats * sizeof(float);
    }
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
}

static void draw_strokes(const sky_gl_sketch_pass *pass, const sky_sketch *sketch, sky_gl_window window,
                         bool on_screen)
{
    const sky_stroke *next = sketch->strokes.items, *end = next + sketch->strokes.count;
    for (size_t first = 0, count; next < end; first += count) {
        const sky_stroke *stroke = next;
        for (count = 0; next < end && (are_alike(stroke, next) || next->count == 0); next++)
            count += next->count;
        if (stroke->on_screen == on_screen && count > 0)
            draw_quads(pass, stroke, first, count, window);
    }
}

void sky_gl_sketch_pass_draw(const sky_gl_sketch_pass *pass, const sky_render_frame *frame,
                             sky_gl_window window, bool on_screen)
{
    if (frame->sketch.quads.count == 0)
        return;
    glBindVertexArray(pass->array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    if (!on_screen)
        glEnable(GL_DEPTH_TEST);
    glEnable(GL_POLYGON_OFFSET_FILL); /* so that a sign can lie on its wall */
    glPolygonOffset(-1, -2);

    draw_strokes(pass, &frame->sketch, window, on_screen);

    for (int unit = 0; unit < SKY_BRUSH_IMAGES; unit++)
        glBindSampler(unit, 0);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}
