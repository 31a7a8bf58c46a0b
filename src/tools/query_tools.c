/* Looking at the scene as a whole: scene_overview and scene_query. */
#include <inttypes.h>

#include "base/utf8.h"
#include "scene/record.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/pointing.h"
#include "tools/workspace.h"

enum { MAX_INDENT = 12 }; /* levels; a deeper entity names its parent instead */

/* The part of a long list that a call asks for. */
typedef struct page {
    size_t offset, limit;
    size_t shown; /* in the text, which may hold fewer than the JSON */
} page;

static page page_of(const sky_call *call, const char *limit)
{
    return (page){(size_t)sky_arg_int(call, "offset"), (size_t)sky_arg_int(call, limit)};
}

static bool on_page(const page *p, size_t index)
{
    return index >= p->offset && index - p->offset < p->limit;
}

static void say_rest(sky_call *call, const page *p, size_t total)
{
    size_t next = p->offset + p->shown;
    if (next < total)
        sky_say(call, "%zu more of %zu; repeat the call with offset %zu to read on", total - next, total,
                next);
}

/* scene_overview */

static void say_heading(sky_call *call)
{
    const char *path = sky_workspace_path(call->workspace);
    sky_say(call, "scene \"%s\" (%s): %s, %s, revision %" PRIu64,
            sky_excerpt(call, sky_string_str(call->scene->name)), *path ? path : "not saved yet",
            sky_counted(call, call->scene->count, "entity", "entities"),
            sky_workspace_state_name(call->workspace), call->workspace->revision);

    static const char *const fields[] = {"skyTop",       "skyHorizon", "sunAzimuth", "sunElevation",
                                         "sunIntensity", "ambient",    "fogDensity", "exposure"};
    sky_buf_puts(&call->text, "environment:");
    for (size_t i = 0; i < SKY_COUNT(fields); i++) {
        const sky_field *field = sky_field_find(&sky_environment_def, sky_str_of(fields[i]));
        const void *value = (const char *)&call->scene->environment + field->offset;
        sky_buf_printf(&call->text, "%s %s ", i ? "," : "", field->name);
        if (field->type == SKY_FIELD_COLOR)
            sky_buf_puts(&call->text, sky_color_hex(*(const sky_color *)value).text);
        else
            sky_json_write(&call->text, sky_field_to_json(call->arena, field, &call->scene->environment));
    }
    sky_buf_put(&call->text, '\n');
}

static bool say_tree_line(sky_call *call, const sky_entity *entity)
{
    int levels = (int)entity->depth - 1;
    const char *line = sky_entity_line(call, entity);
    if (!entity->parent || levels <= MAX_INDENT)
        return sky_say_item(call, "%*s%s", 2 * levels, "", line);
    return sky_say_item(call, "%*s%s [under #%" PRIu64 "]", 2 * MAX_INDENT, "", line, entity->parent->id);
}

static void say_tree(sky_call *call, page *p)
{
    size_t index = 0;
    SKY_SCENE_EACH(root, call->scene) {
        if (root->parent)
            continue;
        for (const sky_entity *entity = root; entity; entity = sky_subtree_next(root, entity), index++) {
            if (index < p->offset)
                continue;
            if (!on_page(p, index) || !say_tree_line(call, entity))
                return;
            p->shown++;
        }
    }
}

static bool scene_overview(sky_call *call, sky_error *err)
{
    (void)err;
    sky_arena *arena = call->arena;
    const sky_scene *scene = call->scene;
    page p = page_of(call, "max_entities");
    sky_json_add(call->json, "name", sky_json_string(arena, sky_string_str(scene->name)));
    sky_json_add(call->json, "path", sky_json_text(arena, sky_workspace_path(call->workspace)));
    sky_json_add(call->json, "revision", sky_json_uint(arena, call->workspace->revision));
    sky_json_add(call->json, "count", sky_json_uint(arena, scene->count));
    sky_json_add(call->json, "total", sky_json_uint(arena, scene->count));
    sky_entity_list selected = sky_selected_entities(call->workspace, call->arena);
    sky_json_add(call->json, "selection", sky_ids_json(arena, selected));

    sky_json *briefs = sky_json_add(call->json, "entities", sky_json_array(arena));
    size_t index = 0;
    for (const sky_entity *entity = scene->first; entity && index < p.offset + p.limit; entity = entity->next)
        if (on_page(&p, index++))
            sky_json_push(briefs, sky_entity_brief(call, entity));

    say_heading(call);
    if (selected.count > 0)
        sky_say(call, "selected: %s", sky_entity_titles(call, selected));
    say_tree(call, &p);
    say_rest(call, &p, scene->count);
    return true;
}

/* scene_query */

typedef struct query {
    sky_str name, tag;
    const sky_component_def *component;
    bool has_behaviors, is_near;
    sky_vec3 center;
    float radius;

    page page;
    size_t total;
    sky_json *matches;
} query;

static size_t after_code_point(sky_str text, size_t at)
{
    do
        at++;
    while (at < text.size && sky_utf8_continues(text.data[at]));
    return at;
}

