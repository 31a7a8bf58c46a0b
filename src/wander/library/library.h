/* The builtins that need no scene, and the shorthands for writing more. */
#pragma once
#include "wander/vm/lanes.h"
#include "wander/vm/vm.h"

extern const sky_builtin_group sky_math_builtins, sky_vector_builtins, sky_random_builtins,
    sky_conversion_builtins, sky_collection_methods, sky_string_methods;

#define SKY_UNUSED __attribute__((unused))

/* The head of a sky_builtin_fn, and of a sky_mutator_fn. */
#define SKY_BUILTIN(name) \
    static bool name(sky_vm *vm SKY_UNUSED, const sky_value *args SKY_UNUSED, size_t count SKY_UNUSED, \
                     sky_value *result SKY_UNUSED)
#define SKY_MUTATOR(name) \
    static bool name(sky_vm *vm SKY_UNUSED, sky_value receiver, const sky_value *args SKY_UNUSED, \
                     size_t count SKY_UNUSED, sky_value *result SKY_UNUSED)

/* For `return sky_give(result, value)`. It takes the value. */
static inline bool sky_give(sky_value *result, sky_value value)
{
    *result = value;
    return true;
}

static inline bool sky_give_number(sky_value *result, double number)
{
    return sky_give(result, sky_number(number));
}

static inline bool sky_give_bool(sky_value *result, bool truth)
{
    return sky_give(result, sky_bool(truth));
}

static inline bool sky_give_vector(sky_value *result, sky_vec3 vector)
{
    sky_store_lanes(result, sky_lanes_of(vector));
    return true;
}

/* Gives an empty list with room for `count` items, having paid for them. */
static inline bool sky_give_list(sky_vm *vm, size_t count, sky_value *result)
{
    return sky_vm_afford(vm, count * SKY_ITEM_SIZE) &&
           sky_vm_allocated(vm, sky_list_new(vm->heap, count, result));
}

/* Gives a new list of the items from `from` up to `to`. */
bool sky_give_items(sky_vm *vm, const sky_list *list, size_t from, size_t to, sky_value *result);

/* Sorts in place and keeps the order of ties: by the items, or unless `key` is NULL by that key of each. */
bool sky_sort_list(sky_vm *vm, sky_list *list, sky_string *key, bool descending);

/* A string argument's text, having paid for reading it. */
static inline bool sky_vm_text(sky_vm *vm, sky_value string, sky_str *text)
{
    *text = sky_string_str(string.string);
    return sky_vm_charge(vm, text->size);
}
