/* Random programs, grown from a grammar. Whatever they do, memory must add up and two plays must agree. */
#include "world.h"

#include "support/grammar.h"
#include "value/collection.h"

enum { PROGRAMS = 1500, TICKS = 3, DEPTH = 5 };

// clang-format off
static const grammar_rule rules[] = {
    {'N', 4, (const char *const[]){"0", "1", "frame", "n", "($N + $N * $N)", "($N % 3)", "$L.length", "min($N, 2)",
        "$S.index_of($S)", "random_int(0, 3)", "$M.keys().length", NULL}},
    {'S', 4, (const char *const[]){"'a'", "'é,b'", "s", "text", "($S + $A).slice(-9)", "\"{$N}:{$S}\"", "str($A)",
        "$L.join(',').slice(0, 20)", "type_of($A)", "$S.upper()", "$S.replace('a', 'bb')", NULL}},
    {'l', 6, (const char *const[]){"l", "list", "self.list", "m.rows", "map.rows", "me.map['rows']", NULL}},
    {'L', 3, (const char *const[]){"$l", "[1, 'c']", "$l", "[$A, $A]", "($L + $L).slice(-4)", "$M.values()",
        "$S.split(',')", "shuffle($L)", "grown($L, $A)", "[n, s, l, 1, 2, 3, 4, 5, $A, $A]", NULL}},
    {'m', 3, (const char *const[]){"m", "map", "me.map", NULL}},
    {'M', 2, (const char *const[]){"$m", "$m", "{rows: $L, a: $A}", NULL}},
    {'A', 6, (const char *const[]){"x", "any", "self", "#f80", "none", "$l", "$N", "$S", "$L", "$M", "$B", "($N, $N)",
        "$L.last()", "$M.get($S, $A)", "$M[$S]", "same($A)", "grown($L, $A)[-1]", "$l.remove($A)",
        "(#123 * $N)", "[$l.push($A), $l.pop()]", "first($L)", NULL}},
    {'B', 2, (const char *const[]){"chance(0.5)", "(frame > 1)", "($A == $A)", "($A in $L)", "($S < $S)", "(not $A)",
        "($A and $A)", "($B or $A)", "($S in $M)", NULL}},
    /* Plain statements */
    {'P', 11, (const char *const[]){"x = $A", "any = $A", "n = $N", "s = $S", "text = $S", "$l = $L", "$m = $M",
        "$l.push($A)", "$l.insert(0, $A)", "$m[$S] = $A", "$m.set($S, $A)",
        "$m.remove($S)", "$l.reverse()", "$l.clear()", "$l.push([$A]) $l[-1].push($A)", "$l.push($A) $l[0] = $A",
        "$m.a = {k: [$A]} $m.a.k += $L", "if $l $l.remove_at(0) end", "emit 'e' with $A to self", "log $A",
        "if $B $P else\n$P end", "if $B let x = same($A) $P $P end", "for x in $L.slice(0, 3) $P $J $P end",
        "for s, x in {a: $A, b: $A} let y = $A $J $P end", "repeat 2 times let y = $L $P $J end", "$P $P", NULL}},
    {'J', 3, (const char *const[]){"", "if $B break end", "if $B continue end", NULL}},
    /* Statements that may end a run, or put it off */
    {'E', 8, (const char *const[]){"log [$L, $M, 1 / 0]", "$l[99] = $A", "$m.none.k = $A", "any.push($A)",
        "log [$A, same($A) - same($A)]", "x = grown($L, fail($A))", "x = [$L, quit($A)]", "go to Other", NULL}},
    {'W', 4, (const char *const[]){"wait 0", "wait until $B", "for x in $L wait 0 $P $J end", "$P", NULL}},
    {'V', 1, (const char *const[]){"let n = 2 let s = 'k' let l = list let m = map let me = self let x = any", NULL}},
    {'H', 1, (const char *const[]){"$V\n$P\n$P\n$W\n$P\nif chance(0.2) $E end\n$P any = [l, m, x].slice($N)", NULL}},
};

static const char program[] =
    "var list = [0] var map = {rows: []} var text = '' var any = none\n"
    "fn same(v) return v end\n"
    "fn grown(items, item) items.push(item) return items end\n"
    "fn first(items) for item in items return item end end\n"
    "fn fail(v) let held = [v] return held[1] end\n"
    "fn quit(v) let held = [v] stop end\n"
    "on start $H end\n"
    "on event 'e' any = data end\n"
    "state Main on tick $H end end\n"
    "state Other on enter $H go to Main end end";
// clang-format on

/* Measures a value, checking what each part of it has cached. */
static size_t checked_size(sky_value value)
{
    size_t size = value.kind == SKY_STRING ? strlen(value.string->data) : 0;
    if (value.kind == SKY_LIST) {
        for (uint32_t i = 0; i < value.list->count; i++)
            size += SKY_ITEM_SIZE + checked_size(value.list->items[i]);
    } else if (value.kind == SKY_MAP) {
        const sky_table *table = &value.map->table;
        SKY_TABLE_EACH(slot, table)
            size += SKY_ITEM_SIZE + table->keys[slot]->object.size + checked_size(table->values[slot]);
    }
    assert_int_equal(sky_value_size(value), size);
    assert_true(sky_value_depth(value) >= sky_value_measure_depth(value));
    return size;
}

static uint64_t play(world *w)
{
    for (int tick = 0; tick < TICKS; tick++) {
        world_step(w, 1);
        const sky_table *vars = &world_find(w, "Subject")->vars;
        if (vars->count == 0)
            fail_msg("this does not compile: %s%s", w->errors.data,
                     w->scene->first->behaviors.items->source->data);
        SKY_TABLE_EACH(slot, vars)
            checked_size(vars->values[slot]);
    }
    uint64_t hash = sky_sim_hash(w->sim);
    sky_sim_stop(w->sim);
    return hash;
}

static void random_programs_keep_their_accounts(void **state)
{
    (void)state;
    sky_buf source = {0};
    for (uint64_t seed = 0; seed < PROGRAMS; seed++) {
        sky_random random = sky_random_seeded(seed);
        sky_buf_clear(&source);
        grammar_grow(&source, &random, rules, program, DEPTH);
        world *w = world_create();
        world_add(w, "Subject", source.data);
        uint64_t first = play(w);
        assert_int_equal(play(w), first);
        world_destroy(w);
    }
    sky_buf_free(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_programs_keep_their_accounts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
