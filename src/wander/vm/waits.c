#include "wander/vm/waits.h"

#include "value/convert.h"
#include "wander/vm/execute.h"

static size_t size_of(const sky_wait *wait)
{
    return sizeof(sky_wait) + wait->at->c * sizeof(sky_value) +
           (wait->has_touch ? sizeof(sky_contact_facts) : 0);
}

sky_wait *sky_wait_create(sky_heap *heap, const sky_handler *handler, const sky_instruction *at)
{
    const sky_wait head = {
        .handler = handler, .at = at, .has_touch = sky_trigger_is_contact(handler->declaration->trigger)};
    sky_wait *wait = sky_heap_alloc(heap, size_of(&head));
    if (wait)
        *wait = head;
    return wait;
}

static void move_registers(sky_value *to, sky_value *from, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        to[i] = from[i];
        from[i] = sky_none();
    }
}

bool sky_waits_suspend(sky_vm *vm, const sky_handler *handler)
{
    sky_wait *wait = sky_wait_create(vm->heap, handler, vm->at);
    if (!wait) {
        sky_let_go(vm->heap, vm->stack, vm->at->c);
        return sky_fail_memory(&vm->error);
    }
    wait->remaining = vm->wait_length;
    wait->other = vm->other;
    if (wait->has_touch)
        *sky_wait_touch(wait) = vm->senses.touch;
    move_registers(wait->registers, vm->stack, wait->at->c);

    sky_wait **link = &vm->script->waits;
    while (*link)
        link = &(*link)->next;
    *link = wait;
    vm->script->wait_count++;
    return true;
}

void sky_waits_restore(sky_vm *vm, sky_script *script, sky_wait *wait)
{
    move_registers(vm->stack, wait->registers, wait->at->c);
    wait->due = false;
    script->wait_count--;
}

static void discard(sky_script *script, sky_wait **link)
{
    sky_heap *heap = script->program->heap;
    sky_wait *wait = *link;
    *link = wait->next;
    sky_let_go(heap, wait->registers, wait->at->c);
    sky_heap_release(heap, wait, size_of(wait));
}

bool sky_waits_release(sky_vm *vm, sky_script *script, sky_wait *wait, bool waits_again)
{
    if (waits_again && vm->at == wait->at && wait->at->b == SKY_WAIT_RETEST) {
        move_registers(wait->registers, vm->stack, wait->at->c);
        script->wait_count++;
        return true;
    }
    sky_wait **link = &script->waits;
    while (*link != wait)
        link = &(*link)->next;
    discard(script, link);
    return false;
}

bool sky_waits_copy(sky_script *to, const sky_script *from)
{
    sky_wait **link = &to->waits;
    *link = NULL;
    SKY_EACH(wait, from->waits) {
        sky_wait *copy = *link = sky_heap_alloc(to->program->heap, size_of(wait));
        if (!copy)
            return false;
        memcpy(copy, wait, size_of(wait));
        for (size_t i = 0; i < wait->at->c; i++)
            sky_retain(copy->registers[i]);
        link = &copy->next;
        *link = NULL;
    }
    return true;
}

bool sky_waits_include(const sky_script *script, const sky_handler *handler)
{
    const sky_wait *wait = script->waits;
    while (wait && wait->handler != handler)
        wait = wait->next;
    return wait != NULL;
}

void sky_waits_cancel_state(sky_script *script, uint32_t behavior)
{
    int32_t state = script->machines[behavior].state;
    for (sky_wait **link = &script->waits; *link && state != SKY_NO_STATE;) {
        const sky_handler *handler = (*link)->handler;
        if (handler->behavior == behavior && handler->state == state) {
            discard(script, link);
            script->wait_count--;
        } else {
            link = &(*link)->next;
        }
    }
}

void sky_waits_cancel_all(sky_script *script)
{
    while (script->waits)
        discard(script, &script->waits);
    script->wait_count = 0;
}

void sky_contact_facts_hash(const sky_contact_facts *touch, sky_hasher *hasher)
{
    sky_value_hash(hasher, sky_vector(touch->point));
    sky_value_hash(hasher, sky_vector(touch->normal));
    sky_hash_number(hasher, touch->impact);
}

void sky_waits_hash(const sky_script *script, sky_hasher *hasher)
{
    sky_hash_uint(hasher, script->wait_count);
    SKY_EACH(wait, script->waits) {
        sky_hash_uint(hasher, wait->at->amount);
        sky_hash_number(hasher, wait->remaining);
        sky_value_hash(hasher, wait->other);
        if (wait->has_touch)
            sky_contact_facts_hash(sky_wait_touch(wait), hasher);
        for (size_t i = 0; i < wait->at->c; i++)
            sky_value_hash(hasher, wait->registers[i]);
    }
}
