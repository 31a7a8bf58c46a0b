#include "systems/particles/paint.h"

#include "brushes.h"
#include "render/lights.h"
#include "render/radiance.h"
#include "render/shape.h"
#include "systems/particles/curve.h"
#include "systems/particles/swarms.h"

_Static_assert(SKY_PARTICLE_SPARK == 3 && SKY_PARTICLE_SPRITE == 7, "as particle.glsl has them");

static const sky_brush brush = {"particle", sky_glsl_particle};

/* What the particles of one swarm have in common. */
typedef struct painter {
    sky_sketch *sketch;
    const sky_emitter *emitter;
    int32_t look, facing;
    sky_curve colors, sizes, opacities;
    const sky_texture *texture;
    sky_vec3 light;
    sky_affine carry;
    float lag; /* the seconds by which the picture is behind the swarm */
} painter;

static bool adds_light(int32_t look)
{
    return look == SKY_PARTICLE_GLOW || look == SKY_PARTICLE_FLAME || look == SKY_PARTICLE_SPARK;
}

/* What covers is lit by sky and sun, from no direction, and never goes quite black. */
static sky_vec3 light_on(const sky_emitter *emitter, const sky_environment *environment)
{
    sky_vec3 light = {1, 1, 1};
    if (!adds_light(emitter->look) && emitter->look != SKY_PARTICLE_SPRITE) {
        light = sky_vec3_add(sky_radiance(environment->sky_horizon, environment->ambient),
                             (sky_vec3){0.15f, 0.15f, 0.15f});
        light = sky_vec3_add(light, sky_vec3_scale(sky_sun_of(environment).radiance, 0.4f));
    }
    return sky_vec3_scale(light, emitter->intensity);
}

static bool read_riches(painter *p, sky_error *err)
{
    const sky_emitter *emitter = p->emitter;
    const sky_str texture = sky_string_str(emitter->texture);
    p->facing = emitter->facing;
    return sky_curve_parse(&p->colors, sky_string_str(emitter->color_gradient), "colorGradient", err) &&
           sky_curve_parse(&p->sizes, sky_string_str(emitter->size_curve), "sizeCurve", err) &&
           sky_curve_parse(&p->opacities, sky_string_str(emitter->opacity_curve), "opacityCurve", err) &&
           (p->look != SKY_PARTICLE_SPRITE || texture.size == 0 ||
            (p->texture = sky_texture_get(p->sketch->scene->project, texture, err)));
}

static painter painter_of(sky_sketch *sketch, sky_entity *entity, const sky_swarm *swarm)
{
    const sky_emitter *emitter = sky_entity_component(entity, &sky_emitter_def);
    painter p = {
        sketch,
        emitter,
        emitter->look,
        .colors = {{{0, emitter->color_start}, {1, emitter->color_end}}, 2},
        .light = light_on(emitter, &sketch->scene->environment),
        .carry =
            emitter->world_space ? SKY_AFFINE_IDENTITY : sky_swarm_carry(swarm, sky_entity_world(entity)),
        .lag = swarm->dt * (float)(1 - sketch->alpha),
    };
    sky_error fault;
    if (sky_emitter_is_rich(emitter) && !read_riches(&p, &fault))
        sky_sketch_warn(sketch, entity, &fault);
    if (p.look == SKY_PARTICLE_SPRITE && !p.texture)
        p.look = SKY_PARTICLE_SNOW;
    return p;
}

/* One particle */

static sky_vec4 frame_of(const painter *p, float age, float progress)
{
    if (!p->texture)
        return (sky_vec4){-1, -1, 1, 1};
    const float columns = (float)SKY_MAX(p->emitter->flipbook_columns, 1),
                rows = (float)SKY_MAX(p->emitter->flipbook_rows, 1);
    const float fps = p->emitter->flipbook_fps;
    const float frame = fmodf(floorf(fps > 0 ? age * fps : progress * columns * rows), columns * rows);
    const float x = fmodf(frame, columns), y = floorf(frame / columns);
    return (sky_vec4){x / columns, y / rows, (x + 1) / columns, (y + 1) / rows};
}

