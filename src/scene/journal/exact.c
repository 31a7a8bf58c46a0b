#include "scene/journal/exact.h"

#include "scene/edit.h"
#include "scene/journal/record.h"
#include "scene/journal/replay.h"
#include "scene/record.h"
#include "scene/store.h"
#include "value/exact.h"

/* Writing */

/* Moves the fields that do not fit from `components` to `fields`, as [component, field, number...]. */
static void take_out_fields(sky_arena *arena, const sky_component_def *def, const void *data,
                            const sky_json *components, sky_json *fields)
{
    for (const sky_field *field = def->fields; field < def->fields + def->field_count; field++) {
        if (sky_field_fits_a_file(field, data))
            continue;
        sky_json_remove(sky_json_get(components, def->name), sky_str_of(field->name));
        sky_json *entry = sky_json_push(fields, sky_json_array(arena));
        sky_json_push(entry, sky_json_text(arena, def->name));
        sky_json_push(entry, sky_json_text(arena, field->name));
        if (field->type == SKY_FIELD_INT)
            sky_json_push(entry, sky_json_number(arena, SKY_FIELD_READ(int32_t, field, data)));
        for (size_t i = 0; i < sky_field_floats(field); i++)
            sky_json_push(entry, sky_float_to_exact_json(arena, (&SKY_FIELD_READ(float, field, data))[i]));
    }
}

static const sky_table *vars_before(const sky_scene *scene, const sky_entity *entity)
{
    const sky_image *image = scene->txn ? sky_index_get(&scene->txn->touched, sky_address_key(entity)) : NULL;
    return image && image->content ? &image->content->vars : NULL;
}

static sky_json *vars_json(sky_arena *arena, const sky_table *vars, const sky_table *before)
{
    sky_json *json = sky_json_object(arena);
    SKY_TABLE_EACH(slot, vars) {
        sky_value value = vars->values[slot];
        uint32_t old =
            before && value.kind & SKY_COUNTED ? sky_table_find(before, vars->keys[slot]) : SKY_NO_SLOT;
        bool is_same = old != SKY_NO_SLOT && before->values[old].kind == value.kind &&
                       before->values[old].object == value.object;
        sky_json *entry = is_same ? sky_json_array(arena) : sky_value_to_exact_json(arena, value);
        if (is_same)
            sky_json_push(entry, sky_json_text(arena, "same"));
        sky_json_add_copy(arena, json, sky_string_str(vars->keys[slot]), entry);
    }
    return json;
}

sky_json *sky_exact_image(sky_arena *arena, const sky_scene *scene, const sky_entity *entity)
{
    sky_json *record = sky_entity_to_json_without_vars(arena, scene, entity), *fields = sky_json_array(arena);
    const sky_json *components = sky_json_get(record, "components");
    take_out_fields(arena, &sky_transform_def, &entity->transform, components, fields);
    SKY_EACH(component, entity->components)
        take_out_fields(arena, component->def, component->data, components, fields);

    sky_json *exact = sky_json_object(arena);
    sky_json_add(exact, "vars", vars_json(arena, &entity->vars, vars_before(scene, entity)));
    if (sky_json_first(fields))
        sky_json_add(exact, "fields", fields);
    if (sky_string_str(entity->name).size == 0)
        sky_json_add(exact, "name", sky_json_remove(record, sky_str_of("name")));
    sky_json_remove(record, sky_str_of("exact")); /* an unknown key of a file, which no play can tell */
    sky_json_add(record, "exact", exact);
    return record;
}

bool sky_exact_edit_exists(const sky_scene *scene)
{
    return scene->txn->first || scene->txn->has_settings || scene->txn->next_id != scene->next_id;
}

static bool write_record(sky_journal_record *r, bool gathered, sky_buf *out, sky_error *err)
{
    bool ok = gathered ? sky_record_write(out, r, err) : sky_fail_memory(err);
    sky_record_free(r);
    return ok;
}

bool sky_exact_write_edit(const sky_scene *scene, sky_buf *out, sky_error *err)
{
    sky_journal_record r = {scene, scene->txn->has_settings, .exact = true};
    bool gathered = true;
    SKY_EACH(image, scene->txn->first)
        gathered = gathered && sky_record_add_id(&r, image->entity->id);
    return write_record(&r, gathered, out, err);
}

bool sky_exact_write_scene(const sky_scene *scene, sky_buf *out, sky_error *err)
{
    sky_journal_record r = {scene, .settings = true, .exact = true};
    return write_record(&r, sky_record_add_scene(&r), out, err);
}

/* Applying */

static bool fail_damaged(sky_error *err, const char *what)
{
    return sky_fail(err, SKY_ERR_INVALID_VALUE, "an entity's record has a damaged %s", what);
}

