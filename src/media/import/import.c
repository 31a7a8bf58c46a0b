#include "media/import/import.h"

#include "assets/catalog.h"
#include "base/utf8.h"
#include "media/import/importer.h"
#include "media/rig/anim_file.h"

enum { SECONDS = 10, LONGEST_NAME = 60 };
#define MEMORY ((size_t)2 << 30)

/* The work */

/* A part's name follows a # in a reference, and goes into the names of files. */
static char *tame_name(sky_importer *im, const char *wild)
{
    sky_str text = sky_utf8_truncate(sky_str_trim(sky_str_of(wild)), LONGEST_NAME);
    char *name = sky_import_printf(im, "%.*s", SKY_STR_ARG(text));
    for (char *c = name; *c;) {
        size_t size = sky_utf8_sequence(sky_str_of(c));
        bool starts_an_ending = *c == '.' && !sky_is_digit(c[1]);
        if (size == 0 || starts_an_ending || (unsigned char)*c < ' ' || strchr("#/\\:*?\"<>|", *c))
            *c = '_';
        c += SKY_MAX(size, 1);
    }
    return name;
}

static bool is_taken(const sky_model_file *file, const char *name)
{
    for (size_t i = 0; i < file->part_count; i++)
        if (sky_str_equal_ignoring_case(sky_str_of(name), sky_str_of(file->parts[i].name)))
            return true;
    return false;
}

static const char *name_for_part(sky_importer *im, const char *material)
{
    const size_t number = im->file->part_count;
    const char *name = *material ? tame_name(im, material) : "";
    if (!*name)
        name = sky_import_printf(im, "%zu", number);
    while (is_taken(im->file, name))
        name = sky_import_printf(im, "%s_%zu", name, number);
    return name;
}

static size_t count_parts(sky_importer *im, const sky_soup *soups)
{
    size_t count = 0;
    for (unsigned i = 0; i < im->scene->mNumMaterials; i++)
        count += soups[i].count > 0;
    if (count > SKY_MODEL_MAX_PARTS)
        sky_import_fail(im, SKY_ERR_LIMIT_EXCEEDED, "it has %zu materials, and the most is %d", count,
                        SKY_MODEL_MAX_PARTS);
    return count;
}

static void work(sky_hatch *hatch, void *context)
{
    sky_importer *im = context;
    sky_model_file *file = im->file;
    im->hatch = hatch;
    sky_import_scene(im);
    sky_import_nodes(im);
    sky_import_clips(im);

    sky_soup *soups = sky_import_triangles(im);
    const size_t count = count_parts(im, soups);
    file->parts = sky_import_array(im, sky_model_part, count);
    file->surfaces = sky_import_array(im, sky_model_surface, count);
    file->textures = sky_import_array(im, sky_texture, count * SKY_MODEL_MAP_COUNT);
    im->image_keys = sky_import_array(im, const char *, count *SKY_MODEL_MAP_COUNT);
    for (unsigned i = 0; i < im->scene->mNumMaterials; i++) {
        if (soups[i].count == 0)
            continue;
        sky_model_part *part = &file->parts[file->part_count];
        part->surface = sky_import_surface(im, i);
        part->name = name_for_part(im, sky_import_material_name(im, im->scene->mMaterials[i]));
        sky_import_fill_normals(im, &soups[i]);
        sky_import_levels(im, &soups[i], part, count > 1);
        file->part_count++;
    }
    if (im->rig.skeleton.count > 0)
        sky_anim_write(&im->packed_rig, &(sky_anim_file){im->rig, ""});
    if (im->packed_rig.failed)
        sky_hatch_fail_memory(hatch);
}

/* Carrying the result over */

#define CARRY_ITEMS(hatch, items, count) ((items) = sky_carry_items(hatch, items, count, sizeof *(items)))

static void carry_texture(sky_hatch *hatch, sky_texture *texture)
{
    if (sky_carry_check(hatch,
                        texture->format == SKY_TEXELS_RGBA && texture->width > 0 && texture->height > 0))
        texture->texels =
            sky_carry_items(hatch, texture->texels, (size_t)texture->width * (size_t)texture->height, 4);
}

