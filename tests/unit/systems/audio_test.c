/* Sound, measured in what OpenAL's loopback device mixes. */
#include "systems/audio/audio.h"

#include "game.h"
#include "systems/audio/mixer.h"
#include "systems/audio/synth.h"

typedef struct measured {
    double left, right; /* root mean square */
    double hertz;
} measured;

static void make_tone(bench *b, const char *name, int hertz, double seconds)
{
    call_tool(b, "audio_generate",
              "{'path': '%s', 'params': {'frequency': %d, 'attack': 0, 'sustain': %d.%02d, 'decay': 0}}",
              name, hertz, (int)seconds, (int)(seconds * 100) % 100);
}

/* Loads Horn, which hums 600 Hz from where it stands, but for these fields. The Camera hears from (0, 0, 10).
 */
static bench *with_horn(void **state, const char *fields)
{
    bench *b = *state;
    make_tone(b, "hum.wav", 600, 1);
    load_game(b, "{'name': 'Horn', 'components': {'transform': {'position': [0, 0, 9]}, 'audio': {'clip': "
                 "'hum.wav', 'loop': true}}}");
    call_tool(b, "entity_update", "{'entity': 'Horn', 'components': {'audio': {%s}}}", fields);
    return b;
}

static void run(bench *b, const char *source)
{
    call_tool(b, "behavior_set", "{'entity': 'Horn', 'name': 'Script', 'source': '%s'}", source);
}

/* Plays as a host in real time does, and measures the last six ticks. */
static measured listen(bench *b, int ticks)
{
    call_tool(b, "sim_control", "{'action': 'play'}");
    sky_error err;
    for (int i = 0; i <= ticks - 6; i++) {
        assert_ok(sky_workspace_tick(b->workspace, i < ticks - 6 ? 1 : 6, false, &err), &err);
        sky_systems_present(b->workspace->sim);
    }
    size_t frames;
    const float *samples = sky_speakers_output(sky_speakers_of(&b->workspace->project), &frames);
    measured m = {0};
    for (size_t i = 0; i < frames; i++) {
        m.left += samples[2 * i] * samples[2 * i] / (double)frames;
        m.right += samples[2 * i + 1] * samples[2 * i + 1] / (double)frames;
        m.hertz += (i > 0 && samples[2 * i] > 0 && samples[2 * i - 2] <= 0) * (double)SKY_LOOPBACK_RATE /
                   (double)frames;
    }
    return (measured){sqrt(m.left), sqrt(m.right), m.hertz};
}

static void a_source_has_its_pitch_its_volume_and_its_side(void **state)
{
    bench *b = with_horn(state, "");
    const measured full = listen(b, 9);
    assert_near(full.hertz, 600, 11);
    assert_true(full.left > 0.2);
    assert_near(full.right, full.left, 0.01);

    call_tool(b, "entity_update", "{'entity': 'Horn', 'components': {'audio': {'pitch': 1.5, 'volume': 2}}}");
    const measured high = listen(b, 9);
    assert_near(high.hertz, 900, 11);
    assert_near(high.left / full.left, 2, 0.03);

    call_tool(b, "transform", "{'entity': 'Horn', 'position': [1, 0, 10]}");
    measured aside = listen(b, 9);
    assert_true(aside.right > 3 * aside.left);
    call_tool(b, "entity_create",
              "{'name': 'Ear', 'position': [0, 0, 10], 'rotation': [0, 180, 0], 'components': {'listener': "
              "{'volume': 0.5}}}");
    assert_near(listen(b, 9).left / aside.right, 0.5, 0.02);
}

static void distance_fades_it_by_the_chosen_curve(void **state)
{
    static const struct {
        const char *fields;
        double share;
    } cases[] = {{"'rolloff': 'inverse', 'rolloffFactor': 2", 1.0 / 9},
                 {"'rolloff': 'linear', 'maxDistance': 11", 0.6},
                 {"'rolloff': 'exponential', 'rolloffFactor': 2", 0.04},
                 {"'rolloff': 'none'", 1},
                 {"'maxDistance': 2", 0.5}};
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        bench *b = with_horn(state, cases[i].fields);
        const double near = listen(b, 9).left;
        call_tool(b, "transform", "{'entity': 'Horn', 'position': [0, 0, 5]}");
        assert_near(listen(b, 9).left / near, cases[i].share, 0.005);
    }
}

static void what_comes_nearer_sounds_higher(void **state)
{
    bench *b = with_horn(state, "'doppler': 1, 'rolloff': 'none'");
    run(b, "on start self.position = (0, 0, -500) end on tick move self by (0, 0, 68.6 * dt) end");
    assert_near(listen(b, 12).hertz, 600 / 0.8, 11);
}

