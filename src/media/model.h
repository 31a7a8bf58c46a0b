/* What a mesh component's `mesh` names: a primitive, or a model file of the project. */
#pragma once
#include "assets/primitive.h"
#include "base/color.h"
#include "media/rig/skin.h"
#include "media/texture.h"

/* The surface that a model's file gives a part. Colors are sRGB, as in a mesh component. */
typedef struct sky_model_surface {
    sky_color color, emissive;
    float metallic, roughness, alpha_cutoff;
    bool double_sided, unlit;
    const sky_texture *texture, *normal_map, *orm_map, *emissive_map; /* or NULL */
} sky_model_surface;

/* Its images in that order, by the names of a mesh component's fields. */
enum { SKY_MODEL_MAP_COUNT = 4 };
extern const char *const sky_model_map_names[SKY_MODEL_MAP_COUNT];
const sky_texture *sky_model_surface_map(const sky_model_surface *surface, int map);

/* Triangles that share a surface. */
typedef struct sky_model_part {
    const char *name;
    sky_mesh_data levels[SKY_DETAIL_LEVELS];
    int level_count;                      /* at least 1 */
    float errors[SKY_DETAIL_LEVELS];      /* how far each level strays from the first, in the model's units */
    const sky_model_surface *surface;     /* or NULL */
    sky_color *colors[SKY_DETAIL_LEVELS]; /* of each level's vertices, sRGB; or all NULL */
    uint64_t serial;                      /* as a texture's; never 0 */

    /* In a model with bones, whose levels stand in the rest pose. Else zero. */
    sky_skin skin;
    const sky_skin_vertex *skin_vertices[SKY_DETAIL_LEVELS];
} sky_model_part;

typedef struct sky_model {
    const sky_model_part *parts;
    size_t part_count;
    sky_vec3 center, extent; /* of its bounds; the extent is half of their size */
    const char *flaw;        /* the first thing that its file has to do without, for a warning; or NULL */
    const struct sky_clip_library *library; /* its bones and clips; NULL when it has no bones */
} sky_model;

/* Works out the bounds. */
sky_model sky_model_of_parts(const sky_model_part *parts, size_t count);

/* Takes a primitive's name, or asset:PATH with an optional #part. Otherwise as sky_shelf_get. */
const sky_model *sky_model_get(const sky_project *project, sky_str name, sky_error *err);

/* Just its bounds, which for a plain shape take no memory to tell; those of a cube when it does not load. */
sky_model sky_model_outline(const sky_project *project, sky_str name);
