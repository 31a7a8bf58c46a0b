/* The three-way merge of values, and the course of a whole merge. */
#include "base/json_members.h"
#include "scene/compare/merger.h"

static void hold(sky_merger *m, sky_merge_side *side, sky_id id, sky_json *record)
{
    if (id == 0)
        return;
    m->next_id = SKY_MAX(m->next_id, id + 1);
    m->comparison->arena->failed |= !sky_index_put(&side->holders, id, record);
}

void sky_merge_index(sky_merger *m, sky_merge_side *side)
{
    side->entities = sky_json_get(side->outline, "entities");
    sky_index_clear(&side->holders);
    SKY_JSON_EACH(record, side->entities) {
        SKY_JSON_EACH(member, sky_json_get(sky_json_get(record, "prefab"), "ids"))
            hold(m, side, sky_merge_id(member), record);
        hold(m, side, sky_merge_id_of(record), record);
    }
}

void sky_merge_set_id(sky_merger *m, sky_json *json, sky_id id)
{
    const sky_json *number = sky_json_uint(m->comparison->arena, id);
    if (number) {
        json->number = number->number;
        json->digits = number->digits;
    }
}

void sky_merge_conflict(sky_merger *m, const sky_trail *trail, const char *reason)
{
    sky_comparison *comparison = m->comparison;
    sky_subject subject = sky_subject_of(comparison->arena, trail);
    sky_json_add(sky_add_finding(comparison, subject), "reason", sky_json_text(comparison->arena, reason));
    sky_buf_printf(&comparison->text, "conflict: %s%s%s: %s\n", subject.title, *subject.path ? ", " : "",
                   subject.path, reason);
}

/* One value as the three sides have it. NULL where a side lacks it. */
typedef struct versions {
    const sky_json *base, *ours, *theirs;
} versions;

typedef struct object_merge {
    sky_merger *merger;
    const sky_trail *trail;
    sky_json_members base, ours, theirs;
    sky_json *merged;
} object_merge;

static sky_json *merge_value(sky_merger *m, const sky_trail *trail, versions v);

static void merge_member(object_merge *o, const sky_json *member)
{
    sky_str key = sky_json_key(member);
    versions v = {sky_json_members_find(&o->base, key), sky_json_members_find(&o->ours, key),
                  sky_json_members_find(&o->theirs, key)};
    sky_json *value = merge_value(o->merger, &(sky_trail){o->trail, v.ours ? v.ours : member}, v);
    sky_json_add_copy(o->merger->comparison->arena, o->merged, key, value);
}

/* Merges the members from `member` on that the leading side lacks, up to the first that it has. */
static void merge_run(object_merge *o, const sky_json *member, const sky_json_members *leader)
{
    for (; member && !sky_json_members_find(leader, sky_json_key(member)); member = member->next)
        merge_member(o, member);
}

/* The order is ours, unless only they changed it. */
static bool theirs_leads(sky_merger *m, const sky_trail *trail, versions v)
{
    if (!sky_outline_is_ordered(trail) || sky_outline_same_order(v.base, v.theirs))
        return false;
    if (sky_outline_same_order(v.base, v.ours))
        return true;
    if (!sky_outline_same_order(v.ours, v.theirs))
        sky_merge_conflict(m, trail, "both sides changed the order; ours was kept");
    return false;
}

/* What only the other side has stays behind the member it followed there, after the leader's own additions.
 */
static sky_json *merge_objects(sky_merger *m, const sky_trail *trail, versions v)
{
    if (!sky_json_is(v.base, SKY_JSON_OBJECT))
        v.base = NULL;
    object_merge o = {m,
                      trail,
                      sky_json_members_of(v.base),
                      sky_json_members_of(v.ours),
                      sky_json_members_of(v.theirs),
                      sky_json_object(m->comparison->arena)};
    bool swapped = theirs_leads(m, trail, v);
    const sky_json_members *leader = swapped ? &o.theirs : &o.ours, *follower = swapped ? &o.ours : &o.theirs;

    const sky_json *run = sky_json_first(follower->object);
    SKY_JSON_EACH(member, leader->object) {
        const sky_json *twin = sky_json_members_find(follower, sky_json_key(member));
        if (twin) {
            merge_run(&o, run, leader);
            run = twin->next;
        }
        merge_member(&o, member);
    }
    merge_run(&o, run, leader);
    sky_json_members_free(&o.base);
    sky_json_members_free(&o.ours);
    sky_json_members_free(&o.theirs);
    return o.merged;
}

