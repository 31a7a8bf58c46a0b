#include "model_rig.h"

void model_clear_environment(void)
{
    const char *names[] = {"SKYWALKER_WEAVE_PROVIDER", "SKYWALKER_WEAVE_MODEL", "SKYWALKER_WEAVE_URL",
                           "SKYWALKER_WEAVE_KEY",      "SKYWALKER_WEAVE_NAME",  "SKYWALKER_WEAVE_MAX_TOKENS",
                           "ANTHROPIC_API_KEY",        "OPENAI_API_KEY"};
    for (size_t i = 0; i < SKY_COUNT(names); i++)
        unsetenv(names[i]);
}

int model_setup(void **state)
{
    model_rig *rig = bench_setup(state) == 0 ? calloc(1, sizeof *rig) : NULL;
    if (!rig)
        return -1;
    *rig = (model_rig){*state, mock_start()};
    *state = rig;
    model_clear_environment();
    setenv("SKYWALKER_WEAVE_URL", mock_url(rig->server), 1);
    setenv("SKYWALKER_WEAVE_PROVIDER", "anthropic", 1);
    setenv("SKYWALKER_WEAVE_MODEL", "mock-model", 1);
    setenv("SKYWALKER_WEAVE_KEY", MODEL_KEY, 1);
    load_scene(rig->bench, "{'name': 'Coin', 'vars': {'worth': 5}}, {'name': 'Neighbor'}");
    rig->coin = rig->bench->workspace->scene->first->id;
    return 0;
}

int model_teardown(void **state)
{
    model_rig *rig = *state;
    sky_weave_destroy(rig->weave);
    model_clear_environment();
    mock_stop(rig->server);
    sky_arena_free(&rig->arena);
    *state = rig->bench;
    free(rig);
    return bench_teardown(state);
}

static void answer_with(model_rig *rig, int status, const char *headers, const char *body, const char *text)
{
    sky_buf json = {0};
    for (const char *c = body; *c; c++) {
        if (c[0] == '%' && c[1] == 's') {
            sky_json_write_string(&json, sky_str_of(text));
            c++;
        } else {
            sky_buf_put(&json, *c == '\'' ? '"' : *c);
        }
    }
    mock_answer(rig->server, status, headers, sky_buf_str(&json));
    sky_buf_free(&json);
}

void model_answers(model_rig *rig, int status, const char *headers, const char *body)
{
    answer_with(rig, status, headers, body, SPIN_REPLY);
}

void model_says(model_rig *rig, const char *text)
{
    answer_with(rig, 200, "",
                sky_str_is(sky_str_of(getenv("SKYWALKER_WEAVE_PROVIDER")), "openai")
                    ? "{'choices': [{'message': {'content': %s, 'refusal': null}, 'finish_reason': 'stop'}]}"
                    : "{'content': [{'type': 'text', 'text': %s}], 'stop_reason': 'end_turn'}",
                text);
}

sky_weave_order model_order(const model_rig *rig)
{
    return (sky_weave_order){rig->coin, sky_str_of("Spin"), sky_str_of("Turn round and round."),
                             sky_str_of("-- an early try")};
}

void model_start(model_rig *rig)
{
    sky_error err;
    sky_weave_order order = model_order(rig);
    sky_weave_destroy(rig->weave);
    rig->weave = sky_weave_start(rig->bench->workspace, &order, &err);
    assert_ok(rig->weave, &err);
}

void model_work(model_rig *rig)
{
    if (sky_weave_work(rig->weave))
        rig->report = sky_weave_json(rig->weave, &rig->arena);
    else
        mock_pause(sky_weave_idle_seconds(rig->weave));
}

void model_finish(model_rig *rig, const char *state)
{
    if (!rig->weave || sky_weave_is_over(rig->weave))
        model_start(rig);
    while (!sky_weave_is_over(rig->weave))
        model_work(rig);
    if (!sky_str_is(sky_json_str(sky_json_get(rig->report, "state")), state))
        fail_msg("it is not %s, after\n%s", state, model_steps(rig));
    assert_false(sky_weave_work(rig->weave));
    assert_null(strstr(model_json_text(rig, rig->report), "sk-test"));
}

const char *model_steps(model_rig *rig)
{
    const char *lines = "";
    SKY_JSON_EACH(step, sky_json_get(rig->report, "steps"))
        lines =
            sky_arena_printf(&rig->arena, "%s%s: %s\n", lines, sky_json_str(sky_json_get(step, "kind")).data,
                             sky_json_str(sky_json_get(step, "text")).data);
    return lines;
}

const sky_json *model_request(model_rig *rig, size_t index)
{
    sky_error err;
    const sky_json *json =
        sky_json_parse(&rig->arena, sky_str_of(mock_request_body(rig->server, index)), &err);
    assert_ok(json, &err);
    return json;
}

const char *model_question(model_rig *rig, size_t index)
{
    return sky_json_str(sky_json_get(sky_json_get(model_request(rig, index), "messages")->last, "content"))
        .data;
}

const char *model_json_text(model_rig *rig, const sky_json *json)
{
    sky_buf text = {0};
    sky_json_write(&text, json);
    const char *kept = sky_arena_text(&rig->arena, sky_buf_str(&text));
    sky_buf_free(&text);
    return kept;
}
