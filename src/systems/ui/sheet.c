#include "systems/ui/sheet.h"

#include <inttypes.h>

#include "assets/catalog.h"
#include "assets/document.h"
#include "assets/shelf.h"
#include "base/suggest.h"
#include "base/text.h"
#include "sim/sources.h"
#include "ui_stock.h"

enum { LARGEST_SHEET = 256 << 10, DEEPEST_VAR = 8 };
enum { THEME_LAYER, FILE_LAYER };

const char *const sky_ui_state_names[] = {"checked", "focus", "hover", "pressed", "disabled", NULL};

static const char *const themes[] = {
    [SKY_UI_DARK] = sky_json_theme_dark,           [SKY_UI_LIGHT] = sky_json_theme_light,
    [SKY_UI_PARCHMENT] = sky_json_theme_parchment, [SKY_UI_GLASS] = sky_json_theme_glass,
    [SKY_UI_PIXEL] = sky_json_theme_pixel,
};

/* One text that is being read. */
typedef struct reading {
    const sky_ui_reader *reader;
    const sky_ui_sheet *sheet;
    const char *path;         /* of a sheet; or NULL */
    const sky_entity *entity; /* whose overrides these are; or NULL */
    sky_error fault;
} reading;

static void warn_at(const sky_ui_reader *reader, const char *place, const sky_error *fault)
{
    sky_warn(reader->warnings, place, "%s%s%s", fault->message, fault->hint[0] ? "; " : "", fault->hint);
    reader->arena->failed |= fault->code == SKY_ERR_OUT_OF_MEMORY;
}

void sky_ui_warn(const sky_ui_reader *reader, const sky_entity *entity, const sky_error *fault)
{
    warn_at(reader, sky_arena_printf(reader->arena, "entity #%" PRIu64, entity->id), fault);
}

static void complain(reading *r, const sky_json *about)
{
    if (r->entity) {
        sky_error_prefix(&r->fault, "ui.styleOverrides: ");
        sky_ui_warn(r->reader, r->entity, &r->fault);
    } else {
        warn_at(r->reader, sky_arena_printf(r->reader->arena, "%s:%u", r->path, about->line), &r->fault);
    }
}

/* NULL stands for an empty object. */
static bool expect_object(reading *r, const sky_json *json, const char *what)
{
    if (!json || json->kind == SKY_JSON_OBJECT)
        return true;
    sky_error_set(&r->fault, SKY_ERR_INVALID_VALUE, "%s must be an object, not %s", what,
                  sky_json_kind_name(json));
    complain(r, json);
    return false;
}

/* Blocks */

static bool fail_var(reading *r, sky_str name)
{
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    SKY_JSON_EACH(var, r->sheet->vars)
        sky_suggest_offer(&suggestion, sky_json_key(var));
    SKY_JSON_EACH(var, r->sheet->theme_vars)
        sky_suggest_offer(&suggestion, sky_json_key(var));
    sky_error_set(&r->fault, SKY_ERR_NOT_FOUND, "there is no style var \"%.*s\"", SKY_STR_ARG(name));
    if (!sky_suggest_hint(&suggestion, &r->fault))
        sky_error_hint(&r->fault, "add it to the style sheet's \"vars\"");
    return false;
}

/* Replaces "$name", which may lead to another. */
static bool look_up(reading *r, const sky_json **value)
{
    for (int depth = 0; depth < DEEPEST_VAR; depth++) {
        const sky_str text = sky_json_str(*value);
        if (!sky_str_starts_with(text, sky_str_of("$")))
            return true;
        const sky_str name = sky_str_slice(text, 1, text.size);
        const sky_json *own = sky_json_find(r->sheet->vars, name);
        *value = own ? own : sky_json_find(r->sheet->theme_vars, name);
        if (!*value)
            return fail_var(r, name);
    }
    return sky_fail(&r->fault, SKY_ERR_INVALID_VALUE, "the style var \"%s\" never leads to a value",
                    (*value)->key);
}

static void read_property(reading *r, sky_ui_block **block, const sky_json *member)
{
    const sky_json *value = member;
    if (member->kind == SKY_JSON_NULL ||
        !(*block || (*block = sky_arena_new(r->reader->arena, sky_ui_block))))
        return;
    if (!look_up(r, &value) || !sky_ui_block_read(*block, sky_json_key(member), value, &r->fault))
        complain(r, member);
}

