/* What a module can ask of the engine. Each function takes the path that a script would. */
#include "base/utf8.h"
#include "sim/modules/call.h"
#include "wander/library/library.h"
#include "wander/vm/execute.h"

enum { MOST_ARGUMENTS = 16 };

/* NULL once the call has failed. */
static sky_module_call *live(SkyCall *shown)
{
    return shown->failed ? NULL : (sky_module_call *)shown;
}

/* Ends a function of the table, taking the value. */
static SkyValue give(SkyCall *shown, bool ok, sky_value value)
{
    sky_module_call *call = (sky_module_call *)shown;
    if (!ok)
        sky_release(call->vm->heap, value);
    shown->failed = !ok || !sky_module_hold(call, value);
    return shown->failed ? sky_make_none() : sky_module_export(value);
}

static bool check_change(const sky_module_call *call, const char *function)
{
    return !call->reads_only || sky_vm_fail(call->vm, SKY_ERR_READONLY,
                                            "it is declared reads_only, so it cannot call %s", function);
}

static bool import_kind(sky_module_call *call, SkyValue value, const char *what, sky_kinds kinds,
                        sky_value *out)
{
    return sky_module_import(call, value, out) &&
           (out->kind & kinds || sky_fail_kind(&call->vm->error, what, kinds, out->kind));
}

/* An interned string, borrowed until the call ends. */
static bool import_text(sky_module_call *call, sky_str text, sky_value *out)
{
    if (sky_utf8_valid_size(text) < text.size)
        return sky_vm_fail(call->vm, SKY_ERR_INVALID_ENCODING, "it passed a text that is not UTF-8");
    if (!sky_vm_afford(call->vm, text.size))
        return false;
    sky_string *string = sky_string_intern(call->vm->heap, text);
    return string ? sky_give(out, sky_string_value(string)) && sky_module_hold(call, *out)
                  : sky_fail_memory(&call->vm->error);
}

/* Members */

typedef struct member_path {
    sky_entity *entity;
    sky_member first, field; /* the second has no name unless the first is a component */
} member_path;

static bool resolve(sky_module_call *call, sky_value entity, const char *text, member_path *path)
{
    sky_vm *vm = call->vm;
    sky_str rest = sky_str_of(text), first = sky_str_split(&rest, ".");
    sky_value name = sky_none();
    *path = (member_path){sky_vm_entity(vm, entity)};
    if (!path->entity || !import_text(call, first, &name))
        return false;
    path->first = sky_member_resolve(vm->host, name.string, NULL);
    if (first.size > 0 && first.size == sky_str_of(text).size)
        return true;
    if (!path->first.component.exists)
        return sky_vm_fail(vm, SKY_ERR_UNKNOWN_PROPERTY, "'%s' is no property, var or COMPONENT.FIELD",
                           sky_str_of(text).data);
    if (!import_text(call, rest, &name))
        return false;
    path->field = sky_member_resolve(vm->host, name.string, &path->first);
    return true;
}

static bool read_member(sky_module_call *call, SkyValue object, const char *member, sky_value *out)
{
    sky_value owner, key = sky_none();
    member_path path;
    if (!import_kind(call, object, "the object of get", SKY_ENTITY | SKY_MAP, &owner))
        return false;
    if (owner.kind == SKY_MAP)
        return import_text(call, sky_str_of(member), &key) &&
               sky_read_member(call->vm, owner, &(sky_member){key.string}, out);
    return resolve(call, owner, member, &path) &&
           (path.field.name ? sky_read_field(call->vm, path.entity, &path.first, &path.field, out)
                            : sky_read_member(call->vm, owner, &path.first, out));
}

static SkyValue api_get(SkyCall *shown, SkyValue object, const char *member)
{
    sky_value value = sky_none();
    bool ok = live(shown) && read_member(live(shown), object, member, &value);
    return give(shown, ok, value);
}

static void api_set(SkyCall *shown, SkyValue entity, const char *member, SkyValue value)
{
    sky_module_call *call = live(shown);
    sky_value owner, written;
    member_path path;
    shown->failed = !(
        call && check_change(call, "set") &&
        import_kind(call, entity, "the object of set", SKY_ENTITY, &owner) &&
        sky_module_import(call, value, &written) && resolve(call, owner, member, &path) &&
        sky_write_member(call->vm, path.entity, &path.first, path.field.name ? &path.field : NULL, written));
}

/* Builtins and statements */

static bool invoke(sky_module_call *call, sky_str name, const SkyValue *given, size_t count,
                   sky_value *result)
{
    sky_vm *vm = call->vm;
    const sky_builtin *builtin = sky_engine_builtin(sky_sim_of(vm)->config.components, name);
    if (!builtin)
        return sky_vm_fail(vm, SKY_ERR_NOT_FOUND, "the engine has no builtin '%s'", name.data);
    if (count > MOST_ARGUMENTS)
        return sky_vm_fail(vm, SKY_ERR_WRONG_ARITY, "invoke takes at most %d arguments", MOST_ARGUMENTS);
    sky_value args[MOST_ARGUMENTS];
    for (size_t i = 0; i < count; i++) {
        if (!sky_module_import(call, given[i], &args[i]))
            return false;
    }
    return (sky_builtin_only_reads(builtin, count) || check_change(call, builtin->name)) &&
           sky_vm_check_call(vm, builtin, SKY_NONE, args, count) && builtin->call(vm, args, count, result);
}

