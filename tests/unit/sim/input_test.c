/* What replays and rewinds rely on: items come back from JSON exactly, and the state can be copied. */
#include "world.h"

#include "base/random.h"
#include "sim/play.h"

enum { SEEDS = 20, TICKS = 120 };

static const char listener[] = "var seen = []\n"
                               "on tick seen = [seen.length, axis('move'), axis('look'), axis('cursor'), "
                               "axis('fire'), pressed('jump'),\n"
                               "                released('aim'), action('sprint'), typed_text()] end\n"
                               "var jumps = 0 on action 'jump' jumps += 1 end\n"
                               "var heard = none on event 'e' heard = data end";

static world *listening_world(void)
{
    world *w = world_create();
    world_add(w, "Listener", listener);
    world_step(w, 1);
    assert_logged(w, "");
    return w;
}

static uint32_t roll(sky_random *dice, uint32_t sides)
{
    return sky_random_next(dice) % sides;
}

static sky_levels random_levels(sky_random *dice, unsigned count)
{
    sky_levels levels = {0};
    for (unsigned i = 0; i < count; i++)
        if (roll(dice, 2))
            sky_levels_set(&levels, i, (float)roll(dice, 3000001) / 1e6f - 1.5f);
    return levels;
}

static void send_at_random(world *w, sky_random *dice)
{
    static const char *const keys[] = {"w", "A", "space", "rshift"}, *const actions[] = {"move", "jump",
                                                                                         "gone"};
    static const char *const payloads[] = {"null", "[0.1, 0.2, 0.30000000001]", "\"#0F0\"", "{\"n\": 1e300}"};
    sky_arena arena = {0};
    sky_input_request request = {{(sky_input_kind)roll(dice, SKY_INPUT_FOCUS + 1)},
                                 .after = roll(dice, 2) * roll(dice, 9)};
    sky_input_item *item = &request.item;
    switch (item->kind) {
    case SKY_INPUT_KEY:
    case SKY_INPUT_TEXT:
        item->action = (sky_key_action)roll(dice, 4);
        request.name = sky_str_of(keys[roll(dice, SKY_COUNT(keys))]);
        break;
    case SKY_INPUT_BUTTON:
        *item = (sky_input_item){item->kind, (sky_key_action)roll(dice, 3)};
        item->index = roll(dice, SKY_MOUSE_BUTTONS);
        break;
    case SKY_INPUT_PAD:
        item->index = roll(dice, SKY_PADS);
        item->sets_buttons = roll(dice, 2);
        item->buttons = sky_random_next(dice);
        item->unplugs = roll(dice, 2);
        item->levels = random_levels(dice, SKY_MOST_LEVELS);
        break;
    case SKY_INPUT_MOUSE:
        item->levels = random_levels(dice, SKY_MOST_LEVELS);
        break;
    case SKY_INPUT_ACTION:
        request.name = sky_str_of(actions[roll(dice, SKY_COUNT(actions))]);
        item->ticks = roll(dice, 6);
        item->levels = random_levels(dice, 2);
        break;
    case SKY_INPUT_VIEWPORT:
        *item =
            roll(dice, 2) ? sky_viewport_item(1920, 1080) : sky_viewport_item(1 + (int)roll(dice, 4000), 720);
        break;
    case SKY_INPUT_ACTIVATE:
    case SKY_INPUT_FOCUS:
    case SKY_INPUT_CLICK:
    case SKY_INPUT_EVENT:
        item->target = roll(dice, 2);
        if (item->kind != SKY_INPUT_EVENT)
            break;
        request.name = sky_str_of("e");
        request.data = sky_json_parse(&arena, sky_str_of(payloads[roll(dice, SKY_COUNT(payloads))]), &w->err);
        break;
    }
    assert_ok(sky_input_enqueue(w->sim, &request, &w->err), &w->err);
    sky_arena_free(&arena);
}

static bool queue_text(world *w, const char *text)
{
    sky_arena arena = {0};
    const sky_json *json = sky_json_parse(&arena, sky_str_of(text), &w->err);
    assert_non_null(json);
    bool ok = sky_input_queue_json(w->sim, json, &w->err);
    sky_arena_free(&arena);
    return ok;
}

static void write_item(sky_buf *text, const sky_input_item *item)
{
    sky_arena arena = {0};
    sky_buf_clear(text);
    sky_json_write(text, sky_input_item_json(item, &arena));
    sky_arena_free(&arena);
}

/* The copy also forgets that its actions had settled, so this checks that short cut too. */
static void replace_input_by_its_copy(world *w)
{
    sky_input kept = {0};
    assert_true(sky_input_copy(&kept, &w->sim->input, &w->heap));
    assert_true(sky_input_copy(&w->sim->input, &(sky_input){0}, &w->heap));
    assert_true(sky_input_copy(&w->sim->input, &kept, &w->heap));
    assert_false(w->sim->input.actions.is_settled);
    sky_input_free(&kept, &w->heap);
}

static void a_play_fed_from_json_and_copied_each_tick_is_the_same(void **state)
{
    (void)state;
    sky_buf text = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        sky_random dice = sky_random_seeded(seed);
        world *first = listening_world(), *second = listening_world();
        for (int tick = 0; tick < TICKS; tick++) {
            while (roll(&dice, 3) == 0)
                send_at_random(first, &dice);
            const sky_input_queue *queue = &first->sim->input.queue;
            for (size_t i = 0; i < queue->due.count; i++) {
                assert_int_equal(queue->due.items[i].frame, sky_sim_clock(first->sim).frame);
                write_item(&text, &queue->due.items[i]);
                assert_ok(queue_text(second, text.data), &second->err);
            }
            replace_input_by_its_copy(second);
            world_step(first, 1);
            world_step(second, 1);
            assert_int_equal(sky_sim_hash(first->sim), sky_sim_hash(second->sim));
        }
        assert_logged(first, "");
        world_destroy(first);
        world_destroy(second);
    }
    sky_buf_free(&text);
}

