/* Sets a client up: finds its files, and says what became of them. */
#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include <skywalker/start.h>

#include "assets/settings.h"
#include "base/file.h"
#include "base/utf8.h"
#include "engine/engine.h"
#include "engine/setup/entry.h"
#include "engine/setup/skills.h"
#include "skill_files.h"

enum { LARGEST_CONFIG = 256 << 20 };

/* Skills lie in a folder that holds one folder for each. */
#define SHARED_SKILLS ".agents/skills"

typedef struct client_row {
    const char *name;
    sky_config_format *format;
    const char *project_file, *home_file, *skills;
    const char *advice; /* for once a project is set up */

    /* A variable may move the user's files to a folder where they have these names. */
    const char *variable, *moved_file, *moved_skills;
} client_row;

static const client_row clients[] = {
    {"claude", sky_config_json, ".mcp.json", ".claude.json", ".claude/skills",
     "start claude in the project, and approve the server", "CLAUDE_CONFIG_DIR", ".claude.json", "skills"},
    {"codex", sky_config_toml, ".codex/config.toml", ".codex/config.toml", SHARED_SKILLS,
     "start codex in the project, and trust the folder", "CODEX_HOME", "config.toml"},
    {"gemini", sky_config_json, ".gemini/settings.json", ".gemini/settings.json", SHARED_SKILLS,
     "start gemini in the project, and trust the folder"},
    {"cursor", sky_config_json, ".cursor/mcp.json", ".cursor/mcp.json", SHARED_SKILLS,
     "open the project in Cursor, and switch the server on in its MCP settings"},
};

typedef struct job {
    const client_row *client;
    unsigned flags;
    sky_arena *arena;
    sky_server_command command;
    const char *file, *skills;
    sky_buf said;
    sky_json *warnings;
    bool has_changed;
    sky_error err;
} job;

static void warn(job *j, const char *text)
{
    sky_json_push(j->warnings, sky_json_text(j->arena, text));
}

/* The command */

static bool find_client(job *j, const char *name)
{
    for (size_t i = 0; i < SKY_COUNT(clients); i++)
        if (sky_str_is(sky_str_of(name), clients[i].name))
            j->client = &clients[i];
    return j->client ||
           sky_fail(&j->err, SKY_ERR_INVALID_ARGUMENTS, "the client must be claude, codex, gemini or cursor");
}

static bool check_writable_as_text(job *j, const char *path)
{
    const sky_str text = sky_str_of(path);
    return (sky_utf8_valid_size(text) == text.size && !strchr(text.data, '\x7f')) ||
           sky_fail(&j->err, SKY_ERR_INVALID_PATH,
                    "a configuration cannot hold a path that is not UTF-8 text: %s", path);
}

/* A client may start the server in any folder, so paths are absolute. */
static void find_program(job *j, const char *program)
{
    char here[PATH_MAX];
    j->command.program = program && *program ? program : "skywalker";
    if (!strchr(j->command.program, '/'))
        return;
    if (j->command.program[0] != '/' && getcwd(here, sizeof here))
        j->command.program = sky_arena_printf(j->arena, "%s/%s", here, j->command.program);
    if (access(j->command.program, X_OK) != 0)
        warn(j, sky_arena_printf(j->arena, "there is no program at %s", j->command.program));
}

/* Without its scene, a server that runs alone would show the agent the starter scene in place of the game. */
static bool find_project(job *j, const char *folder)
{
    if (!folder && (j->flags & SKY_SETUP_GLOBAL))
        return true;
    sky_project project = {0};
    if (!sky_project_open(&project, folder ? folder : ".", &j->err))
        return false;
    j->command.project = sky_arena_text(j->arena, sky_str_of(project.root));
    sky_error problem;
    const char *scene = sky_settings_start_scene(&project, j->arena, &problem);
    if (!scene)
        warn(j, sky_arena_printf(j->arena, "the server will not open the game's scene: %s", problem.message));
    else if (*scene)
        j->command.scene = sky_arena_text(j->arena, sky_str_of(scene));
    sky_project_close(&project);
    return true;
}

