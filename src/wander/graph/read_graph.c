/* From the lists of a graph to declarations. */
#include <math.h>

#include "wander/format/format.h"
#include "wander/graph/reader.h"
#include "wander/graph/writer.h"
#include "wander/syntax/loose.h"
#include "wander/vocabulary.h"

/* One list of the graph, as far as it has been read. */
typedef struct queue {
    const sky_section *section;
    const sky_json *owner, *head;
    const char *owner_path;
    size_t index;
    double order; /* for a head that has none: that of the one before it */
} queue;

/* The lists that become the members of one declaration: for a file, its own and those of Main. */
typedef struct queues {
    queue items[2 * SKY_SECTION_COUNT];
    size_t count;
} queues;

static void read_members(sky_graph_reader *r, queues *lists, sky_declaration *owner);

static sky_expr *read_code_at(sky_graph_reader *r, const sky_json *object, const char *key)
{
    return sky_read_code(r, sky_json_get(object, key), sky_str_of(key));
}

static void read_variable(sky_graph_reader *r, const sky_json *json, sky_declaration *variable)
{
    variable->name = sky_read_name(r, json, "name");
    variable->annotation = sky_read_type(r, json, "type");
    variable->value = read_code_at(r, json, "value");
    variable->is_param = variable->kind == SKY_DECLARE_VAR && sky_read_flag(r, json, "param");
    if (!variable->is_param)
        return;
    if (sky_holds_code(sky_json_get(json, "min")) || sky_holds_code(sky_json_get(json, "max"))) {
        variable->low = read_code_at(r, json, "min");
        variable->high = read_code_at(r, json, "max");
    }
    variable->text = sky_read_text(r, json, "doc");
}

static void read_trigger(sky_graph_reader *r, const sky_json *json, sky_declaration *handler)
{
    handler->name = sky_read_word(r, json, "trigger");
    const sky_trigger_word *word = sky_trigger_word_find(handler->name);
    if (word && word->argument == SKY_NAME_ARGUMENT)
        handler->text = sky_read_required_text(r, json, "argument");
    else if (word && word->argument == SKY_FILTER_ARGUMENT)
        handler->text = sky_read_text(r, json, "argument");
    else if (sky_read_text(r, json, "argument").size > 0)
        sky_reader_fail(r, "for an event of your own, the trigger is \"event\"",
                        "the trigger %s takes no argument", sky_reader_quote(r, handler->name));
    handler->parameters = sky_read_optional_local(r, json, "binding");
}

static void read_signature(sky_graph_reader *r, const sky_json *json, sky_declaration *fn)
{
    fn->name = sky_read_name(r, json, "name");
    fn->annotation = sky_read_type(r, json, "returns");
    sky_local **link = &fn->parameters;
    SKY_JSON_EACH(param, sky_read_optional(r, json, "params", SKY_JSON_ARRAY)) {
        sky_local *parameter = *link = sky_read_local(r, param, "name");
        if (!parameter)
            return;
        parameter->annotation = sky_read_type(r, param, "type");
        link = &parameter->next;
    }
}

/* A behavior that has been given its first intent has no entry for it yet. */
static const sky_json *first_of(sky_graph_reader *r, const sky_json *owner, const sky_section *section)
{
    static const sky_json new_intent = {.kind = SKY_JSON_OBJECT};
    const sky_json *first = sky_json_first(sky_read_optional(r, owner, section->key, SKY_JSON_ARRAY));
    bool is_new_intent =
        !first && section->kind == SKY_DECLARE_INTENT && sky_read_text(r, owner, "intent").size > 0;
    return is_new_intent ? &new_intent : first;
}

static void add_queues(sky_graph_reader *r, queues *lists, const sky_json *owner, sky_declaration_kind kind)
{
    for (const sky_section *section = sky_sections; section < sky_sections + SKY_SECTION_COUNT; section++) {
        if (sky_section_is_of(section, kind))
            lists->items[lists->count++] = (queue){section, owner, first_of(r, owner, section), r->path,
                                                   .order = sky_declares_block(section->kind) ? INFINITY : 0};
        else if (sky_json_first(sky_json_get(owner, section->key)))
            sky_reader_fail(r, "behavior_graph shows the shape of a graph", "%s do not belong here",
                            section->key);
    }
}

static void read_group(sky_graph_reader *r, const sky_json *json, sky_declaration *group)
{
    queues lists = {0};
    bool is_state = group->kind == SKY_DECLARE_STATE;
    group->name = is_state ? sky_read_name(r, json, "name") : sky_read_required_text(r, json, "name");
    add_queues(r, &lists, json, group->kind);
    read_members(r, &lists, group);
}

static void read_member(sky_graph_reader *r, const queue *list, sky_declaration *member)
{
    const sky_json *json = list->head;
    if (json->kind != SKY_JSON_OBJECT)
        sky_reader_fail(r, "behavior_graph shows the shape of a graph", "it must be an object, not %s",
                        sky_json_kind_name(json));
    member->kind = list->section->kind;
    member->remarks = sky_read_remarks(r, json);
    sky_check_remarks(r, &member->remarks, sky_declares_block(member->kind));
    switch (member->kind) {
    case SKY_DECLARE_USE:
        member->text = sky_read_required_text(r, json, "path");
        if (sky_read_text(r, json, "alias").size > 0)
            member->name = sky_read_name(r, json, "alias");
        break;
    case SKY_DECLARE_INTENT:
        member->text = json->next ? sky_read_text(r, json, "text") : sky_read_text(r, list->owner, "intent");
        break;
    case SKY_DECLARE_VAR:
    case SKY_DECLARE_CONST:
        read_variable(r, json, member);
        break;
    case SKY_DECLARE_FN:
        read_signature(r, json, member);
        break;
    case SKY_DECLARE_HANDLER:
        read_trigger(r, json, member);
        break;
    case SKY_DECLARE_TEST:
        member->name = sky_read_required_text(r, json, "name");
        break;
    default:
        read_group(r, json, member);
    }
    if (list->section->body_kind)
        sky_read_nodes(r, json, member);
}

