/* Looking a word up in every table of the language. One word may have several meanings, as `color` has. */
#include "base/suggest.h"
#include "scene/record.h"
#include "tools/describe.h"
#include "tools/guide/guide.h"
#include "tools/reference.h"
#include "wander/host.h"
#include "wander/vocabulary.h"

enum { SHORTEST_TITLE_WORD = 4 };

typedef struct search {
    sky_call *call;
    const sky_wander_host *host;
    sky_str word;
    sky_json *entries;
    sky_suggestion suggestion;
} search;

/* Every name passes through here, so that a miss knows the nearest. */
static bool is_sought_str(search *s, sky_str name)
{
    sky_suggest_offer(&s->suggestion, name);
    return sky_str_equal_ignoring_case(s->word, name);
}

static bool is_sought(search *s, const char *name)
{
    return is_sought_str(s, sky_str_of(name));
}

static void add_text(const search *s, sky_json *entry, const char *key, const char *text)
{
    sky_json_add(entry, key, sky_json_text(s->call->arena, text));
}

/* `kind` is the key that holds the entry's name. */
static sky_json *add_entry(const search *s, const char *kind, const char *name, const char *form,
                           const char *doc, const char *category)
{
    sky_json *entry = sky_json_push(s->entries, sky_json_object(s->call->arena));
    add_text(s, entry, kind, name);
    add_text(s, entry, "signature", form);
    add_text(s, entry, "category", category);
    add_text(s, entry, "doc", doc);
    sky_say(s->call, "- `%s`: %s", form, doc);
    return entry;
}

static const char *typed(const search *s, const char *prefix, const char *name, sky_kinds kinds)
{
    return sky_arena_printf(s->call->arena, "%s%s: %s", prefix, name, sky_kinds_annotation(kinds).text);
}

/* Builtins */

static void add_builtin(const search *s, const sky_builtin *builtin, const char *category)
{
    sky_arena *arena = s->call->arena;
    sky_buf signature = {0};
    sky_builtin_signature(&signature, builtin);
    sky_json *entry =
        add_entry(s, "name", builtin->name, sky_call_keep_text(s->call, &signature), builtin->doc, category);
    sky_json *params = sky_json_add(entry, "params", sky_json_array(arena));
    for (size_t i = 0; i < SKY_MAX_PARAMETERS && builtin->parameters[i].name; i++) {
        sky_json *param = sky_json_push(params, sky_json_object(arena));
        add_text(s, param, "name", builtin->parameters[i].name);
        add_text(s, param, "type", sky_kinds_annotation(builtin->parameters[i].kinds).text);
        if (builtin->parameters[i].optional)
            sky_json_add(param, "optional", sky_json_bool(arena, true));
    }
    add_text(s, entry, "returns", sky_kinds_annotation(builtin->result).text);
    if (builtin->receiver)
        add_text(s, entry, "receiver", sky_kinds_annotation(builtin->receiver).text);
    if (builtin->mutate)
        sky_json_add(entry, "mutates", sky_json_bool(arena, true));
}

/* "Vectors and colors" also goes by "vectors", "vector", "colors" and "color". */
static bool is_category_sought(search *s, const char *title)
{
    bool sought = is_sought(s, title);
    for (sky_str rest = sky_str_of(title); rest.size > 0;) {
        sky_str word = sky_str_split(&rest, " ");
        if (word.size < SHORTEST_TITLE_WORD)
            continue;
        sought |= is_sought_str(s, word);
        if (sky_str_ends_with(word, sky_str_of("s")))
            sought |= is_sought_str(s, sky_str_slice(word, 0, word.size - 1));
    }
    return sought;
}

static bool is_receiver_sought(const search *s, const sky_builtin *builtin)
{
    for (const sky_type_name *type = sky_type_names; type->name; type++)
        if (type->kinds != SKY_ANY && type->kinds & builtin->receiver &&
            sky_str_equal_ignoring_case(s->word, sky_str_of(type->name)))
            return true;
    return false;
}

static void find_builtins(search *s)
{
    for (const sky_builtin_group *const *group = s->host->library; *group; group++)
        for (size_t i = 0; (*group)->title && i < (*group)->count; i++)
            if (is_sought(s, (*group)->builtins[i].name))
                add_builtin(s, &(*group)->builtins[i], (*group)->title);
}

/* Leaves out a builtin that was found by its own name. */
static void find_categories(search *s)
{
    bool all = is_sought(s, "builtins");
    for (const sky_builtin_group *const *group = s->host->library; *group; group++) {
        if (!(*group)->title)
            continue;
        bool whole = is_category_sought(s, (*group)->title) || all;
        for (size_t i = 0; i < (*group)->count; i++) {
            const sky_builtin *builtin = &(*group)->builtins[i];
            if ((whole || is_receiver_sought(s, builtin)) && !is_sought(s, builtin->name))
                add_builtin(s, builtin, (*group)->title);
        }
    }
}

/* The vocabulary */

static void find_keywords(search *s)
{
    bool all = is_sought(s, "keywords");
    for (const sky_keyword *keyword = sky_keywords; keyword->name; keyword++)
        if (is_sought(s, keyword->name) || (all && keyword->roles != SKY_IN_CLAUSE && !keyword->same_as))
            add_entry(s, "keyword", keyword->name, keyword->form, keyword->doc, "keywords");
    for (const sky_named_value *value = sky_named_values; value->name; value++)
        if (is_sought(s, value->name) || all)
            add_entry(s, "value", value->name, typed(s, "", value->name, value->type), value->doc,
                      "keywords");
}

