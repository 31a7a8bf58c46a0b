/* Writes out the game in the folder beside this file. */
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include <skywalker/start.h>

#include "assets/settings.h"
#include "base/file.h"
#include "base/utf8.h"
#include "engine/engine.h"
#include "game_files.h"

/* Under their real names, the game's hidden files would act on this repository. */
#define HIDDEN_PREFIX "dot-"

enum { LONGEST_NAME = 64 };

typedef struct made_path {
    const char *path;
    struct made_path *next;
} made_path;

typedef struct making {
    const char *folder;
    sky_arena *arena;
    made_path *made; /* newest first, which is the order to take them back in */
    sky_json *files, *warnings;
    sky_error err;
} making;

/* Files that a fresh repository may well have already. */
static const struct {
    const char *name, *advice;
} companions[] = {
    {".gitattributes", "for scenes to merge, it needs the line \"*.sky.json merge=skywalker\""},
    {".gitignore", "it should have the line \".skywalker/\""},
    {"AGENTS.md", "tell agents there to use the MCP server \"skywalker\""},
};

static const char *advice_on(const char *name)
{
    for (size_t i = 0; i < SKY_COUNT(companions); i++)
        if (strcmp(name, companions[i].name) == 0)
            return companions[i].advice;
    return NULL;
}

static const char *name_of(const making *m, const sky_embedded *file)
{
    return sky_str_starts_with(sky_str_of(file->path), sky_str_of(HIDDEN_PREFIX))
               ? sky_arena_printf(m->arena, ".%s", file->path + strlen(HIDDEN_PREFIX))
               : file->path;
}

static const char *path_of(const making *m, const char *name)
{
    const bool has_slash = sky_str_ends_with(sky_str_of(m->folder), sky_str_of("/"));
    return sky_arena_printf(m->arena, "%s%s%s", m->folder, has_slash ? "" : "/", name);
}

