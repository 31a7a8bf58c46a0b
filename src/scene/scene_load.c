/* Reading a scene file. It fills a scene of its own, so a failure has nothing to take back. */
#include <inttypes.h>

#include "scene/prefab/instance_build.h"
#include "scene/scene_file.h"
#include "scene/store.h"

static const sky_file_format scene_format = {
    .noun = "scene",
    .name = SKY_SCENE_FORMAT,
    .version = SKY_SCENE_VERSION,
    .invalid = SKY_ERR_INVALID_SCENE,
    .too_new = SKY_ERR_SCENE_TOO_NEW,
    .keys =
        (const char *const[]){"format", "version", "name", "seed", "nextId", "environment", "entities", NULL},
};

/* One item of `entities`. */
typedef struct listed_entity {
    const sky_json *record;
    sky_id id; /* 0 while the file leaves it open */
    sky_entity *entity;
    sky_instance instance; /* zero unless the record was expanded from a prefab */

    sky_entity *parent;
    struct listed_entity *waiting; /* the child that is to be linked once this one is */
    enum { UNLINKED, CLIMBED, LINKED } state;
} listed_entity;

typedef struct scene_loader {
    sky_reader reader;
    sky_arena document;
    listed_entity *listed;
    size_t count;
    SKY_ARRAY(listed_entity *) makers; /* by slot, which a new scene hands out in order: the entity's item */
    sky_index reserved;                /* each id in a prefab block, to the item that has the block */
    sky_prefab_cache *prefabs;
} scene_loader;

static bool read_settings(sky_reader *reader, const sky_json *document)
{
    sky_scene *scene = reader->scene;
    const sky_json *environment = sky_given(document, "environment");
    if (!sky_read_whole(reader, sky_given(document, "seed"), "seed", &scene->seed) ||
        !sky_read_whole(reader, sky_given(document, "nextId"), "nextId", &scene->next_id))
        return false;
    scene->next_id = SKY_MAX(scene->next_id, 1);
    return !environment || sky_read_environment(reader, environment);
}

/* Ids. All that the file names are retired before an entity without one gets the next. */

static bool retire_member_ids(scene_loader *loader, listed_entity *item)
{
    const sky_json *block = sky_given(item->record, "prefab");
    if (block && !sky_check_block(&loader->reader, block))
        return false;
    SKY_JSON_EACH(member, sky_given(block, "ids")) {
        sky_id id;
        if (!sky_json_to_uint64(member, &id) || id == 0)
            continue;
        sky_retire_id(loader->reader.scene, id);
        if (!sky_index_put(&loader->reserved, id, item))
            return sky_fail_memory(loader->reader.err);
    }
    return true;
}

static bool list_entities(scene_loader *loader, const sky_json *list)
{
    sky_reader *reader = &loader->reader;
    if (!sky_reader_expect(reader, list, SKY_JSON_ARRAY, "entities"))
        return false;
    if (list->size > SKY_MAX_ENTITIES)
        return sky_fail(reader->err, SKY_ERR_LIMIT_EXCEEDED,
                        "entities has %u items, and a scene holds at most %d", list->size, SKY_MAX_ENTITIES);

    loader->listed = sky_arena_array(&loader->document, listed_entity, list->size);
    if (loader->document.failed)
        return sky_fail_memory(reader->err);
    SKY_JSON_EACH(record, list) {
        listed_entity *item = &loader->listed[loader->count++];
        item->record = record;
        if (!sky_reader_expect(reader, record, SKY_JSON_OBJECT, "each of the entities") ||
            !sky_read_whole(reader, sky_given(record, "id"), "id", &item->id) ||
            !retire_member_ids(loader, item))
            return false;
        sky_retire_id(reader->scene, item->id);
    }
    return true;
}

/* The passes over the entities, in their order */