static void find_triggers(search *s)
{
    bool all = is_sought(s, "triggers") || is_sought(s, "handlers") || is_sought(s, "on");
    for (const sky_trigger_word *trigger = sky_trigger_words; trigger->name; trigger++) {
        if (!is_sought(s, trigger->name) && !all)
            continue;
        sky_buf form = {0};
        sky_trigger_signature(&form, trigger);
        sky_json *entry = add_entry(s, "trigger", trigger->name, sky_call_keep_text(s->call, &form),
                                    trigger->doc, "triggers");
        add_text(s, entry, "payload", trigger->trigger == SKY_ON_EVENT ? "any" : "none");
    }
}

static void find_types(search *s)
{
    bool all = is_sought(s, "types");
    for (const sky_type_name *type = sky_type_names; type->name; type++)
        if (is_sought(s, type->name) || (all && !type->same_as))
            add_entry(s, "type", type->name, type->name, type->doc, "types");
}

static void find_properties(search *s)
{
    bool all = is_sought(s, "properties");
    for (const sky_property *property = s->host->properties; property->name; property++) {
        if (!is_sought(s, property->name) && !all)
            continue;
        const char *doc =
            sky_arena_printf(s->call->arena, "%s%s", property->doc, property->writes ? "" : " Read-only.");
        add_entry(s, "property", property->name, typed(s, "entity.", property->name, property->reads), doc,
                  "properties");
    }
    for (const sky_part *part = sky_parts; part->name; part++) {
        if (!is_sought(s, part->name) && !all)
            continue;
        const char *owner = sky_arena_printf(s->call->arena, "%s.", sky_kinds_annotation(part->owners).text);
        add_entry(s, "property", part->name, typed(s, owner, part->name, SKY_NUMBER), part->doc,
                  "properties");
    }
}

static void find_components(search *s)
{
    bool all = is_sought(s, "components");
    const sky_component_set *set = s->call->workspace->components;
    for (size_t i = 0; i < set->count; i++) {
        const sky_component_def *def = set->defs[i];
        bool named = is_sought(s, def->name);
        if (!named && !all)
            continue;
        const char *form = sky_arena_printf(s->call->arena, "entity.%s.FIELD", def->name);
        sky_json *entry = add_entry(s, "component", def->name, form, def->doc, "components");
        if (named) {
            sky_json_add(entry, "schema", sky_component_schema(s->call->arena, def));
            sky_reference_fields(&s->call->text, def);
        }
    }
}

static void find_articles(search *s)
{
    sky_arena *arena = s->call->arena;
    for (sky_article article = {0}; sky_article_next(&article);) {
        bool sought = is_sought_str(s, article.name);
        for (sky_str words = article.words; words.size > 0;)
            sought |= is_sought_str(s, sky_str_split(&words, " "));
        if (!sought)
            continue;
        sky_json *entry = sky_json_push(s->entries, sky_json_object(arena));
        sky_json_add(entry, "topic", sky_json_string(arena, article.name));
        add_text(s, entry, "category", "topics");
        sky_json_add(entry, "doc", sky_json_string(arena, article.text));
        sky_say(s->call, "%s## %.*s\n%.*s", s->call->text.size ? "\n" : "", SKY_STR_ARG(article.name),
                SKY_STR_ARG(article.text));
    }
}

static bool find(search *s, sky_str word)
{
    s->word = word;
    s->suggestion = sky_suggest_start(word, word.size > 4 ? 2 : 1);
    find_builtins(s);
    find_keywords(s);
    find_triggers(s);
    find_types(s);
    find_properties(s);
    find_categories(s);
    find_components(s);
    find_articles(s);
    return sky_json_first(s->entries) != NULL;
}

/* A topic may come as it is written in code: `on key`, `clamp(x)`, `list.push`, `self.light.range`, `go to`.
 */
static bool find_as_in_code(search *s, sky_str code)
{
    if (sky_str_starts_with(code, sky_str_of("on ")))
        sky_str_split(&code, " ");
    sky_str head = sky_str_split(&code, " "), path = sky_str_split(&head, "("), last = path, before = path;
    while (path.size > 0) {
        before = last;
        last = sky_str_split(&path, ".");
    }
    sky_str word = s->host->find_component(s->host->context, before).exists ? before : last;
    return word.size > 0 && find(s, word);
}

bool sky_explain_topic(sky_call *call, sky_str topic, sky_error *err)
{
    search s = {call, sky_sim_language(call->workspace->sim),
                .entries = sky_json_add(call->json, "entries", sky_json_array(call->arena))};
    if (find(&s, topic) || find_as_in_code(&s, topic))
        return true;
    if (call->arena->failed)
        return sky_fail_memory(err);
    sky_error_set(err, SKY_ERR_NOT_FOUND, "the reference has no topic \"%s\"", sky_excerpt(call, topic));
    if (s.host->find_component(s.host->context, s.word).exists)
        return sky_hint(err, "this version of the engine does not have that component");
    if (!sky_suggest_hint(&s.suggestion, err))
        sky_error_hint(err, "without a topic you get the guide, which names every builtin and topic");
    return false;
}
