/* Bringing the records of a journal into a scene. */
#pragma once
#include "scene/scene.h"
#include "scene/warnings.h"

/* Makes the scene what `records` say, which are the lines after a journal's header, up to the first that is
 * torn or damaged. With `whole` they start from nothing, and otherwise from the scene as it is.
 *
 * A scene other than the one they were written for is no error: each entity that they hold takes the place of
 * the one with its id, and one that cannot have its parent becomes a root, with a warning. A failure leaves
 * the scene partly changed, so it needs an open transaction. */
bool sky_journal_replay(sky_scene *scene, sky_str records, bool whole, sky_warnings *warnings,
                        sky_error *err);

/* The same for one record, on the scene as it is. */
bool sky_journal_apply(sky_scene *scene, const sky_json *record, sky_error *err);
