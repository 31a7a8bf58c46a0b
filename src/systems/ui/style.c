#include "systems/ui/style.h"

#include "base/suggest.h"
#include "scene/field.h"

typedef enum kind { NUMBER, PAIR, FOUR, COLOR, FLAG, CHOICE, TEXT } kind;

static const size_t sizes[] = {
    [NUMBER] = sizeof(float),    [PAIR] = sizeof(float[2]), [FOUR] = sizeof(sky_vec4),
    [COLOR] = sizeof(sky_color), [FLAG] = sizeof(bool),     [CHOICE] = sizeof(int32_t),
    [TEXT] = sizeof(sky_str)};

enum {
    INHERITED = 1 << 0,
    GLIDES = 1 << 1, /* in a transition */
    SIGNED = 1 << 2,
};

typedef struct property {
    const char *name;
    size_t offset;
    kind kind;
    unsigned traits;
    const char *const *choices;
} property;

#define PROPERTY(name, member, ...) \
    { \
        name, offsetof(sky_ui_style, member), __VA_ARGS__ \
    }
#define LONGEST 1e5

enum { BACKGROUND };

static const property properties[] = {
    [BACKGROUND] = PROPERTY("background", background, COLOR, GLIDES),
    PROPERTY("background2", background2, COLOR, GLIDES),
    PROPERTY("highlight", highlight, COLOR, GLIDES),
    PROPERTY("backgroundImage", background_image, TEXT),
    PROPERTY("slice", slice, FOUR),
    PROPERTY("imageTint", image_tint, COLOR, GLIDES),
    PROPERTY("imageFit", image_fit, CHOICE, SKY_CHOICES("stretch", "contain", "cover")),
    PROPERTY("radius", radius, FOUR, GLIDES),
    PROPERTY("borderWidth", border_width, NUMBER, GLIDES),
    PROPERTY("borderColor", border_color, COLOR, GLIDES),
    PROPERTY("shadowColor", shadow_color, COLOR, GLIDES),
    PROPERTY("shadowOffset", shadow_offset, PAIR, GLIDES | SIGNED),
    PROPERTY("shadowBlur", shadow_blur, NUMBER, GLIDES),
    PROPERTY("opacity", opacity, NUMBER, GLIDES),
    PROPERTY("padding", padding, FOUR),
    PROPERTY("font", font, TEXT, INHERITED),
    PROPERTY("fontSize", font_size, NUMBER, INHERITED),
    PROPERTY("color", color, COLOR, INHERITED | GLIDES),
    PROPERTY("textAlign", text_align, CHOICE, INHERITED, SKY_CHOICES("left", "center", "right", "justify")),
    PROPERTY("verticalAlign", vertical_align, CHOICE, INHERITED, SKY_CHOICES("top", "middle", "bottom")),
    PROPERTY("bold", bold, FLAG, INHERITED),
    PROPERTY("italic", italic, FLAG, INHERITED),
    PROPERTY("lineSpacing", line_spacing, NUMBER, INHERITED),
    PROPERTY("letterSpacing", letter_spacing, NUMBER, INHERITED | SIGNED),
    PROPERTY("textTransform", text_transform, CHOICE, INHERITED,
             SKY_CHOICES("none", "uppercase", "lowercase")),
    PROPERTY("textOutline", text_outline, NUMBER, INHERITED),
    PROPERTY("textOutlineColor", text_outline_color, COLOR, INHERITED | GLIDES),
    PROPERTY("textShadowColor", text_shadow_color, COLOR, INHERITED | GLIDES),
    PROPERTY("textShadowOffset", text_shadow_offset, PAIR, INHERITED | GLIDES | SIGNED),
    PROPERTY("accent", accent, COLOR, INHERITED | GLIDES),
    PROPERTY("track", track, COLOR, INHERITED | GLIDES),
    PROPERTY("knob", knob, COLOR, INHERITED | GLIDES),
    PROPERTY("trackHeight", track_height, NUMBER),
    PROPERTY("knobSize", knob_size, NUMBER),
    PROPERTY("placeholderColor", placeholder_color, COLOR, INHERITED | GLIDES),
    PROPERTY("transition", transition, NUMBER),
};

static_assert(SKY_COUNT(properties) <= 64, "a block has a bit for each");

static const property *const past_last = properties + SKY_COUNT(properties);

static uint64_t bit_of(const property *p)
{
    return UINT64_C(1) << (p - properties);
}

static const property *find(sky_str name)
{
    for (const property *p = properties; p < past_last; p++)
        if (sky_str_is(name, p->name))
            return p;
    return NULL;
}

bool sky_ui_is_property(sky_str name)
{
    return find(name);
}

void sky_ui_suggest_properties(sky_suggestion *suggestion)
{
    for (const property *p = properties; p < past_last; p++)
        sky_suggest_offer(suggestion, sky_str_of(p->name));
}

