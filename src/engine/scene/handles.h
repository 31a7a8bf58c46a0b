/* What stands behind SkyScene and SkyEntity.
 *
 * A SkyEntity is a counted handle that names an entity by id, so it outlasts undo, play and the entity
 * itself. A subtree that is in no scene lives in a small hidden one. Adding and removing copy the entities
 * from one scene to the other and take their handles along. */
#pragma once
#include "engine/engine.h"
#include "tools/request.h"

struct SkyEntity {
    sky_id id;
    size_t holds;   /* by the program and by lists; its home keeps it without any */
    SkyScene *home; /* NULL once the id can no longer mean this entity */
    SkyEntity *next, **link;
};

typedef enum sky_scene_kind { SKY_SCENE_OF_ENGINE, SKY_SCENE_OF_PROGRAM, SKY_SCENE_HIDDEN } sky_scene_kind;

struct SkyScene {
    sky_scene_kind kind;
    SkyEngine *engine; /* NULL once that is gone */
    SkyScene *next, **link;
    sky_scene *content; /* read it through sky_content_of */
    SkyEntity *top;     /* of a hidden scene, which ends when nothing holds this */
    char *actor;
    int32_t local_player;

    sky_index handle_by_id;
    SkyEntity *handles, *spare_handles;
    size_t sweep_at; /* the count of handles at which to look for those whose entity is gone */
    struct sky_lists *lists;

    uint64_t step;
    uint64_t age; /* steps taken, in all plays together */

    /* How an engine's scene follows the workspace from one content to the next */
    uint64_t visit, serial;
    uint64_t version, version_offset;
    sky_id first_play_id; /* 0 while editing */
};

/* Scenes: scenes.c */

/* NULL without memory. */
SkyScene *sky_public_scene_open(SkyEngine *engine, sky_scene_kind kind);

/* Ends its lists, handles and content, and frees it unless the program has to. */
void sky_public_scene_close(SkyScene *scene);

/* Catches up with the engine. NULL for NULL, and for a scene whose engine is gone. */
sky_scene *sky_content_of(SkyScene *scene);

/* The same, or fails with invalid_arguments. */
sky_scene *sky_require_content(SkyScene *scene, sky_error *err);

/* Runs an edit as a whole or not at all. In an engine's scene it is a request like a tool's. */
bool sky_run_edit(SkyScene *scene, const char *label, sky_edit_fn *edit, void *context, sky_error *err);

/* For an edit that changes nothing when it fails. Where no history is kept it needs no transaction, and so no
 * memory, like the same change by a script. `change` says what it does, for the record of a play. */
bool sky_run_simple_edit(SkyScene *scene, const char *label, sky_edit_fn *edit, void *context,
                         sky_direct_change change, sky_error *err);

/* Gives `ok`, and passes `err` on to the program when that is false. */
bool sky_conclude(bool ok, const sky_error *err, SkyError *error);

/* Handles: handles.c */

/* The one handle of an entity of the scene, lent. NULL for NULL, and without memory. */
SkyEntity *sky_handle_of(SkyScene *scene, const sky_entity *entity);

/* NULL for NULL, and when the entity is gone. */
sky_entity *sky_handle_target(SkyEntity *handle);

/* The same, or fails with invalid_arguments or destroyed_entity. */
sky_entity *sky_require_target(SkyEntity *handle, sky_error *err);

/* Makes room in `to` for the handles of `count` more entities. */
bool sky_handles_reserve(SkyScene *to, size_t count, sky_error *err);

/* Hands over the handles of all entities that `which` has. There must be room. */
void sky_handles_move(SkyScene *from, SkyScene *to, const sky_scene *which);

/* Cuts the handles of this id and higher ones off the scene, for good. */
void sky_handles_disown(SkyScene *scene, sky_id first);
void sky_handles_free(SkyScene *scene);

/* Lists: lists.c */

void sky_lists_free(struct sky_lists *lists);
