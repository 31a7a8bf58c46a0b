/* Writing a scene file. Entities pass one by one through a scratch arena, so a save needs little more memory
 * than its text. */
#include <inttypes.h>

#include "scene/kept.h"
#include "scene/prefab/instance.h"
#include "scene/record.h"
#include "scene/scene_file.h"

typedef struct scene_saver {
    sky_scene *scene; /* only read */
    sky_buf *text;
    sky_arena scratch;
    sky_prefab_cache baselines;
    bool *implied; /* by slot: the entity is a member, which its root's record stands for */
    sky_error *err;
} scene_saver;

static sky_id highest_id(const sky_scene *scene)
{
    sky_id highest = 0;
    SKY_SCENE_EACH(entity, scene)
        highest = SKY_MAX(highest, entity->id);
    return highest;
}

/* The top-level keys other than `entities`. */
static sky_json *settings_to_json(sky_arena *arena, const sky_scene *scene)
{
    sky_json *settings = sky_json_object(arena);
    sky_json_add(settings, "format", sky_json_text(arena, SKY_SCENE_FORMAT));
    sky_json_add(settings, "version", sky_json_uint(arena, SKY_SCENE_VERSION));
    sky_json_add(settings, "name", sky_json_string(arena, sky_string_str(scene->name)));
    sky_json_add(settings, "seed", sky_json_uint(arena, scene->seed));
    if (scene->next_id > highest_id(scene) + 1)
        sky_json_add(settings, "nextId", sky_json_uint(arena, scene->next_id));
    sky_json_add(settings, "environment", sky_environment_to_json(arena, scene));
    return sky_kept_append(arena, settings, scene->kept);
}

static void write_settings(sky_buf *text, sky_arena *scratch, const sky_scene *scene)
{
    SKY_JSON_EACH(member, settings_to_json(scratch, scene)) {
        sky_buf_puts(text, "  ");
        sky_json_write_string(text, sky_json_key(member));
        sky_buf_puts(text, ": ");
        sky_json_write_pretty(text, member, 1);
        sky_buf_puts(text, ",\n");
    }
}

/* Instances */

static bool pair(scene_saver *saver, sky_entity *root, sky_instance *instance)
{
    const sky_prefab *baseline = sky_prefab_baseline(&saver->baselines, saver->scene, root, saver->err);
    return baseline && sky_instance_pair(instance, &saver->scratch, saver->scene, baseline, root,
                                         SKY_PAIR_IN_PLACE, saver->err);
}

/* A member may come before its root in the scene's order. */
static bool find_implied(scene_saver *saver)
{
    SKY_SCENE_EACH(entity, saver->scene) {
        sky_instance instance;
        if (!entity->prefab.baseline)
            continue;
        sky_arena_reset(&saver->scratch);
        if (!pair(saver, entity, &instance))
            return false;
        for (size_t i = 1; i < instance.prefab->nodes->count; i++)
            if (instance.parts[i].member)
                saver->implied[instance.parts[i].member->slot] = true;
    }
    return true;
}

static void add_unless_empty(sky_json *object, const char *key, sky_json *list)
{
    if (sky_json_first(list))
        sky_json_add(object, key, list);
}

static sky_json *block_to_json(sky_arena *arena, const sky_instance *instance)
{
    const sky_membership *membership = &instance->parts[0].member->prefab;
    sky_json *block = sky_json_object(arena);
    sky_json_add(block, "source", sky_json_string(arena, sky_string_str(membership->source)));
    sky_json_add(block, "guid", sky_json_string(arena, sky_string_str(membership->guid)));
    sky_json *ids = sky_json_add(block, "ids", sky_json_object(arena));
    SKY_EACH(node, instance->prefab->nodes->first->next) {
        const sky_entity *member = instance->parts[node->slot].member;
        if (member)
            sky_json_add(ids, sky_arena_printf(arena, "%" PRIu64, node->id),
                         sky_json_uint(arena, member->id));
    }
    add_unless_empty(block, "overrides", sky_instance_overrides(arena, instance, false));
    add_unless_empty(block, "removed", sky_instance_removed(arena, instance));
    return sky_kept_append(arena, block, membership->kept);
}

