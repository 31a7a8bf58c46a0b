/* A temporary project with a small game in it, which stage.calls builds. A process has one. fences.c keeps
 * the engine from reaching anything else. */
#pragma once
#include "engine/engine.h"
#include "require.h"

#define STAGE_SCENE "scenes/main.sky.json"

/* Makes the project, which goes when the program exits. */
void sandbox_open(void);

/* Puts every file back as it was then. */
void sandbox_restore(void);

/* With an empty scene. */
SkyEngine *sandbox_engine(void);

void sandbox_write(const char *path, sky_str bytes);
void sandbox_remove(const char *path);

/* Until the arena goes. */
sky_str sandbox_read(sky_arena *arena, const char *path);

/* A file of this repository. */
sky_str read_source(sky_arena *arena, const char *path);

/* Calls a tool, checks the form of its result, and tells whether it succeeded. */
bool try_tool(SkyEngine *engine, sky_str tool, sky_str args);

/* A script has a call on each line: the tool's name, a space and its arguments. */
void try_calls(SkyEngine *engine, sky_str script);

/* The same, where each has to succeed. */
void require_calls(SkyEngine *engine, sky_str script);

/* The scene being edited saves, loads and saves again to the same bytes. */
void require_stable_scene(SkyEngine *engine);

/* Takes the scene through a file, where its instances may meet a prefab that has changed. From there on it is
 * stable. */
void require_reloading(SkyEngine *engine);

#define TEXT(literal) ((sky_str){literal, sizeof(literal) - 1})
