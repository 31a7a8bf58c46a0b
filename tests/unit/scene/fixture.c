#include "fixture.h"

int fixture_setup(void **state)
{
    fixture *f = calloc(1, sizeof(fixture));
    if (!f)
        return -1;
    *state = f;
    f->warnings.arena = &f->arena;
    f->scene = sky_scene_create(&f->heap, &sky_core_components);
    return f->scene ? 0 : -1;
}

int fixture_teardown(void **state)
{
    fixture *f = *state;
    sky_scene_destroy(f->scene);
    assert_int_equal(f->heap.used, 0);
    sky_heap_free(&f->heap);
    sky_arena_free(&f->arena);
    free(f);
    return 0;
}

static const char *replaced(fixture *f, sky_str text, char from, char to)
{
    char *copy = sky_arena_alloc(&f->arena, text.size + 1);
    for (size_t i = 0; i < text.size; i++)
        copy[i] = (char)(text.data[i] == from ? to : text.data[i]);
    return copy;
}

/* Moves a buffer's text into the arena. */
static const char *keep(fixture *f, sky_buf *buf)
{
    const char *text = sky_arena_text(&f->arena, sky_buf_str(buf));
    sky_buf_free(buf);
    return text;
}

sky_str quoted(fixture *f, const char *text)
{
    return S(replaced(f, S(text), '\'', '"'));
}

sky_json *json_of(fixture *f, const char *text)
{
    sky_json *json = sky_json_parse(&f->arena, quoted(f, text), &f->err);
    assert_ok(json, &f->err);
    return json;
}

const char *text_of(fixture *f, const sky_json *json)
{
    sky_buf text = {0};
    sky_json_write(&text, json);
    return replaced(f, S(keep(f, &text)), '"', '\'');
}

const char *record_of(fixture *f, const sky_entity *entity)
{
    return text_of(f, sky_entity_to_json(&f->arena, f->scene, entity));
}

const char *warnings_of(fixture *f)
{
    sky_buf text = {0};
    SKY_JSON_EACH(warning, sky_warnings_to_json(&f->warnings))
        sky_buf_printf(&text, "%s\n", warning->string);
    return replaced(f, S(keep(f, &text)), '"', '\'');
}

const char *names_in(fixture *f, sky_entity_list list)
{
    sky_buf text = {0};
    for (size_t i = 0; i < list.count; i++)
        sky_buf_printf(&text, "%s%s", i ? " " : "", sky_string_text(list.items[i]->name));
    return keep(f, &text);
}

const char *names_of(fixture *f)
{
    return names_in(f, sky_scene_with_component(f->scene, &sky_transform_def));
}

sky_entity *create(fixture *f, const char *name, sky_entity *parent)
{
    sky_entity *entity = sky_entity_create(f->scene, S(name), &f->err);
    assert_ok(entity && sky_entity_set_parent(f->scene, entity, parent, &f->err), &f->err);
    return entity;
}

sky_entity *named(fixture *f, const char *name)
{
    sky_entity *entity = sky_scene_find(f->scene, S(name));
    assert_non_null(entity);
    return entity;
}

void patch(fixture *f, sky_entity *entity, const char *json)
{
    assert_ok(sky_entity_patch(f->scene, entity, json_of(f, json), &f->warnings, &f->err), &f->err);
}

void begin(fixture *f)
{
    assert_ok(sky_txn_begin(f->scene, &f->err), &f->err);
}

bool try_commit(sky_scene *scene, sky_str label, sky_error *err)
{
    if (sky_txn_prepare(scene, S("tester"), label)) {
        sky_txn_finish(scene);
        return true;
    }
    sky_txn_rollback(scene);
    return sky_fail_memory(err);
}

void commit(fixture *f, const char *label)
{
    assert_ok(try_commit(f->scene, S(label), &f->err), &f->err);
}

bool try_load(fixture *f, sky_str bytes)
{
    f->warnings = (sky_warnings){.arena = &f->arena};
    sky_scene *scene =
        sky_scene_load(&f->heap, &sky_core_components, NULL, bytes, "a.sky.json", &f->warnings, &f->err);
    if (!scene)
        return false;
    sky_scene_destroy(f->scene);
    f->scene = scene;
    return true;
}

void load(fixture *f, const char *text)
{
    assert_ok(try_load(f, quoted(f, text)), &f->err);
}

const char *document_with(fixture *f, const char *entities)
{
    return sky_arena_printf(&f->arena, "{'format': 'skywalker.scene', 'version': 1, 'entities': [\n%s]}",
                            entities);
}

const char *saved(fixture *f, const sky_scene *scene)
{
    sky_buf text = {0};
    assert_ok(sky_scene_save(scene, &text, &f->err), &f->err);
    return keep(f, &text);
}

uint64_t hash_of(const sky_scene *scene)
{
    sky_hasher hasher = {0};
    sky_scene_hash(scene, &hasher);
    return sky_hash_finish(&hasher);
}
