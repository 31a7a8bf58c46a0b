/* Reading and building JSON trees. */
#include "base/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/json_members.h"
#include "base/number.h"

sky_json *sky_json_find(const sky_json *object, sky_str key)
{
    if (!sky_json_is(object, SKY_JSON_OBJECT))
        return NULL;
    SKY_JSON_EACH(member, object) {
        if (sky_str_equal(sky_json_key(member), key))
            return member;
    }
    return NULL;
}

sky_json *sky_json_get(const sky_json *object, const char *key)
{
    return sky_json_find(object, sky_str_of(key));
}

sky_json *sky_json_at(const sky_json *array, size_t index)
{
    SKY_JSON_EACH(item, array) {
        if (index-- == 0)
            return item;
    }
    return NULL;
}

bool sky_json_to_uint64(const sky_json *json, uint64_t *value)
{
    if (!sky_json_is(json, SKY_JSON_NUMBER))
        return false;
    if (json->digits && sky_parse_uint64(sky_str_of(json->digits), value))
        return true;
    if (!(json->number >= 0 && json->number < 0x1p64) || json->number != floor(json->number))
        return false;
    *value = (uint64_t)json->number;
    return true;
}

const char *sky_json_kind_name(const sky_json *json)
{
    static const char *const names[] = {"null", "a boolean", "a number", "a string", "an array", "an object"};
    return json ? names[json->kind] : "nothing";
}

static bool numbers_equal(const sky_json *a, const sky_json *b)
{
    uint64_t whole_a, whole_b;
    if (sky_json_to_uint64(a, &whole_a) && sky_json_to_uint64(b, &whole_b))
        return whole_a == whole_b;
    return a->number == b->number;
}

static bool arrays_equal(const sky_json *a, const sky_json *b)
{
    const sky_json *other = b->first;
    SKY_JSON_EACH(item, a) {
        if (!other || !sky_json_equal(item, other))
            return false;
        other = other->next;
    }
    return true;
}

static bool objects_equal(const sky_json *a, const sky_json *b)
{
    sky_json_members members = sky_json_members_of(b);
    const sky_json *member = a->first;
    while (member && sky_json_equal(member, sky_json_members_find(&members, sky_json_key(member))))
        member = member->next;
    sky_json_members_free(&members);
    return !member;
}

bool sky_json_equal(const sky_json *a, const sky_json *b)
{
    if (!a || !b || a->kind != b->kind || a->size != b->size)
        return a == b;
    switch (a->kind) {
    case SKY_JSON_BOOL:
        return a->boolean == b->boolean;
    case SKY_JSON_NUMBER:
        return numbers_equal(a, b);
    case SKY_JSON_STRING:
        return sky_str_equal(sky_json_str(a), sky_json_str(b));
    case SKY_JSON_ARRAY:
        return arrays_equal(a, b);
    case SKY_JSON_OBJECT:
        return objects_equal(a, b);
    default:
        return true;
    }
}

static sky_json *new_node(sky_arena *arena, sky_json node)
{
    return sky_arena_copy(arena, &node, sizeof node);
}

/* NULL without memory, where sky_arena_text would give "". */
static const char *copy_text(sky_arena *arena, sky_str text)
{
    const char *copy = sky_arena_text(arena, text);
    return arena->failed ? NULL : copy;
}

sky_json *sky_json_null(sky_arena *arena)
{
    return new_node(arena, (sky_json){.kind = SKY_JSON_NULL});
}

sky_json *sky_json_bool(sky_arena *arena, bool value)
{
    return new_node(arena, (sky_json){.kind = SKY_JSON_BOOL, .boolean = value});
}

sky_json *sky_json_number(sky_arena *arena, double value)
{
    return isfinite(value) ? new_node(arena, (sky_json){.kind = SKY_JSON_NUMBER, .number = value})
                           : sky_json_null(arena);
}

/* The node holds the double nearest to the float's shortest text, which is what a reader would get. */
sky_json *sky_json_float(sky_arena *arena, float value)
{
    double number = value;
    if (isfinite(value) && (value != floorf(value) || fabsf(value) > 0x1p24f))
        sky_parse_double(sky_str_of(sky_format_float(value).text), &number);
    return sky_json_number(arena, number);
}

sky_json *sky_json_uint(sky_arena *arena, uint64_t value)
{
    sky_json *json = sky_json_number(arena, (double)value);
    if (json && value >= (uint64_t)1 << 53)
        json->digits = sky_arena_printf(arena, "%" PRIu64, value);
    return json;
}

sky_json *sky_json_string(sky_arena *arena, sky_str text)
{
    arena->failed |= text.size > UINT32_MAX;
    const char *copy = copy_text(arena, text);
    return copy ? new_node(arena, (sky_json){.kind = SKY_JSON_STRING, .string = copy, .size = text.size})
                : NULL;
}

sky_json *sky_json_text(sky_arena *arena, const char *text)
{
    return sky_json_string(arena, sky_str_of(text));
}

