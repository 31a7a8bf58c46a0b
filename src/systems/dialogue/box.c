#include "systems/dialogue/box.h"

#include "assets/catalog.h"
#include "base/utf8.h"
#include "systems/ui/parts.h"

/* Lengths are in pixels of a viewport of the usual size. */
enum {
    WIDEST = 1400,
    MARGIN = 36,
    PORTRAIT_SIDE = 184,
    LEAST_HEIGHT = 132,
    NARROWEST_OPTION = 380,
    GAP = 12
};
enum { FIT_HEIGHT = 1 << SKY_UI_Y, FIT_BOTH = FIT_HEIGHT | 1 << SKY_UI_X, MOST_SHRINKS = 16 };
enum { BOTTOM = 7, BOTTOM_RIGHT = 8 }; /* among the anchors */

#define LEAST_SCALE 0.45f /* in a smaller window the text keeps its size, as long as it fits */
#define MOST_COVERED 0.9f /* of the viewport's height */

static bool has_something_to_show(const sky_talker *talker, const sky_dialogue *data)
{
    return data && data->running && data->ui == SKY_DIALOGUE_BOXED && talker->talk.at &&
           (!sky_talker_waits(talker) || sky_string_str(data->line).size > 0);
}

sky_shown_talk sky_box_talk(sky_scene *scene, const sky_talkers *talkers, sky_pace pace)
{
    sky_shown_talk shown = {0};
    for (size_t i = 0; i < talkers->all.count; i++) {
        sky_talker *talker = &talkers->all.items[i];
        if (!sky_is_talking(talker) || (shown.talker && talker->turn < shown.talker->turn))
            continue;
        sky_entity *entity = sky_scene_get(scene, talker->entity);
        if (!has_something_to_show(talker, sky_dialogue_of(entity)) || !entity->active)
            continue;
        const sky_process_rules rules = sky_process_rules_of(entity);
        shown = (sky_shown_talk){talker, entity, sky_dialogue_of(entity),
                                 sky_entity_runs(scene, entity, &rules, pace)};
    }
    return shown;
}

/* Elements. After a failure they are NULL, and so are all that would have been their descendants. */

typedef struct part {
    const char *name, *style;
    sky_str text, image;
    sky_ui_element element; /* without its strings */
} part;

static bool set_text(sky_box *box, const sky_component_def *def, void *data, const char *field, sky_str text)
{
    return text.size == 0 ||
           sky_field_set_text(&box->heap, sky_field_find(def, sky_str_of(field)), data, text, &box->fault);
}

static sky_entity *add(sky_box *box, sky_entity *parent, part p)
{
    sky_scene *scene = box->tree.scene;
    sky_entity *entity = parent ? sky_entity_create(scene, sky_str_of(p.name), &box->fault) : NULL;
    sky_ui_element *element = entity && sky_entity_set_parent(scene, entity, parent, &box->fault)
                                  ? sky_entity_edit_component(scene, entity, &sky_ui_def, &box->fault)
                                  : NULL;
    if (!element)
        return NULL;
    p.element.style_overrides = element->style_overrides;
    p.element.visible = p.element.interactable = true;
    *element = p.element;
    return set_text(box, &sky_ui_def, element, "style", sky_str_of(p.style)) &&
                   set_text(box, &sky_ui_def, element, "text", p.text) &&
                   set_text(box, &sky_ui_def, element, "image", p.image)
               ? entity
               : NULL;
}

static void add_option(sky_box *box, size_t index, sky_str text, bool is_highlighted)
{
    sky_arena *arena = box->tree.reader.arena;
    sky_entity *button = add(
        box, box->options,
        (part){sky_arena_printf(arena, "Choice%zu", index + 1), "dialogue_choice",
               .element = {
                   .widget = SKY_UI_BUTTON, .layout = SKY_UI_ROW, .align = SKY_UI_CENTER, .fit = FIT_BOTH}});
    add(box, button,
        (part){"ChoiceKey", "dialogue_key",
               sky_str_of(index < 9 ? sky_arena_printf(arena, "%zu", index + 1) : ""),
               .element = {.widget = SKY_UI_TEXT, .size = {34, 0, 0}, .fit = FIT_HEIGHT}});
    add(box, button,
        (part){"ChoiceText", .text = text, .element = {.widget = SKY_UI_TEXT, .flex = 1, .fit = FIT_BOTH}});
    if (button && is_highlighted)
        box->states.hovered = box->states.focused = button->id;
}

