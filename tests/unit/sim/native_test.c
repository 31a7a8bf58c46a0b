/* Native code does what the interpreter does: the same hash after every tick, the same log and the same
 * errors.
 *
 * build/tests/sim_native_test FIRST COUNT takes any range of random programs through it, and
 * build/tests/sim_native_test scripts all of tests/wander. Both take a C compiler minutes. */
#include "world.h"

#include "sim/play.h"
#include "support/random_program.h"

enum { TICKS = 40, CHANGE_TICK = 25 };

static uint64_t first_seed = 1, seed_count = 4;

static world *world_with(const char *source, bool is_native)
{
    world *w = world_create();
    sky_sim_natives(w->sim)->is_automatic = is_native;
    world_add(w, "Hero", source);
    world_add(w, "Twin", source); /* so that they tick in a line */
    world_add(w, "Triplet", source);
    world_set_var(w, world_add(w, "Stranger", source), "own", "1"); /* so that its vars have other slots */
    return w;
}

/* Gives a var another kind, as a tool might, so that the guards fail. */
static void disturb_vars(world *w, uint64_t seed)
{
    static const char *const others[] = {"true", "[1, 2, 3]", "7", "\"text\"", "[1]", "null"};
    sky_entity *hero = world_find(w, "Hero");
    if (!hero || hero->vars.slots == 0)
        return;
    sky_string *name = sky_string_retain(hero->vars.keys[seed % hero->vars.slots]);
    if (name)
        world_set_var(w, hero, sky_string_text(name), others[seed / 2 % SKY_COUNT(others)]);
    sky_string_release(&w->heap, name);
}

/* The hash of the scene as a frame shows it. */
static uint64_t show_frame(world *w)
{
    sky_hasher hasher = {0};
    assert_ok(sky_display_begin_frame(w->sim, (sky_moment){0.5, 0.01, true}, &w->err), &w->err);
    sky_scene_hash(world_scene(w), &hasher);
    sky_hash_uint(&hasher, (uint64_t)sky_sim_display(w->sim)->vm.tick_steps);
    sky_display_end_frame(w->sim);
    return sky_hash_finish(&hasher);
}

static sky_verdict proceed(sky_watcher *watcher, sky_vm *vm)
{
    (void)watcher, (void)vm;
    return SKY_PROCEED;
}

/* Tells whether the source has no errors. */
static bool compare(const char *name, const char *source, uint64_t seed)
{
    world *plain = world_with(source, false), *native = world_with(source, true);
    world *watched = world_with(source, false); /* whose scripts form no lines */
    sky_watcher watcher = {proceed};
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick == CHANGE_TICK) {
            disturb_vars(plain, seed);
            disturb_vars(native, seed);
            disturb_vars(watched, seed);
        }
        world_step(plain, 1);
        world_step(native, 1);
        world_step(watched, 1);
        watched->sim->watcher = &watcher;
        if (show_frame(plain) != show_frame(native))
            fail_msg("%s differs in the frame after tick %d", name, tick);
        if (sky_sim_hash(plain->sim) != sky_sim_hash(native->sim) ||
            sky_sim_hash(plain->sim) != sky_sim_hash(watched->sim) ||
            plain->sim->vm.tick_steps != native->sim->vm.tick_steps)
            fail_msg("%s differs in tick %d", name, tick);
    }
    assert_string_equal(sky_buf_str(&native->log).data, sky_buf_str(&plain->log).data);
    assert_string_equal(sky_buf_str(&native->errors).data, sky_buf_str(&plain->errors).data);
    assert_int_equal(sky_sim_display(native->sim)->vm.watched_runs,
                     0); /* those that began in the interpreter */
    bool is_sound = sky_program_is_sound(native->sim->sources.last_build->program);
    if (is_sound && sky_sim_natives(native->sim)->libraries.by_key.count == 0)
        fail_msg("%s was not compiled", name);
    world_destroy(plain);
    world_destroy(native);
    world_destroy(watched);
    return is_sound;
}

static void random_programs_agree(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        sky_buf source = {0}, name = {0};
        random_program(&source, seed, 0);
        sky_buf_printf(&name, "seed %zu", (size_t)seed);
        assert_true(compare(name.data, source.data, seed));
        sky_buf_free(&source);
        sky_buf_free(&name);
    }
}

