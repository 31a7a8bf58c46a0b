/* Methods of strings. */
#include "wander/library/library.h"

static bool change_case(sky_vm *vm, sky_value string, char (*change)(char), sky_value *result)
{
    sky_str text;
    if (!sky_vm_text(vm, string, &text) || !sky_vm_new_string(vm, text, result))
        return false;
    for (size_t i = 0; i < text.size; i++)
        result->string->data[i] = change(text.data[i]); /* nobody else has seen the new string yet */
    return true;
}

SKY_BUILTIN(string_upper)
{
    return change_case(vm, args[0], sky_upper, result);
}

SKY_BUILTIN(string_lower)
{
    return change_case(vm, args[0], sky_lower, result);
}

SKY_BUILTIN(string_trim)
{
    sky_str text;
    return sky_vm_text(vm, args[0], &text) && sky_vm_new_string(vm, sky_str_trim(text), result);
}

SKY_BUILTIN(string_starts_with)
{
    sky_str prefix;
    return sky_vm_text(vm, args[1], &prefix) &&
           sky_give_bool(result, sky_str_starts_with(sky_string_str(args[0].string), prefix));
}

SKY_BUILTIN(string_ends_with)
{
    sky_str suffix;
    return sky_vm_text(vm, args[1], &suffix) &&
           sky_give_bool(result, sky_str_ends_with(sky_string_str(args[0].string), suffix));
}

/* Walks the parts of a text between separators, or its words when the separator is empty. */
typedef struct splitter {
    sky_str text, separator;
    size_t at;
} splitter;

static bool next_part(splitter *s, sky_str *part)
{
    size_t start = s->at, end;
    if (s->separator.size > 0) {
        if (start > s->text.size)
            return false;
        end = sky_str_find(s->text, s->separator, start);
        end = SKY_MIN(end, s->text.size);
    } else {
        while (start < s->text.size && sky_is_space(s->text.data[start]))
            start++;
        for (end = start; end < s->text.size && !sky_is_space(s->text.data[end]);)
            end++;
        if (start == end)
            return false;
    }
    s->at = end + s->separator.size;
    *part = sky_str_slice(s->text, start, end);
    return true;
}

/* The number of parts and their bytes, so that a result's size is known before it is made. */
static size_t measure_parts(splitter s, size_t *bytes)
{
    size_t parts = 0;
    *bytes = 0;
    for (sky_str part; next_part(&s, &part); parts++)
        *bytes += part.size;
    return parts;
}

SKY_BUILTIN(string_split)
{
    splitter s = {.separator = count > 1 ? sky_string_str(args[1].string) : sky_str_of("")};
    if (!sky_vm_text(vm, args[0], &s.text))
        return false;
    size_t bytes, parts = measure_parts(s, &bytes);
    if (!sky_vm_afford(vm, parts * SKY_ITEM_SIZE + bytes) ||
        !sky_vm_allocated(vm, sky_list_new(vm->heap, parts, result)))
        return false;
    for (sky_str part; next_part(&s, &part);) {
        sky_value item;
        if (!sky_vm_new_string(vm, part, &item))
            return false;
        sky_list_append(result->list, item);
    }
    return true;
}

SKY_BUILTIN(string_replace)
{
    splitter s = {.separator = sky_string_str(args[1].string)};
    sky_str replacement = sky_string_str(args[2].string);
    if (s.separator.size == 0)
        return sky_give(result, sky_retain(args[0]));
    if (!sky_vm_text(vm, args[0], &s.text))
        return false;
    size_t bytes, parts = measure_parts(s, &bytes);
    if (!sky_vm_afford(vm, bytes + (parts - 1) * replacement.size))
        return false;

    sky_buf_clear(&vm->text);
    for (sky_str part; next_part(&s, &part);) {
        sky_buf_append(&vm->text, part);
        if (--parts > 0)
            sky_buf_append(&vm->text, replacement);
    }
    return sky_vm_allocated(vm, !vm->text.failed) && sky_vm_new_string(vm, sky_buf_str(&vm->text), result);
}

enum { S = SKY_STRING, PURE = SKY_READS_ONLY };

static const sky_builtin methods[] = {
    {"upper", string_upper, {{0}}, S, PURE, "With a to z as capitals.", S},
    {"lower", string_lower, {{0}}, S, PURE, "With A to Z as small letters.", S},
    {"trim", string_trim, {{0}}, S, PURE, "Without white space at either end.", S},
    {"starts_with", string_starts_with, {{"prefix", S}}, SKY_BOOL, PURE, "Whether it begins so.", S},
    {"ends_with", string_ends_with, {{"suffix", S}}, SKY_BOOL, PURE, "Whether it ends so.", S},
    {"split",
     string_split,
     {{"separator", S, true}},
     SKY_LIST,
     PURE,
     "The parts between separators, empty ones too; without a separator, the words.",
     S},
    {"replace", string_replace, {{"old", S}, {"new", S}}, S, PURE, "With every old piece replaced.", S},
};

const sky_builtin_group sky_string_methods = {"Methods of strings", methods, SKY_COUNT(methods)};