/* Gives the quad edges of length 1, and returns the length of its streak. */
static float turn(const painter *p, const sky_particle *particle, sky_vec3 center, sky_quad *quad)
{
    const sky_view *view = p->sketch->view;
    if (p->emitter->stretch > 0 || p->facing == SKY_FACING_VELOCITY || p->facing == SKY_FACING_RIBBON) {
        const sky_vec3 sight =
            view->orthographic ? view->forward : sky_vec3_normalize(sky_vec3_sub(center, view->eye));
        const sky_vec3 sideways = sky_vec3_cross(sight, particle->velocity);
        const float speed = sky_vec3_length(sideways);
        if (speed > 1e-4f) {
            quad->across = sky_vec3_div(sideways, speed);
            quad->down = sky_vec3_cross(sight, quad->across);
            return speed * p->emitter->stretch;
        }
    }
    const bool is_level = p->facing == SKY_FACING_HORIZONTAL,
               is_upright = p->texture || p->look == SKY_PARTICLE_FLAME;
    const sky_vec3 right = is_level ? (sky_vec3){1, 0, 0} : view->right,
                   up = is_level ? (sky_vec3){0, 0, -1} : view->up;
    float sine, cosine;
    sky_sincos_degrees((is_upright ? 0 : particle->quirk * 3600) +
                           (2 * particle->quirk - 1) * p->emitter->spin * (particle->age - p->lag),
                       &sine, &cosine);
    quad->across = sky_vec3_add(sky_vec3_scale(right, cosine), sky_vec3_scale(up, sine));
    quad->down = sky_vec3_sub(sky_vec3_scale(right, sine), sky_vec3_scale(up, cosine));
    return 0;
}

/* What billows fades in, so that it does not pop up. */
static float opacity_of(const painter *p, float progress)
{
    const bool billows =
        p->look == SKY_PARTICLE_SMOKE || p->look == SKY_PARTICLE_MIST || p->look == SKY_PARTICLE_FLAME;
    return sky_curve_at(&p->opacities, progress).a * (billows ? fminf(progress * 8, 1) : 1);
}

static void paint_particle(const painter *p, const sky_particle *particle)
{
    const sky_emitter *emitter = p->emitter;
    const sky_view *view = p->sketch->view;
    const float age = particle->age - p->lag, progress = age / particle->life;
    const sky_vec3 center = sky_affine_point(
        &p->carry, sky_vec3_sub(particle->position, sky_vec3_scale(particle->velocity, p->lag)));
    const float depth = sky_view_from_world(view, center).z;
    const float size = (emitter->size_start + (emitter->size_end - emitter->size_start) * progress) *
                       particle->size * sky_curve_at(&p->sizes, progress).a;
    if (age < 0 || !(size > 0) || depth < view->near)
        return;

    const bool is_soft = emitter->collide && (p->look == SKY_PARTICLE_SMOKE || p->look == SKY_PARTICLE_MIST);
    sky_quad quad = {
        .uv = frame_of(p, age, progress),
        .color = sky_curve_at(&p->colors, progress),
        .extra = {{p->light.x, p->light.y, p->light.z, (float)p->look},
                  {particle->quirk, age, emitter->floor_height, is_soft ? emitter->softness : 0}},
    };
    /* One that is thinner than two pixels would flicker, so it is drawn that wide, and fainter. */
    const float width =
        fmaxf(size, 4 * view->half_height * sky_view_spread(view, depth) / (float)p->sketch->height);
    float streak = turn(p, particle, center, &quad);
    quad.color.a *= opacity_of(p, progress) * (size / width) * ((size + streak) / (width + streak));
    quad.across = sky_vec3_scale(quad.across, width);
    quad.corner = sky_vec3_sub(
        center, sky_vec3_scale(sky_vec3_add(quad.across, sky_vec3_scale(quad.down, width)), 0.5f));
    if (p->look == SKY_PARTICLE_FLAME && streak == 0) { /* a tongue, which reaches upward */
        streak = width * progress;
        quad.corner = sky_vec3_sub(quad.corner, sky_vec3_scale(quad.down, streak));
    }
    quad.down = sky_vec3_scale(quad.down, width + streak);
    sky_sketch_quad(p->sketch, &quad);
}

/* A swarm */

