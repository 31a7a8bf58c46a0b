/* Shipping a game: a folder that plays on a machine without Skywalker. */
#pragma once
#include "host.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A shipped game has these beside its program: a list of its contents, and the project. */
#define SKY_BUNDLE_MANIFEST "skywalker-bundle.json"
#define SKY_BUNDLE_PROJECT "data"

enum { SKY_BUILD_DRY_RUN = 1, SKY_BUILD_NO_ARCHIVE = 2, SKY_BUILD_NO_CHECK = 4 };

/* Ships the engine's project, as it is on the disk, with a copy of `player`, which is a skywalker-player.
 * `folder` may be NULL, for one in the project's build/. The archive is FOLDER.tar.gz. The JSON is {name,
 * version, folder, program, archive, assets, left_out, libraries, fonts, host_libraries, bytes, check}. Fails
 * with "exists" rather than replace what an earlier call has not written. */
SKY_API const SkyReply *sky_build_game(SkyEngine *engine, const char *player, const char *folder,
                                       unsigned flags);

/* For the player of a shipped game, on a new engine for FOLDER/SKY_BUNDLE_PROJECT. Takes up the fonts in
 * `folder`, and loads its native module, which runs with all of the user's rights. The text is the game's
 * version. */
SKY_API const SkyReply *sky_use_bundle(SkyEngine *engine, const char *folder);

enum { SKY_ICON_SIDE = 256 };

/* Fills a square of that side, four bytes of RGBA for each pixel, with the `icon` of game.json. Returns 0
 * when there is none that loads. */
SKY_API int sky_read_icon(SkyEngine *engine, void *pixels);

#ifdef __cplusplus
}
#endif
