/* The small steps that the interpreter takes without a call. Only interpret.c includes this. */
#pragma once
#include "wander/vm/execute.h"
#include "wander/vm/lanes.h"

/* Values move as two words and never as one 16-byte block: a wide load of two narrow stores stalls. */
static inline sky_value load(const sky_value *from)
{
    return (sky_value){.bits = from->bits, .tail = from->tail};
}

static inline void store(sky_value *to, sky_value value)
{
    sky_value_store(to, value);
}

/* Writes a register or a var, taking `value` and letting go of what was there. */
SKY_INLINE void put(sky_vm *vm, sky_value *to, sky_value value)
{
    if (SKY_UNLIKELY(to->kind & SKY_COUNTED))
        sky_release(vm->heap, *to);
    store(to, value);
}

/* A register that gets a number has mostly held one before, and then its kind needs no store. */
SKY_INLINE void put_number(sky_vm *vm, sky_value *to, double number)
{
    if (SKY_LIKELY(to->kind == SKY_NUMBER))
        to->number = number;
    else
        put(vm, to, sky_number(number));
}

static inline void put_vector(sky_vm *vm, sky_value *to, sky_lanes lanes)
{
    if (SKY_UNLIKELY(to->kind & SKY_COUNTED))
        sky_release(vm->heap, *to);
    sky_store_lanes(to, lanes);
}

/* Moves a value out of a register that is done with it. */
static inline sky_value take(sky_value *from)
{
    sky_value value = load(from);
    if (SKY_UNLIKELY(value.kind & SKY_COUNTED))
        store(from, sky_none());
    return value;
}

static inline sky_vec3 vector_with(const sky_instruction *in, float part)
{
    float first = in->others[0], second = in->others[1];
    return in->c == 0   ? (sky_vec3){part, first, second}
           : in->c == 1 ? (sky_vec3){first, part, second}
                        : (sky_vec3){first, second, part};
}

/* Adding 2^52 leaves a whole number in the low bits, which is quicker than to convert it there and back. It
 * takes -0 for none. */
SKY_INLINE bool is_whole_below(double number, uint64_t limit, uint64_t *whole)
{
    double shifted = number + 0x1p52;
    *whole = sky_number(shifted).bits - sky_number(0x1p52).bits;
    return SKY_LIKELY(*whole < limit) &&
           SKY_LIKELY(sky_number(shifted - 0x1p52).bits == sky_number(number).bits);
}

/* `b` is not 0. */
SKY_INLINE double modulo(double a, double b)
{
    uint64_t whole_a, whole_b;
    if (is_whole_below(a, UINT32_MAX, &whole_a) && is_whole_below(b, UINT32_MAX, &whole_b))
        return (uint32_t)whole_a % (uint32_t)whole_b;
    return fmod(a, b);
}

/* The item that a number names in a list, when that takes no counting from the end. */
SKY_INLINE sky_value *plain_item(const sky_value *list, const sky_value *index)
{
    uint64_t place;
    bool is_there = SKY_LIKELY(list->kind == SKY_LIST) && SKY_LIKELY(index->kind == SKY_NUMBER) &&
                    is_whole_below(index->number, list->list->count, &place);
    return is_there ? &list->list->items[place] : NULL;
}

/* The value of a map's key, when the map is small and holds that very string. */
static inline sky_value *plain_member(const sky_value *map, const sky_member *member)
{
    if (map->kind != SKY_MAP)
        return NULL;
    const sky_table *table = &map->map->table;
    for (uint32_t slot = 0; slot < SKY_MIN(table->slots, 8); slot++) {
        if (table->keys[slot] == member->name)
            return &table->values[slot];
    }
    return NULL;
}

/* Whether this is a map, and a key that costs no step to look up in it. */
static inline bool can_look_up(const sky_value *map, const sky_value *key)
{
    return map->kind == SKY_MAP && key->kind == SKY_STRING && key->object->size < SKY_BYTES_PER_STEP;
}

/* The key's value, or NULL. */
SKY_INLINE sky_value *look_up(const sky_value *map, const sky_value *key)
{
    const sky_table *table = &map->map->table;
    uint32_t slot = sky_table_find(table, key->string);
    return slot == SKY_NO_SLOT ? NULL : &table->values[slot];
}

SKY_INLINE sky_value *plain_place_at(const sky_value *collection, const sky_value *index)
{
    return SKY_UNLIKELY(can_look_up(collection, index)) ? look_up(collection, index)
                                                        : plain_item(collection, index);
}

/* The place that a one-step path names, when a value that is not counted can go there without more ado. */
SKY_INLINE sky_value *plain_place(const sky_value *root, sky_value *frame, const sky_path *path)
{
    const sky_path_step *step = path->steps;
    if (path->step_count != 1)
        return NULL;
    sky_value *place = step->member ? plain_member(root, step->member)
                                    : plain_place_at(root, sky_register_at(frame, step->index));
    return place && root->object->references == 1 && !(place->kind & SKY_COUNTED) ? place : NULL;
}

static inline bool has_room(const sky_value *list)
{
    return list->kind == SKY_LIST && list->object->references == 1 &&
           list->list->count < list->list->capacity &&
           list->object->size + SKY_ITEM_SIZE <= SKY_MAX_VALUE_SIZE;
}

static inline bool accepts_three(const sky_call_site *site, const sky_value args[3])
{
    return args[0].kind & site->accepts[0] && args[1].kind & site->accepts[1] &&
           args[2].kind & site->accepts[2];
}

/* Where the script's vars are for now: whatever adds one may move them. A probe may have none. */
static inline sky_value *vars_of(const sky_script *script)
{
    return script->vars ? script->vars->values : NULL;
}

/* After a run in a line. Makes ready for the next script, unless there is none or the tick has no steps. */
SKY_INLINE bool move_along(sky_vm *vm, sky_line *line)
{
    sky_cue *cue = line->cue;
    int64_t left = vm->tick_steps - sky_steps_of_run(vm, line->handler);
    if (left <= 0 || !sky_cue_follows(cue + 1, vm->heap))
        return false;
    cue->machine.state_time += line->dt;
    line->cue = ++cue;
    vm->tick_steps = left;
    vm->steps = SKY_RUN_STEPS;
    vm->script = cue->script;
    sky_prefetch_cues(cue, line->reach);
    return true;
}
