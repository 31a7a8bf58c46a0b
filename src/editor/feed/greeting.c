#include "editor/state.h"
#include "editor/weave/weave.h"
#include "scene/record.h"

static const char *const type_names[] = {
    [SKY_FIELD_FLOAT] = "float", [SKY_FIELD_INT] = "int",       [SKY_FIELD_BOOL] = "bool",
    [SKY_FIELD_ENUM] = "enum",   [SKY_FIELD_STRING] = "string", [SKY_FIELD_VEC2] = "vec2",
    [SKY_FIELD_VEC3] = "vec3",   [SKY_FIELD_VEC4] = "vec4",     [SKY_FIELD_COLOR] = "color",
    [SKY_FIELD_LINK] = "link",   [SKY_FIELD_JSON] = "json",
};

/* Its schema, in which each field also has the `kind` that chooses its control. */
static sky_json *form_of(sky_arena *arena, const sky_component_def *def)
{
    sky_json *schema = sky_component_schema(arena, def);
    const sky_field *field = def->fields;
    SKY_JSON_EACH(property, sky_json_get(schema, "properties"))
        sky_json_add(property, "kind", sky_json_text(arena, type_names[field++->type]));
    return schema;
}

/* Those of opening the scene, for as long as they can be true. */
static sky_json *first_warnings(sky_arena *arena, const sky_editor *editor)
{
    const sky_mcp_server *server = editor->agents ? &editor->agents->server : NULL;
    const sky_json *warnings = server && server->opened.revision == editor->workspace->revision
                                   ? sky_json_get(server->opened.result.json, "warnings")
                                   : NULL;
    return warnings ? sky_json_copy(arena, warnings) : sky_json_array(arena);
}

void sky_feed_greet(sky_editor *editor, sky_page *page)
{
    const sky_workspace *workspace = editor->workspace;
    sky_arena arena = {0};
    sky_json *hello = sky_news(&arena, "hello");
    sky_json_add(hello, "version", sky_json_text(&arena, SKY_VERSION));
    sky_json_add(hello, "project", sky_json_text(&arena, workspace->project.root));
    sky_json *components = sky_json_add(hello, "components", sky_json_object(&arena));
    for (size_t i = 0; i < workspace->components->count; i++) {
        const sky_component_def *def = workspace->components->defs[i];
        sky_json_add(components, def->name, form_of(&arena, def));
    }
    sky_json_add(hello, "environment", form_of(&arena, &sky_environment_def));
    sky_json *primitives = sky_json_add(hello, "primitives", sky_json_array(&arena));
    for (const char *const *name = sky_primitive_names; *name; name++)
        sky_json_push(primitives, sky_json_text(&arena, *name));
    sky_json_add(hello, "weave", sky_weave_settings_json(&arena));
    sky_json_add(hello, "warnings", first_warnings(&arena, editor));
    sky_page_send(page, hello, &arena);
    sky_arena_free(&arena);
}
