/* Finding the shapes that a picture is made of. */
#pragma once
#include "render/stance.h"

/* Appends the shown shapes on any of `layers`, in view or not and in scene order, with their materials
 * applied, their bones posed and billboards turned to the eye. They borrow from `wardrobe` and `poser`. Warns
 * of what will not look as the scene asks. False without memory. */
SKY_MUST_CHECK bool sky_shapes_gather(sky_shape_list *shapes, sky_wardrobe *wardrobe, sky_poser *poser,
                                      sky_scene *scene, const sky_view *view, int32_t layers,
                                      sky_warnings *warnings);

/* Says that an entity is "drawn `how`", and why. False when the fault is a lack of memory. */
SKY_MUST_CHECK bool sky_warn_of_stand_in(sky_warnings *warnings, const sky_entity *entity, const char *how,
                                         const sky_error *fault);
