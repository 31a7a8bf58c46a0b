/* What the saves system keeps for one play. */
#pragma once
#include "systems/saves/saves.h"
#include "value/collection.h"

enum { SKY_LONGEST_SLOT_NAME = 64 };

typedef enum sky_errand_kind { SKY_ERRAND_SAVE, SKY_ERRAND_LOAD, SKY_ERRAND_DELETE } sky_errand_kind;

/* What a script has asked for, to be done at the end of the tick. */
typedef struct sky_errand {
    sky_errand_kind kind;
    sky_string *slot;
    sky_value meta;
    sky_id asker;
} sky_errand;

typedef SKY_ARRAY(sky_errand) sky_errands;

typedef enum sky_sight_kind { SKY_SIGHT_NAMES, SKY_SIGHT_DETAILS, SKY_SIGHT_KINDS } sky_sight_kind;

/* What scripts last saw of the slots. */
typedef struct sky_sight {
    sky_value value;    /* unset before the first look */
    uint64_t stamp;     /* of the slots then; 0 when it came from the record */
    uint64_t held_till; /* a tick looks once: this is the frame after the one that did */
} sky_sight;

/* Its values are unset while they would be empty. */
typedef struct sky_saves {
    sky_heap *heap;
    sky_value globals; /* a map */
    sky_errands errands;
    sky_sight sights[SKY_SIGHT_KINDS];
    sky_value outcomes; /* a list of texts: the record's, for the end of the tick that is played back */

    /* The slots of a play that has none on the disk */
    sky_value files; /* a map of texts */
    uint64_t changes;
} sky_saves;

sky_saves *sky_saves_of(const sky_sim *sim);

/* Sets a key of a map that may be unset or shared. None removes it. False without memory. */
SKY_MUST_CHECK bool sky_saves_put(sky_heap *heap, sky_value *map, sky_string *key, sky_value value);

/* Borrowed; none when the map is unset or lacks the key. */
sky_value sky_saves_get(sky_value map, sky_string *key);

void sky_errands_free(sky_errands *errands, sky_heap *heap);

bool sky_saves_copy(void *to, const void *from);
void sky_saves_free(void *state);
size_t sky_saves_weigh(const void *state);
void sky_saves_hash(const void *state, sky_hasher *hasher);
