/* Methods of lists and maps, and those that strings share with them. */
#include "base/utf8.h"
#include "wander/library/library.h"

/* Changing a list */

static bool insert_at(sky_vm *vm, sky_list *list, size_t place, sky_value item)
{
    return sky_vm_admit(vm, SKY_ITEM_SIZE + sky_value_size(item), item) &&
           sky_vm_charge(vm, (list->count - place) * SKY_ITEM_SIZE) &&
           sky_vm_allocated(vm, sky_list_insert(vm->heap, list, place, item));
}

static bool remove_at(sky_vm *vm, sky_list *list, size_t place, sky_value *removed)
{
    return sky_vm_charge(vm, (list->count - place) * SKY_ITEM_SIZE) &&
           sky_give(removed, sky_list_remove(list, place));
}

SKY_MUTATOR(list_push)
{
    return insert_at(vm, receiver.list, receiver.list->count, args[0]);
}

SKY_MUTATOR(list_insert)
{
    size_t place = receiver.list->count;
    return (args[0].number == (double)place ||
            sky_vm_index(vm, args[0].number, receiver.list->count, &place)) &&
           insert_at(vm, receiver.list, place, args[1]);
}

SKY_MUTATOR(list_pop)
{
    if (receiver.list->count == 0)
        return sky_vm_fail(vm, SKY_ERR_INDEX_OUT_OF_RANGE, "an empty list has nothing to pop");
    return remove_at(vm, receiver.list, receiver.list->count - 1, result);
}

SKY_MUTATOR(list_remove_at)
{
    size_t place = 0;
    return sky_vm_index(vm, args[0].number, receiver.list->count, &place) &&
           remove_at(vm, receiver.list, place, result);
}

SKY_MUTATOR(list_reverse)
{
    sky_value *items = receiver.list->items;
    size_t length = receiver.list->count;
    if (!sky_vm_charge(vm, length * SKY_ITEM_SIZE))
        return false;
    for (size_t i = 0; i < length / 2; i++) {
        sky_value first = items[i];
        items[i] = items[length - 1 - i];
        items[length - 1 - i] = first;
    }
    return true;
}

SKY_MUTATOR(list_sort)
{
    return sky_sort_list(vm, receiver.list, NULL, false);
}

SKY_MUTATOR(list_sort_by)
{
    return sky_sort_list(vm, receiver.list, args[0].string, count > 1 && sky_vm_truth(vm, args[1])) &&
           sky_give(result, sky_retain(receiver));
}

/* Reading a list */

bool sky_give_items(sky_vm *vm, const sky_list *list, size_t from, size_t to, sky_value *result)
{
    if (!sky_give_list(vm, to - from, result))
        return false;
    for (size_t i = from; i < to; i++)
        sky_list_append(result->list, sky_retain(list->items[i]));
    return true;
}

SKY_BUILTIN(list_sorted)
{
    return sky_give_items(vm, args[0].list, 0, args[0].list->count, result) &&
           sky_sort_list(vm, result->list, NULL, false);
}

SKY_BUILTIN(list_first)
{
    return args[0].list->count == 0 || sky_give(result, sky_retain(args[0].list->items[0]));
}

SKY_BUILTIN(list_last)
{
    const sky_list *list = args[0].list;
    return list->count == 0 || sky_give(result, sky_retain(list->items[list->count - 1]));
}

SKY_BUILTIN(list_sum)
{
    const sky_list *list = args[0].list;
    double sum = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].kind != SKY_NUMBER)
            return sky_fail_kind(&vm->error, "each item of a sum", SKY_NUMBER, list->items[i].kind);
        sum += list->items[i].number;
    }
    return sky_vm_charge(vm, list->object.size) && sky_give_number(result, sum);
}

SKY_BUILTIN(list_join)
{
    const sky_list *list = args[0].list;
    size_t overhead = 0; /* of the pieces that are too short to cost a step alone */
    sky_buf_clear(&vm->text);
    for (uint32_t i = 0; i < list->count; i++) {
        size_t before = vm->text.size;
        if ((i > 0 && count > 1 && !sky_vm_print(vm, args[1])) || !sky_vm_print(vm, list->items[i]))
            return false;
        overhead += SKY_ITEM_SIZE + (vm->text.size - before) % SKY_BYTES_PER_STEP;
    }
    return sky_vm_charge(vm, overhead) && sky_vm_new_string(vm, sky_buf_str(&vm->text), result);
}