typedef struct ranked {
    float depth;
    uint32_t index;
} ranked;

static int farthest_first(const void *left, const void *right)
{
    const ranked *a = left, *b = right;
    return a->depth != b->depth ? SKY_COMPARE(b->depth, a->depth) : SKY_COMPARE(a->index, b->index);
}

static void paint_particles(const painter *p, const sky_swarm *swarm)
{
    const size_t count = swarm->particles.count;
    const bool sorts = !adds_light(p->look) && (p->emitter->sort || !sky_emitter_is_rich(p->emitter));
    ranked *order = sorts ? sky_arena_array(&p->sketch->arena, ranked, count) : NULL;
    for (uint32_t i = 0; order && i < count; i++)
        order[i] = (ranked){
            fminf(sky_view_from_world(p->sketch->view, swarm->particles.items[i].position).z, INFINITY), i};
    if (order)
        qsort(order, count, sizeof *order, farthest_first);
    for (size_t i = 0; i < count; i++)
        paint_particle(p, &swarm->particles.items[order ? order[i].index : i]);
}

/* The light is where the young particles are, and flickers with their number. */
static void cast_light(const painter *p, const sky_swarm *swarm)
{
    const sky_emitter *emitter = p->emitter;
    sky_vec3 sum = {0};
    float youth = 0;
    for (size_t i = 0; i < swarm->particles.count; i++) {
        const sky_particle *particle = &swarm->particles.items[i];
        const float share = 1 - particle->age / particle->life;
        sum = sky_vec3_add(sum, sky_vec3_scale(particle->position, share));
        youth += share;
    }
    const float full = fmaxf(fmaxf(sky_emitter_population(emitter) / 2, (float)emitter->burst), 1);
    if (youth > 0)
        sky_sketch_glow(p->sketch,
                        (sky_glow){sky_affine_point(&p->carry, sky_vec3_div(sum, youth)),
                                   emitter->light_color, emitter->light * fminf(youth / full, 1.3f),
                                   emitter->light_range, emitter->light_shadows});
}

static void paint_swarm(sky_sketch *sketch, sky_entity *entity, const sky_swarm *swarm)
{
    if (!swarm || swarm->particles.count == 0)
        return;
    const painter p = painter_of(sketch, entity, swarm);
    const float lead = adds_light(p.look) ? 0.5f : 0; /* puts a fire in front of its own smoke */
    const float depth = sky_view_from_world(sketch->view, sky_entity_world_position(entity)).z - lead;
    sky_sketch_stroke(sketch, &(sky_stroke){&brush, {p.texture}, .depth = depth, .rank = entity->order});
    paint_particles(&p, swarm);
    if (p.emitter->light > 0)
        cast_light(&p, swarm);
}

/* Gives the number of particles. A burst is shown a quarter of the way through its life. */
static size_t paint_preview(sky_sketch *sketch, sky_entity *entity, size_t most)
{
    enum { STEPS = 4 };
    const sky_emitter *emitter = sky_entity_component(entity, &sky_emitter_def);
    sky_swarm swarm = sky_swarm_of(sketch->scene, entity, emitter);
    for (int i = 0; i < STEPS; i++)
        sky_swarm_step(&swarm, sketch->scene, entity,
                       emitter->prewarm && emitter->burst <= 0 ? SKY_TICK_SECONDS
                                                               : emitter->lifetime / (4 * STEPS),
                       most);
    const size_t count = swarm.particles.count;
    paint_swarm(sketch, entity, &swarm);
    sky_array_free(&swarm.particles);
    return count;
}

void sky_swarms_paint(sky_sketch *sketch, const void *state)
{
    const sky_swarms *swarms = state;
    const sky_entity_list holders = sky_scene_with_component(sketch->scene, &sky_emitter_def);
    size_t room = SKY_MOST_PARTICLES;
    for (size_t i = 0; i < holders.count; i++) {
        sky_entity *entity = holders.items[i];
        if (!sky_sketch_shows(sketch, entity))
            continue;
        if (swarms)
            paint_swarm(sketch, entity, sky_index_get(&swarms->by_entity, entity->id));
        else
            room -= paint_preview(sketch, entity, room);
    }
}