static sky_ui_blocks read_blocks(reading *r, const sky_json *json)
{
    sky_ui_blocks blocks = {0};
    SKY_JSON_EACH(member, json) {
        const size_t state = sky_name_index(sky_ui_state_names, sky_json_key(member));
        if (state != SKY_NOT_FOUND && expect_object(r, member, member->key)) {
            SKY_JSON_EACH(inner, member)
                read_property(r, &blocks.in_state[state], inner);
        } else if (state == SKY_NOT_FOUND && member->kind == SKY_JSON_OBJECT) {
            sky_error_set(&r->fault, SKY_ERR_UNKNOWN_FIELD, "there is no state \"%s\"", member->key);
            sky_hint_names(sky_ui_state_names, sky_json_key(member), &r->fault);
            complain(r, member);
        } else if (state == SKY_NOT_FOUND) {
            read_property(r, &blocks.always, member);
        }
    }
    return blocks;
}

sky_ui_blocks sky_ui_overrides_read(const sky_ui_reader *reader, const sky_ui_sheet *sheet,
                                    const sky_entity *entity)
{
    const sky_str text = sky_string_str(sky_ui_element_of(entity)->style_overrides);
    if (sky_str_is(text, "{}") || sky_str_is(text, "null"))
        return (sky_ui_blocks){0};
    reading r = {reader, sheet, .entity = entity};
    const sky_json *json = sky_field_parse_json(reader->arena, text);
    return read_blocks(&r, expect_object(&r, json, "it") ? json : NULL);
}

/* Rules */

/* A name comes last, so that it may hold any character but a comma. */
static bool read_selector(sky_str text, sky_ui_rule *rule, sky_error *err)
{
    rule->name = text;
    rule->classes = sky_str_split(&rule->name, "#");
    rule->widget = sky_str_split(&rule->classes, ".");
    if (sky_str_is(rule->widget, "*"))
        rule->widget.size = 0;
    bool is_sound = text.size > 0 && !sky_str_ends_with(text, sky_str_of(".")) &&
                    !sky_str_ends_with(text, sky_str_of("#"));
    for (size_t i = 0; i < text.size && text.data[i] != '#'; i++)
        is_sound &= !sky_is_space(text.data[i]) && text.data[i] != ':';
    if (!is_sound) {
        sky_error_set(err, SKY_ERR_INVALID_VALUE, "\"%.*s\" is not a selector", SKY_STR_ARG(text));
        return sky_hint(err, "write button, .class, button.class or #Name, and put states inside the rule");
    }
    if (rule->widget.size == 0 || sky_str_is(rule->widget, "canvas") ||
        sky_name_index(sky_ui_widget_names, rule->widget) != SKY_NOT_FOUND)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "there is no widget \"%.*s\"", SKY_STR_ARG(rule->widget));
    return sky_hint_names(sky_ui_widget_names, rule->widget, err);
}

static void append(sky_ui_sheet *sheet, sky_ui_rule *rule)
{
    if (!rule)
        return;
    *(sheet->last ? &sheet->last->next : &sheet->first) = rule;
    sheet->last = rule;
    sheet->count++;
}

static void add_rule(reading *r, sky_ui_sheet *sheet, const sky_json *json, unsigned layer)
{
    sky_ui_rule rule = {.blocks = read_blocks(r, json), .layer = layer};
    sky_str selectors = sky_json_key(json);
    do {
        if (read_selector(sky_str_trim(sky_str_split(&selectors, ",")), &rule, &r->fault))
            append(sheet, sky_arena_copy(r->reader->arena, &rule, sizeof rule));
        else
            complain(r, json);
    } while (selectors.size > 0);
}

static void add_rules(reading *r, sky_ui_sheet *sheet, const sky_json *document, unsigned layer)
{
    const sky_json *rules = sky_json_get(document, "rules");
    if (!expect_object(r, rules, "rules"))
        return;
    SKY_JSON_EACH(rule, rules)
        if (expect_object(r, rule, "a rule"))
            add_rule(r, sheet, rule, layer);
}

/* Files */

static bool keep_text(void *made, sky_loading *loading, sky_error *err)
{
    sky_buf *text = made;
    sky_buf_append(text, loading->bytes);
    if (text->failed)
        return sky_fail_memory(err);
    if (sky_text_decode(text, err))
        return true;
    sky_error_prefix(err, "%s:%u: ", loading->path, err->line);
    return false;
}

