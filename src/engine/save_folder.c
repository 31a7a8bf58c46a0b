/* Where a shipped game keeps its saves. */
#include "assets/settings.h"
#include "engine/game.h"

/* As the XDG Base Directory Specification has it, a relative path counts as none. */
static bool put_data_home(sky_buf *path, sky_error *err)
{
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && data[0] == '/')
        sky_buf_puts(path, data);
    else if (home && home[0] == '/')
        sky_buf_printf(path, "%s/.local/share", home);
    else
        return sky_fail(err, SKY_ERR_INVALID_PATH,
                        "neither XDG_DATA_HOME nor HOME names a folder for saved games");
    return true;
}

/* game.json may be a stranger's, so its id becomes one plain name. */
static void put_name(sky_buf *path, sky_str name)
{
    for (size_t i = 0; i < name.size; i++) {
        const char c = name.data[i];
        sky_buf_put(path, (char)(c == '/' || (unsigned char)c < ' ' || (c == '.' && i == 0) ? '_' : c));
    }
}

static bool find_user_folder(const sky_project *project, sky_buf *path, sky_error *err)
{
    sky_arena arena = {0};
    sky_game_settings settings;
    const bool ok = sky_settings_read(project, &arena, &settings, err) && put_data_home(path, err);
    if (ok) {
        const sky_str id = sky_json_str(sky_json_get(settings.json, "id"));
        sky_buf_put(path, '/');
        put_name(path, id.size > 0 ? id : sky_str_of(strrchr(project->root, '/') + 1));
        sky_buf_puts(path, "/saves");
    }
    sky_arena_free(&arena);
    return ok;
}

const SkyReply *sky_set_save_folder(SkyEngine *engine, const char *folder)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_buf path = {0};
    sky_error err;
    sky_buf_append(&path, sky_str_of(folder));
    const bool ok =
        (folder ? *folder || sky_fail(&err, SKY_ERR_INVALID_PATH, "the folder for saved games has no name")
                : find_user_folder(&engine->workspace->project, &path, &err)) &&
        ((!path.failed && sky_sim_set_save_folder(engine->workspace->sim, sky_buf_str(&path))) ||
         sky_fail_memory(&err));
    const SkyReply *reply = ok ? sky_reply_of_text(path.data) : sky_reply_of_error(&err);
    sky_buf_free(&path);
    return reply;
}
