#include "scene/compare/outline.h"

#include "base/hash.h"
#include "base/json_members.h"
#include "base/utf8.h"
#include "scene/scene_file.h"

/* Lists and objects */

static const char *compact(sky_arena *arena, const sky_json *json)
{
    sky_buf text = {0};
    sky_json_write(&text, json);
    arena->failed |= text.failed;
    const char *kept = sky_arena_text(arena, sky_buf_str(&text));
    sky_buf_free(&text);
    return kept;
}

static const char *identity_of(sky_arena *arena, const char *list, const sky_json *item)
{
    const sky_json *property = sky_json_get(item, "property"), *id = sky_json_get(item, "id"),
                   *name = sky_json_get(item, "name");
    if (property && sky_json_get(item, "pid"))
        return sky_arena_printf(arena, "%s.%s", compact(arena, sky_json_get(item, "pid")),
                                sky_json_str(property).data);
    const sky_json *identity = strcmp(list, "behaviors") == 0 && name ? name : id ? id : item;
    return identity->kind == SKY_JSON_STRING ? identity->string : compact(arena, identity);
}

/* A list that is absent becomes an empty object, so that losing its last item is no deletion. */
static void key_list(sky_arena *arena, sky_json *owner, const char *key)
{
    if (!sky_json_is(owner, SKY_JSON_OBJECT))
        return;
    sky_json *list = sky_json_get(owner, key);
    if (!list)
        sky_json_add(owner, key, sky_json_object(arena));
    if (!sky_json_is(list, SKY_JSON_ARRAY))
        return;

    list->kind = SKY_JSON_OBJECT;
    sky_index last_namesake = {0};
    SKY_JSON_EACH(item, list) {
        const char *identity = identity_of(arena, key, item);
        uint64_t hash = sky_hash_text(sky_str_of(identity)) | 1;
        const sky_json *namesake = sky_index_get(&last_namesake, hash);
        item->line = namesake ? namesake->line + 1 : 1; /* no line of a file means anything any more */
        item->key = namesake ? sky_arena_printf(arena, "%s (%u)", identity, item->line) : identity;
        item->key_size = (uint32_t)strlen(item->key);
        arena->failed |= !sky_index_put(&last_namesake, hash, item);
    }
    sky_index_free(&last_namesake);
}

static void unkey_list(sky_arena *arena, sky_json *owner, const char *key)
{
    (void)arena;
    sky_json *list = sky_json_get(owner, key);
    if (sky_json_is(list, SKY_JSON_OBJECT) && list->size == 0)
        sky_json_remove(owner, sky_str_of(key));
    else if (sky_json_is(list, SKY_JSON_OBJECT))
        list->kind = SKY_JSON_ARRAY;
}

static void convert_lists(sky_arena *arena, sky_json *document,
                          void (*convert)(sky_arena *, sky_json *, const char *))
{
    SKY_JSON_EACH(record, sky_json_get(document, "entities")) {
        convert(arena, record, "tags");
        convert(arena, record, "behaviors");
        convert(arena, sky_json_get(record, "prefab"), "overrides");
        convert(arena, sky_json_get(record, "prefab"), "removed");
    }
    convert(arena, document, "entities");
}

/* Files */

/* Loads a file and appends it as the engine would save it. */
static bool resave(const sky_comparison *comparison, sky_scene_text text, sky_buf *saved, sky_error *err)
{
    sky_scene *scene =
        sky_scene_load(comparison->heap, comparison->components, NULL, text.bytes, text.file, NULL, err);
    bool ok = scene && sky_scene_save(scene, saved, err);
    sky_scene_destroy(scene);
    return ok;
}

sky_json *sky_outline_read(sky_comparison *comparison, sky_scene_text text, bool may_be_empty, sky_error *err)
{
    if (may_be_empty && text.bytes.size == 0)
        text.bytes = sky_str_of("{\"format\": \"" SKY_SCENE_FORMAT "\"}");
    sky_buf saved = {0};
    sky_json *outline = resave(comparison, text, &saved, err)
                            ? sky_json_parse(comparison->arena, sky_buf_str(&saved), err)
                            : NULL;
    sky_buf_free(&saved);
    if (outline)
        convert_lists(comparison->arena, outline, key_list);
    return outline && (!comparison->arena->failed || sky_fail_memory(err)) ? outline : NULL;
}

bool sky_outline_write(sky_comparison *comparison, sky_json *outline, sky_buf *text, sky_error *err)
{
    convert_lists(comparison->arena, outline, unkey_list);
    sky_buf draft = {0};
    sky_json_write(&draft, outline);
    bool ok = (!draft.failed || sky_fail_memory(err)) &&
              resave(comparison, (sky_scene_text){"the merged scene", sky_buf_str(&draft)}, text, err);
    sky_buf_free(&draft);
    return ok;
}

/* Comparing */

static bool key_is(const sky_trail *trail, const char *key)
{
    return trail && sky_str_is(sky_json_key(trail->member), key);
}

static bool is_entity(const sky_trail *trail)
{
    return trail && key_is(trail->outer, "entities") && !trail->outer->outer;
}

/* A var may hold any map, so {id, name} is a link only elsewhere. */
static bool may_hold_links(const sky_trail *trail)
{
    for (; trail; trail = trail->outer) {
        if (sky_str_starts_with(sky_json_str(sky_json_get(trail->member, "property")), sky_str_of("vars.")))
            return false;
        if (is_entity(trail->outer))
            return key_is(trail, "components") || key_is(trail, "prefab");
    }
    return false;
}