static void carry_surface(sky_hatch *hatch, const sky_model_file *file, sky_model_surface *surface)
{
    const sky_texture **maps[] = {&surface->texture, &surface->normal_map, &surface->orm_map,
                                  &surface->emissive_map};
    for (size_t i = 0; i < SKY_COUNT(maps); i++)
        *maps[i] = sky_carry_link(hatch, *maps[i], file->textures, file->texture_count, sizeof(sky_texture));
}

static void carry_level(sky_hatch *hatch, sky_mesh_data *mesh)
{
    CARRY_ITEMS(hatch, mesh->vertices.items, mesh->vertices.count);
    CARRY_ITEMS(hatch, mesh->indices.items, mesh->indices.count);
    bool sound = mesh->vertices.items && mesh->indices.items && mesh->indices.count % 3 == 0;
    for (size_t i = 0; sound && i < mesh->indices.count; i++)
        sound = mesh->indices.items[i] < mesh->vertices.count;
    for (size_t i = 0; sound && i < mesh->vertices.count; i++)
        sound = sky_vec3_is_finite(mesh->vertices.items[i].position);
    sky_carry_check(hatch, sound);
}

static void carry_skin(sky_hatch *hatch, const sky_model_file *file, sky_model_part *part)
{
    sky_skin *skin = &part->skin;
    const int bones = file->library.skeleton.count;
    if (bones == 0)
        return;
    bool sound = CARRY_ITEMS(hatch, skin->bindings, skin->binding_count);
    for (size_t i = 0; sound && i < skin->binding_count; i++)
        sound = skin->bindings[i].bone >= SKY_NO_BONE && skin->bindings[i].bone < bones;
    for (int level = 0; sound && level < part->level_count; level++) {
        const size_t count = part->levels[level].vertices.count;
        sound = CARRY_ITEMS(hatch, part->skin_vertices[level], count);
        for (size_t i = 0; sound && i < count * SKY_MAX_INFLUENCES; i++)
            sound = part->skin_vertices[level][i / SKY_MAX_INFLUENCES].bindings[i % SKY_MAX_INFLUENCES] <
                    skin->binding_count;
    }
    sky_carry_check(hatch, sound);
}

static void carry_part(sky_hatch *hatch, const sky_model_file *file, sky_model_part *part)
{
    part->name = sky_carry_text(hatch, part->name);
    part->surface =
        sky_carry_link(hatch, part->surface, file->surfaces, file->surface_count, sizeof *file->surfaces);
    if (!sky_carry_check(hatch,
                         part->name && part->level_count >= 1 && part->level_count <= SKY_DETAIL_LEVELS))
        return;
    for (int i = 0; i < part->level_count; i++) {
        carry_level(hatch, &part->levels[i]);
        CARRY_ITEMS(hatch, part->colors[i], part->colors[0] ? part->levels[i].vertices.count : 0);
    }
    carry_skin(hatch, file, part);
}

/* As a .anim file, whose reader checks it. */
static void carry_library(sky_hatch *hatch, sky_importer *im)
{
    sky_buf bytes = im->packed_rig;
    sky_carry(hatch, bytes.size);
    if (bytes.size == 0 || !sky_carry_check(hatch, CARRY_ITEMS(hatch, bytes.data, bytes.size)))
        return;
    sky_anim_file read;
    sky_error problem;
    if (sky_anim_read(&read, &im->file->arena, sky_buf_str(&bytes), &problem))
        im->file->library = read.library;
    else if (problem.code == SKY_ERR_OUT_OF_MEMORY)
        sky_carry_starve(hatch);
    else
        sky_carry_check(hatch, false);
}

