/* What a play remembers of its dialogues. What a talk shows is in its component, and its vars are the
 * entity's. */
#pragma once
#include "sim/system.h"
#include "systems/dialogue/component.h"
#include "systems/dialogue/language/runner.h"

/* An entity that has begun a talk, or tried to, and so will not start by itself. */
typedef struct sky_talker {
    sky_id entity;
    uint64_t turn; /* higher for a later start */
    sky_talk talk;
    sky_string *path; /* of the talk's file; NULL for the component's source */
    double clock;     /* characters typed, or seconds left to wait */
    bool is_typing;
    size_t highlight;    /* the option that the box has picked out, from 1; 0 for none */
    bool has_complained; /* of a change that broke its file; only for messages, and so not hashed */
} sky_talker;

typedef struct sky_talkers {
    sky_heap *heap;            /* NULL until there is a talker */
    SKY_ARRAY(sky_talker) all; /* by id */
    uint32_t spent_keys;       /* the box has taken them, and they are still down */
} sky_talkers;

static inline bool sky_is_talking(const sky_talker *talker)
{
    return talker && talker->talk.script;
}

static inline bool sky_talker_waits(const sky_talker *talker)
{
    return talker->talk.at && talker->talk.at->kind == SKY_DO_WAIT;
}

/* NULL while editing. */
sky_talkers *sky_talkers_of(const sky_sim *sim);

/* Talkers move when one is added or removed. */
sky_talker *sky_talker_find(const sky_talkers *talkers, sky_id entity);
sky_talker *sky_talker_obtain(sky_sim *sim, sky_id entity); /* NULL without memory */
void sky_talker_remove(sky_talkers *talkers, sky_talker *talker);

/* Leaves only what outlasts a talk. */
void sky_talker_rest(sky_heap *heap, sky_talker *talker);

/* Whose dialogue is meant when none is named. That of `self`, which may be NULL, if it is talking; else the
 * latest that is; else its own; else the latest that was; else the scene's first. NULL for none. */
sky_entity *sky_current_dialogue(sky_sim *sim, sky_entity *self);

bool sky_talkers_copy(void *to, const void *from);
void sky_talkers_free(void *state);
size_t sky_talkers_weigh(const void *state);
void sky_talkers_hash(const void *state, sky_hasher *hasher);

/* In saving.c */

sky_json *sky_talker_save(sky_sim *sim, void *state, sky_entity *entity, sky_arena *arena);
bool sky_talker_load(sky_sim *sim, void *state, sky_entity *entity, const sky_json *saved);
