/* How scripts, tools and other systems direct an animator in a play.
 *
 * Each fails, changing nothing, with no_animator when the entity and its descendants have none, and with
 * not_found and a hint on a name that the animator lacks. */
#pragma once
#include "systems/animation/controller.h"

typedef enum sky_looping { SKY_LOOP_AS_USUAL, SKY_LOOP_NEVER, SKY_LOOP_ALWAYS } sky_looping;

typedef struct sky_play_request {
    sky_str name; /* of a state in that layer, or else of a clip */
    float fade;   /* in seconds; 0 cuts */
    float speed;  /* multiplies the state's own; 0 stands for 1 */
    float start;  /* how many seconds of it have passed already */
    sky_looping looping;
    int32_t layer;
} sky_play_request;

bool sky_animator_play(sky_sim *sim, sky_entity *entity, const sky_play_request *request, sky_error *err);

/* The layer that has a state of this name, for those who name none: the first such, or else 0. */
int32_t sky_animator_layer_of(sky_sim *sim, sky_entity *entity, sky_str name);

/* A bool or a trigger is set by any number but 0. */
bool sky_animator_set_parameter(sky_sim *sim, sky_entity *entity, sky_str name, double value, sky_error *err);

/* The same for each member of an object of numbers and bools. NULL sets none. */
bool sky_animator_set_parameters(sky_sim *sim, sky_entity *entity, const sky_json *values, sky_error *err);

/* As sky_system has it. An order is {entity, params, play, fade, loop, layer, start}, of which it needs only
 * the first. */
bool sky_animator_obey(sky_sim *sim, void *state, const sky_json *order, sky_error *err);
