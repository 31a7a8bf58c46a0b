/* A scene file as diff and merge see it: the saved JSON, with every list whose items have an identity turned
 * into an object. Entities go by id, behaviors by name, overrides by member and property, tags by themselves.
 * One walk over objects then serves all of them. */
#pragma once
#include "scene/compare/compare.h"

/* NULL on failure. */
sky_json *sky_outline_read(sky_comparison *comparison, sky_scene_text text, bool may_be_empty,
                           sky_error *err);

/* Appends the file that an outline stands for, using the outline up. Fails when that file would not load. */
bool sky_outline_write(sky_comparison *comparison, sky_json *outline, sky_buf *text, sky_error *err);

/* Where a walk is: a chain of keys back to the top. */
typedef struct sky_trail {
    const struct sky_trail *outer; /* NULL for a top-level key */
    const sky_json *member;        /* with the key, from any side that has it */
} sky_trail;

/* An object that is one value: {id, name} among the components, or {$entity}. Its id, or else NULL. */
sky_json *sky_outline_reference(const sky_trail *trail, const sky_json *value);

/* Whether two values are compared member by member. Either may be NULL. */
bool sky_outline_descends(const sky_trail *trail, const sky_json *a, const sky_json *b);

/* Equality in which the order of entities and behaviors counts, and the name beside a link's id does not. */
bool sky_outline_equal(const sky_trail *trail, const sky_json *a, const sky_json *b);

bool sky_outline_is_behavior(const sky_trail *trail);

/* True for the lists that run in their order: entities and behaviors. */
bool sky_outline_is_ordered(const sky_trail *trail);

/* Whether the keys that two objects share come in the same order. */
bool sky_outline_same_order(const sky_json *a, const sky_json *b);

/* What a finding is about. */
typedef struct sky_subject {
    const sky_json *record; /* of the entity, or NULL for the scene's own keys */
    const char *title;      /* "#3 Tower", or "scene" */
    const char *path;       /* "mesh.roughness"; "" for the entity as a whole */
} sky_subject;

sky_subject sky_subject_of(sky_arena *arena, const sky_trail *trail);

/* Starts a finding with the subject's entity, name and path. */
sky_json *sky_add_finding(sky_comparison *comparison, sky_subject subject);

/* Two values that differ, for a reader: short JSON, or the first line in which two texts part. */
typedef struct sky_contrast {
    const char *where; /* ", line 3", or "" */
    const char *first, *second;
} sky_contrast;

sky_contrast sky_contrast_of(sky_arena *arena, const sky_json *first, const sky_json *second);