/* They stand above the line, which then stays where it is when they come. */
static void add_options(sky_box *box, sky_shown_talk talk)
{
    const size_t count = talk.talker->talk.offered_count;
    const sky_json *text =
        sky_json_first(sky_field_parse_json(box->tree.reader.arena, sky_string_str(talk.data->choices)));
    sky_entity *side = add(box, box->stack,
                           (part){"ChoiceSide", .element = {.widget = SKY_UI_SPACER,
                                                            .layout = SKY_UI_COLUMN,
                                                            .align = SKY_UI_END,
                                                            .fit = FIT_HEIGHT}});
    sky_entity *panel =
        add(box, side,
            (part){"Choices", "dialogue_box dialogue_choices",
                   .element = {.layout = SKY_UI_COLUMN, .align = SKY_UI_SPREAD, .fit = FIT_BOTH}});
    add(box, panel,
        (part){"ChoiceRoom", .element = {.widget = SKY_UI_SPACER, .size = {NARROWEST_OPTION, 0, 0}}});
    box->options = add(box, panel,
                       (part){"ChoiceGrid", .element = {.widget = SKY_UI_SPACER,
                                                        .layout = SKY_UI_GRID,
                                                        .columns = (int32_t)sky_box_columns(count),
                                                        .align = SKY_UI_SPREAD,
                                                        .gap = GAP,
                                                        .fit = FIT_BOTH}});
    for (size_t i = 0; i < count; i++, text = text ? text->next : NULL)
        add_option(box, i, sky_json_str(text), talk.talker->highlight == i + 1);
}

static sky_str portrait_tag(sky_arena *arena, const sky_dialogue *data)
{
    return sky_json_str(sky_json_get(sky_field_parse_json(arena, sky_string_str(data->tags)), "portrait"));
}

/* Its frame is there without the image too, so that no click depends on a file. */
static void add_portrait(sky_box *box, sky_entity *panel, sky_str speaker, sky_str image)
{
    const sky_str initial = sky_str_slice(speaker, 0, image.size > 0 ? 0 : sky_utf8_offset(speaker, 1));
    add(box, panel,
        (part){"Portrait",
               "dialogue_portrait",
               initial,
               image,
               {.widget = SKY_UI_IMAGE, .size = {PORTRAIT_SIDE, PORTRAIT_SIDE, 0}, .margin = {.y = 28}}});
}

static void add_speech(sky_box *box, sky_shown_talk talk, sky_str portrait)
{
    const sky_talker *talker = talk.talker;
    const sky_str speaker = sky_string_str(talk.data->speaker);
    sky_entity *panel =
        add(box, box->stack,
            (part){"DialogueBox", "dialogue_box", .element = {.layout = SKY_UI_ROW, .fit = FIT_HEIGHT}});
    add(box, panel,
        (part){"DialogueRoom", .element = {.widget = SKY_UI_SPACER, .size = {0, LEAST_HEIGHT, 0}}});
    if (portrait_tag(box->tree.reader.arena, talk.data).size > 0)
        add_portrait(box, panel, speaker, portrait);
    sky_entity *body = add(box, panel,
                           (part){"DialogueBody", .element = {.widget = SKY_UI_SPACER,
                                                              .layout = SKY_UI_COLUMN,
                                                              .align = SKY_UI_SPREAD,
                                                              .margin = {.y = 28},
                                                              .gap = 8,
                                                              .flex = 1,
                                                              .fit = FIT_HEIGHT}});
    if (speaker.size > 0)
        add(box, body,
            (part){"Speaker", "dialogue_name", speaker,
                   .element = {.widget = SKY_UI_TEXT, .fit = FIT_HEIGHT}});
    box->line = add(box, body,
                    (part){"Line", "dialogue_text", sky_string_str(talk.data->line),
                           .element = {.widget = SKY_UI_TEXT, .fit = FIT_HEIGHT}});
    if (!talker->is_typing && talker->talk.at->kind == SKY_DO_LINE)
        add(box, panel,
            (part){"Hint", "dialogue_hint", sky_str_of("▼"),
                   .element = {.widget = SKY_UI_TEXT,
                               .anchor = BOTTOM_RIGHT,
                               .position = {4, 8, 0},
                               .fit = FIT_BOTH,
                               .ignore_layout = true}});
}

/* The canvas */

/* The one that is named Dialogue, or else the first on the screen; or NULL. */
static const sky_ui_canvas *canvas_to_match(sky_scene *game)
{
    const sky_entity_list canvases = sky_scene_with_component(game, &sky_ui_canvas_def);
    const sky_ui_canvas *first = NULL;
    for (size_t i = 0; i < canvases.count; i++) {
        const sky_ui_canvas *canvas = sky_entity_component(canvases.items[i], &sky_ui_canvas_def);
        if (sky_str_is(sky_string_str(canvases.items[i]->name), "Dialogue"))
            return canvas;
        if (!first && canvas->mode == SKY_UI_ON_SCREEN)
            first = canvas;
    }
    return first;
}

/* A talk that is held lies under everything, so that a pause menu covers it. */
static bool add_canvas(sky_box *box, sky_scene *game, bool runs)
{
    sky_scene *scene = box->tree.scene;
    const sky_ui_canvas *model = canvas_to_match(game);
    box->canvas = sky_entity_create(scene, sky_str_of("Dialogue"), &box->fault);
    sky_ui_canvas *canvas =
        box->canvas ? sky_entity_edit_component(scene, box->canvas, &sky_ui_canvas_def, &box->fault) : NULL;
    if (!canvas)
        return false;
    canvas->sort_order = runs ? SKY_BOX_SORT_ORDER : INT32_MIN;
    canvas->match = 0;
    canvas->theme = model ? model->theme : SKY_UI_DARK;
    return set_text(box, &sky_ui_canvas_def, canvas, "styleSheet",
                    sky_string_str(model ? model->style_sheet : NULL));
}

