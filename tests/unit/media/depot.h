/* A temporary project to put models and images in. In the texts given to these functions, ' stands for ". */
#pragma once
#include "assets/project.h"
#include "media/model.h"
#include "support/test.h"

typedef struct depot {
    void *folder;
    sky_project project;
    sky_error err; /* of the latest failure */
} depot;

int depot_setup(void **state);
int depot_teardown(void **state);

#define DEPOT_TEST(name) cmocka_unit_test_setup_teardown(name, depot_setup, depot_teardown)

void put_bytes(depot *d, const char *path, const void *bytes, size_t size);
void put(depot *d, const char *path, const char *format, ...) SKY_PRINTF(3, 4);
void put_png(depot *d, const char *path, int width, int height, const uint8_t *rgba);

/* Has to load. */
const sky_model *model_of(depot *d, const char *name);

void assert_error(const sky_error *err, const char *code, const char *words);

/* Every level has whole triangles, with normals of length 1. */
void assert_sound(const sky_model *model);

#define assert_vec3(v, a, b, c) \
    do { \
        const sky_vec3 found = (v); \
        assert_float_equal(found.x, (float)(a), 1e-4f); \
        assert_float_equal(found.y, (float)(b), 1e-4f); \
        assert_float_equal(found.z, (float)(c), 1e-4f); \
    } while (0)