static sky_json *instance_to_json(sky_arena *arena, const sky_instance *instance)
{
    const sky_entity *root = instance->parts[0].member;
    sky_json *record = sky_json_object(arena);
    sky_json_add(record, "id", sky_json_uint(arena, root->id));
    sky_json_add(record, "name", sky_json_string(arena, sky_string_str(root->name)));
    sky_json_add(record, "parent", sky_json_uint(arena, root->parent ? root->parent->id : 0));
    sky_json *transform = sky_fields_to_json(arena, &sky_transform_def, &root->transform);
    sky_json_add(sky_json_add(record, "components", sky_json_object(arena)), "transform",
                 sky_kept_append(arena, transform, root->kept_transform));
    sky_json_add(record, "prefab", block_to_json(arena, instance));
    return root->kept == instance->prefab->nodes->first->kept ? record
                                                              : sky_kept_append(arena, record, root->kept);
}

/* Entities */

static bool is_bare_root(const sky_entity *entity)
{
    return entity->prefab.instance == entity->id && !entity->prefab.pid;
}

static sky_json *entity_to_json(sky_arena *arena, const sky_scene *scene, const sky_entity *entity)
{
    sky_json *record = sky_entity_to_json(arena, scene, entity);
    const sky_entity *root = sky_instance_root(entity);
    if (root && root->prefab.baseline) /* a member that has left its place */
        sky_json_remove(record, sky_str_of("prefab"));

    /* What the record says would win over the prefab, once that is back. */
    if (is_bare_root(entity) && entity->enabled)
        sky_json_remove(record, sky_str_of("enabled"));
    if (is_bare_root(entity) && !entity->tags.count)
        sky_json_remove(record, sky_str_of("tags"));
    if (is_bare_root(entity) && !sky_json_first(sky_json_get(record, "vars")))
        sky_json_remove(record, sky_str_of("vars"));
    return record;
}

/* The child of a missing prefab's member names it again, for as long as it stays with that instance. */
static void restore_lost_parent(sky_arena *arena, sky_json *record, const sky_entity *entity)
{
    sky_id id, lost = entity->prefab.lost_parent;
    sky_json_remove(record, sky_str_of("lostParent"));
    if (!entity->parent || !is_bare_root(entity->parent))
        return;
    SKY_JSON_EACH(member, sky_json_get(sky_kept_open(arena, entity->parent->prefab.kept), "ids"))
        if (sky_json_to_uint64(member, &id) && id == lost)
            sky_kept_set(arena, record, sky_str_of("parent"), sky_json_uint(arena, lost));
}

static bool write_record(scene_saver *saver, sky_entity *entity)
{
    sky_arena *scratch = &saver->scratch;
    sky_instance instance;
    sky_json *record;
    if (entity->prefab.baseline) {
        if (!pair(saver, entity, &instance))
            return false;
        record = instance_to_json(scratch, &instance);
        if (!sky_check_savable(sky_json_get(record, "prefab"), "an instance with its overrides", saver->err))
            return false;
    } else {
        record = entity_to_json(scratch, saver->scene, entity);
    }
    if (entity->prefab.lost_parent)
        restore_lost_parent(scratch, record, entity);
    sky_json_write_pretty(saver->text, record, 2);
    return true;
}

static bool check_progress(const scene_saver *saver, size_t start)
{
    if (saver->text->failed || saver->scratch.failed)
        return sky_fail_memory(saver->err);
    return saver->text->size - start <= SKY_JSON_MAX_SIZE ||
           sky_fail(saver->err, SKY_ERR_LIMIT_EXCEEDED,
                    "the scene's file would be larger than the limit of 1 GiB");
}

static bool write_document(scene_saver *saver)
{
    sky_buf *text = saver->text;
    size_t start = text->size, written = 0;
    sky_buf_puts(text, "{\n");
    write_settings(text, &saver->scratch, saver->scene);

    sky_buf_puts(text, "  \"entities\": [");
    SKY_SCENE_EACH(entity, saver->scene) {
        if (saver->implied[entity->slot])
            continue;
        if (!check_progress(saver, start))
            return false;
        sky_arena_reset(&saver->scratch);
        sky_buf_puts(text, written++ ? ",\n    " : "\n    ");
        if (!write_record(saver, entity))
            return false;
    }
    sky_buf_puts(text, written ? "\n  ]\n}\n" : "]\n}\n");
    return check_progress(saver, start);
}

bool sky_scene_save(const sky_scene *scene, sky_buf *text, sky_error *err)
{
    scene_saver saver = {(sky_scene *)scene, text, .implied = calloc(scene->slots.count + 1, sizeof(bool)),
                         .err = err};
    bool ok = saver.implied ? find_implied(&saver) && write_document(&saver) : sky_fail_memory(err);
    free(saver.implied);
    sky_prefab_cache_free(&saver.baselines, scene->heap);
    sky_arena_free(&saver.scratch);
    return ok;
}
