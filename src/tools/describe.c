#include "tools/describe.h"

#include <inttypes.h>

#include "base/number.h"
#include "base/suggest.h"
#include "base/utf8.h"

/* With these a line stays far below the size of a result, whatever the entity holds. */
enum { NAME_WIDTH = 80, NAMES_IN_A_LINE = 8, ECHO_WIDTH = 2000, ECHO_KEYS = 100 };

void sky_put_excerpt(sky_buf *out, sky_str text, size_t limit)
{
    sky_str shown = sky_utf8_truncate(text, limit);
    for (size_t i = 0; i < shown.size; i++) {
        char c = shown.data[i];
        if (c == '\n')
            sky_buf_puts(out, "\\n");
        else
            sky_buf_put(out, (unsigned char)c < ' ' ? ' ' : c);
    }
    if (shown.size < text.size)
        sky_buf_puts(out, "…");
}

const char *sky_excerpt(sky_call *call, sky_str text)
{
    sky_buf out = {0};
    sky_put_excerpt(&out, text, NAME_WIDTH);
    return sky_call_keep_text(call, &out);
}

const char *sky_counted(sky_call *call, uint64_t count, const char *one, const char *many)
{
    return sky_arena_printf(call->arena, "%" PRIu64 " %s", count, count == 1 ? one : many);
}

static void put_name(sky_buf *out, const sky_string *name)
{
    sky_put_excerpt(out, sky_string_str(name), NAME_WIDTH);
}

static sky_digits two_decimals(float number)
{
    return sky_format_float((float)sky_round_decimals(number, 2));
}

static void put_vector(sky_buf *out, const char *label, sky_vec3 v)
{
    sky_buf_printf(out, " %s [%s, %s, %s]", label, two_decimals(v.x).text, two_decimals(v.y).text,
                   two_decimals(v.z).text);
}

static void put_component(sky_buf *out, const sky_component_def *def, const void *data)
{
    if (def == &sky_mesh_def) {
        const sky_mesh *mesh = data;
        put_name(out, mesh->mesh);
        sky_buf_printf(out, " %s", sky_color_hex(mesh->color).text);
    } else if (def == &sky_light_def) {
        const sky_light *light = data;
        sky_buf_printf(out, "%s light", sky_field_find(def, sky_str_of("kind"))->choices[light->kind]);
    } else {
        sky_buf_puts(out, def->name);
    }
}

static void put_remainder(sky_buf *out, size_t count)
{
    if (count > NAMES_IN_A_LINE)
        sky_buf_printf(out, " and %zu more", count - NAMES_IN_A_LINE);
}

static void put_parts(sky_buf *out, const sky_component_set *set, const sky_entity *entity)
{
    size_t parts = 0;
    for (size_t i = 0; i < set->count; i++) {
        const void *data = sky_entity_component(entity, set->defs[i]);
        if (data && set->defs[i] != &sky_transform_def) {
            sky_buf_puts(out, parts++ ? "; " : " (");
            put_component(out, set->defs[i], data);
        }
    }
    if (entity->behaviors.count > 0)
        sky_buf_puts(out, parts++ ? "; " : " (");
    for (size_t i = 0; i < SKY_MIN(entity->behaviors.count, NAMES_IN_A_LINE); i++) {
        sky_buf_puts(out, i ? "," : "behaviors:");
        put_name(out, entity->behaviors.items[i].name);
    }
    put_remainder(out, entity->behaviors.count);
    if (parts > 0)
        sky_buf_put(out, ')');
}

static void put_title(sky_buf *out, const sky_entity *entity)
{
    sky_buf_printf(out, "#%" PRIu64 " ", entity->id);
    put_name(out, entity->name);
}

const char *sky_entity_title(sky_call *call, const sky_entity *entity)
{
    sky_buf out = {0};
    put_title(&out, entity);
    return sky_call_keep_text(call, &out);
}

