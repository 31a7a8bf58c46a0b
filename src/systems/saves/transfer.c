#include "systems/saves/transfer.h"

#include <inttypes.h>
#include <time.h>

#include "assets/settings.h"
#include "sim/play.h"
#include "systems/saves/file.h"
#include "value/tagged.h"

enum { DEFAULT_MAX_SLOTS = 20 };

/* game.json sets no upper bound. */
static uint64_t setting(const sky_json *saves, const char *key, uint64_t fallback)
{
    const sky_json *json = sky_json_get(saves, key);
    return json ? (uint64_t)SKY_MIN(json->number, 0x1p53) : fallback;
}

bool sky_save_settings_read(const sky_transfer *t, sky_save_settings *settings, sky_error *err)
{
    sky_game_settings game = {0};
    if (t->sim->config.project && !sky_settings_read(t->sim->config.project, t->arena, &game, err))
        return false;
    const sky_json *saves = sky_json_get(game.json, "saves");
    *settings = (sky_save_settings){
        sky_save_text(game.json, "id"), sky_save_text(saves, "migrate"), setting(saves, "version", 1),
        setting(saves, "maxSlots", DEFAULT_MAX_SLOTS), sky_save_flag(saves, "compress")};
    return true;
}

static void copy_member(sky_arena *arena, sky_json *to, const sky_json *from, const char *key)
{
    const sky_json *member = sky_json_get(from, key);
    sky_json_add(to, key, member ? sky_json_copy(arena, member) : sky_json_null(arena));
}

static sky_json *summary_of(sky_arena *arena, sky_str slot, const sky_slot_file *file, const sky_json *save)
{
    static const char *const keys[] = {"formatVersion", "version", "playTime", "scene",
                                       "savedAt",       "tick",    "meta"};
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "slot", sky_json_string(arena, slot));
    sky_json_add(json, "file", sky_json_text(arena, file->path));
    sky_json_add(json, "bytes", sky_json_uint(arena, file->size));
    sky_json_add(json, "compressed", sky_json_bool(arena, file->is_compressed));
    for (size_t i = 0; i < SKY_COUNT(keys); i++)
        copy_member(arena, json, save, keys[i]);
    return json;
}

static void add_count(sky_arena *arena, sky_json *summary, const char *key, uint64_t count)
{
    sky_json_add(summary, key, sky_json_uint(arena, count));
}

/* Outcomes: {event, payload, save?, asker?} */

static sky_json *begin_outcome(sky_arena *arena, const char *event, sky_str slot, sky_json **payload)
{
    sky_json *outcome = sky_json_object(arena);
    sky_json_add(outcome, "event", sky_json_text(arena, event));
    *payload = sky_json_add(outcome, "payload", sky_json_object(arena));
    sky_json_add(*payload, "slot", sky_json_string(arena, slot));
    return outcome;
}

static bool is_heard(const sky_sim *sim, sky_str event)
{
    for (size_t i = 0; i < sim->roster.roles.count; i++) {
        const sky_handlers *handlers = &sim->roster.roles.items[i].program->handlers[SKY_ON_EVENT];
        for (size_t j = 0; j < handlers->count; j++) {
            if (sky_str_equal(sky_string_str(handlers->items[j].argument), event))
                return true;
        }
    }
    return false;
}

static void announce(const sky_transfer *t, const sky_json *outcome)
{
    sky_sim *sim = t->sim;
    const sky_str event = sky_save_text(outcome, "event");
    const sky_json *payload = sky_json_get(outcome, "payload");
    sky_value value;
    if (sky_value_from_tagged_json(sim->config.heap, payload, &value))
        sky_system_send(sim, event, value, NULL, 0);
    if (sky_json_get(payload, "error") && !is_heard(sim, event) && sim->config.on_message &&
        !sim->record.is_silent) {
        const sky_str hint = sky_save_text(outcome, "hint");
        sim->config.on_message(
            sim->config.context,
            &(sky_message){SKY_MESSAGE_RUNTIME_ERROR, sky_save_whole(outcome, "asker"), sky_saves_system.name,
                           .code = sky_save_text(payload, "error").data, .hint = hint.size ? hint.data : NULL,
                           .text = sky_save_text(payload, "message")});
    }
}

static void conclude(const sky_transfer *t, sky_json *outcome)
{
    if (t->sim->record.ends_a_tick)
        sky_json_add(outcome, SKY_ENDS_TICK, sky_json_bool(t->arena, true));
    announce(t, outcome);
    sky_system_note(t->sim, &sky_saves_system, t->arena->failed ? NULL : outcome);
}

