#include "render/finish.h"

#include "base/hash.h"

_Static_assert(offsetof(sky_finish, number) + sizeof(uint32_t) == sizeof(sky_finish), "no padding");

static sky_str contents_of(const sky_finish *finish)
{
    return (sky_str){(const char *)finish, offsetof(sky_finish, number)};
}

const sky_finish *sky_finish_share(sky_finish_set *set, const sky_finish *finish)
{
    const uint64_t key = sky_hash_text(contents_of(finish)) | 1;
    sky_finish *member = sky_index_get(&set->by_hash, key);
    if (member && sky_str_equal(contents_of(member), contents_of(finish)))
        return member;

    member = sky_arena_copy(&set->arena, finish, sizeof *finish);
    if (!member || !sky_index_put(&set->by_hash, key, member))
        return NULL;
    member->number = set->count++;
    return member;
}

void sky_finish_set_free(sky_finish_set *set)
{
    sky_index_free(&set->by_hash);
    sky_arena_free(&set->arena);
    set->count = 0;
}
