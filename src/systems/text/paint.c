/* From a block to quads: all shadows first, then all outlines, and then the letters, so that none covers its
 * neighbor. */
#include "brushes.h"
#include "systems/text/block.h"
#include "systems/text/pages.h"

#define BAR_THICKNESS 0.06f /* in ems */
#define OVERHANG 2          /* in ems: no ink reaches further from its glyph's origin, or from its block */

static const sky_brush brush = {"glyph", sky_glsl_glyph};

/* One of the three rounds. */
typedef struct coat {
    sky_color color;
    bool is_fill; /* takes the colors of tags, and glows */
    float growth; /* in ems */
    float x, y;
} coat;

typedef struct painter {
    sky_sketch *sketch;
    const sky_text_ink *ink;
    sky_glyph_pages *pages;
    sky_vec4 clip;
    float unit;   /* the length of one of the block's, in pixels or meters */
    bool upright; /* on the screen and not turned, so that lines can sit on whole pixels */
    bool has_stroke;
    const sky_texture *page; /* of that stroke */
} painter;

static sky_vec3 along(const sky_text_ink *ink, float x, float y)
{
    return sky_vec3_add(sky_vec3_scale(ink->across, x), sky_vec3_scale(ink->down, y));
}

static sky_vec3 place_of(const sky_text_ink *ink, float x, float y)
{
    return sky_vec3_add(ink->origin, along(ink, x, y));
}

/* The nearest height that lies between two rows of pixels. */
static float snapped(const painter *p, float y)
{
    const float pixels = p->ink->origin.y + y * p->ink->down.y;
    return p->upright ? y + (roundf(pixels) - pixels) / p->ink->down.y : y;
}

/* Corners come out round where a field is magnified much, so large letters get finer ones. */
static int texels_per_em(const painter *p, const sky_set_glyph *glyph)
{
    float pixels = glyph->size * p->unit;
    if (!p->ink->stroke.on_screen) {
        const sky_view *view = p->sketch->view;
        const float depth = sky_view_from_world(view, place_of(p->ink, glyph->x, glyph->baseline)).z;
        pixels *= (float)p->sketch->height / (2 * view->half_height * fabsf(sky_view_spread(view, depth)));
    }
    return pixels > 128 ? 256 : pixels > 48 ? 128 : pixels > 5 ? 64 : 16;
}

static void use_page(painter *p, const sky_texture *page)
{
    if (p->has_stroke && (!page || page == p->page))
        return;
    const sky_stroke *keys = &p->ink->stroke;
    sky_sketch_stroke(p->sketch, &(sky_stroke){&brush,
                                               {page},
                                               .on_screen = keys->on_screen,
                                               keys->layer,
                                               keys->order,
                                               keys->depth,
                                               keys->rank,
                                               keys->entity});
    p->has_stroke = true;
    p->page = page;
}

/* Adds what the clip leaves of a rectangle of texels, whose top left is at (x, y) in the block. */
static void add_quad(painter *p, const sky_texture *page, sky_quad quad, float x, float y, float texel)
{
    const sky_vec4 whole = quad.uv;
    const float left = fmaxf(x, p->clip.x), right = fminf(x + (whole.z - whole.x) * texel, p->clip.z);
    const float top = fmaxf(y, p->clip.y), bottom = fminf(y + (whole.w - whole.y) * texel, p->clip.w);
    if (!(left < right && top < bottom))
        return;
    quad.corner = place_of(p->ink, left, top);
    quad.across = along(p->ink, right - left, 0);
    quad.down = along(p->ink, 0, bottom - top);
    quad.uv = (sky_vec4){whole.x + (left - x) / texel, whole.y + (top - y) / texel,
                         whole.x + (right - x) / texel, whole.y + (bottom - y) / texel};
    use_page(p, page);
    sky_sketch_quad(p->sketch, &quad);
}

/* Whole texels of growth are in the field, which keeps its bytes for near the edge. The brush adds the rest.
 */
static void add_glyph(painter *p, const sky_set_glyph *glyph, const coat *c, sky_quad quad)
{
    const int resolution = texels_per_em(p, glyph);
    const float growth = (c->growth + (glyph->thickened ? SKY_THICKENING : 0)) * (float)resolution;
    const sky_glyph_request request = {glyph->font, glyph->id, resolution, (int)roundf(growth),
                                       glyph->slanted};
    const sky_glyph_cell *cell = sky_glyph_pages_find(p->pages, &request);
    p->sketch->failed |= !cell;
    if (!cell || !cell->page)
        return;
    quad.uv = quad.extra[0] = (sky_vec4){(float)cell->x, (float)cell->y, (float)(cell->x + cell->width),
                                         (float)(cell->y + cell->height)};
    quad.extra[1].x = growth - (float)request.growth;
    const float texel = glyph->size / (float)resolution;
    add_quad(p, cell->page, quad, c->x + glyph->x + (float)cell->left * texel,
             c->y + snapped(p, glyph->baseline) + glyph->drop + (float)cell->top * texel, texel);
}

static void add_bar(painter *p, const sky_set_glyph *bar, const coat *c, sky_quad quad)
{
    float thickness = BAR_THICKNESS * bar->size;
    if (p->upright)
        thickness = fmaxf(1, roundf(thickness * p->ink->down.y)) / p->ink->down.y;
    const float top = snapped(p, snapped(p, bar->baseline) + bar->drop - thickness / 2);
    const float texel = bar->size / (float)texels_per_em(p, bar), growth = c->growth * bar->size;
    const float width = (bar->width + 2 * growth) / texel, height = (thickness + 2 * growth) / texel;
    const float margin = growth + SKY_FIELD_RANGE * texel;
    quad.uv =
        (sky_vec4){-SKY_FIELD_RANGE, -SKY_FIELD_RANGE, width + SKY_FIELD_RANGE, height + SKY_FIELD_RANGE};
    quad.extra[0] = (sky_vec4){0, 0, width, height};
    quad.extra[1].z = 1;
    add_quad(p, NULL, quad, c->x + bar->x - margin, c->y + top - margin, texel);
}