static void carry(sky_hatch *hatch, void *context)
{
    sky_model_file *file = ((sky_importer *)context)->file;
    sky_carry(hatch, file->rigged);
    carry_library(hatch, context);
    for (size_t i = 0; i < SKY_MODEL_MAX_FLAWS; i++)
        file->flaws[i] = sky_carry_text(hatch, file->flaws[i]);

    sky_carry(hatch, file->texture_count);
    CARRY_ITEMS(hatch, file->textures, file->texture_count);
    for (size_t i = 0; file->textures && i < file->texture_count; i++)
        carry_texture(hatch, &file->textures[i]);

    sky_carry(hatch, file->surface_count);
    CARRY_ITEMS(hatch, file->surfaces, file->surface_count);
    for (size_t i = 0; file->surfaces && i < file->surface_count; i++)
        carry_surface(hatch, file, &file->surfaces[i]);

    sky_carry(hatch, file->part_count);
    sky_carry_check(hatch, CARRY_ITEMS(hatch, file->parts, file->part_count) || file->library.clip_count > 0);
    for (size_t i = 0; file->parts && i < file->part_count; i++)
        carry_part(hatch, file, &file->parts[i]);
}

/* Before the work */

static bool find_format(sky_importer *im, sky_error *err)
{
    static const char *const endings[] = {
        [SKY_GLTF] = ".gltf", [SKY_GLB] = ".glb", [SKY_OBJ] = ".obj", [SKY_PLY] = ".ply", [SKY_STL] = ".stl"};
    for (im->format = 0; im->format < SKY_COUNT(endings); im->format++)
        if (sky_path_has_ending(sky_str_of(im->loading->path), endings[im->format]))
            return true;
    return sky_fail(err, SKY_ERR_UNSUPPORTED, "its name does not end in .gltf, .glb, .obj, .ply or .stl");
}

static bool read_switch(const sky_json *settings, const char *key, bool *value, sky_error *err)
{
    const sky_json *given = sky_json_get(settings, key);
    if (sky_json_is(given, SKY_JSON_BOOL))
        *value = given->boolean;
    else if (given && given->kind != SKY_JSON_NULL)
        return sky_fail(err, SKY_ERR_INVALID_ASSET,
                        "import.%s in line %u of its .meta file must be true or false", key,
                        (unsigned)given->line);
    return true;
}

/* A damaged .meta file is a flaw, which leaves the defaults. */
static bool read_settings(sky_importer *im, sky_loading *loading, sky_arena *arena, sky_error *err)
{
    sky_meta meta;
    const char *path = sky_arena_printf(arena, "%s" SKY_META_ENDING, loading->path);
    if (arena->failed || !sky_loading_depend(loading, sky_str_of(path)))
        return sky_fail_memory(err);
    if (!sky_meta_read(loading->project, arena, loading->path, &meta, err)) {
        im->file->flaws[0] = sky_arena_printf(arena, "%s, so its import settings do not apply", err->message);
        if (err->code == SKY_ERR_OUT_OF_MEMORY || arena->failed)
            return sky_fail_memory(err);
    }
    const sky_json *given = sky_json_get(meta.file, "import");
    sky_import_settings *settings = &im->settings;
    settings->normalize = true;
    return read_switch(given, "normalize", &settings->normalize, err) &&
           read_switch(given, "normalize", &settings->normalize_rigged, err) &&
           read_switch(given, "zUp", &settings->z_up, err) &&
           read_switch(given, "turnAround", &settings->turn_around, err);
}

bool sky_import_model(sky_model_file *file, sky_loading *loading, sky_error *err)
{
    sky_arena arena = {0};
    sky_importer im = {loading, .file = file};
    const sky_quarantine job = {work, carry, &im, &file->arena, SECONDS, MEMORY};
    bool ok = find_format(&im, err) && read_settings(&im, loading, &arena, err) &&
              sky_model_libraries_load(&im.assimp, &im.optimizer, err) &&
              sky_quarantine_run(&job, loading, err);
    sky_arena_free(&arena);
    if (ok)
        return true;
    sky_error_prefix(err, "%s cannot be read as a model: ", loading->path);
    if (!*err->hint && err->code != SKY_ERR_OUT_OF_MEMORY)
        sky_error_hint(err, "mend it, or export it again as glTF 2.0 (.glb)");
    return false;
}
