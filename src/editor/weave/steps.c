#include "editor/weave/steps.h"

#include <stdio.h>

#include "base/utf8.h"

void sky_weave_tell(sky_weave_steps *steps, sky_weave_step_kind kind, const char *format, ...)
{
    size_t place = SKY_MIN(steps->count, SKY_MOST_WEAVE_STEPS - 1);
    steps->count++;
    steps->items[place].kind = kind;
    char *text = steps->items[place].text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, SKY_WEAVE_STEP_BYTES, format, arguments);
    va_end(arguments);

    for (size_t size = strlen(text), at = 0; at < size;) {
        size_t length = sky_utf8_sequence((sky_str){text + at, size - at});
        if (length == 0 || (unsigned char)text[at] < ' ')
            text[at] = ' ';
        at += SKY_MAX(length, 1);
    }
}

void sky_weave_tell_error(sky_weave_steps *steps, const sky_error *err)
{
    sky_str message = sky_str_of(err->message);
    message.size -= sky_str_ends_with(message, sky_str_of("."));
    sky_weave_tell(steps, SKY_WEAVE_FAIL, "Stopped: %.*s.%s%s%s", SKY_STR_ARG(message),
                   *err->hint ? " Hint: " : "", err->hint, *err->hint ? "." : "");
}

sky_json *sky_weave_steps_json(const sky_weave_steps *steps, sky_arena *arena)
{
    static const char *const kinds[] = {
        [SKY_WEAVE_NOTE] = "note", [SKY_WEAVE_PASS] = "pass", [SKY_WEAVE_FAIL] = "fail"};
    sky_json *list = sky_json_array(arena);
    for (size_t i = 0; i < SKY_MIN(steps->count, SKY_MOST_WEAVE_STEPS); i++) {
        sky_json *step = sky_json_push(list, sky_json_object(arena));
        sky_json_add(step, "kind", sky_json_text(arena, kinds[steps->items[i].kind]));
        sky_json_add(step, "text", sky_json_text(arena, steps->items[i].text));
    }
    return list;
}