static bool find_files(job *j, const char *home)
{
    const client_row *c = j->client;
    const bool is_global = j->flags & SKY_SETUP_GLOBAL;
    const char *base = !is_global ? j->command.project : home ? home : getenv("HOME");
    const char *moved = is_global && !home && c->variable ? getenv(c->variable) : NULL;
    if (!base || !*base) {
        sky_error_set(&j->err, SKY_ERR_NOT_FOUND, "the home folder is not known");
        return sky_hint(&j->err, "set HOME, or give --home");
    }
    j->file = sky_arena_printf(j->arena, "%s/%s", base, is_global ? c->home_file : c->project_file);
    j->skills = sky_arena_printf(j->arena, "%s/%s", base, c->skills);
    if (moved && *moved)
        j->file = sky_arena_printf(j->arena, "%s/%s", moved, c->moved_file);
    if (moved && *moved && c->moved_skills)
        j->skills = sky_arena_printf(j->arena, "%s/%s", moved, c->moved_skills);
    return !j->arena->failed || sky_fail_memory(&j->err);
}

/* The files */

static void tell(job *j, sky_setup_change change, const char *what)
{
    static const char *const verbs[][2] = {
        [SKY_SETUP_SAME] = {"nothing to change in", "nothing to change in"},
        [SKY_SETUP_CREATED] = {"created", "would create"},
        [SKY_SETUP_UPDATED] = {"updated", "would update"},
        [SKY_SETUP_KEPT] = {"kept your own", "would keep your own"},
    };
    sky_buf_printf(&j->said, "%s: %s %s\n", j->client->name,
                   verbs[change][(j->flags & SKY_SETUP_DRY_RUN) != 0], what);
    j->has_changed |= change == SKY_SETUP_CREATED || change == SKY_SETUP_UPDATED;
}

static bool read_config(job *j, sky_buf *bytes, bool *exists)
{
    struct stat status;
    *exists = lstat(j->file, &status) == 0;
    if (!*exists)
        return errno == ENOENT || sky_file_fail("read", j->file, &j->err);
    if (stat(j->file, &status) != 0) {
        sky_file_fail("follow the link", j->file, &j->err);
        return sky_hint(&j->err, "create the file that it leads to, or remove the link");
    }
    return S_ISREG(status.st_mode) ? sky_file_read(j->file, LARGEST_CONFIG, bytes, &j->err)
                                   : sky_fail(&j->err, SKY_ERR_IO, "%s is not a regular file", j->file);
}

static bool blame_config(job *j)
{
    sky_error *err = &j->err;
    if (err->code == SKY_ERR_OUT_OF_MEMORY)
        return false;
    sky_error_prefix(err, "%s:%u: ", j->file, SKY_MAX(err->line, 1u));
    const char *own = err->hint[0] ? sky_arena_printf(j->arena, "%s; ", err->hint) : "";
    return sky_hint(err, "%sthe file was left as it is: mend it, or paste in what --print shows", own);
}

static void tell_command(job *j, const sky_json *args)
{
    sky_buf_printf(&j->said, "%s: the server is %s", j->client->name, j->command.program);
    SKY_JSON_EACH(word, args)
        sky_buf_printf(&j->said, " %s", sky_json_str(word).data);
    sky_buf_put(&j->said, '\n');
}

