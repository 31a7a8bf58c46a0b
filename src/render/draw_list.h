/* What to draw, in order: runs of instances that share a mesh, a finish and one draw call. */
#pragma once
#include "render/pieces.h"

typedef enum sky_faces { SKY_FRONT_FACES, SKY_BACK_FACES, SKY_BOTH_FACES } sky_faces;

/* What the instances of one draw call have in common. */
typedef struct sky_draw_state {
    const sky_model_part *part;
    const sky_finish *finish; /* NULL for a caster without holes */
    int detail;
    sky_faces faces;
    bool mirrored;            /* the transforms turn triangles clockwise */
    const sky_stance *stance; /* NULL at rest */
} sky_draw_state;

static inline uint64_t sky_pose_digest(const sky_draw_state *state)
{
    return state->stance ? state->stance->digest : 0;
}

typedef struct sky_batch {
    sky_draw_state state;
    size_t first, count; /* of the list's instances */
} sky_batch;

/* Zero is the empty list. */
typedef struct sky_draw_list {
    SKY_ARRAY(sky_instance) instances;
    SKY_ARRAY(sky_batch) batches;
} sky_draw_list;

/* Each piece is in one of the first three. All but the third are grouped by state, then go from near to far.
 */
typedef enum sky_draw_pass {
    SKY_PASS_OPAQUE,
    SKY_PASS_CUTOUT,
    SKY_PASS_SEE_THROUGH, /* from far to near */
    SKY_PASS_OUTLINE,     /* back faces, in the color of the outline */
    SKY_PASS_SHADOW,
} sky_draw_pass;

typedef struct sky_draw_query {
    sky_draw_pass pass;
    const sky_view *view; /* what lies outside is left out */
    bool singly;          /* no two instances share a batch */
} sky_draw_query;

/* Fills an empty list. False without memory. */
SKY_MUST_CHECK bool sky_draw_list_build(sky_draw_list *list, const sky_piece_list *pieces,
                                        const sky_draw_query *query);
void sky_draw_list_free(sky_draw_list *list);