const char *sky_entity_line(sky_call *call, const sky_entity *entity)
{
    sky_buf out = {0};
    put_title(&out, entity);
    put_parts(&out, call->scene->components, entity);

    const sky_transform *transform = &entity->transform;
    put_vector(&out, "pos", transform->position);
    if (!sky_vec3_equal(transform->rotation, (sky_vec3){0, 0, 0}))
        put_vector(&out, "rot", transform->rotation);
    if (!sky_vec3_equal(transform->scale, (sky_vec3){1, 1, 1}))
        put_vector(&out, "scale", transform->scale);

    for (size_t i = 0; i < SKY_MIN(entity->tags.count, NAMES_IN_A_LINE); i++) {
        sky_buf_puts(&out, i ? " " : " tags: ");
        put_name(&out, entity->tags.items[i]);
    }
    put_remainder(&out, entity->tags.count);
    if (!entity->enabled)
        sky_buf_puts(&out, " [disabled]");
    if (entity->unique)
        sky_buf_puts(&out, " [unique]");
    if (entity->prefab.source) {
        sky_buf_puts(&out, " [prefab ");
        put_name(&out, entity->prefab.source);
        sky_buf_put(&out, ']');
    }
    return sky_call_keep_text(call, &out);
}

sky_json *sky_entity_brief(sky_call *call, const sky_entity *entity)
{
    sky_arena *arena = call->arena;
    sky_json *brief = sky_json_object(arena);
    sky_json_add(brief, "id", sky_json_uint(arena, entity->id));
    sky_json_add(brief, "name", sky_json_string(arena, sky_string_str(entity->name)));
    sky_json_add(brief, "parent", sky_json_uint(arena, entity->parent ? entity->parent->id : 0));
    sky_json_add(brief, "enabled", sky_json_bool(arena, entity->enabled));

    const sky_component_set *set = call->scene->components;
    sky_json *components = sky_json_add(brief, "components", sky_json_array(arena));
    for (size_t i = 0; i < set->count; i++)
        if (sky_entity_component(entity, set->defs[i]))
            sky_json_push(components, sky_json_text(arena, set->defs[i]->name));
    if (entity->behaviors.count > 0)
        sky_json_push(components, sky_json_text(arena, "behaviors"));
    sky_json_add(brief, "position", sky_json_vec3(arena, entity->transform.position));
    const sky_entity *root = sky_instance_root(entity);
    if (root)
        sky_json_add(brief, "prefab",
                     root == entity ? sky_json_string(arena, sky_string_str(root->prefab.source))
                                    : sky_json_uint(arena, root->id));
    return brief;
}

static sky_json *project(sky_arena *arena, const sky_json *patch, const sky_json *current)
{
    if (!current)
        return sky_json_null(arena);
    if (!sky_json_is(patch, SKY_JSON_OBJECT) || !sky_json_is(current, SKY_JSON_OBJECT) ||
        patch->size > ECHO_KEYS)
        return sky_json_copy(arena, current);
    sky_json *part = sky_json_object(arena);
    SKY_JSON_EACH(member, patch) {
        sky_str key = sky_json_key(member);
        sky_json_add_copy(arena, part, key, project(arena, member, sky_json_find(current, key)));
    }
    return part;
}

void sky_say_patched(sky_call *call, const sky_json *patch, const sky_json *current)
{
    if (!sky_json_first(patch))
        return;
    sky_buf json = {0};
    sky_json_write(&json, project(call->arena, patch, current));
    sky_buf_puts(&call->text, "now ");
    sky_put_excerpt(&call->text, sky_buf_str(&json), ECHO_WIDTH);
    sky_buf_put(&call->text, '\n');
    call->text.failed |= json.failed;
    sky_buf_free(&json);
}

void sky_unknown_component(const sky_component_set *set, sky_str name, const char *also, sky_error *err)
{
    name = sky_utf8_truncate(name, NAME_WIDTH);
    sky_error_set(err, SKY_ERR_UNKNOWN_COMPONENT, "there is no component named \"%.*s\"", SKY_STR_ARG(name));
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; i < set->count; i++)
        sky_suggest_offer(&suggestion, sky_str_of(set->defs[i]->name));
    sky_suggest_offer(&suggestion, sky_str_of(also));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "engine_info lists the components");
}

sky_tail sky_tail_of(const sky_call *call, size_t total)
{
    size_t offset = (size_t)sky_arg_int(call, "offset"), limit = (size_t)sky_arg_int(call, "limit");
    size_t end = total - SKY_MIN(offset, total);
    return (sky_tail){end - SKY_MIN(limit, end), end, total};
}

void sky_say_rest_of_tail(sky_call *call, const sky_tail *tail)
{
    size_t newer = tail->end - tail->first - tail->shown;
    if (newer > 0)
        sky_say(call, "the next %zu did not fit; repeat the call with limit %zu to read on", newer, newer);
    if (tail->first > 0)
        sky_say(call, "%zu older; repeat the call with offset %zu to read them", tail->first,
                tail->total - tail->first);
}
