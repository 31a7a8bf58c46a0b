/* A scene, a simulation and what its scripts have said: the fixture of every test in this folder. */
#pragma once
#include "support/test.h"

#include "sim/sim.h"

#define SCRIPTS_FOLDER SKY_SOURCE_DIR "/tests/wander"

typedef struct world {
    sky_heap heap;
    sky_project project; /* SCRIPTS_FOLDER */
    sky_scene *scene;    /* the one being edited */
    sky_sim *sim;
    sky_buf log;    /* a line for each `log` */
    sky_buf errors; /* "PLACE CODE" for each error, see `write_fault` */
    sky_error err;
} world;

world *world_create(void);

/* Checks that every value has been released. */
void world_destroy(world *w);

int world_setup(void **state);
int world_teardown(void **state);
#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, world_setup, world_teardown)

/* The play's scene during a play, else the one being edited. */
sky_scene *world_scene(world *w);
sky_entity *world_find(world *w, const char *name);

/* Adds an entity, with a behavior named "Script" unless `source` is NULL. */
sky_entity *world_add(world *w, const char *name, const char *source);
void world_attach(world *w, sky_entity *entity, const char *name, const char *source, bool enabled);
void world_set_var(world *w, sky_entity *entity, const char *name, const char *json);

/* Starts a play if there is none, and runs ticks. */
void world_step(world *w, int ticks);

/* Checks what has been logged since the last check, and that no script has failed. */
#define assert_logged(w, expected) \
    do { \
        assert_string_equal(sky_buf_str(&(w)->errors).data, ""); \
        assert_string_equal(sky_buf_str(&(w)->log).data, expected); \
        sky_buf_clear(&(w)->log); \
    } while (0)

/* Appends the line "7 type_mismatch", or for a module "lib/a.wander:7 type_mismatch". */
void write_fault(sky_buf *out, const char *file, uint32_t line, const char *code);

/* Calls `visit` with each script in the topic folders of SCRIPTS_FOLDER, and returns their number. */
size_t each_script(void (*visit)(void *context, const char *path, sky_str source), void *context);
