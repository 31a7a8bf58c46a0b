/* Reading what a script, a tool or a saved game asks of a change of scene. */
#include "assets/catalog.h"
#include "systems/flow/state.h"
#include "tools/params.h"

enum { TICKS_A_SECOND = 60, USUAL_TICKS = 30 };

const char *const sky_transition_names[] = {"none", "fade", "crossfade", NULL};

#define DURATION_PARAM \
    { \
        "duration", SKY_ARG_NUMBER, "Seconds: of a fade each way. Default: as game.json has it, else 0.5.", \
            .max = SKY_LONGEST_TRANSITION \
    }
#define COLOR_PARAM \
    { \
        "color", SKY_ARG_ANY, "What a fade goes through. Default: black.", .mostly_text = true \
    }

static const sky_param transition_params[] = {
    {"kind", SKY_ARG_STRING, "", .choices = sky_transition_names},
    DURATION_PARAM,
    COLOR_PARAM,
    {0},
};

const sky_param sky_change_params[] = {
    SKY_SCENE_PARAM,
    {"transition", SKY_ARG_ANY,
     "none, fade, crossfade, or {kind, duration, color}. Default: game.json's sceneFlow.transition, else "
     "none.",
     .mostly_text = true},
    DURATION_PARAM,
    COLOR_PARAM,
    {"keep", SKY_ARG_STRING, "Names of entities to carry along this once.", .list = true},
    {"spawn_at", SKY_ARG_STRING, "An entity of the new scene, to which the carried player moves."},
    {"loading", SKY_ARG_STRING, "A scene to show meanwhile. Default: game.json's sceneFlow.loadingScene."},
    {"immediate", SKY_ARG_BOOL, "Change at once, without a transition, a loading scene or scene_unloading."},
    {0},
};

/* Transitions */

static bool read_color(sky_color *color, const sky_json *json, sky_error *err)
{
    if (!json || (json->kind == SKY_JSON_STRING && json->size == 0) ||
        sky_color_parse(sky_json_str(json), color))
        return true;
    float rgba[4] = {0, 0, 0, 1};
    size_t count = 0;
    SKY_JSON_EACH(item, json->kind == SKY_JSON_ARRAY && json->size <= 4 ? json : NULL) {
        if (item->kind == SKY_JSON_NUMBER)
            rgba[count++] = (float)SKY_CLAMP(item->number, 0, 1);
    }
    if (count < 3 || count < json->size) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "color is not a color");
        return sky_hint(err, "write \"#rrggbb\" or [r, g, b]");
    }
    *color = (sky_color){rgba[0], rgba[1], rgba[2], rgba[3]};
    return true;
}

/* From a checked object. */
static bool read_look(sky_transition *transition, const sky_json *json, sky_error *err)
{
    const sky_json *duration = sky_json_get(json, "duration");
    if (duration)
        transition->ticks = (uint32_t)fmax(round(duration->number * TICKS_A_SECOND), 1);
    return read_color(&transition->color, sky_json_get(json, "color"), err);
}

static bool read_kind(sky_transition *transition, sky_str name, sky_error *err)
{
    const size_t kind = sky_name_index(sky_transition_names, name);
    if (kind != SKY_NOT_FOUND)
        transition->kind = (sky_transition_kind)kind;
    else if (name.size > 0)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "transition cannot be \"%.*s\"", SKY_STR_ARG(name)) ||
               sky_hint_names(sky_transition_names, name, err);
    return true;
}

bool sky_transition_read(sky_transition *transition, const sky_json *json, sky_arena *arena, sky_error *err)
{
    if (!json || json->kind == SKY_JSON_STRING)
        return read_kind(transition, sky_json_str(json), err);
    const sky_json *checked = sky_check_json(arena, NULL, "transition", transition_params, json, err);
    return checked && read_kind(transition, sky_json_str(sky_json_get(checked, "kind")), err) &&
           read_look(transition, checked, err);
}

