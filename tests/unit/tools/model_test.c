/* Models and vegetation through the tools. */
#include "base/file.h"
#include "bench.h"

/* A floor at y = 1 and a ceiling at y = 4 under a roof at y = 5, over one half of a 10 m square. */
#define HUT \
    "mtllib hut.mtl\nv 0 1 0\nv 0 1 10\nv 10 1 0\nv 0 4 0\nv 0 4 10\nv 10 4 0\nv 0 5 0\nv 0 5 10\nv 10 5 " \
    "0\n" \
    "usemtl boards\nf 1 2 3\nf 4 6 5\n"
#define ROOF "f 7 8 9\n"

static void write_hut(bench *b, const char *text)
{
    test_write_file(b->folder, "art/hut.obj", text);
    test_write_file(b->folder, "art/hut.mtl", "newmtl boards\nKd 1 0 0\nnewmtl tiles\nKd 0 0 1\n");
}

static void assert_number(const bench *b, const char *path, double expected)
{
    assert_true(sky_json_is(result_at(b, path), SKY_JSON_NUMBER));
    assert_float_equal((float)result_at(b, path)->number, (float)expected, 1e-3f);
}

static void a_model_of_one_part_gets_a_material(void **state)
{
    bench *b = *state;
    write_hut(b, HUT ROOF);
    call_tool(b, "asset_import",
              "{'path': 'art/hut.obj', 'z_up': true, 'create_entity': 'Hut', 'position': [1, 2, 3]}");
    assert_result(b, "asset.import", "{'zUp':true}");
    assert_result(b, "mesh", "'asset:art/hut.obj'");
    assert_result(b, "material", "'art/hut.obj.mat.json'");
    assert_null(result_at(b, "prefab"));
    call_tool(b, "entity_get", "{'entity': %d}", (int)result_at(b, "entity")->number);
    assert_result(b, "components.transform.position", "[1,2,3]");
    assert_result(b, "components.mesh.material", "'art/hut.obj.mat.json'");
    call_tool(b, "asset_info", "{'asset': 'art/hut.obj'}");
    assert_result(b, "model.size", "[1,1,0.4]");
    assert_result(b, "model.parts.0.name", "'boards'");
    assert_result(b, "usedBy.0.name", "'Hut'");

    call_tool(b, "material_update", "{'path': 'art/hut.obj.mat.json', 'metallic': 1}");
    assert_result(b, "color", "'#ff0000'");
    call_tool(b, "asset_import", "{'path': 'art/hut.obj', 'normalize': false}");
    assert_says(b, "kept art/hut.obj.mat.json");
    call_tool(b, "asset_info", "{'asset': 'art/hut.obj.mat.json'}");
    assert_result(b, "material.metallic", "1");
    call_tool(b, "history", "{'action': 'undo'}");
    assert_names(b, "");
}

static void a_model_of_several_parts_gets_a_prefab(void **state)
{
    bench *b = *state;
    write_hut(b, HUT "usemtl tiles\n" ROOF);
    call_tool(b, "asset_import", "{'path': 'art/hut.obj', 'create_entity': 'Hut'}");
    assert_result(b, "parts", "2");
    assert_result(b, "prefab", "'art/hut.obj.prefab.json'");
    assert_names(b, "Hut boards tiles");
    call_tool(b, "entity_get", "{'entity': 'tiles'}");
    assert_result(b, "components.mesh.mesh", "'asset:art/hut.obj#tiles'");
    assert_result(b, "components.mesh.material", "'art/hut.obj.tiles.mat.json'");

    write_hut(b, HUT "usemtl thatch\n" ROOF);
    call_tool(b, "asset_import", "{'path': 'art/hut.obj'}");
    assert_says(b, "has no entity for asset:art/hut.obj#thatch");
}

static void images_tell_their_size_or_their_fault(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "sky.hdr", "#?RGBE\n\n-Y 1 +X 2\naaaabbbb");
    call_tool(b, "asset_info", "{'asset': 'sky.hdr'}");
    assert_result(b, "image", "{'width':2,'height':1,'alpha':false,'hdr':true}");
    test_write_file(b->folder, "sky.hdr", "#?RGBE\n\n-Y 1 +X 2\naaaa");
    call_tool(b, "asset_info", "{'asset': 'sky.hdr'}");
    assert_says(b, "cut short");
}

static void build_hut(bench *b)
{
    write_hut(b, HUT ROOF);
    call_tool(b, "asset_import", "{'path': 'art/hut.obj', 'normalize': false, 'create_entity': 'Hut'}");
}

