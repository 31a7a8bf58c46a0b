#include "tools/goal.h"

#include <inttypes.h>

#include "sim/debug/look.h"
#include "tools/describe.h"
#include "tools/workspace.h"
#include "value/convert.h"

enum { MOST_WATCHES = 1000, VALUE_WIDTH = 200 };

struct sky_goal {
    sky_sim *sim;
    sky_query *until; /* or NULL */
    bool is_reached, has_watch;
    size_t watch_count;
    sky_query *watches[];
};

static bool compile(sky_goal *goal, sky_goal_text text, sky_error *err)
{
    if (text.until.size > 0 && !(goal->until = sky_sim_compile_query(goal->sim, text.until, err))) {
        sky_error_prefix(err, "until: ");
        return false;
    }
    SKY_JSON_EACH(expression, text.watch) {
        sky_query *watch = sky_sim_compile_query(goal->sim, sky_json_str(expression), err);
        if (!watch) {
            sky_error_prefix(err, "watch[%zu]: ", goal->watch_count);
            return false;
        }
        goal->watches[goal->watch_count++] = watch;
    }
    return true;
}

sky_goal *sky_goal_create(sky_sim *sim, sky_goal_text text, sky_error *err)
{
    size_t watch_count = text.watch ? text.watch->size : 0;
    if (watch_count > MOST_WATCHES) {
        sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "watch takes at most %d expressions", MOST_WATCHES);
        sky_error_hint(err, "one expression can give a list or a map of many values");
        return NULL;
    }
    sky_goal *goal = calloc(1, sizeof *goal + watch_count * sizeof *goal->watches);
    if (goal) {
        goal->sim = sim;
        goal->has_watch = text.watch != NULL;
    }
    if (goal ? compile(goal, text, err) : sky_fail_memory(err))
        return goal;
    sky_goal_destroy(goal);
    return NULL;
}

void sky_goal_destroy(sky_goal *goal)
{
    if (!goal)
        return;
    sky_query_destroy(goal->until);
    for (size_t i = 0; i < goal->watch_count; i++)
        sky_query_destroy(goal->watches[i]);
    free(goal);
}

bool sky_goal_test(sky_goal *goal, sky_error *err)
{
    if (!goal || !goal->until || sky_sim_query_holds(goal->sim, goal->until, &goal->is_reached, err))
        return true;
    sky_error_prefix(err, "until, at frame %" PRIu64 ": ", sky_sim_clock(goal->sim).frame);
    if (err->code == SKY_ERR_EVAL)
        sky_error_hint(err, "guard it with and, as in find(\"Boss\") and find(\"Boss\").hp < 5");
    return false;
}

bool sky_goal_can_end_a_step(const sky_goal *goal)
{
    return goal && goal->until;
}

bool sky_goal_is_reached(const sky_goal *goal)
{
    return goal && goal->is_reached;
}

static sky_json *report_watch(const sky_goal *goal, size_t index, sky_call *call)
{
    sky_value value;
    sky_error problem;
    if (!sky_sim_run_query(goal->sim, goal->watches[index], &value, &problem)) {
        sky_warn_of(call, sky_arena_printf(call->arena, "watch[%zu]", index), &problem);
        return sky_json_null(call->arena);
    }
    sky_buf shown = {0}, line = {0};
    sky_value_show(sky_sim_scene(goal->sim), value, VALUE_WIDTH, &shown);
    sky_put_excerpt(&line, sky_query_text(goal->watches[index]), VALUE_WIDTH);
    sky_buf_puts(&line, " = ");
    sky_put_excerpt(&line, sky_str_of(sky_call_keep_text(call, &shown)), VALUE_WIDTH);
    sky_say_item(call, "%s", sky_call_keep_text(call, &line));
    sky_json *json = sky_value_to_json(call->arena, value);
    sky_release(&call->workspace->heap, value);
    return json;
}

void sky_goal_report(const sky_goal *goal, sky_call *call)
{
    if (goal->until) {
        sky_json_add(call->json, "reached", sky_json_bool(call->arena, goal->is_reached));
        sky_say(call, "%s: %s", goal->is_reached ? "reached" : "not reached",
                sky_excerpt(call, sky_query_text(goal->until)));
    }
    if (!goal->has_watch || !sky_sim_scene(goal->sim))
        return;
    sky_json *values = sky_json_add(call->json, "watch", sky_json_array(call->arena));
    for (size_t i = 0; i < goal->watch_count; i++)
        sky_json_push(values, report_watch(goal, i, call));
}
