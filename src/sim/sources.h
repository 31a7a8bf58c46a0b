/* The code of a play: each text that it has read from the project, and what its behaviors compiled to.
 *
 * A play reads a file once, and again only in sky_sim_refresh_sources. Every text and every program stays
 * until Stop, so a pointer to one never dangles and two programs are the same when their addresses are. */
#pragma once
#include "scene/warnings.h"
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
    SKY_ARRAY(sky_edition *) upcoming; /* those that a rewind or a replay will bring in, from `admitted` on */
    size_t admitted;
    SKY_ARRAY(sky_edition *) owned;   /* all of these, and those that a rewind has left behind */
    sky_index latest_editions;        /* by the address of the interned path */
    sky_index inline_code, file_code; /* by the address of the interned source, or path */
    sky_index scenes;                 /* by the address of the edition */
    sky_build *last_build;
    sky_build *open_build; /* the one that the compiler is at work on */
} sky_sources;

/* The play's text of a Wander, dialogue or JSON file, which it reads on first use. NULL without memory. */
const sky_edition *sky_sources_edition(sky_sim *sim, sky_str path);

/* The scene in an edition that has a text, with the prefabs as the play has them. It is loaded once, and
 * stays until Stop. `warnings` may be NULL. NULL on failure, as for sky_scene_load. */
const sky_scene *sky_sources_scene(sky_sim *sim, const sky_edition *edition, sky_warnings *warnings,
                                   sky_error *err);

/* What the project has there now. */
bool sky_sources_read_file(const sky_project *project, sky_str path, sky_buf *text, sky_error *err);

/* Compiles a behavior, unless the play has done so from the same texts. NULL without memory. */
const sky_code *sky_sources_code(sky_sim *sim, const sky_behavior *behavior);

/* The host's `read_module`: a play's own compilations see its editions, and all others the project. */
bool sky_sources_read_module(void *sim, sky_str path, sky_buf *text, sky_error *err);

/* Code is hashed by what it says, so formatting it or changing its comments leaves the hash as it was. */

/* Adds the inline source of each behavior in the scene. */
void sky_sources_hash(const sky_sources *sources, const sky_scene *scene, sky_hasher *hasher);

/* Adds the source and the modules of a build that has compiled. */
void sky_build_hash(const sky_build *build, sky_hasher *hasher);

/* For rewinds and replays. Each is false without memory. */

/* Adds an edition that is to come in before tick `frame`, which is no earlier than that of the last. `text`
 * counts unless `problem` has a code. */
SKY_MUST_CHECK bool sky_sources_foresee(sky_sim *sim, sky_str path, sky_str text, const sky_error *problem,
                                        uint64_t frame);

/* Brings in those of the present frame, until the play has had so many reloads. */
SKY_MUST_CHECK bool sky_sources_admit_due(sky_sim *sim, uint64_t most_reloads);
size_t sky_sources_reloads(const sky_sources *sources);
void sky_sources_forget_upcoming(sky_sources *sources);

/* What a code had come to at some frame. */
typedef struct sky_code_state {
    sky_code *code;
    sky_build *latest, *running;
} sky_code_state;

typedef SKY_ARRAY(sky_code_state) sky_code_states;

SKY_MUST_CHECK bool sky_sources_note(const sky_sources *sources, sky_code_states *states);

/* Returns to the states that were noted at `frame`. The editions since then are upcoming again. */
SKY_MUST_CHECK bool sky_sources_go_back(sky_sources *sources, const sky_code_states *states, uint64_t frame);

void sky_sources_free(sky_sources *sources, sky_heap *heap);
