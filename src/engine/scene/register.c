/* A program's description of a component, checked and turned into a field table. */
#include <float.h>

#include "base/utf8.h"
#include "engine/scene/handles.h"
#include "sim/play.h"

enum { LONGEST_NAME = 64, MOST_MEMBERS = 1024, LARGEST_STRUCT = 1 << 16 };

static const struct {
    sky_field_type type;
    size_t size, alignment;
} kinds[] = {
    [SKY_MEMBER_FLOAT] = {SKY_FIELD_FLOAT, sizeof(float), _Alignof(float)},
    [SKY_MEMBER_INT] = {SKY_FIELD_INT, sizeof(int32_t), _Alignof(int32_t)},
    [SKY_MEMBER_BOOL] = {SKY_FIELD_BOOL, sizeof(bool), _Alignof(bool)},
    [SKY_MEMBER_CHOICE] = {SKY_FIELD_ENUM, sizeof(int32_t), _Alignof(int32_t)},
    [SKY_MEMBER_TEXT] = {SKY_FIELD_STRING, sizeof(sky_string *), _Alignof(sky_string *)},
    [SKY_MEMBER_VECTOR] = {SKY_FIELD_VEC3, sizeof(sky_vec3), _Alignof(sky_vec3)},
    [SKY_MEMBER_COLOR] = {SKY_FIELD_COLOR, sizeof(sky_color), _Alignof(sky_color)},
};

/* A component may stand directly on an entity's record, so it cannot be named like one of its keys. */
static const char *const record_keys[] = {
    "id", "unique", "vars", "components", "behaviors", "prefab", "environment", NULL,
};

/* Checking */

static bool is_word(sky_str name)
{
    for (size_t i = 0; i < name.size; i++) {
        char c = sky_lower(name.data[i]);
        if ((c < 'a' || c > 'z') && c != '_' && (i == 0 || !sky_is_digit(c)))
            return false;
    }
    return name.size > 0 && name.size <= LONGEST_NAME;
}

static bool check_word(const char *name, sky_error *err)
{
    if (is_word(sky_str_of(name)))
        return true;
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "\"%s\" cannot be a name", sky_str_of(name).data);
    return sky_hint(err, "use 1 to %d letters, digits and _, and no digit first", LONGEST_NAME);
}

static bool is_taken(const SkyEngine *engine, sky_str name)
{
    for (const sky_property *property = sky_entity_properties; property->name; property++)
        if (sky_str_is(name, property->name))
            return true;
    return sky_component_find(&engine->types.set, name) || sky_component_is_reserved(name) ||
           sky_name_index(record_keys, name) != SKY_NOT_FOUND;
}

static bool is_utf8(const char *text)
{
    return sky_utf8_valid_size(sky_str_of(text)) == sky_str_of(text).size;
}

static bool has_good_choices(const SkyMember *member)
{
    for (size_t i = 0; member->choices && member->choices[i]; i++)
        if (!is_utf8(member->choices[i]) ||
            sky_name_index(member->choices, sky_str_of(member->choices[i])) < i)
            return false;
    return member->kind == SKY_MEMBER_CHOICE ? member->choices && member->choices[0] : !member->choices;
}

static bool is_int32(double number)
{
    return number >= INT32_MIN && number <= INT32_MAX && number == (int32_t)number;
}

static bool has_good_range(const SkyMember *member)
{
    double min = member->min, max = member->max;
    if (member->kind == SKY_MEMBER_INT && min < max)
        return is_int32(min) && is_int32(max);
    if (member->kind == SKY_MEMBER_FLOAT && min < max)
        return min >= -FLT_MAX && max <= FLT_MAX;
    return min == 0 && max == 0;
}

static size_t end_of(const SkyMember *member)
{
    return member->offset + kinds[member->kind].size;
}

/* What is wrong with a member, given that those before it are right. NULL for nothing. */
static const char *fault_of(const SkyComponentInfo *info, const SkyMember *member)
{
    if ((size_t)member->kind >= SKY_COUNT(kinds))
        return "has no such kind";
    if (member->offset > info->size || end_of(member) > info->size)
        return "lies outside the struct";
    if (member->offset % kinds[member->kind].alignment != 0)
        return "is not aligned";
    if (!has_good_range(member))
        return "has a range that is empty or does not suit its kind";
    if (!has_good_choices(member))
        return "needs distinct choices if it is a choice, and none otherwise";
    if (member->default_text && (member->kind != SKY_MEMBER_TEXT || !is_utf8(member->default_text)))
        return "has a default text, which needs to be UTF-8 and on a text";
    for (const SkyMember *earlier = info->members; earlier < member; earlier++) {
        if (strcmp(earlier->name, member->name) == 0)
            return "is listed twice";
        if (earlier->offset < end_of(member) && member->offset < end_of(earlier))
            return "overlaps another member";
    }
    return NULL;
}

