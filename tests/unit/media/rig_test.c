#include <stdio.h>

#include "depot.h"
#include "media/model_file.h"
#include "media/rig/anim_file.h"

#define S(text) sky_str_of(text)

/* An arm along +X with its elbow at x = 2: one triangle, whose corners follow the shoulder, both and the
 * elbow. */
static const struct {
    float positions[9];
    uint8_t joints[12], weights[12];
    float bind[32], times[2], turns[8], moves[6], spline[18];
    int16_t short_turns[8];
} arm = {{0, 0, 0, 2, -1, 0, 4, 0, 0},
         {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0},
         {255, 0, 0, 0, 100, 100, 0, 0, 255, 0, 0, 0},
         {[0] = 1, [5] = 1, [10] = 1, [15] = 1, [16] = 1, [21] = 1, [26] = 1, [28] = -2, [31] = 1},
         {0, 2},
         {0, 0, 0, 1, 0, 0, 1, 1},
         {0, 0, 0, 0, 8, 0},
         {9, 9, 9, 0, 0, 0, 4, 0, 0, 0, 0, 4, 0, 8, 0, 9, 9, 9},
         {0, 0, 0, 32767, 0, 0, 23170, 23170}};

#define ACCESSOR(offset, type, count, shape) \
    "{'bufferView': 0, 'byteOffset': " #offset ", 'componentType': " #type ", 'count': " #count \
    ", 'type': '" shape "'}"
#define CLIP(name, node, path, output, curve) \
    "{'name': '" name "', 'channels': [{'sampler': 0, 'target': {'node': " #node ", 'path': '" path "'}}]," \
    "'samplers': [{'input': 4, 'output': " #output ", 'interpolation': '" curve "'}]}"
#define BEND CLIP("Armature|Bend", 1, "rotation", 5, "LINEAR")
#define SKIN "'skins': [{'joints': [0, 1], 'inverseBindMatrices': 3}]"
#define BONES "{'name': 'rig:Shoulder', 'children': [1]}, {'name': 'rig:Elbow', 'translation': [2, 0, 0]}"
#define SKINNED ", {'mesh': 0, 'skin': 0}"
#define WEIGHTS ", 'JOINTS_0': 1, 'WEIGHTS_0': 2"

static void put_arm(depot *d, const char *nodes, const char *attributes, const char *rest)
{
    static const char *const accessors[] = {
        ACCESSOR(0, 5126, 3, "VEC3"),
        ACCESSOR(36, 5121, 3, "VEC4"),
        ACCESSOR(48, 5121, 3, "VEC4"),
        ACCESSOR(60, 5126, 2, "MAT4"),
        ACCESSOR(188, 5126, 2, "SCALAR"),
        ACCESSOR(196, 5126, 2, "VEC4"),
        ACCESSOR(228, 5126, 2, "VEC3"),
        ACCESSOR(252, 5126, 6, "VEC3"),
        ACCESSOR(324, 5122, 2, "VEC4"),
        ACCESSOR(330, 5126, 2, "VEC4"),
        ("{'componentType': 5126, 'count': 2, 'type': 'VEC3', 'sparse': {'count': 1, 'values': "
         "{'bufferView': 0,"
         "'byteOffset': 240}, 'indices': {'bufferView': 0, 'byteOffset': 41, 'componentType': 5121}}}"),
    };
    sky_buf list = {0};
    for (size_t i = 0; i < SKY_COUNT(accessors); i++)
        sky_buf_printf(&list, "%s%s", i > 0 ? ", " : "", accessors[i]);
    put_bytes(d, "arm.bin", &arm, sizeof arm);
    put(d, "arm.gltf",
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0, 2]}], 'nodes': [%s],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0%s}}]}],"
        "'buffers': [{'byteLength': 340, 'uri': 'arm.bin'}], 'bufferViews': [{'buffer': 0, 'byteLength': "
        "340}],"
        "'accessors': [%s], %s}",
        nodes, attributes, list.data, rest);
    sky_buf_free(&list);
}

static const sky_clip_library *library_of(depot *d, const char *name)
{
    const sky_clip_library *library = sky_clip_library_get(&d->project, S(name), &d->err);
    assert_ok(library, &d->err);
    return library;
}

typedef struct placed {
    sky_affine origin_and_places[32];
} placed;

