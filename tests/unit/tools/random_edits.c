#include "random_edits.h"

/* In the arguments, $e stands for an id that has been handed out, $m for an entity that is part of a prefab
 * if there is one, $d for a digit, $t for 0, 1 or 2, and $b for true or false. */
typedef struct edit_form {
    const char *tool, *args;
    bool writes_prefab;
} edit_form;

static const edit_form forms[] = {
    {"entity_create", "'name': 'New $d', 'parent': $e, 'mesh': 'cone'"},
    {"entity_create", "'name': 'Twin', 'vars': {'v0': 1, 'v1': {'a': $d}, 'v2': 3}"},
    {"entity_create", "'name': 'Added', 'parent': $m"},
    {"entity_update", "'entity': $e, 'parent': $e"},
    {"entity_update", "'entity': $m, 'parent': $m"},
    {"entity_update", "'entity': $e, 'parent': 0, 'unique': $b"},
    {"entity_update", "'entity': $e, 'name': 'N$d', 'enabled': $b, 'tags': ['t$d']"},
    {"entity_update", "'entity': $e, 'vars': {'v$t': null, 'w$t': [0.$d1]}"},
    {"entity_update", "'entity': $e, 'vars': {'friend': {'$$entity': $e}}"},
    {"entity_update", "'entity': $e, 'components': {'light': {'range': 1$d}}"},
    {"entity_update", "'entity': $e, 'components': {'light': null}"},
    {"entity_update", "'entity': $e, 'components': {'joint': {'target': $e}}"},
    {"entity_update", "'entity': $m, 'components': {'mesh': {'roughness': 0.$d}}"},
    {"sim_teleport", "'entity': $e, 'position': [$d, 2, 0]"},
    {"transform", "'entity': $e, 'translate': [0.$d$d, 0, 0], 'rotate': [0, $d, 0]"},
    {"entity_duplicate", "'entity': $e, 'offset': [$d, 0, 0]"},
    {"entity_delete", "'entity': $e"},
    {"entity_delete", "'entity': $m"},
    {"behavior_set", "'entity': $e, 'name': 'B$t', 'source': 'var n = $d'"},
    {"behavior_set", "'entity': $m, 'name': 'B$t', 'path': 's$t.wander', 'allow_errors': true"},
    {"behavior_remove", "'entity': $m, 'name': 'B0'"},
    {"behavior_from_graph", "'entity': $e, 'name': 'G$t', 'graph': {'behaviors': [{'implicit': true, "
                            "'handlers': [{'trigger': 'tick', "
                            "'nodes': [{'id': 'e', 'type': 'entry', 'x': $d, 'y': $d}]}]}]}"},
    {"environment_update", "'preset': 'night', 'grain': 0.$d"},
    {"scene_update", "'name': 'Level $d', 'seed': $d"},
    {"place_on_surface", "'entities': [$e], 'offset': 0.$d"},
    {"scatter", "'source': $e, 'count': 2, 'seed': $d, 'on_surface': $b"},
    {"scatter", "'prefab': 'p$t.prefab.json', 'count': 2, 'seed': $d, 'on_surface': false"},
    {"material_assign", "'entities': [$e], 'material': 'm$t.mat.json'"},
    {"asset_import", "'path': 'rock.png', 'tags': ['t$d']"},
    {"asset_import", "'path': 'shard.obj', 'create_entity': 'Shard $d'"},
    {"asset_move", "'asset': 'm$t.mat.json', 'to': 'm2.mat.json'"},
    {"asset_move", "'asset': 'm2.mat.json', 'to': 'm$t.mat.json'"},
    {"asset_move", "'asset': 'p$t.prefab.json', 'to': 'p$t.prefab.json'", true},
    {"prefab_create", "'entity': $e, 'path': 'q$d$d.prefab.json', 'link': $b", true},
    {"prefab_instantiate", "'prefab': 'p$t.prefab.json', 'parent': $e, 'position': [$d, 1, 0]"},
    {"prefab_instantiate", "'prefab': 'p$t.prefab.json', 'yaw': $d"},
    {"prefab_revert", "'entity': $m, 'all': $b"},
    {"prefab_apply", "'entity': $m", true},
    {"prefab_unpack", "'entity': $m"},
    {"prefab_relink", "'prefab': 'p$t.prefab.json', 'max_overrides': $d$d"},
};

