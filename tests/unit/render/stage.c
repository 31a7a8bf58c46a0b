#include "stage.h"

#include <stdio.h>

#include "render/camera.h"
#include "scene/record.h"

static const sky_json *parse(stage *s, const char *before, const char *members, const char *after)
{
    const char *joined = sky_arena_printf(&s->arena, "%s%s%s", before, members, after);
    char *text = sky_arena_copy(&s->arena, joined, strlen(joined) + 1);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    sky_error err;
    const sky_json *json = sky_json_parse(&s->arena, sky_str_of(text), &err);
    assert_ok(json, &err);
    return json;
}

void change(stage *s, sky_entity *entity, const char *components)
{
    sky_error err;
    assert_ok(sky_entity_patch(s->scene, entity, parse(s, "{'components': {", components, "}}"), NULL, &err),
              &err);
}

void set_environment(stage *s, const char *fields)
{
    sky_error err;
    assert_ok(sky_environment_patch(s->scene, parse(s, "{", fields, "}"), NULL, &err), &err);
}

sky_entity *add(stage *s, const char *components_format, ...)
{
    sky_buf components = {0};
    va_list arguments;
    va_start(arguments, components_format);
    sky_buf_vprintf(&components, components_format, arguments);
    va_end(arguments);

    sky_error err;
    sky_entity *entity = sky_entity_create(s->scene, sky_str_of("Thing"), &err);
    assert_ok(entity, &err);
    change(s, entity, sky_buf_str(&components).data);
    sky_buf_free(&components);
    return entity;
}

void write_file(stage *s, const char *name, sky_str bytes)
{
    FILE *file = fopen(sky_arena_printf(&s->arena, "%s/%s", (char *)s->folder, name), "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes.data, 1, bytes.size, file), bytes.size);
    assert_int_equal(fclose(file), 0);
    sky_shelf_doubt(&s->project);
}

void write_panorama(stage *s, const char *name, int width, int height, const rgbe *texels)
{
    sky_buf file = {0};
    sky_buf_printf(&file, "#?RADIANCE\n\n-Y %d +X %d\n", height, width);
    sky_buf_append(&file, (sky_str){(const char *)texels, sizeof *texels * (size_t)width * (size_t)height});
    write_file(s, name, sky_buf_str(&file));
    sky_buf_free(&file);
}

sky_transform *transform_of(stage *s, sky_entity *entity)
{
    sky_error err;
    sky_transform *transform = sky_entity_edit_transform(s->scene, entity, &err);
    assert_ok(transform, &err);
    return transform;
}

int stage_setup(void **state)
{
    stage *s = *state = test_calloc(1, sizeof(*s));
    s->scene = sky_scene_create(&s->heap, &sky_core_components);
    sky_error err;
    assert_int_equal(test_folder_setup(&s->folder), 0);
    assert_ok(sky_project_open(&s->project, s->folder, &err), &err);
    s->scene->project = &s->project;
    sky_viewport_init(&s->viewport);
    s->options =
        (sky_capture_options){STAGE_WIDTH, STAGE_HEIGHT, .scene_camera = true, .warnings = &s->warnings};
    s->camera = add(s, "'transform': {'position': [0, 0, 10]}, 'camera': {'fov': 53.130102}");
    set_environment(s,
                    "'skyTop': '#000', 'skyHorizon': '#000', 'ground': '#000', 'ambient': 0, 'gi': 0, "
                    "'sunIntensity': 0, 'sunColor': '#fff', 'reflections': 0, 'fogDensity': 0, "
                    "'tonemap': 'none', 'bloomIntensity': 0, 'saturation': 1, 'contrast': 1, 'vignette': 0");
    return 0;
}

int stage_teardown(void **state)
{
    stage *s = *state;
    sky_frame_free(&s->frame);
    sky_capture_free(&s->capture);
    sky_viewport_free(&s->viewport);
    sky_scene_destroy(s->scene);
    sky_project_close(&s->project);
    assert_int_equal(test_folder_teardown(&s->folder), 0);
    sky_heap_free(&s->heap);
    sky_arena_free(&s->arena);
    test_free(s);
    return 0;
}

const sky_render_frame *plan(stage *s)
{
    sky_frame_free(&s->frame);
    s->warnings = (sky_warnings){.arena = &s->arena};
    s->frame = (sky_render_frame){.layers = -1, .width = STAGE_WIDTH, .height = STAGE_HEIGHT};
    assert_true(sky_view_of_camera(&s->frame.view, s->camera, (float)STAGE_WIDTH / STAGE_HEIGHT));
    assert_true(sky_frame_build(&s->frame, s->scene, &s->warnings));
    return &s->frame;
}

void shoot(stage *s)
{
    sky_error err;
    sky_capture_free(&s->capture);
    s->warnings = (sky_warnings){.arena = &s->arena};
    assert_ok(sky_capture_take(&s->capture, &s->viewport, s->scene, &s->options, &err), &err);
}

sky_pixel seen_at(const stage *s, float x, float y)
{
    const sky_image *image = &s->capture.image;
    float scale = STAGE_PIXELS_PER_METER * (float)image->height / STAGE_HEIGHT;
    return *sky_image_at(image, (int)((float)image->width / 2 + x * scale),
                         (int)((float)image->height / 2 - y * scale));
}

int srgb(double light)
{
    return (int)lround(255 *
                       (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(fmin(light, 1), 1 / 2.4) - 0.055));
}

void assert_warned(const stage *s, const char *part)
{
    sky_buf text = {0};
    sky_json_write(&text, sky_warnings_to_json(&s->warnings));
    assert_contains(sky_buf_str(&text).data, part);
    sky_buf_free(&text);
}
