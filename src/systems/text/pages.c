#include "systems/text/pages.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/index.h"

enum { PAGE_SIDE = 1024, MOST_PAGES = 32, ROW_STEP = 16, MOST_CELLS = 1 << 17 };

/* Cells of about one height lie side by side in a row. */
typedef struct row {
    sky_texture *page;
    int top, filled;
} row;

struct sky_glyph_pages {
    const sky_project *project;
    sky_texture pages[MOST_PAGES];
    int count, free_top;                /* of the pages in use, and on the last of them */
    row open[PAGE_SIDE / ROW_STEP + 1]; /* for each height, in steps */
    sky_index cells;                    /* by the hash of their request */
    sky_arena arena;                    /* holds them */
};

static void drop(void *made)
{
    sky_glyph_pages *p = made;
    for (int i = 0; i < MOST_PAGES; i++)
        sky_texture_free(&p->pages[i]);
    sky_index_free(&p->cells);
    sky_arena_free(&p->arena);
    memset(p, 0, sizeof *p);
}

sky_glyph_pages *sky_glyph_pages_of(const sky_project *project)
{
    static const sky_loader locker = {sizeof(sky_glyph_pages), .free = drop, .trim = drop};
    sky_glyph_pages *p = sky_shelf_locker(project, &locker);
    if (p)
        p->project = project;
    return p;
}

bool sky_glyph_pages_are_crowded(const sky_glyph_pages *pages)
{
    return pages->count > MOST_PAGES / 2 || pages->cells.count > MOST_CELLS;
}

/* The pages keep their serials, so that a renderer reuses its copies. */
void sky_glyph_pages_clear(sky_glyph_pages *pages)
{
    pages->count = 0;
    memset(pages->open, 0, sizeof pages->open);
    sky_index_clear(&pages->cells);
    sky_arena_reset(&pages->arena);
}

static bool start_page(sky_glyph_pages *p)
{
    sky_texture *page = &p->pages[p->count];
    if (!page->texels)
        *page = (sky_texture){PAGE_SIDE, PAGE_SIDE, SKY_TEXELS_GREY, calloc(PAGE_SIDE, PAGE_SIDE),
                              .serial = sky_shelf_serial(p->project)};
    if (!page->texels)
        return false;
    p->count++;
    p->free_top = 0;
    return true;
}

/* There must be a page to spare. False without memory. */
static bool pack(sky_glyph_pages *p, const sky_glyph_field *field, sky_glyph_cell *cell)
{
    const int steps = (field->height + ROW_STEP - 1) / ROW_STEP;
    row *r = &p->open[steps];
    if (!r->page || r->filled + field->width > PAGE_SIDE) {
        if ((p->count == 0 || p->free_top + steps * ROW_STEP > PAGE_SIDE) && !start_page(p))
            return false;
        *r = (row){&p->pages[p->count - 1], p->free_top};
        p->free_top += steps * ROW_STEP;
    }
    *cell =
        (sky_glyph_cell){r->page, r->filled, r->top, field->left, field->top, field->width, field->height};
    for (int y = 0; y < field->height; y++)
        memcpy((uint8_t *)r->page->texels + (cell->y + y) * PAGE_SIDE + cell->x,
               field->texels + y * field->width, (size_t)field->width);
    r->filled += field->width;
    r->page->revision++;
    return true;
}

const sky_glyph_cell *sky_glyph_pages_find(sky_glyph_pages *pages, const sky_glyph_request *request)
{
    static const sky_glyph_cell left_out;
    const uint64_t parts[] = {request->font->serial, request->id, (uint64_t)request->texels_per_em,
                              (uint64_t)request->growth, request->slanted};
    const uint64_t key = sky_hash_text((sky_str){(const char *)parts, sizeof parts}) | 1;
    sky_glyph_cell *cell = sky_index_get(&pages->cells, key);
    if (cell || pages->count == MOST_PAGES)
        return cell ? cell : &left_out;

    sky_glyph_field field = {0};
    cell = sky_arena_new(&pages->arena, sky_glyph_cell);
    const bool ok = cell && sky_glyph_field_make(&field, request, PAGE_SIDE) &&
                    (!field.texels || pack(pages, &field, cell)) && sky_index_put(&pages->cells, key, cell);
    free(field.texels);
    return ok ? cell : NULL;
}
