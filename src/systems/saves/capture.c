#include "sim/play.h"
#include "systems/flow/flow.h"
#include "systems/saves/image.h"
#include "systems/saves/runtime.h"
#include "systems/saves/stock.h"
#include "value/tagged.h"

typedef struct capture {
    const sky_transfer *t;
    sky_scene *scene;
    sky_index originals, taken_names;
    sky_script_codec codec;
    sky_json *instances;
} capture;

static sky_json *image_of(capture *c, sky_entity *entity)
{
    sky_json *instance = sky_instance_to_json(c->t, &c->codec, entity);
    if (instance)
        sky_json_push(c->instances, instance);
    const sky_entity *original = sky_index_get(&c->originals, entity->id);
    sky_json *image = sky_image_of(c->t->arena, c->scene, entity, original);
    sky_json_remove(image, sky_str_of(SKY_STOCK_KEY));
    if (sky_has_stock_behaviors(c->t->sim, entity, original))
        sky_json_add(image, SKY_STOCK_KEY, sky_json_bool(c->t->arena, true));
    return image;
}

static void add_parts(capture *c, const sky_entity *parent, sky_json *parts)
{
    for (sky_entity *child = parent->first_child; child && !c->t->arena->failed;
         child = child->next_sibling) {
        if (sky_entity_component(child, &sky_persist_def))
            continue;
        sky_json_push(parts, image_of(c, child));
        add_parts(c, child, parts);
    }
}

static sky_str key_of(capture *c, const sky_entity *entity, const sky_persist *persist)
{
    sky_arena *arena = c->t->arena;
    sky_str name = sky_string_str(persist->id);
    if (name.size > 0 && sky_index_get(&c->taken_names, sky_address_key(persist->id))) {
        sky_warn(c->t->warnings, sky_persist_place(arena, entity),
                 "an earlier entity has the persist.id \"%.80s\" too, so this one is saved by its entity id",
                 name.data);
        name.size = 0;
    }
    arena->failed |=
        name.size > 0 && !sky_index_put(&c->taken_names, sky_address_key(persist->id), persist->id);
    return sky_persist_key(arena, name, entity->id);
}

static sky_json *entry_of(capture *c, sky_entity *entity)
{
    sky_arena *arena = c->t->arena;
    const sky_persist *persist = sky_entity_component(entity, &sky_persist_def);
    const sky_field *mode = sky_field_find(&sky_persist_def, sky_str_of("mode"));
    sky_json *json = sky_json_object(arena), *parts = sky_json_array(arena);
    sky_persist_check(c->scene, entity, c->t->warnings);
    sky_json_add(json, "key", sky_json_string(arena, key_of(c, entity, persist)));
    sky_json_add(json, "id", sky_json_uint(arena, entity->id));
    sky_json_add(json, "name", sky_json_string(arena, sky_string_str(entity->name)));
    sky_json_add(json, "mode", sky_json_string(arena, sky_field_text(mode, persist)));
    if (!sky_index_get(&c->originals, entity->id))
        sky_json_add(json, "spawned", sky_json_bool(arena, true));
    sky_json_add(json, "entity", image_of(c, entity));
    add_parts(c, entity, parts);
    if (sky_json_first(parts))
        sky_json_add(json, "parts", parts);
    return json;
}

static sky_json *destroyed_json(const sky_transfer *t)
{
    sky_json *keys = sky_json_array(t->arena);
    for (sky_arrival at = {0}; sky_flow_next_arrival(t->sim, &at);) {
        if (sky_entity_component(at.original, &sky_persist_def) && !sky_scene_get(t->sim->scene, at.id))
            sky_json_push(
                keys,
                sky_json_string(t->arena, sky_persist_key(t->arena, sky_persist_name(at.original), at.id)));
    }
    return keys;
}

void sky_snapshot_take(const sky_transfer *t, sky_json *save)
{
    sky_arena *arena = t->arena;
    const sky_value globals = sky_saves_of(t->sim)->globals;
    capture c = {t, t->sim->scene, .codec = {arena}, .instances = sky_json_array(arena)};
    arena->failed |= !sky_originals_find(t->sim, &c.originals);
    sky_flow_save(t->sim, save, arena);
    sky_json_add(save, "globals",
                 globals.kind == SKY_MAP ? sky_value_to_tagged_json(arena, globals) : sky_json_object(arena));
    sky_json *entities = sky_json_add(save, "entities", sky_json_array(arena));
    sky_json_add(save, "destroyed", destroyed_json(t));
    sky_json *order = sky_json_add(save, "order", sky_json_array(arena));
    SKY_SCENE_EACH(entity, c.scene) {
        sky_json_push(order, sky_json_uint(arena, entity->id));
        arena->failed |= arena->total > SKY_LARGEST_TAGGED_TREE;
        if (!arena->failed && sky_entity_component(entity, &sky_persist_def))
            sky_json_push(entities, entry_of(&c, entity));
    }
    sky_json_add(save, "nextId", sky_json_uint(arena, c.scene->next_id));
    sky_json_add(sky_json_add(save, "runtime", sky_runtime_to_json(t)), "instances", c.instances);
    sky_script_codec_free(&c.codec);
    sky_index_free(&c.originals);
    sky_index_free(&c.taken_names);
}
