#include "scene/kept.h"

#include "scene/content.h"

/* In a file, a var or a behavior lies inside the document, `entities`, an entity, and `vars` or `behaviors`.
 */
enum { MAX_SAVABLE_DEPTH = SKY_JSON_MAX_DEPTH - 4 };

sky_json *sky_kept_open(sky_arena *arena, const sky_string *kept)
{
    if (!kept)
        return sky_json_object(arena);

    sky_error err;
    sky_json *object = sky_json_parse(arena, sky_string_str(kept), &err);
    if (!object) {
        assert(err.code == SKY_ERR_OUT_OF_MEMORY);
        arena->failed = true;
    }
    return object;
}

void sky_kept_add(sky_arena *arena, sky_json *object, const sky_json *member)
{
    sky_json_add_copy(arena, object, sky_json_key(member), sky_json_copy(arena, member));
}

sky_json *sky_kept_set(sky_arena *arena, sky_json *object, sky_str key, sky_json *value)
{
    sky_json *member = sky_json_find(object, key);
    if (!member || !value)
        return sky_json_add_copy(arena, object, key, value);
    value->key = member->key;
    value->key_size = member->key_size;
    value->next = member->next;
    *member = *value;
    return member;
}

bool sky_kept_store(sky_heap *heap, const sky_arena *arena, const sky_json *object, sky_string **kept)
{
    if (arena->failed)
        return false;

    sky_string *interned = NULL;
    if (sky_json_first(object)) {
        sky_buf text = {0};
        sky_json_write(&text, object);
        interned = text.failed ? NULL : sky_string_intern(heap, sky_buf_str(&text));
        sky_buf_free(&text);
        if (!interned)
            return false;
    }
    sky_string_replace(heap, kept, interned);
    return true;
}

bool sky_kept_remove(sky_heap *heap, sky_string **kept, const char *key)
{
    sky_arena scratch = {0};
    sky_json *object = sky_kept_open(&scratch, *kept);
    sky_json_remove(object, sky_str_of(key));
    bool ok = sky_kept_store(heap, &scratch, object, kept);
    sky_arena_free(&scratch);
    return ok;
}

sky_json *sky_kept_append(sky_arena *arena, sky_json *record, const sky_string *kept)
{
    if (kept)
        SKY_JSON_EACH(member, sky_kept_open(arena, kept))
            sky_kept_add(arena, record, member);
    return record;
}

static bool nests_within(const sky_json *json, int levels)
{
    if (levels == 0)
        return !sky_json_is(json, SKY_JSON_ARRAY) && !sky_json_is(json, SKY_JSON_OBJECT);
    SKY_JSON_EACH(item, json)
        if (!nests_within(item, levels - 1))
            return false;
    return true;
}

bool sky_check_savable(const sky_json *json, const char *what, sky_error *err)
{
    return nests_within(json, MAX_SAVABLE_DEPTH) ||
           sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "%s nests at most %d deep", what, MAX_SAVABLE_DEPTH);
}
