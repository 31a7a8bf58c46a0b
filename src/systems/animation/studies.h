/* What has been worked out about a project's skeletons and clips. It is a cache: no result depends on it.
 *
 * All of it is borrowed as by sky_shelf_get, and NULL without memory. */
#pragma once
#include "systems/animation/retarget.h"
#include "systems/animation/travel.h"

const sky_anatomy *sky_study_anatomy(const sky_project *project, const sky_skeleton *skeleton);
const sky_course *sky_study_course(const sky_project *project, const sky_clip_library *library,
                                   const sky_bone_clip *clip);
const sky_fitting *sky_study_fitting(const sky_project *project, sky_physique source, sky_physique target,
                                     sky_retarget_mode mode);

/* Forgets all once much has piled up, as it does when files keep changing. Nothing may be borrowed then. */
void sky_studies_tidy(const sky_project *project);
