/* Changes to instances that are in the scene. */
#include "scene/content.h"
#include "scene/edit.h"
#include "scene/kept.h"
#include "scene/prefab/instance_build.h"

static bool is_root(const sky_entity *entity)
{
    return entity->prefab.instance == entity->id;
}

/* Updating */

static void carry_members(const sky_instance *from, const sky_instance *to)
{
    to->parts[0].member = from->parts[0].member;
    SKY_EACH(node, to->prefab->nodes->first->next) {
        sky_entity *member = sky_instance_member(from, node->id);
        to->parts[node->slot].member = member == from->parts[0].member ? NULL : member;
    }
}

/* From the leaves up, so that the children that are left to move are no members. */
static bool destroy_leftovers(const sky_instance *from, const sky_instance *to, sky_error *err)
{
    for (const sky_entity *node = from->prefab->nodes->last; node->parent; node = node->previous) {
        sky_entity *member = from->parts[node->slot].member;
        if (!member || sky_instance_member(to, node->id) == member)
            continue;
        while (member->first_child)
            if (!sky_entity_set_parent(to->scene, member->first_child, to->parts[0].member, err))
                return false;
        if (!sky_entity_destroy(to->scene, member, err))
            return false;
    }
    return true;
}

static bool update(sky_reader *reader, const sky_instance *from, const sky_prefab *prefab,
                   const sky_json *overrides, const sky_json *removed)
{
    sky_instance to;
    if (!sky_instance_start(&to, &reader->scratch, from->scene, prefab, reader->err))
        return false;
    carry_members(from, &to);
    sky_instance_mark_removed(&to, removed);
    if (!sky_instance_fill(&to, sky_str_of(""), NULL, reader->err) ||
        !destroy_leftovers(from, &to, reader->err) || !sky_instance_dress(reader, &to, overrides))
        return false;
    for (size_t i = 0; i < prefab->nodes->count; i++)
        if (to.parts[i].member)
            sky_links_bind(to.scene, to.parts[i].member);
    return true;
}

bool sky_instance_update(const sky_instance *instance, const sky_prefab *prefab, const sky_json *overrides,
                         const sky_json *removed, sky_warnings *warnings, sky_error *err)
{
    sky_reader reader = {.scene = instance->scene,
                         .file = "",
                         .entity = instance->parts[0].member,
                         .warnings = warnings,
                         .err = err};
    bool ok = update(&reader, instance, prefab, overrides, removed);
    sky_arena_free(&reader.scratch);
    return ok;
}

static bool follow(sky_scene *scene, sky_prefab_cache *cache, sky_entity *root, const sky_prefab *prefab,
                   sky_warnings *warnings, sky_error *err)
{
    sky_arena arena = {0};
    sky_instance instance;
    const sky_prefab *baseline = sky_prefab_baseline(cache, scene, root, err);
    bool ok = baseline && sky_instance_pair(&instance, &arena, scene, baseline, root, SKY_PAIR_IN_PLACE, err);
    if (ok) {
        const sky_json *overrides = sky_instance_overrides(&arena, &instance, false);
        const sky_json *removed = sky_instance_removed(&arena, &instance);
        ok = arena.failed ? sky_fail_memory(err)
                          : sky_instance_update(&instance, prefab, overrides, removed, warnings, err);
    }
    sky_arena_free(&arena);
    return ok;
}

bool sky_instances_follow(sky_scene *scene, const sky_prefab *prefab, size_t *count, sky_warnings *warnings,
                          sky_error *err)
{
    sky_prefab_cache cache = {0};
    bool ok = true;
    /* An update never destroys a root, so the walk keeps its footing. */
    for (sky_entity *each = scene->first; ok && each; each = each->next) {
        const sky_membership *membership = &each->prefab;
        if (membership->baseline && membership->baseline != prefab->text &&
            membership->source == prefab->source) {
            ok = follow(scene, &cache, each, prefab, warnings, err);
            ++*count;
        }
    }
    sky_prefab_cache_free(&cache, scene->heap);
    return ok;
}

/* Membership alone */

bool sky_instance_forget_dormant(sky_scene *scene, sky_entity *root, sky_error *err)
{
    return sky_barrier_content(scene, root, err) &&
           (sky_kept_remove(scene->heap, &root->prefab.kept, SKY_DORMANT_KEY) || sky_fail_memory(err));
}

bool sky_instance_unlink(sky_scene *scene, sky_entity *root, size_t *count, sky_error *err)
{
    assert(is_root(root));
    for (sky_entity *each = root; each; each = sky_subtree_next(root, each)) {
        if (each->prefab.instance != root->id)
            continue;
        if (!sky_barrier_content(scene, each, err))
            return false;
        sky_id lost_parent = each->prefab.lost_parent;
        sky_membership_release(scene->heap, &each->prefab);
        each->prefab.lost_parent = lost_parent;
        ++*count;
    }
    return true;
}

bool sky_instances_repoint(sky_scene *scene, sky_str from, sky_str to, sky_str guid, size_t *count,
                           sky_error *err)
{
    SKY_SCENE_EACH(each, scene) {
        if (!is_root(each) || !each->prefab.pid || !sky_str_equal(sky_string_str(each->prefab.source), from))
            continue;
        if (!sky_barrier_content(scene, each, err))
            return false;
        if (!sky_string_assign(scene->heap, &each->prefab.source, to) ||
            !sky_string_assign(scene->heap, &each->prefab.guid, guid))
            return sky_fail_memory(err);
        ++*count;
    }
    return true;
}