/* On a mismatch only the latest star takes more, which is enough and keeps the cost from exploding. */
static bool matches_glob(sky_str pattern, sky_str text)
{
    size_t p = 0, t = 0, after_star = SKY_NOT_FOUND, star_end = 0;
    while (t < text.size) {
        if (p < pattern.size && pattern.data[p] == '*') {
            after_star = ++p;
            star_end = t;
        } else if (p < pattern.size && pattern.data[p] == '?') {
            p++;
            t = after_code_point(text, t);
        } else if (p < pattern.size && sky_lower(pattern.data[p]) == sky_lower(text.data[t])) {
            p++;
            t++;
        } else if (after_star != SKY_NOT_FOUND) {
            p = after_star;
            t = star_end = after_code_point(text, star_end);
        } else {
            return false;
        }
    }
    while (p < pattern.size && pattern.data[p] == '*')
        p++;
    return p == pattern.size;
}

static bool matches(const query *q, sky_entity *entity)
{
    return (!q->name.size || matches_glob(q->name, sky_string_str(entity->name))) &&
           (!q->component || sky_entity_component(entity, q->component)) &&
           (!q->has_behaviors || entity->behaviors.count > 0) &&
           (!q->is_near || sky_vec3_distance(sky_entity_world_position(entity), q->center) <= q->radius);
}

static void consider(sky_call *call, query *q, sky_entity *entity)
{
    if (!matches(q, entity) || !on_page(&q->page, q->total++))
        return;
    sky_json_push(q->matches, sky_entity_brief(call, entity));
    if (!call->list_is_full)
        q->page.shown += sky_say_item(call, "%s", sky_entity_line(call, entity));
}

/* Starts from an index when a filter has one. */
static void search(sky_call *call, query *q)
{
    if (!q->tag.size && !q->component) {
        SKY_SCENE_EACH(entity, call->scene)
            consider(call, q, entity);
        return;
    }
    sky_entity_list candidates = q->tag.size ? sky_scene_tagged(call->scene, q->tag)
                                             : sky_scene_with_component(call->scene, q->component);
    for (size_t i = 0; i < candidates.count; i++)
        consider(call, q, candidates.items[i]);
}

/* False, with a warning, when there is no such component and so nothing can match. */
static bool filter_by_component(sky_call *call, query *q, sky_str name)
{
    const sky_component_set *set = call->scene->components;
    q->has_behaviors = sky_str_is(name, "behaviors");
    q->component = sky_component_find(set, name);
    if (!name.size || q->has_behaviors || q->component)
        return true;
    sky_error unknown;
    sky_unknown_component(set, name, "behaviors", &unknown);
    sky_warn(call->warnings, "", "%s; %s", unknown.message, unknown.hint);
    return false;
}

static bool scene_query(sky_call *call, sky_error *err)
{
    (void)err;
    query q = {
        .name = sky_arg_string(call, "name"),
        .tag = sky_arg_string(call, "tag"),
        .is_near = sky_arg_given(call, "near"),
        .center = sky_arg_vec3(call, "near"),
        .radius = (float)sky_arg_number(call, "radius"),
        .page = page_of(call, "limit"),
        .matches = sky_json_add(call->json, "matches", sky_json_array(call->arena)),
    };
    if (filter_by_component(call, &q, sky_arg_string(call, "component")))
        search(call, &q);
    sky_json_add(call->json, "total", sky_json_uint(call->arena, q.total));
    if (q.page.offset + q.page.shown < q.total)
        say_rest(call, &q.page, q.total);
    else
        sky_say(call, "%s", sky_counted(call, q.total, "match", "matches"));
    return true;
}

static const sky_param overview_params[] = {
    {"max_entities", SKY_ARG_INTEGER, "How many entities to give at most.", .fallback = 300, .max = INFINITY},
    {"offset", SKY_ARG_INTEGER, "How many entities to skip.", .max = INFINITY},
    {0},
};

static const sky_param query_params[] = {
    {"name", SKY_ARG_STRING,
     "The whole name, in any case. `*` stands for any text and `?` for one character."},
    {"tag", SKY_ARG_STRING, "A tag that the entity has."},
    {"component", SKY_ARG_STRING, "A component that the entity has, such as `light`; or `behaviors`."},
    {"near", SKY_ARG_VEC3, "A world position, [x, y, z], that the entity is within `radius` of."},
    {"radius", SKY_ARG_NUMBER, "In meters, with `near`.", .fallback = 5, .max = INFINITY},
    {"limit", SKY_ARG_INTEGER, "How many matches to give at most.", .fallback = 50, .max = INFINITY},
    {"offset", SKY_ARG_INTEGER, "How many matches to skip.", .max = INFINITY},
    {0},
};

static const sky_tool tools[] = {
    {"scene_overview", "Outline the scene",
     "Lists the open scene, one entity a line with children indented: #id, name, mesh and color, other "
     "components, behaviors, local transform and tags. Call it first, to learn what exists and the ids. "
     "During a play it shows the running game.",
     "scene", .params = overview_params, .run = scene_overview},
    {"scene_query", "Find entities",
     "Finds the entities that pass every filter given, disabled ones included, in scene order, and tells how "
     "many there are in all. Better than scene_overview in a large scene.",
     "scene", .params = query_params, .run = scene_query},
};

const sky_tool_family sky_query_tools = {tools, SKY_COUNT(tools)};