sky_json *sky_ui_style_schema(sky_arena *arena)
{
    static const char *const forms[] = {
        [NUMBER] = "styleNumber", [PAIR] = "styleNumbers", [FOUR] = "styleNumbers", [COLOR] = "styleColor",
        [FLAG] = "styleFlag",     [CHOICE] = "styleText",  [TEXT] = "styleText"};
    sky_json *all = sky_json_object(arena);
    for (const property *p = properties; p < past_last; p++) {
        sky_json *schema = sky_json_add(all, p->name, sky_json_object(arena));
        sky_json_add(schema, "$ref", sky_json_text(arena, forms[p->kind]));
        sky_json *examples = p->choices ? sky_json_add(schema, "examples", sky_json_array(arena)) : NULL;
        for (size_t i = 0; p->choices && p->choices[i]; i++)
            sky_json_push(examples, sky_json_text(arena, p->choices[i]));
    }
    return all;
}

/* Reading */

/* One number, or a list of up to `most`. Gives how many there were: 0 when one is unfit. */
static size_t read_numbers(const property *p, const sky_json *json, float *numbers, size_t most)
{
    const bool is_list = json->kind == SKY_JSON_ARRAY && most > 1;
    const size_t count = is_list ? json->size : 1;
    for (size_t i = 0; i < count; i++) {
        const sky_json *item = is_list ? sky_json_at(json, i) : json;
        if (i == most || item->kind != SKY_JSON_NUMBER || fabs(item->number) > LONGEST ||
            (item->number < 0 && !(p->traits & SIGNED)))
            return 0;
        numbers[i] = (float)item->number;
    }
    return count;
}

static bool read_lengths(const property *p, const sky_json *json, sky_ui_style *style, sky_error *err)
{
    static const char *const forms[] = {
        [NUMBER] = "a number", [PAIR] = "[x, y]", [FOUR] = "a number, or a list of up to four"};
    float numbers[4];
    const size_t count = read_numbers(p, json, numbers, sizes[p->kind] / sizeof(float));
    if (count == 0)
        return sky_hint(err, "write %s, %s to 100000", forms[p->kind], p->traits & SIGNED ? "up" : "from 0");
    const sky_vec4 four = sky_vec4_spread(numbers, count);
    memcpy((char *)style + p->offset, &four, sizes[p->kind]);
    return true;
}

static bool read_color(const property *p, const sky_json *json, sky_color *color, sky_error *err)
{
    const sky_str text = sky_json_str(json);
    const bool is_clear = sky_str_is(text, "transparent") || sky_str_is(text, "none");
    float rgba[4] = {0, 0, 0, is_clear ? 0 : 1};
    if (is_clear || read_numbers(p, json, rgba, 4) >= 3) {
        *color = (sky_color){rgba[0], rgba[1], rgba[2], rgba[3]};
        return true;
    }
    return sky_color_parse(text, color) ||
           sky_hint(err, "write \"#rrggbb\", \"#rrggbbaa\", [r, g, b, a] or \"transparent\"");
}

static bool read_choice(const property *p, sky_str word, int32_t *choice, sky_error *err)
{
    static const char *const synonyms[][2] = {
        {"center", "middle"}, {"fill", "stretch"}, {"upper", "uppercase"}, {"lower", "lowercase"}};
    size_t place = sky_name_index(p->choices, word);
    for (size_t i = 0; i < SKY_COUNT(synonyms) && place == SKY_NOT_FOUND; i++)
        if (sky_str_is(word, synonyms[i][0]))
            place = sky_name_index(p->choices, sky_str_of(synonyms[i][1]));
    if (place == SKY_NOT_FOUND)
        return sky_hint_names(p->choices, word, err);
    *choice = (int32_t)place;
    return true;
}

/* A failure changes nothing, and gives `err` only its hint. */
static bool read_value(const property *p, const sky_json *json, sky_ui_style *style, sky_error *err)
{
    switch (p->kind) {
    case COLOR:
        return read_color(p, json, &SKY_FIELD_PLACE(sky_color, p, style), err);
    case CHOICE:
        return read_choice(p, sky_json_str(json), &SKY_FIELD_PLACE(int32_t, p, style), err);
    case FLAG:
        if (json->kind != SKY_JSON_BOOL)
            return sky_hint(err, "write true or false");
        SKY_FIELD_PLACE(bool, p, style) = json->boolean;
        return true;
    case TEXT:
        if (json->kind != SKY_JSON_STRING)
            return sky_hint(err, "write a string");
        SKY_FIELD_PLACE(sky_str, p, style) = sky_json_str(json);
        return true;
    default:
        return read_lengths(p, json, style, err);
    }
}