static bool check_info(const SkyEngine *engine, const SkyComponentInfo *info, sky_error *err)
{
    if (!engine || !info || (info->member_count && !info->members))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS,
                        "the engine, the description or its members are NULL");
    if (!check_word(info->name, err))
        return false;
    if (is_taken(engine, sky_str_of(info->name)))
        return sky_fail(err, SKY_ERR_EXISTS, "the name \"%s\" is taken", info->name);
    if (info->size > LARGEST_STRUCT || info->member_count > MOST_MEMBERS)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "a component has at most %d bytes and %d members",
                        LARGEST_STRUCT, MOST_MEMBERS);
    for (size_t i = 0; i < info->member_count; i++) {
        const SkyMember *member = &info->members[i];
        if (!check_word(member->name, err))
            return false;
        const char *fault = fault_of(info, member);
        if (fault)
            return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "%s.%s %s", info->name, member->name, fault);
    }
    return true;
}

/* Later, entities may hold the component as unread text, and scripts may have taken its name for a var. */
static bool check_in_time(const sky_workspace *workspace, sky_error *err)
{
    if (workspace->revision == 0 && !sky_workspace_is_playing(workspace))
        return true;
    sky_error_set(err, SKY_ERR_INVALID_STATE, "the engine has already loaded, edited or played a scene");
    return sky_hint(err, "register component types right after sky_engine_create");
}

/* Copying. The arena has `failed` if memory ran out. */

static const char *copy_text(sky_arena *arena, const char *text)
{
    return sky_arena_text(arena, sky_str_of(text));
}

static const char *const *copy_choices(sky_arena *arena, const char *const *choices)
{
    size_t count = 0;
    while (choices[count])
        count++;
    const char **copy = sky_arena_array(arena, const char *, count + 1);
    for (size_t i = 0; copy && i < count; i++)
        copy[i] = copy_text(arena, choices[i]);
    return copy;
}

static sky_field field_of(sky_arena *arena, const SkyMember *member)
{
    return (sky_field){
        .name = copy_text(arena, member->name),
        .offset = member->offset,
        .type = kinds[member->kind].type,
        SKY_RANGE(member->min, member->max),
        .choices = member->choices ? copy_choices(arena, member->choices) : NULL,
        .default_text = member->default_text ? copy_text(arena, member->default_text) : NULL,
        .doc = copy_text(arena, member->doc),
    };
}

static const sky_component_def *def_of(sky_arena *arena, const SkyComponentInfo *info, sky_error *err)
{
    arena->failed = false; /* an earlier failure was reported when it happened */
    sky_component_def *def = sky_arena_new(arena, sky_component_def);
    sky_field *fields = sky_arena_array(arena, sky_field, info->member_count);
    void *defaults = sky_arena_alloc(arena, info->size);
    for (size_t i = 0; fields && i < info->member_count; i++)
        fields[i] = field_of(arena, &info->members[i]);
    const char *name = copy_text(arena, info->name), *doc = copy_text(arena, info->doc);
    if (!def || !defaults || arena->failed) {
        sky_fail_memory(err);
        return NULL;
    }

    *def = (sky_component_def){name, doc, info->size, defaults, fields, info->member_count};
    const void *given = info->defaults ? info->defaults : defaults;
    if (!sky_check_struct(def, given, err))
        return NULL;
    sky_copy_struct(def, defaults, given);
    return def;
}

static const SkyComponentType *register_type(SkyEngine *engine, const SkyComponentInfo *info, sky_error *err)
{
    if (!check_info(engine, info, err) || !check_in_time(engine->workspace, err))
        return NULL;
    const sky_component_def *def = def_of(&engine->types.arena, info, err);
    SkyComponentType *type = def ? sky_type_catalog_add(engine, def) : NULL;
    if (type)
        type->has_public_struct = true;
    else if (def)
        sky_fail_memory(err);
    return type;
}

const SkyComponentType *sky_component_register(SkyEngine *engine, const SkyComponentInfo *info,
                                               SkyError *error)
{
    sky_error err;
    const SkyComponentType *type = register_type(engine, info, &err);
    return sky_conclude(type, &err, error) ? type : NULL;
}
