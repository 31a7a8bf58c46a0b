/* Makes a save speak of its entities by the ids that they have in the play. They differ when the scene's file
 * has changed, or when another entity holds the id by now. */
#pragma once
#include "systems/saves/plan.h"

/* Rewrites the references in values, parents, links and prefab instances. */
void sky_plan_renumber(const sky_plan *plan, sky_json *save);
