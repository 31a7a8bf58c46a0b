/* Copying subtrees, so that what refers to an original refers, among the copies, to its copy. */
#include "scene/content.h"
#include "scene/kept.h"
#include "scene/link.h"

/* A member that is copied without its root is an ordinary entity. */
static bool copy_membership(sky_heap *heap, sky_entity *copy, const sky_entity *original)
{
    const sky_membership *membership = &original->prefab;
    if (membership->instance == original->id) {
        copy->prefab = sky_membership_copy(membership);
        copy->prefab.instance = copy->id;
        /* The `ids` in the block of a missing prefab belong to the original's members. */
        return membership->pid || sky_kept_remove(heap, &copy->prefab.kept, "ids");
    }
    if (copy->parent != original->parent && copy->parent->prefab.instance &&
        membership->instance == original->parent->prefab.instance)
        copy->prefab = (sky_membership){.instance = copy->parent->prefab.instance, .pid = membership->pid};
    return true;
}

static bool finish_copy(sky_scene *scene, sky_entity *copy, const sky_entity *original, sky_error *err)
{
    if (!copy_membership(scene->heap, copy, original))
        return sky_fail_memory(err);
    for (const sky_entity *child = original->first_child; child; child = child->next_sibling) {
        sky_entity *twin =
            sky_entity_copy(scene, child, scene->next_id, sky_string_str(child->name), copy, err);
        if (!twin || !finish_copy(scene, twin, child, err))
            return false;
    }
    return true;
}

sky_entity *sky_entity_duplicate(sky_scene *scene, sky_entity *entity, sky_str name, sky_error *err)
{
    sky_entity *copy = sky_entity_copy(scene, entity, scene->next_id, name, entity->parent, err);
    if (copy &&
        !(finish_copy(scene, copy, entity, err) && sky_copies_link_up(scene, &entity, &copy, 1, err))) {
        sky_entity_retract(scene, copy);
        return NULL;
    }
    return copy;
}

static bool index_copies(sky_index *copy_of, const sky_entity *top, sky_entity *top_copy)
{
    sky_entity *copy = top_copy;
    for (const sky_entity *original = top; original; original = sky_subtree_next(top, original)) {
        if (!sky_index_put(copy_of, original->id, copy))
            return false;
        copy = sky_subtree_next(top_copy, copy);
    }
    return true;
}

static void redirect_links(const sky_scene *scene, const sky_index *copy_of, const sky_entity *original)
{
    const sky_entity *copy = sky_index_get(copy_of, original->id);
    SKY_LINK_EACH(at, copy) {
        const void *data = sky_entity_component(original, at.component->def);
        const sky_entity *target =
            sky_link_target(scene, original, &SKY_FIELD_READ(sky_link, at.field, data));
        const sky_entity *twin = target ? sky_index_get(copy_of, target->id) : NULL;
        if (twin)
            sky_link_point(scene->heap, at.link, twin);
    }
}

bool sky_copies_link_up(sky_scene *scene, sky_entity *const *originals, sky_entity *const *copies,
                        size_t count, sky_error *err)
{
    sky_index copy_of = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = index_copies(&copy_of, originals[i], copies[i]);
    for (size_t i = 0; ok && i < count; i++)
        for (const sky_entity *each = originals[i]; each; each = sky_subtree_next(originals[i], each))
            redirect_links(scene, &copy_of, each);
    sky_index_free(&copy_of);
    return ok || sky_fail_memory(err);
}