static const char *describe_conflict(sky_arena *arena, versions v)
{
    if (!v.ours || !v.theirs)
        return sky_arena_printf(arena, "%s deleted it and %s changed it; it was kept",
                                v.ours ? "theirs" : "ours", v.ours ? "ours" : "theirs");
    sky_contrast contrast = sky_contrast_of(arena, v.ours, v.theirs);
    return sky_arena_printf(arena, "ours has %s and theirs has %s%s; ours was kept", contrast.first,
                            contrast.second, contrast.where);
}

/* Key by key, such a pair would come out with both, and the source would hide the file unnoticed. */
static bool is_new_inline_and_by_path(const sky_trail *trail, versions v)
{
    return !v.base && sky_outline_is_behavior(trail) &&
           !sky_json_get(v.ours, "source") != !sky_json_get(v.theirs, "source");
}

/* NULL when the value is deleted. */
static sky_json *merge_value(sky_merger *m, const sky_trail *trail, versions v)
{
    sky_arena *arena = m->comparison->arena;
    if (sky_outline_descends(trail, v.ours, v.theirs) && !is_new_inline_and_by_path(trail, v))
        return merge_objects(m, trail, v);
    if (sky_outline_equal(trail, v.base, v.theirs) || sky_outline_equal(trail, v.ours, v.theirs))
        return sky_json_copy(arena, v.ours);
    if (sky_outline_equal(trail, v.base, v.ours))
        return sky_json_copy(arena, v.theirs);
    sky_merge_conflict(m, trail, describe_conflict(arena, v));
    return sky_json_copy(arena, v.ours ? v.ours : v.theirs);
}

/* The id counters are not merged like other keys: the result's is simply the highest. */
static bool read_side(sky_merger *m, sky_merge_side *side, sky_scene_text text, sky_error *err)
{
    side->outline = sky_outline_read(m->comparison, text, side == &m->base, err);
    if (!side->outline)
        return false;
    sky_id counter = sky_merge_id(sky_json_remove(side->outline, sky_str_of("nextId")));
    m->next_id = SKY_MAX(m->next_id, counter);
    sky_merge_index(m, side);
    return true;
}

static bool combine(sky_merger *m, sky_id our_next_id, sky_buf *merged, sky_error *err)
{
    sky_arena *arena = m->comparison->arena;
    sky_merge_renumber(m);
    if (!arena->failed)
        sky_merge_settle_instances(m);
    m->merged.outline = merge_value(m, NULL, (versions){m->base.outline, m->ours.outline, m->theirs.outline});
    if (!arena->failed)
        sky_merge_mend_hierarchy(m);
    if (arena->failed)
        return sky_fail_memory(err);
    if (m->next_id == our_next_id && sky_outline_equal(NULL, m->merged.outline, m->ours.outline))
        return true;

    sky_json_add(m->merged.outline, "nextId", sky_json_uint(arena, m->next_id));
    if (sky_merge_check_members(m, err) && sky_outline_write(m->comparison, m->merged.outline, merged, err))
        return true;
    if (err->code == SKY_ERR_OUT_OF_MEMORY)
        return false;
    sky_buf_clear(merged);
    sky_merge_conflict(
        m, NULL,
        sky_arena_printf(arena, "ours was left as it was, because the two together would not load (%s)",
                         err->message));
    return true;
}

bool sky_scene_merge(sky_comparison *comparison, sky_scene_text base, sky_scene_text ours,
                     sky_scene_text theirs, sky_buf *merged, sky_error *err)
{
    sky_merger m = {comparison, .next_id = 1};
    comparison->findings = sky_json_array(comparison->arena);
    bool ok = read_side(&m, &m.ours, ours, err);
    sky_id our_next_id = m.next_id;
    ok = ok && read_side(&m, &m.base, base, err) && read_side(&m, &m.theirs, theirs, err) &&
         combine(&m, our_next_id, merged, err);

    sky_merge_side *sides[] = {&m.base, &m.ours, &m.theirs, &m.merged};
    for (size_t i = 0; i < SKY_COUNT(sides); i++)
        sky_index_free(&sides[i]->holders);
    return ok && ((!comparison->arena->failed && !comparison->text.failed) || sky_fail_memory(err));
}
