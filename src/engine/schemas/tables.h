/* The engine's tables as parts of JSON Schemas. A "$ref" in them is a bare name, as in an outline. */
#pragma once
#include "scene/field.h"

/* What "$table" stands for. NULL when the engine has no such table. */
sky_json *sky_schema_table(sky_arena *arena, sky_str name, const sky_component_set *components);

sky_json *sky_schema_of_component(sky_arena *arena, const sky_component_def *def);
