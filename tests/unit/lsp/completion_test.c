#include "editor.h"

#define KIT \
    "-- Its width.\nconst SIZE = (1, 2, 3)\nfn grow(by_how_much) end\nuse \"lib/deep\"\ntest \"t\" end\n"

/* " one two ", to search for whole words in. */
static const char *offered(editor *e, const char *marked)
{
    sky_analysis *analysis = editor_type(e, marked);
    const char *names = " ";
    SKY_EACH(item, sky_code_complete(analysis, e->cursor))
        names = sky_arena_printf(&e->arena, "%s%.*s ", names, SKY_STR_ARG(item->description.name));
    return names;
}

/* Each word of `expected` is on offer, or with a - before it is not. */
static void offers(editor *e, const char *marked, const char *expected)
{
    const char *names = offered(e, marked);
    for (size_t size; *expected; expected += size + (expected[size] == ' ')) {
        bool wanted = *expected != '-';
        expected += !wanted;
        size = strcspn(expected, " ");
        if ((strstr(names, sky_arena_printf(&e->arena, " %.*s ", (int)size, expected)) != NULL) != wanted)
            fail_msg("%s\n%s %.*s:%s", marked, wanted ? "lacks" : "has", (int)size, expected, names);
    }
}

static void locals_are_offered_within_their_blocks(void **state)
{
    offers(*state, "fn f(a, b: vec)\n let c = 1\n if a then let d = 2 end\n log $\n let e = 3\nend",
           "a b c f -d -e");
    offers(*state, "on tick\n if true\n  let d = 2\n else\n  log $\n end\nend", "-d");
    offers(*state, "on tick\n let a = 1\n if a\n else if a\n end\n log $\nend", "a");
    offers(*state, "on tick\n for key_, item in {end: 1}\n  log $\n end\nend", "key_ item");
    offers(*state, "on tick\n for i in 0..$\n end\nend", "-i");
    offers(*state, "on tick\n for i in 0..3 end\n log $\nend", "-i");
    offers(*state, "on tick\n let fresh = 1 + $\nend", "-fresh");
    offers(*state, "on tick\n let m = {}\n log m.end\n log $\nend", "m");
    offers(*state, "on event \"hit\" log $ end", "data");
    offers(*state, "on event \"hit\" with blow log $ end", "blow -data");
    offers(*state, "on tick log $ end", "-data");
}

static void the_nearest_name_comes_first_and_hides_the_others(void **state)
{
    const char *names =
        offered(*state, "var hp = 1\nvar far = 1\non tick\n let hp = 2\n let abs = 1\n log $");
    assert_memory_equal(names, " abs hp far self ", strlen(" abs hp far self "));
    assert_null(strstr(strstr(names, " hp ") + 1, " hp "));
    assert_non_null(strstr(names + 1, " abs ")); /* the function is still there */
}

static void a_behavior_sees_its_own_members_and_the_files(void **state)
{
    offers(*state,
           "const K = 1\nvar loose = 1\nbehavior A\n var a = 1\nend\nbehavior B\n on tick log $ end\n"
           " param b = 1\n fn later() end\nend",
           "K b later clamp self true -a -loose -A -B");
    offers(*state, "var v = 1\nfn f() log $ end", "v");
    offers(*state, "var v = 1\nfn f() log $ end\nbehavior B end", "-v");
    offers(*state, "var v = 1\non tick log $ end\nbehavior B end", "v");
}

static void a_missing_end_loses_nothing(void **state)
{
    offers(*state, "behavior B\n on tick\n  let a = 1\n  if a\n   log $\n fn f()\n end\n var v = 1\n",
           "a f v");
    offers(*state, "on start\n let a = 1\n while (\non tick\n log $", "-a");
    offers(*state, "on tick\n let a = self.\n let b = \"open\n log [a, $", "a b");
    offers(*state, "on tick\n let once = 1\n log on$\nend", "once");
    offers(*state, "on tick\n let endless = 1\n end$\nend", "endless end");
}

static void keywords_follow_the_place(void **state)
{
    offers(*state, "$", "use behavior on fn var -if -end -clamp");
    offers(*state, "behavior B\n  $\nend", "on state param end -use -behavior -self");
    offers(*state, "state S\n  $\nend", "on end -var");
    offers(*state, "on tick\n  $\nend", "if let move end self spawn -on -expect -print -and");
    offers(*state, "on event \"e\" wi$", "with if self");
    offers(*state, "on event \"e\"\n  $", "if -with");
    offers(*state, "on tick log 1; $", "if self");
    offers(*state, "on tick if true then $", "if self");
    offers(*state, "fn f()\n  return\n  $", "end");
    offers(*state, "test \"t\"\n  $\nend", "expect press");
    offers(*state, "on tick\n  move self t$\nend", "toward by and -towards");
    offers(*state, "on tick\n  if true s$", "then spawn stop");
    offers(*state, "on tick\n  wait $\nend", "until frames not dt -if");
    offers(*state, "on tick\n  go $\nend", "to -self");
    offers(*state, "var v = $", "true clamp -var");
}

