/* Which props are moving: see props.h. */
#include "media/model.h"
#include "systems/navigation/mesh/props.h"

enum { TICKS_TO_REST = 30 };

/* In meters. A narrower mesh that has moved and has no collider is taken for a figure, and stays out. */
#define WIDEST_FIGURE 2.0f

typedef struct watch {
    sky_ledger_entry entry;
    uint64_t pose;   /* a digest of the world transform; 0 before the first look */
    uint64_t unrest; /* ticks until it counts as resting */
    bool is_moving;
} watch;

static bool is_figure(const sky_scene *scene, const sky_nav_prop *prop)
{
    if (prop->kind != SKY_PROP_MESH)
        return false;
    const sky_mesh *mesh = sky_entity_component(prop->entity, &sky_mesh_def);
    const sky_vec3 half = sky_model_outline(scene->project, sky_string_str(mesh->mesh)).extent;
    const sky_affine *world = sky_entity_world(prop->entity);
    return 2 * SKY_MAX(half.x * sky_vec3_length(world->x), half.z * sky_vec3_length(world->z)) <
           WIDEST_FIGURE;
}

/* What is there from the start has been resting. What comes later may be a bullet. */
static void look(watch *w, const sky_scene *scene, const sky_nav_prop *prop, bool is_start)
{
    const uint64_t pose = sky_digest_of(sky_entity_world(prop->entity), sizeof(sky_affine));
    if (pose != w->pose) {
        w->is_moving |= w->unrest > 0;
        w->unrest = is_start ? 0 : TICKS_TO_REST;
        w->pose = pose;
    } else if (w->unrest > 0 && --w->unrest == 0) {
        w->is_moving = w->is_moving && is_figure(scene, prop);
    }
}

/* After a change of scene it knows none. */
static bool knows_any(const sky_prop_motion *motion, const sky_nav_props *props)
{
    for (size_t i = 0; i < props->count; i++) {
        if (sky_ledger_get(&motion->watches, props->items[i].entity->id))
            return true;
    }
    return false;
}

void sky_prop_motion_watch(sky_prop_motion *motion, const sky_scene *scene, const sky_nav_props *props)
{
    const bool is_start = !motion->has_begun || !knows_any(motion, props);
    for (size_t i = 0; i < props->count; i++) {
        const sky_nav_prop *prop = &props->items[i];
        watch *w = prop->kind == SKY_PROP_OBSTACLE
                       ? NULL
                       : sky_ledger_see(&motion->watches, prop->entity->id, sizeof *w);
        if (w)
            look(w, scene, prop, is_start && w->pose == 0);
    }
    sky_ledger_sweep(&motion->watches, NULL);
    motion->has_begun = motion->watches.records.count > 0;
}

void sky_prop_motion_filter(const sky_prop_motion *motion, sky_nav_props *props)
{
    size_t kept = 0;
    for (size_t i = 0; i < props->count; i++) {
        const sky_nav_prop prop = props->items[i];
        const watch *w = sky_ledger_get(&motion->watches, prop.entity->id);
        if (!w || !w->is_moving || prop.kind == SKY_PROP_OBSTACLE)
            props->items[kept++] = prop;
    }
    props->count = kept;
}

/* As state */

bool sky_prop_motion_copy(sky_prop_motion *to, const sky_prop_motion *from)
{
    to->has_begun = from->has_begun;
    return sky_ledger_copy(&to->watches, &from->watches, sizeof(watch));
}

void sky_prop_motion_free(sky_prop_motion *motion)
{
    sky_ledger_free(&motion->watches, NULL);
    motion->has_begun = false;
}

size_t sky_prop_motion_weigh(const sky_prop_motion *motion)
{
    return motion->watches.records.count * (sizeof(watch) + 4 * sizeof(sky_index_entry));
}

static uint64_t digest(const void *record)
{
    const watch *w = record;
    const uint64_t numbers[] = {w->entry.entity, w->pose, w->unrest, w->is_moving};
    return w->pose ? sky_digest_of(numbers, sizeof numbers) : 0;
}

void sky_prop_motion_hash(const sky_prop_motion *motion, sky_hasher *hasher)
{
    sky_ledger_hash(&motion->watches, digest, hasher);
    if (motion->has_begun)
        sky_hash_uint(hasher, true);
}

sky_json *sky_prop_motion_save(const sky_prop_motion *motion, const sky_entity *top, sky_arena *arena)
{
    sky_json *rows = NULL;
    for (const sky_entity *entity = top; entity; entity = sky_subtree_next(top, entity)) {
        const watch *w = sky_ledger_get(&motion->watches, entity->id);
        if (!w || w->pose == 0)
            continue;
        rows = rows ? rows : sky_json_array(arena);
        sky_json *row = sky_json_push(rows, sky_json_array(arena));
        sky_json_push(row, sky_json_uint(arena, entity->id));
        sky_json_push(row, sky_json_uint(arena, w->pose));
        sky_json_push(row, sky_json_uint(arena, w->unrest));
        sky_json_push(row, sky_json_uint(arena, w->is_moving));
    }
    return rows;
}

static bool load_row(sky_prop_motion *motion, const sky_json *row)
{
    uint64_t numbers[4];
    for (size_t i = 0; i < SKY_COUNT(numbers); i++) {
        if (!sky_json_is(row, SKY_JSON_ARRAY) || !sky_json_to_uint64(sky_json_at(row, i), &numbers[i]))
            return true;
    }
    if (numbers[0] == 0)
        return true;
    watch *w = sky_ledger_see(&motion->watches, numbers[0], sizeof *w);
    if (w)
        *w = (watch){{numbers[0]}, numbers[1], SKY_MIN(numbers[2], TICKS_TO_REST), numbers[3]};
    return w;
}

bool sky_prop_motion_load(sky_prop_motion *motion, const sky_entity *top, const sky_json *saved)
{
    for (const sky_entity *entity = top; entity; entity = sky_subtree_next(top, entity)) {
        watch *w = sky_ledger_get(&motion->watches, entity->id);
        if (w)
            *w = (watch){w->entry};
    }
    SKY_JSON_EACH(row, saved) {
        if (!load_row(motion, row))
            return false;
    }
    return true;
}