static void free_text(void *made)
{
    sky_buf_free(made);
}

static bool fetch_text(const sky_ui_reader *reader, sky_str path, sky_str *text, sky_error *err)
{
    static const sky_loader loader = {sizeof(sky_buf), LARGEST_SHEET, keep_text, free_text};
    if (!sky_path_has_ending(path, ".json"))
        return sky_fail(err, SKY_ERR_INVALID_ASSET, "\"%.*s\" is not a .uistyle.json file",
                        SKY_STR_ARG(path));
    if (!reader->ticking) {
        const sky_buf *kept = sky_shelf_get(reader->project, &loader, path, err);
        *text = kept ? sky_buf_str(kept) : sky_str_of("");
        return kept;
    }
    const sky_edition *edition = sky_sources_edition(reader->ticking, path);
    if (!edition)
        return sky_fail_memory(err);
    *err = edition->problem;
    *text = sky_string_str(edition->text);
    return edition->text && text->size <= LARGEST_SHEET;
}

/* NULL when there is none to be had. */
static const sky_json *read_file(reading *r, sky_str reference)
{
    const sky_ui_reader *reader = r->reader;
    if (reference.size == 0 || !reader->project)
        return NULL;
    sky_document file = {sky_asset_path(reader->project, reader->arena, reference, &r->fault)};
    sky_str text;
    r->path = file.path;
    if (file.path && fetch_text(reader, sky_str_of(file.path), &text, &r->fault) &&
        sky_document_parse(&file, reader->arena, text, &r->fault))
        return expect_object(r, file.json, "a style sheet") ? file.json : NULL;
    warn_at(reader, "ui_canvas.styleSheet", &r->fault);
    return NULL;
}

static void read_heading(reading *r, sky_ui_sheet *sheet, const sky_json *member)
{
    static const char *const keys[] = {"format", "version", "name",         "extends",
                                       "vars",   "rules",   SKY_SCHEMA_KEY, NULL};
    const char *const *theme_names = sky_field_find(&sky_ui_canvas_def, sky_str_of("theme"))->choices;
    const sky_str key = sky_json_key(member), text = sky_json_str(member);
    const size_t theme = sky_name_index(theme_names, text);
    r->fault.code = SKY_ERR_NONE;
    if (sky_name_index(keys, key) == SKY_NOT_FOUND) {
        sky_error_set(&r->fault, SKY_ERR_UNKNOWN_FIELD, "a style sheet has no key \"%s\"", member->key);
        sky_hint_names(keys, key, &r->fault);
    } else if (sky_str_is(key, "format") && !sky_str_is(text, "skywalker.uistyle")) {
        sky_error_set(&r->fault, SKY_ERR_INVALID_VALUE, "the format should be \"skywalker.uistyle\"");
    } else if (sky_str_is(key, "extends") && theme != SKY_NOT_FOUND) {
        sheet->theme = (int32_t)theme;
    } else if (sky_str_is(key, "extends")) {
        sky_error_set(&r->fault, SKY_ERR_INVALID_VALUE, "there is no theme \"%.*s\"", SKY_STR_ARG(text));
        sky_hint_names(theme_names, text, &r->fault);
    }
    if (r->fault.code)
        complain(r, member);
    if (sky_str_is(key, "vars") && expect_object(r, member, "vars"))
        sheet->vars = member;
}

static const sky_json *read_stock(sky_arena *arena, const char *text)
{
    sky_error unused; /* only memory can lack */
    return sky_json_parse_source(arena, &(sky_json_source){sky_str_of(text), .lenient = true}, &unused);
}

sky_ui_sheet sky_ui_sheet_read(const sky_ui_reader *reader, const sky_ui_canvas *canvas)
{
    sky_ui_sheet sheet = {canvas->theme};
    reading own = {reader, &sheet}, stock = {reader, &sheet, "the theme"};
    const sky_json *file = read_file(&own, sky_string_str(canvas->style_sheet));
    SKY_JSON_EACH(member, file)
        read_heading(&own, &sheet, member);

    const sky_json *theme = read_stock(reader->arena, themes[sheet.theme]);
    sheet.theme_vars = sky_json_get(theme, "vars");
    add_rules(&stock, &sheet, read_stock(reader->arena, sky_json_theme_base), THEME_LAYER);
    add_rules(&stock, &sheet, theme, THEME_LAYER);
    add_rules(&own, &sheet, file, FILE_LAYER);
    return sheet;
}
