/* Work that may crash, hang or eat memory, done in a child process where that harms nothing.
 *
 * The child is a fork, so it starts with all that the engine knows, and nothing that it changes comes back
 * unless it is carried. It can open no file and has limits on its time and memory. The engine may have other
 * threads, so the work takes no lock but malloc's: load its libraries beforehand. */
#pragma once
#include "assets/shelf.h"
#include "base/arena.h"

/* One side's end of the connection. */
typedef struct sky_hatch sky_hatch;

typedef struct sky_quarantine {
    /* Runs in the child, and need free nothing. */
    void (*work)(sky_hatch *hatch, void *context);

    /* Then runs on both sides at once, to carry the result over. */
    void (*carry)(sky_hatch *hatch, void *context);
    void *context;
    sky_arena *arena; /* for what arrives */

    /* Both grow with the files that the work reads. */
    unsigned seconds;
    size_t memory;
} sky_quarantine;

/* Fails with the work's own error, limit_exceeded, or invalid_asset after a crash. The messages do not name
 * the file. What has arrived by then is not to be used. */
bool sky_quarantine_run(const sky_quarantine *job, sky_loading *loading, sky_error *err);

/* For the work */

/* Has the engine do sky_loading_read. */
bool sky_hatch_read(sky_hatch *hatch, const char *path, sky_buf *bytes, sky_error *err);

/* These end it. */
_Noreturn void sky_hatch_fail(sky_hatch *hatch, const sky_error *err);
_Noreturn void sky_hatch_fail_memory(sky_hatch *hatch);

/* As calloc, but ends the work rather than give NULL. */
void *sky_hatch_alloc(sky_hatch *hatch, size_t count, size_t size) __attribute__((returns_nonnull));

/* For carrying. Each of these sends in the child, and receives in the engine. Once something has gone wrong,
 * the engine gets zeros and NULL. */

void sky_carry_bytes(sky_hatch *hatch, void *bytes, size_t size);
#define sky_carry(hatch, place) sky_carry_bytes(hatch, &(place), sizeof(place))

/* These return this side's copy. Pointers inside the items still have to be carried. */
void *sky_carry_items(sky_hatch *hatch, const void *items, size_t count, size_t size);
const char *sky_carry_text(sky_hatch *hatch, const char *text);

/* Carries a pointer to one of some items that were carried before, or NULL. */
const void *sky_carry_link(sky_hatch *hatch, const void *item, const void *items, size_t count, size_t size);

/* Gives up for lack of memory. */
void sky_carry_starve(sky_hatch *hatch);

/* A child with damaged memory could send anything. False unless the condition holds and all has gone well. */
bool sky_carry_check(sky_hatch *hatch, bool condition);
