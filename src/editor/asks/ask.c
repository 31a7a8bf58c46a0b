#include "editor/asks/ask.h"

#include "base/real_time.h"
#include "editor/gizmo/placing.h"
#include "scene/journal/search.h"
#include "tools/pointing.h"

#define FARTHEST_PIXEL 1e6

/* Params */

double sky_ask_number(const sky_ask *ask, const char *name, double least, double most)
{
    const sky_json *json = sky_json_get(ask->params, name);
    return SKY_CLAMP(sky_json_is(json, SKY_JSON_NUMBER) ? json->number : 0, least, most);
}

uint64_t sky_ask_whole(const sky_ask *ask, const char *name)
{
    uint64_t whole;
    return sky_json_to_uint64(sky_json_get(ask->params, name), &whole) ? whole : 0;
}

bool sky_ask_flag(const sky_ask *ask, const char *name)
{
    const sky_json *json = sky_json_get(ask->params, name);
    return sky_json_is(json, SKY_JSON_BOOL) && json->boolean;
}

sky_str sky_ask_text(const sky_ask *ask, const char *name)
{
    return sky_json_str(sky_json_get(ask->params, name));
}

sky_screen_spot sky_ask_spot(const sky_ask *ask)
{
    return (sky_screen_spot){(float)sky_ask_number(ask, "x", -FARTHEST_PIXEL, FARTHEST_PIXEL),
                             (float)sky_ask_number(ask, "y", -FARTHEST_PIXEL, FARTHEST_PIXEL)};
}

bool sky_ask_choice(const sky_ask *ask, const char *name, const char *const *choices, size_t *choice,
                    sky_error *err)
{
    *choice = sky_name_index(choices, sky_ask_text(ask, name));
    if (*choice != SKY_NOT_FOUND)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "there is no such %s", name);
    return sky_hint_names(choices, sky_ask_text(ask, name), err);
}

/* Methods that need no file of their own */

static bool call(sky_ask *ask, sky_error *err)
{
    (void)err;
    ask->tool =
        sky_dispatch(ask->workspace, sky_ask_text(ask, "tool"), sky_json_get(ask->params, "args"), SKY_USER);
    return true;
}

/* To be heard is all that it is for. */
static bool still_here(sky_ask *ask, sky_error *err)
{
    (void)ask;
    (void)err;
    return true;
}

static bool reparent(sky_ask *ask, sky_error *err)
{
    sky_scene *scene = sky_workspace_scene(ask->workspace);
    const sky_json *ids = sky_json_get(ask->params, "entities");
    sky_entity *parent = sky_scene_get(scene, sky_ask_whole(ask, "parent"));
    if (!parent && sky_ask_whole(ask, "parent"))
        return sky_fail(err, SKY_ERR_NOT_FOUND, "the new parent is no longer there");
    sky_entity **entities = sky_arena_array(ask->arena, sky_entity *, sky_json_first(ids) ? ids->size : 1);
    size_t count = 0;
    SKY_JSON_EACH(item, entities ? ids : NULL) {
        sky_id id;
        if (sky_json_to_uint64(item, &id) && (entities[count] = sky_scene_get(scene, id)))
            count++;
    }
    const sky_json *batch = sky_placing_under(
        ask->arena, sky_topmost_entities((sky_entity_list){entities, count}, ask->arena), parent);
    if (ask->arena->failed)
        return sky_fail_memory(err);
    ask->tool = sky_dispatch(ask->workspace, sky_str_of("batch"), batch, SKY_USER);
    return true;
}

static bool seek(sky_ask *ask, sky_error *err)
{
    (void)err;
    ask->tool = sky_timeline_seek(&ask->editor->timeline, ask->workspace, sky_ask_whole(ask, "frame"));
    ask->page->view.moved_at = sky_real_time();
    return true;
}

static bool discard_journal(sky_ask *ask, sky_error *err)
{
    const char *root = ask->workspace->project.root;
    const sky_left_journal *journal = sky_journals_find(ask->arena, root);
    while (journal && !sky_str_is(sky_ask_text(ask, "path"), journal->path))
        journal = journal->next;
    if (!journal)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "that journal is no longer there");
    sky_taken_journal taken;
    const bool ok = sky_journal_take(&taken, root, journal, err);
    if (ok)
        sky_journal_retire(&taken);
    sky_journal_release(&taken);
    ask->workspace->stirrings++;
    return ok;
}

static bool quit(sky_ask *ask, sky_error *err)
{
    (void)err;
    ask->editor->is_over = true;
    return true;
}

static const struct {
    const char *name;
    sky_method *run;
} methods[] = {
    {"call", call},
    {"reparent", reparent},
    {"preview", sky_ask_preview},
    {"grab", sky_ask_grab},
    {"pull", sky_ask_pull},
    {"still_here", still_here},
    {"commit", sky_ask_commit},
    {"cancel", sky_ask_cancel},
    {"view", sky_ask_view},
    {"shown", sky_ask_shown},
    {"camera", sky_ask_camera},
    {"frame", sky_ask_frame},
    {"pick", sky_ask_pick},
    {"seek", seek},
    {"language", sky_ask_language},
    {"thumbnail", sky_ask_thumbnail},
    {"weave", sky_ask_weave},
    {"stop_weaving", sky_ask_stop_weaving},
    {"discard_journal", discard_journal},
    {"quit", quit},
};

static bool run(sky_ask *ask, sky_str method, sky_error *err)
{
    for (size_t i = 0; i < SKY_COUNT(methods); i++)
        if (sky_str_is(method, methods[i].name))
            return methods[i].run(ask, err);
    return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "there is no such method");
}

void sky_answer_letter(sky_editor *editor, sky_page *page, sky_str letter)
{
    sky_arena arena = {0};
    sky_error err;
    const sky_json *message = sky_json_parse(&arena, letter, &err), *id = sky_json_get(message, "id");
    sky_ask ask = {editor, editor->workspace,      page, sky_json_get(message, "params"),
                   &arena, sky_json_object(&arena)};
    if (!message || !run(&ask, sky_json_str(sky_json_get(message, "method")), &err))
        ask.tool = sky_result_of_error(&err);
    if (editor->gesture.page == page)
        editor->gesture.last_heard = sky_real_time();

    if (id || !message) {
        sky_json *answer = sky_json_object(&arena);
        sky_json_add(answer, "id", id ? sky_json_copy(&arena, id) : sky_json_null(&arena));
        sky_json_add(answer, ask.tool.is_error ? "error" : "result",
                     ask.tool.json ? ask.tool.json : ask.result);
        sky_page_send(page, answer, &arena);
    }
    sky_result_free(&ask.tool);
    sky_arena_free(&arena);
}