static bool fail_name(sky_str name, sky_error *err)
{
    static const char *const from_css[][2] = {
        {"borderRadius", "radius"}, {"backgroundColor", "background"}, {"fontFamily", "font"},
        {"fontWeight", "bold"},     {"lineHeight", "lineSpacing"},     {"boxShadow", "shadowColor"}};
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    sky_ui_suggest_properties(&suggestion);
    for (size_t i = 0; i < SKY_COUNT(from_css); i++)
        if (sky_str_is(name, from_css[i][0]))
            suggestion.best = sky_str_of(from_css[i][1]);
    sky_error_set(err, SKY_ERR_UNKNOWN_FIELD, "there is no style property \"%.*s\"", SKY_STR_ARG(name));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "ui_inspect with an element lists them");
    return false;
}

bool sky_ui_block_read(sky_ui_block *block, sky_str name, const sky_json *value, sky_error *err)
{
    const property *p = find(name);
    if (!p)
        return fail_name(name, err);
    if (read_value(p, value, &block->values, err)) {
        block->given |= bit_of(p);
        return true;
    }
    const sky_error advice = *err;
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "%s has a value that it cannot take", p->name);
    return sky_hint(err, "%s", advice.hint);
}

/* The cascade */

static void copy(const property *p, sky_ui_style *to, const sky_ui_style *from)
{
    memcpy((char *)to + p->offset, (const char *)from + p->offset, sizes[p->kind]);
}

sky_ui_style sky_ui_style_begin(const sky_ui_style *parent)
{
    sky_ui_style style = {.background_image = {""},
                          .image_tint = {1, 1, 1, 1},
                          .opacity = 1,
                          .font = {""},
                          .line_spacing = 1,
                          .text_outline_color = {0, 0, 0, 1},
                          .text_shadow_offset = {0, 2}};
    for (const property *p = properties; p < past_last; p++)
        if (parent && p->traits & INHERITED)
            copy(p, &style, parent);
    return style;
}

void sky_ui_style_apply(sky_ui_style *style, const sky_ui_block *block, bool is_for_state)
{
    const bool has_background = block->given & bit_of(&properties[BACKGROUND]);
    if (has_background)
        style->background2 = block->values.background;
    if (has_background && is_for_state)
        style->highlight = (sky_color){0};
    for (const property *p = properties; p < past_last; p++)
        if (block->given & bit_of(p))
            copy(p, style, &block->values);
}

/* Transitions */

static float mix(float from, float to, float amount)
{
    return from + (to - from) * amount;
}

/* A color that cannot be seen has no hue to give. */
sky_color sky_ui_color_mix(sky_color from, sky_color to, float amount)
{
    const float alpha = mix(from.a, to.a, amount), share = alpha > 0 ? to.a * amount / alpha : amount;
    return (sky_color){mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share), alpha};
}

static void glide(const property *p, sky_ui_style *style, const sky_ui_style *from, float amount)
{
    if (p->kind == COLOR) {
        sky_color *color = &SKY_FIELD_PLACE(sky_color, p, style);
        *color = sky_ui_color_mix(SKY_FIELD_READ(sky_color, p, from), *color, amount);
        return;
    }
    float *numbers = &SKY_FIELD_PLACE(float, p, style);
    for (size_t i = 0; i < sizes[p->kind] / sizeof(float); i++)
        numbers[i] = mix((&SKY_FIELD_READ(float, p, from))[i], numbers[i], amount);
}

sky_ui_style sky_ui_style_mix(const sky_ui_style *from, const sky_ui_style *to, float amount)
{
    sky_ui_style style = *to;
    style.checked = mix(from->checked, to->checked, amount);
    for (const property *p = properties; p < past_last; p++)
        if (p->traits & GLIDES)
            glide(p, &style, from, amount);
    return style;
}

/* Reporting */

static sky_json *value_json(sky_arena *arena, const property *p, const sky_ui_style *style)
{
    switch (p->kind) {
    case NUMBER:
        return sky_json_float(arena, SKY_FIELD_READ(float, p, style));
    case COLOR:
        return sky_json_text(arena, sky_color_hex(SKY_FIELD_READ(sky_color, p, style)).text);
    case FLAG:
        return sky_json_bool(arena, SKY_FIELD_READ(bool, p, style));
    case CHOICE:
        return sky_json_text(arena, p->choices[SKY_FIELD_READ(int32_t, p, style)]);
    case TEXT:
        return sky_json_string(arena, SKY_FIELD_READ(sky_str, p, style));
    default:
        return sky_json_floats(arena, &SKY_FIELD_READ(float, p, style), sizes[p->kind] / sizeof(float));
    }
}

sky_json *sky_ui_style_json(sky_arena *arena, const sky_ui_style *style)
{
    sky_json *json = sky_json_object(arena);
    for (const property *p = properties; p < past_last; p++)
        sky_json_add(json, p->name, value_json(arena, p, style));
    return json;
}
