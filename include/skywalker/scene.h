/* Scenes as trees of entities, for programs in C and C++. docs/scene-api.md is the guide.
 *
 * A function that takes a SkyError gives false or NULL when it fails, fills the error unless that is NULL,
 * and has then changed nothing. Any other takes NULL for a scene, an entity, a type or a list, and answers 0,
 * false, "" or NULL. One that gives an entity or a list also gives NULL without memory.
 *
 * "Hierarchy order" is depth first, a parent before its children. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

#include "sky_api.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SkyScene SkyScene;
typedef struct SkyEntity SkyEntity;
typedef struct SkyComponentType SkyComponentType;

typedef struct SkyError {
    const char *code; /* such as "invalid_hierarchy"; codes never change, and the text lasts for ever */
    char message[512];
    char hint[256]; /* "" when there is none */
} SkyError;

/* Scenes */

/* The scene that tools and scripts work on. It stays the same pointer, and shows the play's copy during a
 * play and the new scene after a load. While editing, each change is a step of the undo history. */
SKY_API SkyScene *sky_engine_scene(SkyEngine *engine);

/* An empty scene of the program's own, with the engine's component types. It is not drawn or saved. */
SKY_API SkyScene *sky_scene_new(SkyEngine *engine);

/* Frees such a scene with its entities, before or after its engine. It does nothing to an engine's scene. */
SKY_API void sky_scene_free(SkyScene *scene);

/* Whom the history credits with the changes made through this header. At first, and for NULL, "user". */
SKY_API bool sky_scene_set_actor(SkyScene *scene, const char *actor, SkyError *error);

/* Which player sits at this machine, as the component player_owner numbers them. At first 0, which means
 * that this is no network game. */
SKY_API void sky_scene_set_local_player(SkyScene *scene, int32_t player);

/* All entities, inactive ones and descendants included. */
SKY_API size_t sky_scene_count(SkyScene *scene);

/* From 0, it rises by one for each subtree that a program, a tool, a script or an undo adds, removes or
 * moves. It also rises when a play starts or stops and when another scene is loaded. */
SKY_API uint64_t sky_scene_version(SkyScene *scene);

/* The step that the game took last, from 1. It is 0 before the first, and while editing. */
SKY_API uint64_t sky_scene_step(SkyScene *scene);

/* Starts the next step of a scene of the program's own, which finds its paused groups again. An engine's
 * scene refuses with "invalid_state": each tick is a step of it. */
SKY_API bool sky_scene_begin_step(SkyScene *scene, SkyError *error);

/* Live views, which answer from the scene as it is. NULL past the last. */
SKY_API size_t sky_scene_root_count(SkyScene *scene);
SKY_API SkyEntity *sky_scene_root(SkyScene *scene, size_t index);
SKY_API size_t sky_scene_paused_group_count(SkyScene *scene);
SKY_API SkyEntity *sky_scene_paused_group(SkyScene *scene, size_t index);

/* Finding */

SKY_API SkyEntity *sky_scene_find_id(SkyScene *scene, uint64_t id);

enum { SKY_FIND_ACTIVE_ONLY = 1 << 0 };

/* The entity with exactly this name, which is trimmed first. It tries `near`, unless that is NULL, and its
 * descendants. Then it prefers the part of the scene that `near` is in, or else the one that has the screen;
 * then the local player's own; then the first in hierarchy order. */
SKY_API SkyEntity *sky_scene_find_named(SkyScene *scene, const char *name, unsigned flags, SkyEntity *near);

/* Whether both are in one minigame, or both outside all minigames. Always true when `near` is NULL. */
SKY_API bool sky_scene_same_part(SkyEntity *entity, SkyEntity *near);

/* Changing the tree. A `parent` of NULL means the roots. An index below 0 means first, and one past the end
 * means last. */

#define SKY_INDEX_LAST PTRDIFF_MAX

/* Puts a new or removed entity, with its descendants and their ids, into a scene of any engine on this
 * thread. The caller still has to release it. Fails with "invalid_hierarchy" when it is in a scene or has a
 * parent, "not_found" when the parent is not in this scene, and "duplicate_id". */
SKY_API bool sky_scene_add(SkyScene *scene, SkyEntity *entity, SkyEntity *parent, ptrdiff_t index,
                           SkyError *error);