/* Each makes native code hand over in the middle of something. */
static void every_way_out_of_native_code_agrees(void **state)
{
    static const char source[] =
        "var any = none var n = 0 var v = (1, 2, 3) var all = [1, true, (1, 0, 0), 2, 'text', [1]]\n"
        "fn twice(x) return x + x end\n"
        "fn inner(x) if x - 1 > 0 then return [x] end return x * 2 end\n"
        "fn outer(a, b) let kept = ['{a}'] return [inner(b), a + 1, kept] end\n"
        "fn dive(depth) let kept = [depth] return dive(depth + 1) + 1 end\n"
        "fn quit(l) let kept = l + l if frame % 2 == 0 then stop end go to Other end\n"
        "on tick any = all[frame % 4] log twice(any) log outer(n, all[frame % 2]) end\n"
        "on start let w = v * 2 let k = n for i in 0..=9 step 3 k += i w.x += k wait frames 4 log [k, w, -w "
        "/ 3] end end\n"
        "on start for key, item in {a: 1, b: v} wait 0.1 log [key, item * 2] end for c in 'hé' log c end "
        "end\n"
        "on start let l = [1, 2] let m = {k: 1} let copy = l l[0] = 5 l[1] += 1 m.k += 2 m.z = l log [l, "
        "copy, m] end\n"
        "on tick if frame == 5 then log dive(0) end end\n"
        "on tick if frame == 6 then for i in 0..1e9 n += twice(1) end end end\n"
        "on tick if frame == 7 then let kept = [n] log normalize(v * 0) log sqrt(-n) log 1 / (frame - 7) end "
        "end\n"
        "on tick log [min(n, 3), max(n, 0.5), abs(-n), floor(n / 7), n % 7, v.length, dot(v, v), cross(v, "
        "(0, 1, 0))] end\n"
        "state First on tick every 0.05 quit([frame]) end end end state Other on tick go to First end end";
    (void)state;
    for (uint64_t seed = 0; seed < 12; seed++)
        assert_true(compare("the script", source, seed));
}

static void shortcuts_and_lines_agree(void **state)
{
    static const char *const sources[] = {
        "var speed = 3 on start if self.name == 'Triplet' then set_parent(self, find('Twin')) end end\n"
        "on tick move self toward (id_of(), 1, -0.3) at speed move self by (0, dt, 0.1)\n"
        "  rotate self by (7, -31.5, 0) if frame % 9 == 0 then log within('none', 3) end\n"
        "  move find('Hero') toward self at 1 log [self.position, self.rotation.y, sin(frame), cos(speed)] "
        "end\n"
        "fn id_of() return self.id * 0.2 end",

        "var stock = {} var names = []\n"
        "on start for i in 0..24 names.push('n{i}') end end\n"
        "on tick let name = names[frame * 7 % 12] let copy = stock\n"
        "  if name in stock then stock[name] += 1 else stock[name] = 1 end stock['n{frame % 24}'] = frame\n"
        "  if frame % 5 == 0 then stock.remove(name) end end\n"
        "on tick for key, held in stock log [key, held, stock[key]] end for key in stock log key end\n"
        "  for i, name in names log [i, 'n{i}' in stock, stock[name], names[-1], names[i % 3]] end end",

        "var names = ['a', 'b'] var stock = {a: [1]} var word = 'héllo' var keys = [0, -1, 'a', 7, none]\n"
        "on tick let key = keys[frame % 5] names = names + [] log [key in names, key in stock, key in word]\n"
        "  log names[frame % 2] end\n"
        "on tick let key = keys[frame % 5] if frame > 20 then log names[key] log word[key] end end\n"
        "on tick let key = keys[frame % 5] if frame % 5 == 2 or frame == 20 then log stock[key] end end",

        "var n = 0 var next = none on start next = find('Triplet') end\n"
        "on tick n += 1 if self.name != 'Hero' then stop end\n"
        "  if frame == 4 then next.a = 1 next.b = 2 end if frame == 6 then next.c = 3 end\n"
        "  if frame > 8 and frame % 3 == 0 then next.enabled = not next.enabled end log next.n end",

        "behavior A var n = 0\n"
        "  state Low on tick n += self.id if n > 6 then go to High end end end\n"
        "  state High on tick n -= 1 log state_time if n < 0 then go to Low end end end end\n"
        "behavior B on tick if frame % 7 == self.id then wait frames 2 end log [state, state_time] end\n"
        "  on tick if frame == 9 then self.a = 1 self.b = 2 self.c = 3 self.d = 4 end log self.n\n"
        "    if frame == 30 then find('Twin').enabled = false end end end",
    };
    (void)state;
    for (uint64_t seed = 0; seed < 4 * SKY_COUNT(sources); seed++)
        assert_true(compare("a script", sources[seed % SKY_COUNT(sources)], seed));
}

