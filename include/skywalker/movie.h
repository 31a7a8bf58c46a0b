/* Movies, for a host that waits for one and shows its progress. Others call the tool movie_render. */
#pragma once
#include "host.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An argument of that tool, such as {"fps", "30"}. Each with the name "outputs" adds one to that list. */
typedef struct SkyMovieSetting {
    const char *name, *value;
} SkyMovieSetting;

/* Is called at least once for each frame, and cancels the movie by returning 0. It must not call the engine.
 */
typedef int SkyMovieProgress(void *context, uint64_t frames_done, uint64_t frames);

/* As the tool with `args_json`, which may be NULL, and with the settings in place of what that says of the
 * same thing. An output or a replay with an absolute path may lie outside the project. `progress` may be
 * NULL. */
SKY_API const SkyReply *sky_render_movie(SkyEngine *engine, const char *args_json,
                                         const SkyMovieSetting *settings, size_t count,
                                         SkyMovieProgress *progress, void *context);

#ifdef __cplusplus
}
#endif
