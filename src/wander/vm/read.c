/* Reading members, fields and indexes. */
#include "base/utf8.h"
#include "value/convert.h"
#include "wander/vm/execute.h"

static double part_of(sky_value object, int index)
{
    if (object.kind == SKY_VECTOR && index < 0)
        return sky_vec3_length(sky_as_vec3(object));
    if (object.kind == SKY_VECTOR)
        return index == 0 ? object.x : index == 1 ? object.y : object.z;
    if (object.kind == SKY_COLOR) {
        sky_color color = object.color->rgba;
        return index == 0 ? color.r : index == 1 ? color.g : index == 2 ? color.b : color.a;
    }
    return object.kind == SKY_LIST ? object.list->count : object.string->length;
}

/* A map's key or an entity's var: none when it is absent. */
SKY_INLINE sky_value look_up(const sky_table *table, sky_string *key)
{
    uint32_t slot = sky_table_find(table, key);
    return slot == SKY_NO_SLOT ? sky_none() : sky_retain(sky_var_reading(table->values[slot]));
}

static bool read_entity_member(sky_vm *vm, sky_value reference, const sky_member *member, sky_value *out)
{
    struct sky_entity *entity = sky_vm_entity(vm, reference);
    if (!entity)
        return false;
    if (member->property)
        return member->property->get(vm, entity, out);
    if (member->component.exists)
        return sky_fail_component_as_value(&vm->error, vm->host, member);
    *out = look_up(vm->host->vars_of(entity), member->name);
    return true;
}

bool sky_read_member(sky_vm *vm, sky_value object, const sky_member *member, sky_value *out)
{
    if (object.kind == SKY_ENTITY)
        return read_entity_member(vm, object, member, out);
    if (object.kind == SKY_MAP)
        *out = look_up(&object.map->table, member->name);
    else if (member->part && member->part->owners & object.kind)
        *out = sky_number(part_of(object, member->part->index));
    else
        return sky_fail_member(&vm->error, object.kind, sky_string_str(member->name));
    return true;
}

bool sky_read_field(sky_vm *vm, struct sky_entity *entity, const sky_member *component,
                    const sky_member *field, sky_value *out)
{
    if (!field->field.field)
        return sky_fail_field(&vm->error, vm->host, component, field);
    return vm->host->get_field(vm, entity, component->component.def, field->field.field, out);
}

static bool read_character(sky_vm *vm, const sky_string *string, size_t index, sky_value *out)
{
    sky_str text = sky_string_str(string);
    bool ascii = string->length == text.size;
    size_t start = ascii ? index : sky_utf8_offset(text, index);
    sky_str rest = sky_str_slice(text, start, text.size);
    return sky_vm_charge(vm, ascii ? 0 : start) &&
           sky_vm_new_string(vm, sky_str_slice(rest, 0, sky_utf8_offset(rest, 1)), out);
}

bool sky_read_index(sky_vm *vm, sky_value object, sky_value index, sky_value *out)
{
    if (!sky_index_result(object.kind, index.kind))
        return sky_fail_index(&vm->error, object.kind, index.kind);
    if (object.kind == SKY_MAP) {
        if (!sky_vm_charge(vm, sky_value_size(index)))
            return false;
        *out = look_up(&object.map->table, index.string);
        return true;
    }
    size_t place = 0;
    if (!sky_vm_index(vm, index.number, (size_t)part_of(object, -1), &place))
        return false;
    if (object.kind == SKY_STRING)
        return read_character(vm, object.string, place, out);
    *out = sky_retain(object.list->items[place]);
    return true;
}

bool sky_run_member(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    const sky_value *object = sky_register_at(frame, in->b);
    const sky_part *part = in->member->part;
    if (object->kind == SKY_LIST && part && part->owners & SKY_LIST)
        return sky_conclude(vm, frame, in, sky_number(object->list->count));
    sky_value result = sky_none();
    return sky_read_member(vm, *object, in->member, &result) && sky_conclude(vm, frame, in, result);
}

bool sky_run_field(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    sky_value object = *sky_register_at(frame, in->b), between = sky_none(), result = sky_none();
    bool ok;
    if (object.kind == SKY_ENTITY) {
        struct sky_entity *entity = sky_vm_entity(vm, object);
        ok = entity && sky_read_field(vm, entity, &in->member[0], &in->member[1], &result);
    } else {
        ok = sky_read_member(vm, object, &in->member[0], &between) &&
             sky_read_member(vm, between, &in->member[1], &result);
        sky_release(vm->heap, between);
    }
    return ok && sky_conclude(vm, frame, in, result);
}

bool sky_run_index(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    const sky_value *object = sky_register_at(frame, in->b), *index = sky_register_at(frame, in->c);
    if (object->kind == SKY_MAP && index->kind == SKY_STRING)
        return sky_vm_charge(vm, index->object->size) &&
               sky_conclude(vm, frame, in, look_up(&object->map->table, index->string));
    sky_value result = sky_none();
    return sky_read_index(vm, *object, *index, &result) && sky_conclude(vm, frame, in, result);
}
