#include "engine/schemas/schemas.h"

#include "engine/schemas/tables.h"
#include "schema_outlines.h"

#define ENDING ".schema.json"
#define COMMON "common"

enum { SHORT_LINE = 100 };

typedef struct builder {
    sky_arena *arena;
    const sky_component_set *components;
    const sky_json *common;
    sky_json *wanted; /* the definitions that have been referred to, as keys */
} builder;

static sky_json *parse(sky_arena *arena, const sky_embedded *outline)
{
    sky_error unused;
    sky_json *json =
        sky_json_parse_source(arena, &(sky_json_source){outline->bytes, .lenient = true}, &unused);
    arena->failed |= !json;
    return json;
}

/* Gives a copy without any "$table". */
static sky_json *fill(const builder *b, const sky_json *json)
{
    if (!sky_json_first(json))
        return sky_json_copy(b->arena, json);
    const bool is_array = json->kind == SKY_JSON_ARRAY;
    sky_json *filled = is_array ? sky_json_array(b->arena) : sky_json_object(b->arena);
    SKY_JSON_EACH(member, json) {
        if (is_array)
            sky_json_push(filled, fill(b, member));
        else
            sky_json_add(filled, member->key, fill(b, member));
    }
    const sky_json *name = is_array || !filled ? NULL : sky_json_remove(filled, sky_str_of("$table"));
    if (!name)
        return filled;
    const sky_json *table = sky_schema_table(b->arena, sky_json_str(name), b->components);
    table = table ? table : sky_json_find(b->common, sky_json_str(name));
    assert(table || b->arena->failed);
    return sky_json_merge(b->arena, fill(b, table), filled);
}

/* Draft 7 ignores whatever stands beside a "$ref", so that one moves into an "allOf". */
static void resolve(const builder *b, sky_json *json)
{
    SKY_JSON_EACH(member, json)
        resolve(b, member);
    if (!sky_json_is(json, SKY_JSON_OBJECT) || !sky_json_get(json, "$ref"))
        return;
    const char *name = sky_json_str(sky_json_remove(json, sky_str_of("$ref"))).data;
    if (!sky_json_get(b->wanted, name))
        sky_json_add(b->wanted, name, sky_json_null(b->arena));
    if (json->size > 0)
        json =
            sky_json_push(sky_json_add(json, "allOf", sky_json_array(b->arena)), sky_json_object(b->arena));
    sky_json_add(json, "$ref", sky_json_text(b->arena, sky_arena_printf(b->arena, "#/definitions/%s", name)));
}

static sky_json *define(const builder *b, sky_str name)
{
    const sky_component_def *def = sky_component_find(b->components, name);
    sky_json *definition =
        def ? sky_schema_of_component(b->arena, def) : fill(b, sky_json_find(b->common, name));
    assert(definition || b->arena->failed);
    resolve(b, definition);
    return definition;
}

static sky_json *build(const builder *b, const sky_embedded *outline)
{
    const sky_json *frame = sky_json_get(b->common, "file");
    sky_json *schema = sky_json_merge(b->arena, frame, fill(b, parse(b->arena, outline)));
    resolve(b, schema);
    sky_json *definitions = sky_json_object(b->arena);
    SKY_JSON_EACH(name, b->wanted) /* which grows on the way */
        sky_json_add(definitions, name->key, define(b, sky_json_key(name)));
    if (sky_json_first(definitions))
        sky_json_add(schema, "definitions", definitions);
    return schema;
}

/* Writing, with a line for each field */

static bool has_properties(const sky_json *json)
{
    SKY_JSON_EACH(member, json)
        if (sky_str_is(sky_json_key(member), "properties") || has_properties(member))
            return true;
    return false;
}

static void put(sky_buf *out, const sky_json *json, int depth, bool is_list_of_schemas)
{
    const size_t start = out->size;
    sky_json_write(out, json);
    if (out->failed || out->size - start <= SHORT_LINE || !(is_list_of_schemas || has_properties(json)))
        return;
    sky_buf_truncate(out, start);
    const bool is_object = json->kind == SKY_JSON_OBJECT;
    sky_buf_put(out, is_object ? '{' : '[');
    SKY_JSON_EACH(member, json) {
        sky_buf_printf(out, "\n%*s", 2 * (depth + 1), "");
        if (is_object)
            sky_buf_printf(out, "\"%s\": ", member->key);
        put(out, member, depth + 1,
            is_object && (sky_str_is(sky_json_key(member), "properties") ||
                          sky_str_is(sky_json_key(member), "definitions")));
        sky_buf_puts(out, member->next ? "," : "");
    }
    sky_buf_printf(out, "\n%*s%c", 2 * depth, "", is_object ? '}' : ']');
}

void sky_schema_names(sky_buf *out, const sky_workspace *workspace)
{
    (void)workspace;
    for (const sky_embedded *outline = sky_schema_outlines; outline->path; outline++)
        if (!sky_str_is(sky_embedded_stem(outline), COMMON))
            sky_buf_printf(out, "%.*s" ENDING "\n", SKY_STR_ARG(sky_embedded_stem(outline)));
}

bool sky_schema_write(sky_buf *out, sky_str name, const sky_component_set *components)
{
    if (!sky_str_ends_with(name, sky_str_of(ENDING)) || sky_str_is(name, COMMON ENDING))
        return false;
    const sky_embedded *outline =
        sky_embedded_find(sky_schema_outlines, sky_str_slice(name, 0, name.size - strlen(ENDING)));
    if (!outline)
        return false;
    sky_arena arena = {0};
    const builder b = {&arena, components,
                       parse(&arena, sky_embedded_find(sky_schema_outlines, sky_str_of(COMMON))),
                       sky_json_object(&arena)};
    const sky_json *schema = build(&b, outline);
    out->failed |= arena.failed;
    put(out, schema, 0, false);
    sky_buf_put(out, '\n');
    sky_arena_free(&arena);
    return true;
}