static bool is_taken(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

static bool check_room(making *m)
{
    struct stat status;
    if (!*m->folder)
        return sky_fail(&m->err, SKY_ERR_INVALID_PATH, "the folder's name is empty");
    if (stat(m->folder, &status) == 0 && !S_ISDIR(status.st_mode))
        return sky_fail(&m->err, SKY_ERR_EXISTS, "%s exists and is not a folder", m->folder);
    for (const sky_embedded *file = sky_game_files; file->path; file++) {
        const char *name = name_of(m, file), *path = path_of(m, name);
        if (!advice_on(name) && is_taken(path)) {
            sky_error_set(&m->err, SKY_ERR_EXISTS, "%s exists already, so nothing was written", path);
            return sky_hint(&m->err, "name a new folder, or one that holds no game");
        }
    }
    return true;
}

/* Writing */

static bool note_made(making *m, const char *path)
{
    made_path *made = sky_arena_copy(m->arena, &(made_path){path, m->made}, sizeof *made);
    if (!made) {
        remove(path);
        return sky_fail_memory(&m->err);
    }
    m->made = made;
    return true;
}

static bool make_folders_above(making *m, const char *path)
{
    for (size_t end = 1; path[0] && path[end]; end++) {
        if (path[end] != '/')
            continue;
        const char *folder = sky_arena_text(m->arena, (sky_str){path, end});
        if (m->arena->failed)
            return sky_fail_memory(&m->err);
        if (is_taken(folder))
            continue;
        if (mkdir(folder, 0777) != 0)
            return sky_file_fail("make the folder", folder, &m->err);
        if (!note_made(m, folder))
            return false;
    }
    return true;
}

static bool create(making *m, const char *name, sky_str bytes)
{
    const char *path = path_of(m, name), *advice = advice_on(name);
    if (m->arena->failed)
        return sky_fail_memory(&m->err);
    if (advice && is_taken(path)) {
        sky_json_push(m->warnings,
                      sky_json_text(m->arena, sky_arena_printf(m->arena, "kept your %s; %s", name, advice)));
        return true;
    }
    if (!make_folders_above(m, path))
        return false;
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        return sky_file_fail("write", path, &m->err);
    bool ok = note_made(m, path) && (sky_write_all(file, bytes) || sky_file_fail("write", path, &m->err));
    if (close(file) != 0 && ok)
        ok = sky_file_fail("write", path, &m->err);
    sky_json_push(m->files, sky_json_text(m->arena, name));
    return ok;
}

/* Naming the game: the folder "moon-base" gives the id moon_base and the title Moon Base. */

static sky_json *naming_of(sky_arena *arena, sky_str name)
{
    name = sky_utf8_truncate(sky_str_slice(name, 0, sky_utf8_valid_size(name)), LONGEST_NAME);
    char id[LONGEST_NAME + 1] = "", title[LONGEST_NAME + 1] = "";
    size_t id_size = 0;
    for (size_t i = 0; i < name.size; i++) {
        const char c = name.data[i], lower = sky_lower(c);
        if (c == '-' || c == '_')
            title[i] = ' ';
        else if (i == 0 || title[i - 1] == ' ')
            title[i] = sky_upper(c);
        else
            title[i] = c;
        if (sky_is_digit(c) || (lower >= 'a' && lower <= 'z'))
            id[id_size++] = lower;
        else if (title[i] == ' ' && id_size > 0)
            id[id_size++] = '_';
    }
    sky_json *naming = sky_json_object(arena);
    const sky_str trimmed = sky_str_trim(sky_str_of(title));
    sky_json_add(naming, "id", sky_json_text(arena, id_size ? id : "game"));
    sky_json_add(naming, "title", sky_json_string(arena, trimmed.size ? trimmed : sky_str_of("Game")));
    return naming;
}

static bool create_settings(making *m, sky_str stock, const sky_json *naming)
{
    sky_buf text = {0};
    sky_json_write_pretty(&text, sky_json_merge(m->arena, sky_json_parse(m->arena, stock, &m->err), naming),
                          0);
    sky_buf_put(&text, '\n');
    const bool ok = text.failed ? sky_fail_memory(&m->err) : create(m, SKY_SETTINGS_FILE, sky_buf_str(&text));
    sky_buf_free(&text);
    return ok;
}

static bool make_game(making *m, sky_json *report)
{
    char absolute[PATH_MAX];
    if (!check_room(m) || !make_folders_above(m, path_of(m, "")))
        return false;
    if (!realpath(m->folder, absolute))
        return sky_file_fail("open", m->folder, &m->err);
    const sky_json *naming = naming_of(m->arena, sky_str_of(strrchr(absolute, '/') + 1));
    sky_json_add(report, "title", sky_json_copy(m->arena, sky_json_get(naming, "title")));
    m->files = sky_json_add(report, "files", sky_json_array(m->arena));
    m->warnings = sky_json_add(report, "warnings", sky_json_array(m->arena));
    for (const sky_embedded *file = sky_game_files; file->path; file++) {
        if (!(strcmp(file->path, SKY_SETTINGS_FILE) == 0 ? create_settings(m, file->bytes, naming)
                                                         : create(m, name_of(m, file), file->bytes)))
            return false;
    }
    return !m->arena->failed || sky_fail_memory(&m->err);
}

const SkyReply *sky_new_game(const char *folder)
{
    sky_result result = {0};
    making m = {sky_str_of(folder).data, &result.arena};
    result.json = sky_json_object(m.arena);
    if (!make_game(&m, result.json)) {
        SKY_EACH(made, m.made)
            remove(made->path);
        sky_result_free(&result);
        return sky_reply_of_error(&m.err);
    }
    result.text = sky_arena_printf(m.arena, "made the game \"%s\" in %s",
                                   sky_json_str(sky_json_get(result.json, "title")).data, folder);
    return sky_reply_of(result);
}
