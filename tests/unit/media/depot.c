#include "depot.h"

#include <png.h>

#include "base/file.h"

int depot_setup(void **state)
{
    depot *d = *state = test_calloc(1, sizeof *d);
    return test_folder_setup(&d->folder) != 0 || !sky_project_open(&d->project, d->folder, &d->err);
}

int depot_teardown(void **state)
{
    depot *d = *state;
    sky_project_close(&d->project);
    int status = test_folder_teardown(&d->folder);
    test_free(d);
    return status;
}

/* Staging spares the disk, and the shelf sees it at once. */
void put_bytes(depot *d, const char *path, const void *bytes, size_t size)
{
    assert_ok(sky_project_write(&d->project, sky_str_of(path), (sky_str){bytes, size}, &d->err), &d->err);
}

void put(depot *d, const char *path, const char *format, ...)
{
    sky_buf text = {0};
    va_list arguments;
    va_start(arguments, format);
    sky_buf_vprintf(&text, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] == '\'')
            text.data[i] = '"';
    put_bytes(d, path, sky_buf_str(&text).data, text.size);
    sky_buf_free(&text);
}

void put_png(depot *d, const char *path, int width, int height, const uint8_t *rgba)
{
    char bytes[1024];
    png_alloc_size_t size = sizeof bytes;
    png_image png = {.version = PNG_IMAGE_VERSION, (png_uint_32)width, (png_uint_32)height, PNG_FORMAT_RGBA};
    assert_true(png_image_write_to_memory(&png, bytes, &size, false, rgba, 0, NULL));
    put_bytes(d, path, bytes, size);
}

const sky_model *model_of(depot *d, const char *name)
{
    const sky_model *model = sky_model_get(&d->project, sky_str_of(name), &d->err);
    assert_ok(model, &d->err);
    assert_sound(model);
    return model;
}

void assert_error(const sky_error *err, const char *code, const char *words)
{
    assert_contains(err->message, words);
    assert_string_equal(sky_error_name(err->code), code);
}

static void assert_sound_level(const sky_mesh_data *mesh)
{
    assert_true(mesh->indices.count > 0 && mesh->indices.count % 3 == 0);
    for (size_t i = 0; i < mesh->indices.count; i++)
        assert_true(mesh->indices.items[i] < mesh->vertices.count);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        assert_true(sky_vec3_is_finite(mesh->vertices.items[i].position));
        assert_true(fabsf(sky_vec3_length(mesh->vertices.items[i].normal) - 1) < 1e-3f);
    }
}

void assert_sound(const sky_model *model)
{
    for (const sky_model_part *part = model->parts; part < model->parts + model->part_count; part++) {
        assert_true(part->serial > 0 && *part->name);
        assert_sound_level(part->levels);
        for (int level = 1; level < part->level_count; level++) {
            assert_sound_level(&part->levels[level]);
            assert_true(part->levels[level].indices.count < part->levels[level - 1].indices.count);
            assert_true(part->errors[level] > part->errors[level - 1]);
            assert_int_equal(!part->colors[level], !part->colors[0]);
        }
    }
}
