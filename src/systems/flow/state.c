#include "systems/flow/state.h"

#include "value/convert.h"

static size_t id_bytes(const sky_staged_scene *staged)
{
    return staged->ids ? staged->source.scene->slots.count * sizeof(sky_id) : 0;
}

static bool copy_staged(sky_staged_scene *to, const sky_staged_scene *from)
{
    *to = (sky_staged_scene){from->source, from->ids ? sky_stage_new_ids(from->source.scene) : NULL};
    if (to->ids)
        memcpy(to->ids, from->ids, id_bytes(from));
    return to->ids || !from->ids;
}

static bool copy_change(sky_scene_change *to, const sky_scene_change *from)
{
    *to = *from;
    memset(&to->assets, 0, sizeof to->assets);
    to->request = from->request ? sky_str_copy(sky_str_of(from->request)) : NULL;
    for (size_t i = 0; i < from->assets.count; i++) {
        if (!sky_array_push(&to->assets, from->assets.items[i]))
            return false;
    }
    return to->request || !from->request;
}

bool sky_flow_copy(void *to, const void *from)
{
    sky_flow *copy = to;
    const sky_flow *flow = from;
    copy->curtain = flow->curtain;
    if (copy->curtain.afterimage)
        copy->curtain.afterimage->users++;
    for (size_t i = 0; i < flow->additives.count; i++) {
        if (!sky_array_push(&copy->additives, flow->additives.items[i]) ||
            !copy_staged(&copy->additives.items[i].staged, &flow->additives.items[i].staged))
            return false;
    }
    return copy_staged(&copy->main, &flow->main) && copy_change(&copy->change, &flow->change);
}

void sky_change_free(sky_scene_change *change)
{
    free(change->request);
    sky_array_free(&change->assets);
    *change = (sky_scene_change){0};
}

void sky_flow_free(void *state)
{
    sky_flow *flow = state;
    free(flow->main.ids);
    for (size_t i = 0; i < flow->additives.count; i++)
        free(flow->additives.items[i].staged.ids);
    sky_array_free(&flow->additives);
    sky_change_free(&flow->change);
    sky_curtain_free(&flow->curtain);
}

size_t sky_flow_weigh(const void *state)
{
    const sky_flow *flow = state;
    const sky_afterimage *afterimage = flow->curtain.afterimage;
    size_t bytes = id_bytes(&flow->main) + (afterimage ? afterimage->scene->count * sizeof(sky_entity) : 0);
    for (size_t i = 0; i < flow->additives.count; i++)
        bytes += sizeof(sky_additive) + id_bytes(&flow->additives.items[i].staged);
    return bytes;
}

/* The hash */

static void hash_staged(const sky_staged_scene *staged, sky_hasher *hasher)
{
    sky_hash_str(hasher, staged->source.name);
    SKY_EACH(original, staged->ids ? staged->source.scene->first : NULL)
        sky_hash_uint(hasher, staged->ids[original->slot]);
}

static void hash_additive(const sky_additive *additive, sky_hasher *hasher)
{
    hash_staged(&additive->staged, hasher);
    sky_hash_str(hasher, sky_str_of(additive->handle));
    sky_hash_uint(hasher, additive->phase);
    sky_hash_uint(hasher, additive->parent);
    sky_hash_number(hasher, additive->offset.x);
    sky_hash_number(hasher, additive->offset.y);
    sky_hash_number(hasher, additive->offset.z);
}

void sky_flow_hash(const void *state, sky_hasher *hasher)
{
    const sky_flow *flow = state;
    const sky_scene_change *change = &flow->change;
    if (flow->main.ids)
        hash_staged(&flow->main, hasher);
    for (size_t i = 0; i < flow->additives.count; i++)
        hash_additive(&flow->additives.items[i], hasher);
    if (change->request) {
        sky_hash_str(hasher, sky_str_of(change->request));
        sky_hash_uint(hasher, change->has_started + change->shows_loading);
        sky_hash_uint(hasher, change->preloaded);
    }
    /* A fade decides when the next change arrives, and a crossfade is only a picture. */
    if (flow->curtain.transition.kind == SKY_FADE && flow->curtain.level > 0) {
        sky_hash_uint(hasher, flow->curtain.level);
        sky_hash_uint(hasher, flow->curtain.transition.ticks);
    }
}

/* What it tells */

sky_scene_source sky_flow_current(sky_sim *sim)
{
    const sky_flow *flow = sky_flow_of(sim);
    return flow->main.ids ? flow->main.source : sky_first_source(sim);
}

sky_str sky_flow_scene_name(sky_sim *sim)
{
    return sky_flow_current(sim).name;
}

void sky_flow_announce(sky_sim *sim, sky_str id, sky_str path, const sky_str *destination, bool is_additive)
{
    sky_arena arena = {0};
    sky_json *json = sky_json_object(&arena);
    sky_json_add(json, "id", sky_json_string(&arena, id));
    sky_json_add(json, destination ? "to" : "path",
                 sky_json_string(&arena, destination ? *destination : path));
    sky_json_add(json, "additive", sky_json_bool(&arena, is_additive));
    sky_value payload;
    if (!arena.failed && sky_value_from_json(sky_sim_scene(sim)->heap, json, &payload))
        sky_system_send(sim, sky_str_of(destination ? "scene_unloading" : "scene_loaded"), payload, NULL, 0);
    sky_arena_free(&arena);
}
