/* The VM's life, its budget, and the limits on values. */
#include "wander/vm/vm.h"

#include <inttypes.h>

#include "base/number.h"
#include "value/print.h"
#include "wander/native/services.h"

/* Beyond this the scratch text is given back at the end of a tick. */
enum { LARGEST_KEPT_TEXT = 1 << 16 };

bool sky_vm_init(sky_vm *vm, sky_heap *heap, const sky_wander_host *host)
{
    /* Deep enough for any run, so a call never checks for room. Pages that no run reaches cost nothing. */
    size_t registers = (size_t)(SKY_MAX_CALL_DEPTH + 1) * SKY_MAX_REGISTERS;
    *vm = (sky_vm){.heap = heap,
                   .host = host,
                   .services = &sky_native_services,
                   .stack = calloc(registers, sizeof(sky_value))};
    return vm->stack != NULL;
}

void sky_vm_abandon_run(sky_vm *vm)
{
    if (vm->hold.handler)
        sky_let_go(vm->heap, vm->stack, (size_t)(vm->registers - vm->stack) + SKY_MAX_REGISTERS);
    vm->hold = (sky_hold){0};
}

void sky_vm_free(sky_vm *vm)
{
    sky_vm_abandon_run(vm);
    sky_buf_free(&vm->text);
    free(vm->stack);
    vm->stack = NULL;
}

void sky_vm_begin_tick(sky_vm *vm)
{
    vm->tick_steps = SKY_TICK_STEPS;
    vm->tick_copies = 0;
    vm->tick_overrun_reported = vm->was_starved = false;
}

void sky_vm_end_tick(sky_vm *vm)
{
    if (vm->text.capacity > LARGEST_KEPT_TEXT)
        sky_buf_free(&vm->text);
}

sky_origin sky_vm_origin(const sky_vm *vm)
{
    return *sky_origin_of(vm->script->program, vm->at);
}

bool sky_vm_fail_budget(sky_vm *vm)
{
    sky_error_set(&vm->error, SKY_ERR_BUDGET_EXCEEDED, "this run used up its %d steps", SKY_RUN_STEPS);
    return sky_hint(&vm->error,
                    "look for a loop that never ends; long work can go on after a 'wait frames 1'");
}

bool sky_vm_fail_change(sky_vm *vm, const char *verb, const char *object)
{
    return sky_vm_fail(vm, SKY_ERR_EVAL, "the expression may only read, and it would %s %s", verb, object);
}

void sky_vm_fail_destroyed(sky_vm *vm, sky_value reference)
{
    sky_error_set(&vm->error, SKY_ERR_DESTROYED_ENTITY, "entity #%" PRIu64 " no longer exists", reference.id);
    sky_error_hint(&vm->error, "test it first: if exists(e) then ... end");
}

static bool fail_size(sky_vm *vm)
{
    return sky_vm_fail(vm, SKY_ERR_MEMORY_LIMIT, "a value cannot be larger than %d MiB",
                       SKY_MAX_VALUE_SIZE >> 20);
}

bool sky_vm_afford(sky_vm *vm, size_t size)
{
    return size <= SKY_MAX_VALUE_SIZE ? sky_vm_charge(vm, size) : fail_size(vm);
}

bool sky_vm_check_large_growth(sky_vm *vm, size_t size, size_t growth, unsigned depth, sky_value item)
{
    if (growth > 0 && size + growth > SKY_MAX_VALUE_SIZE)
        return fail_size(vm);
    if (depth + sky_value_depth(item) <= SKY_MAX_VALUE_DEPTH)
        return true;
    /* The depth that a value holds can be too high after a removal, so it is measured before it is blamed. */
    if (depth + sky_value_measure_depth(item) > SKY_MAX_VALUE_DEPTH)
        return sky_vm_fail(vm, SKY_ERR_MEMORY_LIMIT, "lists and maps cannot nest more than %d deep",
                           SKY_MAX_VALUE_DEPTH);
    return sky_vm_charge(vm, sky_value_size(item));
}

bool sky_vm_admit(sky_vm *vm, size_t bytes, sky_value item)
{
    return sky_vm_check_growth(vm, vm->written_size, bytes, vm->written_depth + 1, item);
}

