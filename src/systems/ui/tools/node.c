#include "systems/ui/tools/node.h"

#include "base/number.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "systems/ui/sheet.h"

enum { LONGEST_NAME = 80 };

static void set(sky_arena *arena, sky_json *object, sky_str key, sky_json *value)
{
    sky_json_remove(object, key);
    sky_json_add_copy(arena, object, key, value);
}

/* CSS as text: "font-size: 20px; padding: 4 8; color: #fff" */

static sky_str camel_case(sky_arena *arena, sky_str name)
{
    char *text = sky_arena_alloc(arena, name.size + 1);
    size_t size = 0;
    for (size_t i = 0; text && i < name.size; i++)
        if (name.data[i] != '-')
            text[size++] = (char)(i > 0 && name.data[i - 1] == '-' ? sky_upper(name.data[i]) : name.data[i]);
    return (sky_str){text ? text : "", size};
}

static sky_json *css_value(sky_arena *arena, sky_str text)
{
    if (sky_str_is(text, "true") || sky_str_is(text, "false"))
        return sky_json_bool(arena, sky_str_is(text, "true"));
    sky_json *numbers = sky_json_array(arena);
    for (sky_str rest = text; rest.size > 0; rest = sky_str_trim(rest)) {
        sky_str word = sky_str_split(&rest, " ");
        double number;
        word.size -= sky_str_ends_with(word, sky_str_of("px")) ? 2 : 0;
        if (!sky_parse_double(word, &number))
            return sky_json_string(arena, text);
        sky_json_push(numbers, sky_json_number(arena, number));
    }
    return numbers && numbers->size == 1 ? sky_json_copy(arena, numbers->first) : numbers;
}

static bool add_css(sky_arena *arena, sky_json *style, const sky_json *css, sky_error *err)
{
    if (css->kind != SKY_JSON_STRING && css->kind != SKY_JSON_OBJECT)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "%s must be an object of style properties, not %s",
                        css->key, sky_json_kind_name(css));
    SKY_JSON_EACH(member, css)
        set(arena, style, sky_json_key(member), sky_json_copy(arena, member));
    for (sky_str rest = sky_json_str(css); rest.size > 0;) {
        sky_str value = sky_str_split(&rest, ";");
        const sky_str name = sky_str_trim(sky_str_split(&value, ":"));
        if (name.size > 0)
            set(arena, style, camel_case(arena, name), css_value(arena, sky_str_trim(value)));
    }
    return true;
}

/* Members */

static const char *const own_keys[] = {"type", "name", "children", "css", "tags", "vars", "components", NULL};

static bool fail_key(const sky_json *member, sky_error *err)
{
    sky_suggestion suggestion = sky_suggest_start(sky_json_key(member), SKY_SUGGEST_DISTANCE);
    for (const char *const *key = own_keys; *key; key++)
        sky_suggest_offer(&suggestion, sky_str_of(*key));
    for (size_t i = 0; i < sky_ui_def.field_count; i++)
        sky_suggest_offer(&suggestion, sky_str_of(sky_ui_def.fields[i].name));
    sky_ui_suggest_properties(&suggestion);
    sky_error_set(err, SKY_ERR_UNKNOWN_FIELD, "a node has no key \"%s\"", member->key);
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err,
                       "it takes the fields of the ui component, which component_schema lists, and style "
                       "properties");
    return false;
}

typedef struct parts {
    sky_json *entity, *element, *style;
} parts;

static bool sort_member(sky_arena *arena, const parts *into, const sky_json *member, sky_error *err)
{
    const sky_str key = sky_json_key(member);
    if (sky_str_is(key, "children"))
        return member->kind == SKY_JSON_ARRAY ||
               sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "children must be a list of nodes");
    if (sky_str_is(key, "css") || sky_str_is(key, "styleOverrides"))
        return add_css(arena, into->style, member, err);

    sky_json *value = sky_json_copy(arena, member);
    if (sky_str_is(key, "type"))
        set(arena, into->element, sky_str_of("widget"), value);
    else if (sky_name_index(own_keys, key) != SKY_NOT_FOUND)
        set(arena, into->entity, key, value);
    else if (sky_field_find(&sky_ui_def, key))
        set(arena, into->element, key, value);
    else if (sky_ui_is_property(key) || sky_name_index(sky_ui_state_names, key) != SKY_NOT_FOUND)
        set(arena, into->style, key, value);
    else
        return fail_key(member, err);
    return true;
}

/* What is left out */

static sky_json *default_name(sky_arena *arena, sky_str widget, sky_str text)
{
    if (sky_str_is(widget, "button") && text.size > 0)
        return sky_json_string(arena, sky_utf8_truncate(text, LONGEST_NAME));
    return sky_json_text(arena, widget.size == 0 ? "Panel"
                                                 : sky_arena_printf(arena, "%c%s", sky_upper(widget.data[0]),
                                                                    widget.data + 1));
}

static void fill_in(sky_arena *arena, const parts *p)
{
    const sky_str widget = sky_json_str(sky_json_get(p->element, "widget"));
    const sky_str text = sky_json_str(sky_json_get(p->element, "text"));
    const sky_str layout = sky_json_str(sky_json_get(p->element, "layout"));
    const bool keeps_its_size = sky_str_is(widget, "scroll") || sky_str_is(widget, "input") ||
                                sky_str_is(widget, "slider") || sky_str_is(widget, "progress");
    const bool has_content =
        text.size > 0 || sky_str_is(widget, "text") || (layout.size > 0 && !sky_str_is(layout, "none"));
    if (has_content && !keeps_its_size && !sky_json_get(p->element, "size") &&
        !sky_json_get(p->element, "fit"))
        sky_json_add(p->element, "fit", sky_json_text(arena, "both"));
    if (!sky_json_get(p->entity, "name"))
        sky_json_add(p->entity, "name", default_name(arena, widget, text));
    if (sky_json_first(p->style))
        sky_json_add(p->element, "styleOverrides", p->style);
}

sky_json *sky_ui_node_patch(sky_arena *arena, const sky_json *node, sky_error *err)
{
    if (node->kind != SKY_JSON_OBJECT) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "a node must be an object, not %s",
                      sky_json_kind_name(node));
        return NULL;
    }
    const parts p = {sky_json_object(arena), sky_json_object(arena), sky_json_object(arena)};
    SKY_JSON_EACH(member, node)
        if (member->kind != SKY_JSON_NULL && !sort_member(arena, &p, member, err))
            return NULL;
    fill_in(arena, &p);

    sky_json *own = sky_json_object(arena);
    sky_json_add(sky_json_add(own, "components", sky_json_object(arena)), "ui", p.element);
    sky_json *patch = sky_json_merge(arena, own, p.entity);
    return !arena->failed || sky_fail_memory(err) ? patch : NULL;
}
