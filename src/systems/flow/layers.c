#include "systems/flow/layers.h"

#include "base/suggest.h"
#include "base/utf8.h"
#include "sim/play.h"
#include "systems/flow/flow.h"
#include "wander/library/library.h"

enum { LAYERS = 20, ALL = (1 << LAYERS) - 1, LONGEST_NAME = 60 };

/* 0 unless the text is a number from 1 to 20. */
static uint32_t bit_of_digits(sky_str text)
{
    unsigned layer = 0;
    for (size_t i = 0; i < text.size; i++)
        layer =
            sky_is_digit(text.data[i]) && layer <= LAYERS ? 10 * layer + (unsigned)(text.data[i] - '0') : 99;
    return layer >= 1 && layer <= LAYERS ? 1U << (layer - 1) : 0;
}

static bool add_name(sky_vm *vm, sky_str name, uint32_t *mask)
{
    const uint32_t bits = sky_str_is(name, "all") ? ALL : bit_of_digits(name);
    *mask |= bits;
    if (bits || sky_str_is(name, "none"))
        return true;
    const sky_json *settings = sky_flow_settings(sky_sim_of(vm), &vm->error);
    if (!settings)
        return false;
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    SKY_JSON_EACH(layer, sky_json_get(sky_json_get(settings, "render"), "layers")) {
        if (sky_str_equal(sky_json_str(layer), name)) {
            *mask |= bit_of_digits(sky_json_key(layer));
            return true;
        }
        sky_suggest_offer(&suggestion, sky_json_str(layer));
    }
    sky_error_set(&vm->error, SKY_ERR_UNKNOWN_LAYER, "no render layer is named \"%.*s\"",
                  SKY_STR_ARG(sky_utf8_truncate(name, LONGEST_NAME)));
    if (!sky_suggest_hint(&suggestion, &vm->error))
        sky_error_hint(&vm->error, "render.layers in game.json names them");
    return false;
}

static bool add_all(sky_vm *vm, const sky_value *values, size_t count, uint32_t *mask)
{
    bool ok = sky_vm_charge(vm, count * sizeof(sky_value));
    for (const sky_value *value = values; ok && value < values + count; value++) {
        if (value->kind == SKY_STRING)
            ok = add_name(vm, sky_string_str(value->string), mask);
        else if (value->kind == SKY_LIST)
            ok = add_all(vm, value->list->items, value->list->count, mask);
        else if (value->kind == SKY_NUMBER && value->number >= 1 && value->number < LAYERS + 1)
            *mask |= 1U << ((unsigned)value->number - 1);
        else
            ok = sky_vm_fail(vm, SKY_ERR_UNKNOWN_LAYER, "a layer is a name, or a number from 1 to 20");
    }
    return ok;
}

bool sky_layer_mask_builtin(sky_vm *vm, const sky_value *args, size_t count, sky_value *result)
{
    uint32_t mask = 0;
    return add_all(vm, args, count, &mask) && sky_give_number(result, mask);
}
