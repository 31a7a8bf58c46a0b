#include "systems/ui/pen.h"

#include "brushes.h"

static const sky_brush brush = {"widget", sky_glsl_widget};

enum { PLATE, PICTURE, SHADOW };             /* as widget.glsl has them */
enum { FORM, RADII, FIRST_OWN, SECOND_OWN }; /* its extras */

#define SMOOTHING_ROOM 2.0f /* around a shape in the world, whose edges fall anywhere */

static float snap(const sky_ui_pen *pen, float length)
{
    const float scale = pen->surface->scale;
    return pen->surface->in_world ? length : roundf(length * scale) / scale;
}

/* A line that is there at all keeps a pixel. */
static float snap_width(const sky_ui_pen *pen, float width)
{
    return pen->surface->in_world || width <= 0 ? width : fmaxf(snap(pen, width), 1 / pen->surface->scale);
}

static sky_ui_box snap_box(const sky_ui_pen *pen, sky_ui_shape shape)
{
    sky_ui_box box = shape.box;
    for (int axis = 0; axis < SKY_UI_AXES; axis++) {
        const float between_edges = snap(pen, sky_ui_end(box, axis)) - snap(pen, box.start[axis]);
        const bool keeps_size = shape.keeps_size || between_edges == 0;
        const float even = 2 * snap(pen, box.size[axis] / 2); /* a knob and its track then share a middle */
        const float size = !keeps_size ? between_edges : even > 0 ? even : snap_width(pen, box.size[axis]);
        box.start[axis] = snap(pen, keeps_size ? sky_ui_middle(box, axis) - size / 2 : box.start[axis]);
        box.size[axis] = size;
    }
    return box;
}

static sky_vec4 faded(const sky_ui_pen *pen, sky_color color)
{
    return (sky_vec4){color.r, color.g, color.b, color.a * pen->opacity};
}

static void begin_stroke(const sky_ui_pen *pen, const sky_texture *image)
{
    sky_stroke stroke = pen->stroke;
    stroke.brush = &brush;
    stroke.images[0] = image;
    stroke.nearest = image && pen->surface->sheet->theme == SKY_UI_PIXEL;
    sky_sketch_stroke(pen->sketch, &stroke);
}

/* Adds the part of a shape that lies in `area` and in the clip. The quad has its color and its own extras. */
static void add(const sky_ui_pen *pen, sky_quad quad, sky_ui_shape shape, sky_ui_box area)
{
    const sky_ui_surface *surface = pen->surface;
    area = sky_ui_overlap(area, pen->clip);
    if (sky_ui_is_empty(area) || sky_ui_is_empty(shape.box))
        return;
    const float x = area.start[SKY_UI_X] - sky_ui_middle(shape.box, SKY_UI_X),
                y = area.start[SKY_UI_Y] - sky_ui_middle(shape.box, SKY_UI_Y);
    quad.corner = sky_ui_surface_point(surface, area.start[SKY_UI_X], area.start[SKY_UI_Y]);
    quad.across = sky_vec3_scale(surface->across, area.size[SKY_UI_X]);
    quad.down = sky_vec3_scale(surface->down, area.size[SKY_UI_Y]);
    quad.uv = (sky_vec4){x, y, x + area.size[SKY_UI_X], y + area.size[SKY_UI_Y]};
    quad.color.a *= pen->opacity;
    quad.extra[FORM].x = shape.box.size[SKY_UI_X] / 2;
    quad.extra[FORM].y = shape.box.size[SKY_UI_Y] / 2;
    quad.extra[RADII] = shape.radius;
    sky_sketch_quad(pen->sketch, &quad);
}

static void add_plate(const sky_ui_pen *pen, sky_quad quad, sky_ui_shape shape)
{
    shape.box = snap_box(pen, shape);
    begin_stroke(pen, NULL);
    add(pen, quad, shape, sky_ui_grow(shape.box, pen->surface->in_world ? SMOOTHING_ROOM : 0));
}

void sky_ui_fill(const sky_ui_pen *pen, sky_ui_shape shape, sky_color top, sky_color bottom)
{
    if (top.a > 0 || bottom.a > 0)
        add_plate(pen, (sky_quad){.color = top, .extra = {{.z = PLATE}, [FIRST_OWN] = faded(pen, bottom)}},
                  shape);
}

void sky_ui_outline(const sky_ui_pen *pen, sky_ui_shape shape, float width, sky_color color)
{
    if (width > 0 && color.a > 0)
        add_plate(pen,
                  (sky_quad){
                      .extra = {{.z = PLATE, .w = snap_width(pen, width)}, [SECOND_OWN] = faded(pen, color)}},
                  shape);
}

void sky_ui_shadow(const sky_ui_pen *pen, sky_ui_shape shape, const float offset[2], float blur,
                   sky_color color)
{
    if (!(color.a > 0))
        return;
    const float x = snap(pen, offset[SKY_UI_X]), y = snap(pen, offset[SKY_UI_Y]);
    shape.box = snap_box(pen, shape);
    sky_ui_box area = sky_ui_grow(shape.box, blur + SMOOTHING_ROOM);
    area.start[SKY_UI_X] += x;
    area.start[SKY_UI_Y] += y;
    begin_stroke(pen, NULL);
    add(pen, (sky_quad){.color = color, .extra = {{.z = SHADOW, .w = blur}, [FIRST_OWN] = {x, y}}}, shape,
        area);
}

/* Images */

