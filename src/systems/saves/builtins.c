#include "sim/play.h"
#include "systems/saves/parts.h"
#include "systems/saves/sights.h"
#include "systems/saves/slots.h"
#include "wander/library/library.h"

enum { MOST_ERRANDS = 32, MOST_GLOBALS_SIZE = 4 * SKY_MAX_VALUE_SIZE };

static sky_saves *saves_of(const sky_vm *vm)
{
    return sky_saves_of(sky_sim_of(vm));
}

/* Slots */

/* Whether the slot has a save: now, or if it `foresees` once the tick's errands are done. A deletion always
 * counts at once. */
static bool holds(sky_vm *vm, sky_string *slot, bool foresees, bool *does)
{
    sky_value names;
    if (!sky_slot_check_name(sky_string_str(slot), &vm->error) ||
        !sky_vm_allocated(vm, sky_sight_get(vm, SKY_SIGHT_NAMES, &names)))
        return false;
    *does = sky_saves_get(names, slot).kind != SKY_NONE;
    sky_release(vm->heap, names);
    const sky_saves *saves = saves_of(vm);
    for (size_t i = 0; saves && i < saves->errands.count; i++) {
        const sky_errand *errand = &saves->errands.items[i];
        if (sky_string_equal(errand->slot, slot) && errand->kind != SKY_ERRAND_LOAD)
            *does = errand->kind == SKY_ERRAND_SAVE && (foresees || *does);
    }
    return true;
}

/* The same errand twice in a row is done once, so a crowd may ask for one autosave. */
static bool ask_for(sky_vm *vm, sky_errand_kind kind, sky_string *slot, sky_value meta)
{
    sky_errands *errands = &saves_of(vm)->errands;
    const size_t last = errands->count - 1;
    if (errands->count > 0 && errands->items[last].kind == kind &&
        sky_string_equal(errands->items[last].slot, slot)) {
        sky_replace(vm->heap, &errands->items[last].meta, sky_retain(meta));
        return true;
    }
    if (errands->count == MOST_ERRANDS)
        return sky_vm_fail(vm, SKY_ERR_LIMIT_EXCEEDED, "a tick saves, loads and deletes at most %d times",
                           MOST_ERRANDS);
    if (!sky_vm_allocated(vm, sky_array_push(errands, (sky_errand){kind, slot, meta, vm->script->self.id})))
        return false;
    sky_string_retain(slot);
    sky_retain(meta);
    return true;
}

SKY_BUILTIN(save_game)
{
    return sky_slot_check_name(sky_string_str(args[0].string), &vm->error) &&
           ask_for(vm, SKY_ERRAND_SAVE, args[0].string, count > 1 ? args[1] : sky_none());
}

static bool ask_if_held(sky_vm *vm, sky_errand_kind kind, sky_string *slot, sky_value *result)
{
    bool is_held;
    return holds(vm, slot, true, &is_held) && (!is_held || ask_for(vm, kind, slot, sky_none())) &&
           sky_give_bool(result, is_held);
}

SKY_BUILTIN(load_game)
{
    return ask_if_held(vm, SKY_ERRAND_LOAD, args[0].string, result);
}

SKY_BUILTIN(delete_save)
{
    return ask_if_held(vm, SKY_ERRAND_DELETE, args[0].string, result);
}

SKY_BUILTIN(has_save)
{
    bool is_held;
    return holds(vm, args[0].string, false, &is_held) && sky_give_bool(result, is_held);
}

static bool is_being_deleted(const sky_saves *saves, sky_value details)
{
    const sky_table *table = details.kind == SKY_MAP ? &details.map->table : NULL;
    bool is = false;
    for (size_t i = 0; saves && table && table->slots > 0 && i < saves->errands.count; i++)
        is |= saves->errands.items[i].kind == SKY_ERRAND_DELETE && /* the slot comes first */
              sky_value_equal(table->values[0], sky_string_value(saves->errands.items[i].slot));
    return is;
}

SKY_BUILTIN(list_saves)
{
    sky_value all;
    if (!sky_vm_allocated(vm, sky_sight_get(vm, SKY_SIGHT_DETAILS, &all)))
        return false;
    bool ok = sky_give_list(vm, all.list->count, result);
    for (size_t i = 0; ok && i < all.list->count; i++)
        ok = is_being_deleted(saves_of(vm), all.list->items[i]) ||
             sky_vm_append(vm, result->list, all.list->items[i]);
    sky_release(vm->heap, all);
    return ok;
}

/* The game's vars */

SKY_BUILTIN(game_var)
{
    sky_saves *saves = saves_of(vm);
    sky_string *name = args[0].string;
    if (!sky_vm_charge(vm, sky_value_size(args[0])))
        return false;
    if (count == 1)
        return !saves || sky_give(result, sky_retain(sky_saves_get(saves->globals, name)));
    const size_t others =
        sky_value_size(saves->globals) - sky_value_size(sky_saves_get(saves->globals, name));
    if (args[1].kind != SKY_NONE &&
        others + sky_value_size(args[0]) + sky_value_size(args[1]) > MOST_GLOBALS_SIZE)
        return sky_vm_fail(vm, SKY_ERR_MEMORY_LIMIT, "the game's vars hold at most %d MiB together",
                           MOST_GLOBALS_SIZE >> 20);
    return sky_vm_allocated(vm, sky_saves_put(vm->heap, &saves->globals, name, args[1])) &&
           sky_give(result, sky_retain(args[1]));
}

enum { B = SKY_BOOL, S = SKY_STRING };

static const sky_builtin builtins[] = {
    {"save_game",
     save_game,
     {{"slot", S}, {"meta", SKY_MAP, true}},
     SKY_NONE,
     0,
     "Saves the game at the end of the tick. `on saved` or the event \"save_failed\" follows. A slot is 1 to "
     "64 of "
     "a-z, 0-9, _ and -; `meta` is for a menu to show."},
    {"load_game",
     load_game,
     {{"slot", S}},
     B,
     0,
     "Loads a saved game at the end of the tick. `on loaded` or the event \"load_failed\" follows. False "
     "when the slot is empty."},
    {"has_save", has_save, {{"slot", S}}, B, SKY_READS_ONLY, "Whether the slot holds a saved game."},
    {"delete_save",
     delete_save,
     {{"slot", S}},
     B,
     0,
     "Empties a slot, and tells whether it held a saved game."},
    {"list_saves",
     list_saves,
     {{0}},
     SKY_LIST,
     SKY_READS_ONLY,
     "A map {slot, meta, play_time, saved_at, version, scene} for each saved game, sorted by slot."},
    {"game_var",
     game_var,
     {{"name", S}, {"value", SKY_ANY, true}},
     SKY_ANY,
     SKY_READS_WITHOUT_ARGUMENTS,
     "A var of the whole game, which outlives scenes and is in its saves. With a value, sets it; none "
     "removes it."},
};

const sky_builtin_group sky_save_builtins = {"Saved games", builtins, SKY_COUNT(builtins)};
