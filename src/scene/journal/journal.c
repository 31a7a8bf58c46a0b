#include "scene/journal/journal.h"

#include <inttypes.h>

#include "scene/journal/file.h"
#include "scene/journal/record.h"
#include "scene/link.h"
#include "scene/prefab/instance.h"

/* A file is rewritten once it is this much larger than twice what it needs, so each byte that is appended
 * pays for less than two that are rewritten. */
enum { SLACK_BYTES = 1 << 20 };

static bool put_record(sky_buf *lines, sky_journal_record *r, sky_error *err)
{
    size_t start = sky_journal_line_begin(lines);
    if (!sky_record_write(lines, r, err))
        return false;
    sky_journal_line_end(lines, start);
    return !lines->failed || sky_fail_memory(err);
}

static void put_header(sky_buf *lines, sky_journal_base base, bool whole)
{
    size_t start = sky_journal_line_begin(lines);
    sky_buf_printf(lines,
                   "{\"format\":\"" SKY_JOURNAL_FORMAT "\",\"version\":%d,\"scene\":", SKY_JOURNAL_VERSION);
    sky_json_write_string(lines, sky_str_of(base.path));
    sky_buf_printf(lines, ",\"hash\":%" PRIu64 ",\"whole\":%s}", base.hash, whole ? "true" : "false");
    sky_journal_line_end(lines, start);
}

/* Choosing what a record holds. All of these are false without memory. */

static bool mark_changed(sky_journal *journal, sky_id id)
{
    return journal->whole || sky_index_put(&journal->changed, id, journal);
}

static bool gather_entries(sky_journal *journal, sky_journal_record *r,
                           const sky_history_entry *const *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const sky_history_entry *entry = entries[i];
        r->settings |= entry->environment || entry->settings;
        for (size_t j = 0; j < entry->entity_count; j++)
            if (!mark_changed(journal, entry->entities[j]) || !sky_record_add_id(r, entry->entities[j]))
                return false;
    }
    return true;
}

static bool gather_changed(sky_journal *journal, sky_journal_record *r)
{
    for (size_t i = 0; i < journal->changed.capacity; i++) {
        sky_id id = journal->changed.entries[i].key;
        if (id && !sky_record_add_id(r, id))
            return false;
    }
    /* What has come and gone since the base is forgotten, or a long session would grow without end. */
    size_t kept = 0;
    for (size_t i = 0; i < r->gone.count; i++) {
        if (r->gone.items[i] < journal->base_next_id)
            r->gone.items[kept++] = r->gone.items[i];
    }
    r->gone.count = kept;
    return true;
}

/* Leaves only the ids of `r` in `changed`. It held them all, so this needs no memory. */
static void keep_changed(sky_journal *journal, const sky_journal_record *r)
{
    sky_index_clear(&journal->changed);
    for (size_t i = 0; i < r->entities.count; i++)
        mark_changed(journal, r->entities.items[i]->id);
    for (size_t i = 0; i < r->gone.count; i++)
        mark_changed(journal, r->gone.items[i]);
}

/* Writing */

static bool has_records(const sky_journal *journal)
{
    return journal->file && sky_journal_file_size(journal->file) > 0;
}

static void replace_file(sky_journal *journal, sky_journal_file *file)
{
    sky_journal_file_delete(journal->file);
    journal->file = file;
}

/* A new file takes the place of one with records only when it is safely on the disk. */
static bool write_afresh(sky_journal *journal, sky_str lines, bool wait, sky_error *err)
{
    if (!has_records(journal) && sky_journal_file_is_sound(journal->file))
        return sky_journal_file_append(journal->file, lines, wait, err);
    sky_journal_file *file = sky_journal_file_create(journal->root, err);
    if (file && sky_journal_file_append(file, lines, true, err)) {
        replace_file(journal, file);
        return true;
    }
    sky_journal_file_delete(file);
    return false;
}

/* Writes a header and one record of all that differs from the base. */
static bool rewrite(sky_journal *journal, sky_journal_base base, const sky_scene *scene, bool wait,
                    sky_error *err)
{
    sky_journal_record r = {scene, .settings = true};
    sky_buf lines = {0};
    put_header(&lines, base, journal->whole);
    bool gathered = journal->whole ? sky_record_add_scene(&r) : gather_changed(journal, &r);
    bool ok = (gathered || sky_fail_memory(err)) && put_record(&lines, &r, err) &&
              write_afresh(journal, sky_buf_str(&lines), wait, err);
    if (ok) {
        keep_changed(journal, &r);
        journal->rewrite_at = 2 * lines.size + SLACK_BYTES;
    }
    sky_buf_free(&lines);
    sky_record_free(&r);
    return ok;
}

static bool append(sky_journal *journal, sky_journal_base base, sky_journal_record *r, bool wait,
                   sky_error *err)
{
    sky_buf line = {0};
    bool ok =
        put_record(&line, r, err) && sky_journal_file_append(journal->file, sky_buf_str(&line), wait, err);
    sky_buf_free(&line);

    /* The edit is safe by now, so a rewrite that fails can wait. */
    sky_error ignored;
    if (ok && sky_journal_file_size(journal->file) > journal->rewrite_at &&
        !rewrite(journal, base, r->scene, wait, &ignored))
        journal->rewrite_at *= 2;
    return ok;
}

