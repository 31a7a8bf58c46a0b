#include "wander/native/services.h"

#include "preludes.h"
#include "value/convert.h"
#include "wander/native/native.h"

static sky_branch decide(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    if (in->op == SKY_OP_EACH_NEXT)
        return sky_run_each_next(vm, frame, in);
    return in->op >= SKY_OP_EVERY ? sky_run_timer(vm, frame, in) : sky_run_comparison(vm, frame, in);
}

static sky_outcome take_over(sky_vm *vm, sky_value *frame, const sky_instruction *in, size_t depth)
{
    static const sky_instruction start = {SKY_OP_TAKE_OVER}, caller[] = {{SKY_OP_CALL}, {SKY_OP_HAND_BACK}};
    vm->at = in;
    vm->registers = frame;
    vm->depth = depth;
    if (depth > 0)
        vm->calls[depth - 1] = caller;
    return sky_vm_execute(vm, &start);
}

static sky_outcome fail(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    sky_let_go(vm->heap, vm->stack, (size_t)(frame - vm->stack) + SKY_MAX_REGISTERS);
    vm->at = in;
    return SKY_FAILED;
}

static void destroy(sky_vm *vm, sky_object *object, sky_kind kind)
{
    sky_object_destroy(vm->heap, object, kind);
}

static bool permits(sky_vm *vm, const sky_instruction *in)
{
    vm->at = in;
    return vm->watcher->before(vm->watcher, vm) == SKY_PROCEED;
}

const struct sky_native_services sky_native_services = {
    take_over,
    fail,
    destroy,
    sky_table_search,
    sky_cue_renew,
    permits,
    sky_run_wait,
    decide,
    {
        [SKY_OP_CONTEXT] = sky_run_context,
        [SKY_OP_NEGATE] = sky_run_negate,
        [SKY_OP_ADD] = sky_run_arithmetic,
        [SKY_OP_VECTOR] = sky_run_tuple,
        [SKY_OP_VECTOR_1] = sky_run_tuple,
        [SKY_OP_COLOR] = sky_run_tuple,
        [SKY_OP_LIST] = sky_run_list,
        [SKY_OP_MAP] = sky_run_map,
        [SKY_OP_TEXT] = sky_run_text,
        [SKY_OP_MEMBER] = sky_run_member,
        [SKY_OP_FIELD] = sky_run_field,
        [SKY_OP_INDEX] = sky_run_index,
        [SKY_OP_STORE_PATH] = sky_run_store_path,
        [SKY_OP_MUTATE] = sky_run_mutate,
        [SKY_OP_PUSH] = sky_run_store_path,
        [SKY_OP_BUILTIN] = sky_run_builtin,
    },
};

void sky_put_native_facts(sky_buf *out, const sky_native_fact *facts, size_t count)
{
    sky_buf_puts(out, "enum {\n");
    for (size_t i = 0; i < count; i++)
        sky_buf_printf(out, "    %s = %zu,\n", facts[i].name, facts[i].value);
    sky_buf_puts(out, "};\n");
}

void sky_put_native_prelude(sky_buf *out)
{
    // clang-format off
#define CONSTANT(name) {#name, SKY_##name}
#define OFFSET(type, member) {#type "_" #member, offsetof(sky_##type, member)}
    static const sky_native_fact facts[] = {
        CONSTANT(NONE), CONSTANT(BOOL), CONSTANT(NUMBER), CONSTANT(VECTOR), CONSTANT(ENTITY), CONSTANT(STRING),
        CONSTANT(LIST), CONSTANT(MAP), CONSTANT(STORED), CONSTANT(COUNTED),
        CONSTANT(ITEM_SIZE), CONSTANT(MAX_VALUE_SIZE), CONSTANT(MAX_CALL_DEPTH), CONSTANT(RUN_STEPS),
        CONSTANT(LEAST_RUN_STEPS), CONSTANT(BYTES_PER_STEP),
        CONSTANT(FINISHED), CONSTANT(RETURNED), CONSTANT(CHANGING_STATE), CONSTANT(BRANCH_TAKEN),
        CONSTANT(WAITING), CONSTANT(REACHES_SCRIPT), CONSTANT(REACHES_ENTITY),
        OFFSET(vm, services), OFFSET(vm, script), OFFSET(vm, stack), OFFSET(vm, steps), OFFSET(vm, tick_steps),
        OFFSET(vm, at), OFFSET(vm, behavior), OFFSET(vm, time), OFFSET(vm, frame), OFFSET(vm, frame_shift),
        OFFSET(vm, watcher),
        OFFSET(script, vars), OFFSET(script, slots),
        OFFSET(script, self), OFFSET(script, entity), OFFSET(script, dt),
        OFFSET(script, machines), OFFSET(machine, state), OFFSET(machine, state_time),
        {"machine_size", sizeof(sky_machine)}, OFFSET(line, cue), OFFSET(line, progress),
        OFFSET(cue, script), OFFSET(cue, is_active), OFFSET(cue, epoch), OFFSET(cue, vars), OFFSET(cue, machine),
        OFFSET(vm, heap), OFFSET(heap, epoch), {"cue_size", sizeof(sky_cue)}, CONSTANT(CUES_AHEAD),
        OFFSET(object, references), OFFSET(object, size), OFFSET(stored, reading), OFFSET(object, last_slot),
        OFFSET(list, count), OFFSET(list, capacity), OFFSET(list, items), OFFSET(map, table),
        OFFSET(table, values), OFFSET(table, keys), OFFSET(table, slots),
        OFFSET(member, name), OFFSET(member, property), OFFSET(property, get),
        OFFSET(path, steps), OFFSET(path_step, member), OFFSET(call_site, call), OFFSET(call_site, of_number),
    };
#undef CONSTANT
#undef OFFSET
    // clang-format on
    static_assert(offsetof(sky_value, kind) == 12 && offsetof(sky_instruction, site) == 8,
                  "prelude.inc has these");
    sky_put_native_facts(out, facts, SKY_COUNT(facts));
    sky_buf_puts(out, sky_inc_prelude);
}
