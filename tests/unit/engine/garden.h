/* What the tests of the scene API share: an engine in an empty folder, and ways to say a tree in a line. */
#pragma once
#include <skywalker/host.h>
#include <skywalker/scene.h>

#include "support/test.h"

typedef struct garden {
    void *folder;
    SkyEngine *engine;
    SkyScene *scene; /* the one under test: the engine's, or else one of the program's own */
    SkyError error;
} garden;

int garden_in_engine(void **state);
int garden_of_program(void **state);
int garden_teardown(void **state);

#define ENGINE_TEST(test) cmocka_unit_test_setup_teardown(test, garden_in_engine, garden_teardown)
#define PROGRAM_TEST(test) \
    ((struct CMUnitTest){#test ", in a program's scene", test, garden_of_program, garden_teardown, NULL})
#define TEST_IN_BOTH(test) ENGINE_TEST(test), PROGRAM_TEST(test)

/* For calls that were given &g->error. */
#define assert_done(g, call) \
    do { \
        if (!(call)) \
            fail_msg("%s: [%s] %s", #call, (g)->error.code, (g)->error.message); \
    } while (0)

#define assert_refused(g, call, expected_code) \
    do { \
        assert_false(call); \
        assert_string_equal((g)->error.code, expected_code); \
    } while (0)

/* In the JSON that these take, ` stands for a double quote. */

/* The tool must succeed, with `part` in its JSON. */
void use_tool(garden *g, const char *tool, const char *args, const char *part);
void patch(garden *g, SkyEntity *entity, const char *json);

/* A tick of the engine, or a step of the program's scene. */
void take_step(garden *g);

/* Adds entities with names of one letter, last among the roots: "A(BC)D" is A with two children, and D. */
void plant(garden *g, const char *outline);
void assert_outline(SkyScene *scene, const char *expected);

/* The first letters of the list's names; "-" for an entity that is gone. */
void assert_names(const SkyList *list, const char *expected);

/* It must exist. */
SkyEntity *named(garden *g, const char *name);
