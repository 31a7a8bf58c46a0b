/* Two branches hand out the same next id, so their additions collide. Ours keep their ids. */
#include <inttypes.h>

#include "scene/compare/merger.h"

typedef struct renumbering {
    sky_merger *merger;
    sky_index new_ids; /* by their old id; each points into the arena */
    bool rewrites;     /* else a walk only looks */
    bool found;
} renumbering;

static void visit_id(renumbering *r, sky_json *number)
{
    const sky_id *fresh = sky_index_get(&r->new_ids, sky_merge_id(number));
    r->found |= fresh != NULL;
    if (fresh && r->rewrites)
        sky_merge_set_id(r->merger, number, *fresh);
}

static void visit_references(renumbering *r, const sky_trail *trail, const sky_json *value)
{
    sky_json *id = sky_outline_reference(trail, value);
    if (id) {
        visit_id(r, id);
        return;
    }
    SKY_JSON_EACH(inner, value)
        visit_references(r, value->kind == SKY_JSON_OBJECT ? &(sky_trail){trail, inner} : trail, inner);
}

/* Every id in one of their records. Tells whether any of them is one that changes. */
static bool visit_record(renumbering *r, sky_json *record)
{
    const sky_json *prefab = sky_json_get(record, "prefab");
    r->found = false;
    visit_id(r, sky_json_get(record, "id"));
    visit_id(r, sky_json_get(record, "parent"));
    visit_id(r, sky_json_get(prefab, "instance"));
    SKY_JSON_EACH(member, sky_json_get(prefab, "ids"))
        visit_id(r, member);
    visit_references(r, &(sky_trail){&(sky_trail){NULL, r->merger->theirs.entities}, record}, record);
    return r->found;
}

/* Ours that has the id is their record's twin when it is the same entity of the base, or the same addition,
 * as after a cherry-pick. An addition that points at a renumbered one only looks the same. */
static bool is_twin(renumbering *r, sky_json *record, const sky_json *ours)
{
    sky_merger *m = r->merger;
    sky_id id = sky_merge_id_of(record);
    if (id != sky_merge_id_of(ours))
        return false;
    const sky_trail trail = {&(sky_trail){NULL, m->theirs.entities}, record};
    return sky_index_get(&m->base.holders, id) ||
           (sky_outline_equal(&trail, record, ours) && !visit_record(r, record));
}

/* Gives an id of one of their records a new one if it collides, and tells whether it did. */
static bool settle(renumbering *r, sky_json *record, const sky_json *number)
{
    sky_merger *m = r->merger;
    sky_id id = sky_merge_id(number);
    const sky_json *ours = sky_index_get(&m->ours.holders, id);
    if (!ours || sky_index_get(&m->base.holders, id) || sky_index_get(&r->new_ids, id))
        return false;
    const sky_json *our_ids = sky_json_get(sky_json_get(ours, "prefab"), "ids");
    bool same_member = number == sky_json_get(record, "id") ||
                       sky_json_equal(number, sky_json_find(our_ids, sky_json_key(number)));
    if (same_member && is_twin(r, record, ours))
        return false;

    sky_arena *arena = m->comparison->arena;
    sky_id *fresh = sky_arena_copy(arena, &m->next_id, sizeof *fresh);
    arena->failed |= !fresh || !sky_index_put(&r->new_ids, id, fresh);
    m->next_id++;
    return !arena->failed;
}

/* A node that a prefab has gained gets an id on each side. It is one member, so theirs takes our id. */
static void match_new_members(renumbering *r, const sky_json *record)
{
    sky_merger *m = r->merger;
    sky_arena *arena = m->comparison->arena;
    sky_id root = sky_merge_id_of(record);
    const sky_json *our_block = sky_json_get(sky_index_get(&m->ours.holders, root), "prefab"),
                   *block = sky_json_get(record, "prefab");
    if (!sky_index_get(&m->base.holders, root) ||
        !sky_json_equal(sky_json_get(block, "source"), sky_json_get(our_block, "source")))
        return;
    SKY_JSON_EACH(member, sky_json_get(block, "ids")) {
        sky_id id = sky_merge_id(member);
        if (!id || sky_index_get(&m->base.holders, id))
            continue;
        sky_id our_id = sky_merge_id(sky_json_find(sky_json_get(our_block, "ids"), sky_json_key(member)));
        if (!our_id || our_id == id || sky_index_get(&m->base.holders, our_id))
            continue;
        sky_id *shared = sky_arena_copy(arena, &our_id, sizeof our_id);
        arena->failed |= !shared || !sky_index_put(&r->new_ids, id, shared);
    }
}

static void rewrite(renumbering *r, sky_json *record)
{
    sky_comparison *comparison = r->merger->comparison;
    const sky_id *fresh = sky_index_get(&r->new_ids, sky_merge_id_of(record));
    visit_record(r, record);
    if (!fresh)
        return;
    sky_buf_printf(&comparison->text, "their #%s %s is now #%" PRIu64 "\n", record->key,
                   sky_json_str(sky_json_get(record, "name")).data, *fresh);
    record->key = sky_arena_printf(comparison->arena, "%" PRIu64, *fresh);
    record->key_size = (uint32_t)strlen(record->key);
}

void sky_merge_renumber(sky_merger *m)
{
    renumbering r = {m};
    SKY_JSON_EACH(record, m->theirs.entities)
        match_new_members(&r, record);
    for (bool grew = true; grew;) {
        grew = false;
        SKY_JSON_EACH(record, m->theirs.entities) {
            grew |= settle(&r, record, sky_json_get(record, "id"));
            SKY_JSON_EACH(member, sky_json_get(sky_json_get(record, "prefab"), "ids"))
                grew |= settle(&r, record, member);
        }
    }
    r.rewrites = true;
    SKY_JSON_EACH(record, m->theirs.entities)
        rewrite(&r, record);
    sky_merge_index(m, &m->theirs);
    sky_index_free(&r.new_ids);
}