/* Each entity meets another refusal, or none, since the first turns its frames off. */
static void frames_agree(void **state)
{
    static const char head[] =
        "var n = 0 var all = [1, true] var friend = none var bag = {a: 1} on start friend = find('Twin') "
        "end\n"
        "fn count() n += 1 end fn put(x) n = x end fn keep(x) all.push(x) end fn drop() bag.remove('a') end\n"
        "fn mark(owner) owner.k = 1 end fn shove() move self by (1, 0, 0) end fn leave() go to Other end\n"
        "fn lift() friend.position.y = time + n end fn deep(x) let kept = [x] put(x) end\n"
        "fn unsure(x) let kept = ['{x}'] let sum = x + 1 if frame > 28 then count() end return sum end\n"
        "fn spin() while true end end\n"
        "state First end state Other end on tick if frame % 4 == 0 then count() deep(n) keep(n) end end\n"
        "on frame let mine = {} mark(mine) lift() self.scale = (1, unsure(all[frame % 2]), mine.k + dt + "
        "n)\n";
    static const char *const wrongs[][3] = {
        {"count()", "deep(2)", "keep(3)"},
        {"drop()", "mark(friend)", "shove()"},
        {"leave()", "spin()", "self.scale = all[9]"},
        {"lift()", "lift()", "lift()"},
    };
    (void)state;
    for (uint64_t seed = 0; seed < 2 * SKY_COUNT(wrongs); seed++) {
        sky_buf source = {0};
        sky_buf_puts(&source, head);
        for (int i = 0; i < 3; i++)
            sky_buf_printf(&source, "if frame == 10 and self.id == %d then %s end\n", i + 1,
                           wrongs[seed % SKY_COUNT(wrongs)][i]);
        sky_buf_puts(&source, "end");
        assert_true(compare("the frames", source.data, seed));
        sky_buf_free(&source);
    }
}

static void a_native_frame_is_refused_what_is_not_cosmetic(void **state)
{
    (void)state;
    world *w =
        world_with("var n = 0\nfn count()\nn += 1 end\non tick count() end on frame count() end", true);
    world_step(w, 1);
    uint64_t hash = sky_sim_hash(w->sim);
    show_frame(w);
    assert_string_equal(w->errors.data, "3 frame_not_cosmetic\n3 frame_not_cosmetic\n"
                                        "3 frame_not_cosmetic\n3 frame_not_cosmetic\n");
    assert_int_equal(sky_sim_display(w->sim)->vm.watched_runs, 0);
    assert_int_equal(sky_sim_hash(w->sim), hash);
    world_destroy(w);
}

/* Native code keeps these in integers for as long as it can. */
static void counting_agrees(void **state)
{
    static const char source[] =
        "var all = [3, 1, 4, 1, 5] var stock = {a: 1, b: 2} var half = 0.5\n"
        "on tick let j = 4 while j > 0 and all[j - 1] != frame j -= 1 end let copy = j\n"
        "  if frame % 2 == 0 then j += half end log [j + 1, copy, all[copy - 5], all[-0], -0 % 3, 0 - 0] "
        "end\n"
        "on tick for i in 3..=-3 step -2 log i i += 0.25 log i end for i in 0..2.5 log all[i] end\n"
        "  for i in 0..3 step half log i end for i in 0..=all.length - 1 all[i] += i end end\n"
        "on tick let big = 65536 for i in 0..70 big += big end log [big + 1, big < 7] end\n"
        "on tick let i = 0 if frame == 3 then log all[i + 5] elif frame == 4 then all[half] = i end end\n"
        "on tick let sum = 0 for key, held in stock sum += held end log sum for i, c in 'hé' log i end end\n"
        "on start let k = 1 for key, held in stock k += 1 wait frames 2 log all[k] end\n"
        "  for i, item in all wait until frame % 3 == 0 log [i, all[i]] end end";
    (void)state;
    for (uint64_t seed = 0; seed < 6; seed++)
        assert_true(compare("the script", source, seed));
}

static void compare_script(void *context, const char *path, sky_str source)
{
    compare(path, source.data, ++*(uint64_t *)context);
}

static void the_test_scripts_agree(void **state)
{
    (void)state;
    uint64_t seed = 0;
    assert_true(each_script(compare_script, &seed) > 0);
}

int main(int argc, char **argv)
{
    void *cache = NULL;
    if (test_folder_setup(&cache) != 0)
        return 1;
    setenv("XDG_CACHE_HOME", cache, true);
    const struct CMUnitTest quick[] = {cmocka_unit_test(every_way_out_of_native_code_agrees),
                                       cmocka_unit_test(shortcuts_and_lines_agree),
                                       cmocka_unit_test(counting_agrees),
                                       cmocka_unit_test(frames_agree),
                                       cmocka_unit_test(a_native_frame_is_refused_what_is_not_cosmetic),
                                       cmocka_unit_test(random_programs_agree)};
    const struct CMUnitTest scripts[] = {cmocka_unit_test(the_test_scripts_agree)};
    if (argc == 3) {
        first_seed = strtoull(argv[1], NULL, 10);
        seed_count = strtoull(argv[2], NULL, 10);
    }
    int failures =
        argc == 2 ? cmocka_run_group_tests(scripts, NULL, NULL) : cmocka_run_group_tests(quick, NULL, NULL);
    test_folder_teardown(&cache);
    return failures;
}
