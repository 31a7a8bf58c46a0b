/* Undo, redo, and who did what. */
#include <inttypes.h>

#include "scene/history.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/request.h"

enum { IDS_IN_A_LINE = 6, MAX_STEPS = 100 };

enum { UNDO, REDO, LIST };
static const char *const actions[] = {[UNDO] = "undo", [REDO] = "redo", [LIST] = "list", NULL};

static sky_json *entry_json(sky_arena *arena, const sky_history_entry *entry)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "serial", sky_json_uint(arena, entry->serial));
    sky_json_add(json, "actor", sky_json_text(arena, entry->actor));
    sky_json_add(json, "label", sky_json_text(arena, entry->label));
    sky_json *ids = sky_json_add(json, "entities", sky_json_array(arena));
    for (size_t i = 0; i < entry->entity_count; i++)
        sky_json_push(ids, sky_json_uint(arena, entry->entities[i]));
    sky_json_add(json, "environment", sky_json_bool(arena, entry->environment));
    sky_json_add(json, "undone", sky_json_bool(arena, entry->undone));
    return json;
}

static const char *credit(sky_call *call, const sky_history_entry *entry)
{
    return sky_arena_printf(call->arena, "%s (by %s)", sky_excerpt(call, sky_str_of(entry->label)),
                            sky_excerpt(call, sky_str_of(entry->actor)));
}

static bool say_entry(sky_call *call, const sky_history_entry *entry)
{
    sky_buf touched = {0};
    for (size_t i = 0; i < SKY_MIN(entry->entity_count, IDS_IN_A_LINE); i++)
        sky_buf_printf(&touched, " #%" PRIu64, entry->entities[i]);
    if (entry->entity_count > IDS_IN_A_LINE)
        sky_buf_printf(&touched, " and %zu more", entry->entity_count - IDS_IN_A_LINE);
    if (entry->environment)
        sky_buf_puts(&touched, " environment");
    if (entry->settings)
        sky_buf_puts(&touched, " settings");
    return sky_say_item(call, "%" PRIu64 ". %s:%s%s", entry->serial, credit(call, entry),
                        sky_call_keep_text(call, &touched), entry->undone ? " [undone]" : "");
}

static void list(sky_call *call)
{
    const sky_scene *scene = call->workspace->scene;
    size_t total = sky_history_count(scene);
    sky_tail tail = sky_tail_of(call, total);
    sky_json *entries = sky_json_add(call->json, "entries", sky_json_array(call->arena));
    sky_json_add(call->json, "total", sky_json_uint(call->arena, total));
    sky_say(call, "%s in the history", sky_counted(call, total, "edit", "edits"));
    for (size_t i = tail.first; i < tail.end; i++) {
        sky_json_push(entries, entry_json(call->arena, sky_history_at(scene, i)));
        tail.shown += say_entry(call, sky_history_at(scene, i));
    }
    sky_say_rest_of_tail(call, &tail);
}

static const sky_history_entry *next_entry(const sky_scene *scene, size_t action)
{
    if (action == UNDO)
        return sky_history_latest(scene);
    for (size_t i = 0; i < sky_history_count(scene); i++)
        if (sky_history_at(scene, i)->undone)
            return sky_history_at(scene, i);
    return NULL;
}

static bool is_allowed(const sky_call *call, const sky_history_entry *entry)
{
    sky_str actor = sky_arg_string(call, "actor");
    return actor.size == 0 || sky_str_is(actor, entry->actor);
}

static const sky_history_entry *step(sky_scene *scene, bool back)
{
    return back ? sky_history_undo(scene) : sky_history_redo(scene);
}

/* The entries that one call undoes or redoes. */
typedef struct trip {
    const sky_history_entry *entries[MAX_STEPS];
    size_t count;
} trip;

/* All the steps share one journal record, and are taken back when it cannot be written. */
static bool make_trip(sky_call *call, size_t action, size_t steps, trip *made, sky_error *err)
{
    for (const sky_history_entry *entry;
         made->count < steps && (entry = next_entry(call->scene, action)) && is_allowed(call, entry);)
        made->entries[made->count++] = step(call->scene, action == UNDO);
    if (made->count == 0 || (sky_call_open_journal(call, err) &&
                             sky_workspace_journal(call->workspace, made->entries, made->count, false, err)))
        return true;
    for (; made->count > 0; made->count--)
        step(call->scene, action != UNDO);
    return false;
}

static bool travel(sky_call *call, size_t action, sky_error *err)
{
    const char *verb = actions[action];
    if (!sky_workspace_check_editing(call->workspace, verb, err))
        return false;
    const sky_history_entry *entry = next_entry(call->scene, action);
    if (entry && !is_allowed(call, entry))
        return sky_fail(err, SKY_ERR_NOT_YOUR_EDIT, "the edit to %s is someone else's: %s", verb,
                        credit(call, entry));

    trip made = {0};
    size_t steps = (size_t)sky_arg_int(call, "steps");
    if (!make_trip(call, action, steps, &made, err))
        return false;

    sky_json_add(call->json, "action", sky_json_text(call->arena, verb));
    sky_json *entries = sky_json_add(call->json, "entries", sky_json_array(call->arena));
    sky_change_kind kind = action == UNDO ? SKY_CHANGE_UNDO : SKY_CHANGE_REDO;
    size_t done = made.count, shown = 0;
    for (size_t i = 0; i < done; i++) {
        entry = made.entries[i];
        sky_workspace_announce(call->workspace, (sky_change){kind, 0, entry->actor, entry->label, entry});
        sky_json_push(entries, entry_json(call->arena, entry));
        shown += sky_say_item(call, "%s: %s", verb, credit(call, entry));
    }
    if (shown < done)
        sky_say(call, "and %zu more", done - shown);
    entry = next_entry(call->scene, action);
    if (done < steps && entry)
        sky_warn(call->warnings, "", "stopped at someone else's edit: %s", credit(call, entry));
    else if (done < steps)
        sky_say(call, "nothing %sto %s", done ? "more " : "", verb);
    return true;
}

static bool history(sky_call *call, sky_error *err)
{
    size_t action = sky_arg_choice(call, "action");
    if (action != LIST)
        return travel(call, action, err);
    list(call);
    return true;
}

static const sky_param params[] = {
    {"action", SKY_ARG_STRING, "What to do.", .required = true, .choices = actions},
    {"steps", SKY_ARG_INTEGER, "How many edits to undo or redo.", .fallback = 1, .min = 1, .max = MAX_STEPS},
    {"actor", SKY_ARG_STRING,
     "Undo or redo only this actor's edits, and fail with not_your_edit if the next is someone else's. "
     "`list` shows the actors."},
    {"limit", SKY_ARG_INTEGER, "How many of the latest edits to list.", .fallback = 20, .max = INFINITY},
    {"offset", SKY_ARG_INTEGER, "How many of the latest edits to skip.", .max = INFINITY},
    {0},
};

static const sky_tool tools[] = {
    {"history", "Undo, redo or list edits",
     "Undoes or redoes edits to the scene, or lists them, oldest first, with who made each and what it "
     "touched. One call or one batch is one edit, and the last 256 are kept. Everyone who works on the "
     "scene shares one history, so pass `actor` to undo only your own. Edits during a play are not "
     "recorded, and undo and redo need the play stopped.",
     "history", SKY_TOOL_EDITS | SKY_TOOL_IRREVERSIBLE, params, .run = history},
};

const sky_tool_family sky_history_tools = {tools, SKY_COUNT(tools)};