sky_json *sky_transition_json(sky_arena *arena, const sky_transition *transition)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "kind", sky_json_text(arena, sky_transition_names[transition->kind]));
    sky_json_add(json, "duration", sky_json_number(arena, (double)transition->ticks / TICKS_A_SECOND));
    sky_json_add(json, "color",
                 sky_color_is_hex(transition->color)
                     ? sky_json_text(arena, sky_color_hex(transition->color).text)
                     : sky_json_rgba(arena, transition->color));
    return json;
}

sky_transition sky_usual_transition(const sky_json *scene_flow)
{
    sky_transition transition = {SKY_NO_TRANSITION, USUAL_TICKS, {0, 0, 0, 1}};
    sky_arena arena = {0};
    sky_error ignored; /* the settings have been checked */
    sky_transition_read(&transition, sky_json_get(scene_flow, "transition"), &arena, &ignored);
    sky_arena_free(&arena);
    return transition;
}

/* Assets */

static bool is_worth_preloading(const sky_string *reference)
{
    const sky_asset_type type =
        sky_asset_type_of(sky_asset_reference_parse(sky_string_str(reference)).target);
    return type == SKY_ASSET_MESH || type == SKY_ASSET_TEXTURE || type == SKY_ASSET_AUDIO;
}

static bool list_fields(sky_scene_change *change, sky_index *seen, const sky_component_def *def,
                        const void *data)
{
    for (const sky_field *field = def->fields; field < def->fields + def->field_count; field++) {
        sky_string *text = field->type == SKY_FIELD_STRING ? SKY_FIELD_READ(sky_string *, field, data) : NULL;
        if (!text || sky_index_get(seen, sky_address_key(text)))
            continue;
        if (!sky_index_put(seen, sky_address_key(text), text) ||
            (is_worth_preloading(text) && !sky_array_push(&change->assets, text)))
            return false;
    }
    return true;
}

static bool list_assets(sky_scene_change *change)
{
    sky_index seen = {0};
    bool ok = list_fields(change, &seen, &sky_environment_def, &change->target.scene->environment);
    SKY_SCENE_EACH(entity, change->target.scene) {
        SKY_EACH(component, entity->components)
            ok = ok && list_fields(change, &seen, component->def, component->data);
    }
    sky_index_free(&seen);
    return ok;
}

/* The whole */

static bool open_loading_scene(sky_scene_change *change, sky_sim *sim, const sky_json *asked,
                               const sky_json *usual, sky_error *err)
{
    const sky_str name = sky_json_str(asked ? asked : usual);
    if (name.size == 0 || sky_source_open(&change->loading, sim, name, NULL, err))
        return true;
    sky_error_prefix(err, "%s: ", asked ? "loading" : "sceneFlow.loadingScene");
    return false;
}

static bool read_checked(sky_scene_change *change, sky_sim *sim, const sky_json *request, sky_arena *arena,
                         sky_error *err)
{
    const sky_json *usual = sky_json_get(sky_flow_settings(sim, err), "sceneFlow");
    const sky_json *per_tick = sky_json_get(usual, "preloadPerTick");
    change->per_tick = per_tick ? (size_t)fmin(per_tick->number, UINT32_MAX) : SKY_USUAL_PRELOADS;
    change->transition = sky_usual_transition(usual);
    if (!sky_transition_read(&change->transition, sky_json_get(request, "transition"), arena, err) ||
        !read_look(&change->transition, request, err) ||
        !open_loading_scene(change, sim, sky_json_get(request, "loading"),
                            sky_json_get(usual, "loadingScene"), err))
        return false;
    sky_buf text = {0};
    sky_json_write(&text, request);
    change->request = text.failed ? NULL : sky_str_copy(sky_buf_str(&text));
    sky_buf_free(&text);
    return (change->request && list_assets(change)) || sky_fail_memory(err);
}

bool sky_change_read(sky_scene_change *change, sky_sim *sim, const sky_json *request, sky_error *err)
{
    sky_arena arena = {0};
    const sky_json *checked = sky_check_json(&arena, NULL, "options", sky_change_params, request, err);
    const bool ok =
        checked &&
        sky_source_open(&change->target, sim, sky_json_str(sky_json_get(checked, "scene")), NULL, err) &&
        read_checked(change, sim, checked, &arena, err);
    sky_arena_free(&arena);
    return ok;
}
