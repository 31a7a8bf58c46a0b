#include <inttypes.h>

#include "base/real_time.h"
#include "editor/state.h"
#include "scene/history.h"
#include "scene/journal/search.h"
#include "sim/debug/debugger.h"
#include "sim/input/input.h"

/* Between two reports on a running game. */
#define STATUS_SECONDS 0.1
#define OUTLINE_SECONDS 0.25

/* Comparing a huge outline takes at most a fifth of the time. */
enum { OUTLINE_RESTS = 4 };

/* The page lights up what the latest edits have touched. */
enum { RECENT_ENTRIES = 8, MOST_TOUCHED = 200 };

typedef struct bulletin {
    sky_editor *editor;
    sky_workspace *workspace;
    sky_page *page;
    sky_arena arena;
    double now;
    bool runs; /* the game, in real time */
} bulletin;

static void send_if_new(bulletin *b, const sky_json *news, uint64_t *last_hash)
{
    sky_buf text = {0};
    sky_json_write(&text, news);
    const uint64_t hash = sky_hash_text(sky_buf_str(&text));
    sky_buf_free(&text);
    if (hash != *last_hash)
        sky_page_send(b->page, news, &b->arena);
    *last_hash = hash;
}

static void tell_outline(bulletin *b)
{
    sky_feed *feed = &b->page->feed;
    const sky_workspace *workspace = b->workspace;
    const uint64_t frame = sky_sim_clock(workspace->sim).frame;
    if (feed->outline_due > 0 && feed->revision == workspace->revision &&
        feed->stirrings == workspace->stirrings && feed->frame == frame)
        return;
    if (b->now < feed->outline_due) {
        sky_editor_wake_by(b->editor, feed->outline_due);
        return;
    }
    sky_json *news = sky_news(&b->arena, "outline");
    if (sky_outline_compare(&feed->outline, sky_workspace_scene(b->workspace), news, &b->arena))
        sky_page_send(b->page, news, &b->arena);
    feed->revision = workspace->revision;
    feed->stirrings = workspace->stirrings;
    feed->frame = frame;
    const double end = sky_real_time();
    const bool is_busy = b->runs || sky_editor_is_in_gesture(b->editor);
    feed->outline_due = end + fmax((end - b->now) * OUTLINE_RESTS, is_busy ? OUTLINE_SECONDS : 0);
}

static void tell_selection(bulletin *b)
{
    const uint64_t hash = sky_selection_hash(b->workspace);
    if (hash == b->page->feed.selection_hash)
        return;
    b->page->feed.selection_hash = hash;
    sky_json *news = sky_news(&b->arena, "selection");
    sky_json *ids = sky_json_add(news, "ids", sky_json_array(&b->arena));
    for (size_t i = 0; i < b->workspace->selection.count; i++) /* an undo may bring back one that is gone */
        sky_json_push(ids, sky_json_uint(&b->arena, b->workspace->selection.items[i]));
    sky_page_send(b->page, news, &b->arena);
}

static sky_json *entry_json(sky_arena *arena, const sky_history_entry *entry, bool is_recent)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "serial", sky_json_uint(arena, entry->serial));
    sky_json_add(json, "actor", sky_json_text(arena, entry->actor));
    sky_json_add(json, "label", sky_json_text(arena, entry->label));
    sky_json_add(json, "undone", sky_json_bool(arena, entry->undone));
    sky_json_add(json, "count", sky_json_uint(arena, entry->entity_count));
    sky_json *touched = sky_json_add(json, "touched", sky_json_array(arena));
    for (size_t i = 0; i < SKY_MIN(entry->entity_count, is_recent ? MOST_TOUCHED : 0); i++)
        sky_json_push(touched, sky_json_uint(arena, entry->entities[i]));
    return json;
}

static void tell_history(bulletin *b)
{
    sky_feed *feed = &b->page->feed;
    if (feed->history_hash && feed->history_revision == b->workspace->revision)
        return;
    feed->history_revision = b->workspace->revision;
    const sky_scene *scene = b->workspace->scene;
    sky_json *news = sky_news(&b->arena, "history");
    sky_json *entries = sky_json_add(news, "entries", sky_json_array(&b->arena));
    for (size_t i = 0, count = sky_history_count(scene); i < count; i++)
        sky_json_push(entries, entry_json(&b->arena, sky_history_at(scene, i), i + RECENT_ENTRIES >= count));
    send_if_new(b, news, &feed->history_hash);
}

