/* The steps of an import. All but the first run in the quarantined child, so a step that fails ends the
 * process, and only what is large gets freed. */
#pragma once
#include <assimp/scene.h>

#include "base/index.h"
#include "base/json.h"
#include "media/import/libraries.h"
#include "media/model_file.h"
#include "media/quarantine.h"

typedef enum sky_model_format { SKY_GLTF, SKY_GLB, SKY_OBJ, SKY_PLY, SKY_STL } sky_model_format;

typedef struct sky_import_settings {
    bool normalize, normalize_rigged, z_up, turn_around;
} sky_import_settings;

/* Past this, the square of a length would overflow an f32. */
#define SKY_IMPORT_FARTHEST 1e18f

typedef struct sky_import_node {
    const struct aiNode *source;
    struct sky_import_node *parent;
    sky_affine world;
    bool has_namesake, is_bone;

    /* In a model with bones: its own or the nearest above it, and where it lies in the space of that. */
    int bone;
    sky_affine in_bone;
} sky_import_node;

typedef struct sky_importer {
    const sky_loading *loading;
    sky_model_format format;
    sky_import_settings settings;
    sky_assimp assimp;
    sky_meshoptimizer optimizer;
    sky_model_file *file; /* the result */

    sky_hatch *hatch;
    const struct aiScene *scene;
    struct sky_import_source *sources; /* the files that were asked for */
    bool has_companion;                /* Assimp has read another file, such as an .mtl */
    const char **image_keys;           /* what each of the result's textures was made from */

    struct sky_gltf *gltf;  /* NULL but for glTF 2 with skins or animations */
    sky_import_node *nodes; /* parents first */
    size_t node_count;
    sky_index nodes_by_name;
    sky_clip_library rig; /* its skeleton has an origin even when it has no bones */
    sky_buf packed_rig;   /* the same as a .anim file, at the end */
} sky_importer;

static inline bool sky_import_is_gltf(const sky_importer *im)
{
    return im->format == SKY_GLTF || im->format == SKY_GLB;
}

#define sky_import_array(im, type, count) ((type *)sky_hatch_alloc((im)->hatch, count, sizeof(type)))

/* report.c */

_Noreturn void sky_import_fail(sky_importer *im, sky_error_code code, const char *format, ...)
    SKY_PRINTF(3, 4);

/* Notes what the model has to do without. */
void sky_import_flaw(sky_importer *im, const char *format, ...) SKY_PRINTF(2, 3);
char *sky_import_printf(sky_importer *im, const char *format, ...) SKY_PRINTF(2, 3);

/* sources.c */

/* Has Assimp read the file into `scene`. */
void sky_import_scene(sky_importer *im);

/* The file that the model means by a name, which may be one from its author's machine. */
bool sky_import_neighbor(sky_importer *im, const char *name, sky_str *bytes, sky_error *err);

/* obj_text.c */

/* The text of an OBJ file, as Assimp reads it rightly. Fails for a faulty vertex, with its line. */
sky_str sky_import_plain_obj(sky_importer *im, sky_str text);

/* nodes.c */

/* Fills `nodes`, and the skeleton. */
void sky_import_nodes(sky_importer *im);
sky_affine sky_import_affine(const struct aiMatrix4x4 *m);

/* NULL unless just one node of the scene has the name, or that number in a glTF file. */
sky_import_node *sky_import_node_named(const sky_importer *im, const char *name);
sky_import_node *sky_import_node_numbered(sky_importer *im, const sky_json *number);

/* `wanted` if that is free, else WANTED_NUMBER; KIND_NUMBER for the empty name. */
const char *sky_import_unique_name(sky_importer *im, sky_index *taken, const char *wanted, const char *kind,
                                   size_t number);

/* clips.c */

/* The node that a channel of a glTF animation moves, and how. NULL for none. */
sky_import_node *sky_import_target(sky_importer *im, const sky_json *json, sky_joint_channel *channel);
void sky_import_clips(sky_importer *im);

/* triangles.c */

typedef struct sky_corner {
    sky_vertex vertex; /* its normal is zero where the file has none */
    sky_color color;
} sky_corner;

/* Loose triangles, of three corners each. */
typedef struct sky_soup {
    sky_corner *corners;
    size_t count;
    bool colored;

    sky_skin_vertex *skin; /* for each corner; NULL in a model without bones */
    SKY_ARRAY(sky_bone_binding) bindings;
    sky_index binding_numbers;
} sky_soup;

/* Which of a mesh's texture coordinates a material uses, and how it moves them. */
typedef struct sky_mapping {
    unsigned channel;
    sky_affine transform; /* of u and v as x and y */
} sky_mapping;

/* A soup for each of the scene's materials, posed and fitted as the settings say. */
sky_soup *sky_import_triangles(sky_importer *im);

/* weights.c */

/* How one vertex is held. */
typedef struct sky_hold {
    sky_affine rest;        /* puts it into the rest pose */
    float weight;           /* of all its joints; 0 when it follows its node */
    sky_skin_vertex vertex; /* just the bindings, which are the soup's, and the weights */
} sky_hold;

/* One for each vertex, to free. NULL for a mesh that follows its node. */
sky_hold *sky_import_holds(sky_importer *im, sky_soup *soup, const struct aiMesh *mesh);
sky_hold sky_import_rigid_hold(sky_importer *im, sky_soup *soup, const sky_import_node *node);

/* Of a soup that is complete. */
sky_skin sky_import_skin(sky_soup *soup);

/* normals.c */

/* `v` with the length 1, however long or short it is; zero when it has no direction. */
sky_vec3 sky_import_direction(sky_vec3 v);
void sky_import_fill_normals(sky_importer *im, sky_soup *soup);

/* levels.c */

/* Joins equal corners and makes the part's detail levels. It uses the soup up. */
void sky_import_levels(sky_importer *im, sky_soup *soup, sky_model_part *part, bool has_neighbors);

/* surfaces.c */

/* Channel by channel, from linear light. */
sky_color sky_import_srgb(sky_color linear);

/* "" for one that has none. */
const char *sky_import_material_name(sky_importer *im, const struct aiMaterial *material);
sky_mapping sky_import_mapping(sky_importer *im, const struct aiMaterial *material);

/* Adds to the result's surfaces. NULL for a material that Assimp made up. */
const sky_model_surface *sky_import_surface(sky_importer *im, unsigned material);

/* images.c. These add to the result's textures, once for each source. A name may be NULL, and an image that
 * does not load is a flaw and NULL. */

const sky_texture *sky_import_image(sky_importer *im, const char *name, bool keep_alpha);

/* Occlusion from the red of one image, and roughness and metallic from the green and blue of others. */
const sky_texture *sky_import_orm(sky_importer *im, const char *const names[3]);

/* For formats that do not tell an image of normals from one of heights. */
const sky_texture *sky_import_image_if_normals(sky_importer *im, const char *name);
