#include "scene/material.h"

#include "assets/catalog.h"
#include "scene/read/reader.h"

#define MATERIAL(key, member, kind) SKY_FIELD(key, sky_material, member, kind)

static const sky_field fields[] = {
    {MATERIAL("color", color, COLOR), .doc = "Surface color. An alpha below 1 lets what is behind show."},
    {MATERIAL("metallic", metallic, FLOAT), SKY_RANGE(0, 1),
     .doc = "0 for paint or stone, 1 for bare metal."},
    {MATERIAL("roughness", roughness, FLOAT), SKY_RANGE(0.02, 1), .doc = "Low is glossy, high is matte."},
    {MATERIAL("emissive", emissive, COLOR), .doc = "Light the surface gives off. Alpha is its strength."},
    {MATERIAL("texture", texture, STRING), .doc = "Image that multiplies the color."},
    {MATERIAL("tilingU", tiling_u, FLOAT), SKY_RANGE(0.01, 1000), .doc = "Repeats of the images across."},
    {MATERIAL("tilingV", tiling_v, FLOAT), SKY_RANGE(0.01, 1000), .doc = "Repeats of the images down."},
    {MATERIAL("unlit", unlit, BOOL), .doc = "Shows color and emission as they are, without light or fog."},
    {MATERIAL("shading", shading, ENUM),
     SKY_CHOICES("pbr", "toon", "unlit", "water", "skin", "eye", "cloth", "hair_card"),
     .doc = "How the surface answers light."},
    {MATERIAL("normalMap", normal_map, STRING), .doc = "Image of surface normals."},
    {MATERIAL("ormMap", orm_map, STRING), .doc = "Image of occlusion, roughness and metallic."},
    {MATERIAL("emissiveMap", emissive_map, STRING), .doc = "Image that multiplies the emissive color."},
    {MATERIAL("normalStrength", normal_strength, FLOAT), SKY_RANGE(0, 4), .doc = "Depth of the normal map."},
    {MATERIAL("occlusionStrength", occlusion_strength, FLOAT), SKY_RANGE(0, 1),
     .doc = "How much the ormMap's occlusion darkens."},
    {MATERIAL("triplanar", triplanar, BOOL), .doc = "Projects the images along the world's axes."},
    {MATERIAL("clearcoat", clearcoat, FLOAT), SKY_RANGE(0, 1), .doc = "Strength of a glossy top layer."},
    {MATERIAL("clearcoatRoughness", clearcoat_roughness, FLOAT), SKY_RANGE(0, 1),
     .doc = "Roughness of that layer."},
    {MATERIAL("flakes", flakes, FLOAT), SKY_RANGE(0, 1), .doc = "Sparkle of metal flakes in paint."},
    {MATERIAL("flakeSize", flake_size, FLOAT), SKY_RANGE(0.00005, 0.05), .doc = "A flake's size in meters."},
    {MATERIAL("subsurface", subsurface, FLOAT), SKY_RANGE(0, 1), .doc = "How far light seeps through."},
    {MATERIAL("rim", rim, FLOAT), SKY_RANGE(0, 4), .doc = "Glow along the silhouette."},
    {MATERIAL("outline", outline, FLOAT), SKY_RANGE(0, 12), .doc = "Width of the outline in pixels."},
    {MATERIAL("outlineColor", outline_color, COLOR), .doc = "Color of the outline."},
    {MATERIAL("doubleSided", double_sided, BOOL), .doc = "Draws back faces too."},
    {MATERIAL("alphaCutoff", alpha_cutoff, FLOAT), SKY_RANGE(0, 1),
     .doc = "Cuts holes where alpha is lower; 0 is off."},
};

static const sky_material defaults = {
    .color = {0.8f, 0.8f, 0.82f, 1},
    .roughness = 0.55f,
    .emissive = {0, 0, 0, 1},
    .tiling_u = 1,
    .tiling_v = 1,
    .normal_strength = 1,
    .occlusion_strength = 1,
    .clearcoat_roughness = 0.06f,
    .flake_size = 0.0015f,
    .outline_color = {0.04f, 0.04f, 0.06f, 1},
};

const sky_component_def sky_material_def = {
    .name = "material",
    .doc = "A surface that meshes share: the contents of a .mat.json file, not a component.",
    .size = sizeof(sky_material),
    .defaults = &defaults,
    .fields = fields,
    .field_count = SKY_COUNT(fields),
};

#define NAME(name, ...) name,
static const char *const shading_field_names[] = {SKY_SHADING_FIELDS(NAME) NULL};

sky_material sky_material_default(void)
{
    return defaults;
}

void sky_material_release(sky_scene *scene, sky_material *material)
{
    sky_fields_release(scene->heap, &sky_material_def, material);
    *material = (sky_material){0};
}

/* Reading */

static bool fail_unknown(sky_reader *reader, const sky_json *member)
{
    reader->line = member->line;
    sky_error_set(reader->err, SKY_ERR_UNKNOWN_FIELD, "a material has no field \"%s\"", member->key);
    sky_suggestion suggestion = sky_suggest_start(sky_json_key(member), SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; i < SKY_COUNT(fields); i++)
        sky_suggest_offer(&suggestion, sky_str_of(fields[i].name));
    for (size_t i = 0; shading_field_names[i]; i++)
        sky_suggest_offer(&suggestion, sky_str_of(shading_field_names[i]));
    sky_suggest_hint(&suggestion, reader->err);
    return false;
}

