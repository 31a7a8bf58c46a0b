/* The Skywalker engine, for programs in C and C++: make an engine, call its tools, play in real time.
 *
 * Texts are UTF-8 and end in a NUL. Engines share nothing, so each may run on a thread of its own; call one
 * only from the thread that created it. A null engine is harmless. */
#pragma once
#include <stdint.h>

#define SKY_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SkyEngine SkyEngine;

/* Lifetime */

/* An engine with an empty scene, whose tools and scripts reach only the files under `project_dir` (NULL for
 * the working directory). Writes nothing. NULL when that is no folder, or without memory. */
SKY_API SkyEngine *sky_engine_create(const char *project_dir);
SKY_API void sky_engine_destroy(SkyEngine *engine);

/* "MAJOR.MINOR.PATCH". */
SKY_API const char *sky_version(void);

/* Frees a `char *` that a function of the library returned. Such a function gives NULL without memory. */
SKY_API void sky_string_free(char *string);

/* Tools */

/* Runs a tool and gives its result as JSON: {content, isError, structuredContent}. `args_json` is an object;
 * NULL and "" mean {}. The history credits an edit to `actor`, or to "user" when that is NULL or "". */
SKY_API char *sky_call_tool(SkyEngine *engine, const char *name, const char *args_json, const char *actor);

/* The same for a host that must not wait for a compiler. A call that has the native module to build gives
 * NULL and sets `*pending`. Then sky_pending_run builds it, on any thread and without the engine, and
 * sky_pending_finish runs the tool, gives its result and frees the call. Any other call gives its result at
 * once, and sets
 * `*pending` to NULL. */
typedef struct SkyPendingCall SkyPendingCall;
SKY_API char *sky_call_tool_begin(SkyEngine *engine, const char *name, const char *args_json,
                                  const char *actor, SkyPendingCall **pending);
SKY_API void sky_pending_run(SkyPendingCall *pending);
SKY_API char *sky_pending_finish(SkyEngine *engine, SkyPendingCall *pending);

/* Every tool with its schema, as JSON: {tools}. */
SKY_API char *sky_tools_list(SkyEngine *engine);

/* Playing in real time */

/* Tells the engine that `seconds` have passed. While playing, it runs the ticks that have come due, for at
 * most 0.25 s in one call: after a stall the game falls behind instead of racing. Then it draws a picture of
 * a movie in the background, and answers the clients of the agent server, also when `seconds` is 0. */
SKY_API void sky_update(SkyEngine *engine, double seconds);

/* Rises with every edit, undo, redo and change of scene. */
SKY_API uint64_t sky_scene_revision(SkyEngine *engine);

/* "editing", "playing" or "paused". */
SKY_API const char *sky_play_state(SkyEngine *engine);

/* What has happened since the last call, oldest first, as a JSON array of objects with a `type`:
 *
 *   tool              {tool, actor, ok, error?}, when a call has ended
 *   edit, undo, redo  {revision, actor, label}
 *   scene             {revision}, when another scene has taken its place
 *   play_state        {state}
 *   selection         {actor, selection}
 *   log               {kind, entity, script, line, text, ...}, for a script's log line or error
 *   dropped           {count}, last, for the events that came while 1 MiB of others were waiting */
SKY_API char *sky_poll_events(SkyEngine *engine);

/* Input acts from the next tick. While editing it is ignored. */

/* A key such as "w" or "space" went down or came up. A key that repeats while it is held fires only once. */
SKY_API void sky_input_key(SkyEngine *engine, const char *key, int down);
SKY_API void sky_input_click(SkyEngine *engine, uint64_t entity);

/* What was typed, after the keyboard's layout and input method have had their say. */
SKY_API void sky_input_text(SkyEngine *engine, const char *utf8);

/* `x` and `y` are 0..1 from the top left of the view. `dx` and `dy` are pixels, with +dy down. */
SKY_API void sky_input_mouse_move(SkyEngine *engine, float x, float y, float dx, float dy);

/* 0 is the left button, 1 the right and 2 the middle. */
SKY_API void sky_input_mouse_button(SkyEngine *engine, int button, int down);

/* The pixels that the game is shown in, which decide what lies under the mouse. Send them in every frame. */
SKY_API void sky_input_viewport(SkyEngine *engine, int width, int height);

/* Notches of the wheel, with +dy away from the user. */
SKY_API void sky_input_scroll(SkyEngine *engine, float dx, float dy);

typedef struct SkyGamepad {
    float left_x, left_y, right_x, right_y; /* -1..1, with +y up, and no deadzone taken off */
    float left_trigger, right_trigger;      /* 0..1 */

    /* From bit 0: south, east, west, north, left and right shoulder, left and right trigger, select, start,
     * left and right stick, d-pad up, down, left and right, guide. */
    uint32_t buttons;
} SkyGamepad;

