/* From declarations to the lists of a graph. Each member notes its `order` in the source, since the lists
 * sort them by kind. */
#include "base/hash.h"
#include "wander/format/format.h"
#include "wander/graph/writer.h"
#include "wander/syntax/lexer.h"
#include "wander/syntax/loose.h"
#include "wander/vocabulary.h"

sky_json *sky_writer_take_text(sky_graph_writer *w)
{
    sky_json *text = sky_json_string(w->arena, sky_buf_str(&w->text));
    w->arena->failed |= w->text.failed;
    sky_buf_clear(&w->text);
    return text;
}

sky_json *sky_write_code(sky_graph_writer *w, const sky_expr *expr)
{
    sky_format_expression_lines(&w->text, expr);
    return sky_writer_take_text(w);
}

void sky_write_type(sky_graph_writer *w, sky_json *object, const char *key, const sky_annotation *annotation)
{
    sky_format_annotation(&w->text, annotation);
    if (annotation)
        sky_json_add(object, key, sky_writer_take_text(w));
}

/* The usual mark is left off, where the reader will know to put it back. */
static sky_json *comment_line(sky_graph_writer *w, const sky_comment *comment)
{
    sky_str mark = sky_str_of("-- "), text = comment->text;
    if (sky_str_starts_with(text, mark) && !sky_starts_comment(sky_str_slice(text, mark.size, text.size)))
        text = sky_str_slice(text, mark.size, text.size);
    return sky_json_string(w->arena, text);
}

static void write_lines(sky_graph_writer *w, sky_json *object, const char *key, const sky_comment *comments)
{
    if (!sky_comments_first_written(comments))
        return;
    sky_json *lines = sky_json_add(object, key, sky_json_array(w->arena));
    SKY_EACH(comment, comments)
        sky_json_push(lines, comment_line(w, comment));
}

void sky_write_remarks(sky_graph_writer *w, sky_json *object, const sky_remarks *remarks)
{
    if (remarks->above && remarks->above->text.size == 0)
        sky_json_add(object, "spaced", sky_json_bool(w->arena, true));
    write_lines(w, object, "comment", sky_comments_first_written(remarks->above));
    if (remarks->beside)
        sky_json_add(object, "beside", comment_line(w, remarks->beside));
    write_lines(w, object, "closing", remarks->closing);
    if (remarks->after_end)
        sky_json_add(object, "after_end", comment_line(w, remarks->after_end));
}

static void add_string(sky_graph_writer *w, sky_json *object, const char *key, sky_str text)
{
    sky_json_add(object, key, sky_json_string(w->arena, text.data ? text : sky_str_of("")));
}

static void write_variable(sky_graph_writer *w, sky_json *json, const sky_declaration *variable)
{
    add_string(w, json, "name", variable->name);
    sky_write_type(w, json, "type", variable->annotation);
    sky_json_add(json, "value", sky_write_code(w, variable->value));
    if (variable->kind == SKY_DECLARE_VAR)
        sky_json_add(json, "param", sky_json_bool(w->arena, variable->is_param));
    if (variable->low) {
        sky_json_add(json, "min", sky_write_code(w, variable->low));
        sky_json_add(json, "max", sky_write_code(w, variable->high));
    }
    if (variable->text.size > 0)
        add_string(w, json, "doc", variable->text);
}

static void write_trigger(sky_graph_writer *w, sky_json *json, const sky_declaration *handler)
{
    const sky_trigger_word *word = sky_trigger_word_find(handler->name);
    add_string(w, json, "trigger", sky_usual_trigger_word(handler->name));
    if (handler->text.data)
        add_string(w, json, "argument", handler->text);
    if (handler->parameters)
        add_string(w, json, "binding", handler->parameters->name);
    if (word && word->event_prefix && word->argument == SKY_NO_ARGUMENT)
        sky_json_add(json, "custom", sky_json_bool(w->arena, true));
}

static void write_signature(sky_graph_writer *w, sky_json *json, const sky_declaration *fn)
{
    sky_json *params = sky_json_add(json, "params", sky_json_array(w->arena));
    SKY_EACH(parameter, fn->parameters) {
        sky_json *param = sky_json_push(params, sky_json_object(w->arena));
        add_string(w, param, "name", parameter->name);
        sky_write_type(w, param, "type", parameter->annotation);
    }
    sky_write_type(w, json, "returns", fn->annotation);
}

static void write_body(sky_graph_writer *w, sky_json *json, const char *id, const sky_section *section,
                       const sky_declaration *declaration)
{
    add_string(w, json, "id", sky_str_of(id));
    add_string(w, json, "kind", sky_str_of(section->body_kind));
    sky_format_heading(&w->text, declaration);
    sky_json_add(json, "title", sky_writer_take_text(w));
    if (declaration->kind == SKY_DECLARE_HANDLER)
        write_trigger(w, json, declaration);
    else
        add_string(w, json, "name", declaration->name);
    if (declaration->kind == SKY_DECLARE_FN)
        write_signature(w, json, declaration);
    sky_write_nodes(w, json, id, declaration);
}

/* A file, a behavior or a state, as its lists are filled. */
typedef struct owner {
    sky_json *json;
    const char *id; /* "" for the file */
} owner;

