/* A workspace in a temporary project, and short ways to call its tools and read their answers.
 *
 * In the JSON given to these functions ' stands for ", and ` for \" inside a string. */
#pragma once
#include "support/test.h"
#include "tools/dispatch.h"

typedef struct bench {
    char *folder;
    sky_workspace *workspace;
    const sky_component_set *components;
    const char *actor;
    sky_result result; /* of the latest call */
} bench;

/* cmocka fixtures whose state is a bench with an empty scene. */
int bench_setup(void **state);
int bench_teardown(void **state);

#define BENCH_TEST(name) cmocka_unit_test_setup_teardown(name, bench_setup, bench_teardown)

/* Replaces the workspace with one that also has these tools. */
void bench_restart(bench *b, const sky_tool_family *family);

/* Starts again with a fresh workspace in an emptied project. */
void bench_clear(bench *b);

/* Makes a call, checks that its text is within the limits, and tells whether it succeeded. */
bool attempt(bench *b, const char *tool, const char *args_format, ...) SKY_PRINTF(3, 4);

void assert_succeeded(const bench *b);
void assert_failed(const bench *b, const char *code);

#define call_tool(b, ...) (attempt(b, __VA_ARGS__), assert_succeeded(b))
#define refuse(b, code, ...) (attempt(b, __VA_ARGS__), assert_failed(b, code))

/* A part of the latest result, such as "entities.0.name". NULL when it is absent. */
const sky_json *result_at(const bench *b, const char *path);
void assert_result(const bench *b, const char *path, const char *expected);
size_t result_size(const bench *b, const char *path);
void assert_says(const bench *b, const char *part);

/* The names of the scene's entities in order, joined by spaces. */
void assert_names(const bench *b, const char *expected);

/* The text that a save would write, to free(). */
char *saved_text(const bench *b);
void assert_saves_as(const bench *b, const char *text);

/* The same without the id counter, which only ever rises. */
char *scene_text(const bench *b);
void assert_scene_is(const bench *b, const char *text);

/* Writes main.sky.json with these comma-separated entity records. */
void write_scene(const bench *b, const char *entities);

/* The same, then loads it. */
void load_scene(bench *b, const char *entities);

/* Loads a scene whose one entity, Hero, runs this source, with \\n between its lines. */
void load_script(bench *b, const char *source);

/* A file of the project, to free(). NULL when there is none. */
char *project_file(const bench *b, const char *name);
