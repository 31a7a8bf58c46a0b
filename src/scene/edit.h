/* The write barrier, and the edit that it fills. Private to this layer.
 *
 * An edit holds the other side of one transaction: an image of each entity as it was when first touched.
 * Flipping an edit trades its images with the scene, so one step serves rollback, undo and redo. */
#pragma once
#include "scene/history.h"

typedef struct sky_image {
    struct sky_image *next;
    sky_entity *entity;
    sky_entity *content; /* NULL when the entity only came or went */
    bool present;        /* on the image's side */
    bool present_now;    /* on the scene's side; where it is not, this edit owns the entity */
} sky_image;

/* What an edit can change outside entities. */
typedef struct sky_settings {
    sky_string *name, *kept_environment;
    uint64_t seed;
    sky_environment environment;
} sky_settings;

typedef struct sky_edit {
    sky_history_entry entry;
    sky_arena arena; /* the images, and what the entry points to */
    sky_image *first, *last;
    sky_index touched; /* an entity's address to its image, while the transaction is open */
    sky_id next_id;    /* when the transaction began */
    bool has_settings;
    sky_settings settings;
} sky_edit;

/* One of these comes before every change. The first two fail only without memory. */
bool sky_barrier_content(sky_scene *scene, sky_entity *entity, sky_error *err);
bool sky_barrier_presence(sky_scene *scene, sky_entity *entity, sky_error *err);
void sky_barrier_settings(sky_scene *scene);

/* Ends the collecting: notes the scene's side, and forgets the images that equal it. */
void sky_edit_seal(sky_scene *scene, sky_edit *edit);

/* These take a sealed edit. To be flipped, it must be the one that led to the scene's present state. */
void sky_edit_flip(sky_scene *scene, sky_edit *edit);
void sky_edit_free(sky_scene *scene, sky_edit *edit);

bool sky_edit_changed_environment(const sky_scene *scene, const sky_edit *edit);
bool sky_edit_changed_name_or_seed(const sky_scene *scene, const sky_edit *edit);

void sky_history_clear(sky_scene *scene);