static bool write_record(sky_journal *journal, sky_journal_base base, sky_journal_record *r, bool wait,
                         sky_error *err)
{
    if (journal->rewrite_at > 0 && sky_journal_file_is_sound(journal->file))
        return append(journal, base, r, wait, err);
    if (rewrite(journal, base, r->scene, wait, err))
        return true;
    journal->refused = err->code == SKY_ERR_UNSUPPORTED;
    return journal->refused;
}

bool sky_journal_write(sky_journal *journal, sky_journal_base base, const sky_scene *scene,
                       const sky_history_entry *const *entries, size_t count, bool wait, sky_error *err)
{
    journal->whole |= !*base.path;
    sky_journal_record r = {scene};
    bool ok = sky_journal_open(journal, err);
    if (ok && !journal->refused)
        ok = (gather_entries(journal, &r, entries, count) || sky_fail_memory(err)) &&
             write_record(journal, base, &r, wait, err);
    sky_record_free(&r);
    journal->unsaved |= ok;
    return ok;
}

/* Beginning and ending */

bool sky_journal_open(sky_journal *journal, sky_error *err)
{
    if (journal->file || journal->refused)
        return true;
    journal->used_folder = true;
    journal->file = sky_journal_file_create(journal->root, err);
    journal->refused = !journal->file && err->code == SKY_ERR_UNSUPPORTED;
    return journal->file || journal->refused;
}

void sky_journal_abandon(sky_journal *journal)
{
    if (!has_records(journal))
        replace_file(journal, NULL);
}

void sky_journal_forget_base(sky_journal *journal)
{
    journal->whole = true;
    journal->rewrite_at = 0;
}

void sky_journal_note_prefab(sky_journal *journal)
{
    journal->prefabs_changed = true;
    if (!journal->whole)
        sky_journal_forget_base(journal);
}

void sky_journal_restart(sky_journal *journal, const sky_scene *scene)
{
    replace_file(journal, NULL);
    sky_index_free(&journal->changed);
    *journal =
        (sky_journal){journal->root, .used_folder = journal->used_folder, .base_next_id = scene->next_id};
}

/* A load puts the members of an instance right behind its root, wherever they stood before the save. */
static bool mark_strayed_members(sky_journal *journal, const sky_scene *scene)
{
    sky_id instance = 0; /* whose root and members the walk has been passing */
    SKY_SCENE_EACH(entity, scene) {
        sky_id own = entity->prefab.instance;
        if (own == 0 || own == entity->id)
            instance = own;
        else if (own != instance && !mark_changed(journal, entity->id))
            return false;
    }
    return true;
}

/* A file does not keep the id of a target that is gone, and a load binds a link by its name. */
static bool mark_loose_links(sky_journal *journal, const sky_scene *scene)
{
    SKY_SCENE_EACH(entity, scene)
        SKY_LINK_EACH(at, entity)
            if (at.link->name && !sky_scene_get(scene, at.link->id) && !mark_changed(journal, entity->id))
                return false;
    return true;
}

static size_t count_paired(const sky_instance *instance)
{
    size_t count = 0;
    for (size_t i = 0; i < instance->prefab->nodes->count; i++)
        count += instance->parts[i].member != NULL;
    return count;
}

/* A member that has left its place is saved as an ordinary entity, while here it can still return. Also false
 * without memory. */
static bool members_are_in_place(sky_scene *scene)
{
    sky_prefab_cache baselines = {0};
    sky_arena scratch = {0};
    sky_error ignored;
    size_t members = 0, paired = 0;
    SKY_SCENE_EACH(entity, scene) {
        members += entity->prefab.pid != 0;
        const sky_prefab *baseline =
            entity->prefab.baseline ? sky_prefab_baseline(&baselines, scene, entity, &ignored) : NULL;
        sky_instance instance;
        if (baseline &&
            sky_instance_pair(&instance, &scratch, scene, baseline, entity, SKY_PAIR_IN_PLACE, &ignored))
            paired += count_paired(&instance);
        sky_arena_reset(&scratch);
    }
    sky_arena_free(&scratch);
    sky_prefab_cache_free(&baselines, scene->heap);
    return paired == members;
}

void sky_journal_saved(sky_journal *journal, sky_scene *scene)
{
    bool prefabs_changed = journal->prefabs_changed;
    sky_journal_restart(journal, scene);
    journal->prefabs_changed = prefabs_changed;
    journal->whole = prefabs_changed || !members_are_in_place(scene) ||
                     !mark_strayed_members(journal, scene) || !mark_loose_links(journal, scene);
}

void sky_journal_close(sky_journal *journal)
{
    replace_file(journal, NULL);
    sky_index_free(&journal->changed);
    if (journal->used_folder)
        sky_journal_folder_tidy(journal->root);
}