/* Keeps the local transform. The index counts the siblings without the entity. Fails with "not_found" when
 * either is not in this scene, and with "invalid_hierarchy" when that would make a cycle. */
SKY_API bool sky_scene_move(SkyScene *scene, SkyEntity *entity, SkyEntity *parent, ptrdiff_t index,
                            SkyError *error);

/* Takes the entity and its descendants out, whole, and returns it retained. They last until they are added to
 * a scene, or until nothing holds the entity any more. */
SKY_API SkyEntity *sky_scene_remove(SkyScene *scene, SkyEntity *entity, SkyError *error);

/* Its place among its siblings, or -1, with "not_found", when it is not in this scene. */
SKY_API ptrdiff_t sky_scene_index_of(SkyScene *scene, SkyEntity *entity, SkyError *error);

/* Lists
 *
 * A list is a snapshot in hierarchy order that never changes, and it retains its entities. Asking again gives
 * the same list, and allocates nothing, for as long as the answer is the same. */

/* Only the library makes one, so later versions may add members at the end. */
typedef struct SkyList {
    size_t count;
    SkyEntity *const *entities;
    const SkyComponentType *const *types; /* of the component that each entry stands for; never a family */
} SkyList;

/* Kept lists, which last until sky_list_release, even when their engine is gone. */

/* Every entity. */
SKY_API const SkyList *sky_scene_entities(SkyScene *scene);

/* Every component of a type or a family. Those of one entity are in the order their types were registered. */
SKY_API const SkyList *sky_scene_all(SkyScene *scene, const SkyComponentType *type);

/* Those of them on active entities: what the game runs and draws. */
SKY_API const SkyList *sky_scene_active(SkyScene *scene, const SkyComponentType *type);

/* Those of the active ones that are not paused: what the game moves on each step. */
SKY_API const SkyList *sky_scene_running(SkyScene *scene, const SkyComponentType *type);

SKY_API void sky_list_release(const SkyList *list);

/* The same lists, borrowed for this step and the next; do not release them. Later their storage is filled
 * again, so a running game makes no garbage. One replaced before the scene's first step lasts as long as the
 * scene. */
SKY_API const SkyList *sky_scene_entities_now(SkyScene *scene);
SKY_API const SkyList *sky_scene_all_now(SkyScene *scene, const SkyComponentType *type);
SKY_API const SkyList *sky_scene_active_now(SkyScene *scene, const SkyComponentType *type);
SKY_API const SkyList *sky_scene_running_now(SkyScene *scene, const SkyComponentType *type);

/* Entities
 *
 * An entity is one pointer for as long as it exists, so == compares two. A function that does not say
 * "retained" lends it until the entity leaves its scene. One that is retained, or is in a list, stays safe to
 * use whatever happens: once it is gone it has only its id, and changes fail with "destroyed_entity". */

/* An entity in no scene, retained, with an id that the engine's scene will not hand out. NULL or "" names it
 * after its id. */
SKY_API SkyEntity *sky_entity_new(SkyEngine *engine, const char *name, SkyError *error);

SKY_API SkyEntity *sky_entity_retain(SkyEntity *entity);
SKY_API void sky_entity_release(SkyEntity *entity);

SKY_API uint64_t sky_entity_id(SkyEntity *entity);
SKY_API bool sky_entity_exists(SkyEntity *entity);

/* NULL for one that is new, removed or gone. */
SKY_API SkyScene *sky_entity_scene(SkyEntity *entity);

/* Borrowed until the next change or step. */
SKY_API const char *sky_entity_name(SkyEntity *entity);

/* Its own switch; whether that and all above it are on; whether it is in a paused group. */
SKY_API bool sky_entity_is_enabled(SkyEntity *entity);
SKY_API bool sky_entity_is_active(SkyEntity *entity);
SKY_API bool sky_entity_is_paused(SkyEntity *entity);

SKY_API SkyEntity *sky_entity_parent(SkyEntity *entity);
SKY_API size_t sky_entity_child_count(SkyEntity *entity);
SKY_API SkyEntity *sky_entity_child(SkyEntity *entity, size_t index);

SKY_API bool sky_entity_rename(SkyEntity *entity, const char *name, SkyError *error);
SKY_API bool sky_entity_enable(SkyEntity *entity, bool enabled, SkyError *error);

