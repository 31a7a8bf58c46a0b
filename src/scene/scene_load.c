/* Reading a scene file. It fills a scene of its own, so a failure has nothing to take back. */
#include <inttypes.h>

#include "base/text.h"
#include "scene/kept.h"
#include "scene/reader.h"
#include "scene/scene_file.h"
#include "scene/store.h"

static const char *const scene_keys[] = {"format", "version",     "name",     "seed",
                                         "nextId", "environment", "entities", NULL};

/* One item of `entities`. A new scene hands out slots in order, so an entity's slot is its item's place. */
typedef struct listed_entity {
    const sky_json *record;
    sky_id id; /* 0 when the file leaves it open */
    sky_entity *entity;
    struct listed_entity *parent;
    struct listed_entity *waiting; /* the child that is to be linked once this one is */
    enum { UNLINKED, CLIMBED, LINKED } state;
} listed_entity;

typedef struct scene_loader {
    sky_reader reader;
    sky_arena document;
    listed_entity *listed;
    size_t count;
    sky_index prefab_members; /* the ids that prefab blocks reserve */
} scene_loader;

/* A member, unless it is absent or null. */
static const sky_json *given(const sky_json *object, const char *key)
{
    const sky_json *member = sky_json_get(object, key);
    return sky_json_is(member, SKY_JSON_NULL) ? NULL : member;
}

static bool read_whole(sky_reader *reader, const sky_json *member, uint64_t *value)
{
    if (!member)
        return true;
    reader->line = member->line;
    return sky_json_to_uint64(member, value) ||
           sky_fail(reader->err, SKY_ERR_INVALID_VALUE, "%s must be a whole number from 0 to 2^64 - 1",
                    member->key);
}

/* The document */

static sky_json *parse_text(scene_loader *loader, sky_buf *text)
{
    sky_reader *reader = &loader->reader;
    if (!sky_text_decode(text, reader->err))
        return NULL;

    sky_json_source source = {.text = sky_buf_str(text), .lenient = true};
    sky_json *document = sky_json_parse_source(&loader->document, &source, reader->err);
    if (document && source.comment_line) {
        reader->line = source.comment_line;
        sky_reader_warn(reader, "the file has comments, which a save will drop");
    }
    return document;
}

static sky_json *parse(scene_loader *loader, sky_str bytes)
{
    sky_error *err = loader->reader.err;
    if (bytes.size > SKY_JSON_MAX_SIZE) {
        sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "the file is larger than the limit of 1 GiB");
        return NULL;
    }
    sky_buf text = {0};
    sky_buf_append(&text, bytes);
    sky_json *document = !text.failed || sky_fail_memory(err) ? parse_text(loader, &text) : NULL;
    if (!document && err->line)
        loader->reader.line = err->line;
    sky_buf_free(&text);
    return document;
}

static bool check_format(sky_reader *reader, const sky_json *document)
{
    if (!sky_reader_expect(reader, document, SKY_JSON_OBJECT, "a scene"))
        return false;

    const sky_json *format = sky_json_get(document, "format");
    if (!sky_str_is(sky_json_str(format), SKY_SCENE_FORMAT)) {
        reader->line = (format ? format : document)->line;
        return sky_fail(reader->err, SKY_ERR_INVALID_SCENE,
                        "this is not a scene: format must be \"" SKY_SCENE_FORMAT "\"");
    }

    const sky_json *version = given(document, "version");
    if (version && !sky_reader_expect(reader, version, SKY_JSON_NUMBER, "version"))
        return false;
    if (version && version->number > SKY_SCENE_VERSION) {
        sky_error_set(reader->err, SKY_ERR_SCENE_TOO_NEW,
                      "version is above %d, the newest that this engine reads", SKY_SCENE_VERSION);
        return sky_hint(reader->err, "open the scene with a newer Skywalker");
    }
    return true;
}

static bool keep_unknown_keys(sky_reader *reader, const sky_json *document)
{
    sky_json *kept = sky_json_object(&reader->scratch);
    SKY_JSON_EACH(member, document)
        if (sky_name_index(scene_keys, sky_json_key(member)) == SKY_NOT_FOUND &&
            !sky_reader_unknown_key(reader, member, "scene", scene_keys, kept))
            return false;
    return sky_reader_store(reader, kept, &reader->scene->kept);
}

static bool read_settings(sky_reader *reader, const sky_json *document)
{
    sky_scene *scene = reader->scene;
    const sky_json *name = given(document, "name"), *environment = given(document, "environment");
    if (name && !(sky_reader_expect(reader, name, SKY_JSON_STRING, "name") &&
                  sky_scene_set_name(scene, sky_json_str(name), reader->err)))
        return false;
    if (!read_whole(reader, given(document, "seed"), &scene->seed) ||
        !read_whole(reader, given(document, "nextId"), &scene->next_id))
        return false;
    scene->next_id = SKY_MAX(scene->next_id, 1);
    return (!environment || sky_read_environment(reader, environment)) && keep_unknown_keys(reader, document);
}