static owner start_owner(sky_graph_writer *w, sky_json *json, const char *id, sky_declaration_kind kind)
{
    for (const sky_section *section = sky_sections; section < sky_sections + SKY_SECTION_COUNT; section++) {
        if (sky_section_is_of(section, kind))
            sky_json_add(json, section->key, sky_json_array(w->arena));
    }
    return (owner){json, id};
}

static owner start_behavior(sky_graph_writer *w, sky_json *json, const char *id, sky_str name, bool implicit)
{
    add_string(w, json, "name", name);
    sky_json_add(json, "implicit", sky_json_bool(w->arena, implicit));
    return start_owner(w, json, id, SKY_DECLARE_BEHAVIOR);
}

/* The last intent is the one that counts, and its text is the behavior's own `intent`. */
static void finish_behavior(sky_graph_writer *w, sky_json *behavior)
{
    const sky_json *intents = sky_json_get(behavior, "intents");
    const sky_json *text = sky_json_remove(intents ? intents->last : NULL, sky_str_of("text"));
    add_string(w, behavior, "intent", sky_json_str(text));
}

static void write_member(sky_graph_writer *w, owner into, const sky_declaration *member, size_t order);

static void write_members(sky_graph_writer *w, owner into, const sky_declaration *members)
{
    size_t order = 0;
    SKY_EACH(member, members)
        write_member(w, into, member, order++);
}

static void write_member(sky_graph_writer *w, owner into, const sky_declaration *member, size_t order)
{
    const sky_section *section = sky_sections;
    while (section->kind != member->kind)
        section++;
    sky_json *list = sky_json_get(into.json, section->key);
    if (!list)
        return;
    const char *id =
        sky_arena_printf(w->arena, "%s%s%c%u", into.id, *into.id ? "." : "", *section->key, list->size);
    sky_json *json = sky_json_push(list, sky_json_object(w->arena));

    if (section->body_kind) {
        write_body(w, json, id, section, member);
    } else if (member->kind == SKY_DECLARE_BEHAVIOR) {
        write_members(w, start_behavior(w, json, id, member->name, false), member->members);
        finish_behavior(w, json);
    } else if (member->kind == SKY_DECLARE_STATE) {
        add_string(w, json, "name", member->name);
        write_members(w, start_owner(w, json, id, member->kind), member->members);
    } else if (member->kind == SKY_DECLARE_USE) {
        add_string(w, json, "path", member->text);
        add_string(w, json, "alias", member->name);
    } else if (member->kind == SKY_DECLARE_INTENT) {
        add_string(w, json, "text", member->text);
    } else {
        write_variable(w, json, member);
    }
    sky_json_add(json, "order", sky_json_uint(w->arena, order));
    sky_write_remarks(w, json, &member->remarks);
}

static sky_json *write_file(sky_graph_writer *w, const sky_declaration *file)
{
    sky_json *graph = sky_json_object(w->arena);
    add_string(w, graph, "format", sky_str_of(SKY_GRAPH_FORMAT));
    sky_json_add(graph, "version", sky_json_uint(w->arena, SKY_GRAPH_VERSION));
    owner root = start_owner(w, graph, "", SKY_DECLARE_FILE), implicit = {0};

    sky_loose_members loose = sky_find_loose_members(file);
    if (loose.first) {
        sky_json *behavior = sky_json_push(sky_json_get(graph, "behaviors"), sky_json_object(w->arena));
        implicit = start_behavior(w, behavior, "b0", sky_str_of(SKY_MAIN_BEHAVIOR), true);
    }
    size_t order = 0;
    SKY_EACH(member, file->members)
        write_member(w, sky_joins_main(loose, member) ? implicit : root, member, order++);
    finish_behavior(w, implicit.json);
    sky_write_remarks(w, graph, &file->remarks);
    return graph;
}

static bool finish(sky_graph_writer *w, sky_error *err)
{
    sky_buf_free(&w->text);
    sky_index_free(&w->saved);
    if (w->arena->failed)
        return sky_fail_memory(err);
    if (w->node_count <= SKY_MAX_GRAPH_NODES)
        return true;
    sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "the graph would pass the limit of %d nodes",
                  SKY_MAX_GRAPH_NODES);
    return sky_hint(err, "move fns into modules, and large tables into consts");
}

sky_json *sky_graph_of(sky_arena *arena, const sky_declaration *file, const sky_json *positions,
                       sky_error *err)
{
    sky_graph_writer w = {arena};
    SKY_JSON_EACH(position, sky_json_is(positions, SKY_JSON_OBJECT) ? positions : NULL) {
        bool is_pair = position->kind == SKY_JSON_ARRAY && position->size == 2 &&
                       position->first->kind == SKY_JSON_NUMBER && position->last->kind == SKY_JSON_NUMBER;
        if (is_pair && !sky_index_put(&w.saved, sky_hash_text(sky_json_key(position)) | 1, position))
            arena->failed = true;
    }
    sky_json *graph = write_file(&w, file);
    return finish(&w, err) ? graph : NULL;
}

sky_json *sky_graph_positions(sky_arena *arena, const sky_declaration *file, const sky_index *placed,
                              sky_error *err)
{
    sky_graph_writer w = {arena, .placed = placed, .positions = sky_json_object(arena)};
    write_file(&w, file);
    return finish(&w, err) ? w.positions : NULL;
}
