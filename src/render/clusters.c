#include "render/clusters.h"

enum { LISTS = 2 * SKY_CLUSTER_COLUMNS * SKY_CLUSTER_ROWS * SKY_CLUSTER_SLICES };

typedef struct span {
    float from, to;
} span;

/* Cells of one row that a lamp reaches. */
typedef struct run {
    uint32_t lamp, first_list, cells;
} run;

typedef struct builder {
    sky_clusters *clusters;
    const sky_view *view;
    float depths[SKY_CLUSTER_SLICES + 1]; /* where each slice begins */
    SKY_ARRAY(run) runs;
} builder;

/* In view space, and a little larger, since the shader rounds in its own way. */
static sky_ball reach_in(const sky_view *view, const sky_lamp *lamp)
{
    sky_ball reach = sky_lamp_reach(lamp);
    return (sky_ball){sky_view_from_world(view, reach.center), reach.radius * 1.001f};
}

static void choose_slices(builder *b, const sky_lamp_list *lamps)
{
    const sky_view *view = b->view;
    span lit = {view->far, view->near};
    for (size_t i = 0; i < lamps->count; i++) {
        sky_ball reach = reach_in(view, &lamps->items[i]);
        if (lamps->items[i].light.kind != SKY_LIGHT_DIRECTIONAL)
            lit = (span){fminf(lit.from, reach.center.z - reach.radius),
                         fmaxf(lit.to, reach.center.z + reach.radius)};
    }
    sky_clusters *c = b->clusters;
    c->start = fmaxf(lit.from, view->near);
    float depth = fmaxf(fminf(lit.to, view->far) - c->start, 0.01f);
    c->unit = view->orthographic ? depth : fmaxf(c->start, depth / 16);
    c->density = (SKY_CLUSTER_SLICES - 2) / (log1pf(depth * 1.001f / c->unit) / logf(2));
    for (int i = 1; i <= SKY_CLUSTER_SLICES; i++)
        b->depths[i] = c->start + c->unit * (exp2f((float)(i - 1) / c->density) - 1);
    b->depths[0] = fminf(view->near, c->start);
}

/* The radius of the widest cut through a ball, or a disc, within a span. Negative when they do not meet. */
static float widest_cut(float center, float radius, span within)
{
    float gap = fmaxf(fmaxf(within.from - center, center - within.to), 0);
    return gap <= radius ? sqrtf(radius * radius - gap * gap) : -1;
}

/* The first and the last of `count` columns, or rows, that meters to the side can fall in at these depths. */
static span cells_of(float center, float radius, span half_sizes, int count)
{
    float low = center - radius, high = center + radius;
    span seen = {fminf(low / half_sizes.from, low / half_sizes.to),
                 fmaxf(high / half_sizes.from, high / half_sizes.to)};
    float from = floorf((seen.from + 1) / 2 * (float)count), to = floorf((seen.to + 1) / 2 * (float)count);
    return (span){fminf(fmaxf(from, 0), (float)count), fmaxf(fminf(to, (float)count - 1), -1)};
}

/* The reverse, for one row. */
static span meters_of(int row, span half_sizes)
{
    float low = (float)row * 2 / SKY_CLUSTER_ROWS - 1, high = low + 2.0f / SKY_CLUSTER_ROWS;
    return (span){fminf(low * half_sizes.from, low * half_sizes.to),
                  fmaxf(high * half_sizes.from, high * half_sizes.to)};
}

static bool add_run(builder *b, const sky_lamp_list *lamps, uint32_t lamp, int slice, int row, span columns)
{
    int cell = (slice * SKY_CLUSTER_ROWS + row) * SKY_CLUSTER_COLUMNS + (int)columns.from;
    return columns.to < columns.from ||
           sky_array_push(&b->runs, (run){lamp, (uint32_t)(2 * cell + !lamps->items[lamp].shadow),
                                          (uint32_t)(columns.to - columns.from) + 1});
}

static bool add_slice(builder *b, const sky_lamp_list *lamps, uint32_t lamp, int slice, sky_ball reach)
{
    const sky_view *view = b->view;
    span depths = {fmaxf(b->depths[slice], reach.center.z - reach.radius),
                   fminf(b->depths[slice + 1], reach.center.z + reach.radius)};
    if (depths.to < depths.from)
        return true;
    float radius = widest_cut(reach.center.z, reach.radius, depths);
    span spread = {sky_view_spread(view, depths.from), sky_view_spread(view, depths.to)};
    span half_widths = {view->half_width * spread.from, view->half_width * spread.to};
    span half_heights = {view->half_height * spread.from, view->half_height * spread.to};

    span rows = cells_of(reach.center.y, radius, half_heights, SKY_CLUSTER_ROWS);
    for (int row = (int)rows.from; row <= (int)rows.to; row++) {
        float half_chord = widest_cut(reach.center.y, radius, meters_of(row, half_heights));
        if (half_chord >= 0 &&
            !add_run(b, lamps, lamp, slice, row,
                     cells_of(reach.center.x, half_chord, half_widths, SKY_CLUSTER_COLUMNS)))
            return false;
    }
    return true;
}

static bool add_lamp(builder *b, const sky_lamp_list *lamps, uint32_t lamp)
{
    if (lamps->items[lamp].light.kind == SKY_LIGHT_DIRECTIONAL)
        return sky_array_push(&b->runs, (run){lamp, 1, LISTS / 2});
    sky_ball reach = reach_in(b->view, &lamps->items[lamp]);
    bool ok = true;
    for (int slice = 1; ok && slice < SKY_CLUSTER_SLICES - 1; slice++)
        ok = add_slice(b, lamps, lamp, slice, reach);
    return ok;
}

/* A counting sort: each list's end is found first, and moves down to its start as the list is filled. */
static bool fill_table(builder *b)
{
    size_t size = LISTS + 1;
    for (size_t i = 0; i < b->runs.count; i++)
        size += b->runs.items[i].cells;
    if (!sky_array_reserve(&b->clusters->table, size))
        return false;
    b->clusters->table.count = size;
    uint32_t *table = memset(b->clusters->table.items, 0, (LISTS + 1) * sizeof *table);

    for (size_t i = 0; i < b->runs.count; i++) {
        for (uint32_t cell = 0; cell < b->runs.items[i].cells; cell++)
            table[b->runs.items[i].first_list + 2 * cell]++;
    }
    table[0] += LISTS + 1;
    for (int list = 1; list <= LISTS; list++)
        table[list] += table[list - 1];
    for (size_t i = 0; i < b->runs.count; i++) {
        const run *r = &b->runs.items[i];
        for (uint32_t cell = 0; cell < r->cells; cell++)
            table[--table[r->first_list + 2 * cell]] = r->lamp;
    }
    return true;
}

bool sky_clusters_build(sky_clusters *clusters, const sky_lamp_list *lamps, const sky_view *view)
{
    if (lamps->count == 0)
        return true;
    builder b = {clusters, view};
    choose_slices(&b, lamps);
    bool ok = true;
    for (uint32_t lamp = 0; ok && lamp < lamps->count; lamp++)
        ok = add_lamp(&b, lamps, lamp);
    ok = ok && fill_table(&b);
    sky_array_free(&b.runs);
    return ok;
}
