/* Tasks and roles that a person can hand to an agent. Each is a file in prompts/. */
#include "mcp/guide.h"
#include "mcp/request.h"
#include "prompt_files.h"
#include "skill_files.h"

#define ARGUMENT "arguments"

sky_json *sky_mcp_list_prompts(sky_mcp_request *request)
{
    sky_arena *arena = &request->arena;
    sky_json *result = sky_json_object(arena);
    sky_json *list = sky_json_add(result, "prompts", sky_json_array(arena));
    for (const sky_embedded *prompt = sky_prompt_files; prompt->path; prompt++) {
        sky_json *entry = sky_json_push(list, sky_json_object(arena));
        sky_json_add(entry, "name", sky_json_string(arena, sky_embedded_stem(prompt)));
        sky_json_add(entry, "description", sky_json_string(arena, sky_guide_value(prompt, "description")));
        sky_json *argument =
            sky_json_push(sky_json_add(entry, "arguments", sky_json_array(arena)), sky_json_object(arena));
        sky_json_add(argument, "name", sky_json_text(arena, ARGUMENT));
        sky_json_add(argument, "description", sky_json_text(arena, "What you want, in your own words."));
        sky_json_add(argument, "required", sky_json_bool(arena, false));
    }
    return result;
}

/* The skills come along, since not every client lets its model read a resource. */
static sky_json *text_of(sky_arena *arena, const sky_embedded *prompt, sky_str wish)
{
    sky_buf text = {0};
    sky_buf_append(&text, sky_guide_body(prompt));
    if (wish.size > 0) {
        sky_buf_puts(&text, "\nThe request: ");
        sky_buf_append(&text, wish);
        sky_buf_put(&text, '\n');
    }
    for (sky_str names = sky_guide_value(prompt, "skills"); names.size > 0;) {
        const sky_embedded *skill = sky_embedded_find(sky_skill_files, sky_str_split(&names, " "));
        assert(skill);
        sky_buf_put(&text, '\n');
        sky_buf_append(&text, sky_guide_body(skill));
    }
    sky_json *json = sky_json_string(arena, sky_buf_str(&text));
    arena->failed |= text.failed;
    sky_buf_free(&text);
    return json;
}

static bool is_given(const sky_json *json)
{
    return json && json->kind != SKY_JSON_NULL;
}

sky_json *sky_mcp_get_prompt(sky_mcp_request *request)
{
    const sky_json *name = sky_json_get(request->params, "name");
    const sky_json *arguments = sky_json_get(request->params, "arguments"),
                   *wish = sky_json_get(arguments, ARGUMENT);
    if (!sky_json_is(name, SKY_JSON_STRING))
        return sky_mcp_refuse(request, SKY_RPC_INVALID_PARAMS, "prompts/get needs the string \"name\"");
    const sky_embedded *prompt = sky_embedded_find(sky_prompt_files, sky_json_str(name));
    if (!prompt)
        return sky_mcp_refuse(request, SKY_RPC_INVALID_PARAMS,
                              "there is no prompt \"%.*s\"; prompts/list names them all",
                              SKY_STR_ARG(sky_mcp_excerpt(sky_json_str(name))));
    if ((is_given(arguments) && arguments->kind != SKY_JSON_OBJECT) ||
        (is_given(wish) && wish->kind != SKY_JSON_STRING))
        return sky_mcp_refuse(request, SKY_RPC_INVALID_PARAMS,
                              "a prompt's arguments are an object, in which \"" ARGUMENT "\" is a string");

    sky_arena *arena = &request->arena;
    sky_json *result = sky_json_object(arena);
    sky_json_add(result, "description", sky_json_string(arena, sky_guide_value(prompt, "description")));
    sky_json *message =
        sky_json_push(sky_json_add(result, "messages", sky_json_array(arena)), sky_json_object(arena));
    sky_json_add(message, "role", sky_json_text(arena, "user"));
    sky_json *content = sky_json_add(message, "content", sky_json_object(arena));
    sky_json_add(content, "type", sky_json_text(arena, "text"));
    sky_json_add(content, "text", text_of(arena, prompt, sky_str_trim(sky_json_str(wish))));
    return result;
}
