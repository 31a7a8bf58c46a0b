#include "world.h"

#include <glob.h>

#include "base/file.h"

void write_fault(sky_buf *out, const char *file, uint32_t line, const char *code)
{
    sky_buf_printf(out, "%s%s%u %s\n", file ? file : "", file ? ":" : "", line, code);
}

static void hear(void *context, const sky_message *message)
{
    world *w = context;
    if (message->kind == SKY_MESSAGE_LOG) {
        sky_buf_append(&w->log, message->text);
        sky_buf_put(&w->log, '\n');
    } else {
        assert_true(message->line > 0 && message->column > 0);
        write_fault(&w->errors, message->file, message->line, message->code);
    }
}

world *world_create(void)
{
    world *w = calloc(1, sizeof *w);
    assert_non_null(w);
    assert_ok(sky_project_open(&w->project, SCRIPTS_FOLDER, &w->err), &w->err);
    w->scene = sky_scene_create(&w->heap, &sky_core_components);
    w->sim = sky_sim_create(&(sky_sim_config){&w->heap, &sky_core_components, &w->project, hear, w});
    assert_true(w->scene && w->sim);
    return w;
}

void world_destroy(world *w)
{
    sky_sim_destroy(w->sim);
    sky_scene_destroy(w->scene);
    assert_int_equal(w->heap.used, 0);
    sky_heap_free(&w->heap);
    sky_project_close(&w->project);
    sky_buf_free(&w->log);
    sky_buf_free(&w->errors);
    free(w);
}

int world_setup(void **state)
{
    *state = world_create();
    return 0;
}

int world_teardown(void **state)
{
    world_destroy(*state);
    return 0;
}

sky_scene *world_scene(world *w)
{
    return sky_sim_scene(w->sim) ? sky_sim_scene(w->sim) : w->scene;
}

sky_entity *world_find(world *w, const char *name)
{
    return sky_scene_find(world_scene(w), sky_str_of(name));
}

void world_attach(world *w, sky_entity *entity, const char *name, const char *source, bool enabled)
{
    sky_behavior_text text = {sky_str_of(name), sky_str_of(""), sky_str_of(source), enabled};
    assert_ok(sky_entity_set_behavior(world_scene(w), entity, &text, &w->err), &w->err);
}

sky_entity *world_add(world *w, const char *name, const char *source)
{
    sky_entity *entity = sky_entity_create(world_scene(w), sky_str_of(name), &w->err);
    assert_ok(entity, &w->err);
    if (source)
        world_attach(w, entity, "Script", source, true);
    return entity;
}

void world_set_var(world *w, sky_entity *entity, const char *name, const char *json)
{
    sky_arena arena = {0};
    const sky_json *value = sky_json_parse(&arena, sky_str_of(json), &w->err);
    assert_ok(value && sky_entity_set_var(world_scene(w), entity, sky_str_of(name), value, &w->err), &w->err);
    sky_arena_free(&arena);
}

void world_step(world *w, int ticks)
{
    assert_ok(sky_sim_play(w->sim, w->scene, &w->err), &w->err);
    while (ticks-- > 0)
        assert_ok(sky_sim_tick(w->sim, &w->err), &w->err);
}

size_t each_script(void (*visit)(void *context, const char *path, sky_str source), void *context)
{
    glob_t found;
    assert_int_equal(glob(SCRIPTS_FOLDER "/*/*.wander", 0, NULL, &found), 0);
    sky_buf source = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        sky_error err;
        assert_ok(sky_file_read(found.gl_pathv[i], SKY_MAX_SOURCE_SIZE, &source, &err), &err);
        visit(context, found.gl_pathv[i], sky_buf_str(&source));
    }
    size_t count = found.gl_pathc;
    sky_buf_free(&source);
    globfree(&found);
    return count;
}
