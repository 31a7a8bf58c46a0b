#include "engine/setup/entry.h"

#include <unistd.h>

#include "base/text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static void push_flag(sky_arena *arena, sky_json *args, const char *flag, const char *value)
{
    if (!value)
        return;
    sky_json_push(args, sky_json_text(arena, flag));
    sky_json_push(args, sky_json_text(arena, value));
}

/* The value, if `*word` is this flag. It may be the next word, which `*word` then becomes. */
static const char *take_flag(const sky_json **word, const char *flag)
{
    sky_str value = sky_json_str(*word);
    const bool is_joined = memchr(value.data, '=', value.size);
    if (!*word || !sky_str_is(sky_str_split(&value, "="), flag))
        return NULL;
    if (is_joined)
        return value.data;
    const sky_json *next = (*word)->next;
    if (!next || sky_json_str(next).data[0] == '-')
        return "";
    *word = next;
    return sky_json_str(next).data;
}

static bool has_scene(sky_arena *arena, const sky_server_command *command, const char *scene)
{
    return !command->project ||
           access(scene[0] == '/' ? scene : sky_arena_printf(arena, "%s/%s", command->project, scene),
                  F_OK) == 0;
}

static sky_json *arguments_of(sky_arena *arena, const sky_server_command *command, const sky_json *former)
{
    const sky_json *word = sky_json_is(former, SKY_JSON_ARRAY) ? former->first : NULL;
    const char *scene = command->scene, *socket = NULL;
    sky_json *added = sky_json_array(arena);
    for (word = sky_str_is(sky_json_str(word), "mcp") ? word->next : NULL; word; word = word->next) {
        const char *value;
        if ((value = take_flag(&word, "--scene")))
            scene = *value && has_scene(arena, command, value) ? value : scene;
        else if ((value = take_flag(&word, "--socket")) || (value = take_flag(&word, "--attach")) ||
                 (value = take_flag(&word, "--auto")))
            socket = *value ? value : socket;
        else if (!take_flag(&word, "--project") && word->kind == SKY_JSON_STRING)
            sky_json_push(added, sky_json_copy(arena, word));
    }

    sky_json *args = sky_json_array(arena);
    sky_json_push(args, sky_json_text(arena, "mcp"));
    if (command->mode)
        sky_json_push(args, sky_json_text(arena, command->mode));
    push_flag(arena, args, "--project", command->project);
    push_flag(arena, args, "--scene", sky_str_is(sky_str_of(command->mode), "--attach") ? NULL : scene);
    push_flag(arena, args, "--socket", command->mode ? socket : NULL);
    SKY_JSON_EACH(flag, added)
        sky_json_push(args, sky_json_copy(arena, flag));
    return args;
}

/* No client reads UTF-16, so it would be no help to write it. */
static bool decode(sky_buf *bytes, sky_error *err)
{
    const sky_str text = sky_buf_str(bytes);
    if (!sky_str_starts_with(text, sky_str_of("\xff\xfe")) &&
        !sky_str_starts_with(text, sky_str_of("\xfe\xff")))
        return sky_text_decode(bytes, err);
    sky_error_set(err, SKY_ERR_INVALID_ENCODING, "the text is UTF-16");
    err->line = 1;
    return sky_hint(err, "save the file as UTF-8");
}

static bool restore_mark(sky_buf *bytes, sky_error *err)
{
    const size_t size = bytes->size, mark_size = strlen(BYTE_ORDER_MARK);
    if (!sky_buf_extend(bytes, mark_size))
        return sky_fail_memory(err);
    memmove(bytes->data + mark_size, bytes->data, size);
    memcpy(bytes->data, BYTE_ORDER_MARK, mark_size);
    return true;
}

const sky_json *sky_entry_merge(sky_config_format *format, const sky_server_command *command,
                                sky_arena *arena, sky_buf *bytes, sky_error *err)
{
    const bool has_mark = sky_str_starts_with(sky_buf_str(bytes), sky_str_of(BYTE_ORDER_MARK));
    const sky_json *former;
    if (!decode(bytes, err) || !sky_config_get(format, arena, sky_buf_str(bytes), "args", &former, err))
        return NULL;
    const sky_json *program = sky_json_text(arena, command->program),
                   *args = arguments_of(arena, command, former);
    const bool ok = (!arena->failed || sky_fail_memory(err)) &&
                    sky_config_set(format, arena, bytes, "command", program, err) &&
                    sky_config_set(format, arena, bytes, "args", args, err) &&
                    (!has_mark || restore_mark(bytes, err));
    return ok ? args : NULL;
}