static void tell_crashes(bulletin *b)
{
    sky_feed *feed = &b->page->feed;
    const bool may_differ =
        feed->has_crashes && feed->crashes_stirrings != b->workspace->stirrings && !b->runs;
    if (feed->crashes_hash && feed->crashes_scene == b->workspace->scene_serial && !may_differ)
        return;
    feed->crashes_scene = b->workspace->scene_serial;
    feed->crashes_stirrings = b->workspace->stirrings;
    sky_json *news = sky_news(&b->arena, "crashes");
    sky_json *list = sky_json_add(news, "journals", sky_json_array(&b->arena));
    SKY_EACH(journal, sky_journals_find(&b->arena, b->workspace->project.root)) {
        sky_json *json = journal->scene ? sky_json_push(list, sky_json_object(&b->arena)) : NULL;
        sky_json_add(json, "path", sky_json_text(&b->arena, journal->path));
        sky_json_add(json, "scene", sky_json_text(&b->arena, journal->scene));
        sky_json_add(json, "written", sky_json_number(&b->arena, (double)journal->written / 1e6));
    }
    feed->has_crashes = sky_json_first(list);
    send_if_new(b, news, &feed->crashes_hash);
}

static sky_json *agents_json(sky_arena *arena, const sky_mcp_hub *hub)
{
    sky_json *names = sky_json_array(arena);
    for (size_t i = 0; hub && i < hub->count; i++)
        if (hub->clients[i]->session.client.actor[0])
            sky_json_push(names, sky_json_text(arena, hub->clients[i]->session.client.actor));
    return names;
}

/* Rises with every message, also with one that folds into the last. */
static sky_json *log_mark(sky_arena *arena, const sky_message_log *log)
{
    const uint64_t repeats = log->added ? log->entries[(log->added - 1) % SKY_LOG_CAPACITY].count : 0;
    return sky_json_text(arena, sky_arena_printf(arena, "%" PRIu64 "x%" PRIu64, log->added, repeats));
}

static void add_play(sky_json *status, sky_arena *arena, const sky_editor *editor)
{
    sky_workspace *workspace = editor->workspace;
    sky_json_add(status, "state", sky_json_text(arena, sky_workspace_state_name(workspace)));
    sky_json_add(status, "frame", sky_json_uint(arena, sky_sim_clock(workspace->sim).frame));
    sky_json_add(status, "end", sky_json_uint(arena, sky_timeline_end(&editor->timeline, workspace)));
    sky_json_add(status, "held", sky_json_bool(arena, sky_sim_is_held(workspace->sim)));
    sky_json_add(status, "stops", sky_json_uint(arena, sky_sim_debugger(workspace->sim)->stops));
    sky_json_add(status, "locksCursor", sky_json_bool(arena, sky_sim_input(workspace->sim)->locks_cursor));
    sky_json_add(status, "log", log_mark(arena, &workspace->log));
}

static void tell_status(bulletin *b)
{
    sky_feed *feed = &b->page->feed;
    if (b->runs && b->now < feed->status_due)
        return;
    feed->status_due = b->runs ? b->now + STATUS_SECONDS : 0;
    const sky_workspace *workspace = b->workspace;
    sky_arena *arena = &b->arena;
    sky_json *status = sky_news(arena, "status");
    sky_json_add(status, "scene", sky_json_uint(arena, workspace->scene_serial));
    sky_json_add(status, "name", sky_json_string(arena, sky_string_str(workspace->scene->name)));
    sky_json_add(status, "seed",
                 sky_json_text(arena, sky_arena_printf(arena, "%" PRIu64, workspace->scene->seed)));
    sky_json_add(status, "path", sky_json_text(arena, sky_workspace_path(workspace)));
    sky_json_add(status, "revision", sky_json_uint(arena, workspace->revision));
    sky_json_add(status, "unsaved", sky_json_bool(arena, workspace->journal.unsaved));
    sky_json_add(status, "changes", sky_json_uint(arena, workspace->revision + workspace->stirrings));
    sky_json_add(status, "debugView",
                 sky_json_text(arena, sky_debug_view_names[workspace->viewport.style.debug_view].name));
    sky_json_add(status, "agents", agents_json(arena, b->editor->agents));
    add_play(status, arena, b->editor);
    send_if_new(b, status, &feed->status_hash);
}

void sky_feed_work(sky_editor *editor, sky_page *page)
{
    bulletin b = {editor, editor->workspace, page, .now = sky_real_time(),
                  .runs = sky_sim_is_running(editor->workspace->sim)};
    tell_outline(&b);
    tell_status(&b);
    tell_selection(&b);
    tell_history(&b);
    tell_crashes(&b);
    sky_arena_free(&b.arena);
}

void sky_feed_free(sky_feed *feed)
{
    sky_array_free(&feed->outline);
}