bool sky_vm_append(sky_vm *vm, sky_list *list, sky_value item)
{
    if (!sky_vm_check_growth(vm, list->object.size, SKY_ITEM_SIZE + sky_value_size(item), 1, item))
        return false;
    sky_list_append(list, sky_retain(item));
    return true;
}

static bool give_string(sky_vm *vm, sky_string *string, sky_value *out)
{
    if (string)
        *out = sky_string_value(string);
    return sky_vm_allocated(vm, string != NULL);
}

bool sky_vm_new_string(sky_vm *vm, sky_str text, sky_value *out)
{
    return give_string(vm, sky_string_new(vm->heap, text), out);
}

bool sky_vm_print(sky_vm *vm, sky_value value)
{
    sky_buf *text = &vm->text;
    size_t before = text->size;
    if (value.kind == SKY_STRING && before + sky_value_size(value) > SKY_MAX_VALUE_SIZE)
        return fail_size(vm);
    if (value.kind == SKY_STRING)
        sky_buf_append(text, sky_string_str(value.string));
    else
        sky_value_print(&(sky_printer){text, SKY_MAX_VALUE_SIZE, vm->host->name_of, vm->host->context},
                        value);
    if (text->size > SKY_MAX_VALUE_SIZE)
        return fail_size(vm);
    return sky_vm_allocated(vm, !text->failed) &&
           sky_vm_charge(vm, SKY_MAX(text->size - before, sky_value_size(value)));
}

bool sky_vm_join(sky_vm *vm, const sky_value *values, size_t count, sky_value *out)
{
    if (count == 2 && (values[0].kind | values[1].kind) == SKY_STRING) {
        sky_str first = sky_string_str(values[0].string), second = sky_string_str(values[1].string);
        return sky_vm_afford(vm, first.size + second.size) &&
               give_string(vm, sky_string_join(vm->heap, first, second), out);
    }
    sky_buf_clear(&vm->text);
    for (size_t i = 0; i < count; i++) {
        if (!sky_vm_print(vm, values[i]))
            return false;
    }
    return sky_vm_new_string(vm, sky_buf_str(&vm->text), out);
}

bool sky_vm_index(sky_vm *vm, double index, size_t count, size_t *place)
{
    double from_start = index < 0 ? index + (double)count : index;
    if (index != floor(index)) {
        sky_error_set(&vm->error, SKY_ERR_INDEX_OUT_OF_RANGE, "the index %s is not a whole number",
                      sky_format_general(index).text);
        return sky_hint(&vm->error, "round it with floor()");
    }
    if (!(from_start >= 0 && from_start < (double)count))
        return sky_vm_fail(vm, SKY_ERR_INDEX_OUT_OF_RANGE, "the index %s is out of range for a length of %zu",
                           sky_format_double(index).text, count);
    *place = (size_t)from_start;
    return true;
}

bool sky_vm_search(sky_vm *vm, const sky_list *list, sky_value item, size_t *place)
{
    size_t at = 0, bytes = 0;
    while (at < list->count && !sky_value_equal(list->items[at], item))
        bytes += SKY_ITEM_SIZE + sky_value_size(list->items[at++]);
    *place = at < list->count ? at : SKY_NOT_FOUND;
    return sky_vm_charge(vm, at < list->count ? bytes + sky_value_size(item) : bytes);
}

bool sky_vm_contains(sky_vm *vm, sky_value container, sky_value item, bool *found)
{
    size_t place = SKY_NOT_FOUND;
    bool ok = true;
    if (container.kind == SKY_LIST) {
        ok = sky_vm_search(vm, container.list, item, &place);
    } else if (item.kind == SKY_STRING && container.kind == SKY_MAP) {
        ok = sky_vm_charge(vm, sky_value_size(item));
        place = sky_map_find(container.map, item.string) ? 0 : SKY_NOT_FOUND;
    } else if (item.kind == SKY_STRING) {
        ok = sky_vm_charge(vm, sky_value_size(container));
        place = sky_str_find(sky_string_str(container.string), sky_string_str(item.string), 0);
    }
    *found = place != SKY_NOT_FOUND;
    return ok;
}