static void slots_offer_only_what_fits(void **state)
{
    editor *e = *state;
    offers(e, "on $", "tick start event frame -update -enter -if");
    offers(e, "state S\n on e$\nend", "enter exit -start");
    offers(e, "fn f(a: $", "number vec -vec3 -a");
    offers(e, "fn f() -> list|$", "map");
    offers(e, "on tick\n let a: $ = 1", "entity");
    assert_string_equal(offered(e, "behavior A state X end end\nbehavior B\n state Y\n  on tick\n"
                                   "   if state is \"Y\" then go to $\n  end\n end\n state Z end\nend"),
                        " Z Y ");
    assert_string_equal(offered(e, "state Y on tick goto $"), " Y ");
}

static void nothing_is_offered_in_prose_or_for_a_new_name(void **state)
{
    static const char *const texts[] = {
        "on tick -- a$",      "on tick\n # $\n",    "on tick log \"a$b\"", "on tick log \"self.$",
        "on tick log 'a{$}'", "on tick log 1.$",    "on tick log #fff$",   "on tick let $",
        "fn f(a, b$",         "behavior $",         "on tick for $",       "on tick log {a$: 1}",
        "use \"a\" as $",     "on tick log \"{1}$", "on tick // self.$\n",
    };
    for (size_t i = 0; i < SKY_COUNT(texts); i++)
        assert_string_equal(offered(*state, texts[i]), " ");
    offers(*state, "var hp = 1\non tick log \"a\\\" {h$} b\"", "hp");
    offers(*state, "var hp = 1\non tick log \"{hp} and {$", "hp");
    offers(*state, "var hp = 1\non tick -- why\n  log $", "hp");
}

static void members_follow_the_type(void **state)
{
    editor *e = *state;
    offers(e, "var hp = 1\non tick\n log self.$\nend", "hp position light -x -push -if");
    offers(e, "var hp = 1\non tick log other.$", "position -hp");
    offers(e, "on tick self.light.$", "intensity range -position");
    offers(e, "on tick let p = nearest(\"a\", 3)\n p.parent.mesh.$", "color -intensity");
    assert_string_equal(offered(e, "on tick log self.position.$"), " x y z length ");
    assert_string_equal(offered(e, "on tick log (self.position - (1, 0, 0) * 2).$"), " x y z length ");
    assert_string_equal(offered(e, "var c = #fff\non tick if c.$"), " r g b a ");
    offers(e, "var items = []\non tick items.$", "push length -x -upper");
    offers(e, "on tick log \"a{1}\".split(\",\").$", "push -upper");
    offers(e, "on tick log [1].$", "push");
    offers(e, "fn f(s: string) log s[0].$", "upper -push");
    offers(e, "fn f() -> map end\non tick log f()\n  .$", "keys -x");
    offers(e, "var target = none\non tick log target.$", "position x push upper");
    offers(e, "var a = b\nvar b = a + a\non tick log a.$", "x push");
    assert_string_equal(offered(e, "on tick for i in 0..3 do log i.$"), " ");
}

static void a_module_offers_its_fns_and_consts(void **state)
{
    editor *e = *state;
    test_write_file(e->folder, "lib/kit.wander", KIT "fn unfinished(");
    offers(e, "use \"lib/kit\"\non tick log $", "kit -SIZE");
    assert_string_equal(offered(e, "use \"lib/kit\"\non tick log kit.$"), " unfinished grow SIZE ");
    assert_string_equal(offered(e, "use \"./lib/kit.wander\" as k\non tick log k.SIZE.$"), " x y z length ");
    offers(e, "use \"lib/kit\"\non tick let kit = []\n kit.$", "push -grow");
    assert_string_equal(offered(e, "use \"lib/absent\"\non tick log absent.$"), " ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(locals_are_offered_within_their_blocks),
        EDITOR_TEST(the_nearest_name_comes_first_and_hides_the_others),
        EDITOR_TEST(a_behavior_sees_its_own_members_and_the_files),
        EDITOR_TEST(a_missing_end_loses_nothing),
        EDITOR_TEST(keywords_follow_the_place),
        EDITOR_TEST(slots_offer_only_what_fits),
        EDITOR_TEST(nothing_is_offered_in_prose_or_for_a_new_name),
        EDITOR_TEST(members_follow_the_type),
        EDITOR_TEST(a_module_offers_its_fns_and_consts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
