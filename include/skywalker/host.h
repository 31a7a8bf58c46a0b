/* For programs that put an engine in front of a person or an agent, as the command line does. None of this
 * needs a JSON parser.
 *
 * A path here comes from the host's own user. It starts at the working directory and, unlike a path in a
 * tool call, may lead out of the project. */
#pragma once
#include <stddef.h>

#include "sky_api.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What came of a request. Only the library makes one, so later versions may add members at the end.
 * A function that returns a reply never returns NULL, and every text in it is "" when it does not apply.
 * The code "out_of_memory" can also mean that the work was done and only its reply was lost. */
typedef struct SkyReply {
    int failed;
    const char *code;    /* of the failure, such as "not_found"; codes never change */
    const char *message; /* what went wrong */
    const char *hint;    /* what to do about it */

    const char *text;     /* all of the outcome, for a reader, with no final newline */
    const char *json;     /* the same for a program: an object on one line */
    const char *warnings; /* lines that each end in a newline */

    const void *png; /* NULL when there is no picture */
    size_t png_size;
} SkyReply;

/* A reply stays valid until this, even when its engine is gone. NULL is harmless. */
SKY_API void sky_reply_free(const SkyReply *reply);

/* As sky_call_tool, with the result taken apart. */
SKY_API const SkyReply *sky_run_tool(SkyEngine *engine, const char *name, const char *args_json,
                                     const char *actor);

/* Lets the `mounts` of the project's game.json lead to `folder`, or to folders inside it. Call this only on
 * the user's word, and before opening a scene. */
SKY_API const SkyReply *sky_allow_mount(SkyEngine *engine, const char *folder);

enum {
    SKY_NATIVE_REVOKE,      /* takes back both of the others; a play that is running keeps its module */
    SKY_NATIVE_THIS_ENGINE, /* until this engine is destroyed */
    SKY_NATIVE_REMEMBER,    /* for every engine of this user on this folder, from now on */
};

/* Lets the C and C++ in the project's native/ be built and run, with all the rights of the process. Call this
 * only on the user's word. */
SKY_API const SkyReply *sky_allow_native(SkyEngine *engine, int choice);

/* As the tool scene_load. */
SKY_API const SkyReply *sky_open_scene(SkyEngine *engine, const char *path);

/* As the tool sim_replay with the action "load": plays `ticks` ticks of a replay, or for 0 all of them, and
 * leaves that play paused. One that goes another way fails with "replay_differs". */
SKY_API const SkyReply *sky_play_replay(SkyEngine *engine, const char *path, uint64_t ticks);

/* Compiles a Wander file with the project's modules. The text has a line FILE:LINE:COLUMN: for each
 * diagnostic. A file that could be read but has errors fails with "compile_error". */
SKY_API const SkyReply *sky_check_wander(SkyEngine *engine, const char *path);

/* For text that goes to a terminal. */
enum {
    SKY_SHOW_SOURCE = 1 << 0, /* under each diagnostic, its line with a caret */
    SKY_SHOW_COLOR = 1 << 1,  /* in ANSI colors */
};

enum {
    SKY_CHECK_QUIET = 1 << 8, /* the text has neither warnings nor the closing verdict */
    SKY_CHECK_FORMAT =
        1 << 9, /* the text, and `formatted` in the JSON, have the source in canonical layout */
    SKY_CHECK_REWRITE =
        1 << 10, /* the file gets that layout, whole or not at all; the JSON has `rewritten` */
    SKY_CHECK_DISASSEMBLE = 1 << 11, /* the text, and `bytecode` in the JSON, list the instructions */
};

/* As sky_check_wander, with SKY_SHOW_ and SKY_CHECK_ flags. A path that ends in .json is a scene or a prefab,
 * whose behaviors are checked; it takes none of the last three. */
SKY_API const SkyReply *sky_check_scripts(SkyEngine *engine, const char *path, unsigned flags);

enum {
    SKY_TEST_COVERAGE = 1 << 8, /* also report the lines that no test ran */
};

/* Runs the `test` blocks of a script, a scene, a prefab or a folder of the project, and writes JUnit XML to
 * `junit_path`. NULL or 0 stands for the whole project, no filter, the default time limit and no XML. `flags`
 * are the SKY_SHOW_ and SKY_TEST_ ones. The JSON is that of the tool wander_test. A test that fails, code
 * with errors and a filter that leaves no test all fail with "test_failed", and the text is the whole report
 * then too. */
SKY_API const SkyReply *sky_test_scripts(SkyEngine *engine, const char *path, const char *filter,
                                         double max_seconds, const char *junit_path, unsigned flags);

