#include "systems/saves/slots.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "scene/journal/file.h"
#include "sim/play.h"
#include "systems/saves/file.h"

#define PROJECT_FOLDER ".skywalker/saves"

static const char *const endings[] = {".save.json", ".save.json.gz"}; /* by whether it is compressed */

static bool is_slot_name(sky_str slot)
{
    bool is = slot.size > 0 && slot.size <= SKY_LONGEST_SLOT_NAME;
    for (size_t i = 0; is && i < slot.size; i++) {
        const char c = slot.data[i];
        is = (c >= 'a' && c <= 'z') || sky_is_digit(c) || c == '_' || c == '-';
    }
    return is;
}

bool sky_slot_check_name(sky_str slot, sky_error *err)
{
    if (is_slot_name(slot))
        return true;
    const sky_str quoted = sky_utf8_truncate(slot, SKY_LONGEST_SLOT_NAME + 8);
    sky_error_set(err, SKY_ERR_INVALID_SLOT, "\"%.*s\" cannot be the name of a slot", SKY_STR_ARG(quoted));
    return sky_hint(err, "use 1 to %d of a-z, 0-9, _ and -, as in \"slot_1\"", SKY_LONGEST_SLOT_NAME);
}

/* The folder */

static bool is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

/* Scripts may ask in every tick, so the whole check is made only where there is a link. */
static bool stays_inside(const sky_project *project, char *folder, sky_error *err)
{
    char *last_slash = strrchr(folder, '/');
    *last_slash = '\0';
    const bool hangs_on_link = is_link(folder);
    *last_slash = '/';
    sky_buf unused = {0};
    bool ok = !(hangs_on_link || is_link(folder)) ||
              sky_project_resolve(project, sky_str_of(PROJECT_FOLDER), &unused, err);
    sky_buf_free(&unused);
    return ok;
}

bool sky_slots_open(sky_slots *slots, const sky_sim *sim, sky_error *err)
{
    const sky_project *project = sim->config.project;
    slots->sim = sim;
    slots->on_disk = sim->config.calendar && project;
    slots->folder[0] = '\0';
    if (!slots->on_disk)
        return true;
    const int size = sim->save_folder
                         ? snprintf(slots->folder, PATH_MAX, "%s", sim->save_folder)
                         : snprintf(slots->folder, PATH_MAX, "%s/" PROJECT_FOLDER, project->root);
    if (size >= PATH_MAX)
        return sky_fail(err, SKY_ERR_INVALID_PATH, "the path of the folder for saved games is too long");
    return sim->save_folder || stays_inside(project, slots->folder, err);
}

/* Moves to the next save, and gives its slot; empty at the end. A link could lead anywhere, and is none. */
static sky_str next_file(DIR *folder, struct stat *status)
{
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        const sky_str name = sky_str_of(entry->d_name), slot = {name.data, strcspn(name.data, ".")};
        const char *ending = name.data + slot.size;
        if (is_slot_name(slot) && (strcmp(ending, endings[0]) == 0 || strcmp(ending, endings[1]) == 0) &&
            fstatat(dirfd(folder), name.data, status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(status->st_mode))
            return slot;
    }
    return (sky_str){0};
}

