/* What the tests of 2D share. */
#pragma once
#include "game.h"

/* An entity record, for load_game. */
#define THING(name, components) "{'name': '" name "', 'components': {" components "}}"
#define AT(x, y) "'transform': {'position': [" #x ", " #y ", 0]}, "

static inline void change(bench *b, const char *entity, const char *components)
{
    call_tool(b, "entity_update", "{'entity': '%s', 'components': {%s}}", entity, components);
}

static inline void give_script(bench *b, const char *entity, const char *source)
{
    call_tool(b, "behavior_set", "{'entity': '%s', 'name': 'Script', 'source': '%s'}", entity, source);
}

/* ' stands for " here too. */
static inline void write_json(const bench *b, const char *path, const char *json)
{
    char *text = sky_str_copy(S(json));
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    test_write_file(b->folder, path, text);
    free(text);
}

/* `path` is within the entity's record. */
static inline void assert_has(bench *b, const char *entity, const char *path, const char *expected)
{
    call_tool(b, "entity_get", "{'entity': '%s'}", entity);
    assert_result(b, path, expected);
}

static inline void control(bench *b, const char *action)
{
    call_tool(b, "sim_control", "{'action': '%s'}", action);
}

/* Plays on, and comes back to this frame by a rewind and to that one by a replay. */
static inline void assert_repeatable(bench *b, int ticks)
{
    const uint64_t frame = sky_sim_clock(b->workspace->sim).frame, before = sky_sim_hash(b->workspace->sim);
    step_game(b, ticks);
    const uint64_t after = sky_sim_hash(b->workspace->sim);
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': %d}", (int)frame);
    assert_int_equal(sky_sim_hash(b->workspace->sim), before);
    step_game(b, ticks);
    assert_int_equal(sky_sim_hash(b->workspace->sim), after);
    call_tool(b, "sim_replay", "{'action': 'save', 'path': 'a.replay'}");
    control(b, "stop");
    call_tool(b, "sim_replay", "{'action': 'load', 'path': 'a.replay'}");
    assert_int_equal(sky_sim_hash(b->workspace->sim), after);
}

/* Enough work in each tick that the play takes keyframes. */
#define BUSY "for i in 0..4000 let a = i * 2 end "
