#include "render/frame.h"

#include "render/gather.h"

static bool build_list(sky_render_frame *frame, sky_draw_list *list, sky_draw_pass pass, const sky_view *view)
{
    return sky_draw_list_build(list, &frame->pieces, &(sky_draw_query){pass, view, frame->style.is_naive});
}

static bool build_meshes(sky_render_frame *frame, sky_scene *scene, sky_warnings *warnings)
{
    const sky_view *view = &frame->view;
    return sky_shapes_gather(&frame->shapes, &frame->wardrobe, &frame->poser, scene, view, frame->layers,
                             warnings) &&
           sky_pieces_gather(&frame->pieces, &frame->finishes, &frame->shapes, &frame->sketch) &&
           build_list(frame, &frame->opaque, SKY_PASS_OPAQUE, view) &&
           build_list(frame, &frame->cutouts, SKY_PASS_CUTOUT, view) &&
           build_list(frame, &frame->see_through, SKY_PASS_SEE_THROUGH, view) &&
           build_list(frame, &frame->outlines, SKY_PASS_OUTLINE, view);
}

static bool build_lamps(sky_render_frame *frame)
{
    return sky_lamps_gather(&frame->lamps, &frame->sketch) &&
           sky_lamp_shadows_plan(&frame->lamp_shadows, &frame->lamps, &frame->pieces, &frame->sketch) &&
           sky_clusters_build(&frame->clusters, &frame->lamps, &frame->view);
}

static bool build_sun_shadows(sky_render_frame *frame)
{
    bool ok = sky_vec3_length(frame->sun.radiance) == 0 ||
              sky_shadows_plan(&frame->shadows, &frame->pieces, frame->sun.direction, &frame->sketch);
    for (int i = 0; ok && i < frame->shadows.count; i++) {
        sky_view up_to_the_sun = frame->shadows.cascades[i].view;
        up_to_the_sun.near = -INFINITY;
        ok = build_list(frame, &frame->casters[i], SKY_PASS_SHADOW, &up_to_the_sun);
    }
    return ok;
}

bool sky_frame_build(sky_render_frame *frame, sky_scene *scene, sky_warnings *warnings)
{
    frame->environment = &scene->environment;
    frame->poser.sim = frame->sim;
    frame->sun = sky_sun_of(&scene->environment);
    frame->sketch = (sky_sketch){scene,      &frame->view, frame->width, frame->height, frame->style,
                                 frame->sim, frame->alpha, frame->time,  warnings};
    return sky_sketch_gather(&frame->sketch) && build_meshes(frame, scene, warnings) && build_lamps(frame) &&
           build_sun_shadows(frame);
}

void sky_frame_free(sky_render_frame *frame)
{
    sky_sketch_free(&frame->sketch);
    sky_array_free(&frame->lamps);
    sky_lamp_shadows_free(&frame->lamp_shadows);
    sky_array_free(&frame->clusters.table);
    sky_wardrobe_free(&frame->wardrobe);
    sky_poser_free(&frame->poser);
    sky_array_free(&frame->shapes);
    sky_finish_set_free(&frame->finishes);
    sky_array_free(&frame->pieces);
    sky_draw_list_free(&frame->opaque);
    sky_draw_list_free(&frame->cutouts);
    sky_draw_list_free(&frame->see_through);
    sky_draw_list_free(&frame->outlines);
    for (int i = 0; i < SKY_MAX_CASCADES; i++)
        sky_draw_list_free(&frame->casters[i]);
}

const sky_draw_list *sky_frame_list(const sky_render_frame *frame, size_t index)
{
    const sky_draw_list *seen[] = {&frame->opaque, &frame->cutouts, &frame->see_through, &frame->outlines};
    if (index < SKY_COUNT(seen))
        return seen[index];
    index -= SKY_COUNT(seen);
    if (index < SKY_MAX_CASCADES)
        return &frame->casters[index];
    index -= SKY_MAX_CASCADES;
    if (index / SKY_CUBE_FACES < frame->lamp_shadows.count)
        return &frame->lamp_shadows.items[index / SKY_CUBE_FACES].maps[index % SKY_CUBE_FACES].casters;
    return NULL;
}

sky_draw_counts sky_draw_counts_of(const sky_render_frame *frame)
{
    sky_draw_counts stats = {.lights = frame->lamps.count, .shadowed_lights = frame->lamp_shadows.count};
    const sky_draw_list *list;
    for (size_t i = 0; (list = sky_frame_list(frame, i)); i++) {
        stats.draw_calls += list->batches.count;
        stats.instances += list->instances.count;
        for (size_t b = 0; b < list->batches.count; b++) {
            const sky_batch *batch = &list->batches.items[b];
            stats.triangles +=
                batch->count * batch->state.part->levels[batch->state.detail].indices.count / 3;
        }
    }
    return stats;
}