void sky_transfer_give_up(const sky_transfer *t, const char *event, sky_str slot, sky_id asker,
                          const sky_error *failure)
{
    sky_arena *arena = t->arena;
    sky_json *payload, *outcome = begin_outcome(arena, event, slot, &payload);
    sky_json_add(payload, "error", sky_json_text(arena, sky_error_name(failure->code)));
    sky_json_add(payload, "message", sky_json_text(arena, failure->message));
    sky_json_add(outcome, "hint", sky_json_text(arena, failure->hint));
    sky_json_add(outcome, "asker", sky_json_uint(arena, asker));
    conclude(t, outcome);
}

bool sky_transfer_repeat(const sky_transfer *t, const sky_json *outcome, sky_error *err)
{
    const sky_json *text = sky_json_get(outcome, "save");
    if (sky_save_text(outcome, "event").size == 0)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "this is no outcome of a save or a load");
    if (text) {
        sky_json *save = sky_json_parse(t->arena, sky_json_str(text), err);
        if (!save || !sky_snapshot_restore(t, save, &(sky_restoration){0}, err))
            return false;
    }
    announce(t, outcome);
    return true;
}

/* Saving */

static bool is_exempt(sky_str slot)
{
    return sky_str_is(slot, "autosave") || sky_str_is(slot, "quicksave");
}

static bool check_room(const sky_slots *slots, sky_str slot, uint64_t most, sky_arena *arena, sky_error *err)
{
    uint64_t count = 0;
    SKY_JSON_EACH(name, sky_slots_list(slots, arena)) {
        if (sky_str_equal(sky_json_str(name), slot))
            return true;
        count += !is_exempt(sky_json_str(name));
    }
    if (is_exempt(slot) || count < most)
        return true;
    sky_error_set(err, SKY_ERR_SLOT_LIMIT, "cannot save to '%.*s': the game has at most %" PRIu64 " slots",
                  SKY_STR_ARG(slot), most);
    return sky_hint(err, "save over one or delete one, or raise saves.maxSlots in game.json; autosave and "
                         "quicksave do not count");
}

/* Without a calendar the play began in 1970, so that its saves still have an order. */
static sky_json *date_json(const sky_transfer *t)
{
    const sky_sim *sim = t->sim;
    const time_t now = sim->config.calendar ? sim->config.calendar() : (time_t)(sim->vm.frame / 60);
    struct tm date = {0};
    gmtime_r(&now, &date);
    return sky_json_text(t->arena, sky_arena_printf(t->arena, "%04d-%02d-%02dT%02d:%02d:%02dZ",
                                                    date.tm_year + 1900, date.tm_mon + 1, date.tm_mday,
                                                    date.tm_hour, date.tm_min, date.tm_sec));
}

static sky_json *compose(const sky_transfer *t, const sky_save_settings *settings, sky_str slot,
                         const sky_json *meta)
{
    sky_arena *arena = t->arena;
    sky_json *save = sky_json_object(arena);
    sky_json_add(save, "format", sky_json_text(arena, SKY_SAVE_FORMAT));
    add_count(arena, save, "formatVersion", SKY_SAVE_FORMAT_VERSION);
    add_count(arena, save, "version", settings->version);
    sky_json_add(save, "game", sky_json_string(arena, settings->game));
    sky_json_add(save, "slot", sky_json_string(arena, slot));
    sky_json_add(save, "savedAt", date_json(t));
    sky_json_add(save, "engine", sky_json_text(arena, SKY_VERSION));
    add_count(arena, save, "tick", sky_vm_game_frame(&t->sim->vm));
    sky_json_add(save, "playTime", sky_json_number(arena, t->sim->clock.unscaled_time));
    sky_json_add(save, "meta", meta ? sky_json_copy(arena, meta) : sky_json_object(arena));
    sky_snapshot_take(t, save);
    return save;
}

/* The game's tree is in an arena of its own, which may overflow without spoiling the answer. */
static sky_json *write_slot(const sky_transfer *t, const sky_slots *slots, const sky_save_settings *settings,
                            sky_str slot, const sky_json *meta, sky_error *err)
{
    sky_arena scratch = {0};
    sky_buf bytes = {0};
    sky_slot_file file = {.is_compressed = settings->compress && slots->on_disk};
    sky_json *save = compose(&(sky_transfer){t->sim, &scratch, t->warnings}, settings, slot, meta),
             *summary = NULL;
    if ((scratch.total <= SKY_LARGEST_TAGGED_TREE || sky_save_fail_size(err)) &&
        sky_save_seal(&scratch, save, file.is_compressed, &bytes, err) &&
        sky_slots_write(slots, slot, t->arena, sky_buf_str(&bytes), &file, err)) {
        summary = summary_of(t->arena, slot, &file, save);
        add_count(t->arena, summary, "entities", sky_json_get(save, "entities")->size);
        if (!summary)
            (void)sky_fail_memory(err);
    }
    sky_buf_free(&bytes);
    sky_arena_free(&scratch);
    return summary;
}

