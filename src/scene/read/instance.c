/* The `prefab` of a record: a compact block that stands for a whole instance, or one entity's membership. */
#include <inttypes.h>

#include "base/number.h"
#include "scene/content.h"
#include "scene/edit.h"
#include "scene/kept.h"
#include "scene/prefab/instance_build.h"

static const char *const block_keys[] = {"source",   "guid", "ids",           "overrides", "removed",
                                         "instance", "pid",  SKY_DORMANT_KEY, NULL};

bool sky_block_is_compact(const sky_json *block)
{
    return block && !sky_given(block, "instance");
}

/* Checking */

static bool expect_if_given(sky_reader *reader, const sky_json *json, sky_json_kind kind, const char *what)
{
    return !json || sky_reader_expect(reader, json, kind, what);
}

static bool check_numbers(sky_reader *reader, const sky_json *container, const char *what)
{
    sky_id ignored;
    SKY_JSON_EACH(item, container)
        if (!sky_read_whole(reader, item, what, &ignored))
            return false;
    return true;
}

static bool check_overrides(sky_reader *reader, const sky_json *overrides, const char *what)
{
    if (!expect_if_given(reader, overrides, SKY_JSON_ARRAY, what))
        return false;
    SKY_JSON_EACH(override, overrides) {
        sky_id pid;
        reader->line = override->line;
        if (!sky_json_to_uint64(sky_json_get(override, "pid"), &pid) ||
            !sky_json_str(sky_json_get(override, "property")).size || !sky_json_get(override, "value"))
            return sky_fail(reader->err, SKY_ERR_INVALID_VALUE,
                            "each of %s must have a pid, a property and a value", what);
    }
    return true;
}

bool sky_check_block(sky_reader *reader, const sky_json *block)
{
    const sky_json *ids = sky_given(block, "ids"), *removed = sky_given(block, "removed");
    return sky_reader_expect(reader, block, SKY_JSON_OBJECT, "prefab") &&
           expect_if_given(reader, sky_given(block, "source"), SKY_JSON_STRING, "prefab.source") &&
           expect_if_given(reader, sky_given(block, "guid"), SKY_JSON_STRING, "prefab.guid") &&
           expect_if_given(reader, ids, SKY_JSON_OBJECT, "prefab.ids") &&
           check_numbers(reader, ids, "each of prefab.ids") &&
           expect_if_given(reader, removed, SKY_JSON_ARRAY, "prefab.removed") &&
           check_numbers(reader, removed, "each of prefab.removed") &&
           check_overrides(reader, sky_given(block, "overrides"), "prefab.overrides") &&
           check_overrides(reader, sky_given(block, SKY_DORMANT_KEY), "prefab." SKY_DORMANT_KEY);
}

/* Reading */

bool sky_find_block_prefab(sky_reader *reader, sky_prefab_cache *cache, const sky_json *block,
                           const sky_prefab **prefab)
{
    sky_str source = sky_json_str(sky_json_get(block, "source"));
    *prefab = sky_prefab_cached(cache, reader->scene, sky_json_str(sky_json_get(block, "guid")), source,
                                reader->warnings, reader->err);
    if (*prefab)
        return true;
    if (reader->err->code == SKY_ERR_OUT_OF_MEMORY)
        return false;
    reader->line = block->line;
    sky_reader_warn(reader, "the prefab \"%.*s\" does not load, so its instance is kept as it is: %s",
                    SKY_STR_ARG(source), reader->err->message);
    return true;
}

static bool keep_other_keys(sky_reader *reader, const sky_json *block)
{
    sky_json *kept = sky_json_object(&reader->scratch);
    SKY_JSON_EACH(member, block) {
        sky_str key = sky_json_key(member);
        if (sky_str_is(key, SKY_DORMANT_KEY))
            sky_kept_add(&reader->scratch, kept, member);
        else if (sky_name_index(block_keys, key) == SKY_NOT_FOUND &&
                 !sky_reader_unknown_key(reader, member, "prefab", block_keys, kept))
            return false;
    }
    return sky_reader_store(reader, kept, &reader->entity->prefab.kept);
}

