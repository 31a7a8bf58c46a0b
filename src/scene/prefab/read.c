/* Reading a prefab's file into a scene of its own. The limit on JSON's nesting bounds the recursion. */
#include "scene/content.h"
#include "scene/prefab/prefab.h"
#include "scene/read/reader.h"
#include "scene/store.h"

static const sky_file_format prefab_format = {
    .noun = "prefab",
    .name = SKY_PREFAB_FORMAT,
    .version = SKY_PREFAB_VERSION,
    .invalid = SKY_ERR_INVALID_PREFAB,
    .too_new = SKY_ERR_INVALID_PREFAB,
    .keys = (const char *const[]){"format", "version", "name", "nextPid", "root", NULL},
};

/* Checks the tree's shape, and retires every pid in it before a node without one gets the next. */
static bool retire_pids(sky_reader *reader, const sky_json *node, const char *what)
{
    const sky_json *children = sky_given(node, "children");
    sky_id pid = 0;
    if (!sky_reader_expect(reader, node, SKY_JSON_OBJECT, what) ||
        !sky_read_whole(reader, sky_given(node, "pid"), "pid", &pid) ||
        (children && !sky_reader_expect(reader, children, SKY_JSON_ARRAY, "children")))
        return false;
    sky_retire_id(reader->scene, pid);
    SKY_JSON_EACH(child, children)
        if (!retire_pids(reader, child, "each of the children"))
            return false;
    return true;
}

static bool read_node(sky_reader *reader, const sky_json *node, sky_entity *parent)
{
    sky_scene *nodes = reader->scene;
    const sky_json *name = sky_given(node, "name"), *nested = sky_given(node, "prefab");
    sky_id pid = 0;
    reader->entity = NULL;
    if (name && !sky_reader_expect(reader, name, SKY_JSON_STRING, "name"))
        return false;
    if (!sky_json_to_uint64(sky_json_get(node, "pid"), &pid) || !pid || sky_scene_get(nodes, pid))
        pid = nodes->next_id;

    sky_arena_reset(&reader->scratch);
    reader->line = (nested ? nested : node)->line;
    sky_entity *entity = reader->entity =
        sky_entity_create_with_id(nodes, pid, sky_json_str(name), reader->err);
    if (nested)
        sky_reader_warn(reader, "prefabs do not nest, so \"prefab\" is ignored here");
    if (!entity || !sky_entity_set_parent(nodes, entity, parent, reader->err) ||
        !sky_read_entity(reader, node))
        return false;
    SKY_JSON_EACH(child, sky_given(node, "children"))
        if (!read_node(reader, child, entity))
            return false;
    return true;
}

/* A pid that no node has must not be taken for an id once the prefab is placed. */
static void bind_links(const sky_scene *nodes)
{
    SKY_SCENE_EACH(node, nodes) {
        sky_links_bind(nodes, node);
        SKY_LINK_EACH(at, node)
            if (!sky_scene_get(nodes, at.link->id))
                at.link->id = 0;
    }
}

static bool read_prefab(sky_reader *reader, sky_arena *arena, sky_str bytes, sky_prefab *prefab)
{
    const sky_json *document = sky_read_document(reader, arena, bytes, &prefab_format);
    if (!document ||
        !sky_read_whole(reader, sky_given(document, "nextPid"), "nextPid", &prefab->nodes->next_id))
        return false;
    const sky_json *root = sky_given(document, "root");
    reader->line = document->line;
    if (!root)
        return sky_fail(reader->err, SKY_ERR_INVALID_PREFAB, "a prefab needs a root");
    if (!retire_pids(reader, root, "root") || !read_node(reader, root, NULL))
        return false;
    bind_links(prefab->nodes);
    return sky_reader_store(reader, document, &prefab->text);
}

sky_prefab *sky_prefab_parse(const sky_scene *scene, sky_str bytes, const char *file, sky_warnings *warnings,
                             sky_error *err)
{
    sky_prefab *prefab = calloc(1, sizeof *prefab);
    if (!prefab || !(prefab->nodes = sky_scene_create(scene->heap, scene->components))) {
        free(prefab);
        sky_fail_memory(err);
        return NULL;
    }
    sky_arena arena = {0};
    sky_reader reader = {
        .scene = prefab->nodes, .file = file, .line = 1, .in_prefab = true, .warnings = warnings, .err = err};
    if (!read_prefab(&reader, &arena, bytes, prefab)) {
        sky_reader_locate_error(&reader, &prefab_format);
        sky_prefab_free(prefab);
        prefab = NULL;
    }
    sky_arena_free(&reader.scratch);
    sky_arena_free(&arena);
    return prefab;
}

void sky_prefab_free(sky_prefab *prefab)
{
    if (!prefab)
        return;
    sky_heap *heap = prefab->nodes->heap;
    sky_string_release(heap, prefab->source);
    sky_string_release(heap, prefab->guid);
    sky_string_release(heap, prefab->text);
    sky_scene_destroy(prefab->nodes);
    free(prefab);
}
