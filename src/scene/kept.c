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
