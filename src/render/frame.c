#include "render/frame.h"

#include "render/gather.h"

static bool build_list(sky_render_frame *frame, sky_draw_list *list, sky_draw_pass pass, const sky_view *view)
{
    return sky_draw_list_build(list, &frame->shapes,
                               &(sky_draw_query){pass, view, &frame->view, frame->height});
}

static bool build_shadows(sky_render_frame *frame)
{
    if (sky_vec3_length(frame->sun.radiance) == 0)
        return true;

    frame->shadows = sky_shadows_plan(&frame->shapes, &frame->view, frame->sun.direction,
                                      frame->environment->shadow_distance);
    for (int i = 0; i < frame->shadows.count; i++) {
        sky_view up_to_the_sun = frame->shadows.cascades[i].view;
        up_to_the_sun.near = -INFINITY;
        if (!build_list(frame, &frame->casters[i], SKY_PASS_SHADOW, &up_to_the_sun))
            return false;
    }
    return true;
}

bool sky_frame_build(sky_render_frame *frame, sky_scene *scene, sky_warnings *warnings)
{
    frame->environment = &scene->environment;
    frame->sun = sky_sun_of(&scene->environment);
    frame->sketch = (sky_sketch){scene,      &frame->view, frame->width, frame->height, frame->style,
                                 frame->sim, frame->alpha, frame->time,  warnings};
    if (!sky_sketch_gather(&frame->sketch))
        return false;
    sky_lamps_gather(&frame->lamps, scene, &frame->view, warnings);
    return sky_shapes_gather(&frame->shapes, &frame->wardrobe, scene, &frame->view, frame->layers,
                             warnings) &&
           build_list(frame, &frame->opaque, SKY_PASS_OPAQUE, &frame->view) &&
           build_list(frame, &frame->see_through, SKY_PASS_SEE_THROUGH, &frame->view) && build_shadows(frame);
}

void sky_frame_free(sky_render_frame *frame)
{
    sky_sketch_free(&frame->sketch);
    sky_array_free(&frame->shapes);
    sky_wardrobe_free(&frame->wardrobe);
    sky_draw_list_free(&frame->opaque);
    sky_draw_list_free(&frame->see_through);
    for (int i = 0; i < SKY_MAX_CASCADES; i++)
        sky_draw_list_free(&frame->casters[i]);
}

sky_frame_stats sky_frame_stats_of(const sky_render_frame *frame)
{
    return (sky_frame_stats){
        .draw_calls = frame->opaque.batches.count + frame->see_through.batches.count,
        .instances = frame->opaque.instances.count + frame->see_through.instances.count,
        .lights = (size_t)frame->lamps.count,
    };
}
