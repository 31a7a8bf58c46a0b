/* Makes up JSON values, components and tool calls, from the engine's own tables and from the example calls.
 */
#pragma once
#include "base/random.h"
#include "engine/engine.h"

typedef struct inventor {
    sky_random random;
    sky_arena arena; /* holds what it makes up; reset it at will */

    /* The inventor's own. */
    SkyEngine *engine;
    sky_arena lore;
    SKY_ARRAY(const sky_json *) members;  /* every member in the examples, at any depth */
    SKY_ARRAY(const sky_json *) examples; /* their arguments, with the tool's name as the key */
} inventor;

/* Needs the sandbox. */
void inventor_open(inventor *v, uint64_t seed);
void inventor_close(inventor *v);

/* From 0 up to, but not including, `count`. */
size_t roll(inventor *v, size_t count);
bool one_in(inventor *v, size_t count);

/* A value at some edge, of any type. */
sky_json *invent_oddity(inventor *v);
sky_json *invent_odd_number(inventor *v);

/* What the examples have under this key, or else under any. */
sky_json *recall(inventor *v, sky_str key);

/* Sets a field of one component in an entity's `components`, and may add the component. */
void invent_component(inventor *v, sky_json *components);

/* Appends a line of a script. Most are valid. */
void invent_call(inventor *v, sky_buf *out);

/* Replaces a member, or adds it. */
void set_member(inventor *v, sky_json *object, sky_str key, sky_json *value);
