#include <stdio.h>

#include "depot.h"
#include "media/model_file.h"

/* A triangle in the plane z = 0 that faces +Z. Its first corner is at the top left of an image. */
#define OBJ_CORNERS "v 0 2 0\nv 0 0 0\nv 4 0 0\nvt 0 1\nvt 0 0\nvt 1 0\n"
#define OBJ_FACE "f 1/1 2/2 3/3\n"
#define PLY_HEADER \
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n" \
    "property uchar red\nproperty uchar green\nproperty uchar blue\n" \
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
#define PLY_CORNERS "0 2 0 255 51 0\n0 0 0 255 51 0\n4 0 0 255 51 0\n"
#define STL_FACET \
    "facet normal 1 0 0\nouter loop\nvertex 0 2 0\nvertex 0 0 0\nvertex 4 0 0\nendloop\nendfacet\n"

/* The same as glTF, in art/sail.gltf. The arguments add to the mesh's attributes, its primitive and the file.
 */
static void put_gltf(depot *d, const char *nodes, const char *attributes, const char *primitive,
                     const char *rest)
{
    static const struct {
        float positions[9], uvs[6], colors[9], weights[12];
        uint8_t joints[12];
        float bind_matrix[16];
    } data = {{0, 2, 0, 0, 0, 0, 4, 0, 0},
              {0, 0, 0, 1, 1, 1},
              {0.214f, 0, 0, 0.214f, 0, 0, 0.214f, 0, 0},
              {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
              .bind_matrix = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    put_bytes(d, "art/sail data.bin", &data, sizeof data);
    put(d, "art/sail.gltf",
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [%s],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1%s}%s}]}],"
        "'buffers': [{'byteLength': 220, 'uri': 'sail%%20data.bin'}], 'bufferViews': [{'buffer': 0, "
        "'byteLength': 220}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC2'},"
        "{'bufferView': 0, 'byteOffset': 60, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "{'bufferView': 0, 'byteOffset': 96, 'componentType': 5126, 'count': 3, 'type': 'VEC4'},"
        "{'bufferView': 0, 'byteOffset': 144, 'componentType': 5121, 'count': 3, 'type': 'VEC4'},"
        "{'bufferView': 0, 'byteOffset': 156, 'componentType': 5126, 'count': 1, 'type': 'MAT4'}]%s}",
        nodes, attributes, primitive, rest);
}

static const sky_vertex *highest(const sky_model *model)
{
    const sky_mesh_data *mesh = model->parts->levels;
    const sky_vertex *best = mesh->vertices.items;
    for (size_t i = 1; i < mesh->vertices.count; i++)
        if (mesh->vertices.items[i].position.y > best->position.y)
            best = &mesh->vertices.items[i];
    return best;
}

static void assert_refused(depot *d, const char *name, const char *code, const char *words)
{
    assert_null(sky_model_get(&d->project, sky_str_of(name), &d->err));
    assert_error(&d->err, code, words);
}

static void every_format_gives_the_same_triangle_fitted_to_a_meter(void **state)
{
    depot *d = *state;
    put_gltf(d, "{'mesh': 0}", "", "", "");
    put(d, "a.OBJ", "\xef\xbb\xbf" OBJ_CORNERS OBJ_FACE);
    put(d, "a.ply", PLY_HEADER PLY_CORNERS "3 0 1 2\n");
    put(d, "a.stl", "solid a\n" STL_FACET "endsolid a\n");
    static const char *const names[] = {"asset:art/sail.gltf", "asset:a.OBJ", "asset:a.ply", "asset:a.stl"};
    for (size_t i = 0; i < SKY_COUNT(names); i++) {
        const sky_model *model = model_of(d, names[i]);
        assert_vec3(model->center, 0, 0, 0);
        assert_vec3(highest(model)->position, -0.5, 0.25, 0);
        assert_vec3(highest(model)->normal, 0, 0, 1);
        assert_true(highest(model)->u == 0 && highest(model)->v == 0);
        assert_true(model->part_count == 1 && !model->parts->surface && !model->flaw);
    }
    assert_null(model_of(d, "asset:a.OBJ")->parts->colors[0]);
    assert_float_equal(model_of(d, "asset:a.ply")->parts->colors[0]->g, 0.2f, 1e-4f);
}

