/* For programs that let a person play a project's game, as skywalker-player does. Time and input are in
 * sky_api.h. */
#pragma once
#include "host.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What game.json asks of a player. */
typedef struct SkyGame {
    char name[256]; /* its title, else its id, else the name of its folder */
    int width, height, fullscreen, resizable, vsync;
    char quality[8];    /* "low", "medium", "high" or "ultra" */
    float render_scale; /* 0 leaves it to the quality */
    int quit_on_escape, pause_on_focus_loss;
} SkyGame;

/* Fills `game`, with the defaults where game.json is silent, absent or faulty. The last is a failure. */
SKY_API const SkyReply *sky_read_game(SkyEngine *engine, SkyGame *game);

/* As sky_open_scene. NULL stands for the scene that the game starts in. */
SKY_API const SkyReply *sky_open_game(SkyEngine *engine, const char *scene_path);

/* Keeps saved games in `folder`, and not in the project. NULL stands for the place of a shipped game,
 * $XDG_DATA_HOME/GAMEID/saves, where GAMEID is the `id` of game.json or else the name of the project's
 * folder. The text is the folder, which is made with the first save. */
SKY_API const SkyReply *sky_set_save_folder(SkyEngine *engine, const char *folder);

enum { SKY_DETAIL_FULL, SKY_DETAIL_BALANCED, SKY_DETAIL_FAST };

typedef struct SkyFrameFormat {
    int width, height;  /* 1 to 16,384 */
    int samples;        /* of anti-aliasing, up to 64 */
    int detail;         /* the `quality` of the tool viewport_capture */
    float render_scale; /* of the world, while the UI stays sharp; 0 leaves it to the scene */
} SkyFrameFormat;

/* Draws the frame that sky_update has come to, through the scene's camera: interpolated, with `on frame`.
 * `pixels` gets three bytes of sRGB for each, in rows from the top; if it is NULL, the reply has a PNG
 * instead. The text names the renderer, and the JSON is {width, height, renderer}. */
SKY_API const SkyReply *sky_draw_frame(SkyEngine *engine, const SkyFrameFormat *format, void *pixels);

/* Lets that frame go by undrawn. Its `on frame` handlers still run. */
SKY_API void sky_skip_frame(SkyEngine *engine);

/* Opens a game as sky_open_game does, plays `ticks` ticks with a frame after each, and draws the last. The
 * JSON is {name, bundled, start_scene, entities, ticks, sim_seconds, logs, audio, render, ok, problems}, also
 * when a problem makes it fail with "test_failed". */
SKY_API const SkyReply *sky_check_game(SkyEngine *engine, const char *scene_path, int ticks,
                                       const SkyFrameFormat *format);

#ifdef __cplusplus
}
#endif
