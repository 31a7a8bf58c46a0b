/* All that decides a sweep's rows, as one JSON tree: the plan's settings, the scene, and the project's files
 * that a play can read. Every run reads its files from here, so it makes no difference on which machine it
 * plays, or what is saved meanwhile. */
#pragma once
#include <skywalker/sweep.h>

#include "tools/workspace.h"

typedef struct sky_sweep_pack_parts {
    const sky_json *whole;
    const sky_json *settings; /* an array of [name, value] */
    sky_str scene, scene_path;
    const sky_json *files; /* an object from paths to texts */
    sky_str module;        /* the hash of the native sources, which do not travel; empty for none */
} sky_sweep_pack_parts;

/* Packs the scene that is being edited. Fails with compile_error when a behavior that would run has one. */
bool sky_sweep_pack_gather(sky_sweep_pack_parts *pack, sky_arena *arena, sky_workspace *workspace,
                           const SkySweepSetting *settings, size_t count, sky_error *err);

/* From `whole`, written out. */
bool sky_sweep_pack_parse(sky_sweep_pack_parts *pack, sky_arena *arena, sky_str text, sky_error *err);

/* Fails with unsupported unless this is the native module that the pack was made with, or both have none. */
bool sky_sweep_pack_check_module(const sky_sweep_pack_parts *pack, const sky_native_module *module,
                                 sky_arena *arena, sky_error *err);

/* Lays the files over those of a project, as staged writes that never land. */
bool sky_sweep_pack_stage(const sky_sweep_pack_parts *pack, sky_project *project, sky_error *err);