static void an_obj_file_may_be_spelled_loosely(void **state)
{
    depot *d = *state;
    static const char *const tops[] = {
        "v .0 2 0\n",         "\t v 0 2 0 # top\r\n",   "v 0 2 0 1\r",
        "v 0 \\\r\n2\\\n0\n", "# C:\\art\\\nv 0 2 0\n", "v 0 2 0 1 .2 0 1\n",
    };
    for (size_t i = 0; i < SKY_COUNT(tops); i++) {
        put(d, "a.obj", "%sv 0 0 0\nv 4 0 0\nv 9 9 9\nvt .25\n  f 1/1 2/1 3/1 # sail", tops[i]);
        const sky_vertex *top = highest(model_of(d, "asset:a.obj"));
        assert_vec3(top->position, -0.5, 0.25, 0);
        assert_true(top->u == 0.25f && top->v == 1);
    }
}

static void an_image_is_found_by_the_end_of_its_path(void **state)
{
    depot *d = *state;
    put(d, "a.obj", "mtllib a.mtl\nusemtl a\n" OBJ_CORNERS OBJ_FACE);
    put_png(d, "maps/oak.png", 1, 1, (const uint8_t[]){90, 90, 90, 255});
    put(d, "a.mtl", "newmtl a\nmap_Kd C:\\art\\maps\\oak.png\n");
    assert_non_null(model_of(d, "asset:a.obj")->parts->surface->texture);
}

static void the_meta_file_says_how_to_read_it(void **state)
{
    depot *d = *state;
    put(d, "a.obj", OBJ_CORNERS OBJ_FACE);
    put(d, "a.obj.meta", "{'import': {'normalize': false}}");
    assert_vec3(model_of(d, "asset:a.obj")->center, 2, 1, 0);
    put(d, "a.obj.meta", "{'import': {'normalize': false, 'zUp': true}}");
    assert_vec3(model_of(d, "asset:a.obj")->center, 2, 0, -1);
    assert_vec3(highest(model_of(d, "asset:a.obj"))->normal, 0, 1, 0);
    put(d, "a.obj.meta", "{'import': {'normalize': false, 'zUp': true, 'turnAround': true}}");
    assert_vec3(model_of(d, "asset:a.obj")->center, -2, 0, 1);
    put(d, "a.obj.meta", "{'import':\n{'zUp': 1}}");
    assert_refused(d, "asset:a.obj", "invalid_asset", "import.zUp in line 2");
    put(d, "a.obj.meta", "{");
    assert_contains(model_of(d, "asset:a.obj")->flaw, "a.obj.meta:1");
}

static void nodes_are_baked_in_and_a_mirror_keeps_the_front(void **state)
{
    depot *d = *state;
    put(d, "art/sail.gltf.meta", "{'import': {'normalize': false}}");
    put_gltf(d, "{'translation': [10, 0, 0], 'children': [1]}, {'mesh': 0, 'scale': [-1, 3, 1]}",
             ", 'COLOR_0': 2", "", "");
    const sky_model *model = model_of(d, "asset:art/sail.gltf");
    assert_vec3(model->center, 8, 3, 0);
    assert_vec3(highest(model)->normal, 0, 0, 1);
    assert_float_equal(model->parts->colors[0]->r, 0.5f, 1e-3f);
}

static void a_rigged_model_keeps_its_size_and_follows_its_joints(void **state)
{
    depot *d = *state;
    put_gltf(
        d,
        "{'children': [1, 2]}, {'mesh': 0, 'skin': 0, 'translation': [50, 0, 0]}, {'translation': [0, 5, 0]}",
        ", 'WEIGHTS_0': 3, 'JOINTS_0': 4", "", ", 'skins': [{'joints': [2], 'inverseBindMatrices': 5}]");
    assert_vec3(model_of(d, "asset:art/sail.gltf")->center, 2, 6, 0);
    put(d, "art/sail.gltf.meta", "{'import': {'normalize': true}}");
    assert_vec3(model_of(d, "asset:art/sail.gltf")->extent, 0.5, 0.25, 0);
}