sky_json *sky_outline_reference(const sky_trail *trail, const sky_json *value)
{
    if (!sky_json_is(value, SKY_JSON_OBJECT) || value->size > 2)
        return NULL;
    sky_json *id = value->size == 1 ? sky_json_get(value, "$entity") : NULL;
    if (!id && sky_json_get(value, "name") && may_hold_links(trail))
        id = sky_json_get(value, "id");
    return sky_json_is(id, SKY_JSON_NUMBER) ? id : NULL;
}

bool sky_outline_descends(const sky_trail *trail, const sky_json *a, const sky_json *b)
{
    return sky_json_is(a, SKY_JSON_OBJECT) && sky_json_is(b, SKY_JSON_OBJECT) &&
           !sky_outline_reference(trail, a) && !sky_outline_reference(trail, b);
}

bool sky_outline_is_behavior(const sky_trail *trail)
{
    return trail && key_is(trail->outer, "behaviors") && is_entity(trail->outer->outer);
}

bool sky_outline_is_ordered(const sky_trail *trail)
{
    return trail &&
           (trail->outer ? key_is(trail, "behaviors") && is_entity(trail->outer) : key_is(trail, "entities"));
}

/* The first member from `member` on whose key the other object has too. */
static const sky_json *next_shared(const sky_json *member, const sky_json_members *other)
{
    while (member && !sky_json_members_find(other, sky_json_key(member)))
        member = member->next;
    return member;
}

bool sky_outline_same_order(const sky_json *a, const sky_json *b)
{
    sky_json_members in_a = sky_json_members_of(a), in_b = sky_json_members_of(b);
    const sky_json *x = next_shared(sky_json_first(a), &in_b), *y = next_shared(sky_json_first(b), &in_a);
    while (x && y && sky_str_equal(sky_json_key(x), sky_json_key(y))) {
        x = next_shared(x->next, &in_b);
        y = next_shared(y->next, &in_a);
    }
    sky_json_members_free(&in_a);
    sky_json_members_free(&in_b);
    return !x;
}

bool sky_outline_equal(const sky_trail *trail, const sky_json *a, const sky_json *b)
{
    if (!sky_outline_descends(trail, a, b)) {
        const sky_json *id_a = sky_outline_reference(trail, a), *id_b = sky_outline_reference(trail, b);
        return id_a && id_b ? sky_json_equal(id_a, id_b) : sky_json_equal(a, b);
    }
    if (a->size != b->size || (sky_outline_is_ordered(trail) && !sky_outline_same_order(a, b)))
        return false;
    sky_json_members in_b = sky_json_members_of(b);
    const sky_json *member = a->first;
    while (member && sky_outline_equal(&(sky_trail){trail, member}, member,
                                       sky_json_members_find(&in_b, sky_json_key(member))))
        member = member->next;
    sky_json_members_free(&in_b);
    return !member;
}

/* Telling */

static const char *path_of(sky_arena *arena, const sky_trail *trail)
{
    if (!trail || is_entity(trail) || (key_is(trail, "components") && is_entity(trail->outer)))
        return "";
    const char *outer = path_of(arena, trail->outer);
    return sky_arena_printf(arena, "%s%s%s", outer, *outer ? "." : "", trail->member->key);
}

sky_subject sky_subject_of(sky_arena *arena, const sky_trail *trail)
{
    sky_subject subject = {.title = "scene", .path = path_of(arena, trail)};
    while (trail && !is_entity(trail))
        trail = trail->outer;
    if (trail) {
        subject.record = trail->member;
        subject.title = sky_arena_printf(arena, "#%s %s", trail->member->key,
                                         sky_json_str(sky_json_get(trail->member, "name")).data);
    }
    return subject;
}

sky_json *sky_add_finding(sky_comparison *comparison, sky_subject subject)
{
    sky_arena *arena = comparison->arena;
    sky_json *finding = sky_json_push(comparison->findings, sky_json_object(arena));
    sky_json_add(finding, "entity", sky_json_copy(arena, sky_json_get(subject.record, "id")));
    sky_json_add(finding, "name", sky_json_copy(arena, sky_json_get(subject.record, "name")));
    sky_json_add(finding, "path", sky_json_text(arena, subject.path));
    return finding;
}

static const char *shown(sky_arena *arena, const sky_json *value)
{
    enum { LONGEST = 100 };
    sky_str text = sky_str_of(value ? compact(arena, value) : "(nothing)");
    return text.size <= LONGEST
               ? text.data
               : sky_arena_printf(arena, "%.*s...", SKY_STR_ARG(sky_utf8_truncate(text, LONGEST)));
}

static const char *shown_line(sky_arena *arena, sky_str text, size_t start)
{
    size_t end = sky_str_find(text, sky_str_of("\n"), start);
    return shown(arena, sky_json_string(arena, sky_str_slice(text, start, SKY_MIN(end, text.size))));
}

sky_contrast sky_contrast_of(sky_arena *arena, const sky_json *first, const sky_json *second)
{
    sky_str a = sky_json_str(first), b = sky_json_str(second);
    if (!a.size || !b.size || !memchr(a.data, '\n', a.size))
        return (sky_contrast){"", shown(arena, first), shown(arena, second)};
    size_t line = 1, line_start = 0;
    for (size_t i = 0; i < a.size && i < b.size && a.data[i] == b.data[i]; i++) {
        if (a.data[i] == '\n') {
            line++;
            line_start = i + 1;
        }
    }
    return (sky_contrast){sky_arena_printf(arena, ", line %zu", line), shown_line(arena, a, line_start),
                          shown_line(arena, b, line_start)};
}
