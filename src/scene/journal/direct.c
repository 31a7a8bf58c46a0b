#include "scene/journal/direct.h"

#include <inttypes.h>

#include "base/number.h"

enum { WORD_DIGITS = 8 };

static const char *const kind_names[] = {[SKY_DIRECT_ENABLE] = "enable",
                                         [SKY_DIRECT_DISABLE] = "disable",
                                         [SKY_DIRECT_DELETE] = "delete",
                                         [SKY_DIRECT_UNSET] = "unset",
                                         [SKY_DIRECT_SET] = "set",
                                         [SKY_DIRECT_NEXT_ID] = "nextId",
                                         NULL};

/* Texts and links have none: they change only in a transaction. */
static size_t words_in(const sky_field *field)
{
    bool is_whole =
        field->type == SKY_FIELD_INT || field->type == SKY_FIELD_ENUM || field->type == SKY_FIELD_BOOL;
    return is_whole ? 1 : sky_field_floats(field);
}

/* Writing */

static uint32_t word_at(const sky_field *field, const void *data, size_t index)
{
    uint32_t word;
    if (field->type == SKY_FIELD_BOOL)
        return SKY_FIELD_READ(bool, field, data);
    memcpy(&word, &SKY_FIELD_READ(char, field, data) + index * sizeof word, sizeof word);
    return word;
}

static void put_word(sky_buf *out, uint32_t word)
{
    char *digits = sky_buf_extend(out, WORD_DIGITS);
    for (size_t i = WORD_DIGITS; digits && i > 0; i--, word /= 16)
        digits[i - 1] = "0123456789abcdef"[word % 16];
}

static void put_fields(sky_buf *out, const sky_component_def *def, const void *data)
{
    sky_buf_puts(out, ",\"");
    for (const sky_field *field = def->fields; field < def->fields + def->field_count; field++)
        for (size_t i = 0; i < words_in(field); i++)
            put_word(out, word_at(field, data, i));
    sky_buf_put(out, '"');
}

void sky_direct_write(const sky_scene *scene, const sky_direct_change *change, sky_buf *out)
{
    sky_buf_printf(out, "[\"%s\",%" PRIu64, kind_names[change->kind], change->id);
    if (change->def) {
        sky_buf_put(out, ',');
        sky_json_write_string(out, sky_str_of(change->def->name));
        if (change->sets_fields)
            put_fields(out, change->def, sky_entity_component(sky_scene_get(scene, change->id), change->def));
    }
    sky_buf_put(out, ']');
}

/* Applying */

static bool take_word(sky_str *bits, const sky_field *field, void *data, size_t index)
{
    uint32_t word;
    if (bits->size < WORD_DIGITS || !sky_parse_hex32(bits->data, &word) ||
        (field->type == SKY_FIELD_ENUM && !sky_field_has_choice(field, (int32_t)word)))
        return false;
    *bits = sky_str_slice(*bits, WORD_DIGITS, bits->size);
    if (field->type == SKY_FIELD_BOOL)
        SKY_FIELD_PLACE(bool, field, data) = word != 0;
    else
        memcpy(&SKY_FIELD_PLACE(char, field, data) + index * sizeof word, &word, sizeof word);
    return true;
}

/* Fields that the component has gained at its end stay as they are. */
static bool take_fields(sky_str bits, const sky_component_def *def, void *data, sky_error *err)
{
    bool ok = true;
    for (const sky_field *field = def->fields; field < def->fields + def->field_count; field++)
        for (size_t i = 0; ok && bits.size > 0 && i < words_in(field); i++)
            ok = take_word(&bits, field, data, i);
    return (ok && bits.size == 0) ||
           sky_fail(err, SKY_ERR_INVALID_VALUE, "these are not the fields of a %s", def->name);
}

static bool change_component(sky_scene *scene, sky_entity *entity, bool sets, const sky_json *record,
                             sky_error *err)
{
    sky_str name = sky_json_str(sky_json_at(record, 2));
    const sky_component_def *def = sky_component_find(scene->components, name);
    if (!def)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "this engine has no component '%.*s'", SKY_STR_ARG(name));
    if (!sets)
        return sky_entity_remove_component(scene, entity, def, err);
    void *data = sky_entity_edit_component(scene, entity, def, err);
    return data && take_fields(sky_json_str(sky_json_at(record, 3)), def, data, err);
}

bool sky_direct_apply(sky_scene *scene, const sky_json *record, sky_error *err)
{
    size_t kind = sky_name_index(kind_names, sky_json_str(sky_json_at(record, 0)));
    sky_id id = 0;
    if (kind == SKY_NOT_FOUND || !sky_json_to_uint64(sky_json_at(record, 1), &id))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "this change is in no known form");
    if (kind == SKY_DIRECT_NEXT_ID) {
        scene->next_id = SKY_MAX(scene->next_id, id);
        return true;
    }
    sky_entity *entity = sky_scene_get(scene, id);
    if (!entity)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "there is no #%" PRIu64 " to change", id);
    if (kind == SKY_DIRECT_DELETE)
        return sky_entity_destroy(scene, entity, err);
    if (kind == SKY_DIRECT_ENABLE || kind == SKY_DIRECT_DISABLE)
        return sky_entity_set_enabled(scene, entity, kind == SKY_DIRECT_ENABLE, err);
    return change_component(scene, entity, kind == SKY_DIRECT_SET, record, err);
}
