#include "scene/history.h"

#include "scene/edit.h"
#include "scene/store.h"

bool sky_txn_begin(sky_scene *scene, sky_error *err)
{
    assert(!scene->txn);
    scene->txn = calloc(1, sizeof(sky_edit));
    if (!scene->txn)
        return sky_fail_memory(err);
    scene->txn->next_id = scene->next_id;
    return true;
}

static void end_txn(sky_scene *scene)
{
    sky_edit_free(scene, scene->txn);
    scene->txn = NULL;
}

void sky_txn_rollback(sky_scene *scene)
{
    assert(scene->txn);
    sky_edit_seal(scene, scene->txn);
    sky_edit_flip(scene, scene->txn);
    scene->next_id = scene->txn->next_id;
    end_txn(scene);
}

void sky_txn_commit_unrecorded(sky_scene *scene)
{
    if (scene->store->history_count && sky_txn_changed(scene))
        sky_history_clear(scene);
    sky_edit_seal(scene, scene->txn);
    sky_store_count_edit(scene, scene->txn);
    end_txn(scene);
}

/* False without memory. */
static bool describe(const sky_scene *scene, sky_edit *edit, sky_str actor, sky_str label)
{
    size_t count = 0;
    SKY_EACH(image, edit->first)
        count++;

    edit->arena.failed = false; /* an earlier failure was reported when it happened */
    sky_id *ids = sky_arena_array(&edit->arena, sky_id, count);
    edit->entry = (sky_history_entry){
        .actor = sky_arena_text(&edit->arena, actor),
        .label = sky_arena_text(&edit->arena, label),
        .entities = ids,
        .environment = sky_edit_changed_environment(scene, edit),
        .settings = sky_edit_changed_name_or_seed(scene, edit),
    };
    if (edit->arena.failed)
        return false;
    SKY_EACH(image, edit->first)
        ids[edit->entry.entity_count++] = image->entity->id;
    return true;
}

static void drop_from(sky_scene *scene, size_t index)
{
    sky_store *store = scene->store;
    while (store->history_count > index)
        sky_edit_free(scene, store->history[--store->history_count]);
    store->history_done = index;
}

static void record(sky_scene *scene, sky_edit *edit)
{
    sky_store *store = scene->store;
    drop_from(scene, store->history_done);
    if (store->history_count == SKY_HISTORY_CAPACITY) {
        sky_edit_free(scene, store->history[0]);
        memmove(store->history, store->history + 1, --store->history_count * sizeof(sky_edit *));
    }
    edit->entry.serial = ++store->last_serial;
    store->history[store->history_count++] = edit;
    store->history_done = store->history_count;
}

const sky_history_entry *sky_txn_prepare(sky_scene *scene, sky_str actor, sky_str label)
{
    sky_edit_seal(scene, scene->txn);
    return describe(scene, scene->txn, actor, label) ? &scene->txn->entry : NULL;
}

void sky_txn_finish(sky_scene *scene)
{
    if (!sky_txn_changed(scene)) {
        end_txn(scene);
        return;
    }
    sky_store_count_edit(scene, scene->txn);
    record(scene, scene->txn);
    scene->txn = NULL;
}

void sky_history_clear(sky_scene *scene)
{
    drop_from(scene, 0);
}

size_t sky_history_count(const sky_scene *scene)
{
    return scene->store->history_count;
}

const sky_history_entry *sky_history_at(const sky_scene *scene, size_t index)
{
    assert(index < scene->store->history_count);
    return &scene->store->history[index]->entry;
}

const sky_history_entry *sky_history_latest(const sky_scene *scene)
{
    size_t done = scene->store->history_done;
    return done ? sky_history_at(scene, done - 1) : NULL;
}

static const sky_history_entry *flip_entry(sky_scene *scene, sky_edit *edit)
{
    assert(!scene->txn);
    sky_edit_flip(scene, edit);
    sky_store_count_edit(scene, edit);
    scene->next_id = SKY_MAX(scene->next_id, edit->next_id); /* a recovery can lower it */
    edit->entry.undone = !edit->entry.undone;
    return &edit->entry;
}

const sky_history_entry *sky_history_undo(sky_scene *scene)
{
    sky_store *store = scene->store;
    return store->history_done > 0 ? flip_entry(scene, store->history[--store->history_done]) : NULL;
}

const sky_history_entry *sky_history_redo(sky_scene *scene)
{
    sky_store *store = scene->store;
    if (store->history_done == store->history_count)
        return NULL;
    return flip_entry(scene, store->history[store->history_done++]);
}