static const sky_affine *place(placed *room, const sky_clip_library *library, const char *clip, float seconds)
{
    sky_bone_pose pose[SKY_COUNT(room->origin_and_places) - 1];
    sky_pose_rest(&library->skeleton, pose);
    if (clip)
        sky_bone_clip_sample(sky_clip_library_find(library, S(clip)), seconds, NULL, pose);
    room->origin_and_places[0] = library->skeleton.origin;
    sky_pose_place(&library->skeleton, pose, room->origin_and_places + 1);
    return room->origin_and_places + 1;
}

/* Where a corner of the arm's triangle is. */
static sky_vec3 corner_at(depot *d, size_t corner, const char *clip, float seconds)
{
    placed room;
    const sky_model *model = model_of(d, "asset:arm.gltf");
    const sky_model_part *part = model->parts;
    return sky_skin_point(&part->skin, &part->skin_vertices[0][part->levels->indices.items[corner]],
                          place(&room, model->library, clip, seconds));
}

static void a_skin_follows_its_bones(void **state)
{
    depot *d = *state;
    put_arm(d, BONES SKINNED, WEIGHTS, SKIN ", 'animations': [" BEND "]");
    assert_vec3(corner_at(d, 0, "bend", 2), 0, 0, 0);
    assert_vec3(corner_at(d, 1, "bend", 2), 2.5, -0.5, 0);
    assert_vec3(corner_at(d, 2, "bend", 2), 2, 2, 0);
    assert_vec3(corner_at(d, 2, "bend", 2.0f / 3), 2 + sqrt(3), 1, 0);

    put(d, "arm.gltf.meta", "{'import': {'normalize': true, 'zUp': true}}");
    assert_vec3(corner_at(d, 2, NULL, 0), 0.5, 0, -0.125);
    assert_vec3(corner_at(d, 2, "bend", 2), 0, 0, -0.625);
}

static void the_rest_pose_need_not_be_the_bind_pose(void **state)
{
    depot *d = *state;
    put_arm(d, "{'children': [1]}, {'translation': [2, 0, 0], 'rotation': [0, 0, 1, 0]}" SKINNED, WEIGHTS,
            SKIN ", 'animations': [" BEND "]");
    assert_vec3(corner_at(d, 1, NULL, 0), 2, 0, 0);
    assert_vec3(corner_at(d, 1, "", 0), 2, -1, 0);

    put_arm(d, BONES SKINNED, WEIGHTS, "'skins': [{'joints': [0, 1]}]");
    assert_vec3(corner_at(d, 2, NULL, 0), 6, 0, 0);
}

static void keys_step_or_slide_or_follow_a_spline(void **state)
{
    depot *d = *state;
    put_arm(d, BONES SKINNED, WEIGHTS,
            SKIN ", 'animations': [" CLIP("step", 0, "translation", 6, "STEP") "," CLIP(
                "slide", 0, "translation", 6,
                "LINEAR") "," CLIP("spline", 0, "translation", 7,
                                   "CUBICSPLINE") "," CLIP("short", 1, "rotation", 8,
                                                           "LINEAR") "," CLIP("sparse", 0, "translation", 10,
                                                                              "LINEAR") "]");
    assert_vec3(corner_at(d, 0, "step", 1.99f), 0, 0, 0);
    assert_vec3(corner_at(d, 0, "step", 2), 0, 8, 0);
    assert_vec3(corner_at(d, 0, "slide", 0.5f), 0, 2, 0);
    assert_vec3(corner_at(d, 0, "slide", -1), 0, 0, 0);
    assert_vec3(corner_at(d, 0, "slide", NAN), 0, 0, 0);
    assert_vec3(corner_at(d, 0, "spline", 1), 1, 4, -1);
    assert_vec3(corner_at(d, 0, "spline", INFINITY), 0, 8, 0);
    assert_vec3(corner_at(d, 2, "short", 2), 2, 2, 0);
    assert_vec3(corner_at(d, 0, "sparse", 1), 0, 4, 0);
}

static void a_rigid_part_rides_on_an_animated_node(void **state)
{
    depot *d = *state;
    put(d, "arm.gltf.meta", "{'import': {'normalize': false}}");
    put_arm(
        d,
        "{'children': [1]}, {'translation': [2, 0, 0], 'children': [3]}, {}, {'mesh': 0, 'scale': [2, 2, 2]}",
        "", "'animations': [" BEND "]");
    assert_vec3(corner_at(d, 2, NULL, 0), 10, 0, 0);
    assert_vec3(corner_at(d, 2, "", 2), 2, 8, 0);
    assert_vec3(model_of(d, "asset:arm.gltf")->parts->skin_vertices[0]->normal, 0, 0, 1);
}

