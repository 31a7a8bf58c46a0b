/* Sorting a list, by its items or by a key of the maps in it. */
#include "wander/library/library.h"

typedef struct entry {
    sky_value rank, item; /* borrowed from the list */
} entry;

static bool is_less(sky_value a, sky_value b)
{
    return a.kind == SKY_NUMBER ? a.number < b.number
                                : sky_str_compare(sky_string_str(a.string), sky_string_str(b.string)) < 0;
}

/* Our own merge sort, because it is stable and treats NaN alike on every system, which qsort need not. */
static void merge_sort(entry *entries, size_t count, entry *spare, bool descending)
{
    size_t half = count / 2;
    if (half == 0)
        return;
    merge_sort(entries, half, spare, descending);
    merge_sort(entries + half, count - half, spare, descending);
    memcpy(spare, entries, half * sizeof *entries);
    for (size_t left = 0, right = half, out = 0; left < half; out++) {
        bool overtakes = right < count && (descending ? is_less(spare[left].rank, entries[right].rank)
                                                      : is_less(entries[right].rank, spare[left].rank));
        entries[out] = overtakes ? entries[right++] : spare[left++];
    }
}

static bool rank_by_key(sky_vm *vm, sky_string *key, size_t index, entry *e)
{
    if (e->item.kind != SKY_MAP)
        return sky_vm_fail(vm, SKY_ERR_TYPE_MISMATCH, "sort_by needs a list of maps, and item %zu is %s",
                           index, sky_kinds_phrase(e->item.kind).text);
    const sky_value *found = sky_map_find(e->item.map, key);
    if (!found)
        return sky_vm_fail(vm, SKY_ERR_INVALID_VALUE, "item %zu has no key \"%s\" to be sorted by", index,
                           key->data);
    e->rank = *found;
    return true;
}

static bool rank(sky_vm *vm, const sky_list *list, sky_string *key, entry *entries)
{
    sky_kinds kinds = 0;
    size_t size = 0;
    for (size_t i = 0; i < list->count; i++) {
        entries[i] = (entry){list->items[i], list->items[i]};
        if (key && !rank_by_key(vm, key, i, &entries[i]))
            return false;
        kinds |= entries[i].rank.kind;
        size += SKY_ITEM_SIZE + sky_value_size(entries[i].rank) + sky_string_str(key).size;
    }
    if (list->count > 1 && kinds != SKY_NUMBER && kinds != SKY_STRING)
        return sky_vm_fail(vm, SKY_ERR_TYPE_MISMATCH,
                           key ? "the values under that key must be all numbers or all strings"
                               : "only a list of numbers or a list of strings can be sorted");
    return sky_vm_charge(vm, size);
}

bool sky_sort_list(sky_vm *vm, sky_list *list, sky_string *key, bool descending)
{
    size_t count = list->count, room = (count + count / 2) * sizeof(entry);
    if (count < (key ? 1 : 2))
        return true;
    entry *entries = sky_heap_alloc(vm->heap, room);
    if (!entries)
        return sky_vm_allocated(vm, false);
    bool ok = rank(vm, list, key, entries);
    if (ok)
        merge_sort(entries, count, entries + count, descending);
    for (size_t i = 0; ok && i < count; i++)
        list->items[i] = entries[i].item;
    sky_heap_release(vm->heap, entries, room);
    return ok;
}
