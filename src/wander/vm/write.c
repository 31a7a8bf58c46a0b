/* Writes through a path: `a[0].k = v`, `self.position.y = v`, `bag.items.push(v)`.
 *
 * A write goes down the path making each list and map its own, changes the place at the end, and corrects
 * their sizes on the way back. An entity is a reference, so what leads to one is only read: the write starts
 * at the last entity on the path. */
#include "value/convert.h"
#include "wander/vm/execute.h"

typedef struct path_write {
    sky_vm *vm;
    sky_value *frame;
    const sky_path_step *end;
    const sky_builtin *method; /* NULL for an assignment of args[0] */
    sky_value *args;
    size_t count;
    sky_value result;
} path_write;

static bool write_into(path_write *w, sky_value *place, const sky_path_step *step);

static bool assigns_at(const path_write *w, const sky_path_step *step)
{
    return step == w->end && !w->method;
}

static bool make_unique(sky_vm *vm, sky_value *place)
{
    if (place->object->references == 1)
        return true;
    vm->tick_copies += place->kind == SKY_LIST  ? place->list->count
                       : place->kind == SKY_MAP ? place->map->table.slots
                                                : 0;
    if (vm->tick_copies > SKY_MAX_TICK_COPIES) {
        sky_error_set(&vm->error, SKY_ERR_MEMORY_LIMIT, "this tick has copied %d items of lists and maps",
                      SKY_MAX_TICK_COPIES);
        return sky_hint(&vm->error,
                        "changing a list that another name also holds copies it; change it through one name");
    }
    return sky_vm_allocated(vm, sky_make_unique(vm->heap, place));
}

static bool assign(sky_vm *vm, sky_value *place, sky_value value)
{
    size_t size = sky_value_size(value), old_size = sky_value_size(*place);
    if (vm->written_depth > 0 &&
        !sky_vm_check_growth(vm, vm->written_size, size > old_size ? size - old_size : 0, vm->written_depth,
                             value))
        return false;
    sky_replace(vm->heap, place, sky_retain(value));
    return true;
}

static bool call_method(path_write *w, sky_value *place)
{
    return sky_vm_check_call(w->vm, w->method, place->kind, w->args, w->count) && make_unique(w->vm, place) &&
           w->method->mutate(w->vm, *place, w->args, w->count, &w->result);
}

/* Goes on into something that is not there, for the error that this gives. */
static bool write_into_none(path_write *w, const sky_path_step *step)
{
    sky_value none = sky_none();
    return write_into(w, &none, step);
}

static bool write_item(path_write *w, sky_object *container, sky_value *item, const sky_path_step *step)
{
    w->vm->written_depth++;
    sky_count_out(container, *item);
    bool ok = write_into(w, item, step);
    sky_count_in(container, *item);
    return ok;
}

static bool write_key(path_write *w, sky_value *place, sky_string *key, const sky_path_step *rest)
{
    sky_vm *vm = w->vm;
    if (!sky_vm_charge(vm, key->object.size) || !make_unique(vm, place))
        return false;
    sky_value *item = sky_map_find(place->map, key);
    if (item)
        return write_item(w, place->object, item, rest);
    if (!assigns_at(w, rest))
        return write_into_none(w, rest);
    return sky_vm_admit(vm, SKY_ITEM_SIZE + key->object.size + sky_value_size(w->args[0]), w->args[0]) &&
           sky_vm_allocated(vm, sky_map_add(vm->heap, place->map, key, w->args[0]));
}

static bool write_index(path_write *w, sky_value *place, sky_value index, const sky_path_step *rest)
{
    sky_vm *vm = w->vm;
    if (!sky_index_result(place->kind, index.kind))
        return sky_fail_index(&vm->error, place->kind, index.kind);
    if (place->kind == SKY_STRING)
        return sky_fail_string_write(&vm->error);
    if (place->kind == SKY_MAP)
        return write_key(w, place, index.string, rest);
    size_t at = 0;
    return sky_vm_index(vm, index.number, place->list->count, &at) && make_unique(vm, place) &&
           write_item(w, place->object, &place->list->items[at], rest);
}

