/* After a merge every parent must exist, and no entity may be its own ancestor. */
#include "scene/compare/merger.h"

static void conflict_at(sky_merger *m, const sky_json *record, const sky_json *member, const char *reason)
{
    const sky_trail entity = {&(sky_trail){NULL, m->merged.entities}, record};
    sky_merge_conflict(m, member ? &(sky_trail){&entity, member} : &entity, reason);
}

static sky_id parent_id(const sky_json *record)
{
    return sky_merge_id(sky_json_get(record, "parent"));
}

/* Brings back a record, or else the members that its instance has lost. Gives what has changed, or NULL. */
static sky_json *restore(sky_merger *m, const sky_json *lost)
{
    sky_arena *arena = m->comparison->arena;
    sky_id id = sky_merge_id_of(lost);
    sky_json *record = sky_index_get(&m->merged.holders, id);
    if (record)
        return sky_merge_id_of(record) == id && sky_merge_restore_members(m, &m->merged, record, lost)
                   ? record
                   : NULL;
    record = sky_json_add_copy(arena, m->merged.entities, sky_json_key(lost), sky_json_copy(arena, lost));
    arena->failed = arena->failed || !sky_index_put(&m->merged.holders, id, record);
    return record;
}

/* Brings back each deleted entity that the other side has put something under. It is appended, so the same
 * walk goes on to its own parent. */
static void restore_parents(sky_merger *m)
{
    sky_arena *arena = m->comparison->arena;
    SKY_JSON_EACH(record, m->merged.entities) {
        sky_id id = parent_id(record);
        if (sky_index_get(&m->merged.holders, id))
            continue;
        const sky_json *ours = sky_index_get(&m->ours.holders, id),
                       *lost = ours ? ours : sky_index_get(&m->theirs.holders, id);
        bool whole = !sky_index_get(&m->merged.holders, sky_merge_id_of(lost));
        sky_json *restored = lost ? restore(m, lost) : NULL;
        if (arena->failed)
            return;
        if (!restored)
            continue;
        conflict_at(m, restored, NULL,
                    sky_arena_printf(arena, "%s deleted %s, but #%s %s is below it; it was kept",
                                     ours ? "theirs" : "ours", whole ? "it" : "a member of it", record->key,
                                     sky_json_str(sky_json_get(record, "name")).data));
    }
}

static sky_json *parent_of(const sky_merger *m, const sky_json *record)
{
    return sky_index_get(&m->merged.holders, parent_id(record));
}

/* A record that lies on a cycle, or NULL. Each is visited once, and marked with the climb that met it. */
static sky_json *find_cycle(sky_merger *m)
{
    sky_index climbs = {0};
    sky_json *found = NULL;
    m->comparison->arena->failed |= !sky_index_reserve(&climbs, m->merged.entities->size);
    for (sky_json *start = m->merged.entities->first; start && !found && !m->comparison->arena->failed;
         start = start->next) {
        sky_json *record = start;
        for (; record && !sky_index_get(&climbs, sky_address_key(record)); record = parent_of(m, record))
            sky_index_put(&climbs, sky_address_key(record), start);
        found = record && sky_index_get(&climbs, sky_address_key(record)) == start ? record : NULL;
    }
    sky_index_free(&climbs);
    return found;
}

/* Our side has no cycle, so some entity on this one has another parent there. It gets that back. */
static bool break_cycle(sky_merger *m, sky_json *start)
{
    sky_json *record = start;
    do {
        const sky_json *ours = sky_index_get(&m->ours.holders, sky_merge_id_of(record));
        if (ours && parent_id(ours) != parent_id(record)) {
            const char *wanted = sky_json_str(sky_json_get(parent_of(m, record), "name")).data;
            sky_json *parent = sky_json_get(record, "parent");
            conflict_at(m, record, parent,
                        sky_arena_printf(
                            m->comparison->arena,
                            "theirs put it under %s, which makes a cycle with our changes; ours was kept",
                            wanted));
            sky_merge_set_id(m, parent, parent_id(ours));
            return true;
        }
        record = parent_of(m, record);
    } while (record != start);
    return false;
}

void sky_merge_mend_hierarchy(sky_merger *m)
{
    sky_json *cycle = NULL;
    do {
        sky_merge_index(m, &m->merged);
        restore_parents(m);
        sky_merge_index(m, &m->merged);
        cycle = find_cycle(m);
    } while (cycle && break_cycle(m, cycle));
}
