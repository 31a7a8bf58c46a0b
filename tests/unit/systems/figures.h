/* Rigs whose poses can be worked out by hand, and ways to ask where their bones are. */
#pragma once
#include "base/geometry.h"
#include "game.h"

/* A game whose project has hero.glb, the examples' figure, and these libraries:
 *
 * stick.anim is in meters and faces -Z. Its hips are 1 m high, and its arms hang down from (-+0.2, 1.5, 0) in
 * two bones of 0.3 m. Its clips:
 *   Still   1 s
 *   Walk    1 s, and 1 m forward
 *   Run     0.5 s, and 2 m forward
 *   Raise   1 s, in which the right arm rises by 90 degrees, to point forward
 *   Crouch  a single pose, with the hips 0.4 m lower
 *   Veer    1 s, in which the hips go to (-1, 1, -1) and turn left by 90 degrees
 *
 * giant.anim is twice as large, has other names, faces +Z, rests in a T, and hangs from a bone that turns and
 * scales it from centimeters. It has no clips. */
int figures_setup(void **state);

#define FIGURE_TEST(name) cmocka_unit_test_setup_teardown(name, figures_setup, bench_teardown)

/* Writes c.animctl.json, from JSON in which ' stands for ". */
void write_controller(const bench *b, const char *json);

/* In the world, for the entity named Hero. */
sky_vec3 bone_position(bench *b, const char *bone);
sky_vec3 entity_position(bench *b, const char *name);
float entity_yaw(bench *b, const char *name);

#define assert_at(position, want_x, want_y, want_z) \
    do { \
        const sky_vec3 at = (position); \
        assert_near(at.x, want_x, 0.005); \
        assert_near(at.y, want_y, 0.005); \
        assert_near(at.z, want_z, 0.005); \
    } while (0)

void assert_state(bench *b, const char *state);

/* Of a Wander expression, as JSON. */
void assert_value(bench *b, const char *expression, const char *expected);
