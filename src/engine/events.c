/* The host's view of what agents and scripts do: the queue of events, the message handler, the selection. */
#include <inttypes.h>

#include "base/utf8.h"
#include "engine/notice.h"

/* A host that never polls pays for no more than this. */
enum { MAX_QUEUED_BYTES = 1 << 20 };

/* An event in the making. */
typedef struct host_event {
    sky_host_events *queue;
    sky_arena arena;
    sky_json *json;
} host_event;

static void add_text(host_event *event, const char *key, const char *text)
{
    sky_json_add(event->json, key, sky_json_text(&event->arena, text));
}

/* False when there is no room, and the event is only counted. */
static bool begin(host_event *event, SkyEngine *engine, const char *type)
{
    *event = (host_event){&engine->events};
    if (event->queue->json.size >= MAX_QUEUED_BYTES) {
        event->queue->dropped++;
        return false;
    }
    event->json = sky_json_object(&event->arena);
    add_text(event, "type", type);
    return true;
}

static void end(host_event *event)
{
    sky_buf *out = &event->queue->json;
    size_t start = out->size;
    sky_buf_put(out, ',');
    sky_json_write(out, event->json);
    if (out->failed || event->arena.failed) {
        out->failed = false;
        sky_buf_truncate(out, start);
        event->queue->dropped++;
    }
    sky_arena_free(&event->arena);
}

/* Scripts */

/* Without memory for its JSON, the handler still learns that there was a message, and of which sort. */
static void call_handler(const SkyEngine *engine, const sky_message *message)
{
    sky_arena arena = {0};
    sky_buf json = {0};
    sky_json_write(&json, sky_message_json(message, &arena));
    engine->on_message(engine->message_context, arena.failed || json.failed ? "{}" : json.data,
                       message->kind != SKY_MESSAGE_LOG);
    sky_buf_free(&json);
    sky_arena_free(&arena);
}

void sky_set_message_handler(SkyEngine *engine, SkyMessageHandler *handler, void *context)
{
    if (!engine)
        return;
    engine->on_message = handler;
    engine->message_context = context;
}

static void call_error_handler(const SkyEngine *engine, const sky_message *error)
{
    sky_buf lines = {0};
    sky_put_play_error(&lines, engine->workspace, error, engine->error_flags);
    if (!lines.failed)
        engine->on_error(engine->error_context, lines.data);
    sky_buf_free(&lines);
}

void sky_set_error_handler(SkyEngine *engine, SkyErrorHandler *handler, void *context, unsigned flags)
{
    if (!engine)
        return;
    engine->on_error = handler;
    engine->error_context = context;
    engine->error_flags = flags;
}

static void notice_play_state(SkyEngine *engine)
{
    sky_sim_mode state = sky_sim_state(engine->workspace->sim);
    host_event event;
    if (state != engine->events.play_state && begin(&event, engine, "play_state")) {
        add_text(&event, "state", sky_workspace_state_name(engine->workspace));
        end(&event);
    }
    engine->events.play_state = state;
}

static void hear_message(void *context, const sky_message *message)
{
    SkyEngine *engine = context;
    if (engine->on_message)
        call_handler(engine, message);
    if (engine->on_error && message->kind != SKY_MESSAGE_LOG)
        call_error_handler(engine, message);
    notice_play_state(engine); /* a step may have started the play, and is not over yet */
    host_event event;
    if (!begin(&event, engine, "log"))
        return;
    sky_message excerpt = *message;
    excerpt.text = sky_utf8_truncate(message->text, SKY_LOG_TEXT_LIMIT);
    SKY_JSON_EACH(member, sky_message_json(&excerpt, &event.arena))
        sky_json_add(event.json, member->key, sky_json_copy(&event.arena, member));
    end(&event);
}

/* Edits */

static void hear_change(void *engine, const sky_change *change)
{
    static const char *const types[] = {[SKY_CHANGE_EDIT] = "edit",
                                        [SKY_CHANGE_UNDO] = "undo",
                                        [SKY_CHANGE_REDO] = "redo",
                                        [SKY_CHANGE_SCENE] = "scene"};
    host_event event;
    if (!begin(&event, engine, types[change->kind]))
        return;
    sky_json_add(event.json, "revision", sky_json_uint(&event.arena, change->revision));
    if (change->kind != SKY_CHANGE_SCENE) {
        add_text(&event, "actor", change->actor);
        add_text(&event, "label", change->label);
    }
    end(&event);
}