static void names_are_made_unique_and_found_loosely(void **state)
{
    depot *d = *state;
    put_arm(d,
            "{'name': 'Bone', 'children': [1]}, {'name': 'Bone', 'translation': [2, 0, 0], 'children': "
            "[3]}" SKINNED ", {}",
            WEIGHTS, SKIN ", 'animations': [" BEND "," BEND "]");
    assert_vec3(corner_at(d, 2, "Bend_1", 2), 2, 2, 0);
    const sky_clip_library *library = library_of(d, "asset:arm.gltf#0");
    assert_int_equal(sky_skeleton_find(&library->skeleton, S("rig:BONE_1")), 1);
    assert_string_equal(library->skeleton.bones[2].name, "node_3");
    assert_true(sky_bone_is_within(&library->skeleton, 2, 0) &&
                !sky_bone_is_within(&library->skeleton, 0, 2));
    assert_int_equal(sky_skeleton_require(&library->skeleton, S("Bome"), &d->err), SKY_NO_BONE);
    assert_contains(d->err.hint, "\"Bone\"");
    assert_null(sky_clip_library_require(library, S("Bent"), &d->err));
    assert_contains(d->err.hint, "\"Bend\"");
}

static void a_faulty_channel_is_left_out_with_its_reason(void **state)
{
    depot *d = *state;
    static const char *const faults[][2] = {
        {CLIP("a", 1, "rotation", 9, "LINEAR"), "outside its buffer"},
        {CLIP("a", 1, "rotation", 6, "LINEAR"), "wrong type"},
        {CLIP("a", 1, "rotation", 99, "LINEAR"), "missing"},
        {CLIP("a", 1, "rotation", 5, "CUBICSPLINE"), "differ in number"},
    };
    for (size_t i = 0; i < SKY_COUNT(faults); i++) {
        char rest[512];
        snprintf(rest, sizeof rest, SKIN ", 'animations': [%s]", faults[i][0]);
        put_arm(d, BONES SKINNED, WEIGHTS, rest);
        assert_contains(model_of(d, "asset:arm.gltf")->flaw,
                        "the rotation of rig:Elbow is left out of clip a");
        assert_contains(model_of(d, "asset:arm.gltf")->flaw, faults[i][1]);
    }
}

static void a_file_of_clips_alone_is_a_library(void **state)
{
    depot *d = *state;
    put_arm(d, BONES ", {}", "", "'animations': [" BEND "]");
    assert_true(library_of(d, "arm.gltf")->clips->duration == 2);
    assert_null(sky_model_get(&d->project, S("asset:arm.gltf"), &d->err));
    assert_error(&d->err, "invalid_asset", "has clips, but no triangles");
}

/* A flat strip, of which the shape alone would leave two triangles. */
static void a_coarser_level_keeps_what_bending_needs(void **state)
{
    enum { ROWS = 101, ELBOW = 50 };
    struct {
        float positions[2 * ROWS][3], weights[2 * ROWS][4];
        uint8_t joints[2 * ROWS][4];
    } strip = {0};
    for (int i = 0; i < 2 * ROWS; i++) {
        const int row = i / 2;
        strip.positions[i][0] = (float)row;
        strip.positions[i][1] = (float)(i % 2);
        strip.weights[i][0] = 1;
        strip.joints[i][0] = row > ELBOW;
    }
    depot *d = *state;
    put_bytes(d, "strip.bin", &strip, sizeof strip);
    put(d, "strip.gltf",
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0, 1, 2]}], 'nodes': [{}, {}" SKINNED
        "],"
        "'meshes': [{'primitives': [{'mode': 5, 'attributes': {'POSITION': 0" WEIGHTS
        "}}]}], 'skins': [{'joints': [0, 1]}],"
        "'buffers': [{'byteLength': 6464, 'uri': 'strip.bin'}], 'bufferViews': [{'buffer': 0, 'byteLength': "
        "6464}],"
        "'accessors': [" ACCESSOR(0, 5126, 202, "VEC3") "," ACCESSOR(5656, 5121, 202, "VEC4") "," ACCESSOR(
            2424, 5126, 202, "VEC4") "]}");

    const sky_model_part *part = model_of(d, "asset:strip.gltf")->parts;
    assert_true(part->level_count > 1);
    size_t at_the_elbow = 0;
    for (size_t i = 0; i < part->levels[1].vertices.count; i++) {
        const sky_skin_vertex *vertex = &part->skin_vertices[1][i];
        assert_int_equal(part->skin.bindings[vertex->bindings[0]].bone, vertex->position.x > ELBOW);
        at_the_elbow += vertex->position.x == ELBOW || vertex->position.x == ELBOW + 1;
    }
    assert_int_equal(at_the_elbow, 4);
}

