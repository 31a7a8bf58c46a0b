/* The catalog of types, families, and a program's structs on their way in. */
#include "engine/scene/handles.h"

static_assert(sizeof(SkyTransform) == sizeof(sky_transform) &&
                  offsetof(SkyTransform, rotation) == offsetof(sky_transform, rotation) &&
                  offsetof(SkyTransform, scale) == offsetof(sky_transform, scale),
              "programs read the transform in place");

/* With room for its kinds. NULL without memory. */
static SkyComponentType *add_type(SkyEngine *engine, size_t most_kinds)
{
    sky_type_catalog *catalog = &engine->types;
    SkyComponentType *type = sky_arena_new(&catalog->arena, SkyComponentType);
    const SkyComponentType **kinds = sky_arena_array(&catalog->arena, const SkyComponentType *, most_kinds);
    if (!type || !kinds)
        return NULL;
    *type = (SkyComponentType){engine, catalog->types.count, .kinds = kinds};
    return sky_array_push(&catalog->types, type) ? type : NULL;
}

SkyComponentType *sky_type_catalog_add(SkyEngine *engine, const sky_component_def *def)
{
    sky_type_catalog *catalog = &engine->types;
    bool has_room = sky_array_reserve(&catalog->defs, catalog->defs.count + 1);
    catalog->set.defs = catalog->defs.items;
    SkyComponentType *type = has_room ? add_type(engine, 1) : NULL;
    if (!type)
        return NULL;
    type->def = def;
    type->has_public_struct = def == &sky_transform_def;
    type->kinds[type->kind_count++] = type;
    catalog->defs.items[catalog->defs.count++] = def;
    catalog->set.count = catalog->defs.count;
    return type;
}

void sky_type_catalog_free(sky_type_catalog *catalog)
{
    sky_array_free(&catalog->defs);
    sky_array_free(&catalog->types);
    sky_arena_free(&catalog->arena);
}

const SkyComponentType *sky_component_type(SkyEngine *engine, const char *name)
{
    for (size_t i = 0; engine && i < engine->types.types.count; i++) {
        const SkyComponentType *type = engine->types.types.items[i];
        if (type->def && sky_str_is(sky_str_of(name), type->def->name))
            return type;
    }
    return NULL;
}

const char *sky_component_name(const SkyComponentType *type)
{
    return type && type->def ? type->def->name : "";
}

/* Families */

static bool any_stands_for(const SkyComponentType *const *types, size_t count, const SkyComponentType *kind)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < types[i]->kind_count; j++)
            if (types[i]->kinds[j] == kind)
                return true;
    return false;
}

static bool check_family(const SkyEngine *engine, const SkyComponentType *const *types, size_t count,
                         sky_error *err)
{
    if (!engine || !types || count == 0)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "a family needs an engine and at least one type");
    for (size_t i = 0; i < count; i++)
        if (!types[i] || types[i]->engine != engine)
            return sky_fail(err, SKY_ERR_UNKNOWN_COMPONENT,
                            "types[%zu] is NULL, or belongs to another engine", i);
    return true;
}

static const SkyComponentType *add_family(SkyEngine *engine, const SkyComponentType *const *types,
                                          size_t count, sky_error *err)
{
    SkyComponentType *family = add_type(engine, engine->types.defs.count);
    if (!family) {
        sky_fail_memory(err);
        return NULL;
    }
    for (size_t i = 0; i < family->number; i++)
        if (any_stands_for(types, count, engine->types.types.items[i]))
            family->kinds[family->kind_count++] = engine->types.types.items[i];
    return family;
}

const SkyComponentType *sky_component_family(SkyEngine *engine, const SkyComponentType *const *types,
                                             size_t count, SkyError *error)
{
    sky_error err;
    const SkyComponentType *family =
        check_family(engine, types, count, &err) ? add_family(engine, types, count, &err) : NULL;
    return sky_conclude(family, &err, error) ? family : NULL;
}

/* Structs */

bool sky_check_struct(const sky_component_def *def, const void *value, sky_error *err)
{
    for (const sky_field *field = def->fields; field < def->fields + def->field_count; field++) {
        for (size_t i = 0; i < sky_field_floats(field); i++)
            if (!isfinite((&SKY_FIELD_READ(float, field, value))[i]))
                return sky_fail(err, SKY_ERR_INVALID_VALUE, "%s.%s must be finite", def->name, field->name);
        if (field->type == SKY_FIELD_ENUM &&
            !sky_field_has_choice(field, SKY_FIELD_READ(int32_t, field, value)))
            return sky_fail(err, SKY_ERR_INVALID_VALUE, "%s.%s has no choice number %d", def->name,
                            field->name, SKY_FIELD_READ(int32_t, field, value));
    }
    return true;
}

static void copy_field(const sky_field *field, void *to, const void *value)
{
    if (field->type == SKY_FIELD_FLOAT) {
        SKY_FIELD_PLACE(float, field, to) = sky_field_clamp(field, SKY_FIELD_READ(float, field, value));
    } else if (field->type == SKY_FIELD_INT || field->type == SKY_FIELD_ENUM) {
        int32_t number = SKY_FIELD_READ(int32_t, field, value);
        SKY_FIELD_PLACE(int32_t, field, to) =
            sky_field_has_range(field) ? (int32_t)SKY_CLAMP(number, field->min, field->max) : number;
    } else if (field->type == SKY_FIELD_BOOL) {
        SKY_FIELD_PLACE(bool, field, to) = SKY_FIELD_READ(unsigned char, field, value) != 0;
    } else {
        memmove((char *)to + field->offset, (const char *)value + field->offset,
                sky_field_floats(field) * sizeof(float));
    }
}

void sky_copy_struct(const sky_component_def *def, void *to, const void *value)
{
    for (size_t i = 0; i < def->field_count; i++)
        copy_field(&def->fields[i], to, value);
}
