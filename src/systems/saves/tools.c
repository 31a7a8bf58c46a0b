#include <inttypes.h>

#include "base/number.h"
#include "sim/play.h"
#include "systems/saves/file.h"
#include "systems/saves/parts.h"
#include "systems/saves/transfer.h"
#include "tools/describe.h"
#include "tools/workspace.h"

bool sky_save_tool_begin(sky_call *call, bool needs_play, sky_transfer *transfer, sky_str *slot,
                         sky_error *err)
{
    *transfer = (sky_transfer){call->workspace->sim, call->arena, call->warnings};
    *slot = sky_arg_string(call, "slot");
    if (needs_play && !sky_workspace_is_playing(call->workspace)) {
        sky_error_set(err, SKY_ERR_NOT_PLAYING, "%s is for a game that is being played", call->tool->name);
        return sky_hint(err, "call sim_control with the action 'play' or 'step' first; scene_save saves the "
                             "scene being edited");
    }
    return sky_slot_check_name(*slot, err);
}

static const char *slot_line(sky_call *call, const sky_json *summary)
{
    const sky_json *seconds = sky_json_get(summary, "playTime");
    const sky_str scene = sky_save_text(summary, "scene");
    return sky_arena_printf(
        call->arena, "'%s': tick %" PRIu64 " (%s s)%s%s, version %" PRIu64 ", saved %s",
        sky_save_text(summary, "slot").data, sky_save_whole(summary, "tick"),
        sky_format_double(sky_json_is(seconds, SKY_JSON_NUMBER) ? sky_round_decimals(seconds->number, 1) : 0)
            .text,
        scene.size ? " in " : "", sky_excerpt(call, scene), sky_save_whole(summary, "version"),
        sky_excerpt(call, sky_save_text(summary, "savedAt")));
}

static const char *entities_in(sky_call *call, const sky_json *summary, const char *key)
{
    return sky_counted(call, sky_save_whole(summary, key), "entity", "entities");
}

static bool save_game(sky_call *call, sky_error *err)
{
    sky_transfer t;
    sky_str slot;
    sky_json *summary = sky_save_tool_begin(call, true, &t, &slot, err)
                            ? sky_transfer_save(&t, slot, sky_arg_json(call, "meta"), err)
                            : NULL;
    if (!summary)
        return false;
    call->json = summary;
    sky_say(call, "saved %s to %s (%" PRIu64 " bytes)", entities_in(call, summary, "entities"),
            sky_save_text(summary, "file").data, sky_save_whole(summary, "bytes"));
    if (sky_save_whole(summary, "entities") == 0)
        sky_say(call, "no entity has the component `persist`, so it holds only the scene, the game's vars "
                      "and the clock");
    return true;
}

static bool load_game(sky_call *call, sky_error *err)
{
    sky_transfer t;
    sky_str slot;
    sky_json *summary =
        sky_save_tool_begin(call, true, &t, &slot, err) ? sky_transfer_load(&t, slot, err) : NULL;
    if (!summary)
        return false;
    call->json = summary;
    sky_say(call, "loaded %s", slot_line(call, summary));
    sky_say(call, "restored %s, %" PRIu64 " of them recreated, and removed %" PRIu64 "%s",
            entities_in(call, summary, "entities"), sky_save_whole(summary, "spawned"),
            sky_save_whole(summary, "destroyed"),
            sky_save_flag(summary, "sceneChanged") ? "; the scene was loaded from its file" : "");
    if (sky_json_get(summary, "migratedFrom"))
        sky_say(call, "migrated from version %" PRIu64, sky_save_whole(summary, "migratedFrom"));
    return true;
}

static sky_json *settings_json(sky_arena *arena, const sky_save_settings *settings)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "version", sky_json_uint(arena, settings->version));
    sky_json_add(json, "maxSlots", sky_json_uint(arena, settings->max_slots));
    sky_json_add(json, "compress", sky_json_bool(arena, settings->compress));
    if (settings->migrate.size > 0)
        sky_json_add(json, "migrate", sky_json_string(arena, settings->migrate));
    return json;
}