/* .anim files */

static sky_buf packed_arm(depot *d)
{
    sky_buf bytes = {0};
    put_arm(d, BONES SKINNED, WEIGHTS,
            SKIN ", 'animations': [" BEND "," CLIP("b", 0, "scale", 7, "CUBICSPLINE") "]");
    sky_anim_write(&bytes, &(sky_anim_file){*library_of(d, "arm.gltf"), "arm.gltf"});
    return bytes;
}

static void an_anim_file_loses_nothing(void **state)
{
    depot *d = *state;
    sky_buf bytes = packed_arm(d), again = {0};
    put_bytes(d, "other.anim", bytes.data, bytes.size);
    put(d, "other.anim.meta", "{'guid': '0123456789abcdef0123456789abcdef'}");
    sky_anim_write(&again,
                   &(sky_anim_file){*library_of(d, "guid:0123456789abcdef0123456789abcdef#b"), "arm.gltf"});
    assert_true(sky_str_equal(sky_buf_str(&bytes), sky_buf_str(&again)));
    assert_int_not_equal(library_of(d, "other.anim")->skeleton.serial,
                         library_of(d, "arm.gltf")->skeleton.serial);

    assert_int_equal(library_of(d, "arm.anim")->clip_count, 2); /* the model stands in */
    put_bytes(d, "arm.anim", "SKYANIM1\2\0\0\0{}", 14);
    assert_int_equal(library_of(d, "arm.anim")->clip_count, 2);
    put_bytes(d, "arm.anim", bytes.data, bytes.size - 4);
    assert_null(sky_clip_library_get(&d->project, S("arm.anim"), &d->err));
    assert_error(&d->err, "invalid_asset",
                 "arm.anim cannot be read as clips: its floats are damaged or cut short");
    sky_buf_free(&again);
    sky_buf_free(&bytes);
}

static bool reads(depot *d, sky_str bytes)
{
    sky_arena arena = {0};
    sky_anim_file file;
    const bool ok = sky_anim_read(&file, &arena, bytes, &d->err);
    for (size_t i = 0; ok && i < file.library.clip_count; i++)
        place(&(placed){0}, &file.library, file.library.clips[i].name, 1);
    sky_arena_free(&arena);
    return ok;
}

static void damage_is_refused_with_its_place(void **state)
{
    depot *d = *state;
    static const char *const edits[][3] = {
        {"SKYANIM1", "SKYANIM2", "does not start with SKYANIM1"},
        {"\"bones\":[", "\"bones\":{", "header is not JSON"},
        {"\"parent\":0", "\"parent\":1", "bones[1]: parent must be a whole number from -1 to 0"},
        {"\"bone\":1", "\"bone\":2", "clips[0]: tracks[0]: bone must be"},
        {"cubic\",\"keys\":2", "cubic\",\"keys\":3", "clips[1]: tracks[0]: its header asks for more floats"},
        {"cubic\",\"keys\":2", "cubic\",\"keys\":1", "more floats than its header"},
        {"linear", "smooth", "curve must be"},
    };
    sky_buf bytes = packed_arm(d);
    for (size_t i = 0; i < SKY_COUNT(edits); i++) {
        const size_t at = sky_str_find(sky_buf_str(&bytes), S(edits[i][0]), 0), size = strlen(edits[i][0]);
        memcpy(bytes.data + at, edits[i][1], size);
        assert_false(reads(d, sky_buf_str(&bytes)));
        assert_error(&d->err, "invalid_asset", edits[i][2]);
        memcpy(bytes.data + at, edits[i][0], size);
    }
    sky_buf_free(&bytes);
}

