/* What the tilemap tools share: a map that is open for the length of a call. */
#pragma once
#include "systems/sprites/autotile.h"
#include "tools/tool.h"

/* Start one as {call, entity}, and close it whatever happens. */
typedef struct sky_tile_job {
    sky_call *call;
    sky_entity *entity;
    sky_grid grid;
    sky_tileset rules;
    sky_tile_layer *layer; /* that the argument `layer` names, or else the first */
} sky_tile_job;

bool sky_tile_job_open(sky_tile_job *job, sky_error *err);
void sky_tile_job_close(sky_tile_job *job);

/* Writes the grid back, and says what came of it. */
bool sky_tile_job_commit(sky_tile_job *job, size_t painted, sky_error *err);

/* An id, or the name of a terrain or a tile. */
bool sky_tile_job_choose(const sky_tile_job *job, const sky_json *json, sky_tile_choice *choice,
                         sky_error *err);

/* Reads [x, y] or {x, y}. `what` names it in an error. */
bool sky_cell_from_json(const sky_json *json, const char *what, sky_cell *cell, sky_error *err);

/* The part of the argument `rect` that lies in the map. Fails when none does. */
bool sky_tile_job_rect(const sky_tile_job *job, sky_cell_range *range, sky_error *err);

sky_tool_fn sky_tilemap_from_ascii, sky_tilemap_inspect;
