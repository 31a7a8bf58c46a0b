/* A glTF 2 file's own JSON and buffers, for what Assimp loses of skins and animations: the kinds of keys, the
 * tangents, and which node is meant where two have one name. */
#pragma once
#include "base/json.h"
#include "media/import/importer.h"

typedef struct sky_gltf_list {
    sky_json *json; /* or NULL */
    sky_json **items;
    size_t count;
} sky_gltf_list;

typedef struct sky_gltf {
    sky_arena arena;
    sky_json *root, *animations;
    sky_gltf_list nodes, accessors, views, buffers;
    sky_str binary;     /* a GLB's own buffer */
    sky_str *contents;  /* of each buffer, once it has been read */
    const char **names; /* of the nodes, as the file had them */
} sky_gltf;

/* gltf.c */

/* The file as Assimp is to see it. Where it has skins or animations, this sets the importer's `gltf`, and
 * each node is named by its number. */
sky_str sky_gltf_open(sky_importer *im, sky_str bytes);

sky_gltf_list sky_gltf_list_of(sky_importer *im, const sky_json *object, const char *key);

/* A whole number that is not negative, or else `fallback`. */
size_t sky_gltf_size(const sky_json *json, size_t fallback);

/* NULL unless `index` is the number of an item. */
sky_json *sky_gltf_item(const sky_gltf_list *list, const sky_json *index);

/* accessors.c */

typedef struct sky_gltf_floats {
    float *values;     /* to free */
    size_t count;      /* of elements */
    const char *fault; /* why there are none; else NULL */
} sky_gltf_floats;

/* Whole numbers are scaled to 1. `accessor` may be NULL. */
sky_gltf_floats sky_gltf_read(sky_importer *im, const sky_json *accessor, size_t width);

/* Makes the object an accessor of these floats, in a buffer that only Assimp will read. */
void sky_gltf_store(sky_importer *im, sky_json *accessor, const sky_gltf_floats *floats, size_t width);

enum { SKY_GLTF_FLOAT = 5126 };
