/* The code of a play: each text that it has read from the project, and what its behaviors compiled to.
 *
 * A play reads a file once, and again only in sky_sim_refresh_sources. Every text and every program stays
 * until Stop, so a pointer to one never dangles and two programs are the same when their addresses are. */
#pragma once
#include "sim/sim.h"

/* One compilation. */
typedef struct sky_build {
    sky_program *program;
    sky_string *source;                    /* what was compiled; NULL for a file that could not be read */
    SKY_ARRAY(const sky_edition *) inputs; /* the behavior's file, if it has one, and the modules */
    bool is_told;                          /* its errors have been reported */
    struct sky_build *earlier;
} sky_build;

/* All that one inline source, or one file, has compiled to. Any number of entities share it. */
typedef struct sky_code {
    sky_string *source, *file; /* one of the two is NULL */
    sky_build *latest;         /* from the texts as they are now */
    sky_build *running;        /* the latest that compiled, or else `latest` */
    size_t editions_seen;
} sky_code;

typedef struct sky_sources {
    SKY_ARRAY(sky_edition *) editions; /* in the order of their arrival */
    sky_index latest_editions;         /* by the address of the interned path */
    sky_index inline_code, file_code;  /* by the address of the interned source, or path */
    sky_build *last_build;
    sky_build *open_build; /* the one that the compiler is at work on */
} sky_sources;

/* Compiles a behavior, unless the play has done so from the same texts. NULL without memory. */
const sky_code *sky_sources_code(sky_sim *sim, const sky_behavior *behavior);

/* The host's `read_module`: a play's own compilations see its editions, and all others the project. */
bool sky_sources_read_module(void *sim, sky_str path, sky_buf *text, sky_error *err);

/* Code is hashed by what it says, so formatting it or changing its comments leaves the hash as it was. */

/* Adds the inline source of each behavior in the scene. */
void sky_sources_hash(const sky_sources *sources, const sky_scene *scene, sky_hasher *hasher);

/* Adds the source and the modules of a build that has compiled. */
void sky_build_hash(const sky_build *build, sky_hasher *hasher);

void sky_sources_free(sky_sources *sources, sky_heap *heap);
