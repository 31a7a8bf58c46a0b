#include "scene/journal/search.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/json.h"
#include "scene/journal/file.h"

static const size_t size_limit = 4 * SKY_JSON_MAX_SIZE;

static const char *name_of(const sky_left_journal *journal)
{
    return journal->path + sizeof SKY_JOURNAL_FOLDER;
}

static bool has_line(sky_str text)
{
    return memchr(text.data, '\n', text.size);
}

static void read_header(sky_arena *arena, sky_left_journal *journal, sky_str text)
{
    sky_error ignored;
    const sky_json *header = sky_json_parse(arena, text, &ignored);
    const sky_json *version = sky_json_get(header, "version"), *scene = sky_json_get(header, "scene");
    const sky_json *hash = sky_json_get(header, "hash"), *whole = sky_json_get(header, "whole");
    if (!sky_str_is(sky_json_str(sky_json_get(header, "format")), SKY_JOURNAL_FORMAT) ||
        !sky_json_is(version, SKY_JSON_NUMBER))
        return;
    journal->too_new = version->number > SKY_JOURNAL_VERSION;
    if (journal->too_new || !sky_json_is(scene, SKY_JSON_STRING) || !sky_json_is(whole, SKY_JSON_BOOL) ||
        !hash || !sky_json_to_uint64(hash, &journal->hash))
        return;
    journal->scene = scene->string;
    journal->whole = whole->boolean;
}

/* False when the journal holds nothing. */
static bool examine(sky_arena *arena, sky_left_journal *journal, int handle)
{
    struct stat status;
    if (fstat(handle, &status) == 0)
        journal->written = status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec;

    sky_buf bytes = {0};
    sky_error err;
    bool holds_edits = true;
    if (sky_read_all(handle, journal->path, size_limit, &bytes, &err)) {
        sky_str lines = sky_buf_str(&bytes), header;
        bool has_header = sky_journal_line_take(&lines, &header);
        if (has_header)
            read_header(arena, journal, header);
        /* Without a header, it is empty only if the crash came before the header's end. */
        bool goes_on = sky_str_find(lines, sky_str_of("\"nextId\""), 0) != SKY_NOT_FOUND;
        holds_edits = has_line(lines) || (has_header ? !journal->scene : goes_on);
    }
    arena->failed |= bytes.failed;
    sky_buf_free(&bytes);
    return holds_edits;
}

static void insert_by_age(sky_left_journal **link, sky_left_journal *journal)
{
    while (*link && (*link)->written > journal->written)
        link = &(*link)->next;
    journal->next = *link;
    *link = journal;
}

static void look_at(sky_arena *arena, sky_left_journal **found, int folder, const char *name)
{
    int handle = sky_journal_claim(folder, name, false);
    if (handle < 0)
        return;
    sky_left_journal *journal = sky_arena_new(arena, sky_left_journal);
    const char *path = sky_arena_printf(arena, SKY_JOURNAL_FOLDER "/%s", name);
    if (!arena->failed) {
        journal->path = path;
        if (examine(arena, journal, handle))
            insert_by_age(found, journal);
        else
            unlinkat(folder, name, 0);
    }
    close(handle);
}

sky_left_journal *sky_journals_find(sky_arena *arena, const char *root)
{
    DIR *folder = sky_journal_folder_list(root);
    if (!folder)
        return NULL;
    sky_left_journal *found = NULL;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (sky_str_starts_with(sky_str_of(entry->d_name), sky_str_of(SKY_JOURNAL_PREFIX)))
            look_at(arena, &found, dirfd(folder), entry->d_name);
    closedir(folder);
    return found;
}

/* A crash tears only the last line, and then it has no end. */
static bool is_damaged(sky_str records)
{
    for (sky_str text; sky_journal_line_take(&records, &text);)
        ;
    return has_line(records);
}

bool sky_journal_take(sky_taken_journal *taken, const char *root, const sky_left_journal *found,
                      sky_error *err)
{
    *taken = (sky_taken_journal){sky_journal_folder_open(root), .name = name_of(found)};
    taken->handle = sky_journal_claim(taken->folder, taken->name, true);
    if (taken->handle < 0)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "another engine is reading %s, or has recovered it",
                        found->path);
    if (!sky_read_all(taken->handle, found->path, size_limit, &taken->bytes, err))
        return false;
    sky_str header;
    taken->records = sky_buf_str(&taken->bytes);
    sky_journal_line_take(&taken->records, &header);
    taken->damaged = is_damaged(taken->records);
    return true;
}

void sky_journal_retire(const sky_taken_journal *taken)
{
    char aside[NAME_MAX + 1];
    snprintf(aside, sizeof aside, SKY_DAMAGED_PREFIX "%s", taken->name);
    if (taken->damaged)
        renameat(taken->folder, taken->name, taken->folder, aside);
    else
        unlinkat(taken->folder, taken->name, 0);
}

void sky_journal_release(sky_taken_journal *taken)
{
    if (taken->handle >= 0)
        close(taken->handle);
    if (taken->folder >= 0)
        close(taken->folder);
    sky_buf_free(&taken->bytes);
}
