#include "systems/saves/image.h"

#include "base/json_members.h"
#include "scene/journal/record.h"
#include "scene/record.h"
#include "value/tagged.h"

static void set_member(sky_arena *arena, sky_json *object, sky_str key, sky_json *value)
{
    sky_json_remove(object, key);
    if (value)
        sky_json_add_copy(arena, object, key, value);
}

static bool has_slot(const sky_entity *entity, sky_string *name)
{
    return entity && name && sky_table_find(&entity->vars, name) != SKY_NO_SLOT;
}

/* Writing */

static sky_json *tagged_json(sky_arena *arena, sky_heap *heap, const sky_field *field, const void *data)
{
    if (field->type == SKY_FIELD_INT) { /* a plain number would be clamped */
        sky_json *tagged = sky_json_object(arena);
        sky_json_add(tagged, "$number", sky_json_number(arena, SKY_FIELD_READ(int32_t, field, data)));
        return tagged;
    }
    sky_value value = {0};
    arena->failed |= !sky_field_get_value(heap, field, data, &value);
    sky_json *tagged = sky_value_to_tagged_json(arena, value);
    sky_release(heap, value);
    return tagged;
}

static void tag_misfits(sky_arena *arena, sky_heap *heap, const sky_component_def *def, const void *data,
                        const sky_json *components)
{
    for (const sky_field *field = def->fields; field < def->fields + def->field_count; field++) {
        if (!sky_field_fits_a_file(field, data))
            set_member(arena, sky_json_get(components, def->name), sky_str_of(field->name),
                       tagged_json(arena, heap, field, data));
    }
}

/* A slot without a value decides where the var will stand once it has one. */
static void add_vars(sky_arena *arena, sky_json *image, const sky_entity *entity, const sky_entity *original)
{
    const sky_table *table = &entity->vars;
    sky_json *vars = sky_json_get(image, "vars"), *order = sky_json_array(arena);
    SKY_TABLE_EACH(slot, table) {
        const sky_str name = sky_string_str(table->keys[slot]);
        sky_json_push(order, sky_json_string(arena, name));
        if (table->values[slot].kind != SKY_UNSET)
            sky_json_add_copy(arena, vars, name, sky_value_to_tagged_json(arena, table->values[slot]));
    }
    const sky_table *first = original ? &original->vars : table;
    SKY_TABLE_EACH(slot, first) {
        if (!has_slot(entity, first->keys[slot]))
            sky_json_push(order, sky_json_string(arena, sky_string_str(first->keys[slot])));
    }
    if (!arena->failed && order->size > vars->size)
        sky_json_add(image, "varOrder", order);
}

sky_json *sky_image_of(sky_arena *arena, const sky_scene *scene, const sky_entity *entity,
                       const sky_entity *original)
{
    sky_json *image =
        sky_record_keep_ties(arena, sky_entity_to_json_without_vars(arena, scene, entity), entity);
    sky_json *components = sky_json_get(image, "components");
    sky_json_remove(image, sky_str_of("varOrder")); /* an unknown key of a file, which no play can tell */
    add_vars(arena, image, entity, original);
    tag_misfits(arena, scene->heap, &sky_transform_def, &entity->transform, components);
    SKY_EACH(component, entity->components)
        tag_misfits(arena, scene->heap, component->def, component->data, components);
    SKY_EACH(component, original ? original->components : NULL) {
        if (!sky_json_get(components, component->def->name))
            sky_json_add(components, component->def->name, sky_json_null(arena));
    }
    return image;
}

/* Merging */

typedef struct merger {
    sky_arena *arena;
    const sky_scene *scene;
    const sky_entity *original;
    sky_choice choice;
} merger;

static bool takes_whole(const merger *m, const char *name)
{
    return sky_choice_takes(&m->choice, sky_str_of(name), sky_str_of(""));
}

