/* A member of a prefab instance has no record: it is an id and some overrides in its root's block. Two
 * changes to it can therefore lie under different keys, where a merge by key would not see them clash. */
#include "scene/compare/merger.h"

/* One instance's root, as the base and the two sides have it. The steps look for what `actor` did to a
 * member, and then at what `other` did to the same. */
typedef struct encounter {
    sky_merger *merger;
    sky_merge_side *actor, *other;
    sky_json *base_root, *actor_root, *other_root;
} encounter;

static sky_json *in_block(const sky_json *record, const char *key)
{
    return sky_json_get(sky_json_get(record, "prefab"), key);
}

/* NULL also when the id is that of a member. */
static sky_json *own_record(const sky_merge_side *side, sky_id id)
{
    sky_json *holder = sky_index_get(&side->holders, id);
    return sky_merge_id_of(holder) == id ? holder : NULL;
}

static const char *name_of(const encounter *e, const sky_merge_side *side)
{
    return side == &e->merger->ours ? "ours" : "theirs";
}

static void conflict(const encounter *e, const char *reason)
{
    sky_merge_conflict(e->merger, &(sky_trail){&(sky_trail){NULL, e->actor->entities}, e->actor_root},
                       reason);
}

/* Overrides. Their keys are PID.PROPERTY, so a `scope` is PID or PID.COMPONENT. */

static bool is_within(const sky_json *override, sky_str scope)
{
    sky_str key = sky_json_key(override);
    return key.size > scope.size && sky_str_starts_with(key, scope) && key.data[scope.size] == '.';
}

/* An override in the scope that the other side has made or changed, or NULL. */
static const sky_json *changed_override(const encounter *e, sky_str scope)
{
    const sky_trail entity = {&(sky_trail){NULL, e->other->entities}, e->other_root},
                    block = {&entity, sky_json_get(e->other_root, "prefab")};
    SKY_JSON_EACH(override, in_block(e->other_root, "overrides")) {
        if (!is_within(override, scope))
            continue;
        const sky_json *was = sky_json_find(in_block(e->base_root, "overrides"), sky_json_key(override));
        if (!sky_outline_equal(&(sky_trail){&block, override}, sky_json_get(was, "value"),
                               sky_json_get(override, "value")))
            return override;
    }
    return NULL;
}

static void restore_overrides(sky_arena *arena, sky_json *root, const sky_json *from, sky_str scope)
{
    sky_json *overrides = in_block(root, "overrides");
    SKY_JSON_EACH(override, in_block(from, "overrides"))
        if (is_within(override, scope) && !sky_json_find(overrides, sky_json_key(override)))
            sky_json_add_copy(arena, overrides, sky_json_key(override), sky_json_copy(arena, override));
}

bool sky_merge_restore_members(sky_merger *m, sky_merge_side *side, sky_json *root, const sky_json *from)
{
    sky_arena *arena = m->comparison->arena;
    sky_json *ids = in_block(root, "ids");
    if (!sky_json_is(ids, SKY_JSON_OBJECT))
        return false;
    bool restored = false;
    SKY_JSON_EACH(member, in_block(from, "ids")) {
        sky_str pid = sky_json_key(member);
        sky_id id = sky_merge_id(member);
        if (!id || sky_index_get(&side->holders, id) || sky_json_find(ids, pid))
            continue;
        sky_json_add_copy(arena, ids, pid, sky_json_copy(arena, member));
        sky_json_remove(in_block(root, "removed"), pid);
        restore_overrides(arena, root, from, pid);
        arena->failed |= !sky_index_put(&side->holders, id, root);
        restored = true;
    }
    return restored;
}

/* A deletion that meets a change is taken back. */

static void keep_changed_members(const encounter *e)
{
    SKY_JSON_EACH(member, in_block(e->base_root, "ids")) {
        const sky_json *change = sky_index_get(&e->actor->holders, sky_merge_id(member))
                                     ? NULL
                                     : changed_override(e, sky_json_key(member));
        if (change && sky_merge_restore_members(e->merger, e->actor, e->actor_root, e->base_root))
            conflict(e,
                     sky_arena_printf(e->merger->comparison->arena,
                                      "%s deleted its member %s and %s changed that; the deleted members "
                                      "were kept",
                                      name_of(e, e->actor), sky_json_str(sky_json_get(change, "node")).data,
                                      name_of(e, e->other)));
    }
}

static bool removes_component(const sky_json *override)
{
    return sky_json_is(sky_json_get(override, "value"), SKY_JSON_NULL) &&
           !strchr(sky_json_str(sky_json_get(override, "property")).data, '.');
}

static void keep_changed_components(const encounter *e)
{
    sky_arena *arena = e->merger->comparison->arena;
    sky_json *overrides = in_block(e->actor_root, "overrides");
    for (sky_json *each = sky_json_first(overrides), *next = NULL; each; each = next) {
        next = each->next;
        sky_str scope = sky_json_key(each);
        if (!removes_component(each) || sky_json_find(in_block(e->base_root, "overrides"), scope) ||
            !changed_override(e, scope))
            continue;
        conflict(e, sky_arena_printf(arena, "%s deleted the %s of %s and %s changed it; it was kept",
                                     name_of(e, e->actor), sky_json_str(sky_json_get(each, "property")).data,
                                     sky_json_str(sky_json_get(each, "node")).data, name_of(e, e->other)));
        sky_json_remove(overrides, scope);
        restore_overrides(arena, e->actor_root, e->base_root, scope);
    }
}