/* Listed entities get their ids before any member of an instance does. */
static bool choose_id(scene_loader *loader, listed_entity *item)
{
    if (!item->id)
        item->id = loader->reader.scene->next_id;
    sky_retire_id(loader->reader.scene, item->id);
    return true;
}

static bool check_id_is_free(scene_loader *loader, const listed_entity *item)
{
    const sky_entity *twin = sky_scene_get(loader->reader.scene, item->id);
    if (!twin)
        return true;
    loader->reader.line = sky_json_get(item->record, "id")->line;
    return sky_fail(loader->reader.err, SKY_ERR_DUPLICATE_ID,
                    "id %" PRIu64 " already belongs to the entity at line %" PRIu32, item->id,
                    loader->makers.items[twin->slot]->record->line);
}

static bool make_entities(scene_loader *loader, listed_entity *item, sky_str name)
{
    sky_reader *reader = &loader->reader;
    const sky_json *block = sky_given(item->record, "prefab");
    const sky_prefab *prefab = NULL;
    if (sky_block_is_compact(block) && !sky_find_block_prefab(reader, loader->prefabs, block, &prefab))
        return false;
    if (!prefab)
        return (item->entity = sky_entity_create_with_id(reader->scene, item->id, name, reader->err));

    sky_arena_reset(&reader->scratch);
    return sky_instance_start(&item->instance, &loader->document, reader->scene, prefab, reader->err) &&
           sky_expand_block(reader, &item->instance, block, item->id, name) &&
           (item->entity = item->instance.parts[0].member);
}

static bool create_entity(scene_loader *loader, listed_entity *item)
{
    sky_reader *reader = &loader->reader;
    const sky_json *name = sky_given(item->record, "name");
    if (!check_id_is_free(loader, item) ||
        (name && !sky_reader_expect(reader, name, SKY_JSON_STRING, "name")) ||
        !make_entities(loader, item, sky_json_str(name)))
        return false;
    while (loader->makers.count < reader->scene->count)
        if (!sky_array_push(&loader->makers, item))
            return sky_fail_memory(reader->err);
    return true;
}

static bool read_record(scene_loader *loader, listed_entity *item)
{
    sky_reader *reader = &loader->reader;
    sky_arena_reset(&reader->scratch);
    if (!item->instance.prefab)
        return sky_read_entity(reader, item->record) &&
               sky_read_membership(reader, loader->prefabs, item->record);

    if (!sky_instance_dress(reader, &item->instance,
                            sky_given(sky_given(item->record, "prefab"), "overrides")))
        return false;
    reader->overlay = true;
    bool ok = sky_read_entity(reader, item->record);
    reader->overlay = false;
    return ok;
}

/* The item whose block has this id, when no member was made for it. */
static const listed_entity *holder_of_absent(const scene_loader *loader, sky_id id)
{
    return id && !sky_scene_get(loader->reader.scene, id) ? sky_index_get(&loader->reserved, id) : NULL;
}

/* The child of a member that is not there goes to the instance's root. */
static void adopt_orphan(sky_reader *reader, listed_entity *item, const listed_entity *holder, sky_id member)
{
    item->parent = holder->entity;
    if (!holder->instance.prefab)
        item->entity->prefab.lost_parent = member;
    else
        sky_reader_warn(reader,
                        "its parent is no longer part of %s, so it is now a child of the instance's root",
                        sky_string_text(holder->instance.prefab->source));
}

static bool find_parent(scene_loader *loader, listed_entity *item)
{
    const sky_json *reference = sky_given(item->record, "parent");
    sky_id id = 0;
    const listed_entity *holder = sky_json_to_uint64(reference, &id) ? holder_of_absent(loader, id) : NULL;
    if (holder)
        adopt_orphan(&loader->reader, item, holder, id);
    else if (reference && !sky_read_parent(&loader->reader, reference, &item->parent))
        return false;
    item->state = item->parent ? UNLINKED : LINKED;
    return true;
}