static bool apply_field(sky_scene *scene, sky_entity *entity, const sky_json *entry, sky_error *err)
{
    const sky_component_def *def = sky_component_find(scene->components, sky_json_str(sky_json_at(entry, 0)));
    const sky_field *field = def ? sky_field_find(def, sky_json_str(sky_json_at(entry, 1))) : NULL;
    const bool is_whole = field && field->type == SKY_FIELD_INT;
    if (!field || entry->size != 2 + (is_whole ? 1 : sky_field_floats(field)))
        return fail_damaged(err, "field");
    void *data = sky_entity_edit_component(scene, entity, def, err);
    for (size_t i = 0; data && 2 + i < entry->size; i++) {
        double number;
        if (!sky_number_from_exact_json(sky_json_at(entry, 2 + i), &number) ||
            (is_whole && !(number >= INT32_MIN && number <= INT32_MAX)))
            return fail_damaged(err, "number");
        if (is_whole)
            SKY_FIELD_PLACE(int32_t, field, data) = (int32_t)number;
        else
            (&SKY_FIELD_PLACE(float, field, data))[i] = (float)number;
    }
    return data != NULL;
}

static bool read_var(sky_heap *heap, const sky_json *json, sky_string *name, const sky_table *before,
                     sky_value *out, sky_error *err)
{
    if (json->kind != SKY_JSON_ARRAY || !sky_str_is(sky_json_str(json->first), "same"))
        return sky_value_from_exact_json(heap, json, out, err);
    uint32_t slot = before ? sky_table_find(before, name) : SKY_NO_SLOT;
    if (slot == SKY_NO_SLOT)
        return fail_damaged(err, "var");
    *out = sky_retain(before->values[slot]);
    return true;
}

/* A slot without a value counts too: it decides where the var will stand once it has one. */
static bool apply_vars(sky_scene *scene, sky_entity *entity, const sky_json *vars, sky_error *err)
{
    sky_heap *heap = scene->heap;
    if (!sky_json_is(vars, SKY_JSON_OBJECT))
        return fail_damaged(err, "list of vars");
    if (!sky_barrier_content(scene, entity, err))
        return false;
    sky_table_free(heap, &entity->vars);
    entity->vars = (sky_table){0};
    SKY_JSON_EACH(json, vars) {
        sky_string *name = sky_string_intern(heap, sky_json_key(json));
        uint32_t slot = name ? sky_table_add(heap, &entity->vars, name) : SKY_NO_SLOT;
        sky_value value = {0};
        bool ok = slot != SKY_NO_SLOT ? read_var(heap, json, name, vars_before(scene, entity), &value, err)
                                      : sky_fail_memory(err);
        sky_string_release(heap, name);
        if (!ok)
            return false;
        entity->vars.values[slot] = value;
    }
    return true;
}

static bool apply_exact(sky_scene *scene, const sky_json *image, const sky_json *exact, sky_error *err)
{
    sky_id id = 0;
    sky_entity *entity = sky_json_to_uint64(sky_json_get(image, "id"), &id) ? sky_scene_get(scene, id) : NULL;
    if (!entity)
        return fail_damaged(err, "id");
    const sky_json *name = sky_json_get(exact, "name");
    if (name && !sky_entity_set_name(scene, entity, sky_json_str(name), err))
        return false;
    SKY_JSON_EACH(field, sky_json_get(exact, "fields")) {
        if (!apply_field(scene, entity, field, err))
            return false;
    }
    return apply_vars(scene, entity, sky_json_get(exact, "vars"), err);
}

/* `exacts` gets what the reader of entities must not see. */
static bool apply(sky_scene *scene, sky_json *record, const sky_json **exacts, sky_error *err)
{
    const sky_json *images = sky_json_get(record, "entities");
    size_t i = 0;
    SKY_JSON_EACH(image, images)
        exacts[i++] = sky_json_remove(image, sky_str_of("exact"));
    if (!sky_journal_apply(scene, record, err))
        return false;
    i = 0;
    SKY_JSON_EACH(image, images) {
        if (!apply_exact(scene, image, exacts[i++], err))
            return false;
    }
    return true;
}

bool sky_exact_apply(sky_scene *scene, sky_json *record, sky_error *err)
{
    const sky_json *images = sky_json_get(record, "entities");
    if (!sky_json_is(images, SKY_JSON_ARRAY))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "a record of the scene has no list of entities");
    const sky_json **exacts = calloc(images->size + 1, sizeof(sky_json *));
    bool ok = exacts ? sky_txn_begin(scene, err) : sky_fail_memory(err);
    if (ok) {
        ok = apply(scene, record, exacts, err);
        (ok ? sky_txn_commit_unrecorded : sky_txn_rollback)(scene);
        scene->script_version++;
    }
    free(exacts);
    return ok;
}
