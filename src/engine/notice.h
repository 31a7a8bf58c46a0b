/* Something wrong at a place in a script, written in the form that editors and terminals can follow:
 *
 *     hero.wander:3:7: error: unknown name 'sped' [unknown_name]
 *         3 |   log sped
 *           |       ^~~~
 *       hint: did you mean "speed"?
 *
 * `flags` are the SKY_SHOW_ ones of host.h. The two lines in the middle come with SKY_SHOW_SOURCE. */
#pragma once
#include "base/terminal.h"
#include "engine/engine.h"

typedef struct sky_named_source {
    const char *name; /* a path, or something such as "Guard/Patrol" */
    sky_str text;
} sky_named_source;

static inline const sky_palette *sky_palette_for(unsigned flags)
{
    return sky_palette_of(flags & SKY_SHOW_COLOR);
}

/* Appends whole lines. The place is in `script`, unless the diagnostic names a module, which is then read
 * from the project. Its code may be NULL, and its column 0. */
void sky_put_diagnostic(sky_buf *out, const sky_project *project, sky_named_source script,
                        const sky_diagnostic *diagnostic, unsigned flags);

/* The same for an error in a play. */
void sky_put_script_error(sky_buf *out, const sky_project *project, sky_named_source script,
                          const sky_message *error, unsigned flags);

/* The same while the workspace's play is delivering it, under the name of its entity and behavior. */
void sky_put_play_error(sky_buf *out, const sky_workspace *workspace, const sky_message *error,
                        unsigned flags);
