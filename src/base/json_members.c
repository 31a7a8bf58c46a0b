#include "base/json_members.h"

#include "base/hash.h"

enum { LARGEST_SEARCHED = 32 };

static uint64_t hash_of(sky_str key)
{
    return sky_hash_text(key) | 1;
}

sky_json_members sky_json_members_of(const sky_json *object)
{
    sky_json_members members = {.object = object};
    if (!object || object->size <= LARGEST_SEARCHED || !sky_index_reserve(&members.by_hash, object->size))
        return members;
    SKY_JSON_EACH(member, object) {
        uint64_t hash = hash_of(sky_json_key(member));
        if (!sky_index_get(&members.by_hash, hash))
            sky_index_put(&members.by_hash, hash, member);
    }
    return members;
}

const sky_json *sky_json_members_find(const sky_json_members *members, sky_str key)
{
    if (members->by_hash.count) {
        const sky_json *member = sky_index_get(&members->by_hash, hash_of(key));
        if (!member || sky_str_equal(sky_json_key(member), key))
            return member;
    }
    return sky_json_find(members->object, key);
}

void sky_json_members_free(sky_json_members *members)
{
    sky_index_free(&members->by_hash);
}
