/* The project's assets: what a file is, what refers to it, and the .meta file that may sit beside it.
 *
 * Everything here sees the files that the running call has staged. A `path` is relative to the project, in
 * the one spelling that sky_asset_find gives. Texts and JSON that come back live in `arena`. */
#pragma once
#include "assets/document.h"

#define SKY_META_ENDING ".meta"

typedef enum sky_asset_type {
    SKY_ASSET_SCENE,
    SKY_ASSET_PREFAB,
    SKY_ASSET_MATERIAL,
    SKY_ASSET_SCRIPT,
    SKY_ASSET_SEQUENCE,
    SKY_ASSET_CONTROLLER,
    SKY_ASSET_ANIMATION,
    SKY_ASSET_AGENT,
    SKY_ASSET_MESH,
    SKY_ASSET_TEXTURE,
    SKY_ASSET_AUDIO,
    SKY_ASSET_VIDEO,
    SKY_ASSET_DIALOGUE,
    SKY_ASSET_NONE, /* a file that is no asset */
} sky_asset_type;

/* By type; NULL for SKY_ASSET_NONE. */
extern const char *const sky_asset_type_names[];

/* Told by the ending, ignoring case. */
sky_asset_type sky_asset_type_of(sky_str path);

/* Which of the type's endings the path has, or NULL. */
const char *sky_asset_ending(sky_str path, sky_asset_type type);
bool sky_path_has_ending(sky_str path, const char *ending);

typedef struct sky_guid {
    char text[33]; /* 32 lower-case hex digits */
} sky_guid;

typedef struct sky_meta {
    sky_guid guid;           /* a hash of the path when there is no .meta file */
    const char *description; /* "" for none */
    const sky_json *tags;    /* an array of strings; NULL for none */
    const sky_json *file;    /* all that the .meta file holds; NULL when there is none */
} sky_meta;

/* Fails with invalid_asset, naming the file and the line, when the .meta file is damaged. `meta` is then
 * filled as if there were none. */
bool sky_meta_read(const sky_project *project, sky_arena *arena, const char *path, sky_meta *meta,
                   sky_error *err);

/* Checks what is to become a .meta file. */
bool sky_meta_check(const sky_document *file, sky_error *err);

/* Stages the .meta file, with every other key that `meta->file` has. Read, change and write. */
bool sky_meta_write(sky_project *project, const char *path, const sky_meta *meta, sky_error *err);

/* The guid alone. A damaged .meta file counts as none, so this fails only without memory. */
bool sky_asset_guid(const sky_project *project, const char *path, sky_guid *guid, sky_error *err);

/* Replaces `guid`, which the asset at `path` claims, when another has the better claim: a .meta file comes
 * before none, and then the first path. That happens when a file is copied with its .meta file. May scan. */
bool sky_asset_settle_guid(const sky_project *project, const char *path, sky_guid *guid, sky_error *err);

/* The pieces of "asset:models/fox.glb#tail". `scheme` has its colon and `part` its #; either may be empty. */
typedef struct sky_asset_reference {
    sky_str scheme, target, part;
    bool is_guid;
} sky_asset_reference;

sky_asset_reference sky_asset_reference_parse(sky_str text);

/* The path of the existing file that a reference names: PATH, asset:PATH, prefab:PATH or guid:HEX, each with
 * or without a final #part. NULL on failure: invalid_path, or not_found with a hint.
 *
 * Guids are indexed. One that is not in the index costs a scan, but only once until the call ends or stages
 * a file. */
const char *sky_asset_find(const sky_project *project, sky_arena *arena, sky_str reference, sky_error *err);

/* For a link that holds both, either of which may be empty: the file with this guid, or else the one that
 * `reference` names. Scans nothing while the two agree. */
const char *sky_asset_follow(const sky_project *project, sky_arena *arena, sky_str guid, sky_str reference,
                             sky_error *err);

/* The one spelling of the path of a file that need not exist. Takes asset: and prefab: too. */
const char *sky_asset_path(const sky_project *project, sky_arena *arena, sky_str reference, sky_error *err);

/* The path in a reference, still as typed: for sky_project_resolve, whose errors quote it. */
bool sky_asset_target(const sky_project *project, sky_arena *arena, sky_str reference, sky_str *path,
                      sky_error *err);

/* Gives `err` a hint at the asset that a mistyped path may have meant. Always false. */
bool sky_asset_hint(const sky_project *project, sky_str typed, sky_error *err);

typedef struct sky_asset_paths {
    const char **items;
    size_t count;
} sky_asset_paths;

/* Every asset, sorted by path. Leaves out hidden folders, build, node_modules and DerivedData. */
bool sky_asset_scan(const sky_project *project, sky_arena *arena, sky_asset_paths *paths, sky_error *err);

/* The same for any files that `wants` is true of. */
bool sky_project_scan(const sky_project *project, bool (*wants)(sky_str path), sky_arena *arena,
                      sky_asset_paths *paths, sky_error *err);
