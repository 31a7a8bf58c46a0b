#include "render/stance.h"

#include "base/hash.h"
#include "media/rig/library.h"
#include "media/rig/pose_query.h"
#include "sim/display/display.h"
#include "sim/system.h"

static bool ask_systems(const sky_pose_query *query, sky_bone_pose *pose)
{
    SKY_SYSTEMS_EACH(listed, query->scene->components) {
        if (!(*listed)->pose)
            continue;
        sky_pose_rest(query->skeleton, pose);
        if ((*listed)->pose(query, sky_system_state(query->sim, *listed), pose))
            return true;
    }
    return false;
}

static bool are_drawable(const sky_affine *places, int count)
{
    for (int i = 0; i < count; i++)
        if (!sky_is_drawable(&places[i]))
            return false;
    return true;
}

static sky_stance stance_of(const sky_model *model, const sky_affine *places)
{
    sky_bounds bounds = SKY_BOUNDS_EMPTY;
    for (size_t i = 0; i < model->part_count; i++)
        sky_skin_bound(&model->parts[i].skin, places, &bounds);
    const sky_str bytes = {(const char *)places, (size_t)model->library->skeleton.count * sizeof *places};
    return (sky_stance){sky_hash_text(bytes) | 1, places, sky_bounds_center(&bounds),
                        sky_vec3_scale(sky_bounds_size(&bounds), 0.5f)};
}

/* A pose that cannot be drawn leaves the shape at rest. */
static bool take_stance(sky_shape *shape, sky_arena *arena, const sky_skeleton *skeleton,
                        const sky_bone_pose *pose)
{
    sky_stance *stance = sky_arena_new(arena, sky_stance);
    sky_affine *origin = sky_arena_array(arena, sky_affine, 1 + (size_t)skeleton->count);
    if (!stance || !origin)
        return false;
    sky_affine *places = origin - SKY_NO_BONE;
    *origin = skeleton->origin;
    sky_pose_place(skeleton, pose, places);
    *stance = stance_of(shape->model, places);

    sky_shape posed = *shape;
    posed.stance = stance;
    sky_shape_place(&posed, &shape->world);
    if (are_drawable(places, skeleton->count) && sky_is_drawable(&posed.box))
        *shape = posed;
    return true;
}

bool sky_shape_pose(sky_shape *shape, sky_poser *poser, const sky_scene *scene)
{
    if (!shape->model->library)
        return true;
    const sky_pose_query query = {scene, poser->sim, shape->entity, &shape->model->library->skeleton,
                                  poser->sim ? sky_display_alpha_of(poser->sim, shape->entity) : 1};
    sky_bone_pose pose[SKY_MAX_BONES];
    return !ask_systems(&query, pose) || take_stance(shape, &poser->arena, query.skeleton, pose);
}