/* Shows `source`, a part of the image as it was before any trimming, in `target`. */
static void add_piece(const sky_ui_pen *pen, sky_ui_shape shape, const sky_cutout *image, sky_color tint,
                      sky_ui_box source, sky_ui_box target)
{
    if (sky_ui_is_empty(source) || sky_ui_is_empty(target))
        return;
    const sky_area area = image->area;
    const sky_ui_box kept = {{image->left, image->top}, {area.width, area.height}};
    const float origin[] = {area.x - image->left, area.y - image->top};
    const float texels[] = {(float)image->texture->width, (float)image->texture->height};
    const sky_ui_box shown = sky_ui_overlap(source, kept);
    sky_ui_box covered;
    float slope[SKY_UI_AXES], middle[SKY_UI_AXES], low[SKY_UI_AXES], high[SKY_UI_AXES];
    for (int axis = 0; axis < SKY_UI_AXES; axis++) {
        const float step = source.size[axis] / target.size[axis], rim = fminf(0.5f, shown.size[axis] / 2);
        const float from_middle = sky_ui_middle(shape.box, axis) - target.start[axis];
        covered.start[axis] = target.start[axis] + (shown.start[axis] - source.start[axis]) / step;
        covered.size[axis] = shown.size[axis] / step;
        slope[axis] = step / texels[axis];
        middle[axis] = (origin[axis] + source.start[axis] + from_middle * step) / texels[axis];
        low[axis] = (origin[axis] + shown.start[axis] + rim) / texels[axis];
        high[axis] = (origin[axis] + sky_ui_end(shown, axis) - rim) / texels[axis];
    }
    add(pen,
        (sky_quad){.color = tint,
                   .extra = {{.z = PICTURE},
                             [FIRST_OWN] = {slope[0], slope[1], middle[0], middle[1]},
                             [SECOND_OWN] = {low[0], low[1], high[0], high[1]}}},
        shape, sky_ui_overlap(covered, shape.box));
}

/* The four edges that cut a box in three along an axis. Rims that would overlap shrink alike. */
typedef struct cuts {
    float at[4];
} cuts;

static cuts cut(sky_ui_box box, sky_vec4 rims, int axis)
{
    const float both = sky_ui_around(rims, axis), share = both > box.size[axis] ? box.size[axis] / both : 1;
    const float start = box.start[axis], end = sky_ui_end(box, axis);
    return (cuts){
        {start, start + sky_ui_before(rims, axis) * share, end - sky_ui_after(rims, axis) * share, end}};
}

static sky_ui_box ninth(sky_ui_box box, sky_vec4 rims, int place)
{
    const cuts x = cut(box, rims, SKY_UI_X), y = cut(box, rims, SKY_UI_Y);
    const int column = place % 3, row = place / 3;
    return (sky_ui_box){{x.at[column], y.at[row]},
                        {x.at[column + 1] - x.at[column], y.at[row + 1] - y.at[row]}};
}

static sky_ui_box fitted(sky_ui_box room, sky_ui_box whole, int32_t fit)
{
    const float wide = room.size[SKY_UI_X] / whole.size[SKY_UI_X],
                high = room.size[SKY_UI_Y] / whole.size[SKY_UI_Y];
    const float scale = fit == SKY_UI_COVER ? fmaxf(wide, high) : fminf(wide, high);
    return fit == SKY_UI_STRETCH
               ? room
               : sky_ui_centered(sky_ui_middle(room, SKY_UI_X), sky_ui_middle(room, SKY_UI_Y),
                                 whole.size[SKY_UI_X] * scale, whole.size[SKY_UI_Y] * scale);
}

void sky_ui_picture(const sky_ui_pen *pen, sky_ui_shape shape, const sky_cutout *image,
                    const sky_ui_style *style)
{
    const sky_ui_box whole = {.size = {image->whole_width, image->whole_height}};
    const sky_vec4 rims = style->slice;
    shape.box = snap_box(pen, shape);
    begin_stroke(pen, image->texture);
    if (sky_ui_around(rims, SKY_UI_X) + sky_ui_around(rims, SKY_UI_Y) == 0) {
        add_piece(pen, shape, image, style->image_tint, whole, fitted(shape.box, whole, style->image_fit));
        return;
    }
    const sky_vec4 snapped = {snap_width(pen, rims.x), snap_width(pen, rims.y), snap_width(pen, rims.z),
                              snap_width(pen, rims.w)};
    for (int place = 0; place < 9; place++)
        add_piece(pen, shape, image, style->image_tint, ninth(whole, rims, place),
                  ninth(shape.box, snapped, place));
}

/* Text */

void sky_ui_write(const sky_ui_pen *pen, const sky_ui_label *label, const sky_ui_style *style,
                  sky_color color)
{
    const sky_ui_surface *surface = pen->surface;
    const sky_ui_box clip = label->clip;
    sky_text_paint(
        pen->sketch, label->block,
        &(sky_text_ink){
            sky_ui_surface_point(surface, label->x, label->y), surface->across, surface->down, pen->stroke,
            color, pen->opacity,
            .outline = fminf(sky_ui_ems(style, style->text_outline), SKY_TEXT_MAX_OUTLINE),
            .outline_color = style->text_outline_color, .shadow_x = style->text_shadow_offset[SKY_UI_X],
            .shadow_y = style->text_shadow_offset[SKY_UI_Y], .shadow_color = style->text_shadow_color,
            .clipped = clip.size[SKY_UI_X] < SKY_UI_FARTHEST,
            .clip = {clip.start[SKY_UI_X] - label->x, clip.start[SKY_UI_Y] - label->y,
                     sky_ui_end(clip, SKY_UI_X) - label->x, sky_ui_end(clip, SKY_UI_Y) - label->y},
            .is_partial = label->typed != SIZE_MAX, .typed = label->typed});
}
