#include "base/real_time.h"
#include "editor/asks/ask.h"

/* So that a page which asks without pause leaves time for frames and for agents. */
#define ANSWERING_SECONDS 0.02

sky_editor *sky_editor_create(sky_workspace *workspace, int port, sky_error *err)
{
    sky_editor *editor = calloc(1, sizeof *editor);
    if (editor ? (editor->server = sky_web_server_start(port, err)) != NULL : sky_fail_memory(err)) {
        editor->workspace = workspace;
        workspace->has_editor = true;
        return editor;
    }
    free(editor);
    return NULL;
}

const sky_web_server *sky_editor_server(const sky_editor *editor)
{
    return editor->server;
}

bool sky_editor_is_in_gesture(const sky_editor *editor)
{
    return editor->gesture.page;
}

bool sky_editor_is_over(const sky_editor *editor)
{
    return editor->is_over;
}

double sky_editor_idle_seconds(const sky_editor *editor)
{
    return fmax(editor->wake_at - sky_real_time(), 0);
}

/* Pages */

sky_json *sky_news(sky_arena *arena, const char *type)
{
    sky_json *message = sky_json_object(arena);
    sky_json_add(message, "type", sky_json_text(arena, type));
    return message;
}

void sky_page_send(sky_page *page, const sky_json *message, const sky_arena *arena)
{
    sky_buf text = {0};
    sky_json_write(&text, message);
    if (text.failed || arena->failed)
        sky_channel_close(page->channel);
    else
        sky_channel_send(page->channel, SKY_TO_PAGE, sky_buf_str(&text), false);
    sky_buf_free(&text);
}

static void admit(sky_editor *editor, sky_channel *channel)
{
    sky_page *page = calloc(1, sizeof *page);
    if (!page) {
        sky_channel_release(channel);
        return;
    }
    page->next = editor->pages;
    page->channel = channel;
    page->language.desk = (sky_lsp_desk){editor->workspace->components, &editor->workspace->project};
    editor->pages = page;
    sky_feed_greet(editor, page);
    sky_weavings_tell(editor, page);
}

static void dismiss(sky_editor *editor, sky_page **link)
{
    sky_page *page = *link;
    *link = page->next;
    if (editor->gesture.page == page)
        sky_gesture_cancel(editor);
    sky_channel_release(page->channel);
    sky_feed_free(&page->feed);
    sky_lsp_server_free(&page->language);
    free(page);
}

void sky_editor_destroy(sky_editor *editor)
{
    if (!editor)
        return;
    while (editor->pages)
        dismiss(editor, &editor->pages);
    sky_web_server_stop(editor->server);
    sky_weavings_drop(editor);
    sky_timeline_forget(&editor->timeline);
    editor->workspace->has_editor = false;
    free(editor);
}

/* During a gesture other pages wait, as agents do. False when there is more to answer later. */
static bool answer_page(sky_editor *editor, sky_page *page)
{
    const double end = sky_real_time() + ANSWERING_SECONDS;
    while (!editor->gesture.page || editor->gesture.page == page) {
        sky_letter *letter = sky_channel_take_for_engine(page->channel);
        if (!letter)
            return true;
        sky_answer_letter(editor, page, (sky_str){letter->bytes, letter->size});
        free(letter);
        if (sky_real_time() > end) {
            sky_editor_wake_by(editor, 0);
            break;
        }
    }
    return false;
}

/* What a page sent before it went, such as the end of its gesture, still counts. */
static void answer_pages(sky_editor *editor)
{
    for (sky_page **link = &editor->pages; *link;) {
        const bool has_gone = sky_channel_is_closed((*link)->channel);
        if (answer_page(editor, *link) && has_gone)
            dismiss(editor, link);
        else
            link = &(*link)->next;
    }
}

static void notice_new_scene(sky_editor *editor)
{
    if (editor->scene_serial == editor->workspace->scene_serial)
        return;
    editor->scene_serial = editor->workspace->scene_serial;
    sky_weavings_drop(editor);
    sky_aim_at_new_scene(editor->workspace);
}

void sky_editor_work(sky_editor *editor, const sky_mcp_hub *agents)
{
    editor->agents = agents;
    editor->wake_at = INFINITY;
    sky_web_server_hush(editor->server);
    notice_new_scene(editor);
    for (sky_channel *channel; (channel = sky_web_server_accept(editor->server));)
        admit(editor, channel);
    answer_pages(editor);
    sky_gesture_watch(editor);
    notice_new_scene(editor);
    sky_weavings_work(editor);
    sky_timeline_watch(&editor->timeline, editor->workspace);
    SKY_EACH(page, editor->pages)
        sky_feed_work(editor, page);
    SKY_EACH(page, editor->pages) /* last, because it is slow */
        sky_live_view_work(editor, page);
    editor->agents = NULL;
}
