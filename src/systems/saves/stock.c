#include "systems/saves/stock.h"

#include "scene/store.h"
#include "sim/play.h"

/* NULL for none, and then `err` has a code if the prefab could not be had. */
static const sky_entity *stock_of(sky_sim *sim, const sky_entity *entity, const sky_entity *original,
                                  sky_error *err)
{
    const sky_entity *root = original ? NULL : sky_instance_root(entity);
    if (!root || !root->prefab.source || !entity->prefab.pid)
        return original;
    const sky_prefab *prefab = sky_prefab_cached(&sim->prefabs, sim->scene, sky_string_str(root->prefab.guid),
                                                 sky_string_str(root->prefab.source), NULL, err);
    return prefab ? sky_scene_get(prefab->nodes, entity->prefab.pid) : NULL;
}

bool sky_has_stock_behaviors(sky_sim *sim, const sky_entity *entity, const sky_entity *original)
{
    sky_error unused;
    const sky_entity *stock = stock_of(sim, entity, original, &unused);
    bool has = stock && stock->behaviors.count == entity->behaviors.count;
    for (size_t i = 0; has && i < entity->behaviors.count; i++) {
        const sky_behavior *a = &stock->behaviors.items[i], *b = &entity->behaviors.items[i];
        has = a->name == b->name && a->source == b->source && a->path == b->path && a->enabled == b->enabled;
    }
    return has;
}

bool sky_take_stock_behaviors(sky_sim *sim, sky_entity *entity, const sky_entity *original, sky_error *err)
{
    err->code = SKY_ERR_NONE;
    const sky_entity *stock = stock_of(sim, entity, original, err);
    if (!stock)
        return err->code != SKY_ERR_OUT_OF_MEMORY;
    while (entity->behaviors.count > 0) {
        if (!sky_entity_remove_behavior(sim->scene, entity, sky_string_str(entity->behaviors.items[0].name),
                                        err))
            return false;
    }
    for (size_t i = 0; i < stock->behaviors.count; i++) {
        const sky_behavior_text text = sky_behavior_text_of(&stock->behaviors.items[i]);
        if (!sky_entity_put_behavior(sim->scene, entity, i, &text, stock->behaviors.items[i].kept, err))
            return false;
    }
    return true;
}