/* A quick test, which spares making the fields of what is scrolled away. */
static bool may_show(const painter *p, const sky_set_glyph *glyph, const coat *c)
{
    const float x = glyph->x + c->x, y = glyph->baseline + glyph->drop + c->y,
                reach = 2 * OVERHANG * glyph->size;
    return x + glyph->width + reach > p->clip.x && x - reach < p->clip.z && y + reach > p->clip.y &&
           y - reach < p->clip.w;
}

/* A bar ends where the typing has come to. */
static sky_set_glyph typed_part(const sky_text_block *block, sky_set_glyph bar, size_t typed)
{
    const sky_text_caret caret = sky_text_caret_at(block, typed);
    if (block->lines[caret.line].baseline == bar.baseline && caret.x > bar.x)
        bar.width = fminf(bar.width, caret.x - bar.x);
    return bar;
}

static void apply(painter *p, const sky_text_block *block, coat c)
{
    const float glow = c.is_fill && !p->ink->stroke.on_screen ? fminf(fmaxf(p->ink->glow, 0), 1e4f) : 0;
    for (const sky_set_glyph *glyph = block->glyphs; glyph < block->glyphs + block->glyph_count; glyph++) {
        sky_quad quad = {.color = c.is_fill && glyph->tint.recolors ? glyph->tint.color : c.color,
                         .extra[1] = {.y = glow, .w = SKY_FIELD_RANGE}};
        quad.color.a = c.color.a * glyph->tint.color.a;
        const bool is_typed = !p->ink->is_partial || glyph->offset < p->ink->typed;
        if (!(quad.color.a > 0 && glyph->size > 0 && is_typed && may_show(p, glyph, &c)))
            continue;
        if (glyph->font) {
            add_glyph(p, glyph, &c, quad);
        } else {
            const sky_set_glyph bar = p->ink->is_partial ? typed_part(block, *glyph, p->ink->typed) : *glyph;
            add_bar(p, &bar, &c, quad);
        }
    }
}

/* Also narrows the clip to the screen, where that is simple. */
static bool is_in_view(painter *p, const sky_text_block *block)
{
    const sky_text_ink *ink = p->ink;
    if (p->upright) {
        const float right = (float)p->sketch->width - ink->origin.x,
                    bottom = (float)p->sketch->height - ink->origin.y;
        p->clip = (sky_vec4){fmaxf(p->clip.x, -ink->origin.x / ink->across.x),
                             fmaxf(p->clip.y, -ink->origin.y / ink->down.y),
                             fminf(p->clip.z, right / ink->across.x), fminf(p->clip.w, bottom / ink->down.y)};
    }
    const float reach =
        OVERHANG * block->largest_size + fmaxf(fabsf(ink->shadow_x), fmaxf(fabsf(ink->shadow_y), 0));
    const sky_affine box = {along(ink, block->width / 2 + reach, 0), along(ink, 0, block->height / 2 + reach),
                            .origin = place_of(ink, block->width / 2, block->height / 2)};
    return ink->stroke.on_screen || sky_view_may_see(p->sketch->view, &box);
}

static bool has_text(const sky_sketch *sketch)
{
    for (size_t i = sketch->strokes.count; i-- > 0;) {
        if (sketch->strokes.items[i].brush == &brush)
            return true;
    }
    return false;
}

static float fraction(float number)
{
    return fminf(fmaxf(number, 0), 1);
}

static sky_color faded(sky_color color, float opacity)
{
    color.a = fraction(color.a) * opacity;
    return color;
}

void sky_text_paint(sky_sketch *sketch, const sky_text_block *block, const sky_text_ink *ink)
{
    painter p = {
        sketch,
        ink,
        .clip = ink->clipped ? ink->clip : (sky_vec4){-INFINITY, -INFINITY, INFINITY, INFINITY},
        .unit = fmaxf(sky_vec3_length(ink->across), sky_vec3_length(ink->down)),
        .upright = ink->stroke.on_screen && ink->across.y == 0 && ink->down.x == 0 && ink->across.x > 0 &&
                   ink->down.y > 0,
    };
    const sky_color fill = faded(ink->color, fraction(ink->opacity));
    if (block->glyph_count == 0 || fill.a == 0 || !is_in_view(&p, block))
        return;
    p.pages = sky_glyph_pages_of(sketch->scene->project);
    if (!p.pages) {
        sketch->failed = true;
        return;
    }
    if (sky_glyph_pages_are_crowded(p.pages) && !has_text(sketch))
        sky_glyph_pages_clear(p.pages);

    const float outline = ink->outline_color.a > 0 ? fminf(fraction(ink->outline), SKY_TEXT_MAX_OUTLINE) : 0;
    if (ink->shadow_color.a > 0)
        apply(&p, block,
              (coat){faded(ink->shadow_color, fill.a), false, outline, ink->shadow_x, ink->shadow_y});
    if (outline > 0)
        apply(&p, block, (coat){faded(ink->outline_color, fill.a), false, outline});
    apply(&p, block, (coat){fill, true});
}