static void missing_normals_are_smooth_but_for_creases(void **state)
{
    depot *d = *state;
    put(d, "roof.obj", "v 0 0.1 0\nv 0 0.1 1\nv 1 0 0\nv -1 0 0\nf 1 2 3\nf 2 1 4\n");
    assert_int_equal(model_of(d, "asset:roof.obj")->parts->levels->vertices.count, 4);
    assert_vec3(highest(model_of(d, "asset:roof.obj"))->normal, 0, 1, 0);
    put(d, "roof.obj", "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\nf 1 2 3\nf 2 1 4\n");
    assert_int_equal(model_of(d, "asset:roof.obj")->parts->levels->vertices.count, 6);
}

static void put_material(depot *d, const char *alpha_mode)
{
    char rest[800];
    snprintf(
        rest, sizeof rest,
        ", 'images': [{'uri': 'cloth.png'}], 'textures': [{'source': 0}], 'materials': [{'name': 'cloth',"
        "'alphaMode': '%s', 'doubleSided': true, 'emissiveFactor': [0, 1, 0], 'pbrMetallicRoughness': {"
        "'baseColorFactor': [0.214, 1, 1, 0.75], 'roughnessFactor': 0.25, 'metallicRoughnessTexture': "
        "{'index': 0},"
        "'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform': {'offset': [0.5, "
        "0.25]}}}}}],"
        "'extensionsUsed': ['KHR_texture_transform']",
        alpha_mode);
    put_gltf(d, "{'mesh': 0}", "", ", 'material': 0", rest);
}

static void a_gltf_material_becomes_a_surface(void **state)
{
    depot *d = *state;
    put_material(d, "OPAQUE");
    assert_contains(model_of(d, "asset:art/sail.gltf")->flaw, "has no file \"art/cloth.png\"");
    put_png(d, "art/cloth.png", 1, 1, (const uint8_t[]){10, 20, 30, 40});
    const sky_model *model = model_of(d, "asset:art/sail.gltf");
    const sky_model_surface *surface = model->parts->surface;
    assert_null(model->flaw);
    assert_vec3(((sky_vec3){highest(model)->u, highest(model)->v}), 0.5, 0.25, 0);
    assert_float_equal(surface->color.r, 0.5f, 1e-3f);
    assert_true(surface->color.a == 1 && surface->roughness == 0.25f && surface->metallic == 1);
    assert_true(surface->double_sided && surface->emissive.g > 0.999f && !surface->texture->has_alpha);
    assert_memory_equal(surface->orm_map->texels, ((uint8_t[]){255, 20, 30, 255}), 4);
    assert_ptr_equal(sky_texture_get(&d->project, sky_str_of("art/sail.gltf#cloth.ormMap"), &d->err),
                     surface->orm_map);
    assert_null(sky_texture_get(&d->project, sky_str_of("art/sail.gltf#cloth.normalMap"), &d->err));
    assert_error(&d->err, "not_found", "has no image");

    put_material(d, "MASK");
    surface = model_of(d, "asset:art/sail.gltf")->parts->surface;
    assert_true(surface->alpha_cutoff == 0.5f && surface->color.a == 0.75f && surface->texture->has_alpha);
}

