/* Loops, timers, waits, and what a run knows of itself. */
#include "base/utf8.h"
#include "wander/vm/execute.h"

static sky_value vector_if(bool is_known, sky_vec3 vector)
{
    return is_known ? sky_vector(vector) : sky_none();
}

static sky_value context_value(const sky_vm *vm, sky_context_value which)
{
    const sky_senses *senses = &vm->senses;
    switch (which) {
    case SKY_CONTEXT_OTHER:
        return vm->other;
    case SKY_CONTEXT_TIME:
        return sky_number(vm->time);
    case SKY_CONTEXT_FRAME:
        return sky_number((double)sky_vm_game_frame(vm));
    case SKY_CONTEXT_STATE:
        return sky_script_state(vm->script, vm->behavior);
    case SKY_CONTEXT_STATE_TIME:
        return sky_number(vm->script->machines[vm->behavior].state_time);
    case SKY_CONTEXT_IMPACT:
        return sky_number(senses->has_touch ? senses->touch.impact : 0);
    case SKY_CONTEXT_CONTACT_POINT:
        return vector_if(senses->has_touch, senses->touch.point);
    case SKY_CONTEXT_CONTACT_NORMAL:
        return vector_if(senses->has_touch, senses->touch.normal);
    case SKY_CONTEXT_HIT_POINT:
        return vector_if(senses->has_hit, senses->hit_point);
    case SKY_CONTEXT_HIT_NORMAL:
        return vector_if(senses->has_hit, senses->hit_normal);
    case SKY_CONTEXT_HIT_DISTANCE:
        return senses->has_hit ? sky_number(senses->hit_distance) : sky_none();
    default:
        return sky_none();
    }
}

bool sky_run_context(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    return sky_conclude(vm, frame, in, context_value(vm, in->index));
}

static sky_branch begin_round(sky_vm *vm, const sky_instruction *in, sky_branch branch)
{
    return (vm->steps -= in->amount) >= 0 || sky_vm_fail_budget(vm) ? branch : SKY_BRANCH_FAILED;
}

sky_branch sky_run_range_start(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    sky_value *state = sky_register_at(frame, in->a);
    double start, limit, step;
    if (!sky_vm_number(vm, state[0], "the start of a range", &start) ||
        !sky_vm_number(vm, state[1], "the end of a loop", &limit) ||
        !sky_vm_number(vm, state[2], "the step of a range", &step))
        return SKY_BRANCH_FAILED;
    if (step == 0) {
        sky_error_set(&vm->error, SKY_ERR_INVALID_VALUE, "the step of a range cannot be 0");
        return SKY_BRANCH_FAILED;
    }

    /* With the limit one double further out, every range excludes it, and a round needs one test. */
    if (in->flags & SKY_INCLUSIVE)
        limit = nextafter(limit, step > 0 ? INFINITY : -INFINITY);
    state[0] = sky_number(start);
    state[3] = sky_number(start);
    state[1] = sky_number(limit);
    state[2] = sky_number(step);
    return (step > 0 ? start < limit : start > limit) ? begin_round(vm, in, SKY_BRANCH_NOT_TAKEN)
                                                      : SKY_BRANCH_TAKEN;
}

bool sky_run_each_start(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    sky_value *state = sky_register_at(frame, in->a);
    sky_kinds walkable = SKY_LIST | SKY_MAP | SKY_STRING;
    state[1] = sky_number(0);
    state[2] = sky_number(0);
    return state->kind & walkable ||
           sky_fail_kind(&vm->error, "what a for loop walks", walkable, state->kind);
}

/* Gives the next key and item of a collection, both owned, and moves the cursor. The item is unset at the
 * end. */
SKY_INLINE bool advance(sky_vm *vm, sky_value collection, size_t *cursor, sky_value *key, sky_value *item)
{
    if (collection.kind == SKY_LIST) {
        if (*cursor < collection.list->count)
            *item = sky_retain(collection.list->items[(*cursor)++]);
        return true;
    }
    if (collection.kind == SKY_MAP) {
        const sky_table *table = &collection.map->table;
        while (*cursor < table->slots && !table->keys[*cursor])
            ++*cursor;
        if (*cursor < table->slots) {
            *key = sky_retain(sky_string_value(table->keys[*cursor]));
            *item = sky_retain(table->values[(*cursor)++]);
        }
        return true;
    }
    sky_str text = sky_string_str(collection.string), rest = sky_str_slice(text, *cursor, text.size);
    size_t size = sky_utf8_offset(rest, 1);
    *cursor += size;
    return size == 0 || sky_vm_new_string(vm, sky_str_slice(rest, 0, size), item);
}

sky_branch sky_run_each_next(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    sky_value *state = sky_register_at(frame, in->a), key = state[2], item = {0};
    size_t cursor = (uint32_t)state[1].number;
    if (!advance(vm, state[0], &cursor, &key, &item))
        return SKY_BRANCH_FAILED;
    if (item.kind == SKY_UNSET)
        return SKY_BRANCH_NOT_TAKEN;
    state[1].number = (uint32_t)cursor;
    state[2].number++;

    if (in->flags & SKY_PAIRS) {
        sky_replace(vm->heap, &state[3], key);
        sky_replace(vm->heap, &state[4], item);
    } else {
        bool over_map = state->kind == SKY_MAP;
        sky_replace(vm->heap, &state[3], over_map ? key : item);
        sky_release(vm->heap, over_map ? item : key);
    }
    return begin_round(vm, in, SKY_BRANCH_TAKEN);
}

/* It jumps past its body unless it is due. */
sky_branch sky_run_timer(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    static const double spent = -1; /* an `after` that has run */
    double *elapsed = &vm->script->timers[in->amount], period;
    if (!sky_vm_number(vm, *sky_register_at(frame, in->a), "a timer's duration", &period))
        return SKY_BRANCH_FAILED;
    if (in->op == SKY_OP_EVERY && !(period > 0)) {
        sky_error_set(&vm->error, SKY_ERR_INVALID_VALUE, "'every' needs a duration above 0");
        return SKY_BRANCH_FAILED;
    }
    if (*elapsed == spent || !((*elapsed += vm->script->dt) >= period))
        return SKY_BRANCH_TAKEN;
    *elapsed = in->op == SKY_OP_EVERY ? sky_fmod(*elapsed, period) : spent;
    return SKY_BRANCH_NOT_TAKEN;
}

bool sky_run_wait(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    vm->wait_length = 0;
    if (in->b != SKY_WAIT_RETEST &&
        !sky_vm_number(vm, *sky_register_at(frame, in->a), "the length of a wait", &vm->wait_length))
        return false;
    if (!isfinite(vm->wait_length))
        return sky_vm_fail(vm, SKY_ERR_INVALID_VALUE, "the length of a wait must be finite");
    if (vm->script->wait_count < SKY_MAX_WAITS)
        return true;
    sky_error_set(&vm->error, SKY_ERR_WAIT_LIMIT, "%d runs of this script are waiting already",
                  SKY_MAX_WAITS);
    return sky_hint(&vm->error,
                    "each event or key starts a run of its own; keep a var that says the work is under way");
}
