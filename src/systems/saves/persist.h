/* The component that puts an entity in saved games, and what it chooses. */
#pragma once
#include "scene/scene.h"
#include "scene/warnings.h"

typedef enum sky_persist_mode { SKY_PERSIST_ALL, SKY_PERSIST_FIELDS, SKY_PERSIST_VARS } sky_persist_mode;

typedef struct sky_persist {
    sky_string *id;
    int32_t mode;
    sky_string *fields;
    bool vars, spawned;
    sky_string *prefab;
} sky_persist;

extern const sky_component_def sky_persist_def;

#define SKY_NAMED_KEY "id:"

/* The entity's `persist.id`; empty without one. */
sky_str sky_persist_name(const sky_entity *entity);

/* "id:NAME", or for an empty name "#N". */
sky_str sky_persist_key(sky_arena *arena, sky_str name, sky_id id);

/* What a load gives to an entity that still exists. */
typedef struct sky_choice {
    bool all, vars;
    const sky_json *fields; /* in the mode `fields` */
} sky_choice;

/* All of it, for NULL and for an entity without the component. */
sky_choice sky_persist_choice(sky_arena *arena, const sky_entity *entity);

/* Whether it takes "name" or "light", or with a `field` one part such as "light.range" or "vars.score". */
bool sky_choice_takes(const sky_choice *choice, sky_str whole, sky_str field);

/* Warns of each of the entity's `persist.fields` that names nothing. */
void sky_persist_check(const sky_scene *scene, const sky_entity *entity, sky_warnings *warnings);

/* "#5 Lamp", as the place of a warning. */
const char *sky_persist_place(sky_arena *arena, const sky_entity *entity);
