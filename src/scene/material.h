/* Materials: surfaces in .mat.json files, which meshes share by naming one. */
#pragma once
#include "assets/document.h"
#include "scene/scene.h"
#include "scene/warnings.h"

#define SKY_MATERIAL_FORMAT "skywalker.material"
enum { SKY_MATERIAL_VERSION = 1, SKY_MATERIAL_MAX_SIZE = 1 << 20 };

/* Shadings that only a material can have, after those of a mesh. */
enum { SKY_SHADING_SKIN = SKY_SHADING_WATER + 1, SKY_SHADING_EYE, SKY_SHADING_CLOTH, SKY_SHADING_HAIR_CARD };

/* The fields of those shadings, each with its shading and its usual kind of value. Nothing reads them yet, so
 * they are kept as they are written. */
#define SKY_SHADING_FIELDS(X) \
    X("scatterColor", "skin", STRING) \
    X("scatterRadius", "skin", ANY) \
    X("lobeMix", "skin", NUMBER) \
    X("lobeRoughness", "skin", NUMBER) \
    X("microNormal", "skin", ANY) \
    X("microNormalTiling", "skin", NUMBER) \
    X("transmission", "skin", NUMBER) \
    X("irisCenter", "eye", ANY) \
    X("irisCenter2", "eye", ANY) \
    X("irisRadius", "eye", NUMBER) \
    X("irisDepth", "eye", NUMBER) \
    X("corneaRoughness", "eye", NUMBER) \
    X("eyeShadow", "eye", NUMBER) \
    X("limbusDarkening", "eye", NUMBER) \
    X("sheenColor", "cloth", STRING) \
    X("sheenRoughness", "cloth", NUMBER) \
    X("fuzz", "cloth", NUMBER) \
    X("hairShift", "hair_card", NUMBER) \
    X("hairSpecular", "hair_card", NUMBER) \
    X("hairDirection", "hair_card", ANY) \
    X("alphaMode", "hair_card", STRING)

/* Zero is nothing to release. The field table gives each member's meaning, default and range. */
typedef struct sky_material {
    sky_string *texture, *normal_map, *orm_map, *emissive_map;
    sky_color color, emissive, outline_color;
    float metallic, roughness, normal_strength, occlusion_strength, tiling_u, tiling_v;
    float clearcoat, clearcoat_roughness, flakes, flake_size, subsurface, rim, outline, alpha_cutoff;
    int32_t shading;
    bool unlit, triplanar, double_sided;

    const sky_json *shading_fields; /* an object in the arena it was read with, or NULL */
    const sky_json *schema;         /* likewise, the value of SKY_SCHEMA_KEY */
    uint32_t comment_line;          /* of the first comment in its file, or 0 */
} sky_material;

extern const sky_component_def sky_material_def;

/* The scene lends its heap and its project. Release a material after a failure too. `warnings` may be NULL.
 */

sky_material sky_material_default(void);
void sky_material_release(sky_scene *scene, sky_material *material);

/* Sets the fields that an object names. A number outside its range is clamped with a warning. */
bool sky_material_patch(sky_scene *scene, sky_arena *arena, sky_material *material, const sky_json *patch,
                        sky_warnings *warnings, sky_error *err);

/* The material in a parsed file. Fails with invalid_asset, naming the file, the line and the field. */
bool sky_material_parse(sky_scene *scene, sky_arena *arena, sky_material *material, const sky_document *file,
                        sky_warnings *warnings, sky_error *err);

/* The material that a reference names. `*path` becomes the path of its file. */
bool sky_material_load(sky_scene *scene, sky_arena *arena, sky_material *material, sky_str reference,
                       const char **path, sky_warnings *warnings, sky_error *err);

/* {format, version} and every field. */
sky_json *sky_material_to_json(sky_arena *arena, const sky_material *material);

/* The mesh as it looks in the material. It borrows the strings of both. */
sky_mesh sky_material_dress(const sky_material *material, const sky_mesh *mesh);

/* Ready-made looks. The names end in NULL. */
extern const char *const sky_material_preset_names[];

/* A patch. Every preset sets the same fields, so that none leaves a trace in the next. */
sky_json *sky_material_preset(sky_arena *arena, size_t index);
