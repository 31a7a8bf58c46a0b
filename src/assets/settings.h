/* game.json, the project's settings. Every key is optional, and so is the file.
 *
 * The call that allows one of its mounts is sky_project_allow_mount, in project.h. */
#pragma once
#include "assets/document.h"

#define SKY_SETTINGS_FILE "game.json"

enum { SKY_DEFAULT_ENTITY_LIMIT = 20000, SKY_SETTINGS_MAX_SIZE = 1 << 20 };

typedef struct sky_game_settings {
    const sky_json *json; /* the checked object, in the arena; empty when there is no file */
    size_t entity_limit;  /* limits.entities: where `spawn` stops */
} sky_game_settings;

/* Reads the file as it is now, staged or on the disk. Fails with invalid_json, invalid_encoding or
 * invalid_asset, naming the file, the line and the key. `settings` then holds the default limit. */
bool sky_settings_read(const sky_project *project, sky_arena *arena, sky_game_settings *settings,
                       sky_error *err);

/* The two halves of that. The check gives the line of a fault in `err->line`, and not in the message. */
bool sky_settings_read_unchecked(const sky_project *project, sky_arena *arena, sky_document *file,
                                 sky_error *err);
bool sky_settings_check(const sky_json *json, sky_error *err);

/* The `properties` of the file's JSON Schema. A color is {"$ref": "color"}. */
sky_json *sky_settings_schema(sky_arena *arena);

/* The path of the scene that the game starts in: startScene, else scenes/main.sky.json, else the first scene
 * by path. "" when the project has no scene. NULL when game.json is faulty or names a missing file. */
const char *sky_settings_start_scene(const sky_project *project, sky_arena *arena, sky_error *err);
