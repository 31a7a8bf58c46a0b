/* A scene as a whole: making, copying and freeing one, and its settings. */
#include "scene/scene.h"

#include "scene/content.h"
#include "scene/edit.h"
#include "scene/store.h"

sky_scene *sky_scene_create(sky_heap *heap, const sky_component_set *components)
{
    sky_scene *scene = malloc(sizeof(sky_scene));
    sky_store *store = calloc(1, sizeof(sky_store));
    if (!scene || !store) {
        free(scene);
        free(store);
        return NULL;
    }
    *scene = (sky_scene){.heap = heap, .components = components, .seed = 1, .next_id = 1, .store = store};
    scene->name = sky_string_intern(heap, sky_str_of("Untitled"));
    if (!scene->name || !sky_fields_init(heap, &sky_environment_def, &scene->environment)) {
        sky_scene_destroy(scene);
        return NULL;
    }
    return scene;
}

void sky_scene_destroy(sky_scene *scene)
{
    if (!scene)
        return;
    if (scene->txn)
        sky_txn_rollback(scene);
    sky_history_clear(scene);

    sky_heap *heap = scene->heap;
    SKY_SCENE_EACH(entity, scene)
        sky_content_release(heap, entity);
    sky_string_release(heap, scene->path);
    sky_string_release(heap, scene->name);
    sky_string_release(heap, scene->kept);
    sky_string_release(heap, scene->kept_environment);
    sky_fields_release(heap, &sky_environment_def, &scene->environment);

    sky_store_free(scene->store, heap);
    sky_array_free(&scene->slots);
    free(scene);
}

static void clone_settings(sky_scene *clone, const sky_scene *scene)
{
    sky_string_replace(clone->heap, &clone->name, sky_string_retain(scene->name));
    clone->project = scene->project;
    clone->path = sky_string_retain(scene->path);
    clone->seed = scene->seed;
    clone->next_id = scene->next_id;
    clone->kept = sky_string_retain(scene->kept);
    clone->kept_environment = sky_string_retain(scene->kept_environment);
    sky_fields_release(clone->heap, &sky_environment_def, &clone->environment);
    sky_fields_copy(&sky_environment_def, &clone->environment, &scene->environment);
}

/* As a root, since its parent may come later in the order. */
static bool clone_entity(sky_scene *clone, const sky_entity *original)
{
    sky_error ignored;
    sky_entity *copy = sky_store_allocate(clone, original->id, &ignored);
    if (!copy)
        return false;
    if (!sky_content_copy(clone->heap, copy, original)) {
        sky_store_release(clone, copy);
        return false;
    }
    copy->parent = NULL;
    return sky_store_admit(clone, copy, &ignored);
}

static bool clone_parent(sky_scene *clone, const sky_entity *original)
{
    if (!sky_groups_reserve(&clone->store->groups, 1))
        return false;
    sky_entity *copy = sky_scene_get(clone, original->id);
    sky_store_move(clone, copy, sky_scene_get(clone, original->parent->id));
    copy->active = original->active;
    copy->depth = original->depth;
    return true;
}

static bool clone_entities(sky_scene *clone, const sky_scene *scene)
{
    SKY_SCENE_EACH(original, scene)
        if (!clone_entity(clone, original))
            return false;
    SKY_SCENE_EACH(original, scene)
        if (original->parent && !clone_parent(clone, original))
            return false;
    return true;
}

sky_scene *sky_scene_clone(const sky_scene *scene)
{
    sky_scene *clone = sky_scene_create(scene->heap, scene->components);
    if (!clone)
        return NULL;
    clone_settings(clone, scene);
    if (!clone_entities(clone, scene)) {
        sky_scene_destroy(clone);
        return NULL;
    }
    return clone;
}

bool sky_scene_set_name(sky_scene *scene, sky_str name, sky_error *err)
{
    sky_string *interned = sky_string_intern(scene->heap, name);
    if (!interned)
        return sky_fail_memory(err);
    sky_barrier_settings(scene);
    sky_string_replace(scene->heap, &scene->name, interned);
    return true;
}

bool sky_scene_set_path(sky_scene *scene, sky_str path, sky_error *err)
{
    return sky_string_assign(scene->heap, &scene->path, path) || sky_fail_memory(err);
}

void sky_scene_set_seed(sky_scene *scene, uint64_t seed)
{
    sky_barrier_settings(scene);
    scene->seed = seed;
}

sky_environment *sky_scene_edit_environment(sky_scene *scene)
{
    sky_barrier_settings(scene);
    return &scene->environment;
}

sky_scene *sky_scene_of_one(const sky_scene *scene, const sky_entity *entity)
{
    sky_error unused; /* only memory can be lacking */
    sky_scene *alone = sky_scene_create(scene->heap, scene->components);
    if (!alone || !sky_entity_copy(alone, entity, entity->id, sky_string_str(entity->name), NULL, &unused)) {
        sky_scene_destroy(alone);
        return NULL;
    }
    alone->project = scene->project;
    alone->next_id = scene->next_id; /* so that a link to an entity that stayed behind finds no other */
    return alone;
}