/* A component of a vector or a channel of a color. */
static bool write_part(path_write *w, sky_value *place, const sky_member *member, const sky_path_step *rest)
{
    sky_vm *vm = w->vm;
    sky_value part = sky_none();
    double number = 0;
    if (!sky_read_member(vm, *place, member, &part))
        return false;
    if (member->part->index < 0)
        return sky_fail_readonly(&vm->error, member);
    if (!assigns_at(w, rest))
        return write_into(w, &part, rest);
    if (!sky_vm_number(vm, w->args[0],
                       place->kind == SKY_VECTOR ? "a vector's component" : "a color's channel", &number))
        return false;

    if (place->kind == SKY_VECTOR) {
        *(float *[]){&place->x, &place->y, &place->z}[member->part->index] = (float)number;
        return true;
    }
    if (!make_unique(vm, place))
        return false;
    sky_color *color = &place->color->rgba;
    *(float *[]){&color->r, &color->g, &color->b, &color->a}[member->part->index] = (float)number;
    return true;
}

static bool write_into(path_write *w, sky_value *place, const sky_path_step *step)
{
    if (step == w->end)
        return w->method ? call_method(w, place) : assign(w->vm, place, w->args[0]);
    if (!step->member)
        return write_index(w, place, *sky_register_at(w->frame, step->index), step + 1);
    if (place->kind == SKY_MAP)
        return write_key(w, place, step->member->name, step + 1);
    return write_part(w, place, step->member, step + 1);
}

/* Starts on a whole value: a register, a var, or a copy of a property. */
static bool write_root(path_write *w, sky_value *place, const sky_path_step *step)
{
    if (place->kind == SKY_UNSET && !assigns_at(w, step))
        return write_into_none(w, step);
    if (place->kind == SKY_STORED)
        sky_replace(w->vm->heap, place, sky_retain(sky_var_reading(*place)));
    w->vm->written_size = sky_value_size(*place);
    w->vm->written_depth = 0;
    return write_into(w, place, step);
}

static bool write_entity_var(path_write *w, struct sky_entity *entity, sky_string *name,
                             const sky_path_step *rest)
{
    sky_table *vars = w->vm->host->vars_of(entity);
    uint32_t slot = sky_table_find(vars, name);
    if (slot == SKY_NO_SLOT && !assigns_at(w, rest))
        return write_into_none(w, rest);
    if (slot == SKY_NO_SLOT)
        slot = sky_table_add(w->vm->heap, vars, name);
    return sky_vm_allocated(w->vm, slot != SKY_NO_SLOT) && write_root(w, &vars->values[slot], rest);
}

static bool write_property(path_write *w, struct sky_entity *entity, const sky_member *member,
                           const sky_path_step *rest)
{
    sky_vm *vm = w->vm;
    const sky_property *property = member->property;
    if (!property->writes)
        return sky_fail_readonly(&vm->error, member);
    sky_value value = sky_none();
    bool ok = (assigns_at(w, rest) || property->get(vm, entity, &value)) && write_root(w, &value, rest) &&
              (value.kind & property->writes ||
               sky_fail_kind(&vm->error, property->name, property->writes, value.kind)) &&
              property->set(vm, entity, value);
    sky_release(vm->heap, value);
    return ok;
}

static bool write_field(path_write *w, struct sky_entity *entity, const sky_path_step *step)
{
    sky_vm *vm = w->vm;
    const sky_member *component = step->member, *field = step + 1 < w->end ? step[1].member : NULL;
    if (!field)
        return sky_fail_component_as_value(&vm->error, vm->host, component);
    sky_value value = sky_none();
    bool ok = sky_read_field(vm, entity, component, field, &value) && write_root(w, &value, step + 2) &&
              vm->host->set_field(vm, entity, component->component.def, field->field.field, value);
    sky_release(vm->heap, value);
    return ok;
}

static bool write_entity(path_write *w, struct sky_entity *entity, const sky_path_step *step)
{
    const sky_member *member = step->member;
    if (member->property)
        return write_property(w, entity, member, step + 1);
    return member->component.exists ? write_field(w, entity, step)
                                    : write_entity_var(w, entity, member->name, step + 1);
}

bool sky_write_member(sky_vm *vm, struct sky_entity *entity, const sky_member *member,
                      const sky_member *field, sky_value value)
{
    const sky_path_step steps[] = {{.member = member}, {.member = field}};
    return write_entity(&(path_write){vm, .end = steps + (field ? 2 : 1), .args = &value, .count = 1}, entity,
                        steps);
}