/* Maps */

static bool list_entries(sky_vm *vm, const sky_table *table, bool keys, sky_value *result)
{
    if (!sky_give_list(vm, table->count, result))
        return false;
    SKY_TABLE_EACH(slot, table)
        sky_list_append(result->list,
                        sky_retain(keys ? sky_string_value(table->keys[slot]) : table->values[slot]));
    return true;
}

SKY_BUILTIN(map_keys)
{
    return list_entries(vm, &args[0].map->table, true, result);
}

SKY_BUILTIN(map_values)
{
    return list_entries(vm, &args[0].map->table, false, result);
}

SKY_BUILTIN(map_get)
{
    const sky_value *found = sky_map_find(args[0].map, args[1].string);
    return sky_vm_charge(vm, sky_value_size(args[1])) &&
           sky_give(result, sky_retain(found       ? *found
                                       : count > 2 ? args[2]
                                                   : sky_none()));
}

SKY_MUTATOR(map_set)
{
    const sky_value *old = sky_map_find(receiver.map, args[0].string);
    size_t added = sky_value_size(args[1]) + (old ? 0 : SKY_ITEM_SIZE + sky_value_size(args[0]));
    size_t freed = old ? sky_value_size(*old) : 0;
    return sky_vm_admit(vm, added > freed ? added - freed : 0, args[1]) &&
           sky_vm_charge(vm, sky_value_size(args[0])) &&
           sky_vm_allocated(vm, sky_map_set(vm->heap, receiver.map, args[0].string, args[1]));
}

/* Several kinds */

SKY_MUTATOR(collection_remove)
{
    if (receiver.kind == SKY_MAP) {
        return sky_vm_charge(vm, sky_value_size(args[0])) &&
               sky_give_bool(result, args[0].kind == SKY_STRING &&
                                         sky_map_remove(vm->heap, receiver.map, args[0].string));
    }
    size_t place;
    sky_value removed = sky_none();
    if (!sky_vm_search(vm, receiver.list, args[0], &place) ||
        (place != SKY_NOT_FOUND && !remove_at(vm, receiver.list, place, &removed)))
        return false;
    sky_release(vm->heap, removed);
    return sky_give_bool(result, place != SKY_NOT_FOUND);
}

SKY_MUTATOR(collection_clear)
{
    sky_collection_clear(vm->heap, receiver);
    return true;
}

SKY_BUILTIN(collection_contains)
{
    bool found;
    return sky_vm_contains(vm, args[0], args[1], &found) && sky_give_bool(result, found);
}

SKY_BUILTIN(collection_is_empty)
{
    return sky_give_bool(result, !sky_is_truthy(args[0]));
}

static size_t slice_bound(double index, size_t length)
{
    double from_start = floor(index) + (index < 0 ? (double)length : 0);
    return from_start > 0 ? (size_t)SKY_MIN(from_start, (double)length) : 0;
}

SKY_BUILTIN(sequence_slice)
{
    size_t length = args[0].kind == SKY_LIST ? args[0].list->count : args[0].string->length;
    size_t from = slice_bound(args[1].number, length),
           to = count > 2 ? slice_bound(args[2].number, length) : length;
    to = SKY_MAX(from, to);
    if (args[0].kind == SKY_LIST)
        return sky_give_items(vm, args[0].list, from, to, result);

    sky_str text = sky_string_str(args[0].string);
    bool ascii = length == text.size;
    sky_str part = ascii ? sky_str_slice(text, from, to)
                         : sky_str_slice(text, sky_utf8_offset(text, from), sky_utf8_offset(text, to));
    return sky_vm_charge(vm, ascii ? part.size : (size_t)(part.data - text.data) + part.size) &&
           sky_vm_new_string(vm, part, result);
}

