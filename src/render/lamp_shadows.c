#include "render/lamp_shadows.h"

#include "render/budget.h"

enum { SMALLEST_SIDE = 32, SMALLEST_CHOSEN_SIDE = 128, LARGEST_CHOSEN_SIDE = 1024 };

#define WIDEST_SPOT 60.0f /* degrees. One map would be too coarse in the middle of a wider cone */
#define FADING_SHARE 0.15f

static float strength_of(const sky_lamp *lamp)
{
    const sky_light *light = &lamp->light;
    if (!light->cast_shadows || light->kind == SKY_LIGHT_DIRECTIONAL)
        return 0;
    if (light->shadow_max_distance <= 0)
        return 1;
    return SKY_CLAMP((1 - lamp->distance / light->shadow_max_distance) / FADING_SHARE, 0, 1);
}

/* A power of two, so that it seldom changes. It follows the size in the picture of what the lamp lights. */
static int choose_side(const sky_lamp *lamp, bool is_cube, const sky_sketch *sketch)
{
    if (lamp->light.shadow_resolution > 0)
        return SKY_MAX(lamp->light.shadow_resolution, SMALLEST_SIDE);
    const sky_view *view = sketch->view;
    float range = lamp->light.range,
          half_height = view->half_height * sky_view_spread(view, fmaxf(lamp->distance, range));
    float pixels = (float)sketch->height / 2 * fminf(range / half_height, 2);
    int side = SMALLEST_CHOSEN_SIDE;
    while (side < LARGEST_CHOSEN_SIDE && (float)side * 1.5f < pixels)
        side *= 2;
    return side * (is_cube ? 1 : 2) / sky_budget_of(sketch->style.quality)->map_shrink;
}

/* The atlas */

static int rows_of(const sky_lamp_shadow *shadow)
{
    return shadow->map_count == 1 ? 1 : 2;
}

/* Then by the lamps' own order, so that a moving camera does not shuffle the maps. */
static int tallest_first(const void *left, const void *right)
{
    const sky_lamp_shadow *a = left, *b = right;
    int taller = SKY_COMPARE(b->side * rows_of(b), a->side * rows_of(a));
    return taller ? taller : SKY_COMPARE(a->lamp->number, b->lamp->number);
}

/* Sets the shadows side by side on shelves. False when they do not fit. */
static bool pack(sky_lamp_shadows *shadows, int atlas_side)
{
    qsort(shadows->items, shadows->count, sizeof(sky_lamp_shadow), tallest_first);
    shadows->width = shadows->height = 0;
    int x = 0, y = 0;
    for (size_t i = 0; i < shadows->count; i++) {
        sky_lamp_shadow *shadow = &shadows->items[i];
        int columns = shadow->map_count / rows_of(shadow);
        if (x + columns * shadow->side > atlas_side) {
            x = 0;
            y = shadows->height;
        }
        for (int m = 0; m < shadow->map_count; m++) {
            shadow->maps[m].x = x + m % columns * shadow->side;
            shadow->maps[m].y = y + m / columns * shadow->side;
        }
        x += columns * shadow->side;
        shadows->width = SKY_MAX(shadows->width, x);
        shadows->height = SKY_MAX(shadows->height, y + rows_of(shadow) * shadow->side);
    }
    return shadows->width <= atlas_side && shadows->height <= atlas_side;
}

static void halve_tallest(sky_lamp_shadows *shadows)
{
    const int tallest = shadows->items[0].side * rows_of(&shadows->items[0]);
    for (size_t i = 0; i < shadows->count; i++) {
        if (shadows->items[i].side * rows_of(&shadows->items[i]) == tallest)
            shadows->items[i].side /= 2;
    }
}

/* The maps */

static sky_view view_of_map(const sky_lamp_shadow *shadow, int map)
{
    static const sky_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const sky_lamp *lamp = shadow->lamp;
    float range = lamp->light.range, spread = 1;
    sky_view view = {
        .eye = lamp->position, .near = fminf(SKY_CLAMP(range / 500, 0.02f, 0.25f), range / 2), .far = range};
    if (shadow->map_count == 1) {
        spread = tanf((float)sky_radians(lamp->light.spot_angle));
        sky_view_aim(&view, lamp->direction, axes[1]);
    } else {
        sky_view_aim(&view, sky_vec3_scale(axes[map % 3], map < 3 ? 1 : -1), axes[(map + 1) % 3]);
    }
    view.half_width = view.half_height =
        spread * (float)shadow->side / (float)(shadow->side - 2 * SKY_LAMP_MAP_MARGIN);
    return view;
}

