/* What scripts can ask of the input. */
#include "sim/play.h"
#include "wander/library/library.h"

static bool has_key(const sky_key_set *set, const sky_string *name)
{
    sky_key_name storage;
    return name->object.size <= SKY_LONGEST_KEY_NAME &&
           sky_key_set_has(set, sky_key_fold(sky_string_str(name), &storage));
}

SKY_BUILTIN(input_key)
{
    return sky_give_bool(result, has_key(&sky_sim_of(vm)->input.devices.held, args[0].string));
}

SKY_BUILTIN(input_key_pressed)
{
    return sky_give_bool(result, has_key(&sky_sim_of(vm)->input.devices.pressed, args[0].string));
}

static const sky_builtin builtins[] = {
    {"key",
     input_key,
     {{"name", SKY_STRING}},
     SKY_BOOL,
     SKY_READS_ONLY,
     "Whether a key is held: \"w\", \"space\", \"left\" and so on, in any case."},
    {"key_pressed",
     input_key_pressed,
     {{"name", SKY_STRING}},
     SKY_BOOL,
     SKY_READS_ONLY,
     "Whether a key went down for this tick."},
};

const sky_builtin_group sky_input_builtins = {"Input", builtins, SKY_COUNT(builtins)};
