/* What a page asks for: {id?, method, params}. One with an id is answered by {id, result} or {id, error}. */
#pragma once
#include "editor/state.h"

typedef struct sky_ask {
    sky_editor *editor;
    sky_workspace *workspace;
    sky_page *page;
    const sky_json *params;

    sky_arena *arena;
    sky_json *result; /* an empty object to add to */
    sky_result tool;  /* if it has `json`, that is the answer instead */
} sky_ask;

/* False on failure, with `err` filled. A tool's failure is in `tool`, and none of the method's. */
typedef bool sky_method(sky_ask *ask, sky_error *err);

void sky_answer_letter(sky_editor *editor, sky_page *page, sky_str letter);

/* Params. One that is missing or of another kind reads as zero, false or "". */

double sky_ask_number(const sky_ask *ask, const char *name, double least, double most); /* clamped */
uint64_t sky_ask_whole(const sky_ask *ask, const char *name);
bool sky_ask_flag(const sky_ask *ask, const char *name);
sky_str sky_ask_text(const sky_ask *ask, const char *name);
sky_screen_spot sky_ask_spot(const sky_ask *ask); /* `x` and `y` */

/* The place of a text among names that end in NULL. Fails with invalid_arguments. */
bool sky_ask_choice(const sky_ask *ask, const char *name, const char *const *choices, size_t *choice,
                    sky_error *err);

/* gestures.c */

sky_method sky_ask_preview, sky_ask_grab, sky_ask_pull, sky_ask_commit, sky_ask_cancel;
void sky_gesture_cancel(sky_editor *editor);

/* Cancels the gesture of a page that has fallen silent, as behind a tunnel that hangs. */
void sky_gesture_watch(sky_editor *editor);

/* looking.c */

sky_method sky_ask_view, sky_ask_shown, sky_ask_camera, sky_ask_frame, sky_ask_pick;

/* Puts the editor's camera where the scene's is, or else where it sees everything. */
void sky_aim_at_new_scene(sky_workspace *workspace);

/* weavings.c */

sky_method sky_ask_weave, sky_ask_stop_weaving;
void sky_weavings_work(sky_editor *editor);
void sky_weavings_tell(sky_editor *editor, sky_page *page);
void sky_weavings_drop(sky_editor *editor);

sky_method sky_ask_language;  /* language.c */
sky_method sky_ask_thumbnail; /* thumbnail.c */
