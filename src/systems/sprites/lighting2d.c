/* The table has the ambient light and then each light in its first row, and the rays of a shadow in each of
 * the others. sprite.glsl reads it. */
#include "systems/sprites/lighting2d.h"

#include "brushes.h"
#include "render/radiance.h"
#include "render/shape.h"
#include "systems/sprites/chance.h"

enum { WIDEST_BLUR = 32, BITS_A_NUMBER = 24, FOREGROUND = 1 };

typedef struct entry {
    float x, y, radius, falloff; /* x and y count from the eye */
    sky_vec3 radiance;
    float height;
    sky_vec4 cone;                         /* its axis, and the cosines of its inner and outer angle */
    float shadow_row, blur, bands, unused; /* a row of 0 for no shadows */
} entry;

static_assert(sizeof(sky_vec4) + SKY_MOST_2D_LIGHTS * sizeof(entry) <= SKY_SHADOW_RAYS * sizeof(sky_vec4),
              "the lights fit in a row");

typedef struct lamp {
    sky_entity *entity;
    const sky_light2d *light;
    sky_vec3 place, radiance;
    float distance; /* from the middle of the view */
} lamp;

static sky_vec3 radiance_of(const sky_entity *entity, const sky_light2d *light, const sky_2d_state *state)
{
    const sky_figure *figure = sky_figure_find(state, entity);
    const double age = figure ? figure->age : 0;
    const uint32_t channel = 2 * (uint32_t)entity->id;
    const float dip = 0.5f + 0.3f * sky_waver(channel, age * 7) + 0.2f * sky_waver(channel + 1, age * 19);
    return sky_radiance(light->color, light->intensity * (1 - 0.8f * light->flicker * dip));
}

static sky_vec4 cone_of(const lamp *l)
{
    if (l->light->kind != SKY_LIGHT2D_SPOT)
        return (sky_vec4){0, 1, -2, -3};
    const sky_vec3 up = sky_entity_world(l->entity)->y, axis = sky_vec3_normalize((sky_vec3){up.x, up.y});
    const float inner = (float)sky_cos(sky_radians(l->light->inner_angle));
    const float outer = (float)sky_cos(sky_radians(l->light->outer_angle));
    return (sky_vec4){axis.x, axis.y, SKY_MAX(inner, outer + 1e-3f), outer};
}

static void paint_halo(sky_sketch *sketch, const lamp *l)
{
    static const sky_brush brush = {"halo", sky_glsl_halo};
    const float radius = l->light->radius;
    const sky_vec3 glow = sky_vec3_scale(l->radiance, l->light->halo);
    sky_sketch_stroke(sketch, &(sky_stroke){&brush, .layer = FOREGROUND, .order = INT32_MAX});
    sky_sketch_quad(sketch, &(sky_quad){{l->place.x - radius, l->place.y + radius, l->place.z},
                                        {2 * radius, 0, 0},
                                        {0, -2 * radius, 0},
                                        {-1, 1, 1, -1},
                                        .extra = {{glow.x, glow.y, glow.z}, cone_of(l)}});
}

/* A light shines on all that is in front of it or behind it. */
static bool may_show(const sky_view *view, const lamp *l)
{
    const float radius = l->light->radius;
    const sky_affine box = {{radius, 0, 0}, {0, radius, 0}, {0, 0, view->far}, l->place};
    return sky_vec3_length(l->radiance) > 0 && sky_is_drawable(&(sky_affine){.origin = l->place}) &&
           sky_view_may_see(view, &box);
}

static int nearest_first(const void *left, const void *right)
{
    const lamp *a = left, *b = right;
    return a->distance != b->distance ? SKY_COMPARE(a->distance, b->distance)
                                      : SKY_COMPARE(a->entity->order, b->entity->order);
}

typedef struct census {
    lamp *lamps; /* in view */
    size_t count, shadow_count;
    sky_vec3 ambient;
    bool is_lit;
} census;

static void count_light(census *c, sky_sketch *sketch, const sky_2d_state *state, sky_entity *entity)
{
    const sky_light2d *light = sky_entity_component(entity, &sky_light2d_def);
    lamp l = {entity, light, sky_entity_world_position(entity), radiance_of(entity, light, state)};
    c->is_lit = true;
    if (light->kind == SKY_LIGHT2D_GLOBAL) {
        c->ambient = sky_vec3_add(c->ambient, l.radiance);
    } else if (may_show(sketch->view, &l)) {
        l.distance = sky_vec3_distance(l.place, sketch->view->eye) - light->radius;
        c->lamps[c->count++] = l;
        c->shadow_count += light->shadows;
        if (light->halo > 0)
            paint_halo(sketch, &l);
    }
}

