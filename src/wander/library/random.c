/* Randomness. Games rely on how many numbers each of these draws, and on its rounding. */
#include "wander/library/library.h"

SKY_BUILTIN(random_number)
{
    double draw = sky_random_unit(&vm->random);
    if (count == 2)
        return sky_give_number(result, args[0].number + (args[1].number - args[0].number) * draw);
    return sky_give_number(result, count == 1 ? draw * args[0].number : draw);
}

SKY_BUILTIN(random_int)
{
    double low = ceil(SKY_MIN(args[0].number, args[1].number)),
           high = floor(SKY_MAX(args[0].number, args[1].number));
    if (high < low)
        return sky_give_number(result, low);
    double choices = high - low + 1, chosen = floor(sky_random_unit(&vm->random) * choices);
    return sky_give_number(result, low + SKY_MIN(chosen, choices - 1));
}

SKY_BUILTIN(random_chance)
{
    return sky_give_bool(result, sky_random_unit(&vm->random) < args[0].number);
}

static size_t draw_index(sky_vm *vm, size_t count)
{
    size_t index = (size_t)(sky_random_unit(&vm->random) * (float)count);
    return SKY_MIN(index, count - 1);
}

SKY_BUILTIN(random_pick)
{
    const sky_list *list = args[0].list;
    return list->count == 0 || sky_give(result, sky_retain(list->items[draw_index(vm, list->count)]));
}

SKY_BUILTIN(random_shuffle)
{
    if (!sky_give_items(vm, args[0].list, 0, args[0].list->count, result))
        return false;
    sky_value *items = result->list->items;
    for (size_t left = result->list->count; left > 1; left--) {
        size_t chosen = draw_index(vm, left);
        sky_value last = items[left - 1];
        items[left - 1] = items[chosen];
        items[chosen] = last;
    }
    return true;
}

enum { N = SKY_NUMBER };

static const sky_builtin builtins[] = {
    {"random",
     random_number,
     {{"a", N, true}, {"b", N, true}},
     N,
     0,
     "A number in 0..1, in 0..a, or in a..b; never the upper end."},
    {"random_int", random_int, {{"a", N}, {"b", N}}, N, 0, "A whole number from a through b."},
    {"chance", random_chance, {{"probability", N}}, SKY_BOOL, 0, "True that share of the time."},
    {"pick", random_pick, {{"items", SKY_LIST}}, SKY_ANY, 0, "One of the items; none from an empty list."},
    {"shuffle", random_shuffle, {{"items", SKY_LIST}}, SKY_LIST, 0, "A copy of the list in a random order."},
};

const sky_builtin_group sky_random_builtins = {"Random", builtins, SKY_COUNT(builtins)};