/* An entity that is a member on one side and a record on the other cannot be compared without the prefab. */

static bool same_record(const encounter *e, const sky_json *was, const sky_json *is)
{
    return sky_outline_equal(&(sky_trail){&(sky_trail){NULL, e->other->entities}, was}, was, is);
}

static bool unpacked_what_changed(const encounter *e)
{
    const sky_json *was = sky_json_get(e->base_root, "prefab"), *is = sky_json_get(e->other_root, "prefab");
    const sky_trail entity = {&(sky_trail){NULL, e->other->entities}, e->other_root};
    return was && is && !sky_json_get(e->actor_root, "prefab") &&
           !sky_outline_equal(&(sky_trail){&entity, is}, was, is);
}

static bool released_what_changed(const encounter *e)
{
    SKY_JSON_EACH(member, in_block(e->base_root, "ids")) {
        sky_id id = sky_merge_id(member);
        const sky_json *holder = sky_index_get(&e->actor->holders, id);
        if (holder && holder != e->actor_root &&
            (!sky_index_get(&e->other->holders, id) || changed_override(e, sky_json_key(member))))
            return true;
    }
    return false;
}

static bool absorbed_what_changed(const encounter *e)
{
    SKY_JSON_EACH(member, in_block(e->actor_root, "ids")) {
        sky_id id = sky_merge_id(member);
        const sky_json *was = sky_index_get(&e->merger->base.holders, id),
                       *is = sky_index_get(&e->other->holders, id);
        if (!was || was == e->base_root || (is && is == e->other_root))
            continue;
        if (sky_merge_id_of(was) == id ? !same_record(e, was, is)
                                       : sky_merge_id_of(was) != sky_merge_id_of(is))
            return true;
    }
    return false;
}

/* What neither the base nor theirs has counts as our addition, so it comes through as it is. */
static void leave_to_ours(sky_merger *m, const sky_json *id)
{
    sky_merge_side *sides[] = {&m->base, &m->theirs};
    for (size_t i = 0; i < SKY_COUNT(sides); i++) {
        const sky_json *record = own_record(sides[i], sky_merge_id(id));
        if (record)
            sky_json_remove(sides[i]->entities, sky_json_key(record));
    }
}

static void keep_our_instance(const encounter *e, const char *deed)
{
    conflict(e, sky_arena_printf(e->merger->comparison->arena,
                                 "%s %s that %s changed or deleted; it and its members were kept as ours "
                                 "has them",
                                 name_of(e, e->actor), deed, name_of(e, e->other)));
    const sky_json *roots[] = {e->base_root, e->actor_root, e->other_root};
    for (size_t i = 0; i < SKY_COUNT(roots); i++)
        SKY_JSON_EACH(member, in_block(roots[i], "ids"))
            leave_to_ours(e->merger, member);
    leave_to_ours(e->merger, sky_json_get(e->actor_root, "id"));
}

/* Tells whether the instance is settled as a whole. */
static bool settle_membership(const encounter *e)
{
    const char *deed = !e->actor_root                                         ? NULL
                       : unpacked_what_changed(e) || released_what_changed(e) ? "unpacked or moved out a part"
                       : absorbed_what_changed(e) ? "made a prefab's member of an entity"
                                                  : NULL;
    if (deed)
        keep_our_instance(e, deed);
    return deed != NULL;
}

static void settle_instance(sky_merger *m, sky_id id)
{
    sky_json *base = own_record(&m->base, id), *ours = own_record(&m->ours, id),
             *theirs = own_record(&m->theirs, id);
    const encounter views[] = {{m, &m->ours, &m->theirs, base, ours, theirs},
                               {m, &m->theirs, &m->ours, base, theirs, ours}};
    /* The merge by key deals with the deletion of a whole record. */
    if ((base && !(ours && theirs)) || settle_membership(&views[0]) || settle_membership(&views[1]))
        return;
    for (size_t i = 0; base && i < SKY_COUNT(views); i++) {
        keep_changed_members(&views[i]);
        keep_changed_components(&views[i]);
    }
}

void sky_merge_settle_instances(sky_merger *m)
{
    /* Settling takes records out of their list, so the walk is over a copy of the ids. */
    sky_arena *arena = m->comparison->arena;
    sky_json *ids = sky_json_array(arena);
    SKY_JSON_EACH(record, m->ours.entities)
        if (sky_json_get(record, "prefab"))
            sky_json_push(ids, sky_json_uint(arena, sky_merge_id_of(record)));
    SKY_JSON_EACH(record, m->theirs.entities)
        if (sky_json_get(record, "prefab") &&
            !sky_json_get(own_record(&m->ours, sky_merge_id_of(record)), "prefab"))
            sky_json_push(ids, sky_json_uint(arena, sky_merge_id_of(record)));
    SKY_JSON_EACH(id, ids)
        settle_instance(m, sky_merge_id(id));
}

bool sky_merge_check_members(sky_merger *m, sky_error *err)
{
    SKY_JSON_EACH(record, m->merged.entities) {
        bool alone = sky_index_get(&m->merged.holders, sky_merge_id_of(record)) == record;
        SKY_JSON_EACH(member, in_block(record, "ids"))
            alone &=
                !sky_merge_id(member) || sky_index_get(&m->merged.holders, sky_merge_id(member)) == record;
        if (!alone)
            return sky_fail(err, SKY_ERR_DUPLICATE_ID, "#%s or one of its members would be there twice",
                            record->key);
    }
    return true;
}