static void bind_links(const scene_loader *loader)
{
    const sky_scene *scene = loader->reader.scene;
    SKY_SCENE_EACH(entity, scene) {
        SKY_LINK_EACH(at, entity) {
            const listed_entity *holder = holder_of_absent(loader, at.link->id);
            at.link->awaited = holder && !holder->instance.prefab;
            sky_link_bind(scene, entity, at.link);
        }
    }
}

static void point_at_parent(sky_reader *reader, const listed_entity *item)
{
    reader->entity = item->entity;
    reader->line = sky_json_get(item->record, "parent")->line;
}

/* Links from the top down. An entity then has no children yet when it gets its parent, so nothing has to be
 * passed on to more than an instance's members, whatever order the file has. */
static bool link_ancestors(scene_loader *loader, listed_entity *item)
{
    sky_reader *reader = &loader->reader;
    listed_entity *top = NULL;
    for (; item->state == UNLINKED; item = loader->makers.items[item->parent->slot]) {
        item->state = CLIMBED;
        item->waiting = top;
        top = item;
    }
    if (item->state == CLIMBED) {
        point_at_parent(reader, item);
        return sky_fail(reader->err, SKY_ERR_INVALID_HIERARCHY,
                        "parent makes a cycle: the entity is its own ancestor");
    }
    for (; top; top = top->waiting) {
        point_at_parent(reader, top);
        if (!sky_entity_set_parent(reader->scene, top->entity, top->parent, reader->err))
            return false;
        top->state = LINKED;
    }
    return true;
}

static bool for_each(scene_loader *loader, bool (*step)(scene_loader *, listed_entity *))
{
    for (size_t i = 0; i < loader->count; i++) {
        listed_entity *item = &loader->listed[i];
        loader->reader.entity = item->entity;
        loader->reader.line = item->record->line;
        if (!step(loader, item))
            return false;
    }
    return true;
}

static bool load(scene_loader *loader, sky_str bytes)
{
    const sky_json *document = sky_read_document(&loader->reader, &loader->document, bytes, &scene_format);
    if (!document || !read_settings(&loader->reader, document))
        return false;

    const sky_json *entities = sky_given(document, "entities");
    if ((entities && !list_entities(loader, entities)) || !for_each(loader, choose_id) ||
        !for_each(loader, create_entity) || !for_each(loader, read_record) ||
        !for_each(loader, find_parent) || !for_each(loader, link_ancestors))
        return false;
    bind_links(loader);
    return true;
}

sky_scene *sky_scene_load_beside(const sky_scene *other, sky_prefab_cache *prefabs, sky_str bytes,
                                 const char *file, sky_warnings *warnings, sky_error *err)
{
    assert(file);
    sky_scene *scene = sky_scene_create(other->heap, other->components);
    if (scene)
        scene->project = other->project;
    scene_loader loader = {
        .reader = {.scene = scene, .file = file, .line = 1, .warnings = warnings, .err = err},
        .prefabs = prefabs};
    if (!(scene ? load(&loader, bytes) : sky_fail_memory(err))) {
        sky_reader_locate_error(&loader.reader, &scene_format);
        sky_scene_destroy(scene);
        scene = NULL;
    }
    sky_index_free(&loader.reserved);
    sky_array_free(&loader.makers);
    sky_arena_free(&loader.reader.scratch);
    sky_arena_free(&loader.document);
    return scene;
}

sky_scene *sky_scene_load(sky_heap *heap, const sky_component_set *components, struct sky_project *project,
                          sky_str bytes, const char *file, sky_warnings *warnings, sky_error *err)
{
    const sky_scene other = {.heap = heap, .components = components, .project = project};
    sky_prefab_cache prefabs = {0};
    sky_scene *scene = sky_scene_load_beside(&other, &prefabs, bytes, file, warnings, err);
    sky_prefab_cache_free(&prefabs, heap);
    return scene;
}
