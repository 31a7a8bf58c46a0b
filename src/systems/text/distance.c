#include "systems/text/distance.h"

#include "base/scalar.h"

/* The limits keep a damaged font from taking long. */
enum { MOST_EDGES = 8192, MOST_EDGES_TO_UNTANGLE = 2048, MOST_PIECES = 32 };

/* In texels: how far a straight edge may stray from its curve, and how far beside an edge its sides are. */
#define FLATNESS 0.04f
#define HAIR 0.01f

typedef struct point {
    float x, y;
} point;

typedef struct edge {
    point from, to;
} edge;

/* In texels, with y down. */
typedef struct outline {
    SKY_ARRAY(edge) edges;
    point low, high;
    float scale, slant;
    bool failed;
} outline;

static point minus(point a, point b)
{
    return (point){a.x - b.x, a.y - b.y};
}

static point between(point a, point b, float t)
{
    return (point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static float dot(point a, point b)
{
    return a.x * b.x + a.y * b.y;
}

static float cross(point a, point b)
{
    return a.x * b.y - a.y * b.x;
}

/* Tracing */

static point in_texels(const outline *o, float x, float y)
{
    return (point){(x + y * o->slant) * o->scale, -y * o->scale};
}

static void add_edge(outline *o, point from, point to)
{
    if ((from.x == to.x && from.y == to.y) || o->edges.count == MOST_EDGES)
        return;
    o->failed |= !sky_array_push(&o->edges, (edge){from, to});
    o->low = (point){fminf(o->low.x, fminf(from.x, to.x)), fminf(o->low.y, fminf(from.y, to.y))};
    o->high = (point){fmaxf(o->high.x, fmaxf(from.x, to.x)), fmaxf(o->high.y, fmaxf(from.y, to.y))};
}

static void line_to(hb_draw_funcs_t *pen, void *o, hb_draw_state_t *state, float x, float y, void *unused)
{
    (void)pen, (void)unused;
    add_edge(o, in_texels(o, state->current_x, state->current_y), in_texels(o, x, y));
}

/* HarfBuzz gives quadratic curves as cubic ones too. The count of steps is Wang's. */
static void cubic_to(hb_draw_funcs_t *pen, void *o, hb_draw_state_t *state, float x1, float y1, float x2,
                     float y2, float x, float y, void *unused)
{
    (void)pen, (void)unused;
    const point a = in_texels(o, state->current_x, state->current_y), b = in_texels(o, x1, y1);
    const point c = in_texels(o, x2, y2), d = in_texels(o, x, y);
    const point first_bend = minus(minus(a, b), minus(b, c)), second_bend = minus(minus(b, c), minus(c, d));
    const float bend = sqrtf(fmaxf(dot(first_bend, first_bend), dot(second_bend, second_bend)));
    const int steps = 1 + (int)fminf(sqrtf(0.75f * bend / FLATNESS), 63);
    point from = a;
    for (int step = 1; step < steps; step++) {
        const float t = (float)step / (float)steps;
        const point middle = between(b, c, t);
        const point to =
            between(between(between(a, b, t), middle, t), between(middle, between(c, d, t), t), t);
        add_edge(o, from, to);
        from = to;
    }
    add_edge(o, from, d);
}

static outline trace(const sky_glyph_request *request)
{
    const sky_font *font = request->font;
    outline o = {.low = {INFINITY, INFINITY},
                 .high = {-INFINITY, -INFINITY},
                 .scale = (float)request->texels_per_em / font->units_per_em,
                 .slant = request->slanted ? SKY_SLANT : 0};
    hb_draw_funcs_t *pen = font->lib->hb_draw_funcs_create();
    font->lib->hb_draw_funcs_set_line_to_func(pen, line_to, NULL, NULL);
    font->lib->hb_draw_funcs_set_cubic_to_func(pen, cubic_to, NULL, NULL);
    font->lib->hb_font_draw_glyph(font->shaper, request->id, pen, &o);
    font->lib->hb_draw_funcs_destroy(pen);
    return o;
}

/* Inside and outside */

/* 1 or -1 when an edge crosses the height `y`, which it does at `x`; else 0. */
static int crossing(const edge *e, float y, float *x)
{
    if ((e->from.y <= y) == (e->to.y <= y))
        return 0;
    *x = between(e->from, e->to, (y - e->from.y) / (e->to.y - e->from.y)).x;
    return e->from.y <= y ? 1 : -1;
}

static bool is_inside(const outline *o, point p)
{
    int winding = 0;
    for (size_t i = 0; i < o->edges.count; i++) {
        float x;
        const int turn = crossing(&o->edges.items[i], p.y, &x);
        winding += turn && x < p.x ? turn : 0;
    }
    return winding != 0;
}

/* Where contours overlap, as they do in variable fonts, an edge has ink on both sides and must not show. */
static bool is_buried(const outline *o, edge e)
{
    const point middle = between(e.from, e.to, 0.5f), way = minus(e.to, e.from);
    const float scale = HAIR / sqrtf(dot(way, way));
    return is_inside(o, minus(middle, (point){way.y * scale, -way.x * scale})) &&
           is_inside(o, minus(middle, (point){-way.y * scale, way.x * scale}));
}

/* How far along an edge the next other one meets it: above `after`, and at most 1. */
static float next_meeting(const outline *o, edge e, float after)
{
    const point way = minus(e.to, e.from);
    const float least = HAIR / sqrtf(dot(way, way));
    float nearest = 1;
    for (const edge *other = o->edges.items; other < o->edges.items + o->edges.count; other++) {
        const point other_way = minus(other->to, other->from), apart = minus(other->from, e.from);
        const float area = cross(way, other_way), along_other = cross(apart, way);
        if (area == 0 || along_other * area < 0 || fabsf(along_other) > fabsf(area))
            continue;
        const float along = cross(apart, other_way) / area;
        if (along > after + least && along < nearest - least)
            nearest = along;
    }
    return nearest;
}

/* Measuring */

typedef struct sample {
    float squared; /* its distance from the nearest edge */
    int turns;     /* of the edges that pass between it and its left neighbor */
} sample;

typedef struct grid {
    const sky_glyph_field *field;
    sample *samples;
    float reach; /* past which distances need not be known */
} grid;

/* The first of `count` texels from `start` whose middle is not before a place. */
static int texel_from(float place, int start, int count)
{
    return SKY_CLAMP((int)ceilf(place - 0.5f) - start, 0, count);
}

static void note_distances(const grid *g, edge e)
{
    const sky_glyph_field *f = g->field;
    const point way = minus(e.to, e.from);
    const float inverse = 1 / fmaxf(dot(way, way), 1e-12f);
    const int left = texel_from(fminf(e.from.x, e.to.x) - g->reach, f->left, f->width);
    const int right = texel_from(fmaxf(e.from.x, e.to.x) + g->reach, f->left, f->width);
    const int bottom = texel_from(fmaxf(e.from.y, e.to.y) + g->reach, f->top, f->height);
    for (int y = texel_from(fminf(e.from.y, e.to.y) - g->reach, f->top, f->height); y < bottom; y++) {
        for (int x = left; x < right; x++) {
            const point p = minus((point){(float)(f->left + x) + 0.5f, (float)(f->top + y) + 0.5f}, e.from);
            const float along = SKY_CLAMP(dot(p, way) * inverse, 0.0f, 1.0f);
            const point gap = minus(p, (point){way.x * along, way.y * along});
            float *squared = &g->samples[y * f->width + x].squared;
            *squared = SKY_MIN(*squared, dot(gap, gap));
        }
    }
}

static void note_turns(const grid *g, const edge *e)
{
    const sky_glyph_field *f = g->field;
    const int bottom = texel_from(fmaxf(e->from.y, e->to.y) + 1, f->top, f->height);
    for (int y = texel_from(fminf(e->from.y, e->to.y) - 1, f->top, f->height); y < bottom; y++) {
        float x;
        const int turn = crossing(e, (float)(f->top + y) + 0.5f, &x);
        if (turn)
            g->samples[y * f->width + texel_from(x, f->left, f->width - 1)].turns += turn;
    }
}

static void note_edge(const grid *g, const outline *o, edge e)
{
    const bool untangles = o->edges.count <= MOST_EDGES_TO_UNTANGLE;
    note_turns(g, &e);
    float from = 0;
    for (int pieces = 1; from < 1; pieces++) {
        const float to = untangles && pieces < MOST_PIECES ? next_meeting(o, e, from) : 1;
        const edge piece = {between(e.from, e.to, from), between(e.from, e.to, to)};
        if (!untangles || !is_buried(o, piece))
            note_distances(g, piece);
        from = to;
    }
}

static bool measure(sky_glyph_field *field, const outline *o, int growth)
{
    const size_t count = (size_t)field->width * (size_t)field->height;
    const grid g = {field, calloc(count, sizeof(sample)), (float)(SKY_FIELD_RANGE + growth)};
    field->texels = g.samples ? malloc(count) : NULL;
    if (field->texels) {
        for (size_t i = 0; i < count; i++)
            g.samples[i].squared = g.reach * g.reach;
        for (size_t i = 0; i < o->edges.count; i++)
            note_edge(&g, o, o->edges.items[i]);
        int winding = 0; /* contours are closed, so it is 0 again at the end of each row */
        for (size_t i = 0; i < count; i++) {
            winding += g.samples[i].turns;
            const float depth = sqrtf(g.samples[i].squared) * (winding ? 1.0f : -1.0f) + (float)growth;
            field->texels[i] = (uint8_t)SKY_MIN(128 + depth * 127.5f / SKY_FIELD_RANGE, 255.0f);
        }
    }
    free(g.samples);
    return field->texels;
}

bool sky_glyph_field_make(sky_glyph_field *field, const sky_glyph_request *request, int longest_side)
{
    outline o = trace(request);
    const float margin = (float)(SKY_FIELD_RANGE + request->growth);
    const point corner = {floorf(o.low.x - margin), floorf(o.low.y - margin)};
    const point size = minus((point){ceilf(o.high.x + margin), ceilf(o.high.y + margin)}, corner);
    const bool fits = fmaxf(size.x, size.y) <= (float)longest_side && dot(corner, corner) < 1e8f;
    bool ok = !o.failed;
    *field = (sky_glyph_field){0};
    if (ok && fits && o.edges.count > 0 && o.edges.count < MOST_EDGES) {
        *field = (sky_glyph_field){(int)corner.x, (int)corner.y, (int)size.x, (int)size.y};
        ok = measure(field, &o, request->growth);
    }
    sky_array_free(&o.edges);
    return ok;
}
