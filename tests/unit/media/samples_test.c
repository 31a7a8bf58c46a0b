/* The models of Debian's package assimp-testmodels, read where it puts them. */
#include "assets/catalog.h"
#include "depot.h"
#include "media/model_file.h"

#define SAMPLES "/usr/share/assimp/models"

/* The start of a path, and why it is refused. The samples hold many that are wrong on purpose. */
static const char *const refusals[][2] = {
    {"OBJ/point_cloud", "no triangles"},
    {"OBJ/testline", "no triangles"},
    {"OBJ/testpoints", "no triangles"},
    {"PLY/issue623", "no triangles"},
    {"PLY/po", "no triangles"},
    {"glTF/BoxTextured-glTF-Binary", "cut short"},
    {"glTF2/BoxWithInfinites", "not finite"},
    {"glTF2/IndexOutOfRange/All", "no faces"},
    {"glTF2/MissingBin", "has no file \"glTF2/MissingBin/BoxTextured0.bin\""},
    {"glTF2/RecursiveNodes", "recursive"},
    {"glTF2/SchemaFailures", "not of type"},
    {"glTF2/TestNoRootNode/NoScene", "No scene"},
    {"glTF2/TestNoRootNode/SceneWithoutNodes", "no triangles"},
    {"glTF2/issue_3269", "TEXCOORD_1"},
    {"glTF2/wrongTypes", "not of type"},
};

/* NULL for one that has to load. */
static const char *refusal_of(const char *path)
{
    static const char *const points_and_lines[] = {"00", "01", "02", "03", "07", "08", "09", "10"};
    const char *mode = strstr(path, "/Mesh_PrimitiveMode_");
    for (size_t i = 0; mode && i < SKY_COUNT(points_and_lines); i++)
        if (strstr(mode, points_and_lines[i]))
            return "only points, lines";
    for (size_t i = 0; i < SKY_COUNT(refusals); i++)
        if (sky_str_starts_with(sky_str_of(path), sky_str_of(refusals[i][0])))
            return refusals[i][1];
    return NULL;
}

static bool loads(const sky_project *project, const char *path)
{
    sky_error err;
    const sky_model_file *file = sky_model_file_get(project, sky_str_of(path), &err);
    const char *refusal = refusal_of(path);
    if (refusal) {
        assert_null(file);
        assert_contains(err.message, path);
        assert_contains(err.message, refusal);
        return false;
    }
    assert_ok(file, &err);
    assert_sound(&file->whole);
    assert_null(file->whole.flaw);
    const sky_vec3 extent = file->whole.extent;
    if (!file->rigged)
        assert_float_equal(fmaxf(extent.x, fmaxf(extent.y, extent.z)), 0.5f, 1e-4f);
    return true;
}

static void each_loads_or_says_why_not(void **state)
{
    (void)state;
    sky_project project;
    sky_arena arena = {0};
    sky_asset_paths paths;
    sky_error err;
    assert_ok(sky_project_open(&project, SAMPLES, &err) && sky_asset_scan(&project, &arena, &paths, &err),
              &err);
    size_t loaded = 0, tried = 0;
    for (size_t i = 0; i < paths.count; i++) {
        if (sky_asset_type_of(sky_str_of(paths.items[i])) != SKY_ASSET_MESH ||
            strstr(paths.items[i], "invalid/"))
            continue;
        loaded += loads(&project, paths.items[i]);
        tried++;
    }
    assert_true(tried >= 91 && loaded >= 62); /* all that Debian 12 has */

    const sky_model *box =
        sky_model_file_part(&project, sky_str_of("glTF2/BoxTextured-glTF-Binary/BoxTextured.glb"), &err);
    assert_true(box->parts->surface->texture->width > 100);
    const sky_model *animal = sky_model_file_part(&project, sky_str_of("OBJ/WusonOBJ.obj"), &err);
    assert_int_equal(animal->parts->levels[0].indices.count, 3 * 3732);
    assert_true(animal->parts->level_count >= 3 && animal->parts->levels[2].indices.count < 3 * 1000);
    sky_arena_free(&arena);
    sky_project_close(&project);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_loads_or_says_why_not)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
