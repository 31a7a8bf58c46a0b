/* Where a workspace makes movies, one at a time. It has no thread: whoever runs the workspace lets it work
 * now and then. */
#pragma once
#include "base/common.h"

/* A movie that the host's own user asks for. Its paths may lead out of the project. */
typedef struct sky_movie_order {
    bool (*goes_on)(void *context, uint64_t frames_done, uint64_t frames); /* false cancels it */
    void *context;
} sky_movie_order;

/* Zero has made none. */
typedef struct sky_studio {
    struct sky_movie *movie;      /* the latest */
    uint64_t serial;              /* of that one */
    bool is_tended;               /* somebody calls sky_studio_work, so a movie may go on after its call */
    const sky_movie_order *order; /* set by a host for the length of a call; else NULL */
} sky_studio;

bool sky_studio_is_busy(const sky_studio *studio);

/* Takes the movie that is being rendered, if any, one picture further. */
void sky_studio_work(sky_studio *studio);

/* Cancels that movie. */
void sky_studio_free(sky_studio *studio);
