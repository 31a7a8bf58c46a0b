/* What the tests of the scene layer share. JSON in tests is written with ' for ", to stay readable in C. */
#pragma once
#include "scene/history.h"
#include "scene/record.h"
#include "scene/scene_file.h"
#include "support/test.h"

/* Texts and trees that the helpers return live in `arena`, until the test ends. */
typedef struct fixture {
    sky_heap heap;
    sky_scene *scene;
    sky_arena arena;
    sky_warnings warnings;
    sky_error err;
} fixture;

/* Starts with an empty scene, and ends by checking that the scene gave all its memory back. */
int fixture_setup(void **state);
int fixture_teardown(void **state);
#define SCENE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)

#define S(text) sky_str_of(text)

sky_str quoted(fixture *f, const char *text);
sky_json *json_of(fixture *f, const char *text);

/* On one line, with ' for ". */
const char *text_of(fixture *f, const sky_json *json);
const char *record_of(fixture *f, const sky_entity *entity);
const char *warnings_of(fixture *f);

/* The names in scene order, or in a list, with spaces between them. */
const char *names_of(fixture *f);
const char *names_in(fixture *f, sky_entity_list list);

sky_entity *create(fixture *f, const char *name, sky_entity *parent);
sky_entity *named(fixture *f, const char *name);
void patch(fixture *f, sky_entity *entity, const char *json);
void begin(fixture *f);
bool try_commit(sky_scene *scene, sky_str label, sky_error *err);
void commit(fixture *f, const char *label);

/* Replaces the fixture's scene, and its warnings, with those of a file. False, with the old scene, on
 * failure. */
bool try_load(fixture *f, sky_str bytes);
void load(fixture *f, const char *text);

/* A document whose first entity stands on line 2. */
const char *document_with(fixture *f, const char *entities);

const char *saved(fixture *f, const sky_scene *scene);
uint64_t hash_of(const sky_scene *scene);

/* Compares every link, flag, index and cached matrix with what a search of the whole scene gives. */
void assert_consistent(sky_scene *scene);