static void buses_multiply_and_scripts_set_them(void **state)
{
    bench *b = with_horn(state, "'bus': 'voice'");
    run(b, "on key `v` set_volume(`Voice`, 0.2) end on key `x` set_volume(`vioce`, 1) end");
    const double full = listen(b, 9).left;
    call_tool(b, "file_write", "{'path': 'audio.json', 'text': '{`mine`: 1}'}");
    call_tool(b, "audio_mix", "{'buses': {'master': 0.5, 'voice': {'volume': 0.5}, 'sfx': {'mute': true}}}");
    assert_near(listen(b, 9).left / full, 0.25, 0.005);
    call_tool(b, "sim_input", "{'press': ['v', 'x']}");
    assert_near(listen(b, 9).left / full, 0.1, 0.005);
    call_tool(b, "logs", "{}");
    assert_says(b, "did you mean \"voice\"?");
    call_tool(b, "audio_mix", "{'buses': {'voice': {'mute': true}}}");
    assert_result(b, "mix.buses.voice", "{'volume':0.5,'mute':true}");
    assert_true(listen(b, 9).left < 1e-4);

    char *file = project_file(b, "audio.json");
    assert_contains(file, "\"mine\": 1");
    free(file);
    call_tool(b, "audio_mix", "{'buses': {'music': 80, 'ui': {'volume': -6}}}");
    assert_says(b, "music: 80 is out of range, so 4 is used");
    assert_says(b, "ui: -6 is out of range, so 0 is used");
    refuse(b, "invalid_value", "audio_mix", "{'buses': {'musik': 1}}");
    test_write_file(b->folder, "audio.json", "{\n\"buses\": {\"ui\": \"loud\"}}");
    refuse(b, "invalid_asset", "audio_mix", "{}");
    assert_says(b, "audio.json:2");
}

static void only_the_ui_bus_sounds_in_a_pause_and_slow_motion_bends_nothing(void **state)
{
    bench *b = with_horn(state, "");
    make_tone(b, "tick.wav", 1000, 1);
    call_tool(b, "sim_control", "{'action': 'time_scale', 'scale': 0.25}");
    assert_near(listen(b, 12).hertz, 600, 11);
    call_tool(b, "sim_control", "{'action': 'pause_game'}");
    assert_true(listen(b, 12).left < 1e-4);
    call_tool(b, "audio_play", "{'clip': 'tick.wav', 'bus': 'ui'}");
    assert_near(listen(b, 12).hertz, 1000, 11);
    call_tool(b, "audio_info", "{}");
    assert_result(b, "sounding",
                  "[{'clip':'hum.wav','entity':1,'bus':'sfx','at':0.2,'volume':1},{'clip':'tick.wav','bus':'"
                  "ui','at':0.2,'volume':1}]");
    call_tool(b, "sim_control", "{'action': 'resume_game'}");
    assert_near(listen(b, 60).hertz, 600, 11);

    call_tool(b, "sim_control", "{'action': 'stop'}");
    sky_systems_present(b->workspace->sim);
    sky_speakers_mix(sky_speakers_of(&b->workspace->project), 4800);
    sky_speakers_mix(sky_speakers_of(&b->workspace->project), 4800);
    call_tool(b, "audio_mix", "{}");
    assert_result(b, "outputPeak", "0");
}

static void the_sound_of_pausing_is_heard_in_the_pause(void **state)
{
    bench *b = with_horn(state, "");
    make_tone(b, "tick.wav", 1000, 1);
    run(b, "on start pause_game() play_sound(`tick.wav`) end");
    assert_near(listen(b, 12).hertz, 1000, 11);
}

static void music_fades_in_over_and_out(void **state)
{
    bench *b = with_horn(state, "'playOnStart': false");
    make_tone(b, "next.wav", 1000, 1);
    run(b, "on start music(`hum.wav`, 1) wait 2 music(`hum.wav`) music(`next.wav`, 0.5) wait 1 music(``, "
           "0.2) end");
    const double halfway = listen(b, 30).left;
    const measured full = listen(b, 60);
    assert_near(halfway / full.left, sqrt(0.5), 0.03);
    assert_near(listen(b, 45).left / full.left, 1, 0.03);
    assert_near(listen(b, 30).hertz, 1000, 11);
    assert_true(listen(b, 45).left < 1e-4);
    call_tool(b, "audio_info", "{}");
    assert_result(b, "sounding", "[]");
}

static void scripts_start_and_stop_sounds(void **state)
{
    bench *b = with_horn(state, "'playOnStart': false");
    make_tone(b, "short.wav", 1000, 0.5);
    run(b, "on key `p` play(self) end on key `s` stop_sound(self) end on key `d` play_sound(`short.wav`) "
           "destroy self end");
    assert_true(listen(b, 9).left < 1e-4);
    call_tool(b, "sim_input", "{'press': ['p']}");
    assert_near(listen(b, 80).hertz, 600, 11);
    call_tool(b, "sim_input", "{'press': ['s']}");
    assert_true(listen(b, 9).left < 1e-4);
    call_tool(b, "sim_input", "{'press': ['p', 'd']}");
    assert_near(listen(b, 12).hertz, 1000, 11);
    assert_true(listen(b, 30).left < 1e-4);
}

static void a_rewind_takes_a_sound_up_where_it_was(void **state)
{
    bench *b = with_horn(state, "'clip': 'steps.wav', 'loop': false");
    call_tool(
        b, "audio_generate",
        "{'path': 'steps.wav', 'params': {'frequency': 300, 'sustain': 2.9, 'jump': 12, 'jump_every': 1}}");
    assert_near(listen(b, 150).hertz, 1200, 11);
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 75}");
    assert_near(listen(b, 12).hertz, 600, 11);
}

