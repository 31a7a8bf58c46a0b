/* Finds the members of a JSON object in constant time, so that work on every member of a huge one stays
 * linear. A small object, or one that there is no memory to index, is simply searched. */
#pragma once
#include "base/index.h"
#include "base/json.h"

typedef struct sky_json_members {
    const sky_json *object;
    sky_index by_hash;
} sky_json_members;

sky_json_members sky_json_members_of(const sky_json *object);

/* The first member with this key, or NULL. */
const sky_json *sky_json_members_find(const sky_json_members *members, sky_str key);
void sky_json_members_free(sky_json_members *members);
