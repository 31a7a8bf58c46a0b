/* The part of a saved game that no scene file has. */
#pragma once
#include "systems/saves/plan.h"
#include "wander/vm/script_json.h"

/* The clock, the random generator and the events on their way: runtime.c */

/* {time, frame, rng, clock, events} */
sky_json *sky_runtime_to_json(const sky_transfer *t);

/* Drops the play's events, but for those that tell of saves and loads. */
bool sky_runtime_restore(const sky_transfer *t, const sky_json *runtime, sky_error *err);

/* An event as {name, payload?, sender?}. */
sky_json *sky_event_to_json(sky_arena *arena, const sky_string *name, sky_value payload, sky_value sender);

/* The name and the payload are the caller's to release. False without memory. */
bool sky_event_from_json(sky_heap *heap, const sky_json *json, sky_string **name, sky_value *payload);

/* What runs on each entity, in its scripts and in the systems: instances.c */

/* {entity, scripts?, systems?}, or NULL when nothing does. */
sky_json *sky_instance_to_json(const sky_transfer *t, sky_script_codec *codec, sky_entity *entity);

/* For the plan's entities, once all of them are back. False without memory. */
bool sky_instances_restore(const sky_plan *plan, const sky_json *instances);

/* Runs the code that gives scripts what the save could not: see sky_script_catch_up. */
void sky_instances_catch_up(const sky_plan *plan);
