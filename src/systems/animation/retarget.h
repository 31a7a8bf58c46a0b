/* Fitting the poses of one skeleton to another. */
#pragma once
#include "systems/animation/anatomy.h"

typedef struct sky_physique {
    const sky_skeleton *skeleton;
    const sky_anatomy *anatomy;
} sky_physique;

typedef struct sky_fitted_bone {
    int source;    /* or SKY_NO_BONE */
    sky_quat turn; /* by pose: from the source's rotation to this bone's, each in the space of its entity */
} sky_fitted_bone;

/* It points to neither skeleton. */
typedef struct sky_fitting {
    bool is_by_pose;
    bool is_exact;   /* the two are alike in every way, so a pose needs no fitting */
    float scale;     /* of distances */
    sky_quat facing; /* from the way that the source faces to the way that the target does */
    int matches;
    sky_fitted_bone bones[]; /* of the target */
} sky_fitting;

/* To free(). NULL without memory. */
sky_fitting *sky_fitting_create(sky_physique source, sky_physique target, sky_retarget_mode mode);

/* Fills all of `fitted`. Bones without a source are at rest. */
void sky_fitting_apply(const sky_fitting *fitting, sky_physique source, const sky_bone_pose *pose,
                       sky_physique target, sky_bone_pose *fitted);