sky_json *sky_transfer_save(const sky_transfer *t, sky_str slot, const sky_json *meta, sky_error *err)
{
    sky_slots slots;
    sky_save_settings settings;
    if (!sky_save_settings_read(t, &settings, err) || !sky_slots_open(&slots, t->sim, err) ||
        !check_room(&slots, slot, settings.max_slots, t->arena, err))
        return NULL;
    sky_json *summary = write_slot(t, &slots, &settings, slot, meta, err);
    if (summary) {
        sky_json *payload, *outcome = begin_outcome(t->arena, SKY_SAVED_EVENT, slot, &payload);
        copy_member(t->arena, payload, summary, "meta");
        conclude(t, outcome);
    }
    return summary;
}

/* Loading */

static sky_json *blame_file(const sky_json *summary, sky_error *err)
{
    if (err->code != SKY_ERR_OUT_OF_MEMORY)
        sky_error_prefix(err, "cannot load %s: ", sky_save_text(summary, "file").data);
    return NULL;
}

sky_json *sky_transfer_read(const sky_transfer *t, sky_str slot, sky_json **summary, sky_error *err)
{
    sky_slots slots;
    sky_slot_file file;
    sky_buf bytes = {0};
    const bool is_read =
        sky_slots_open(&slots, t->sim, err) && sky_slots_read(&slots, slot, t->arena, &bytes, &file, err);
    sky_json *save = is_read ? sky_save_unseal(t->arena, sky_buf_str(&bytes), err) : NULL;
    sky_buf_free(&bytes);
    *summary = is_read ? summary_of(t->arena, slot, &file, save) : NULL;
    return save || !is_read ? save : blame_file(*summary, err);
}

sky_json *sky_transfer_fetch(const sky_transfer *t, sky_str slot, sky_json **summary, sky_error *err)
{
    sky_save_settings settings;
    sky_json *save =
        sky_save_settings_read(t, &settings, err) ? sky_transfer_read(t, slot, summary, err) : NULL;
    const uint64_t version = sky_save_whole(save, "version");
    if (!save)
        return NULL;
    if (!sky_str_equal(sky_save_text(save, "game"), settings.game))
        sky_warn(t->warnings, "", "the save is from the game \"%.80s\", and this is \"%.80s\"",
                 sky_save_text(save, "game").data, settings.game.data);
    if (version > settings.version) {
        sky_error_set(err, SKY_ERR_SAVE_TOO_NEW,
                      "it is from version %" PRIu64 " of the game, and this is version %" PRIu64, version,
                      settings.version);
        sky_error_hint(err, "load it with the newer game; the version is saves.version in game.json");
        return blame_file(*summary, err);
    }
    if (version < settings.version && settings.migrate.size == 0)
        sky_warn(t->warnings, "",
                 "the save is from version %" PRIu64
                 " of the game and is taken as it is, since game.json has no saves.migrate",
                 version);
    if (version == settings.version || settings.migrate.size == 0)
        return save;
    if (!(save = sky_snapshot_migrate(t, save, settings.migrate, settings.version, err)))
        return blame_file(*summary, err);
    sky_json_remove(*summary, sky_str_of("version"));
    sky_json_remove(*summary, sky_str_of("meta"));
    add_count(t->arena, *summary, "version", settings.version);
    copy_member(t->arena, *summary, save, "meta");
    add_count(t->arena, *summary, "migratedFrom", version);
    return save;
}

/* As a text, which keeps the record's lines from nesting too deep. */
static sky_json *text_json(sky_arena *arena, const sky_json *save)
{
    sky_buf text = {0};
    sky_json_write(&text, save);
    sky_json *json = sky_json_string(arena, sky_buf_str(&text));
    arena->failed |= text.failed;
    sky_buf_free(&text);
    return json;
}

sky_json *sky_transfer_load(const sky_transfer *t, sky_str slot, sky_error *err)
{
    sky_arena *arena = t->arena;
    sky_json *summary, *save = sky_transfer_fetch(t, slot, &summary, err);
    if (!save)
        return NULL;
    sky_json *payload, *outcome = begin_outcome(arena, SKY_LOADED_EVENT, slot, &payload);
    copy_member(arena, payload, summary, "version");
    copy_member(arena, payload, summary, "meta");
    sky_json_add(outcome, "save", text_json(arena, save));
    sky_restoration done;
    if (!(!arena->failed || sky_fail_memory(err)) || !sky_snapshot_restore(t, save, &done, err))
        return blame_file(summary, err);
    conclude(t, outcome);
    add_count(arena, summary, "entities", sky_json_get(save, "entities")->size);
    if (done.recreated > 0)
        add_count(arena, summary, "spawned", done.recreated);
    if (done.removed > 0)
        add_count(arena, summary, "destroyed", done.removed);
    if (done.changed_scene)
        sky_json_add(summary, "sceneChanged", sky_json_bool(arena, true));
    return summary;
}