/* The whole state of pad 0 to 3, which may be sent in every frame. One that is not connected is at rest, and
 * `state` may then be NULL. Games cannot see `name`, so that they play alike with any make of pad. */
SKY_API void sky_input_gamepad(SkyEngine *engine, int index, int connected, const char *name,
                               const SkyGamepad *state);

/* What the play's scripts have asked of the window with cursor_lock() and quit_game(). Both are 0 after Stop.
 */
SKY_API int sky_cursor_is_locked(SkyEngine *engine);
SKY_API int sky_quit_is_requested(SkyEngine *engine);

/* The selection, which agents share */

/* Replaces it. Ids that name no entity are left out. */
SKY_API void sky_set_selection(SkyEngine *engine, const uint64_t *ids, int count, const char *actor);

/* Writes at most `capacity` ids, and returns how many there are in all. */
SKY_API int sky_get_selection(SkyEngine *engine, uint64_t *out, int capacity);

/* The agent server */

/* Offers the tools to MCP clients on a Unix socket that only this user can open; NULL means the editor's,
 * ~/.skywalker/editor.sock. It has no thread: sky_update serves it. Returns 0, or -1 when this engine or
 * another at that path is serving already, or the socket cannot be made. */
SKY_API int sky_agent_server_start(SkyEngine *engine, const char *socket_path);

/* Hangs up on the clients and removes the socket, as sky_engine_destroy does too. */
SKY_API void sky_agent_server_stop(SkyEngine *engine);

/* The editor's camera, which circles a point. Numbers that are not finite are ignored. */

/* Degrees. The pitch stops short of the poles. */
SKY_API void sky_camera_orbit(SkyEngine *engine, float dyaw, float dpitch);

/* Slides the picture to the right and down, by these shares of its height. */
SKY_API void sky_camera_pan(SkyEngine *engine, float dx, float dy);

/* Multiplies the distance to the point: a factor below 1 moves in. */
SKY_API void sky_camera_zoom(SkyEngine *engine, float factor);

/* Either pointer may be NULL. */
SKY_API void sky_camera_angles(SkyEngine *engine, float *yaw, float *pitch);

/* A viewport of your own. Here `x` and `y` are pixels from the top left of a view of `width` by `height`. */

/* Makes all of these look through the scene's camera, if it has one, and not through the editor's. */
SKY_API void sky_set_view_scene_camera(SkyEngine *engine, int on);

/* Draws the view with the grid, the selection and the gizmo, at the quality of the tool viewport_quality.
 * `pixels` gets three bytes of sRGB for each, in rows from the top. Returns 0, or -1 for a bad size or when
 * OpenGL fails. */
SKY_API int sky_render_view(SkyEngine *engine, void *pixels, int width, int height);

/* Of the last picture that a function of this library drew, as JSON: {cpuMs, drawMs, draws, triangles,
 * lights, entities, renderer}. */
SKY_API char *sky_frame_stats(SkyEngine *engine);

/* The entity that is seen there, or 0. */
SKY_API uint64_t sky_pick(SkyEngine *engine, float x, float y, int width, int height);

/* A drag of either kind below shows at once, and ends as one edit by "user". The agent server's clients wait
 * for that. */

/* Moves an entity level with the ground, or across the picture when the camera is level too. */
SKY_API void sky_drag_begin(SkyEngine *engine, uint64_t entity, float x, float y, int width, int height);
SKY_API void sky_drag_update(SkyEngine *engine, float x, float y, int width, int height);
SKY_API void sky_drag_end(SkyEngine *engine);

/* The selection's gizmo: 0 is none, 1 moves, 2 rotates and 3 scales. It starts as 1, along the world's axes.
 */
SKY_API void sky_gizmo_set_mode(SkyEngine *engine, int mode, int local_space);
SKY_API int sky_gizmo_mode(SkyEngine *engine);

/* In meters and degrees; at first 0.5 and 15. Scaling snaps to tenths. */
SKY_API void sky_gizmo_set_snap(SkyEngine *engine, float step, float degrees);

/* Lights up the handle there, and gives it: 0 to 2 for the axes, 3 to 5 for the planes across them, 6 for the
 * middle or the outer ring, and -1 for none. */
SKY_API int sky_gizmo_hover(SkyEngine *engine, float x, float y, int width, int height);

/* Gives 1 when it has taken hold of a handle, and else 0. */
SKY_API int sky_gizmo_begin(SkyEngine *engine, float x, float y, int width, int height);
SKY_API void sky_gizmo_drag(SkyEngine *engine, float x, float y, int width, int height, int snapping);
SKY_API void sky_gizmo_end(SkyEngine *engine);

#ifdef __cplusplus
}
#endif
