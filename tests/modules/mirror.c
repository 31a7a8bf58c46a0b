/* Hands each function of the table to scripts, so that Wander can test them. */
#include <skywalker/module.h>

#define BUILTIN(name) static SkyValue name(const SkyModuleApi *sky, SkyCall *call)

enum { MOST_ITEMS = 8 };

BUILTIN(peek)
{
    return sky->get(call, call->args[0], call->args[1].text);
}

BUILTIN(poke)
{
    sky->set(call, call->args[0], call->args[1].text, call->args[2]);
    return sky_make_none();
}

BUILTIN(relay)
{
    SkyValue args[MOST_ITEMS];
    size_t count = 0;
    for (; count < call->args[1].size && count < MOST_ITEMS; count++)
        args[count] = sky->item(call, call->args[1], count);
    return sky->invoke(call, call->args[0].text, args, count);
}

static SkyValue rebuild(const SkyModuleApi *sky, SkyCall *call, SkyValue value)
{
    if (value.kind == SKY_KIND_STRING)
        return sky->string(call, value.text);
    if (value.size > MOST_ITEMS)
        return sky->fail(call, "too many items");
    bool is_map = value.kind == SKY_KIND_MAP;
    SkyValue items[MOST_ITEMS], list = is_map ? sky->keys(call, value) : value;
    const char *keys[MOST_ITEMS];
    for (size_t i = 0; i < value.size; i++) {
        SkyValue item = sky->item(call, list, i);
        keys[i] = item.text;
        items[i] = rebuild(sky, call, is_map ? sky->get(call, value, item.text) : item);
    }
    if (is_map)
        return sky->map(call, keys, items, value.size);
    return value.kind == SKY_KIND_LIST ? sky->list(call, items, value.size) : value;
}

BUILTIN(rebuilt)
{
    return rebuild(sky, call, call->args[0]);
}

BUILTIN(truth)
{
    (void)sky;
    return call->args[0];
}

BUILTIN(shoot)
{
    sky->emit(call, "shot", call->args[0], call->self);
    sky->destroy(call, call->args[0]);
    sky->log(call, "bang");
    return sky_make_none();
}

BUILTIN(misbehave)
{
    switch ((int)call->args[0].number) {
    case 0:
        sky->fail(call, "no");
        return sky->item(call, call->self, 0); /* the first error stays */
    case 1:
        return sky->string(call, "not a number");
    case 2:
        return (SkyValue){.kind = SKY_KIND_STRING, .text = "made by hand"};
    case 3:
        return sky->string(call, "\xff");
    case 4:
        return sky->item(call, sky->list(call, NULL, 0), 0);
    case 5:
        return sky->get(call, sky_make_entity(999), "name");
    case 6:
        return sky->invoke(call, "random", NULL, 0);
    default:
        sky->set(call, call->self, "health", sky_make_number(1));
        return sky_make_number(0);
    }
}

static void watch(const SkyModuleApi *sky, SkyCall *call)
{
    SkyValue name = sky->string(call, "Alarm");
    if (sky->invoke(call, "find", &name, 1).kind == SKY_KIND_ENTITY) {
        sky->log(call, "ring");
        sky->fail(call, "alarm");
    }
}

enum { ANY = SKY_KIND_ANY, ENTITY = SKY_KIND_ENTITY, NUMBER = SKY_KIND_NUMBER, STRING = SKY_KIND_STRING };

static const SkyBuiltin builtins[] = {
    {"peek", peek, {{"e", ENTITY}, {"member", STRING}}, ANY, "Reads a member.", true},
    {"poke", poke, {{"e", ENTITY}, {"member", STRING}, {"value", ANY}}, SKY_KIND_NONE, "Writes one."},
    {"relay", relay, {{"name", STRING}, {"args", SKY_KIND_LIST}}, ANY, "Calls a builtin."},
    {"rebuilt", rebuilt, {{"value", ANY, true}}, ANY, "An equal value.", true},
    {"truth", truth, {{"value", SKY_KIND_BOOL}}, SKY_KIND_BOOL, "Its argument.", true},
    {"shoot", shoot, {{"e", ENTITY}}, SKY_KIND_NONE, "Destroys it, and tells the caller."},
    {"misbehave", misbehave, {{"way", NUMBER}}, NUMBER, "Fails.", true},
    {0},
};
static const SkySystem systems[] = {{"watch", watch}, {0}};

const SkyModule *sky_module(void)
{
    static const SkyModule module = {SKY_MODULE_VERSION, builtins, systems};
    return &module;
}
