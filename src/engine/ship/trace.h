/* Which of a project's files a game uses. Any text that names a file counts, whatever field it is in, so a
 * new component needs no word here. That can ship a file too many, which does less harm than one too few. */
#pragma once
#include "assets/catalog.h"
#include "base/index.h"
#include "scene/warnings.h"

typedef struct sky_used_file {
    const char *path;    /* as the game asks for it */
    const char *real;    /* differs when a symbolic link is on the way */
    const char *source;  /* absolute */
    const char *used_by; /* the first place that names it */
} sky_used_file;

typedef SKY_ARRAY(const char *) sky_names;

typedef struct sky_usage {
    /* The caller sets these, and leaves the rest zero. */
    const sky_project *project;
    const sky_json *settings;
    sky_arena *arena;
    sky_warnings *warnings;

    SKY_ARRAY(sky_used_file) files;
    sky_asset_paths all;    /* of the project, but for hidden ones */
    sky_json *inner_mounts; /* those that stay in the project, and so in the shipped game */
    bool shows_text;
    SKY_ARRAY(uint32_t) characters; /* beyond ASCII, in any of its texts */

    const char *file; /* that is being read */
    uint32_t line;
    sky_index used, tried, sources, scenes, seen_characters;
    sky_names portraits, portrait_folders;
} sky_usage;

/* Follows game.json and the start scene. The files come sorted by path. */
bool sky_usage_trace(sky_usage *u, sky_error *err);
void sky_usage_free(sky_usage *u);

bool sky_usage_has(const sky_usage *u, const char *path);
bool sky_usage_has_type(const sky_usage *u, sky_asset_type type);

/* For the readers below */

/* "FILE:LINE" */
const char *sky_usage_place(const sky_usage *u);

/* False when there is no such file. */
bool sky_usage_want(sky_usage *u, sky_str path);

/* Whether this is the first time that an index is told of a text. */
bool sky_usage_is_new(sky_usage *u, sky_index *index, sky_str text);

/* references.c */

/* Has a scheme, or the ending of a file that the engine reads. */
bool sky_looks_like_a_file(sky_str text);

/* A whole text that may be a reference or a scene's name. */
void sky_usage_read_string(sky_usage *u, sky_str text);

/* The tags and characters in a text that may be shown. */
void sky_usage_read_prose(sky_usage *u, sky_str text);

void sky_usage_read_json(sky_usage *u, const sky_json *json);
void sky_usage_read_dialogue(sky_usage *u, sky_str text);
void sky_usage_add_portrait_folder(sky_usage *u, sky_str folder);

/* Tries each portrait in each folder, since either may turn up first. */
void sky_usage_want_portraits(sky_usage *u);

/* script_paths.c */

/* False when it is not made of Wander's tokens. An inline script keeps the line of its JSON. */
bool sky_usage_read_script(sky_usage *u, sky_str source, bool is_inline);