/* Unlike a scene, a material keeps no field that it does not know. */
static bool read_members(sky_reader *reader, sky_arena *arena, sky_material *material, const sky_json *object)
{
    if (!sky_reader_expect(reader, object, SKY_JSON_OBJECT, "a material"))
        return false;
    sky_json *tabled = sky_json_object(arena), *untabled = sky_json_object(arena);
    SKY_JSON_EACH(member, object) {
        sky_str key = sky_json_key(member);
        if (sky_field_find(&sky_material_def, key))
            sky_json_add(tabled, member->key, sky_json_copy(arena, member));
        else if (sky_name_index(shading_field_names, key) != SKY_NOT_FOUND)
            sky_json_add(untabled, member->key, sky_json_copy(arena, member));
        else if (sky_str_is(key, SKY_SCHEMA_KEY))
            material->schema = sky_json_copy(arena, member);
        else if (!sky_str_is(key, "format") && !sky_str_is(key, "version"))
            return fail_unknown(reader, member);
    }
    material->shading_fields = sky_json_merge(arena, material->shading_fields, untabled);
    if (arena->failed)
        return sky_fail_memory(reader->err);
    sky_string *nothing_kept = NULL;
    return sky_read_fields(reader, &sky_material_def, tabled, material, &nothing_kept);
}

bool sky_material_patch(sky_scene *scene, sky_arena *arena, sky_material *material, const sky_json *patch,
                        sky_warnings *warnings, sky_error *err)
{
    sky_reader reader = {.scene = scene, .warnings = warnings, .err = err};
    bool ok = read_members(&reader, arena, material, patch);
    sky_arena_free(&reader.scratch);
    return ok;
}

bool sky_material_parse(sky_scene *scene, sky_arena *arena, sky_material *material, const sky_document *file,
                        sky_warnings *warnings, sky_error *err)
{
    *material = defaults;
    material->comment_line = file->comment_line;
    sky_reader reader = {.scene = scene, .file = file->path, .warnings = warnings, .err = err};
    bool ok =
        read_members(&reader, arena, material, file->json) || sky_document_reject(file, reader.line, err);
    sky_arena_free(&reader.scratch);
    return ok;
}

bool sky_material_load(sky_scene *scene, sky_arena *arena, sky_material *material, sky_str reference,
                       const char **path, sky_warnings *warnings, sky_error *err)
{
    *material = defaults;
    if (!scene->project)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "the scene has no project to find materials in");
    *path = sky_asset_find(scene->project, arena, reference, err);
    if (!*path)
        return false;
    if (sky_asset_type_of(sky_str_of(*path)) != SKY_ASSET_MATERIAL) {
        sky_error_set(err, SKY_ERR_INVALID_ASSET, "%s is not a material", *path);
        return sky_hint(err, "a material's file ends in .mat.json; material_create makes one");
    }
    sky_document file = {*path};
    return sky_document_read(&file, scene->project, arena, SKY_MATERIAL_MAX_SIZE, err) &&
           sky_material_parse(scene, arena, material, &file, warnings, err);
}

/* Using */

sky_json *sky_material_to_json(sky_arena *arena, const sky_material *material)
{
    sky_json *json = sky_json_object(arena);
    if (material->schema)
        sky_json_add(json, SKY_SCHEMA_KEY, sky_json_copy(arena, material->schema));
    sky_json_add(json, "format", sky_json_text(arena, SKY_MATERIAL_FORMAT));
    sky_json_add(json, "version", sky_json_uint(arena, SKY_MATERIAL_VERSION));
    for (size_t i = 0; i < SKY_COUNT(fields); i++)
        sky_json_add(json, fields[i].name, sky_field_to_json(arena, &fields[i], material));
    SKY_JSON_EACH(member, material->shading_fields)
        sky_json_add(json, member->key, sky_json_copy(arena, member));
    return json;
}

sky_mesh sky_material_dress(const sky_material *material, const sky_mesh *mesh)
{
    sky_mesh dressed = *mesh;
    dressed.color = material->color;
    dressed.metallic = material->metallic;
    dressed.roughness = material->roughness;
    dressed.emissive = material->emissive;
    dressed.texture = material->texture;
    dressed.normal_map = material->normal_map;
    dressed.orm_map = material->orm_map;
    dressed.emissive_map = material->emissive_map;
    dressed.shading = material->shading < SKY_SHADING_SKIN ? material->shading : SKY_SHADING_PBR;
    dressed.normal_strength = material->normal_strength;
    dressed.tiling = material->tiling_u;
    dressed.triplanar = material->triplanar;
    dressed.clearcoat = material->clearcoat;
    dressed.subsurface = material->subsurface;
    dressed.rim = material->rim;
    dressed.double_sided = material->double_sided;
    dressed.alpha_cutoff = material->alpha_cutoff;

    /* A mesh can add these two to a material that it shares with others. */
    dressed.unlit |= material->unlit;
    if (material->outline > 0) {
        dressed.outline = material->outline;
        dressed.outline_color = material->outline_color;
    }
    return dressed;
}
