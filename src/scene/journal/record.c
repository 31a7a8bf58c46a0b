#include "scene/journal/record.h"

#include <inttypes.h>

#include "scene/journal/exact.h"
#include "scene/link.h"
#include "scene/prefab/instance.h"
#include "scene/record.h"

bool sky_record_add_id(sky_journal_record *r, sky_id id)
{
    const sky_entity *entity = sky_scene_get(r->scene, id);
    return entity ? sky_array_push(&r->entities, entity) : sky_array_push(&r->gone, id);
}

static int compare_order(const void *a, const void *b)
{
    uint64_t x = (*(const sky_entity *const *)a)->order, y = (*(const sky_entity *const *)b)->order;
    return (x > y) - (x < y);
}

static void sort_without_repeats(sky_journal_record *r)
{
    if (r->entities.count < 2)
        return;
    const sky_entity **items = r->entities.items;
    qsort(items, r->entities.count, sizeof(sky_entity *), compare_order);
    size_t kept = 1;
    for (size_t i = 1; i < r->entities.count; i++)
        if (items[i] != items[kept - 1])
            items[kept++] = items[i];
    r->entities.count = kept;
}

static void put_settings(sky_buf *lines, sky_arena *scratch, const sky_scene *scene)
{
    sky_json *settings = sky_json_object(scratch);
    sky_json_add(settings, "name", sky_json_string(scratch, sky_string_str(scene->name)));
    sky_json_add(settings, "seed", sky_json_uint(scratch, scene->seed));
    sky_json_add(settings, "environment", sky_environment_to_json(scratch, scene));
    sky_buf_puts(lines, ",\"settings\":");
    sky_json_write(lines, settings);
}

/* An entity's record shows what its links and its membership amount to now. An image has what they hold,
 * since an edit to another entity can bring a target back, or return a member to its instance. */
sky_json *sky_record_keep_ties(sky_arena *scratch, sky_json *json, const sky_entity *entity)
{
    SKY_LINK_EACH(at, entity)
        sky_record_set_link(scratch, json, &at, sky_link_stored_json(scratch, at.link));
    if (entity->prefab.pid && !sky_json_get(json, "prefab")) {
        sky_json *block = sky_json_add(json, "prefab", sky_json_object(scratch));
        sky_json_add(block, "instance", sky_json_uint(scratch, entity->prefab.instance));
        sky_json_add(block, "pid", sky_json_uint(scratch, entity->prefab.pid));
    }
    return json;
}

static sky_json *after_image(sky_arena *scratch, const sky_scene *scene, const sky_entity *entity, bool exact)
{
    return sky_record_keep_ties(
        scratch, exact ? sky_exact_image(scratch, scene, entity) : sky_entity_to_json(scratch, scene, entity),
        entity);
}

static void put_entities(sky_buf *lines, sky_arena *scratch, const sky_journal_record *r)
{
    sky_buf_puts(lines, ",\"entities\":[");
    for (size_t i = 0; i < r->entities.count && !scratch->failed; i++) {
        sky_arena_reset(scratch);
        sky_buf_puts(lines, i ? "," : "");
        sky_json_write(lines, after_image(scratch, r->scene, r->entities.items[i], r->exact));
    }
    sky_buf_puts(lines, "],\"after\":[");
    for (size_t i = 0; i < r->entities.count; i++) {
        const sky_entity *previous = r->entities.items[i]->previous;
        sky_buf_printf(lines, "%s%" PRIu64, i ? "," : "", previous ? previous->id : 0);
    }
    sky_buf_put(lines, ']');
}

/* An entity's record leaves out the prefab's text that the root of an instance last saw. Each item is
 * [ROOT, TEXT], or [ROOT, EARLIER ROOT] where two share one. */
static void put_baselines(sky_buf *lines, const sky_journal_record *r)
{
    sky_index first_roots = {0};
    bool ok = true;
    sky_buf_puts(lines, ",\"baselines\":[");
    for (size_t i = 0; ok && i < r->entities.count; i++) {
        const sky_entity *root = r->entities.items[i];
        if (!root->prefab.baseline)
            continue;
        uint64_t key = sky_address_key(root->prefab.baseline);
        const sky_entity *first = sky_index_get(&first_roots, key);
        sky_buf_printf(lines, "%s[%" PRIu64 ",", first_roots.count ? "," : "", root->id);
        if (first) {
            sky_buf_printf(lines, "%" PRIu64, first->id);
        } else {
            sky_json_write_string(lines, sky_string_str(root->prefab.baseline));
            ok = sky_index_put(&first_roots, key, (void *)root);
        }
        sky_buf_put(lines, ']');
    }
    sky_buf_put(lines, ']');
    lines->failed |= !ok;
    sky_index_free(&first_roots);
}

/* The ids in missing prefabs that links are waiting for. */
static void put_awaited(sky_buf *lines, const sky_journal_record *r)
{
    size_t count = 0;
    sky_buf_puts(lines, ",\"awaited\":[");
    for (size_t i = 0; i < r->entities.count; i++)
        SKY_LINK_EACH(at, r->entities.items[i])
            if (at.link->awaited)
                sky_buf_printf(lines, "%s%" PRIu64, count++ ? "," : "", at.link->id);
    sky_buf_put(lines, ']');
}

bool sky_record_add_scene(sky_journal_record *r)
{
    SKY_SCENE_EACH(entity, r->scene)
        if (!sky_array_push(&r->entities, entity))
            return false;
    return true;
}

bool sky_record_write(sky_buf *lines, sky_journal_record *r, sky_error *err)
{
    sky_arena scratch = {0};
    size_t start = lines->size;
    sky_buf_printf(lines, "{\"nextId\":%" PRIu64, r->scene->next_id);
    if (r->settings)
        put_settings(lines, &scratch, r->scene);
    sky_buf_puts(lines, ",\"gone\":[");
    for (size_t i = 0; i < r->gone.count; i++)
        sky_buf_printf(lines, "%s%" PRIu64, i ? "," : "", r->gone.items[i]);
    sky_buf_put(lines, ']');
    sort_without_repeats(r);
    put_entities(lines, &scratch, r);
    put_baselines(lines, r);
    put_awaited(lines, r);
    sky_buf_put(lines, '}');

    bool failed = scratch.failed || lines->failed;
    sky_arena_free(&scratch);
    if (failed)
        return sky_fail_memory(err);
    return lines->size - start <= SKY_JSON_MAX_SIZE ||
           sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "the edit's record would be larger than the limit of 1 GiB");
}

void sky_record_free(sky_journal_record *r)
{
    sky_array_free(&r->entities);
    sky_array_free(&r->gone);
}