static void take_order_of_head(queue *list)
{
    const sky_json *order = sky_json_get(list->head, "order");
    if (sky_json_is(order, SKY_JSON_NUMBER))
        list->order = order->number;
}

/* The list whose head comes first in the source, or NULL when all are empty. */
static queue *earliest(queues *lists)
{
    queue *best = NULL;
    for (queue *list = lists->items; list < lists->items + lists->count; list++) {
        if (list->head && (!best || list->order < best->order ||
                           (list->order == best->order && list->section < best->section)))
            best = list;
    }
    return best;
}

/* Merges the lists. Each keeps its own sequence, whatever the `order`s in it say. */
static void read_members(sky_graph_reader *r, queues *lists, sky_declaration *owner)
{
    for (size_t i = 0; i < lists->count; i++)
        take_order_of_head(&lists->items[i]);
    sky_declaration **link = &owner->members;
    for (queue *list; (list = earliest(lists));) {
        sky_declaration *member = *link = sky_reader_new(r, sky_declaration);
        if (!member)
            return;
        r->path = sky_arena_printf(r->arena, "%s%s%s[%zu]", list->owner_path, *list->owner_path ? "." : "",
                                   list->section->key, list->index++);
        read_member(r, list, member);
        link = &member->next;
        list->head = list->head->next;
        take_order_of_head(list);
    }
}

static bool holds_any(const sky_json *behavior, const char *const *keys)
{
    while (*keys && !sky_json_first(sky_json_get(behavior, *keys)))
        keys++;
    return *keys != NULL;
}

/* Whether the members of the first behavior can stand loose in the file, and still be gathered as they are.
 */
static bool can_stay_implicit(sky_graph_reader *r, const sky_json *behavior)
{
    static const char *const gathering[] = {"intents", "vars", "handlers", "states", NULL};
    static const char *const joining[] = {"consts", "functions", "tests", NULL};
    sky_str name = sky_read_text(r, behavior, "name");
    if (!sky_read_flag(r, behavior, "implicit") || (name.size > 0 && !sky_str_is(name, SKY_MAIN_BEHAVIOR)))
        return false;
    if (sky_json_get(behavior, "comment")) /* it needs a line to stand above */
        return false;
    return !holds_any(behavior, joining) || (!behavior->next && holds_any(behavior, gathering));
}

static void read_file(sky_graph_reader *r, const sky_json *graph, sky_declaration *file)
{
    sky_str format = sky_read_text(r, graph, "format");
    const sky_json *version = sky_read_optional(r, graph, "version", SKY_JSON_NUMBER);
    if (!sky_str_is(format, SKY_GRAPH_FORMAT) && (format.data || !sky_json_get(graph, "behaviors")))
        sky_reader_fail(r, "pass the result of behavior_graph", "format must be \"" SKY_GRAPH_FORMAT "\"");
    if (version && version->number != SKY_GRAPH_VERSION)
        sky_reader_fail(r, "get the graph anew from behavior_graph", "version must be %d", SKY_GRAPH_VERSION);
    file->remarks = sky_read_remarks(r, graph);

    queues lists = {0};
    add_queues(r, &lists, graph, SKY_DECLARE_FILE);
    queue *behaviors = lists.items;
    while (behaviors->section->kind != SKY_DECLARE_BEHAVIOR)
        behaviors++;
    r->path = "behaviors[0]";
    if (behaviors->head && can_stay_implicit(r, behaviors->head)) {
        add_queues(r, &lists, behaviors->head, SKY_DECLARE_BEHAVIOR);
        behaviors->head = behaviors->head->next;
        behaviors->index++;
    }
    read_members(r, &lists, file);
}

static bool print(sky_graph_reader *r, const sky_declaration *file)
{
    sky_buf source = {0};
    bool ok = sky_format_tree(&source, file, r->err);
    if (ok) {
        r->reading->source = (sky_str){sky_arena_text(r->arena, sky_buf_str(&source)), source.size};
        r->reading->positions = sky_graph_positions(r->arena, file, &r->placed, r->err);
        ok = r->reading->positions != NULL;
    }
    if (!ok && r->err->code != SKY_ERR_OUT_OF_MEMORY)
        r->err->code = SKY_ERR_INVALID_GRAPH;
    sky_buf_free(&source);
    return ok;
}

bool sky_graph_read(sky_arena *arena, const sky_json *graph, sky_graph_reading *reading, sky_error *err)
{
    *reading = (sky_graph_reading){.loose = sky_json_array(arena)};
    sky_graph_reader r = {arena, err, reading, .path = ""};
    sky_declaration file = {.kind = SKY_DECLARE_FILE};
    read_file(&r, graph, &file);
    bool ok = !r.failed && !arena->failed && print(&r, &file);
    sky_index_free(&r.placed);
    return arena->failed ? sky_fail_memory(err) : ok;
}
