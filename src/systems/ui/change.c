#include "systems/ui/change.h"

#include "base/utf8.h"

static sky_ui_element *edit(sky_scene *scene, const sky_ui_node *node, sky_error *err)
{
    return sky_entity_edit_component(scene, node->entity, &sky_ui_def, err);
}

bool sky_ui_set_value(sky_scene *scene, const sky_ui_node *node, float value, sky_error *err)
{
    sky_ui_element *element = edit(scene, node, err);
    if (element)
        element->value = value;
    return element;
}

bool sky_ui_flip(sky_scene *scene, const sky_ui_node *node, sky_error *err)
{
    return node->element->widget != SKY_UI_TOGGLE ||
           sky_ui_set_value(scene, node, sky_ui_is_on(node->element) ? 0 : 1, err);
}

bool sky_ui_scroll_to(sky_scene *scene, const sky_ui_node *node, float pixels, sky_error *err)
{
    sky_ui_element *element = edit(scene, node, err);
    if (element)
        element->scroll = pixels > 0 ? fminf(pixels, node->max_scroll) : 0;
    return element;
}

bool sky_ui_drag(sky_scene *scene, const sky_ui_node *node, const float point[SKY_UI_AXES], float grip,
                 sky_error *err)
{
    const sky_ui_track t = sky_ui_track_of(node);
    const bool is_slider = node->element->widget == SKY_UI_SLIDER;
    if (t.travel == 0)
        return true;
    const float fraction =
        (point[t.axis] - t.first - (is_slider ? t.knob.size[t.axis] / 2 : grip)) / t.travel;
    return is_slider ? sky_ui_set_value(scene, node, sky_ui_value_at(node->element, fraction), err)
                     : sky_ui_scroll_to(scene, node, fraction * node->max_scroll, err);
}

bool sky_ui_splice(sky_scene *scene, const sky_ui_node *node, size_t from, size_t to, sky_str typed,
                   sky_error *err)
{
    const sky_str old = sky_string_str(node->element->text);
    const size_t kept = old.size - (to - from);
    typed = sky_utf8_truncate(typed, SKY_UI_LONGEST_INPUT - SKY_MIN(kept, SKY_UI_LONGEST_INPUT));
    sky_buf text = {0};
    sky_buf_append(&text, sky_str_slice(old, 0, from));
    for (size_t i = 0; i < typed.size; i++)
        if ((unsigned char)typed.data[i] >= ' ' && typed.data[i] != '\x7f')
            sky_buf_put(&text, typed.data[i]);
    sky_buf_append(&text, sky_str_slice(old, to, old.size));

    sky_ui_element *element = !text.failed || sky_fail_memory(err) ? edit(scene, node, err) : NULL;
    const bool ok =
        element && sky_field_set_text(scene->heap, sky_field_find(&sky_ui_def, sky_str_of("text")), element,
                                      sky_buf_str(&text), err);
    sky_buf_free(&text);
    return ok;
}

const sky_ui_node *sky_ui_scroll_around(const sky_ui_node *node)
{
    while (node && node->max_scroll == 0)
        node = node->parent;
    return node;
}