void prepare_random_edits(bench *b)
{
    bench_clear(b);
    test_write_file(b->folder, "rock.png", "");
    test_write_file(b->folder, "shard.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    call_tool(b, "scene_new", "{}");
    call_tool(b, "material_create", "{'path': 'm0.mat.json'}");
    call_tool(b, "material_create", "{'path': 'm1.mat.json', 'metallic': 1}");
    call_tool(b, "material_assign", "{'entities': ['Cube'], 'material': 'm0.mat.json'}");
    call_tool(b, "material_assign", "{'entities': ['Ground'], 'material': 'm1.mat.json'}");
    call_tool(b, "entity_create", "{'name': 'Lamp', 'mesh': 'cylinder', 'position': [2, 3, 0]}");
    call_tool(b, "entity_create", "{'name': 'Shade', 'parent': 'Lamp', 'mesh': 'cone'}");
    call_tool(b, "entity_create", "{'name': 'Bulb', 'parent': 'Shade', 'components': {'light': {}}}");
    test_write_file(b->folder, "s0.wander", "var n = 0");
    call_tool(b, "behavior_set", "{'entity': 'Lamp', 'name': 'B0', 'path': 's0.wander'}");
    call_tool(b, "behavior_set", "{'entity': 'Bulb', 'name': 'B0', 'source': 'var n = 0'}");
    call_tool(b, "prefab_create", "{'entity': 'Shade', 'path': 'p1.prefab.json', 'link': false}");
    call_tool(b, "prefab_create", "{'entity': 'Lamp', 'path': 'p0.prefab.json'}");
    call_tool(b, "prefab_instantiate", "{'prefab': 'p1.prefab.json'}");
    call_tool(b, "prefab_unpack", "{'entity': %u}",
              (unsigned)b->workspace->scene->next_id - 1); /* to relink */
    call_tool(b, "scene_save", "{'path': 'main.sky.json'}");
    call_tool(b, "scene_load", "{'path': 'main.sky.json'}");
}

static unsigned roll(sky_random *dice, uint64_t sides)
{
    return (unsigned)(sky_random_next(dice) % sides);
}

/* Mostly one that is still there. */
static unsigned any_id(const sky_scene *scene, sky_random *dice, bool in_prefab)
{
    unsigned id = 1;
    for (int tries = in_prefab ? 20 : 3; tries > 0; tries--) {
        id = 1 + roll(dice, scene->next_id);
        const sky_entity *entity = sky_scene_get(scene, id);
        if (entity && (!in_prefab || entity->prefab.instance))
            break;
    }
    return id;
}

static const char *put_random_edit(sky_buf *out, const sky_scene *scene, random_editor *editor)
{
    sky_random *dice = &editor->dice;
    const edit_form *form;
    do
        form = &forms[roll(dice, SKY_COUNT(forms))];
    while (form->writes_prefab && !editor->writes_prefabs);

    sky_buf_printf(out, "{'tool': '%s', 'args': {", form->tool);
    for (const char *c = form->args; *c; c++) {
        if (*c != '$' || *++c == '$')
            sky_buf_put(out, *c);
        else if (*c == 'b')
            sky_buf_puts(out, roll(dice, 2) ? "true" : "false");
        else if (*c == 'd' || *c == 't')
            sky_buf_printf(out, "%u", *c == 'd' ? 1 + roll(dice, 9) : roll(dice, 3));
        else
            sky_buf_printf(out, "%u", any_id(scene, dice, *c == 'm'));
    }
    sky_buf_puts(out, "}}");
    return form->tool;
}

const char *edit_at_random(bench *b, random_editor *editor)
{
    sky_buf calls = {0};
    const char *tool = put_random_edit(&calls, b->workspace->scene, editor);
    bool in_batch = roll(&editor->dice, 4) == 0;
    for (int i = 0; in_batch && i < 2; i++) {
        sky_buf_put(&calls, ',');
        put_random_edit(&calls, b->workspace->scene, editor);
    }
    char *before = saved_text(b);
    bool ok = in_batch ? attempt(b, "batch", "{'operations': [%s]}", calls.data)
                       : attempt(b, "tool_call", "%s", calls.data);
    if (!ok)
        assert_saves_as(b, before);
    free(before);
    sky_buf_free(&calls);
    return !ok ? NULL : in_batch ? "batch" : tool;
}
