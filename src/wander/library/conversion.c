/* From one kind to another. */
#include "base/number.h"
#include "wander/library/library.h"

enum { LONGEST_NUMBER = 512 };

SKY_BUILTIN(convert_str)
{
    return args[0].kind == SKY_STRING ? sky_give(result, sky_retain(args[0]))
                                      : sky_vm_join(vm, args, 1, result);
}

SKY_BUILTIN(convert_num)
{
    if (args[0].kind & SKY_NUMERIC)
        return sky_give_number(result, sky_as_number(args[0]));
    sky_str text = sky_str_of("");
    if (args[0].kind == SKY_STRING && !sky_vm_text(vm, args[0], &text))
        return false;
    text = sky_str_trim(text);
    double number;
    return text.size > LONGEST_NUMBER || !sky_parse_double(text, &number) || sky_give_number(result, number);
}

SKY_BUILTIN(convert_type_of)
{
    return sky_vm_new_string(vm, sky_str_of(sky_kind_name(args[0].kind)), result);
}

static const sky_builtin builtins[] = {
    {"str", convert_str, {{"value", SKY_ANY}}, SKY_STRING, SKY_READS_ONLY, "The value as log prints it."},
    {"num",
     convert_num,
     {{"value", SKY_ANY}},
     SKY_NUMBER | SKY_NONE,
     SKY_READS_ONLY,
     "A number, a bool or the text of a number as a number; otherwise none."},
    {"type_of",
     convert_type_of,
     {{"value", SKY_ANY}},
     SKY_STRING,
     SKY_READS_ONLY,
     "One of none, bool, number, vector, color, entity, string, list and map."},
};

const sky_builtin_group sky_conversion_builtins = {"Conversion", builtins, SKY_COUNT(builtins)};