static void merge_component(const merger *m, const sky_component_def *def, sky_json *components,
                            const sky_json *saved)
{
    const sky_str name = sky_str_of(def->name);
    const bool is_news = !saved && m->original && sky_entity_component(m->original, def);
    if (!sky_json_is(saved, SKY_JSON_OBJECT) && takes_whole(m, def->name) && !is_news)
        set_member(m->arena, components, name, sky_json_copy(m->arena, saved));
    for (size_t i = 0; sky_json_is(saved, SKY_JSON_OBJECT) && i < def->field_count; i++) {
        const sky_str key = sky_str_of(def->fields[i].name);
        const sky_json *value = sky_json_find(saved, key);
        if (!value || !sky_choice_takes(&m->choice, name, key))
            continue;
        sky_json *fields = sky_json_find(components, name);
        set_member(m->arena, fields ? fields : sky_json_add(components, def->name, sky_json_object(m->arena)),
                   key, sky_json_copy(m->arena, value));
    }
}

/* With all of the vars chosen, the entity keeps only those that its scene's file has gained since the save.
 */
static void merge_all_vars(const merger *m, sky_json *image, const sky_json *saved)
{
    sky_arena *arena = m->arena;
    const sky_json *order = sky_json_get(saved, "varOrder"), *saved_vars = sky_json_get(saved, "vars");
    sky_json *vars = sky_json_copy(arena, saved_vars), *known = sky_json_object(arena);
    SKY_JSON_EACH(name, order ? order : saved_vars)
        sky_json_add_copy(arena, known, order ? sky_json_str(name) : sky_json_key(name),
                          sky_json_null(arena));
    sky_json_members members = sky_json_members_of(known);
    SKY_JSON_EACH(var, sky_json_is(vars, SKY_JSON_OBJECT) ? sky_json_get(image, "vars") : NULL) {
        if (has_slot(m->original, sky_string_find_interned(m->scene->heap, sky_json_key(var))) &&
            !sky_json_members_find(&members, sky_json_key(var)))
            sky_json_add_copy(arena, vars, sky_json_key(var), sky_json_copy(arena, var));
    }
    sky_json_members_free(&members);
    set_member(arena, image, sky_str_of("vars"), vars);
    set_member(arena, image, sky_str_of("varOrder"), sky_json_copy(arena, order));
}

static void merge_listed_vars(const merger *m, sky_json *image, const sky_json *saved)
{
    sky_json_remove(image, sky_str_of("varOrder"));
    SKY_JSON_EACH(var, sky_json_get(saved, "vars")) {
        if (var->key && sky_choice_takes(&m->choice, sky_str_of("vars"), sky_json_key(var)))
            set_member(m->arena, sky_json_get(image, "vars"), sky_json_key(var),
                       sky_json_copy(m->arena, var));
    }
}

sky_json *sky_image_merge(sky_arena *arena, const sky_scene *scene, const sky_entity *entity,
                          const sky_entity *original, const sky_json *saved)
{
    static const char *const keys[] = {"name", "parent", "enabled", "unique", "tags"};
    const merger m = {arena, scene, original, sky_persist_choice(arena, entity)};
    sky_json *image = sky_image_of(arena, scene, entity, NULL);
    if (arena->failed)
        return NULL;
    for (size_t i = 0; i < SKY_COUNT(keys); i++) {
        if (takes_whole(&m, keys[i]))
            set_member(arena, image, sky_str_of(keys[i]), sky_json_copy(arena, sky_json_get(saved, keys[i])));
    }
    for (size_t i = 0; i < scene->components->count; i++) {
        const sky_component_def *def = scene->components->defs[i];
        merge_component(&m, def, sky_json_get(image, "components"),
                        sky_json_get(sky_json_get(saved, "components"), def->name));
    }
    (takes_whole(&m, "vars") ? merge_all_vars : merge_listed_vars)(&m, image, saved);
    return image;
}

/* Applying */

