/* SKY_READS_ONLY is a promise that the debugger relies on. Here every builtin is held to it, with every mix
 * of sample arguments, in a script with an entity and in one without. */
#include "world.h"

#include "sim/play.h"

enum { MOST_ARGUMENTS = SKY_MAX_PARAMETERS + 1 };

static const char samples_source[] =
    "var samples = []\n"
    "on start\n"
    "  let friend = spawn('cube', (1, 0, 0), 'Friend') let gone = spawn('cube')\n"
    "  add_tag(friend, 'cube') set_parent(friend, self) destroy gone\n"
    "  samples = [none, true, 2, (1, 2, 3), #f80, self, friend, gone, 'cube', '%Friend', 'mesh',\n"
    "             [3, 1, 2], {k: 1}, 'jump']\n"
    "end";

typedef struct audit {
    world *world;
    sky_vm *vm;
    const sky_list *samples;
    const sky_builtin *builtin;
    sky_value args[MOST_ARGUMENTS];
    size_t successes, changes;
} audit;

static audit begin_audit(world *w, bool with_self)
{
    static sky_script nobody;
    world_add(w, "Subject", samples_source);
    world_step(w, 1);
    assert_logged(w, "");
    sky_script *script = w->sim->roster.roles.items[0].script;
    nobody = (sky_script){.program = script->program, .self = sky_none()};
    w->sim->vm.script = with_self ? script : &nobody;
    return (audit){w, &w->sim->vm, script->vars->values[script->slots[0]].list};
}

static void call(audit *a, size_t count)
{
    uint64_t before = sky_sim_hash(a->world->sim);
    sky_value result = sky_none();
    a->vm->steps = SKY_RUN_STEPS;
    a->vm->error.message[0] = '\0';
    bool ok = a->builtin->call(a->vm, a->args, count, &result);
    if (ok ? !(result.kind & a->builtin->result) : !a->vm->error.message[0])
        fail_msg("%s gave a kind that it does not declare, or failed without a word", a->builtin->name);
    sky_release(a->vm->heap, result);
    a->successes += ok;
    a->changes += sky_sim_hash(a->world->sim) != before || a->world->log.size > 0;
}

/* The first `count` arguments have been chosen. */
static void call_every_way(audit *a, size_t count)
{
    const sky_builtin *builtin = a->builtin;
    size_t first = builtin->receiver ? 1 : 0;
    if (count >= first + sky_builtin_least(builtin))
        call(a, count);
    if (count == first + SKY_MIN(sky_builtin_most(builtin), SKY_MAX_PARAMETERS))
        return;
    sky_kinds wanted =
        count < first ? builtin->receiver : sky_builtin_parameter(builtin, count - first)->kinds;
    for (size_t i = 0; i < a->samples->count; i++) {
        a->args[count] = a->samples->items[i];
        if (a->args[count].kind & wanted)
            call_every_way(a, count + 1);
    }
}

static void audit_builtins(audit *a, bool flagged)
{
    const sky_builtin_group *group;
    for (size_t index = 0; (group = sky_sim_builtins(a->world->sim, index)); index++) {
        for (a->builtin = group->builtins; a->builtin < group->builtins + group->count; a->builtin++) {
            if (!(a->builtin->flags & SKY_READS_ONLY) == flagged || (a->builtin->mutate && !flagged))
                continue;
            assert_null(a->builtin->mutate);
            a->successes = a->changes = 0;
            call_every_way(a, 0);
            if ((a->changes == 0) != flagged || (a->successes == 0 && a->vm->script->entity))
                fail_msg("%s: %zu calls worked, and %zu changed the play", a->builtin->name, a->successes,
                         a->changes);
        }
    }
}

static void a_flagged_builtin_changes_nothing(void **state)
{
    audit a = begin_audit(*state, true);
    audit_builtins(&a, true);
}

static void any_other_builtin_changes_something(void **state)
{
    audit a = begin_audit(*state, true);
    audit_builtins(&a, false);
}

static void a_flagged_builtin_needs_no_self(void **state)
{
    audit a = begin_audit(*state, false);
    audit_builtins(&a, true);
}

static void a_property_is_read_without_self_and_without_a_trace(void **state)
{
    audit a = begin_audit(*state, false);
    uint64_t before = sky_sim_hash(a.world->sim);
    a.vm->steps = SKY_RUN_STEPS;
    for (const sky_property *property = sky_entity_properties; property->name; property++) {
        SKY_SCENE_EACH(entity, world_scene(a.world)) {
            sky_value value = sky_none();
            assert_true(property->get(a.vm, entity, &value));
            assert_true(value.kind & property->reads);
            sky_release(a.vm->heap, value);
        }
    }
    assert_int_equal(sky_sim_hash(a.world->sim), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_flagged_builtin_changes_nothing),
        WORLD_TEST(any_other_builtin_changes_something),
        WORLD_TEST(a_flagged_builtin_needs_no_self),
        WORLD_TEST(a_property_is_read_without_self_and_without_a_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
