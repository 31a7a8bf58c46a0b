#include "scene/import.h"

#include "scene/content.h"
#include "scene/link.h"
#include "value/convert.h"

typedef struct twin {
    bool is_wanted;
    sky_entity *copy;
} twin;

typedef struct importer {
    sky_scene *scene;
    const sky_import *import;
    twin *twins; /* by the slot of the original */
    sky_error *err;
} importer;

bool sky_scene_check_room(const sky_scene *from, size_t staying, const sky_entity *parent, sky_error *err)
{
    if (staying + from->count > SKY_MAX_ENTITIES)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "a scene holds at most %d entities", SKY_MAX_ENTITIES);
    SKY_EACH(entity, parent ? from->first : NULL) {
        if (parent->depth + entity->depth > SKY_MAX_HIERARCHY_DEPTH)
            return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "the hierarchy would be more than %d levels deep",
                            SKY_MAX_HIERARCHY_DEPTH);
    }
    return true;
}

/* References */

/* 0 for an id that the file does not have, which in the other scene might be anyone's. */
static sky_id new_id(const importer *im, sky_id id)
{
    const sky_entity *original = sky_scene_get(im->import->from, id);
    return original ? im->import->ids[original->slot] : 0;
}

/* Tells whether there was an entity in it. */
static bool renumber_json(const importer *im, sky_arena *arena, sky_json *json)
{
    sky_id id;
    if (sky_json_to_uint64(sky_json_get(json, "$entity"), &id) && json->size == 1) {
        sky_json_remove(json, sky_str_of("$entity"));
        sky_json_add(json, "$entity", sky_json_uint(arena, new_id(im, id)));
        return true;
    }
    bool found = false;
    SKY_JSON_EACH(item, json)
        found |= renumber_json(im, arena, item);
    return found;
}

static bool renumber_vars(const importer *im, sky_entity *copy)
{
    sky_arena arena = {0};
    bool ok = true;
    SKY_TABLE_EACH(slot, &copy->vars) {
        const sky_value var = copy->vars.values[slot];
        if (!ok || !(sky_var_reading(var).kind & (SKY_ENTITY | SKY_LIST | SKY_MAP)))
            continue;
        sky_json *json = sky_value_to_json(&arena, var);
        const bool has_changed = renumber_json(im, &arena, json);
        ok = arena.failed
                 ? sky_fail_memory(im->err)
                 : !has_changed || sky_entity_set_var(im->scene, copy, sky_string_str(copy->vars.keys[slot]),
                                                      json, im->err);
    }
    sky_arena_free(&arena);
    return ok;
}

/* A name that several of the file's entities bear must not come to mean one from outside it. */
static void renumber_links(const importer *im, const sky_entity *original, const sky_entity *copy)
{
    SKY_LINK_EACH(at, copy) {
        const sky_entity *target = sky_link_target(im->import->from, original, at.link);
        at.link->id = target ? im->import->ids[target->slot] : 0;
    }
}

/* The passes */

static bool choose(importer *im, const sky_entity *original)
{
    const sky_id id = im->import->ids[original->slot];
    im->twins[original->slot].is_wanted = id && !sky_scene_get(im->scene, id) &&
                                          (!original->parent || im->twins[original->parent->slot].is_wanted);
    return true;
}

static bool create(importer *im, const sky_entity *original)
{
    const sky_id id = im->import->ids[original->slot];
    if (!im->twins[original->slot].is_wanted || sky_scene_get(im->scene, id))
        return true;
    sky_entity *copy =
        sky_entity_copy(im->scene, original, id, sky_string_str(original->name), NULL, im->err);
    if (!copy)
        return false;
    im->twins[original->slot].copy = copy;
    if (original->prefab.instance && new_id(im, original->prefab.instance)) {
        copy->prefab = sky_membership_copy(&original->prefab);
        copy->prefab.instance = new_id(im, original->prefab.instance);
    }
    renumber_links(im, original, copy);
    return renumber_vars(im, copy);
}

static bool place(importer *im, const sky_entity *original)
{
    sky_entity *copy = im->twins[original->slot].copy;
    if (!copy)
        return true;
    if (original->parent)
        return sky_entity_set_parent(im->scene, copy, im->twins[original->parent->slot].copy, im->err);
    if (!sky_vec3_equal(im->import->offset, (sky_vec3){0})) {
        sky_transform *transform = sky_entity_edit_transform(im->scene, copy, im->err);
        if (!transform)
            return false;
        transform->position = sky_vec3_add(transform->position, im->import->offset);
    }
    return sky_entity_set_parent(im->scene, copy, im->import->parent, im->err);
}

static bool top_down(importer *im, bool (*step)(importer *, const sky_entity *))
{
    SKY_SCENE_EACH(root, im->import->from) {
        for (const sky_entity *each = root->parent ? NULL : root; each; each = sky_subtree_next(root, each)) {
            if (!step(im, each))
                return false;
        }
    }
    return true;
}

bool sky_scene_import(sky_scene *scene, const sky_import *import, sky_error *err)
{
    assert(!scene->txn && scene->heap == import->from->heap);
    importer im = {scene, import, calloc(import->from->slots.count + 1, sizeof(twin)), err};
    if (!im.twins)
        return sky_fail_memory(err);
    bool ok = top_down(&im, choose);
    SKY_SCENE_EACH(original, import->from)
        ok = ok && create(&im, original);
    ok = ok && top_down(&im, place);
    free(im.twins);
    return ok;
}

void sky_scene_take_settings(sky_scene *scene, const sky_scene *from)
{
    sky_environment *environment = sky_scene_edit_environment(scene);
    sky_fields_release(scene->heap, &sky_environment_def, environment);
    sky_fields_copy(&sky_environment_def, environment, &from->environment);
    sky_string_replace(scene->heap, &scene->kept_environment, sky_string_retain(from->kept_environment));
    sky_string_replace(scene->heap, &scene->name, sky_string_retain(from->name));
}