sky_json *sky_json_floats(sky_arena *arena, const float *values, size_t count)
{
    sky_json *array = sky_json_array(arena);
    for (size_t i = 0; i < count; i++)
        sky_json_push(array, sky_json_float(arena, values[i]));
    return array;
}

sky_json *sky_json_vec3(sky_arena *arena, sky_vec3 v)
{
    return sky_json_floats(arena, (const float[]){v.x, v.y, v.z}, 3);
}

sky_json *sky_json_rgba(sky_arena *arena, sky_color color)
{
    return sky_json_floats(arena, (const float[]){color.r, color.g, color.b, color.a}, 4);
}

sky_json *sky_json_array(sky_arena *arena)
{
    return new_node(arena, (sky_json){.kind = SKY_JSON_ARRAY, .first = NULL, .last = NULL});
}

sky_json *sky_json_object(sky_arena *arena)
{
    return new_node(arena, (sky_json){.kind = SKY_JSON_OBJECT, .first = NULL, .last = NULL});
}

static sky_json *append(sky_json *container, sky_str key, sky_json *value)
{
    if (!container || !value)
        return value;
    assert(container->kind == (key.data ? SKY_JSON_OBJECT : SKY_JSON_ARRAY) && !value->next);
    value->key = key.data;
    value->key_size = (uint32_t)key.size;
    *(container->last ? &container->last->next : &container->first) = value;
    container->last = value;
    container->size++;
    return value;
}

sky_json *sky_json_push(sky_json *array, sky_json *value)
{
    return append(array, (sky_str){0}, value);
}

sky_json *sky_json_add(sky_json *object, const char *key, sky_json *value)
{
    return append(object, sky_str_of(key), value);
}

sky_json *sky_json_add_copy(sky_arena *arena, sky_json *object, sky_str key, sky_json *value)
{
    const char *copy = copy_text(arena, key);
    return copy ? append(object, (sky_str){copy, key.size}, value) : value;
}

sky_json *sky_json_remove(sky_json *object, sky_str key)
{
    sky_json *member = sky_json_find(object, key), *before = NULL;
    if (!member)
        return NULL;
    for (sky_json *earlier = object->first; earlier != member; earlier = earlier->next)
        before = earlier;
    *(before ? &before->next : &object->first) = member->next;
    if (object->last == member)
        object->last = before;
    object->size--;
    member->next = NULL;
    return member;
}

static sky_json *copy_value(sky_arena *arena, const sky_json *json)
{
    if (json->kind == SKY_JSON_STRING)
        return sky_json_string(arena, sky_json_str(json));
    if (json->kind == SKY_JSON_NUMBER) {
        const char *digits = json->digits ? copy_text(arena, sky_str_of(json->digits)) : NULL;
        return new_node(arena, (sky_json){.kind = SKY_JSON_NUMBER, .number = json->number, .digits = digits});
    }
    if (json->kind == SKY_JSON_NULL || json->kind == SKY_JSON_BOOL)
        return new_node(arena, (sky_json){.kind = json->kind, .boolean = json->boolean});

    sky_json *copy = json->kind == SKY_JSON_ARRAY ? sky_json_array(arena) : sky_json_object(arena);
    SKY_EACH(item, json->first) {
        if (json->kind == SKY_JSON_ARRAY)
            sky_json_push(copy, sky_json_copy(arena, item));
        else
            sky_json_add_copy(arena, copy, sky_json_key(item), sky_json_copy(arena, item));
    }
    return copy;
}

sky_json *sky_json_copy(sky_arena *arena, const sky_json *json)
{
    sky_json *copy = json ? copy_value(arena, json) : NULL;
    if (copy)
        copy->line = json->line;
    return copy;
}

sky_json *sky_json_merge(sky_arena *arena, const sky_json *target, const sky_json *patch)
{
    if (!sky_json_is(patch, SKY_JSON_OBJECT))
        return sky_json_copy(arena, patch ? patch : target);
    if (!sky_json_is(target, SKY_JSON_OBJECT))
        target = NULL;

    sky_json *merged = sky_json_object(arena);
    sky_json_members changes = sky_json_members_of(patch), old = sky_json_members_of(target);
    SKY_JSON_EACH(member, target) {
        const sky_json *change = sky_json_members_find(&changes, sky_json_key(member));
        if (!sky_json_is(change, SKY_JSON_NULL))
            sky_json_add_copy(arena, merged, sky_json_key(member), sky_json_merge(arena, member, change));
    }
    SKY_JSON_EACH(change, patch) {
        if (change->kind != SKY_JSON_NULL && !sky_json_members_find(&old, sky_json_key(change)))
            sky_json_add_copy(arena, merged, sky_json_key(change), sky_json_merge(arena, NULL, change));
    }
    sky_json_members_free(&changes);
    sky_json_members_free(&old);
    return merged;
}