static SkyValue api_invoke(SkyCall *shown, const char *builtin, const SkyValue *args, size_t count)
{
    sky_value result = sky_none();
    bool ok = live(shown) && invoke(live(shown), sky_str_of(builtin), args, count, &result);
    return give(shown, ok, result);
}

static bool command(sky_module_call *call, sky_command which, const sky_value *args, size_t count)
{
    sky_value nothing = sky_none();
    return sky_commands[which].call(call->vm, args, count, &nothing);
}

static void api_emit(SkyCall *shown, const char *event, SkyValue payload, SkyValue receiver)
{
    sky_module_call *call = live(shown);
    sky_value args[3];
    shown->failed = !(call && check_change(call, "emit") && import_text(call, sky_str_of(event), &args[0]) &&
                      sky_module_import(call, payload, &args[1]) &&
                      import_kind(call, receiver, "the receiver", SKY_ENTITY | SKY_NONE, &args[2]) &&
                      command(call, SKY_EMIT, args, args[2].kind == SKY_ENTITY ? 3 : 2));
}

static void api_destroy(SkyCall *shown, SkyValue entity)
{
    sky_module_call *call = live(shown);
    sky_value doomed;
    shown->failed = !(call && check_change(call, "destroy") &&
                      import_kind(call, entity, "the object of destroy", SKY_ENTITY, &doomed) &&
                      command(call, SKY_DESTROY, &doomed, 1));
}

static void api_log(SkyCall *shown, const char *text)
{
    sky_module_call *call = live(shown);
    sky_value line;
    if (!call || !import_text(call, sky_str_of(text), &line))
        shown->failed = true;
    else if (call->is_system)
        sky_module_say(call, (sky_message){SKY_MESSAGE_LOG, .text = sky_str_of(text)});
    else
        shown->failed = !command(call, SKY_LOG, &line, 1);
}

static SkyValue api_fail(SkyCall *shown, const char *message)
{
    sky_module_call *call = live(shown);
    sky_str text = sky_str_of(message);
    if (call)
        sky_error_set(&call->vm->error, SKY_ERR_NATIVE, "%.*s", (int)sky_utf8_valid_size(text), text.data);
    return give(shown, false, sky_none());
}

/* Strings, lists and maps */

static SkyValue api_string(SkyCall *shown, const char *text)
{
    sky_value string = sky_none();
    shown->failed = !(live(shown) && import_text(live(shown), sky_str_of(text), &string));
    return shown->failed ? sky_make_none() : sky_module_export(string);
}

static SkyValue api_list(SkyCall *shown, const SkyValue *items, size_t count)
{
    sky_module_call *call = live(shown);
    sky_value list = sky_none(), item;
    bool ok = call && sky_give_list(call->vm, SKY_MIN(count, SKY_MAX_VALUE_SIZE), &list);
    for (size_t i = 0; ok && i < count; i++)
        ok = sky_module_import(call, items[i], &item) && sky_vm_append(call->vm, list.list, item);
    return give(shown, ok, list);
}

static bool add_entry(sky_module_call *call, sky_value map, sky_str name, SkyValue given)
{
    sky_vm *vm = call->vm;
    sky_value key = sky_none(), value = sky_none();
    return import_text(call, name, &key) && sky_module_import(call, given, &value) &&
           sky_vm_check_growth(vm, map.object->size, SKY_ITEM_SIZE + name.size + sky_value_size(value), 1,
                               value) &&
           sky_vm_allocated(vm, sky_map_set(vm->heap, map.map, key.string, value));
}

static SkyValue api_map(SkyCall *shown, const char *const *keys, const SkyValue *values, size_t count)
{
    sky_module_call *call = live(shown);
    sky_value map = sky_none();
    bool ok = call && sky_vm_allocated(call->vm, sky_map_new(call->vm->heap, 0, &map));
    for (size_t i = 0; ok && i < count; i++)
        ok = add_entry(call, map, sky_str_of(keys[i]), values[i]);
    return give(shown, ok, map);
}

static SkyValue api_item(SkyCall *shown, SkyValue list, size_t index)
{
    sky_module_call *call = live(shown);
    sky_value source;
    size_t place = 0;
    bool ok = call && import_kind(call, list, "the object of item", SKY_LIST, &source) &&
              sky_vm_index(call->vm, (double)index, source.list->count, &place);
    shown->failed = !ok;
    return ok ? sky_module_export(source.list->items[place]) : sky_make_none();
}

static bool list_keys(sky_vm *vm, const sky_table *table, sky_value *list)
{
    bool ok = sky_give_list(vm, table->count, list);
    SKY_TABLE_EACH(slot, table)
        ok = ok && sky_vm_append(vm, list->list, sky_string_value(table->keys[slot]));
    return ok;
}

static SkyValue api_keys(SkyCall *shown, SkyValue map)
{
    sky_module_call *call = live(shown);
    sky_value source, list = sky_none();
    bool ok = call && import_kind(call, map, "the object of keys", SKY_MAP, &source) &&
              list_keys(call->vm, &source.map->table, &list);
    return give(shown, ok, list);
}

const SkyModuleApi sky_module_api = {api_get,    api_set,  api_invoke, api_emit, api_destroy, api_log,
                                     api_string, api_list, api_map,    api_item, api_keys,    api_fail};