static void list_slot(sky_call *call, sky_str slot, sky_json *list)
{
    sky_arena scratch = {0};
    sky_json *summary;
    sky_error problem;
    if (sky_transfer_read(&(sky_transfer){call->workspace->sim, &scratch}, slot, &summary, &problem))
        sky_say_item(call, "%s", slot_line(call, sky_json_push(list, sky_json_copy(call->arena, summary))));
    else
        sky_warn_of(call, slot.data, &problem);
    call->arena->failed |= scratch.failed;
    sky_arena_free(&scratch);
}

static bool save_list(sky_call *call, sky_error *err)
{
    sky_sim *sim = call->workspace->sim;
    sky_save_settings settings;
    sky_slots slots;
    if (!sky_save_settings_read(&(sky_transfer){sim, call->arena}, &settings, err) ||
        !sky_slots_open(&slots, sim, err))
        return false;
    const char *folder = sky_project_relative(&call->workspace->project, slots.folder);
    sky_json_add(call->json, "folder", sky_json_text(call->arena, folder));
    sky_json_add(call->json, "settings", settings_json(call->arena, &settings));
    sky_json *list = sky_json_add(call->json, "slots", sky_json_array(call->arena));
    const sky_json *names = sky_slots_list(&slots, call->arena);
    sky_say(call, "%s in %s", sky_counted(call, names ? names->size : 0, "saved game", "saved games"),
            folder);
    SKY_JSON_EACH(name, names)
        list_slot(call, sky_json_str(name), list);
    return true;
}

static bool save_delete(sky_call *call, sky_error *err)
{
    sky_transfer t;
    sky_str slot;
    sky_slots slots;
    if (!sky_save_tool_begin(call, false, &t, &slot, err) || !sky_slots_open(&slots, t.sim, err) ||
        !sky_slots_delete(&slots, slot, call->arena, err))
        return false;
    sky_json_add(call->json, "slot", sky_json_string(call->arena, slot));
    sky_json_add(call->json, "deleted", sky_json_bool(call->arena, true));
    sky_say(call, "deleted the saved game '%s'", slot.data);
    return true;
}

#define SLOT_PARAM \
    { \
        "slot", SKY_ARG_STRING, "The slot's name: 1 to 64 of a-z, 0-9, _ and -.", .required = true \
    }

enum { ACTS = SKY_TOOL_MUTATES | SKY_TOOL_IRREVERSIBLE | SKY_TOOL_UNLISTED };

static const sky_tool tools[] = {
    {"save_game", "Save the game",
     "Saves the game that is being played to a slot, at once: the entities that have the component `persist` "
     "with "
     "their running scripts, the game's vars, the scene's name, the clock and the random generator. Scripts "
     "get "
     "`on saved` in the next tick. This is the player's save; scene_save saves the scene being edited.",
     "save", ACTS,
     (const sky_param[]){
         SLOT_PARAM, {"meta", SKY_ARG_OBJECT, "Anything for a menu to show, such as {\"chapter\": 2}."}, {0}},
     .run = save_game},
    {"load_game", "Load a saved game",
     "Loads a slot into the game that is being played, at once. It changes scene if need be, restores or "
     "recreates "
     "the saved entities, and removes those with `persist` that were gone then or came later. Other entities "
     "stay as "
     "they are. Scripts get `on loaded` in the next tick. A save that is damaged or too new changes nothing.",
     "save", ACTS, (const sky_param[]){SLOT_PARAM, {0}}, .run = load_game},
    {"save_list", "List saved games",
     "Lists the slots that hold a saved game, with their folder and the `saves` settings of game.json. One "
     "that "
     "cannot be read is a warning.",
     "save", SKY_TOOL_UNLISTED, .run = save_list},
    {"save_inspect", "Compare a saved game",
     "Compares a slot with the game that is being played, and so shows what load_game would change: each "
     "saved entity "
     "that is missing or differs, field by field, those that would be removed, and the game's vars.",
     "save", SKY_TOOL_UNLISTED,
     (const sky_param[]){SLOT_PARAM,
                         {"max_diffs", SKY_ARG_INTEGER, "The most differences to list.", .fallback = 200,
                          .min = 1, .max = 5000},
                         {0}},
     .run = sky_save_inspect},
    {"save_delete", "Delete a saved game", "Deletes the saved game in a slot. This cannot be undone.", "save",
     ACTS | SKY_TOOL_DESTRUCTIVE, (const sky_param[]){SLOT_PARAM, {0}}, .run = save_delete},
};

const sky_tool_family sky_save_tools = {tools, SKY_COUNT(tools)};
