/* What the tests of scene flow and of sequences share. */
#pragma once
#include "game.h"
#include "sim/display/display.h"

/* Writes a file of the project, with quotes as in a tool call of the bench. */
static inline void put_file(const bench *b, const char *name, const char *text)
{
    sky_buf real = {0};
    for (; *text; text++) {
        if (*text == '`')
            sky_buf_put(&real, '\\');
        sky_buf_put(&real, (char)(*text == '\'' || *text == '`' ? '"' : *text));
    }
    test_write_file(b->folder, name, real.data);
    sky_buf_free(&real);
}

static inline sky_entity *entity_named(const bench *b, const char *name)
{
    sky_entity *entity = sky_scene_find(sky_workspace_scene(b->workspace), S(name));
    assert_ok(entity, (&(sky_error){.message = "no such entity"}));
    return entity;
}

static inline sky_vec3 place_of(const bench *b, const char *name)
{
    return sky_entity_world_position(entity_named(b, name));
}

static inline void assert_place(sky_vec3 place, double x, double y, double z)
{
    assert_near(place.x, x, 2e-3);
    assert_near(place.y, y, 2e-3);
    assert_near(place.z, z, 2e-3);
}

/* Runs ticks, and compares their messages, joined by |. */
static inline void assert_step_says(bench *b, int ticks, const char *expected)
{
    step_game(b, ticks);
    sky_buf all = {0};
    SKY_JSON_EACH(message, result_at(b, "messages"))
        sky_buf_printf(&all, "%s%s", all.size ? "|" : "", sky_json_str(sky_json_get(message, "text")).data);
    assert_string_equal(sky_buf_str(&all).data, expected);
    sky_buf_free(&all);
}

static inline uint64_t play_hash(const bench *b)
{
    return sky_sim_hash(b->workspace->sim);
}

static inline void assert_replays(bench *b)
{
    const uint64_t hash = play_hash(b);
    call_tool(b, "sim_replay", "{'action': 'save', 'path': 'run.replay'}");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "sim_replay", "{'action': 'load', 'path': 'run.replay'}");
    assert_result(b, "matches", "true");
    assert_int_equal(play_hash(b), hash);
}