static void rays_meet_the_triangles_of_the_file_as_it_is_now(void **state)
{
    bench *b = *state;
    build_hut(b);
    call_tool(b, "raycast", "{'origin': [9, 20, 9], 'direction': [0, -1, 0]}");
    assert_result(b, "hit", "false");
    for (int i = 0; i < 20; i++) { /* long enough for the trees of old editions to be dropped */
        if (i == 1)
            write_hut(b, HUT);
        call_tool(b, "raycast", "{'origin': [2, 20, 2], 'direction': [0, -1, 0]}");
        assert_number(b, "distance", i == 0 ? 15 : 16);
    }
    call_tool(b, "camera_set", "{'frame': 'Hut'}");
    assert_result(b, "target", "[5,2.5,5]");
}

static void things_rest_indoors_and_plants_stand_on_their_roots(void **state)
{
    bench *b = *state;
    build_hut(b);
    call_tool(b, "entity_create", "{'name': 'Rock', 'mesh': 'rock', 'position': [2, 2.5, 2]}");
    call_tool(b, "entity_create", "{'name': 'Fern', 'mesh': 'fern', 'position': [5, 9, 1]}");
    call_tool(b, "place_on_surface", "{'entities': ['Rock', 'Fern']}");
    call_tool(b, "entity_get", "{'entity': 'Rock'}");
    assert_number(b, "components.transform.position.1", 1);
    call_tool(b, "entity_get", "{'entity': 'Fern'}");
    assert_number(b, "components.transform.position.1", 5);

    call_tool(b, "scatter", "{'source': 'Fern', 'count': 20, 'center': [5, 0, 5], 'size': [10, 10]}");
    const sky_entity *group = sky_scene_find(b->workspace->scene, sky_str_of("Fern scatter"));
    assert_non_null(group->first_child);
    for (sky_entity *copy = group->first_child; copy; copy = copy->next_sibling) {
        const sky_vec3 place = sky_entity_world_position(copy);
        assert_float_equal(place.y, 5, 1e-3f);
        assert_true(place.x + place.z <= 10);
    }
}

static void a_pick_meets_backs_only_where_they_are_drawn(void **state)
{
    bench *b = *state;
    write_hut(b, HUT);
    call_tool(b, "entity_create", "{'name': 'Lamp', 'mesh': 'sphere', 'position': [2, 2.5, 1.625]}");
    call_tool(b, "asset_import", "{'path': 'art/hut.obj', 'normalize': false, 'create_entity': 'Hut'}");
    call_tool(b, "camera_set", "{'eye': [2, -3, 3], 'target': [2, 1, 2]}");
    call_tool(b, "viewport_pick", "{'x': 384, 'y': 216}");
    assert_says(b, "Lamp");
    call_tool(b, "material_update", "{'path': 'art/hut.obj.mat.json', 'doubleSided': true}");
    call_tool(b, "viewport_pick", "{'x': 384, 'y': 216}");
    assert_says(b, "Hut");
}

static void copy_figure(bench *b, const char *path)
{
    sky_buf bytes = {0};
    sky_error err;
    assert_ok(sky_file_read(SKY_SOURCE_DIR "/examples/sky_isles/models/figure.glb", 1 << 20, &bytes, &err) &&
                  sky_project_write(&b->workspace->project, sky_str_of(path), sky_buf_str(&bytes), &err),
              &err);
    sky_buf_free(&bytes);
}

static void a_rigged_model_gets_an_anim_file_unless_that_is_another_s(void **state)
{
    bench *b = *state;
    copy_figure(b, "art/hero.glb");
    for (int i = 0; i < 2; i++) {
        call_tool(b, "asset_import", "{'path': 'art/hero.glb'}");
        assert_says(b, "wrote art/hero.anim");
    }
    assert_result(b, "animation", "'art/hero.anim'");
    assert_result(b, "clips.1", "{'name':'Walk','duration':0.9}");
    call_tool(b, "asset_info", "{'asset': 'art/hero.anim'}");
    assert_result(b, "animation.bones.1", "{'name':'Spine','parent':'Hips'}");
    call_tool(b, "asset_info", "{'asset': 'art/hero.glb'}");
    assert_int_equal(result_size(b, "animation.bones"), 17);

    copy_figure(b, "art/hero.gltf");
    call_tool(b, "asset_import", "{'path': 'art/hero.gltf'}");
    assert_says(b, "kept art/hero.anim, which was made from another model");
    test_write_file(b->folder, "art/hero.anim", "SKYANIM1");
    call_tool(b, "asset_info", "{'asset': 'art/hero.anim'}");
    assert_says(b, "it is cut short");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_model_of_one_part_gets_a_material),
        BENCH_TEST(a_model_of_several_parts_gets_a_prefab),
        BENCH_TEST(a_rigged_model_gets_an_anim_file_unless_that_is_another_s),
        BENCH_TEST(images_tell_their_size_or_their_fault),
        BENCH_TEST(rays_meet_the_triangles_of_the_file_as_it_is_now),
        BENCH_TEST(things_rest_indoors_and_plants_stand_on_their_roots),
        BENCH_TEST(a_pick_meets_backs_only_where_they_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
