/* Short ways to build a scene of solid things, and to see what goes on in it. */
#pragma once
#include "game.h"

#define V(x, y, z) ((sky_vec3){(float)(x), (float)(y), (float)(z)})

/* Starts again with only a Floor, 200 m wide, whose top is at 0. */
bench *new_course(void **state);

/* `more` is further arguments of entity_create, each after a comma. */
void add_entity(bench *b, const char *name, sky_vec3 at, const char *components, const char *more);
void add_block(bench *b, const char *name, sky_vec3 at, sky_vec3 size, float roll);
void set_components(bench *b, const char *name, const char *components);
void set_script(bench *b, const char *name, const char *source);

sky_entity *entity_named(bench *b, const char *name);
sky_vec3 place_of(bench *b, const char *name);
void assert_place(bench *b, const char *name, sky_vec3 expected, float tolerance);

/* Ticks of a play that has started, without a tool. */
void run_ticks(bench *b, int ticks);
void assert_evaluates(bench *b, const char *expression, const char *expected);

/* Steps, and checks the messages of that step, joined by "; ". */
void assert_logs(bench *b, int ticks, const char *expected);
uint64_t hash_of_play(const bench *b);
