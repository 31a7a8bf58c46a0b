#include "systems/saves/saves.h"

#include "sim/play.h"
#include "systems/saves/file.h"
#include "systems/saves/parts.h"
#include "systems/saves/persist.h"
#include "systems/saves/sights.h"
#include "systems/saves/transfer.h"
#include "value/tagged.h"

/* No tool is there to hear them, so they are log lines. */
static void log_warnings(const sky_transfer *t)
{
    const sky_sim *sim = t->sim;
    SKY_JSON_EACH(warning, sim->config.on_message && !sim->record.is_silent
                               ? sky_warnings_to_json(t->warnings)
                               : NULL) {
        const char *text = sky_arena_printf(t->arena, "warning: %s", warning->string);
        sim->config.on_message(sim->config.context, &(sky_message){SKY_MESSAGE_LOG, 0, sky_saves_system.name,
                                                                   .text = sky_str_of(text)});
    }
}

static bool run_errand(const sky_transfer *t, const sky_errand *errand, sky_error *err)
{
    const sky_str slot = sky_string_str(errand->slot);
    if (errand->kind == SKY_ERRAND_LOAD)
        return sky_transfer_load(t, slot, err);
    if (errand->kind == SKY_ERRAND_SAVE)
        return sky_transfer_save(
            t, slot, errand->meta.kind == SKY_MAP ? sky_value_to_tagged_json(t->arena, errand->meta) : NULL,
            err);
    sky_slots slots;
    return (sky_slots_open(&slots, t->sim, err) && sky_slots_delete(&slots, slot, t->arena, err)) ||
           err->code == SKY_ERR_SAVE_NOT_FOUND;
}

static void run_live(sky_sim *sim, const sky_errand *errand)
{
    sky_arena arena = {0};
    sky_warnings warnings = {&arena};
    const sky_transfer t = {sim, &arena, &warnings};
    sky_error err;
    if (run_errand(&t, errand, &err)) {
        log_warnings(&t);
    } else {
        sky_arena_free(&arena); /* it may have failed */
        arena = (sky_arena){0};
        sky_transfer_give_up(&t,
                             errand->kind == SKY_ERRAND_LOAD ? SKY_LOAD_FAILED_EVENT : SKY_SAVE_FAILED_EVENT,
                             sky_string_str(errand->slot), errand->asker, &err);
    }
    sky_arena_free(&arena);
}

static bool repeat(sky_sim *sim, const sky_json *outcome, sky_error *err)
{
    sky_arena arena = {0};
    sky_warnings warnings = {&arena};
    const sky_transfer t = {sim, &arena, &warnings};
    bool ok = sky_transfer_repeat(&t, outcome, err);
    if (ok && sim->record.ends_a_tick)
        log_warnings(&t);
    sky_arena_free(&arena);
    return ok;
}

static void run_recorded(sky_sim *sim, sky_str text)
{
    sky_arena arena = {0};
    sky_error err;
    const sky_json *outcome = sky_json_parse(&arena, text, &err);
    if (!outcome || !repeat(sim, outcome, &err)) {
        sim->vm.was_starved |= err.code == SKY_ERR_OUT_OF_MEMORY;
        sky_system_report(sim, &sky_saves_system, NULL, &err);
    }
    sky_arena_free(&arena);
}

/* A load that fails moves the state, so the work is taken out of it first. */
static void finish_tick(sky_sim *sim, void *state)
{
    sky_saves *saves = state;
    sky_errands errands = saves->errands;
    const sky_value outcomes = saves->outcomes;
    if (errands.count == 0 && outcomes.kind == SKY_UNSET)
        return;
    saves->errands = (sky_errands){0};
    saves->outcomes = (sky_value){0};
    for (size_t i = 0; !sim->record.plays_back && i < errands.count; i++)
        run_live(sim, &errands.items[i]);
    for (size_t i = 0; sim->record.plays_back && outcomes.kind == SKY_LIST && i < outcomes.list->count; i++)
        run_recorded(sim, sky_string_str(outcomes.list->items[i].string));
    sky_errands_free(&errands, sim->config.heap);
    sky_release(sim->config.heap, outcomes);
}

static bool keep_for_later(sky_saves *saves, const sky_json *outcome)
{
    sky_heap *heap = saves->heap;
    sky_buf text = {0};
    sky_json_write(&text, outcome);
    sky_string *string = text.failed ? NULL : sky_string_new(heap, sky_buf_str(&text));
    sky_value *list = &saves->outcomes;
    bool ok = string &&
              (list->kind == SKY_LIST ? sky_make_unique(heap, list) : sky_list_new(heap, 1, list)) &&
              sky_list_insert(heap, list->list, list->list->count, sky_string_value(string));
    sky_string_release(heap, string);
    sky_buf_free(&text);
    return ok;
}

static bool obey(sky_sim *sim, void *state, const sky_json *order, sky_error *err)
{
    (void)state;
    if (sky_order_is_sight(order))
        return sky_sight_obey(sky_saves_of(sim), order) || sky_fail_memory(err);
    if (sky_save_flag(order, SKY_ENDS_TICK))
        return keep_for_later(sky_saves_of(sim), order) || sky_fail_memory(err);
    return repeat(sim, order, err);
}

static const sky_component_def *const components[] = {&sky_persist_def};

const sky_system sky_saves_system = {
    .name = "saves",
    .components = {components, SKY_COUNT(components)},
    .builtins = &sky_save_builtins,
    .tools = &sky_save_tools,
    .state_size = sizeof(sky_saves),
    .copy = sky_saves_copy,
    .free = sky_saves_free,
    .weigh = sky_saves_weigh,
    .hash = sky_saves_hash,
    .after_tick = finish_tick,
    .obey = obey,
};