/* Ids. All that the file names are retired before an entity without one gets the next. */

static void retire(sky_scene *scene, sky_id id)
{
    if (id >= scene->next_id)
        scene->next_id = id == UINT64_MAX ? id : id + 1;
}

static bool retire_member_ids(scene_loader *loader, const sky_json *record)
{
    SKY_JSON_EACH(member, sky_json_get(sky_json_get(record, "prefab"), "ids")) {
        sky_id id;
        if (!sky_json_to_uint64(member, &id) || id == 0)
            continue;
        retire(loader->reader.scene, id);
        if (!sky_index_put(&loader->prefab_members, id, member))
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
            !read_whole(reader, given(record, "id"), &item->id) || !retire_member_ids(loader, record))
            return false;
        retire(reader->scene, item->id);
    }
    return true;
}

/* The passes over the entities, in their order */

static bool create_entity(scene_loader *loader, listed_entity *item)
{
    sky_reader *reader = &loader->reader;
    sky_scene *scene = reader->scene;
    const sky_entity *twin = sky_scene_get(scene, item->id);
    if (twin) {
        reader->line = sky_json_get(item->record, "id")->line;
        return sky_fail(reader->err, SKY_ERR_DUPLICATE_ID,
                        "id %" PRIu64 " already belongs to the entity at line %" PRIu32, item->id,
                        loader->listed[twin->slot].record->line);
    }

    const sky_json *name = given(item->record, "name");
    if (name && !sky_reader_expect(reader, name, SKY_JSON_STRING, "name"))
        return false;
    item->entity = sky_entity_create_with_id(scene, item->id ? item->id : scene->next_id, sky_json_str(name),
                                             reader->err);
    return item->entity;
}

static bool read_record(scene_loader *loader, listed_entity *item)
{
    sky_arena_reset(&loader->reader.scratch);
    return sky_read_entity(&loader->reader, item->record);
}

static bool find_parent(scene_loader *loader, listed_entity *item)
{
    const sky_json *reference = given(item->record, "parent");
    sky_entity *parent = NULL;
    if (reference && !sky_read_parent(&loader->reader, reference, &parent)) {
        sky_id id;
        if (sky_json_to_uint64(reference, &id) && sky_index_get(&loader->prefab_members, id))
            sky_error_hint(loader->reader.err,
                           "it is a member of a prefab, and this version does not expand prefabs");
        return false;
    }
    item->parent = parent ? &loader->listed[parent->slot] : NULL;
    item->state = parent ? UNLINKED : LINKED;
    return true;
}

static void point_at_parent(sky_reader *reader, const listed_entity *item)
{
    reader->entity = item->entity;
    reader->line = sky_json_get(item->record, "parent")->line;
}

/* Links from the top down. An entity then has no children yet when it gets its parent, so nothing has to be
 * passed on to them, whatever order the file has. */
static bool link_ancestors(scene_loader *loader, listed_entity *item)
{
    sky_reader *reader = &loader->reader;
    listed_entity *top = NULL;
    for (; item->state == UNLINKED; item = item->parent) {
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
        if (!sky_entity_set_parent(reader->scene, top->entity, top->parent->entity, reader->err))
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
    const sky_json *document = parse(loader, bytes);
    if (!document || !check_format(&loader->reader, document) || !read_settings(&loader->reader, document))
        return false;

    const sky_json *entities = given(document, "entities");
    return (!entities || list_entities(loader, entities)) && for_each(loader, create_entity) &&
           for_each(loader, read_record) && for_each(loader, find_parent) && for_each(loader, link_ancestors);
}

static void locate_error(const sky_reader *reader)
{
    sky_error *err = reader->err;
    if (err->code == SKY_ERR_OUT_OF_MEMORY)
        return;
    if (err->code != SKY_ERR_LIMIT_EXCEEDED && err->code != SKY_ERR_DUPLICATE_ID &&
        err->code != SKY_ERR_SCENE_TOO_NEW)
        err->code = SKY_ERR_INVALID_SCENE;
    err->line = reader->line;
    sky_error_prefix(err, "%s: ", sky_reader_place(reader).text);
}

sky_scene *sky_scene_load(sky_heap *heap, const sky_component_set *components, struct sky_project *project,
                          sky_str bytes, const char *file, sky_warnings *warnings, sky_error *err)
{
    assert(file);
    sky_scene *scene = sky_scene_create(heap, components);
    if (scene)
        scene->project = project;
    scene_loader loader = {
        .reader = {.scene = scene, .file = file, .line = 1, .warnings = warnings, .err = err}};
    if (!(scene ? load(&loader, bytes) : sky_fail_memory(err))) {
        locate_error(&loader.reader);
        sky_scene_destroy(scene);
        scene = NULL;
    }
    sky_index_free(&loader.prefab_members);
    sky_arena_free(&loader.reader.scratch);
    sky_arena_free(&loader.document);
    return scene;
}