static void parts_go_by_material_and_stay_where_they_were(void **state)
{
    depot *d = *state;
    put(d, "a.obj",
        "mtllib a.mtl\n" OBJ_CORNERS "v 4 2 0\nv 2 2 0\nusemtl hull\n" OBJ_FACE
        "usemtl wood.png\nf 3/1 4/2 5/3\n");
    assert_contains(model_of(d, "asset:a.obj")->flaw, "has no file \"a.mtl\"");
    assert_null(model_of(d, "asset:a.obj")->parts->surface);

    put(d, "a.mtl",
        "newmtl hull\nKd 1 0.5 0\nd 0.5\nnewmtl wood.png\nKd 0 0 0\nmap_Kd C:\\art\\wood.png\nbump "
        "bumps.png\n");
    put_png(d, "textures/wood.png", 1, 1, (const uint8_t[]){90, 90, 90, 255});
    put_png(d, "bumps.png", 1, 1, (const uint8_t[]){128, 128, 255, 255});
    const sky_model *whole = model_of(d, "asset:a.obj"), *wood = model_of(d, "asset:a.obj#wood_png");
    assert_true(whole->part_count == 2 && !whole->flaw);
    assert_true(sky_color_equal(whole->parts->surface->color, (sky_color){1, 0.5f, 0, 0.5f}));
    assert_ptr_equal(wood->parts, &whole->parts[1]);
    assert_ptr_equal(model_of(d, "asset:a.obj#1"), wood);
    assert_vec3(wood->center, 0.25, 0, 0);
    assert_true(wood->parts->surface->texture && wood->parts->surface->normal_map &&
                wood->parts->surface->color.r == 1);
    assert_refused(d, "asset:a.obj#2", "not_found", "a.obj has no part \"2\"");
    assert_refused(d, "asset:a.obj#hul", "not_found", "has no part");
    assert_contains(d->err.hint, "hull");

    put_png(d, "bumps.png", 1, 1, (const uint8_t[]){77, 77, 77, 255});
    assert_null(model_of(d, "asset:a.obj#1")->parts->surface->normal_map);
}

static void a_model_cannot_name_files_outside_the_project(void **state)
{
    depot *d = *state;
    put(d, "a.obj", "mtllib ../outside.mtl\n" OBJ_CORNERS OBJ_FACE);
    assert_contains(model_of(d, "asset:a.obj")->flaw, "outside the project");
}

static void bad_files_get_clear_errors(void **state)
{
    depot *d = *state;
    static const char *const cases[][4] = {
        {"a.obj", " \n", "invalid_asset", "a.obj cannot be read as a model: it is empty"},
        {"a.glb", "version https://git-lfs.github.com/spec/v1\n", "invalid_asset", "Git LFS"},
        {"b.glb", "glTF\2", "invalid_asset", "cut short"},
        {"a.gltf", "{\n'asset': {", "invalid_asset", "line 2"},
        {"b.gltf", PLY_HEADER PLY_CORNERS "3 0 1 2\n", "invalid_asset", "line 1"},
        {"a.ply", "ply\nformat ascii 1.0\nelement ver", "invalid_asset", "no end_header"},
        {"b.ply", PLY_HEADER PLY_CORNERS "3 0 1 9\n", "invalid_asset", "vertex number 9"},
        {"c.ply", PLY_HEADER "0 2 0", "invalid_asset", "c.ply cannot be read"},
        {"a.stl", "solid a\n" STL_FACET, "invalid_asset", "cut short"},
        {"b.obj", "v 0 0 0\nv 1 0 0\nv nan 1 0\nf 1 2 3\n", "invalid_asset", "no triangles"},
        {"c.obj", "v 0 0 0\r\nv 1 0\r\n", "invalid_asset", "line 2: v has too few numbers"},
        {"d.obj", "\n# a\nvn x y z\n", "invalid_asset", "line 3: vn takes only numbers"},
        {"a.fbx", "; FBX", "unsupported", ".gltf, .glb, .obj, .ply or .stl"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        put(d, cases[i][0], "%s", cases[i][1]);
        assert_null(sky_model_file_get(&d->project, sky_str_of(cases[i][0]), &d->err));
        assert_error(&d->err, cases[i][2], cases[i][3]);
    }
    assert_refused(d, "asset:absent.obj", "not_found", "absent.obj");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEPOT_TEST(every_format_gives_the_same_triangle_fitted_to_a_meter),
        DEPOT_TEST(an_obj_file_may_be_spelled_loosely),
        DEPOT_TEST(an_image_is_found_by_the_end_of_its_path),
        DEPOT_TEST(the_meta_file_says_how_to_read_it),
        DEPOT_TEST(nodes_are_baked_in_and_a_mirror_keeps_the_front),
        DEPOT_TEST(a_rigged_model_keeps_its_size_and_follows_its_joints),
        DEPOT_TEST(missing_normals_are_smooth_but_for_creases),
        DEPOT_TEST(a_gltf_material_becomes_a_surface),
        DEPOT_TEST(parts_go_by_material_and_stay_where_they_were),
        DEPOT_TEST(a_model_cannot_name_files_outside_the_project),
        DEPOT_TEST(bad_files_get_clear_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
