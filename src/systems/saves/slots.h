/* Where saved games are kept: a folder, or for a play without a calendar its own memory. */
#pragma once
#include <limits.h>

#include "systems/saves/state.h"

typedef struct sky_slots {
    const sky_sim *sim;
    bool on_disk;
    char folder[PATH_MAX];
} sky_slots;

/* Fails with invalid_slot. */
bool sky_slot_check_name(sky_str slot, sky_error *err);

/* Touches nothing. Fails when the project's folder for them leads out of the project. */
bool sky_slots_open(sky_slots *slots, const sky_sim *sim, sky_error *err);

/* Changes when any slot does, and is never 0. */
uint64_t sky_slots_stamp(const sky_slots *slots);

/* The names of those that hold a file, as a sorted array. */
sky_json *sky_slots_list(const sky_slots *slots, sky_arena *arena);

typedef struct sky_slot_file {
    const char *path; /* as results show it */
    size_t size;
    bool is_compressed;
} sky_slot_file;

/* These take a name that has passed the check. Reading and deleting fail with save_not_found. A write that
 * fails leaves the slot as it was. */
bool sky_slots_read(const sky_slots *slots, sky_str slot, sky_arena *arena, sky_buf *bytes,
                    sky_slot_file *file, sky_error *err);
bool sky_slots_write(const sky_slots *slots, sky_str slot, sky_arena *arena, sky_str bytes,
                     sky_slot_file *file, sky_error *err);
bool sky_slots_delete(const sky_slots *slots, sky_str slot, sky_arena *arena, sky_error *err);
