/* Which lamps can light which part of the view, so that a pixel looks at only a few of them.
 *
 * The view is cut into cells: columns and rows of the picture, and slices of depth that widen with distance.
 */
#pragma once
#include "render/lights.h"

enum { SKY_CLUSTER_COLUMNS = 32, SKY_CLUSTER_ROWS = 18, SKY_CLUSTER_SLICES = 16 };

typedef struct sky_clusters {
    /* A depth lies in slice 1 + log2(1 + (depth - start) / unit) * density. The first and the last slice are
     * beyond the reach of all but directional lamps. */
    float start, unit, density;

    /* Two lists for each cell: of its lamps with shadows, and of those without. List n runs from table[n] to
     * table[n + 1], and its items are places in the list of lamps. */
    SKY_ARRAY(uint32_t) table;
} sky_clusters;

/* Fills empty clusters, or leaves them so when there are no lamps. False without memory. */
SKY_MUST_CHECK bool sky_clusters_build(sky_clusters *clusters, const sky_lamp_list *lamps,
                                       const sky_view *view);