static void add_light(sky_lighting2d *lighting, const lamp *l, sky_vec3 eye, const sky_vec3 *ways)
{
    const sky_light2d *light = l->light;
    sky_vec4 *texels = lighting->table->texels;
    entry e = {l->place.x - eye.x, l->place.y - eye.y, light->radius, light->falloff,
               l->radiance,        light->height,      cone_of(l),    .bands = (float)light->bands};
    if (light->shadows && lighting->shadow_count < SKY_MOST_2D_SHADOWS) {
        sky_shadow2d *shadow = &lighting->shadows[lighting->shadow_count++];
        e.shadow_row = (float)lighting->shadow_count;
        e.blur = light->shadow_softness * WIDEST_BLUR;
        *shadow = (sky_shadow2d){l->place, light->radius, (int)ceilf(e.blur), ways,
                                 texels + lighting->shadow_count * SKY_SHADOW_RAYS};
        sky_shadow2d_clear(shadow);
    }
    memcpy((char *)(texels + 1) + lighting->count * sizeof e, &e, sizeof e);
    lighting->circles[lighting->count++] = (sky_vec3){l->place.x, l->place.y, light->radius};
}

static void fill_table(sky_lighting2d *lighting, sky_sketch *sketch, const census *c, float grain)
{
    const size_t rows = 1 + SKY_MIN(c->shadow_count, SKY_MOST_2D_SHADOWS);
    sky_vec4 *texels = sky_arena_array(&sketch->arena, sky_vec4, rows * SKY_SHADOW_RAYS);
    sky_vec3 *ways = sky_arena_array(&sketch->arena, sky_vec3, SKY_SHADOW_RAYS);
    const sky_texture table = {SKY_SHADOW_RAYS, (int)rows, SKY_TEXELS_FLOAT, texels};
    if (!texels || !ways || !(lighting->table = sky_arena_copy(&sketch->arena, &table, sizeof table)))
        return;
    if (rows > 1)
        sky_shadow2d_find_ways(ways);
    texels[0] = (sky_vec4){c->ambient.x, c->ambient.y, c->ambient.z, grain};
    for (size_t i = 0; i < SKY_MIN(c->count, SKY_MOST_2D_LIGHTS); i++)
        add_light(lighting, &c->lamps[i], sketch->view->eye, ways);
}

void sky_lighting2d_gather(sky_lighting2d *lighting, sky_sketch *sketch, const sky_2d_state *state,
                           float grain)
{
    const sky_entity_list holders = sky_scene_with_component(sketch->scene, &sky_light2d_def);
    census c = {holders.count ? sky_arena_array(&sketch->arena, lamp, holders.count) : NULL};
    for (size_t i = 0; c.lamps && i < holders.count; i++) {
        if (sky_sketch_shows(sketch, holders.items[i]))
            count_light(&c, sketch, state, holders.items[i]);
    }
    if (c.count > SKY_MOST_2D_LIGHTS || c.shadow_count > SKY_MOST_2D_SHADOWS) {
        sky_warn(
            sketch->warnings, "light2d",
            "%zu lights are in view and %zu of them have shadows; only the nearest %d shine, and only the "
            "nearest %d have shadows",
            c.count, c.shadow_count, SKY_MOST_2D_LIGHTS, SKY_MOST_2D_SHADOWS);
        qsort(c.lamps, c.count, sizeof *c.lamps, nearest_first);
    }
    if (c.is_lit)
        fill_table(lighting, sketch, &c, grain);
}

sky_vec4 sky_lighting2d_mask(const sky_lighting2d *lighting, const sky_bounds *bounds)
{
    uint32_t bits[SKY_MOST_2D_LIGHTS / BITS_A_NUMBER] = {0};
    for (size_t i = 0; i < lighting->count; i++) {
        if (sky_circle_reaches(lighting->circles[i], lighting->circles[i].z, bounds))
            bits[i / BITS_A_NUMBER] |= 1u << i % BITS_A_NUMBER;
    }
    return (sky_vec4){(float)bits[0], (float)bits[1], (float)bits[2], (float)bits[3]};
}