/* Reads along the path, short of its last step, for the last entity that a step is taken from. */
static bool find_owner(path_write *w, sky_value root, const sky_path_step *step, struct sky_entity **owner,
                       const sky_path_step **from)
{
    sky_vm *vm = w->vm;
    sky_value current = sky_retain(root);
    bool ok = true;
    while (ok && step < w->end) {
        bool from_entity = current.kind == SKY_ENTITY && step->member;
        if (from_entity) {
            *from = step;
            *owner = sky_vm_entity(vm, current);
            ok = *owner != NULL;
        }
        bool is_field = from_entity && step->member->component.exists && step + 1 < w->end && step[1].member;
        if (!ok || step + 1 + is_field == w->end)
            break;

        sky_value next = sky_none();
        ok = is_field       ? sky_read_field(vm, *owner, step->member, step[1].member, &next)
             : step->member ? sky_read_member(vm, current, step->member, &next)
                            : sky_read_index(vm, current, *sky_register_at(w->frame, step->index), &next);
        sky_replace(vm->heap, &current, next);
        step += 1 + is_field;
    }
    sky_release(vm->heap, current);
    return ok;
}

static bool write_path(path_write *w, const sky_path *path)
{
    sky_value *root = sky_path_start(w->vm, w->frame, path);
    struct sky_entity *owner = NULL;
    const sky_path_step *from = path->steps;
    w->end = path->steps + path->step_count;
    w->method = path->method;

    sky_value reading = sky_var_reading(*root);
    bool may_meet_entity = path->step_count > 1 || reading.kind == SKY_ENTITY;
    if (may_meet_entity && !find_owner(w, reading, from, &owner, &from))
        return false;
    sky_watcher *watcher = w->vm->watcher;
    if (SKY_UNLIKELY(watcher != NULL) && owner && watcher->allows_write &&
        !watcher->allows_write(watcher, w->vm, owner, from->member))
        return false;
    return owner ? write_entity(w, owner, from) : write_root(w, root, from);
}

/* The map that `map[key] = value` writes to, when it has one owner and the value is not counted. Else NULL.
 */
static inline sky_value *plain_map(const sky_vm *vm, sky_value *frame, const sky_path *path, sky_value value)
{
    if (path->step_count != 1 || path->method || path->steps->member || value.kind & SKY_COUNTED)
        return NULL;
    sky_value *root = sky_path_start(vm, frame, path);
    bool is_plain = root->kind == SKY_MAP && root->object->references == 1 &&
                    sky_register_at(frame, path->steps->index)->kind == SKY_STRING;
    return is_plain ? root : NULL;
}

static inline bool store_in_map(sky_vm *vm, sky_map *map, sky_string *key, sky_value value)
{
    if (!sky_vm_charge(vm, key->object.size))
        return false;
    uint32_t slot = sky_table_find(&map->table, key);
    if (slot == SKY_NO_SLOT)
        return sky_vm_check_growth(vm, map->object.size, SKY_ITEM_SIZE + key->object.size, 1, value) &&
               sky_vm_allocated(vm, sky_map_add(vm->heap, map, key, value));
    sky_value *item = &map->table.values[slot];
    sky_count_out(&map->object, *item);
    sky_replace(vm->heap, item, value);
    return true;
}

/* The list that a PUSH adds to, when it has one owner. Else NULL. */
static inline sky_list *plain_list(const sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    const sky_value *root = in->op == SKY_OP_PUSH ? sky_path_start(vm, frame, in->path) : NULL;
    return root && root->kind == SKY_LIST && root->object->references == 1 ? root->list : NULL;
}

static inline bool push(sky_vm *vm, sky_list *list, sky_value item)
{
    return sky_vm_check_growth(vm, list->object.size, SKY_ITEM_SIZE + sky_value_size(item), 1, item) &&
           sky_vm_allocated(vm, sky_list_insert(vm->heap, list, list->count, item));
}

/* STORE_PATH and PUSH. The value may be the very list it goes into, so it is held while that is made unique.
 */
bool sky_run_store_path(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    sky_value value = sky_retain(*sky_register_at(frame, in->a));
    const sky_value *map = plain_map(vm, frame, in->path, value);
    sky_list *list = plain_list(vm, frame, in);
    bool ok = list ? push(vm, list, value)
              : map
                  ? store_in_map(vm, map->map, sky_register_at(frame, in->path->steps->index)->string, value)
                  : write_path(&(path_write){vm, frame, .args = &value, .count = 1}, in->path);
    sky_release(vm->heap, value);
    sky_spend(vm, frame, in);
    return ok;
}

bool sky_run_mutate(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    path_write w = {vm, frame, .args = sky_register_at(frame, in->b), .count = in->c, .result = sky_none()};
    if (!write_path(&w, in->path))
        return false;
    sky_let_go(vm->heap, w.args, w.count);
    return sky_conclude(vm, frame, in, w.result);
}
