/* Everything that tools act on. One engine has one workspace, used from one thread at a time. */
#pragma once
#include "render/viewport.h"
#include "scene/journal/journal.h"
#include "sim/sim.h"
#include "tools/log.h"
#include "tools/modules/loader.h"
#include "tools/movie/studio.h"
#include "tools/registry.h"

/* The actor who is the person at the editor, or the host's own program. */
#define SKY_USER "user"

/* What it points to must outlive the workspace, except for the folder's name. */
typedef struct sky_workspace_config {
    const char *project_folder;
    const sky_component_set *components;
    const sky_tool_family *const *families; /* beyond the core's own, which include the view tools */
    size_t family_count;
} sky_workspace_config;

typedef enum sky_change_kind {
    SKY_CHANGE_EDIT,
    SKY_CHANGE_UNDO,
    SKY_CHANGE_REDO,
    SKY_CHANGE_SCENE, /* another scene has taken its place */
} sky_change_kind;

/* What raised the revision. Borrowed for the length of the hook's call. */
typedef struct sky_change {
    sky_change_kind kind;
    uint64_t revision;              /* the new one */
    const char *actor, *label;      /* of the edit that was made, undone or redone; else "" */
    const sky_history_entry *entry; /* NULL for a change of scene, and for an edit during a play */
} sky_change;

/* How a host follows what happens. Any function may be NULL, and none may call a tool. */
typedef struct sky_workspace_hooks {
    void (*on_message)(void *context, const sky_message *message); /* each one as it happens, whole */
    void (*on_change)(void *context, const sky_change *change);    /* once the change is there to stay */
    void *context;
} sky_workspace_hooks;

/* The file that the scene came from or was last saved to. */
typedef struct sky_scene_file {
    char *path;    /* absolute; NULL for a scene that has no file yet */
    uint64_t hash; /* of its bytes at that moment, to notice another writer */
} sky_scene_file;

typedef SKY_ARRAY(sky_id) sky_selection;

struct sky_workspace {
    sky_project project;
    sky_heap heap;
    const sky_component_set *components;
    sky_registry registry;

    sky_scene *scene; /* the one being edited, with its history; a play runs on a copy */
    sky_scene_file file;
    uint64_t revision; /* rises with every edit, undo, redo and change of scene */

    struct sky_preview *preview; /* or NULL */
    uint64_t stirrings;          /* rises with every call that may change something, and so a picture */

    /* While a person has the scene open in the editor, nobody else may drop their unsaved edits. */
    bool has_editor;
    uint64_t users_last_edit, last_save; /* revisions */

    sky_journal journal;
    bool told_of_refusal; /* a result has said that the project allows no journal */
    bool recovery_waits;  /* at the last look, a crash had left a journal for this scene */

    uint64_t scene_serial;   /* rises when another scene takes its place */
    sky_selection selection; /* may name entities that are gone */

    sky_module_loader modules;
    sky_sim *sim;
    size_t editions_told;  /* how many of the play's a result of sim_control has accounted for */
    uint64_t ticks_owed;   /* what is left of a step, after the tick that the debugger holds */
    struct sky_goal *goal; /* of that step, or of one that is not sliced; or NULL */
    sky_viewport viewport;
    sky_studio studio;
    sky_message_log log;
    sky_workspace_hooks hooks; /* a host may set these between calls */
    struct sky_step *step; /* set for the length of a call by a server that runs steps in slices; else NULL */
};

/* Starts with an empty scene; scene_new makes the starter one. Writes nothing. NULL on failure. */
sky_workspace *sky_workspace_create(const sky_workspace_config *config, sky_error *err);
void sky_workspace_destroy(sky_workspace *workspace);

static inline bool sky_workspace_is_playing(const sky_workspace *workspace)
{
    return sky_sim_state(workspace->sim) != SKY_EDITING;
}

/* Fails with invalid_state during a play, saying that `action` has to wait. */
bool sky_workspace_check_editing(const sky_workspace *workspace, const char *action, sky_error *err);

/* Fails with paused_in_debugger while the debugger holds a tick. */
bool sky_workspace_check_not_held(const sky_workspace *workspace, sky_error *err);

/* Fails with invalid_state when it would cost the person at the editor their work, and not by their choice.
 */
bool sky_workspace_check_may_drop(const sky_workspace *workspace, const char *actor, sky_error *err);

/* The play's scene during a play, else the one being edited. */
sky_scene *sky_workspace_scene(sky_workspace *workspace);

/* Tells one selection from another. It is 0 for an empty one. */
uint64_t sky_selection_hash(const sky_workspace *workspace);

/* "editing", "playing" or "paused". */
const char *sky_workspace_state_name(const sky_workspace *workspace);

/* The scene's file as results show it: relative when it lies in the project, "" when there is none. */
const char *sky_workspace_path(const sky_workspace *workspace);

/* Gives that path to the scene being edited. Call it before anything plays the scene or a copy of it. */
bool sky_workspace_tell_path(sky_workspace *workspace, sky_error *err);

/* As sky_sim_play. A new play gets the native module as its sources are now, or does not start. */
bool sky_workspace_play(sky_workspace *workspace, sky_error *err);

/* Runs ticks of the play, which must have started, or fewer when the debugger holds one. Fails only without
 * memory, and the ticks before that stay. With `shows_last`, a frame can show the way through the last. */
bool sky_workspace_tick(sky_workspace *workspace, uint64_t ticks, bool shows_last, sky_error *err);

/* Puts what these entries touched in the journal, as sky_journal_write does. */
bool sky_workspace_journal(sky_workspace *workspace, const sky_history_entry *const *entries, size_t count,
                           bool wait, sky_error *err);

/* Raises the revision, fills it in, and tells the host. */
void sky_workspace_announce(sky_workspace *workspace, sky_change change);

/* Stops the play, forgets the history and the journal, and takes over `scene` and `file`. */
void sky_workspace_replace_scene(sky_workspace *workspace, sky_scene *scene, sky_scene_file file);