uint64_t sky_slots_stamp(const sky_slots *slots)
{
    const sky_saves *saves = sky_saves_of(slots->sim);
    uint64_t stamp = saves ? saves->changes * 2 : 0;
    DIR *folder = slots->on_disk ? opendir(slots->folder) : NULL;
    struct stat status;
    for (sky_str slot; (slot = next_file(folder, &status)).size > 0;) {
        const uint64_t facts[] = {sky_hash_text(slot), status.st_ino, (uint64_t)status.st_size,
                                  (uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec};
        stamp += sky_hash_text((sky_str){(const char *)facts, sizeof facts});
    }
    if (folder)
        closedir(folder);
    return stamp | 1;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

sky_json *sky_slots_list(const sky_slots *slots, sky_arena *arena)
{
    SKY_ARRAY(const char *) names = {0};
    const sky_saves *saves = sky_saves_of(slots->sim);
    if (!slots->on_disk && saves && saves->files.kind == SKY_MAP) {
        const sky_table *files = &saves->files.map->table;
        SKY_TABLE_EACH(at, files)
            arena->failed |= !sky_array_push(&names, sky_string_text(files->keys[at]));
    }
    DIR *folder = slots->on_disk ? opendir(slots->folder) : NULL;
    struct stat status;
    for (sky_str slot; (slot = next_file(folder, &status)).size > 0;)
        arena->failed |= !sky_array_push(&names, sky_arena_text(arena, slot));
    if (folder)
        closedir(folder);

    sky_json *list = sky_json_array(arena);
    if (names.count > 1)
        qsort(names.items, names.count, sizeof *names.items, compare_names);
    for (size_t i = 0; i < names.count; i++) {
        if (i == 0 || strcmp(names.items[i], names.items[i - 1]) != 0)
            sky_json_push(list, sky_json_text(arena, names.items[i]));
    }
    sky_array_free(&names);
    return list;
}

/* One slot */

static bool fail_not_found(const sky_slots *slots, sky_str slot, sky_arena *arena, sky_error *err)
{
    sky_suggestion suggestion = sky_suggest_start(slot, SKY_SUGGEST_DISTANCE);
    SKY_JSON_EACH(name, sky_slots_list(slots, arena))
        sky_suggest_offer(&suggestion, sky_json_str(name));
    sky_error_set(err, SKY_ERR_SAVE_NOT_FOUND, "there is no saved game in the slot '%.*s'",
                  SKY_STR_ARG(slot));
    return suggestion.best.data ? sky_hint(err, "did you mean '%.*s'?", SKY_STR_ARG(suggestion.best))
                                : sky_hint(err, "save_list shows the slots");
}

static const char *path_of(const sky_slots *slots, sky_str slot, bool is_compressed, sky_arena *arena)
{
    return sky_arena_printf(arena, "%s/%.*s%s", slots->folder, SKY_STR_ARG(slot), endings[is_compressed]);
}

static const char *shown(const sky_slots *slots, const char *path)
{
    return slots->on_disk ? sky_project_relative(slots->sim->config.project, path) : path + (path[0] == '/');
}

static sky_value kept_in_memory(const sky_slots *slots, sky_str slot)
{
    const sky_saves *saves = sky_saves_of(slots->sim);
    sky_string *key = sky_string_find_interned(slots->sim->config.heap, slot);
    return !slots->on_disk && saves && key ? sky_saves_get(saves->files, key) : sky_none();
}

/* Empty bytes remove it. */
static bool keep_in_memory(const sky_slots *slots, sky_str slot, sky_str bytes, sky_error *err)
{
    sky_saves *saves = sky_saves_of(slots->sim);
    sky_string *key = sky_string_intern(saves->heap, slot), *text = sky_string_new(saves->heap, bytes);
    bool ok =
        key && text &&
        sky_saves_put(saves->heap, &saves->files, key, bytes.size ? sky_string_value(text) : sky_none());
    sky_string_release(saves->heap, key);
    sky_string_release(saves->heap, text);
    return ok || sky_fail_memory(err);
}

/* Stamps of files can be too coarse to show two changes in a row. */
static void count_change(const sky_slots *slots)
{
    sky_saves *saves = sky_saves_of(slots->sim);
    if (saves)
        saves->changes++;
}

static bool is_later(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* NULL for an empty slot. A crash can leave both forms behind, and then the later counts. */
static const char *find_file(const sky_slots *slots, sky_str slot, sky_arena *arena, bool *is_compressed)
{
    const char *found = NULL;
    struct stat status, best = {0};
    for (int form = 0; form < 2; form++) {
        const char *path = path_of(slots, slot, form, arena);
        if (lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
            (!found || is_later(status.st_mtim, best.st_mtim))) {
            found = path;
            best = status;
            *is_compressed = form;
        }
    }
    return found;
}

bool sky_slots_read(const sky_slots *slots, sky_str slot, sky_arena *arena, sky_buf *bytes,
                    sky_slot_file *file, sky_error *err)
{
    *file = (sky_slot_file){""};
    const sky_value text = kept_in_memory(slots, slot);
    const char *path = slots->on_disk            ? find_file(slots, slot, arena, &file->is_compressed)
                       : text.kind == SKY_STRING ? path_of(slots, slot, false, arena)
                                                 : NULL;
    if (arena->failed)
        return sky_fail_memory(err);
    if (!path)
        return fail_not_found(slots, slot, arena, err);
    file->path = shown(slots, path);
    if (!slots->on_disk)
        sky_buf_append(bytes, sky_string_str(text.string));
    else if (!sky_file_read(path, SKY_MAX_SAVE_SIZE, bytes, err))
        return err->code == SKY_ERR_LIMIT_EXCEEDED && sky_save_blame(err);
    file->size = bytes->size;
    return !bytes->failed || sky_fail_memory(err);
}

static bool write_file(const sky_slots *slots, const char *path, const char *other_form, sky_str bytes,
                       sky_error *err)
{
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return sky_fail(err, SKY_ERR_IO, "cannot write %s: it is not a regular file", path);
    if (!sky_file_write(path, bytes, err))
        return err->code != SKY_ERR_OUT_OF_MEMORY && sky_hint(err, "the slot is as it was");
    unlink(other_form);
    if (!slots->sim->save_folder)
        sky_journal_folder_hide(slots->sim->config.project->root);
    return true;
}

bool sky_slots_write(const sky_slots *slots, sky_str slot, sky_arena *arena, sky_str bytes,
                     sky_slot_file *file, sky_error *err)
{
    const char *path = path_of(slots, slot, file->is_compressed, arena),
               *other_form = path_of(slots, slot, !file->is_compressed, arena);
    if (arena->failed)
        return sky_fail_memory(err);
    file->path = shown(slots, path);
    file->size = bytes.size;
    count_change(slots);
    return slots->on_disk ? write_file(slots, path, other_form, bytes, err)
                          : keep_in_memory(slots, slot, bytes, err);
}

bool sky_slots_delete(const sky_slots *slots, sky_str slot, sky_arena *arena, sky_error *err)
{
    count_change(slots);
    if (kept_in_memory(slots, slot).kind == SKY_STRING)
        return keep_in_memory(slots, slot, sky_str_of(""), err);
    bool is_compressed = false;
    const char *path = slots->on_disk ? find_file(slots, slot, arena, &is_compressed) : NULL,
               *other_form = path_of(slots, slot, !is_compressed, arena);
    if (arena->failed)
        return sky_fail_memory(err);
    if (!path)
        return fail_not_found(slots, slot, arena, err);
    unlink(other_form);
    return unlink(path) == 0 || sky_file_fail("delete", path, err);
}