/* `width` is in the viewport's pixels. */
static bool lay_out(sky_box *box, float scale, float width)
{
    sky_ui_canvas *canvas =
        sky_entity_edit_component(box->tree.scene, box->canvas, &sky_ui_canvas_def, &box->fault);
    sky_ui_element *stack = sky_entity_edit_component(box->tree.scene, box->stack, &sky_ui_def, &box->fault);
    if (!canvas || !stack)
        return false;
    canvas->reference_resolution =
        (sky_vec3){(float)box->tree.viewport.width / scale, (float)box->tree.viewport.height / scale, 0};
    stack->size.x = width / scale;
    return sky_ui_tree_build(&box->tree);
}

/* It grows with its text, and when that would not fit, all of it is drawn smaller. Nothing is ever cut off.
 */
static bool fit_viewport(sky_box *box)
{
    const float width = (float)box->tree.viewport.width, height = (float)box->tree.viewport.height;
    const float usual =
        fminf(sqrtf(width / SKY_USUAL_WIDTH * height / SKY_USUAL_HEIGHT), 1.2f * height / SKY_USUAL_HEIGHT);
    float scale = fminf(fmaxf(usual, LEAST_SCALE), width / (2 * NARROWEST_OPTION));
    const float box_width = fminf(WIDEST * scale, width - 2 * MARGIN * fminf(usual, scale));
    for (int i = 0; lay_out(box, scale, box_width); i++) {
        const float covered =
            (sky_ui_node_of(&box->tree, box->stack->id)->box.size[SKY_UI_Y] + MARGIN) * scale / height;
        if (covered <= MOST_COVERED || i == MOST_SHRINKS)
            return true;
        scale *= SKY_CLAMP(sqrtf(MOST_COVERED / covered), 0.5f, 0.95f);
    }
    return false;
}

bool sky_box_build(sky_box *box, sky_scene *game, sky_shown_talk talk, sky_str portrait)
{
    box->tree.scene = sky_scene_create(&box->heap, game->components);
    box->tree.state = &box->states;
    if (!box->tree.scene || !add_canvas(box, game, talk.runs))
        return false;
    box->stack = add(box, box->canvas,
                     (part){"DialogueStack", .element = {.widget = SKY_UI_SPACER,
                                                         .anchor = BOTTOM,
                                                         .margin = {.z = MARGIN},
                                                         .layout = SKY_UI_COLUMN,
                                                         .align = SKY_UI_SPREAD,
                                                         .gap = GAP,
                                                         .fit = FIT_HEIGHT}});
    const bool offers = talk.talker->talk.offered_count > 0;
    if (offers)
        add_options(box, talk);
    if (!offers || sky_string_str(talk.data->line).size > 0)
        add_speech(box, talk, portrait);
    return !box->fault.code && fit_viewport(box);
}

void sky_box_free(sky_box *box)
{
    sky_scene_destroy(box->tree.scene);
    sky_heap_free(&box->heap);
}

/* Pictures */

/* Empty for none, and for one that is missing, which is warned of. */
static sky_str find_portrait(sky_sketch *sketch, sky_shown_talk talk)
{
    const sky_str tag = portrait_tag(&sketch->arena, talk.data),
                  folder = sky_string_str(talk.data->portraits);
    if (tag.size == 0 || !sketch->scene->project)
        return sky_str_of("");
    const bool has_ending = sky_asset_type_of(tag) == SKY_ASSET_TEXTURE || memchr(tag.data, '#', tag.size);
    const sky_str path =
        sky_str_of(sky_arena_printf(&sketch->arena, "%.*s%s%.*s%s", SKY_STR_ARG(folder),
                                    folder.size > 0 && folder.data[folder.size - 1] != '/' ? "/" : "",
                                    SKY_STR_ARG(tag), has_ending ? "" : ".png"));
    sky_cutout image;
    sky_error fault;
    if (sky_cutout_find(sketch->scene->project, path, &image, &fault))
        return path;
    sky_sketch_warn(sketch, talk.entity, &fault);
    return sky_str_of("");
}

void sky_box_paint(sky_sketch *sketch, const void *state)
{
    if (!state || sketch->style.hides_ui)
        return;
    const sky_shown_talk talk = sky_box_talk(sketch->scene, state, sky_sim_clock(sketch->sim).in_force);
    if (!talk.talker)
        return;
    sky_box box = {{{&sketch->arena, sketch->scene->project, .warnings = sketch->warnings},
                    .viewport = {sketch->width, sketch->height}}};
    if (sky_box_build(&box, sketch->scene, talk, find_portrait(sketch, talk))) {
        const sky_str line = sky_string_str(talk.data->line);
        if (talk.talker->is_typing && box.line)
            sky_ui_node_of(&box.tree, box.line->id)->untyped =
                line.size - sky_rich_text_offset(line, (size_t)fmin(talk.talker->clock, (double)line.size));
        sky_ui_tree_paint(&box.tree, sketch);
    } else {
        sketch->failed = true;
    }
    sky_box_free(&box);
}