SKY_BUILTIN(sequence_index_of)
{
    size_t place = SKY_NOT_FOUND;
    sky_str text;
    if (args[0].kind == SKY_LIST) {
        if (!sky_vm_search(vm, args[0].list, args[1], &place))
            return false;
    } else if (args[1].kind == SKY_STRING) {
        if (!sky_vm_text(vm, args[0], &text))
            return false;
        place = sky_str_find(text, sky_string_str(args[1].string), 0);
        place = place == SKY_NOT_FOUND ? place : sky_utf8_count(sky_str_slice(text, 0, place));
    }
    return sky_give_number(result, place == SKY_NOT_FOUND ? -1 : (double)place);
}

enum {
    N = SKY_NUMBER,
    B = SKY_BOOL,
    S = SKY_STRING,
    L = SKY_LIST,
    M = SKY_MAP,
    ANY = SKY_ANY,
    PURE = SKY_READS_ONLY
};

static const sky_builtin methods[] = {
    {"push", NULL, {{"item", ANY}}, SKY_NONE, 0, "Adds an item at the end.", L, list_push},
    {"pop", NULL, {{0}}, ANY, 0, "Takes the last item out. The list must have one.", L, list_pop},
    {"insert",
     NULL,
     {{"index", N}, {"item", ANY}},
     SKY_NONE,
     0,
     "Adds an item before an index, which may be the length.",
     L,
     list_insert},
    {"remove_at", NULL, {{"index", N}}, ANY, 0, "Takes out the item at an index.", L, list_remove_at},
    {"reverse", NULL, {{0}}, SKY_NONE, 0, "Turns the list around.", L, list_reverse},
    {"sort",
     NULL,
     {{0}},
     SKY_NONE,
     0,
     "Puts numbers, or strings by their bytes, in rising order.",
     L,
     list_sort},
    {"sort_by",
     NULL,
     {{"key", S}, {"descending", B, true}},
     L,
     0,
     "Puts maps in order of the number or string under a key, and gives the list. Ties keep their order.",
     L,
     list_sort_by},
    {"sorted", list_sorted, {{0}}, L, PURE, "A sorted copy.", L},
    {"first", list_first, {{0}}, ANY, PURE, "The first item, or none.", L},
    {"last", list_last, {{0}}, ANY, PURE, "The last item, or none.", L},
    {"sum", list_sum, {{0}}, N, PURE, "The total of a list of numbers.", L},
    {"join", list_join, {{"separator", S, true}}, S, PURE, "The items, printed one after another.", L},
    {"keys", map_keys, {{0}}, L, PURE, "The keys, in the order they were added.", M},
    {"values", map_values, {{0}}, L, PURE, "The values, in the same order.", M},
    {"has",
     collection_contains,
     {{"key", S}},
     B,
     PURE,
     "Whether the key is there, even with the value none.",
     M},
    {"get",
     map_get,
     {{"key", S}, {"default", ANY, true}},
     ANY,
     PURE,
     "A key's value, or the default when the key is absent.",
     M},
    {"set", NULL, {{"key", S}, {"value", ANY}}, SKY_NONE, 0, "The same as map[key] = value.", M, map_set},
    {"remove",
     NULL,
     {{"item", ANY}},
     B,
     0,
     "Drops the first equal item, or a key, and tells whether there was one.",
     L | M,
     collection_remove},
    {"clear", NULL, {{0}}, SKY_NONE, 0, "Drops everything.", L | M, collection_clear},
    {"contains",
     collection_contains,
     {{"item", ANY}},
     B,
     PURE,
     "Whether it holds this item, key or piece of text.",
     L | M | S},
    {"is_empty", collection_is_empty, {{0}}, B, PURE, "Whether it holds nothing.", L | M | S},
    {"slice",
     sequence_slice,
     {{"from", N}, {"to", N, true}},
     L | S,
     PURE,
     "The part from one index up to another. Negative ones count from the end.",
     L | S},
    {"index_of",
     sequence_index_of,
     {{"item", ANY}},
     N,
     PURE,
     "Where an item or a piece of text first occurs, or -1.",
     L | S},
};

const sky_builtin_group sky_collection_methods = {"Methods of lists and maps", methods, SKY_COUNT(methods)};
