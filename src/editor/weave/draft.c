#include "editor/weave/draft.h"

typedef struct block {
    sky_str language, text;
    size_t indent; /* of its fence, as in a list */
    bool is_closed;
} block;

/* Blocks */

static size_t run_of(sky_str text, char c)
{
    size_t size = 0;
    while (size < text.size && text.data[size] == c)
        size++;
    return size;
}

/* The fence's own marks, if the line opens a block. It may follow words, as in "The code: ```wander". */
static sky_str opening_fence(sky_str line, block *b)
{
    size_t at = sky_str_find(line, sky_str_of("```"), 0);
    if (at == SKY_NOT_FOUND && sky_str_starts_with(sky_str_trim(line), sky_str_of("~~~")))
        at = sky_str_find(line, sky_str_of("~"), 0);
    if (at == SKY_NOT_FOUND)
        return sky_str_of("");
    sky_str rest = sky_str_slice(line, at, line.size),
            fence = sky_str_slice(rest, 0, run_of(rest, rest.data[0]));
    sky_str info = sky_str_trim(sky_str_slice(rest, fence.size, rest.size));
    bool starts_line = sky_str_trim(sky_str_slice(line, 0, at)).size == 0;
    bool is_prose = sky_str_find(info, sky_str_of("`"), 0) != SKY_NOT_FOUND;
    *b = (block){.language = sky_str_split(&info, " "), .indent = starts_line ? at : 0};
    is_prose |= !starts_line && (info.size > 0 || sky_str_ends_with(b->language, sky_str_of(".")));
    return is_prose ? sky_str_of("") : fence;
}

/* Takes the next block off `rest`. Its closing fence may share a line with its last words. */
static bool next_block(sky_str *rest, block *b)
{
    sky_str fence = {0};
    while (fence.size == 0) {
        if (rest->size == 0)
            return false;
        fence = opening_fence(sky_str_split(rest, "\n"), b);
    }
    b->text = *rest;
    while (rest->size > 0 && !b->is_closed) {
        sky_str line = sky_str_trim(sky_str_split(rest, "\n"));
        b->is_closed = sky_str_ends_with(line, fence);
        while (b->is_closed && line.size > 0 && line.data[line.size - 1] == fence.data[0])
            line.size--;
        if (b->is_closed)
            b->text.size = (size_t)(line.data + line.size - b->text.data);
    }
    return true;
}

static bool is_marked(const block *b, const char *language)
{
    return sky_str_equal_ignoring_case(b->language, sky_str_of(language));
}

static bool is_json(const block *b)
{
    sky_str text = sky_str_trim(b->text);
    return is_marked(b, "json") || is_marked(b, "jsonc") || sky_str_starts_with(text, sky_str_of("{")) ||
           sky_str_starts_with(text, sky_str_of("["));
}

/* The code */

/* A whole answer has tests, which a snippet in an explanation lacks. Wander is often marked as Lua. */
static int likeness_to_code(const block *b)
{
    bool has_test = sky_str_find(b->text, sky_str_of("test \""), 0) != SKY_NOT_FOUND;
    return 1 + 2 * has_test + is_marked(b, "wander");
}

static sky_str source_of(sky_arena *arena, const block *b)
{
    sky_buf source = {0};
    sky_str trimmed = sky_str_trim(b->text);
    for (sky_str rest = {b->text.data, (size_t)(trimmed.data + trimmed.size - b->text.data)};
         rest.size > 0;) {
        sky_str line = sky_str_split(&rest, "\n");
        line.size -= sky_str_ends_with(line, sky_str_of("\r"));
        sky_buf_append(&source, sky_str_slice(line, SKY_MIN(b->indent, run_of(line, ' ')), line.size));
        sky_buf_put(&source, '\n');
    }
    sky_str kept = sky_json_str(sky_json_string(arena, sky_buf_str(&source)));
    arena->failed |= source.failed;
    sky_buf_free(&source);
    return kept;
}

/* The spec */

static const sky_json *either(const sky_json *object, const char *key, const char *other_key)
{
    const sky_json *member = sky_json_get(object, key);
    return member ? member : sky_json_get(object, other_key);
}

static sky_json *rule_of(sky_arena *arena, const sky_json *given)
{
    const sky_json *text = given->kind == SKY_JSON_OBJECT ? either(given, "text", "rule") : given;
    const sky_json *names = either(given, "tests", "test");
    sky_json *rule = sky_json_object(arena);
    sky_json_add(rule, "text", sky_json_string(arena, sky_str_trim(sky_json_str(text))));
    sky_json *tests = sky_json_add(rule, "tests", sky_json_array(arena));
    if (sky_json_is(names, SKY_JSON_STRING))
        sky_json_push(tests, sky_json_string(arena, sky_json_str(names)));
    SKY_JSON_EACH(name, names) {
        if (name->kind == SKY_JSON_STRING)
            sky_json_push(tests, sky_json_string(arena, sky_json_str(name)));
    }
    return rule;
}

static sky_json *parse_spec(sky_arena *arena, sky_str text, const char **problem)
{
    sky_error err;
    const sky_json *json = sky_json_parse_source(arena, &(sky_json_source){text, .lenient = true}, &err);
    if (!json) {
        arena->failed |= err.code == SKY_ERR_OUT_OF_MEMORY;
        *problem = sky_arena_printf(arena, "its line %u is not JSON: %s", err.line, err.message);
        return NULL;
    }
    if (sky_json_get(json, "spec"))
        json = sky_json_get(json, "spec");
    const sky_json *given = json->kind == SKY_JSON_ARRAY ? json : sky_json_get(json, "rules");
    *problem = "it needs a list of \"rules\", each with a \"text\"";
    if (!sky_json_is(given, SKY_JSON_ARRAY) || given->size == 0)
        return NULL;

    sky_json *spec = sky_json_object(arena);
    sky_json_add(spec, "summary", sky_json_string(arena, sky_json_str(sky_json_get(json, "summary"))));
    sky_json *rules = sky_json_add(spec, "rules", sky_json_array(arena));
    SKY_JSON_EACH(rule, given) {
        if (sky_json_str(sky_json_get(sky_json_push(rules, rule_of(arena, rule)), "text")).size == 0)
            return NULL;
    }
    return spec;
}

/* Of two blocks that are as likely, the later is the model's second thought. */
sky_proposal sky_proposal_read(sky_arena *arena, sky_str reply, bool is_cut)
{
    sky_proposal draft = {.source = sky_str_of("")};
    block b, code = {0};
    int best = 0;
    while (next_block(&reply, &b) && (b.is_closed || !is_cut)) {
        if (is_json(&b)) {
            sky_json *spec = parse_spec(arena, b.text, &draft.spec_problem);
            draft.spec = spec ? spec : draft.spec;
        } else if (sky_str_trim(b.text).size > 0 && likeness_to_code(&b) >= best) {
            best = likeness_to_code(&b);
            code = b;
        }
    }
    if (best > 0)
        draft.source = source_of(arena, &code);
    if (draft.spec)
        draft.spec_problem = NULL;
    return draft;
}
