/* What a handler has at hand: its checked arguments, and ways to answer. */
#include "tools/tool.h"

#include "tools/dispatch.h"
#include "tools/params.h"
#include "tools/request.h"

/* A list stops short of the limits, to leave room for its last words and for warnings. */
enum { LIST_MAX_BYTES = SKY_TEXT_MAX_BYTES - 1536, LIST_MAX_LINES = SKY_TEXT_MAX_LINES - 20 };

static const sky_param *declared(const sky_call *call, const char *name)
{
    sky_param_list params = sky_tool_params(call->tool);
    const sky_param *param = sky_params_find(&params, sky_str_of(name));
    assert(param);
    return param;
}

const sky_json *sky_arg_json(const sky_call *call, const char *name)
{
    assert(declared(call, name));
    return sky_json_get(call->args, name);
}

bool sky_arg_given(const sky_call *call, const char *name)
{
    return sky_arg_json(call, name) != NULL;
}

bool sky_arg_bool(const sky_call *call, const char *name)
{
    const sky_json *json = sky_arg_json(call, name);
    return json ? json->boolean : declared(call, name)->fallback != 0;
}

double sky_arg_number(const sky_call *call, const char *name)
{
    const sky_json *json = sky_arg_json(call, name);
    return json ? json->number : declared(call, name)->fallback;
}

int64_t sky_arg_int(const sky_call *call, const char *name)
{
    return (int64_t)sky_arg_number(call, name);
}

sky_str sky_arg_string(const sky_call *call, const char *name)
{
    return sky_json_str(sky_arg_json(call, name));
}

sky_vec3 sky_arg_vec3(const sky_call *call, const char *name)
{
    const sky_json *x = sky_json_first(sky_arg_json(call, name));
    if (!x)
        return (sky_vec3){0, 0, 0};
    return (sky_vec3){(float)x->number, (float)x->next->number, (float)x->next->next->number};
}

size_t sky_arg_choice(const sky_call *call, const char *name)
{
    sky_str text = sky_arg_string(call, name);
    const char *const *choices = declared(call, name)->choices;
    for (size_t i = 0; choices[i]; i++)
        if (sky_str_is(text, choices[i]))
            return i;
    return 0;
}

static sky_entity *entity_of(const sky_call *call, const sky_json *json)
{
    sky_id id = 0;
    return json && sky_json_to_uint64(json, &id) && id ? sky_scene_get(call->scene, id) : NULL;
}

sky_entity *sky_arg_entity(const sky_call *call, const char *name)
{
    return entity_of(call, sky_arg_json(call, name));
}

sky_entity_list sky_arg_entities(const sky_call *call, const char *name)
{
    const sky_json *ids = sky_arg_json(call, name);
    sky_entity **entities =
        sky_json_first(ids) ? sky_arena_array(call->arena, sky_entity *, ids->size) : NULL;
    size_t count = 0;
    if (entities)
        SKY_JSON_EACH(id, ids)
            entities[count++] = entity_of(call, id);
    return (sky_entity_list){entities, count};
}

void sky_say(sky_call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sky_buf_vprintf(&call->text, format, arguments);
    va_end(arguments);
    sky_buf_put(&call->text, '\n');
}

bool sky_say_item(sky_call *call, const char *format, ...)
{
    if (call->list_is_full)
        return false;
    size_t start = call->text.size;
    va_list arguments;
    va_start(arguments, format);
    sky_buf_vprintf(&call->text, format, arguments);
    va_end(arguments);
    sky_buf_put(&call->text, '\n');

    for (size_t i = start; i < call->text.size; i++)
        call->listed_lines += call->text.data[i] == '\n';
    call->list_is_full = call->text.size > LIST_MAX_BYTES || call->listed_lines > LIST_MAX_LINES;
    if (call->list_is_full)
        sky_buf_truncate(&call->text, start);
    return !call->list_is_full;
}

void sky_warn_of(sky_call *call, const char *place, const sky_error *problem)
{
    call->arena->failed |= problem->code == SKY_ERR_OUT_OF_MEMORY;
    sky_warn(call->warnings, place, "%s%s%s", problem->message, *problem->hint ? "; " : "", problem->hint);
}

void sky_warn_of_comments(sky_call *call, const char *path, uint32_t line)
{
    if (line > 0)
        sky_warn(call->warnings, "", "%s had comments, from line %u on, which are now gone", path, line);
}

void sky_label(sky_call *call, const char *format, ...)
{
    sky_buf label = {0};
    va_list arguments;
    va_start(arguments, format);
    sky_buf_vprintf(&label, format, arguments);
    va_end(arguments);
    call->label = sky_call_keep_text(call, &label);
}

const char *sky_call_keep_text(sky_call *call, sky_buf *text)
{
    const char *kept = sky_arena_text(call->arena, sky_buf_str(text));
    call->arena->failed |= text->failed;
    sky_buf_free(text);
    return kept;
}

bool sky_call_write_file(sky_call *call, sky_str path, sky_str bytes, sky_error *err)
{
    return sky_project_write(&call->workspace->project, path, bytes, err);
}
