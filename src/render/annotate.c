#include "render/annotate.h"

#include <stdio.h>

enum { MAX_LABELS = 200, LABEL_SHARE = 16 /* labels cover at most one part in so many of the picture */ };

static const sky_pixel ink = {16, 20, 30};

/* Light colors that are easy to tell apart. An entity keeps its own from picture to picture. */
static const sky_pixel palette[] = {
    {255, 255, 255}, {255, 214, 92},  {110, 225, 255}, {255, 150, 190},
    {160, 240, 130}, {200, 175, 255}, {255, 172, 110}, {120, 240, 210},
};

/* Sizes in pixels, which grow with the picture. */
typedef struct style {
    int text, padding, line;
} style;

typedef struct label {
    char text[24];
    sky_pixel color;
    sky_rect box, tag;
} label;

typedef struct layout {
    label labels[MAX_LABELS];
    size_t count;
    int area_left;
} layout;

static style style_for(const sky_image *image)
{
    int text = SKY_MAX(SKY_MIN(image->width, image->height) / 64, 9);
    return (style){text, .padding = text / 3, .line = SKY_MAX(text / 10, 1)};
}

static bool touch(sky_rect a, sky_rect b)
{
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

static bool is_free(const layout *placed, const sky_image *image, sky_rect tag)
{
    if (tag.x < 0 || tag.y < 0 || tag.x + tag.width > image->width || tag.y + tag.height > image->height)
        return false;
    for (size_t i = 0; i < placed->count; i++) {
        if (touch(tag, placed->labels[i].tag))
            return false;
    }
    return true;
}

/* Tries the corners of the box: outside it first, where the tag hides nothing of its own entity. */
static bool find_place(const layout *placed, const sky_image *image, sky_rect box, sky_rect *tag)
{
    int right = box.x + box.width, bottom = box.y + box.height;
    const int rows[] = {box.y - tag->height, bottom, box.y, bottom - tag->height};
    const int columns[] = {box.x, right - tag->width};
    for (size_t row = 0; row < SKY_COUNT(rows); row++) {
        for (size_t column = 0; column < SKY_COUNT(columns); column++) {
            tag->x = columns[column];
            tag->y = rows[row];
            if (is_free(placed, image, *tag))
                return true;
        }
    }
    return false;
}

static void place_label(layout *placed, const sky_image *image, style sizes, const sky_visible *seen)
{
    label next = {.color = palette[seen->entity->id % SKY_COUNT(palette)], .box = seen->box};
    snprintf(next.text, sizeof(next.text), "#%llu", (unsigned long long)seen->entity->id);
    next.tag.width = sky_paint_text_width(next.text, sizes.text) + 2 * (sizes.padding + sizes.line);
    next.tag.height = sizes.text + 2 * sizes.padding;
    if (find_place(placed, image, seen->box, &next.tag)) {
        placed->labels[placed->count++] = next;
        placed->area_left -= next.tag.width * next.tag.height;
    }
}

/* The four corners of a box, with arms of the given lengths. Arms of half its size close it. */
static void paint_corners(sky_image *image, const label *mark, int across, int down, int line, float opacity)
{
    sky_rect box = mark->box;
    for (int corner = 0; corner < 4; corner++) {
        bool right = corner & 1, bottom = corner & 2;
        sky_rect level = {box.x + (right ? box.width - across : 0), box.y + (bottom ? box.height - line : 0),
                          across, line};
        sky_rect upright = {box.x + (right ? box.width - line : 0), box.y + (bottom ? box.height - down : 0),
                            line, down};
        sky_paint_rect(image, level, mark->color, opacity);
        sky_paint_rect(image, upright, mark->color, opacity);
    }
}

/* A faint outline with firm corners stays readable where many boxes cross. */
static void paint_box(sky_image *image, style sizes, const label *mark)
{
    int width = mark->box.width, height = mark->box.height;
    int arm = SKY_MIN(sizes.text, SKY_MIN(width, height) / 3);
    paint_corners(image, mark, (width + 1) / 2, (height + 1) / 2, sizes.line, 0.4f);
    paint_corners(image, mark, arm, arm, SKY_MIN(2 * sizes.line, arm), 1);
}

static void paint_tag(sky_image *image, style sizes, const label *mark)
{
    sky_rect tag = mark->tag;
    sky_rect edge = {tag.x - sizes.line, tag.y - sizes.line, tag.width + 2 * sizes.line,
                     tag.height + 2 * sizes.line};
    sky_paint_rounded(image, edge, (float)(sizes.padding + sizes.line), ink, 0.3f);
    sky_paint_rounded(image, tag, (float)sizes.padding, mark->color, 1);
    sky_paint_text(image, tag.x + sizes.padding + sizes.line, tag.y + sizes.padding, mark->text, sizes.text,
                   ink);
}

size_t sky_annotate(sky_image *image, const sky_visible_list *visible)
{
    style sizes = style_for(image);
    layout placed = {.area_left = image->width * image->height / LABEL_SHARE};
    for (size_t i = 0; i < visible->count && placed.count < MAX_LABELS && placed.area_left > 0; i++) {
        if (!visible->items[i].hidden)
            place_label(&placed, image, sizes, &visible->items[i]);
    }

    for (size_t i = placed.count; i-- > 0;)
        paint_box(image, sizes, &placed.labels[i]);
    for (size_t i = 0; i < placed.count; i++)
        paint_tag(image, sizes, &placed.labels[i]);
    return placed.count;
}

void sky_annotate_title(sky_image *image, const char *title)
{
    style sizes = style_for(image);
    int inset = 2 * sizes.padding;
    sky_rect plate = {inset, inset, sky_paint_text_width(title, sizes.text) + 2 * inset,
                      sizes.text + 2 * (sizes.padding + sizes.line)};
    sky_paint_rounded(image, plate, (float)sizes.padding, ink, 0.7f);
    sky_paint_text(image, plate.x + inset, plate.y + sizes.padding + sizes.line, title, sizes.text,
                   palette[0]);
}
