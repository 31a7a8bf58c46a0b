/* JSON that the scene carries without reading it. Private to this layer.
 *
 * It rests as interned text, which copies and compares as a pointer, and is opened into a tree to be changed
 * or written. Opening and adding need no check: the arena has `failed` if memory ran out. */
#pragma once
#include "base/json.h"
#include "value/string.h"

/* An object, which is empty for NULL. */
sky_json *sky_kept_open(sky_arena *arena, const sky_string *kept);

/* Adds a copy of another object's member, under the same key. */
void sky_kept_add(sky_arena *arena, sky_json *object, const sky_json *member);

/* Puts a new node in the place of the member with this key, or appends it. Returns the member. */
sky_json *sky_kept_set(sky_arena *arena, sky_json *object, sky_str key, sky_json *value);

/* Replaces `*kept` with the object, which lives in `arena`. False, changing nothing, without memory. */
SKY_MUST_CHECK bool sky_kept_store(sky_heap *heap, const sky_arena *arena, const sky_json *object,
                                   sky_string **kept);

/* Takes one member out of `*kept`, if it is there. False, changing nothing, without memory. */
SKY_MUST_CHECK bool sky_kept_remove(sky_heap *heap, sky_string **kept, const char *key);

/* Appends the kept members to a record, and returns the record. */
sky_json *sky_kept_append(sky_arena *arena, sky_json *record, const sky_string *kept);

/* Fails with limit_exceeded when a var's value or a behavior nests so deep that its file would not load. */
bool sky_check_savable(const sky_json *json, const char *what, sky_error *err);