/* The selection */

static bool exists(SkyEngine *engine, sky_id id)
{
    return sky_scene_get(sky_workspace_scene(engine->workspace), id) != NULL;
}

int sky_get_selection(SkyEngine *engine, uint64_t *out, int capacity)
{
    int count = 0;
    for (size_t i = 0; engine && i < engine->workspace->selection.count; i++) {
        sky_id id = engine->workspace->selection.items[i];
        if (!exists(engine, id))
            continue;
        if (out && count < capacity)
            out[count] = id;
        count++;
    }
    return count;
}

static void notice_selection(SkyEngine *engine, const char *actor)
{
    const sky_workspace *workspace = engine->workspace;
    uint64_t hash = sky_selection_hash(workspace);
    host_event event;
    if (hash != engine->events.selection_hash && begin(&event, engine, "selection")) {
        add_text(&event, "actor", actor);
        sky_json *ids = sky_json_add(event.json, "selection", sky_json_array(&event.arena));
        for (size_t i = 0; i < workspace->selection.count; i++)
            if (exists(engine, workspace->selection.items[i]))
                sky_json_push(ids, sky_json_uint(&event.arena, workspace->selection.items[i]));
        end(&event);
    }
    engine->events.selection_hash = hash;
}

void sky_set_selection(SkyEngine *engine, const uint64_t *ids, int count, const char *actor)
{
    if (!engine)
        return;
    sky_arena arena = {0};
    sky_json *args = sky_json_object(&arena);
    sky_json *entities = sky_json_add(args, "entities", sky_json_array(&arena));
    for (int i = 0; ids && i < count; i++)
        if (exists(engine, ids[i]))
            sky_json_push(entities, sky_json_uint(&arena, ids[i]));
    if (!arena.failed) {
        sky_result result =
            sky_dispatch(engine->workspace, sky_str_of("selection_set"), args, sky_actor_or_user(actor));
        sky_result_free(&result);
        notice_selection(engine, sky_actor_or_user(actor));
    }
    sky_arena_free(&arena);
}

/* The queue */

void sky_host_events_start(SkyEngine *engine)
{
    engine->workspace->hooks =
        (sky_workspace_hooks){.on_message = hear_message, .on_change = hear_change, .context = engine};
}

void sky_host_events_add_call(void *engine, sky_str tool, const char *actor, const sky_result *result)
{
    notice_play_state(engine);
    notice_selection(engine, actor);
    host_event event;
    if (!begin(&event, engine, "tool"))
        return;
    sky_json_add(event.json, "tool", sky_json_string(&event.arena, tool));
    add_text(&event, "actor", actor);
    sky_json_add(event.json, "ok", sky_json_bool(&event.arena, !result->is_error));
    if (result->is_error)
        add_text(&event, "error", sky_error_name(result->code));
    end(&event);
}

/* Changes that no tool call has ended on: by sky_open_scene, or by a step that is still running. */
static void catch_up(SkyEngine *engine)
{
    notice_play_state(engine);
    notice_selection(engine, sky_actor_or_user(NULL));
}

char *sky_poll_events(SkyEngine *engine)
{
    if (!engine)
        return sky_str_copy(sky_str_of("[]"));
    catch_up(engine);
    sky_host_events *events = &engine->events;
    sky_buf list = {0};
    sky_buf_append(&list, sky_buf_str(&events->json));
    if (events->dropped > 0)
        sky_buf_printf(&list, ",{\"type\":\"dropped\",\"count\":%" PRIu64 "}", events->dropped);
    sky_buf_puts(&list, list.size > 0 ? "]" : "[]");
    if (!list.failed) {
        list.data[0] = '['; /* in place of the first comma */
        sky_buf_clear(&events->json);
        events->dropped = 0;
    }
    return sky_buf_take(&list);
}

void sky_host_events_free(sky_host_events *events)
{
    sky_buf_free(&events->json);
}
