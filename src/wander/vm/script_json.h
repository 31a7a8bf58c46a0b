/* The running state of a script as JSON, for saved games: its states, timers and waiting runs. All of it goes
 * by names from the source, so it can be given to a later version of the program. */
#pragma once
#include "wander/vm/script.h"
#include "wander/vm/sites.h"

/* Learns each program's sites once. Start one as {arena}. */
typedef struct sky_script_codec {
    sky_arena *arena;
    sky_index programs;
} sky_script_codec;

void sky_script_codec_free(sky_script_codec *codec);

/* {code, errors?, states?, timers?, waits?}, of a script that has started. */
sky_json *sky_script_to_json(sky_script_codec *codec, const sky_script *script);

/* Starts a new script in that state, which may be any JSON. What does not fit its program is left out, with a
 * sentence in the array `misfits`. False without memory. */
SKY_MUST_CHECK bool sky_script_from_json(sky_script_codec *codec, sky_script *script, const sky_json *json,
                                         sky_json *misfits);

/* {point, normal, impact} */
sky_json *sky_contact_facts_to_json(sky_arena *arena, const sky_contact_facts *facts);
sky_contact_facts sky_contact_facts_from_json(const sky_json *json);

/* For script_json.c and wait_json.c */

struct sky_wait;

sky_json *sky_wait_to_json(sky_arena *arena, const sky_script *script, const struct sky_wait *wait,
                           const sky_site *site);

/* Gives NULL in `*wait` and the reason in `*misfit` when it cannot go on. False without memory. */
SKY_MUST_CHECK bool sky_wait_from_json(sky_arena *arena, const sky_script *script, const sky_site *site,
                                       const sky_json *json, struct sky_wait **wait, const char **misfit);