/* Replay files hold these forms, so none of them may change. */
static void items_keep_their_spelling(void **state)
{
    static const char *const items[] = {
        "{\"key\":\"w\",\"as\":\"down\"}",
        "{\"text\":\"Hé\"}",
        "{\"button\":\"middle\",\"as\":\"release\"}",
        "{\"mouse\":{\"x\":0.1,\"y\":1,\"dx\":-3,\"dy\":0,\"scrollX\":2,\"scrollY\":0.5}}",
        "{\"pad\":3,\"levels\":{\"leftX\":-1,\"rightTrigger\":0.3},\"buttons\":[\"south\",\"guide\"]}",
        "{\"pad\":0,\"unplugs\":true}",
        "{\"action\":\"move\",\"ticks\":30,\"levels\":{\"y\":1}}",
        "{\"action\":\"move\"}",
        "{\"click\":18446744073709551615}",
        "{\"event\":\"e\",\"data\":[0.1,0.30000000001,\"#0F0\"],\"target\":7}",
    };
    world *w = *state;
    sky_buf text = {0};
    for (size_t i = 0; i < SKY_COUNT(items); i++) {
        assert_ok(queue_text(w, items[i]), &w->err);
        write_item(&text, &w->sim->input.queue.due.items[i]);
        assert_string_equal(text.data, items[i]);
    }
    sky_buf_free(&text);
}

static void a_damaged_item_is_refused(void **state)
{
    static const char *const items[] = {
        "7",
        "[\"key\"]",
        "{}",
        "{\"key\":\"w\"}",
        "{\"key\":\"\",\"as\":\"hold\"}",
        "{\"key\":1,\"as\":\"hold\"}",
        "{\"key\":\"w\",\"as\":\"tap\"}",
        "{\"key\":\"w\",\"as\":\"hold\",\"levels\":{\"x\":1}}",
        "{\"button\":\"back\",\"as\":\"hold\"}",
        "{\"mouse\":[1]}",
        "{\"mouse\":{\"z\":1}}",
        "{\"mouse\":{\"dx\":1e39}}",
        "{\"pad\":4}",
        "{\"pad\":-1}",
        "{\"pad\":0,\"buttons\":[1]}",
        "{\"pad\":0,\"unplugs\":1}",
        "{\"action\":\"a\",\"ticks\":360001}",
        "{\"click\":1.5}",
        "{\"click\":1,\"event\":\"e\"}",
    };
    world *w = *state;
    for (size_t i = 0; i < SKY_COUNT(items); i++) {
        if (queue_text(w, items[i]))
            fail_msg("%s was queued", items[i]);
        assert_int_equal(w->err.code, SKY_ERR_INVALID_VALUE);
        assert_int_equal(w->err.line, 1);
    }
    assert_int_equal(sky_sim_input_mark(w->sim), 0);
}

static void a_stream_of_reports_takes_few_items(void **state)
{
    world *w = *state;
    sky_input_item mouse = {SKY_INPUT_MOUSE}, pad = {SKY_INPUT_PAD, .sets_buttons = true};
    sky_levels_set(&mouse.levels, SKY_MOUSE_DX, 1);
    for (int i = 1; i <= 1000; i++) {
        sky_levels_set(&pad.levels, SKY_LEFT_X, (float)i / 1000);
        pad.buttons = i == 500;
        assert_true(sky_input_report(w->sim, mouse, &w->err) && sky_input_report(w->sim, pad, &w->err));
    }
    assert_int_equal(w->sim->input.queue.due.count, 4);
    world_add(w, "Reader", "on start log [axis('look').x, axis('move').x, pressed('jump')] end");
    world_step(w, 1);
    assert_logged(w, "[100, 1, true]\n");
    assert_true(sky_input_report(w->sim, pad, &w->err));
    assert_int_equal(w->sim->input.queue.due.count, 0);
}

static void a_copy_that_finds_no_memory_changes_nothing(void **state)
{
    (void)state;
    world *w = listening_world();
    sky_input kept = {0};
    assert_true(queue_text(w, "{\"key\":\"w\",\"as\":\"hold\"}"));
    world_step(w, 1);
    assert_true(sky_input_copy(&kept, &w->sim->input, &w->heap));
    assert_true(queue_text(w, "{\"key\":\"space\",\"as\":\"hold\"}"));
    world_step(w, 1);
    uint64_t hash = sky_sim_hash(w->sim);
    size_t nth = 0;
    for (bool struck = true; struck;) {
        test_fail_allocation(++nth);
        bool copied = sky_input_copy(&w->sim->input, &kept, &w->heap);
        struck = test_allocation_failed();
        assert_true(copied != struck && (sky_sim_hash(w->sim) == hash) == struck);
    }
    sky_input_free(&kept, &w->heap);
    world_destroy(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_play_fed_from_json_and_copied_each_tick_is_the_same),
        WORLD_TEST(items_keep_their_spelling),
        WORLD_TEST(a_damaged_item_is_refused),
        WORLD_TEST(a_stream_of_reports_takes_few_items),
        cmocka_unit_test(a_copy_that_finds_no_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
