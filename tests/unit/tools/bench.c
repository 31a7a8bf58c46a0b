#include "bench.h"

#include "base/number.h"
#include "base/utf8.h"
#include "scene/scene_file.h"

void bench_restart(bench *b, const sky_tool_family *family)
{
    sky_error err;
    sky_workspace_destroy(b->workspace);
    b->workspace = sky_workspace_create(
        &(sky_workspace_config){b->folder, b->components, &family, family != NULL}, &err);
    assert_ok(b->workspace, &err);
}

void bench_clear(bench *b)
{
    sky_workspace_destroy(b->workspace);
    b->workspace = NULL;
    assert_int_equal(test_empty_folder(b->folder), 0);
    bench_restart(b, NULL);
}

int bench_setup(void **state)
{
    if (test_folder_setup(state) != 0)
        return -1;
    bench *b = calloc(1, sizeof *b);
    if (!b)
        return -1;
    *b = (bench){.folder = *state, .components = &sky_core_components, .actor = "tester"};
    *state = b;
    bench_restart(b, NULL);
    return 0;
}

int bench_teardown(void **state)
{
    bench *b = *state;
    sky_result_free(&b->result);
    sky_workspace_destroy(b->workspace);
    *state = b->folder;
    free(b);
    return test_folder_teardown(state);
}

static void put_json(sky_buf *out, const char *shorthand)
{
    for (const char *c = shorthand; *c; c++) {
        if (*c == '`')
            sky_buf_put(out, '\\');
        sky_buf_put(out, *c == '\'' || *c == '`' ? '"' : *c);
    }
}

static void assert_text_fits(const char *text)
{
    size_t size = strlen(text), lines = 1;
    for (size_t i = 0; i < size; i++)
        lines += text[i] == '\n';
    assert_in_range(size, 0, SKY_TEXT_MAX_BYTES);
    assert_in_range(lines, 1, SKY_TEXT_MAX_LINES);
    assert_int_equal(sky_utf8_valid_size(sky_str_of(text)), size);
}

bool attempt(bench *b, const char *tool, const char *args_format, ...)
{
    sky_buf shorthand = {0}, args = {0};
    va_list arguments;
    va_start(arguments, args_format);
    sky_buf_vprintf(&shorthand, args_format, arguments);
    va_end(arguments);
    put_json(&args, sky_buf_str(&shorthand).data);

    sky_result result = sky_dispatch_text(b->workspace, sky_str_of(tool), sky_buf_str(&args), b->actor);
    sky_result_free(&b->result);
    b->result = result;
    sky_buf_free(&shorthand);
    sky_buf_free(&args);
    assert_text_fits(result.text);
    return !result.is_error;
}

void assert_succeeded(const bench *b)
{
    if (b->result.is_error)
        fail_msg("%s", b->result.text);
}

void assert_failed(const bench *b, const char *code)
{
    if (!b->result.is_error || !sky_str_is(sky_json_str(result_at(b, "error")), code))
        fail_msg("expected the error %s, and got: %s", code, b->result.text);
    assert_string_equal(sky_error_name(b->result.code), code);
}

const sky_json *result_at(const bench *b, const char *path)
{
    const sky_json *json = b->result.json;
    while (*path) {
        sky_str step = {path, strcspn(path, ".")};
        uint64_t index;
        json = sky_parse_uint64(step, &index) ? sky_json_at(json, index) : sky_json_find(json, step);
        path += step.size + (path[step.size] == '.');
    }
    return json;
}

void assert_result(const bench *b, const char *path, const char *expected)
{
    sky_buf wanted = {0}, actual = {0};
    put_json(&wanted, expected);
    sky_json_write(&actual, result_at(b, path));
    if (strcmp(actual.data, wanted.data) != 0)
        fail_msg("%s is %s, not %s", path, actual.data, wanted.data);
    sky_buf_free(&wanted);
    sky_buf_free(&actual);
}

size_t result_size(const bench *b, const char *path)
{
    const sky_json *json = result_at(b, path);
    return json ? json->size : 0;
}

void assert_says(const bench *b, const char *part)
{
    assert_contains(b->result.text, part);
}

void assert_names(const bench *b, const char *expected)
{
    sky_buf names = {0};
    SKY_SCENE_EACH(entity, sky_workspace_scene(b->workspace))
        sky_buf_printf(&names, "%s%s", names.size ? " " : "", sky_string_text(entity->name));
    assert_string_equal(sky_buf_str(&names).data, expected);
    sky_buf_free(&names);
}

char *saved_text(const bench *b)
{
    sky_buf text = {0};
    sky_error err;
    assert_ok(sky_scene_save(sky_workspace_scene(b->workspace), &text, &err), &err);
    return sky_buf_take(&text);
}

/* Shows where two long texts part, and frees the first. */
static void assert_same_text(char *actual, const char *expected)
{
    size_t same = 0;
    while (actual[same] && actual[same] == expected[same])
        same++;
    size_t from = same - SKY_MIN(same, 300);
    if (actual[same] != expected[same])
        fail_msg("at byte %zu the scene has\n%.450s\ninstead of\n%.450s", same, actual + from,
                 expected + from);
    free(actual);
}

void assert_saves_as(const bench *b, const char *text)
{
    assert_same_text(saved_text(b), text);
}

char *scene_text(const bench *b)
{
    char *text = saved_text(b);
    char *counter = strstr(text, "\n  \"nextId\"");
    const char *rest = counter ? strchr(counter + 1, '\n') : NULL;
    if (rest)
        memmove(counter, rest, strlen(rest) + 1);
    return text;
}

void assert_scene_is(const bench *b, const char *text)
{
    assert_same_text(scene_text(b), text);
}

void write_scene(const bench *b, const char *entities)
{
    sky_buf text = {0};
    put_json(&text, "{'format': 'skywalker.scene', 'version': 1, 'name': 'Test', 'entities': [");
    put_json(&text, entities);
    put_json(&text, "]}");
    test_write_file(b->folder, "main.sky.json", text.data);
    sky_buf_free(&text);
}

void load_scene(bench *b, const char *entities)
{
    write_scene(b, entities);
    call_tool(b, "scene_load", "{'path': 'main.sky.json'}");
}

void load_script(bench *b, const char *source)
{
    load_scene(b, "{'name': 'Hero'}");
    call_tool(b, "behavior_set", "{'entity': 'Hero', 'name': 'Script', 'source': '%s'}", source);
}

char *project_file(const bench *b, const char *name)
{
    sky_buf text = {0};
    sky_error err;
    if (sky_project_read_text(&b->workspace->project, sky_str_of(name), SKY_JSON_MAX_SIZE, &text, &err))
        return sky_buf_take(&text);
    sky_buf_free(&text);
    return NULL;
}