typedef struct tagged_field {
    struct tagged_field *next;
    const sky_component_def *def;
    const sky_field *field;
    const sky_json *value;
} tagged_field;

static bool is_tagged(const sky_json *value)
{
    bool is = sky_json_is(value, SKY_JSON_OBJECT) && value->size == 1 && value->first->key[0] == '$';
    SKY_JSON_EACH(item, sky_json_is(value, SKY_JSON_ARRAY) ? value : NULL)
        is |= item->kind == SKY_JSON_OBJECT;
    return is;
}

static tagged_field *take_out_tagged(sky_arena *arena, const sky_component_set *set,
                                     const sky_json *components)
{
    tagged_field *latest = NULL;
    for (size_t i = 0; i < set->count; i++) {
        const sky_component_def *def = set->defs[i];
        sky_json *fields = sky_json_get(components, def->name);
        for (const sky_field *field = def->fields; fields && field < def->fields + def->field_count;
             field++) {
            if ((sky_field_floats(field) > 0 || field->type == SKY_FIELD_INT) &&
                is_tagged(sky_json_get(fields, field->name)))
                latest = sky_arena_copy(
                    arena,
                    &(tagged_field){latest, def, field, sky_json_remove(fields, sky_str_of(field->name))},
                    sizeof *latest);
        }
    }
    return latest;
}

/* As a script would set it, so that a save can put nothing there that a game could not. */
static bool set_tagged(sky_scene *scene, sky_entity *entity, const tagged_field *tagged, sky_error *err)
{
    sky_value value;
    void *data = sky_entity_edit_component(scene, entity, tagged->def, err);
    if (!data || !(sky_value_from_tagged_json(scene->heap, tagged->value, &value) || sky_fail_memory(err)))
        return false;
    bool ok = sky_field_set_value(scene->heap, tagged->field, data, value, err);
    sky_release(scene->heap, value);
    return ok;
}

/* NULL without memory. */
static sky_value *place_for(sky_heap *heap, sky_table *vars, sky_str name)
{
    sky_string *key = sky_string_intern(heap, name);
    uint32_t slot = key ? sky_table_find(vars, key) : SKY_NO_SLOT;
    if (key && slot == SKY_NO_SLOT)
        slot = sky_table_add(heap, vars, key);
    sky_string_release(heap, key);
    return slot == SKY_NO_SLOT ? NULL : &vars->values[slot];
}

static bool set_vars(sky_heap *heap, sky_table *table, const sky_json *order, const sky_json *vars)
{
    SKY_JSON_EACH(name, order) {
        if (!place_for(heap, table, sky_json_str(name)))
            return false;
    }
    SKY_JSON_EACH(var, vars) {
        sky_value *place = place_for(heap, table, sky_json_key(var)), value;
        if (!place || !sky_var_from_tagged_json(heap, var, &value))
            return false;
        sky_replace(heap, place, value);
    }
    return true;
}

bool sky_image_apply(sky_arena *arena, sky_scene *scene, sky_entity *entity, sky_json *image, sky_error *err)
{
    const sky_json *vars = sky_json_remove(image, sky_str_of("vars")),
                   *name = sky_json_remove(image, sky_str_of("name")),
                   *order = sky_json_remove(image, sky_str_of("varOrder"));
    const tagged_field *tagged = take_out_tagged(arena, scene->components, sky_json_get(image, "components"));
    if (arena->failed)
        return sky_fail_memory(err);
    if (!sky_json_is(name, SKY_JSON_STRING) || (vars && vars->kind != SKY_JSON_OBJECT))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "its name must be a string, and its vars an object");
    if (!sky_entity_restore(scene, entity, image, err) ||
        !sky_entity_set_name(scene, entity, sky_json_str(name), err))
        return false;
    for (; tagged; tagged = tagged->next) {
        if (!set_tagged(scene, entity, tagged, err))
            return false;
    }
    return set_vars(scene->heap, &entity->vars, order, vars) || sky_fail_memory(err);
}