static bool update_config(job *j, sky_str before, bool exists, sky_buf *after)
{
    sky_buf_append(after, before);
    if (after->failed)
        return sky_fail_memory(&j->err);
    const sky_json *args = sky_entry_merge(j->client->format, &j->command, j->arena, after, &j->err);
    if (!args)
        return blame_config(j);
    const bool is_same = sky_str_equal(before, sky_buf_str(after));
    if (!is_same && !(j->flags & SKY_SETUP_DRY_RUN) && !sky_file_write(j->file, sky_buf_str(after), &j->err))
        return false;
    tell(j, is_same ? SKY_SETUP_SAME : exists ? SKY_SETUP_UPDATED : SKY_SETUP_CREATED, j->file);
    if (j->flags & (SKY_SETUP_VERBOSE | SKY_SETUP_DRY_RUN))
        tell_command(j, args);
    return true;
}

static bool set_up_config(job *j)
{
    sky_buf before = {0}, after = {0};
    bool exists;
    const bool ok =
        read_config(j, &before, &exists) && update_config(j, sky_buf_str(&before), exists, &after);
    sky_buf_free(&before);
    sky_buf_free(&after);
    return ok;
}

static bool set_up_skills(job *j)
{
    size_t counts[SKY_SETUP_KEPT + 1] = {0};
    const bool names_each = j->flags & SKY_SETUP_VERBOSE;
    for (const sky_embedded *skill = sky_skill_files; skill->path; skill++) {
        const char *path =
            sky_arena_printf(j->arena, "%s/%.*s/SKILL.md", j->skills, SKY_STR_ARG(sky_embedded_stem(skill)));
        sky_setup_change change;
        if (j->arena->failed)
            return sky_fail_memory(&j->err);
        if (!sky_skill_install(skill, path, j->flags & SKY_SETUP_DRY_RUN, &change, &j->err))
            return false;
        counts[change]++;
        if (names_each || change == SKY_SETUP_KEPT)
            tell(j, change, path);
    }
    for (sky_setup_change change = SKY_SETUP_CREATED; !names_each && change <= SKY_SETUP_UPDATED; change++)
        if (counts[change] > 0)
            tell(j, change, sky_arena_printf(j->arena, "%zu skill(s) in %s", counts[change], j->skills));
    return true;
}

static bool set_up(job *j, const char *home)
{
    if (j->flags & SKY_SETUP_PRINT)
        return sky_entry_merge(j->client->format, &j->command, j->arena, &j->said, &j->err);
    if (!find_files(j, home) || !set_up_config(j))
        return false;
    const bool is_news = j->has_changed && !(j->flags & SKY_SETUP_DRY_RUN);
    if (!(j->flags & SKY_SETUP_NO_SKILLS) && !set_up_skills(j))
        return false;
    if (is_news)
        sky_buf_printf(&j->said, "%s: next, %s\n", j->client->name,
                       j->flags & SKY_SETUP_GLOBAL ? "restart it in a project's folder" : j->client->advice);
    return true;
}

const SkyReply *sky_setup_client(const char *client, const char *project, const char *program,
                                 const char *home, unsigned flags)
{
    sky_result result = {0};
    job j = {.flags = flags, .arena = &result.arena};
    j.command.mode = flags & SKY_SETUP_ATTACH ? "--attach" : flags & SKY_SETUP_HEADLESS ? NULL : "--auto";
    result.json = sky_json_object(j.arena);
    j.warnings = sky_json_add(result.json, "warnings", sky_json_array(j.arena));
    find_program(&j, program);
    const bool ok = find_client(&j, client) && find_project(&j, project) &&
                    check_writable_as_text(&j, j.command.program) &&
                    check_writable_as_text(&j, j.command.project) &&
                    check_writable_as_text(&j, j.command.scene) && set_up(&j, home);
    result.text = sky_arena_text(j.arena, sky_str_trim(sky_buf_str(&j.said)));
    sky_json_add(result.json, "path", sky_json_string(j.arena, sky_str_of(j.file)));
    sky_json_add(result.json, "changed", sky_json_bool(j.arena, j.has_changed));
    result.arena.failed |= j.said.failed;
    sky_buf_free(&j.said);
    if (ok)
        return sky_reply_of(result);
    sky_result_free(&result);
    return sky_reply_of_error(&j.err);
}
