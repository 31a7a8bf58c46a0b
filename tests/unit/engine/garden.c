#include "garden.h"

#include <stdlib.h>

int garden_in_engine(void **state)
{
    garden *g = calloc(1, sizeof *g);
    *state = g;
    if (!g || test_folder_setup(&g->folder) != 0)
        return -1;
    g->engine = sky_engine_create(g->folder);
    g->scene = sky_engine_scene(g->engine);
    return g->scene ? 0 : -1;
}

int garden_of_program(void **state)
{
    if (garden_in_engine(state) != 0)
        return -1;
    garden *g = *state;
    g->scene = sky_scene_new(g->engine);
    return g->scene ? 0 : -1;
}

int garden_teardown(void **state)
{
    garden *g = *state;
    sky_scene_free(g->scene);
    sky_engine_destroy(g->engine);
    int result = test_folder_teardown(&g->folder);
    free(g);
    return result;
}

typedef struct quoted {
    char text[1024];
} quoted;

static quoted with_quotes(const char *json)
{
    quoted copy = {""};
    assert_true(strlen(json) < sizeof copy.text);
    for (size_t i = 0; json[i]; i++)
        copy.text[i] = (char)(json[i] == '`' ? '"' : json[i]);
    return copy;
}

void use_tool(garden *g, const char *tool, const char *args, const char *part)
{
    const SkyReply *reply = sky_run_tool(g->engine, tool, with_quotes(args).text, NULL);
    assert_string_equal(reply->message, "");
    assert_contains(reply->json, with_quotes(part).text);
    sky_reply_free(reply);
}

void patch(garden *g, SkyEntity *entity, const char *json)
{
    assert_done(g, sky_entity_update(entity, with_quotes(json).text, &g->error));
}

void take_step(garden *g)
{
    if (g->scene != sky_engine_scene(g->engine)) {
        assert_done(g, sky_scene_begin_step(g->scene, &g->error));
        return;
    }
    if (strcmp(sky_play_state(g->engine), "playing") != 0)
        use_tool(g, "sim_control", "{`action`: `play`}", "");
    sky_update(g->engine, 1.0 / 60);
}

void plant(garden *g, const char *outline)
{
    SkyEntity *parent = NULL, *latest = NULL;
    for (; *outline; outline++) {
        if (*outline == '(') {
            parent = latest;
        } else if (*outline == ')') {
            parent = sky_entity_parent(parent);
        } else {
            latest = sky_entity_new(g->engine, (char[]){*outline, '\0'}, &g->error);
            assert_done(g, sky_scene_add(g->scene, latest, parent, SKY_INDEX_LAST, &g->error));
            sky_entity_release(latest);
        }
    }
}

static void write_outline(sky_buf *out, SkyEntity *entity)
{
    size_t count = sky_entity_child_count(entity);
    sky_buf_printf(out, "%s%s", sky_entity_name(entity), count ? "(" : "");
    for (size_t i = 0; i < count; i++)
        write_outline(out, sky_entity_child(entity, i));
    sky_buf_puts(out, count ? ")" : "");
}

void assert_outline(SkyScene *scene, const char *expected)
{
    sky_buf outline = {0};
    for (size_t i = 0; i < sky_scene_root_count(scene); i++)
        write_outline(&outline, sky_scene_root(scene, i));
    assert_string_equal(sky_buf_str(&outline).data, expected);
    sky_buf_free(&outline);
}

void assert_names(const SkyList *list, const char *expected)
{
    char names[64] = "";
    assert_non_null(list);
    for (size_t i = 0; i < list->count && i < sizeof names - 1; i++)
        names[i] = (char)(sky_entity_exists(list->entities[i]) ? sky_entity_name(list->entities[i])[0] : '-');
    assert_string_equal(names, expected);
}

SkyEntity *named(garden *g, const char *name)
{
    SkyEntity *entity = sky_scene_find_named(g->scene, name, 0, NULL);
    assert_non_null(entity);
    return entity;
}
