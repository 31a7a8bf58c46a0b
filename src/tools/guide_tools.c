/* wander_reference */
#include "tools/families.h"
#include "tools/guide/guide.h"

static bool wander_reference(sky_call *call, sky_error *err)
{
    sky_str topic = sky_str_trim(sky_arg_string(call, "topic"));
    if (topic.size > 0)
        return sky_explain_topic(call, topic, err);
    sky_put_guide(&call->text, call->workspace);
    sky_json_add(call->json, "text", sky_json_string(call->arena, sky_buf_str(&call->text)));
    return true;
}

static const sky_param reference_params[] = {
    {"topic", SKY_ARG_STRING,
     "A builtin (`spawn`), a category (`math`), a keyword (`wait`), a trigger (`key`), a component (`light`) "
     "or a subject (`states`, `tests`), in any case. Leave it out for the guide."},
    {0},
};

static const sky_tool tools[] = {
    {"wander_reference", "Learn the Wander language",
     "Gives a short guide to Wander, the language of behaviors: its syntax, states, waits, events, tests, "
     "pitfalls and every builtin. Read it once before you write a script. With a topic, it gives signatures, "
     "exact rules and a worked example.",
     "wander", SKY_TOOL_LONG_TEXT, reference_params, .run = wander_reference},
};

const sky_tool_family sky_guide_tools = {tools, SKY_COUNT(tools)};