enum {
    SKY_RENDER_ANNOTATE = 1 << 0,     /* draw a box and an #id label on each visible entity */
    SKY_RENDER_SCENE_CAMERA = 1 << 1, /* look through the scene's camera, if it has one */
    SKY_RENDER_FRAME_ALL = 1 << 2,    /* when the editor's camera is used, back off until all is in view */
    SKY_RENDER_LIVE = 1 << 3, /* the frame that sky_update has come to: interpolated, with `on frame` */
};

/* A picture of the scene, or of the play while there is one. A side is 1 to 16,384 pixels. `samples` is the
 * anti-aliasing, up to 64; 0 for the default. The JSON is {width, height, visible, renderer}. */
SKY_API const SkyReply *sky_render_png(SkyEngine *engine, int width, int height, int samples, unsigned flags);

/* Gets each log line and each error of a script as it happens, as a JSON object that is borrowed for the
 * call. It must not call the engine. */
typedef void SkyMessageHandler(void *context, const char *json, int is_error);

/* An engine has one handler. NULL removes it. */
SKY_API void sky_set_message_handler(SkyEngine *engine, SkyMessageHandler *handler, void *context);

/* Gets each error of a script once more, as lines for a person in the form of sky_check_scripts. The same
 * rules hold. `flags` are the SKY_SHOW_ ones. */
typedef void SkyErrorHandler(void *context, const char *lines);
SKY_API void sky_set_error_handler(SkyEngine *engine, SkyErrorHandler *handler, void *context,
                                   unsigned flags);

enum {
    SKY_MCP_STRUCTURED = 1 << 0, /* send structuredContent with each tool result */
    SKY_MCP_ALL_TOOLS = 1 << 1,  /* list every tool, where some clients take only 40 */
};

/* In place of the path of a scene to serve: ground, a cube and a camera. */
#define SKY_STARTER_SCENE ""

/* Serves one MCP client on two file descriptors, until `input` ends or nobody reads `output`; ignore SIGPIPE
 * first. `scene_path`, unless NULL, is opened when the client first needs it. Its warnings go to standard
 * error, and to the client with its first tool result. */
SKY_API const SkyReply *sky_serve_mcp(SkyEngine *engine, int input, int output, const char *scene_path,
                                      unsigned flags);

/* As sky_agent_server_start, except that NULL means this project's own socket, where sky_attach looks first.
 * Then opens `scene_path`, unless NULL, whose warnings each client gets with its first tool result. The text
 * is the socket's path, and the JSON {event: "ready", socket, pid, project, scene, version}. */
SKY_API const SkyReply *sky_serve_project(SkyEngine *engine, const char *socket_path, const char *scene_path);

/* For a host that has no frames to pace it: sleeps until sky_update has a client, a tick or a movie to see
 * to, the editor has work, or one of up to 8 `descriptors` can be read. Returns at once when there is neither
 * an agent server nor an editor. */
SKY_API void sky_wait_for_work(SkyEngine *engine, const int *descriptors, int count);

/* Connects to an engine in another process: at `socket_path`, or for NULL to the server of `project_dir` and
 * else to the editor. Fails with "not_found" when nobody listens. The text is the socket's path, and
 * `connection` gets a descriptor to close(), or -1. */
SKY_API const SkyReply *sky_attach(const char *socket_path, const char *project_dir, int *connection);

/* As sky_attach without a socket, except that an editor which has another project open does not count. */
SKY_API const SkyReply *sky_attach_to_project(const char *project_dir, int *connection);

/* As sky_run_tool on that engine, whose history credits an edit to "mcp:" and `client_name`. */
SKY_API const SkyReply *sky_run_attached_tool(int connection, const char *name, const char *args_json,
                                              const char *client_name);

/* As sky_serve_mcp on that engine. Fails with "io_error" when it goes away first. */
SKY_API const SkyReply *sky_relay_mcp(int connection, int input, int output, unsigned flags);

/* A page to free with sky_string_free: "tools", "components" or "builtins" in Markdown, or "index", which has
 * each tool's name and title on a line, or "python", the tools as typed methods, or "schemas", which has on
 * each line the name of a further page, a JSON Schema. NULL for any other. */
SKY_API char *sky_reference(SkyEngine *engine, const char *page);

/* The one of `words` that is a slip of the finger away from `typed`, or NULL. The list ends in NULL. */
SKY_API const char *sky_did_you_mean(const char *typed, const char *const *words);

#ifdef __cplusplus
}
#endif
