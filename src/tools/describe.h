/* The phrases that results share. Texts live in the call's arena. */
#pragma once
#include "tools/tool.h"

/* Appends a user's text on one line, cut to about `limit` bytes. */
void sky_put_excerpt(sky_buf *out, sky_str text, size_t limit);

/* The same, short enough for a name. */
const char *sky_excerpt(sky_call *call, sky_str text);

/* "1 entity", "3 entities". */
const char *sky_counted(sky_call *call, uint64_t count, const char *one, const char *many);

/* #5 Lamp */
const char *sky_entity_title(sky_call *call, const sky_entity *entity);

/* #5 Lamp (cube #aabbcc; point light; behaviors:Flicker) pos [1, 2, 3] tags: prop [disabled] */
const char *sky_entity_line(sky_call *call, const sky_entity *entity);

/* {id, name, parent, enabled, components, position, prefab?} */
sky_json *sky_entity_brief(sky_call *call, const sky_entity *entity);

/* Says what a patch has set: of the values in `current`, those whose keys the patch has, at every depth. */
void sky_say_patched(sky_call *call, const sky_json *patch, const sky_json *current);

/* Fills `err` with unknown_component and a hint. `also` is one more word that would have been right. */
void sky_unknown_component(const sky_component_set *set, sky_str name, const char *also, sky_error *err);

/* The latest part of a list that grows at its end, as the arguments `limit` and `offset` choose it. */
typedef struct sky_tail {
    size_t first, end, total;
    size_t shown; /* in the text, from `first` on: the caller counts them */
} sky_tail;

sky_tail sky_tail_of(const sky_call *call, size_t total);

/* Says how to read what the text does not show. */
void sky_say_rest_of_tail(sky_call *call, const sky_tail *tail);
