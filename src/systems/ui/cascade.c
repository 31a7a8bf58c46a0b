/* Which rules style an element, and in what order. */
#include "base/suggest.h"
#include "render/shape.h"
#include "systems/ui/sheet.h"

/* Each member counts before the next. */
typedef struct sky_ui_match {
    unsigned layer;
    bool names_it;
    size_t last_class; /* the place among the element's classes, from 1; 0 for a rule that has none */
    size_t parts, place;
    const sky_ui_blocks *blocks;
} match;

static sky_str next_class(sky_str *classes)
{
    *classes = sky_str_trim(*classes);
    return sky_str_split(classes, " ");
}

/* From 1; 0 when it is not among them. */
static size_t place_of_class(sky_str classes, sky_str wanted)
{
    for (size_t place = 1; classes.size > 0; place++)
        if (sky_str_equal(next_class(&classes), wanted))
            return place;
    return 0;
}

static bool matches(const sky_ui_rule *rule, const sky_entity *entity, const sky_ui_element *element,
                    match *m)
{
    const char *widget = element ? sky_ui_widget_names[element->widget] : "canvas";
    if ((rule->widget.size > 0 && !sky_str_is(rule->widget, widget)) ||
        (rule->name.size > 0 && !sky_str_equal(rule->name, sky_string_str(entity->name))))
        return false;
    *m = (match){rule->layer, rule->name.size > 0, .parts = rule->widget.size > 0, .blocks = &rule->blocks};
    for (sky_str wanted = rule->classes; wanted.size > 0; m->parts++) {
        const size_t place =
            place_of_class(sky_string_str(element ? element->style : NULL), sky_str_split(&wanted, "."));
        if (place == 0)
            return false;
        m->last_class = SKY_MAX(m->last_class, place);
    }
    return true;
}

static int weakest_first(const void *left, const void *right)
{
    const match *a = left, *b = right;
    if (a->layer != b->layer)
        return SKY_COMPARE(a->layer, b->layer);
    if (a->names_it != b->names_it)
        return SKY_COMPARE(a->names_it, b->names_it);
    if (a->last_class != b->last_class)
        return SKY_COMPARE(a->last_class, b->last_class);
    return a->parts != b->parts ? SKY_COMPARE(a->parts, b->parts) : SKY_COMPARE(a->place, b->place);
}

/* Offers every class, or as many as come before `name`. */
static bool knows_class(const sky_ui_sheet *sheet, sky_str name, sky_suggestion *suggestion)
{
    SKY_EACH(rule, sheet->first) {
        for (sky_str rest = rule->classes; rest.size > 0;) {
            const sky_str known = sky_str_split(&rest, ".");
            if (sky_str_equal(known, name))
                return true;
            if (suggestion)
                sky_suggest_offer(suggestion, known);
        }
    }
    return false;
}

static void check_class(const sky_ui_reader *reader, const sky_ui_sheet *sheet, const sky_entity *entity,
                        sky_str name)
{
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    if (name.size == 0 || knows_class(sheet, name, NULL) || knows_class(sheet, name, &suggestion))
        return;
    sky_error fault;
    sky_error_set(&fault, SKY_ERR_NOT_FOUND, "ui.style: no rule has the class \"%.*s\"", SKY_STR_ARG(name));
    if (!sky_suggest_hint(&suggestion, &fault))
        sky_error_hint(&fault, "add a rule for it to the canvas's styleSheet");
    sky_ui_warn(reader, entity, &fault);
}

sky_ui_cascade sky_ui_cascade_of(const sky_ui_reader *reader, const sky_ui_sheet *sheet,
                                 const sky_entity *entity, const sky_ui_element *element)
{
    size_t count = 0;
    match m;
    SKY_EACH(rule, sheet->first)
        count += matches(rule, entity, element, &m);
    sky_ui_cascade cascade = {sky_arena_array(reader->arena, match, count + 1)};
    if (!cascade.matches)
        return cascade;
    SKY_EACH(rule, sheet->first) {
        if (matches(rule, entity, element, &m)) {
            m.place = cascade.count;
            cascade.matches[cascade.count++] = m;
        }
    }
    qsort(cascade.matches, cascade.count, sizeof m, weakest_first);
    if (!element)
        return cascade;
    cascade.overrides = sky_ui_overrides_read(reader, sheet, entity);
    for (sky_str classes = sky_string_str(element->style); reader->warnings && classes.size > 0;)
        check_class(reader, sheet, entity, next_class(&classes));
    return cascade;
}

static void apply(sky_ui_style *style, const sky_ui_blocks *blocks, unsigned states)
{
    if (blocks->always)
        sky_ui_style_apply(style, blocks->always, false);
    for (unsigned state = 0; state < SKY_UI_STATES; state++)
        if (states >> state & 1 && blocks->in_state[state])
            sky_ui_style_apply(style, blocks->in_state[state], true);
}

sky_ui_style sky_ui_cascade_resolve(const sky_ui_cascade *cascade, const sky_ui_style *parent,
                                    unsigned states)
{
    sky_ui_style style = sky_ui_style_begin(parent);
    style.checked = (float)(states >> SKY_UI_CHECKED & 1);
    for (size_t i = 0; i < cascade->count; i++)
        apply(&style, cascade->matches[i].blocks, states);
    apply(&style, &cascade->overrides, states);
    return style;
}