/* Destroys it and its descendants at once. */
SKY_API bool sky_entity_delete(SkyEntity *entity, SkyError *error);

/* All of it, as a scene file has it. Free the text with sky_string_free. */
SKY_API char *sky_entity_json(SkyEntity *entity);

/* Applies a JSON object with any of the keys name, enabled, unique, tags, vars, components and behaviors, by
 * the rules of the tool entity_update. */
SKY_API bool sky_entity_update(SkyEntity *entity, const char *patch_json, SkyError *error);

/* Component types. They belong to one engine and last as long as it does. */

typedef struct SkyText SkyText;

/* What a member of a component's struct is, in C. */
typedef enum SkyMemberKind {
    SKY_MEMBER_FLOAT,  /* float */
    SKY_MEMBER_INT,    /* int32_t */
    SKY_MEMBER_BOOL,   /* bool */
    SKY_MEMBER_CHOICE, /* int32_t: a place in `choices`; files and scripts use the name */
    SKY_MEMBER_TEXT,   /* const SkyText * */
    SKY_MEMBER_VECTOR, /* float[3] */
    SKY_MEMBER_COLOR,  /* float[4]: red, green, blue and alpha */
} SkyMemberKind;

/* Zero is the default for all that follows `offset`. */
typedef struct SkyMember {
    const char *name; /* in files, tools and scripts */
    SkyMemberKind kind;
    size_t offset;
    const char *doc;
    double min, max;            /* a float or an int is clamped to these, unless both are 0 */
    const char *const *choices; /* of a choice, ending in NULL */
    const char *default_text;   /* of a text */
} SkyMember;

typedef struct SkyComponentInfo {
    const char *name;
    const char *doc;
    size_t size; /* of the struct; the engine keeps only what `members` lists */
    const SkyMember *members;
    size_t member_count;
    const void *defaults; /* such a struct, or NULL for zeros */
} SkyComponentInfo;

/* Adds a type that files, undo, tools and scripts treat like the engine's own. `info` is copied. Names are
 * letters, digits and _. Call it before the engine first loads, edits or plays a scene, or it fails with
 * "invalid_state"; a name that is taken is "exists". */
SKY_API const SkyComponentType *sky_component_register(SkyEngine *engine, const SkyComponentInfo *info,
                                                       SkyError *error);

/* A built-in or registered type by its name, such as "mesh", or NULL. */
SKY_API const SkyComponentType *sky_component_type(SkyEngine *engine, const char *name);

/* A type that stands for any of these types or families, as "any collider" does. It serves for lists and for
 * sky_entity_has. Make it once: each call makes another. */
SKY_API const SkyComponentType *sky_component_family(SkyEngine *engine, const SkyComponentType *const *types,
                                                     size_t count, SkyError *error);

/* "" for a family. */
SKY_API const char *sky_component_name(const SkyComponentType *type);

/* Components. An entity has at most one of each type. */

/* The struct of the type "transform". The rotation is pitch, yaw and roll in degrees. */
typedef struct SkyTransform {
    float position[3], rotation[3], scale[3];
} SkyTransform;

SKY_API bool sky_entity_has(SkyEntity *entity, const SkyComponentType *type);

/* The struct of a registered type or of the transform, borrowed until the next change or step. NULL when the
 * entity lacks it, and for the other built-in types, whose structs are not public: use JSON for those. */
SKY_API const void *sky_entity_get(SkyEntity *entity, const SkyComponentType *type);

/* Adds the component if it is missing, and copies all but the texts from such a struct. With NULL it only
 * adds, and takes any type. A number that is not finite, or a choice out of range, is "invalid_value". */
SKY_API bool sky_entity_set(SkyEntity *entity, const SkyComponentType *type, const void *value,
                            SkyError *error);

/* Sets a text, or a choice by its name, in a component of any type, which it adds if it is missing. */
SKY_API bool sky_entity_set_text(SkyEntity *entity, const SkyComponentType *type, const char *member,
                                 const char *text, SkyError *error);

/* Removes the component, if the entity has it. */
SKY_API bool sky_entity_unset(SkyEntity *entity, const SkyComponentType *type, SkyError *error);

/* The characters of a text member, borrowed like its component. */
SKY_API const char *sky_text_chars(const SkyText *text);

#ifdef __cplusplus
}
#endif