static void a_clip_that_cannot_be_played_is_told_once_and_changes_nothing(void **state)
{
    bench *b = with_horn(state, "'clip': 'text.wav'");
    test_write_file(b->folder, "text.wav", "RIFF, and then words");
    run(b, "var n = 0\\non tick\\nplay_sound(`hun.wav`)\\nn += 1\\nend");
    step_game(b, 30);
    assert_int_equal(result_size(b, "messages"), 2);
    assert_result(b, "messages.0.line", "3");
    assert_contains(sky_json_str(result_at(b, "messages.0.hint")).data, "hum.wav");
    assert_contains(sky_json_str(result_at(b, "messages.1.text")).data, "text.wav cannot be played");
    const uint64_t hash = sky_sim_hash(b->workspace->sim);

    call_tool(b, "sim_control", "{'action': 'stop'}");
    make_tone(b, "hun.wav", 500, 1);
    step_game(b, 30);
    assert_int_equal(sky_sim_hash(b->workspace->sim), hash);
}

static void a_flood_of_sounds_leaves_the_loudest(void **state)
{
    bench *b = with_horn(state, "");
    make_tone(b, "faint.wav", 1000, 1);
    run(b, "on tick for i in 0..300 play_sound(`faint.wav`, 0.0001) end end");
    assert_near(listen(b, 12).hertz, 600, 11);
    call_tool(b, "audio_mix", "{}");
    assert_result(b, "voices", "1024");
}

static void every_preset_is_audible_and_the_same_each_time(void **state)
{
    bench *b = *state;
    load_game(b, "");
    for (const char *const *name = sky_tone_names; *name; name++) {
        call_tool(b, "audio_generate", "{'preset': '%s'}", *name);
        call_tool(b, "audio_info", "{'clip': 'audio/%s.wav'}", *name);
        assert_result(b, "peak", "0.7");
        assert_true(result_at(b, "rms")->number > 0.03);
    }
    refuse(b, "exists", "audio_generate", "{'preset': 'coin'}");
    refuse(b, "invalid_path", "audio_generate", "{'preset': 'coin', 'path': 'main.sky.json'}");
    refuse(b, "invalid_arguments", "audio_generate", "{'preset': 'coin', 'music': {}}");

    call_tool(b, "audio_generate", "{'preset': 'hit', 'path': 'a.wav', 'variations': 2, 'tags': ['fight']}");
    sky_error err;
    const sky_clip *first = sky_clip_get(&b->workspace->project, S("audio/hit.wav"), &err);
    const sky_clip *again = sky_clip_get(&b->workspace->project, S("a_1.wav"), &err);
    const sky_clip *other = sky_clip_get(&b->workspace->project, S("a_2.wav"), &err);
    assert_memory_equal(first->samples, again->samples, first->frames * sizeof(int16_t));
    assert_memory_not_equal(first->samples, other->samples, first->frames * sizeof(int16_t));

    call_tool(b, "audio_generate",
              "{'music': {'bars': 2, 'tempo': 240, 'scale': 'minor'}, 'entity': 'Camera'}");
    assert_result(b, "files.0.stats.seconds", "2");
    assert_true(listen(b, 30).left > 0.02);
}

static void without_a_device_a_game_goes_on(void **state)
{
    setenv("SKYWALKER_AUDIO", "off", true);
    bench *b = with_horn(state, "");
    call_tool(b, "audio_play", "{'entity': 'Horn'}");
    assert_result(b, "device", "false");
    assert_result(b, "mode", "'preview'");
    assert_near(listen(b, 9).left, 0, 0);
    call_tool(b, "audio_mix", "{}");
    assert_result(b, "voices", "1");
    refuse(b, "missing_component", "audio_play", "{'entity': 'Camera'}");
    setenv("SKYWALKER_AUDIO", "null", true);
}

int main(void)
{
    setenv("SKYWALKER_AUDIO", "null", true);
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_source_has_its_pitch_its_volume_and_its_side),
        GAME_TEST(distance_fades_it_by_the_chosen_curve),
        GAME_TEST(what_comes_nearer_sounds_higher),
        GAME_TEST(buses_multiply_and_scripts_set_them),
        GAME_TEST(only_the_ui_bus_sounds_in_a_pause_and_slow_motion_bends_nothing),
        GAME_TEST(the_sound_of_pausing_is_heard_in_the_pause),
        GAME_TEST(music_fades_in_over_and_out),
        GAME_TEST(scripts_start_and_stop_sounds),
        GAME_TEST(a_rewind_takes_a_sound_up_where_it_was),
        GAME_TEST(a_clip_that_cannot_be_played_is_told_once_and_changes_nothing),
        GAME_TEST(a_flood_of_sounds_leaves_the_loudest),
        GAME_TEST(every_preset_is_audible_and_the_same_each_time),
        GAME_TEST(without_a_device_a_game_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