static void no_cut_or_changed_byte_or_lack_of_memory_harms_the_reader(void **state)
{
    depot *d = *state;
    sky_buf bytes = packed_arm(d);
    const size_t header_end = sky_str_find(sky_buf_str(&bytes), S("}]}]}"), 0) + 8;
    for (size_t i = 0; i < bytes.size; i++) {
        assert_false(reads(d, (sky_str){bytes.data, i}));
        for (int bit = 0; bit < 8; bit++) {
            bytes.data[i] = (char)(bytes.data[i] ^ 1 << bit);
            assert_true(!reads(d, sky_buf_str(&bytes)) || i < header_end);
            bytes.data[i] = (char)(bytes.data[i] ^ 1 << bit);
        }
    }
    for (size_t nth = 1;; nth++) {
        test_fail_allocation(nth);
        const bool ok = reads(d, sky_buf_str(&bytes));
        assert_int_equal(ok, !test_allocation_failed());
        if (ok)
            break;
        assert_int_equal(d->err.code, SKY_ERR_OUT_OF_MEMORY);
    }
    sky_buf_free(&bytes);
}

/* The figure of the examples */

static void assert_bounded(const sky_model_part *part, const sky_affine *places)
{
    sky_bounds bounds = SKY_BOUNDS_EMPTY, tight = SKY_BOUNDS_EMPTY;
    sky_grip grips[32];
    sky_skin_bound(&part->skin, places, &bounds);
    sky_skin_grip(&part->skin, places, grips);
    for (int level = 0; level < part->level_count; level++) {
        for (size_t i = 0; i < part->levels[level].vertices.count; i++) {
            sky_posed_vertex posed;
            sky_skin_pose(&part->skin_vertices[level][i], 1, grips, &posed);
            const sky_vec3 point = sky_skin_point(&part->skin, &part->skin_vertices[level][i], places);
            assert_vec3(point, posed.position[0], posed.position[1], posed.position[2]);
            sky_bounds_add(&tight, point);
        }
    }
    assert_true(sky_vec3_distance(bounds.min, tight.min) < 0.25f &&
                sky_vec3_distance(bounds.max, tight.max) < 0.25f);
    sky_bounds_join(&tight, &bounds);
    assert_vec3(tight.min, bounds.min.x, bounds.min.y, bounds.min.z);
    assert_vec3(tight.max, bounds.max.x, bounds.max.y, bounds.max.z);
}

static void the_figure_stays_within_its_bounds_at_every_level(void **state)
{
    (void)state;
    sky_project project;
    sky_error err;
    assert_ok(sky_project_open(&project, SKY_SOURCE_DIR "/examples/sky_isles", &err), &err);
    const sky_model *figure = sky_model_get(&project, S("asset:models/figure.glb"), &err);
    assert_ok(figure, &err);
    assert_null(figure->flaw);
    assert_float_equal(figure->center.y + figure->extent.y, 1.8f, 0.02f);
    assert_float_equal(figure->center.y - figure->extent.y, 0, 1e-4f);
    assert_int_equal(figure->library->clip_count, 6);

    placed room;
    for (size_t i = 0; i < figure->library->clip_count; i++)
        for (size_t j = 0; j < figure->part_count; j++)
            assert_bounded(&figure->parts[j],
                           place(&room, figure->library, figure->library->clips[i].name, 0.41f));

    const int foot = sky_skeleton_find(&figure->library->skeleton, S("LeftFoot"));
    const sky_vec3 planted = place(&room, figure->library, "Walk", 0.13f)[foot].origin;
    assert_true(sky_vec3_distance(planted, place(&room, figure->library, "Walk", 0.28f)[foot].origin) <
                0.01f);
    sky_project_close(&project);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEPOT_TEST(a_skin_follows_its_bones),
        DEPOT_TEST(the_rest_pose_need_not_be_the_bind_pose),
        DEPOT_TEST(keys_step_or_slide_or_follow_a_spline),
        DEPOT_TEST(a_rigid_part_rides_on_an_animated_node),
        DEPOT_TEST(names_are_made_unique_and_found_loosely),
        DEPOT_TEST(a_faulty_channel_is_left_out_with_its_reason),
        DEPOT_TEST(a_file_of_clips_alone_is_a_library),
        DEPOT_TEST(a_coarser_level_keeps_what_bending_needs),
        DEPOT_TEST(an_anim_file_loses_nothing),
        DEPOT_TEST(damage_is_refused_with_its_place),
        DEPOT_TEST(no_cut_or_changed_byte_or_lack_of_memory_harms_the_reader),
        cmocka_unit_test(the_figure_stays_within_its_bounds_at_every_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