static bool may_show(const sky_view *camera, const sky_view *map)
{
    float half_side = map->far * map->half_width;
    sky_vec3 half_depth = sky_vec3_scale(map->forward, map->far / 2);
    return sky_view_may_see(camera, &(sky_affine){sky_vec3_scale(map->right, half_side),
                                                  sky_vec3_scale(map->up, half_side), half_depth,
                                                  sky_vec3_add(map->eye, half_depth)});
}

static bool find_casters(sky_piece_list *near, const sky_piece_list *pieces, const sky_lamp *lamp)
{
    const sky_ball reach = sky_lamp_reach(lamp);
    near->count = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        const sky_piece *piece = &pieces->items[i];
        if (piece->casts_shadow &&
            sky_vec3_distance(piece->box.origin, reach.center) < reach.radius + piece->radius &&
            piece->instance.layers & lamp->light.cull_mask && !sky_array_push(near, *piece))
            return false;
    }
    return true;
}

static bool build_maps(sky_lamp_shadow *shadow, const sky_piece_list *casters, const sky_sketch *sketch)
{
    for (int i = 0; i < shadow->map_count; i++) {
        sky_lamp_map *map = &shadow->maps[i];
        map->view = view_of_map(shadow, i);
        const sky_draw_query query = {SKY_PASS_SHADOW, &map->view, sketch->style.is_naive};
        if (may_show(sketch->view, &map->view) && !sky_draw_list_build(&map->casters, casters, &query))
            return false;
    }
    return true;
}

static bool choose_lamps(sky_lamp_shadows *shadows, const sky_lamp_list *lamps, const sky_sketch *sketch)
{
    size_t allowed =
        (size_t)SKY_CLAMP(sketch->scene->environment.local_shadow_lights, 0, SKY_MAX_LAMP_SHADOWS);
    allowed = SKY_MIN(SKY_MIN(allowed, lamps->count), sky_budget_of(sketch->style.quality)->shadowed_lamps);
    if (allowed > 0 && !(shadows->items = calloc(allowed, sizeof *shadows->items)))
        return false;
    for (size_t i = 0; i < lamps->count && shadows->count < allowed; i++) {
        const sky_lamp *lamp = &lamps->items[i];
        bool is_cube = lamp->light.kind != SKY_LIGHT_SPOT || lamp->light.spot_angle > WIDEST_SPOT;
        if (strength_of(lamp) > 0)
            shadows->items[shadows->count++] = (sky_lamp_shadow){
                lamp, choose_side(lamp, is_cube, sketch), strength_of(lamp), is_cube ? SKY_CUBE_FACES : 1};
    }
    return true;
}

bool sky_lamp_shadows_plan(sky_lamp_shadows *shadows, sky_lamp_list *lamps, const sky_piece_list *pieces,
                           const sky_sketch *sketch)
{
    if (pieces->count > 0 && !choose_lamps(shadows, lamps, sketch))
        return false;
    while (shadows->count > 0 && !pack(shadows, sketch->scene->environment.local_shadow_atlas))
        halve_tallest(shadows);

    sky_piece_list casters = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < shadows->count; i++) {
        sky_lamp_shadow *shadow = &shadows->items[i];
        lamps->items[shadow->lamp - lamps->items].shadow = shadow;
        ok = find_casters(&casters, pieces, shadow->lamp) && build_maps(shadow, &casters, sketch);
    }
    sky_array_free(&casters);
    return ok;
}

void sky_lamp_shadows_free(sky_lamp_shadows *shadows)
{
    for (size_t i = 0; i < shadows->count; i++) {
        for (int m = 0; m < shadows->items[i].map_count; m++)
            sky_draw_list_free(&shadows->items[i].maps[m].casters);
    }
    free(shadows->items);
    *shadows = (sky_lamp_shadows){0};
}
