#include "scene/edit.h"

#include "scene/content.h"
#include "scene/passing.h"
#include "scene/store.h"

/* The barrier */

/* The open transaction. Without one the change goes unrecorded, and no older edit fits the scene after it. */
static sky_edit *recording(sky_scene *scene)
{
    if (!scene->txn && scene->store->history_count && !scene->store->is_touching_up)
        sky_history_clear(scene);
    return scene->txn;
}

static sky_image *image_of(sky_scene *scene, sky_edit *edit, sky_entity *entity)
{
    sky_image *image = sky_index_get(&edit->touched, sky_address_key(entity));
    if (image)
        return image;

    image = sky_arena_new(&edit->arena, sky_image);
    if (!image || !sky_index_put(&edit->touched, sky_address_key(entity), image))
        return NULL;
    image->entity = entity;
    image->present = sky_store_is_present(scene, entity);
    *(edit->last ? &edit->last->next : &edit->first) = image;
    edit->last = image;
    return image;
}

static bool save_content(sky_heap *heap, sky_edit *edit, sky_image *image)
{
    sky_entity *content = sky_arena_new(&edit->arena, sky_entity);
    if (!content)
        return false;
    if (!sky_content_copy(heap, content, image->entity)) {
        sky_content_release(heap, content);
        return false;
    }
    content->order = image->entity->order;
    image->content = content;
    return true;
}

bool sky_barrier_content(sky_scene *scene, sky_entity *entity, sky_error *err)
{
    assert(sky_store_is_present(scene, entity));
    sky_store_note_change(scene, entity);
    sky_edit *edit = recording(scene);
    if (!edit)
        return true;

    sky_image *image = image_of(scene, edit, entity);
    if (!image)
        return sky_fail_memory(err);
    /* An entity that this edit created has no earlier content. */
    return image->content || !image->present || save_content(scene->heap, edit, image) ||
           sky_fail_memory(err);
}

void *sky_entity_touch_up(sky_scene *scene, sky_entity *entity, const sky_component_def *def, sky_error *err)
{
    assert(sky_entity_component(entity, def));
    scene->store->is_touching_up = true;
    void *data = sky_entity_edit_component(scene, entity, def, err);
    scene->store->is_touching_up = false;
    return data;
}

bool sky_barrier_presence(sky_scene *scene, sky_entity *entity, sky_error *err)
{
    sky_edit *edit = recording(scene);
    return !edit || image_of(scene, edit, entity) || sky_fail_memory(err);
}

void sky_barrier_settings(sky_scene *scene)
{
    sky_edit *edit = recording(scene);
    if (!edit || edit->has_settings)
        return;
    edit->has_settings = true;
    edit->settings.name = sky_string_retain(scene->name);
    edit->settings.kept_environment = sky_string_retain(scene->kept_environment);
    edit->settings.seed = scene->seed;
    sky_fields_copy(&sky_environment_def, &edit->settings.environment, &scene->environment);
}

/* What changed */

static bool image_differs(const sky_scene *scene, const sky_image *image)
{
    if (image->present != sky_store_is_present(scene, image->entity))
        return true;
    return image->content && (image->content->order != image->entity->order ||
                              !sky_content_equal(image->content, image->entity));
}

bool sky_edit_changed_environment(const sky_scene *scene, const sky_edit *edit)
{
    return edit->has_settings &&
           (edit->settings.kept_environment != scene->kept_environment ||
            !sky_fields_equal(&sky_environment_def, &edit->settings.environment, &scene->environment));
}

bool sky_edit_changed_name_or_seed(const sky_scene *scene, const sky_edit *edit)
{
    return edit->has_settings && (edit->settings.name != scene->name || edit->settings.seed != scene->seed);
}

bool sky_txn_changed(const sky_scene *scene)
{
    const sky_edit *edit = scene->txn;
    assert(edit);
    SKY_EACH(image, edit->first)
        if (image_differs(scene, image))
            return true;
    return sky_edit_changed_environment(scene, edit) || sky_edit_changed_name_or_seed(scene, edit);
}

/* Sealing and freeing */

static void release_image(sky_scene *scene, const sky_image *image)
{
    if (image->content)
        sky_content_release(scene->heap, image->content);
    if (!image->present_now)
        sky_store_release(scene, image->entity);
}

void sky_edit_seal(sky_scene *scene, sky_edit *edit)
{
    sky_index_free(&edit->touched);
    edit->last = NULL;
    for (sky_image **link = &edit->first; *link;) {
        sky_image *image = *link;
        image->present_now = sky_store_is_present(scene, image->entity);
        if (image_differs(scene, image)) {
            edit->last = image;
            link = &image->next;
        } else {
            *link = image->next;
            release_image(scene, image);
        }
    }
}

void sky_edit_free(sky_scene *scene, sky_edit *edit)
{
    SKY_EACH(image, edit->first)
        release_image(scene, image);
    if (edit->has_settings) {
        sky_string_release(scene->heap, edit->settings.name);
        sky_string_release(scene->heap, edit->settings.kept_environment);
        sky_fields_release(scene->heap, &sky_environment_def, &edit->settings.environment);
    }
    sky_arena_free(&edit->arena);
    free(edit);
}

/* Flipping */

static void flip_image(sky_image *image)
{
    bool present = image->present;
    image->present = image->present_now;
    image->present_now = present;
    if (!image->content)
        return;
    uint64_t order = image->content->order;
    image->content->order = image->entity->order;
    image->entity->order = order;
    sky_content_swap(image->content, image->entity);
}

static void flip_settings(sky_scene *scene, sky_settings *settings)
{
    sky_settings other = *settings;
    *settings = (sky_settings){scene->name, scene->kept_environment, scene->seed, scene->environment};
    scene->name = other.name;
    scene->kept_environment = other.kept_environment;
    scene->seed = other.seed;
    scene->environment = other.environment;
}

void sky_edit_flip(sky_scene *scene, sky_edit *edit)
{
    /* All leave before any returns, so the indexes never hold more than they have held before. */
    SKY_EACH(image, edit->first)
        if (image->present_now)
            sky_store_detach(scene, image->entity);

    SKY_EACH(image, edit->first) {
        flip_image(image);
        if (image->present_now)
            sky_store_attach(scene, image->entity);
    }

    /* Only now is the hierarchy a tree again. */
    SKY_EACH(image, edit->first) {
        if (image->present_now) {
            sky_entity_inherit(image->entity);
            sky_entity_moved(scene, image->entity);
        }
    }
    if (edit->has_settings)
        flip_settings(scene, &edit->settings);
    scene->script_version++;
}