static bool want_ids(sky_reader *reader, const sky_instance *instance, const sky_json *ids, sky_index *wanted)
{
    SKY_JSON_EACH(member, ids) {
        sky_id pid = 0, id = 0;
        const sky_entity *node =
            sky_parse_uint64(sky_json_key(member), &pid) ? sky_scene_get(instance->prefab->nodes, pid) : NULL;
        if (!node || !node->parent || !sky_json_to_uint64(member, &id) || !id)
            continue;
        reader->line = member->line;
        if (id == instance->parts[0].wanted_id || sky_scene_get(reader->scene, id) ||
            sky_index_get(wanted, id))
            return sky_fail(reader->err, SKY_ERR_DUPLICATE_ID,
                            "prefab.ids has %" PRIu64 ", which already belongs to another entity", id);
        if (!sky_index_put(wanted, id, member))
            return sky_fail_memory(reader->err);
        instance->parts[node->slot].wanted_id = id;
    }
    return true;
}

bool sky_expand_block(sky_reader *reader, const sky_instance *instance, const sky_json *block, sky_id id,
                      sky_str name)
{
    sky_index wanted = {0};
    instance->parts[0].wanted_id = id;
    sky_instance_mark_removed(instance, sky_given(block, "removed"));
    bool ok = want_ids(reader, instance, sky_given(block, "ids"), &wanted) &&
              sky_instance_fill(instance, name, NULL, reader->err);
    sky_index_free(&wanted);
    reader->entity = instance->parts[0].member;
    return ok && keep_other_keys(reader, block);
}

static bool read_origin(sky_reader *reader, const sky_json *block)
{
    sky_heap *heap = reader->scene->heap;
    sky_membership *membership = &reader->entity->prefab;
    return (sky_string_assign(heap, &membership->source, sky_json_str(sky_json_get(block, "source"))) &&
            sky_string_assign(heap, &membership->guid, sky_json_str(sky_json_get(block, "guid")))) ||
           sky_fail_memory(reader->err);
}

/* The expanded form has no baseline, so a root takes the present file, unless it has one of that prefab. */
static bool read_expanded_root(sky_reader *reader, sky_prefab_cache *cache, const sky_json *block,
                               const sky_membership *former)
{
    sky_membership *membership = &reader->entity->prefab;
    if (!read_origin(reader, block) || !keep_other_keys(reader, block))
        return false;
    if (former->baseline && former->source == membership->source) {
        membership->baseline = sky_string_retain(former->baseline);
        return true;
    }
    const sky_prefab *prefab;
    if (!sky_find_block_prefab(reader, cache, block, &prefab))
        return false;
    if (prefab) {
        sky_string_replace(reader->scene->heap, &membership->source, sky_string_retain(prefab->source));
        sky_string_replace(reader->scene->heap, &membership->guid, sky_string_retain(prefab->guid));
        membership->baseline = sky_string_retain(prefab->text);
    }
    return true;
}

static bool read_block(sky_reader *reader, sky_prefab_cache *cache, const sky_json *block,
                       const sky_membership *former)
{
    sky_membership *membership = &reader->entity->prefab;
    if (sky_block_is_compact(block)) {
        membership->instance = reader->entity->id;
        return read_origin(reader, block) && sky_reader_store(reader, block, &membership->kept);
    }
    if (!sky_read_whole(reader, sky_given(block, "instance"), "prefab.instance", &membership->instance) ||
        !sky_read_whole(reader, sky_given(block, "pid"), "prefab.pid", &membership->pid))
        return false;
    if (!membership->pid)
        return sky_fail(reader->err, SKY_ERR_INVALID_VALUE, "prefab.instance needs a prefab.pid above 0");
    return membership->instance != reader->entity->id || read_expanded_root(reader, cache, block, former);
}

bool sky_read_membership(sky_reader *reader, sky_prefab_cache *cache, const sky_json *record)
{
    sky_entity *entity = reader->entity;
    const sky_json *block = sky_given(record, "prefab");
    if (!sky_barrier_content(reader->scene, entity, reader->err))
        return false;
    sky_membership former = entity->prefab;
    entity->prefab = (sky_membership){0};
    bool ok =
        sky_read_whole(reader, sky_given(record, "lostParent"), "lostParent", &entity->prefab.lost_parent) &&
        (!block || (sky_check_block(reader, block) && read_block(reader, cache, block, &former)));
    sky_membership_release(reader->scene->heap, &former);
    return ok;
}

bool sky_entity_restore(sky_scene *scene, sky_entity *entity, const sky_json *record, sky_error *err)
{
    sky_prefab_cache cache = {0};
    sky_reader reader = {.scene = scene, .file = "", .entity = entity, .err = err};
    bool ok = sky_read_entity_afresh(&reader, record) && sky_read_membership(&reader, &cache, record);
    sky_prefab_cache_free(&cache, scene->heap);
    sky_arena_free(&reader.scratch);
    return ok;
}
