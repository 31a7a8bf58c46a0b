/* The shape that a collider has in the world. */
#pragma once
#include "systems/physics/components.h"
#include "systems/physics/world/stock.h"

#define SKY_EDGE_OF_THE_WORLD 1e7 /* what lies farther out takes no part in physics */

typedef struct sky_form {
    sky_convex convex;    /* with a soup, only its frame, and its size as the scale */
    const sky_soup *soup; /* or NULL */
    uint64_t source;      /* the key of what it has from the stock, or 0 */
} sky_form;

typedef enum sky_form_outcome {
    SKY_FORM_MADE,
    SKY_FORM_MAKESHIFT, /* it is not what was asked for */
    SKY_FORM_MISSING,
} sky_form_outcome;

/* Takes an entity without a collider as having the default one. Unless it is made, `err` says why. */
sky_form_outcome sky_form_of(sky_form *form, sky_stock *stock, const sky_project *project, sky_entity *entity,
                             bool is_dynamic, sky_error *err);

/* False when it is beyond the edge of the world, or not finite. */
bool sky_is_in_the_world(const sky_affine *matrix);

sky_span sky_form_span(const sky_form *form);

/* Visits its one convex shape, or its triangles near a beam. False if a visit was. */
bool sky_form_search(const sky_form *form, const sky_beam *beam, sky_convex_visitor *visit, void *context);

/* The entity's collider, or the defaults. */
const sky_collider *sky_collider_of(const sky_entity *entity);
