#include "render/orbit.h"

#include "render/camera.h"
#include "render/shape.h"
#include "scene/parts.h"

#define FRAME_FILL 0.88f    /* how much of the picture a framed subject may span */
#define GROUND_SCALE 10.0f  /* a wider plane is scenery, not a subject */
#define POINT_DISTANCE 5.0f /* from an entity that has no size */

sky_vec3 sky_orbit_forward(const sky_orbit *orbit)
{
    float sin_yaw, cos_yaw, sin_pitch, cos_pitch;
    sky_sincos_degrees(orbit->yaw, &sin_yaw, &cos_yaw);
    sky_sincos_degrees(orbit->pitch, &sin_pitch, &cos_pitch);
    return (sky_vec3){-cos_pitch * sin_yaw, -sin_pitch, -cos_pitch * cos_yaw};
}

sky_vec3 sky_orbit_eye(const sky_orbit *orbit)
{
    return sky_vec3_sub(orbit->target, sky_vec3_scale(sky_orbit_forward(orbit), orbit->distance));
}

/* NaN becomes `low`. */
static float clamp(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

static sky_vec3 within_reach(sky_vec3 point)
{
    const float reach = SKY_DRAWING_REACH;
    return (sky_vec3){clamp(point.x, -reach, reach), clamp(point.y, -reach, reach),
                      clamp(point.z, -reach, reach)};
}

void sky_orbit_constrain(sky_orbit *orbit)
{
    orbit->target = within_reach(orbit->target);
    orbit->pitch = clamp(orbit->pitch, -SKY_ORBIT_MAX_PITCH, SKY_ORBIT_MAX_PITCH);
    orbit->distance = clamp(orbit->distance, SKY_ORBIT_MIN_DISTANCE, SKY_DRAWING_REACH);
}

void sky_orbit_look(sky_orbit *orbit, sky_vec3 eye, sky_vec3 target)
{
    sky_vec3 back = sky_vec3_sub(within_reach(eye), within_reach(target));
    orbit->target = target;
    orbit->distance = sky_vec3_length(back);
    if (orbit->distance > 0) {
        orbit->yaw = (float)sky_degrees(sky_atan2(back.x, back.z));
        orbit->pitch = (float)sky_degrees(sky_atan2(back.y, sqrtf(back.x * back.x + back.z * back.z)));
    }
    sky_orbit_constrain(orbit);
}

void sky_orbit_turn(sky_orbit *orbit, float yaw, float pitch)
{
    if (!isfinite(yaw) || !isfinite(pitch))
        return;
    orbit->yaw = fmodf(orbit->yaw + yaw, 360);
    orbit->pitch += pitch;
    sky_orbit_constrain(orbit);
}

void sky_orbit_zoom(sky_orbit *orbit, float factor)
{
    if (factor > 0 && isfinite(orbit->distance * factor))
        orbit->distance *= factor;
    sky_orbit_constrain(orbit);
}

void sky_orbit_pan(sky_orbit *orbit, float right, float down)
{
    const sky_view view = sky_view_of_orbit(orbit, 1);
    const float height = 2 * view.half_height * orbit->distance;
    const sky_vec3 shift =
        sky_vec3_sub(sky_vec3_scale(view.up, down * height), sky_vec3_scale(view.right, right * height));
    if (sky_vec3_is_finite(shift))
        orbit->target = sky_vec3_add(orbit->target, shift);
    sky_orbit_constrain(orbit);
}

/* What to frame: a subtree, or else its whole scene. */
typedef struct subject {
    sky_entity *root;
    sky_scene *scene;
    const sky_entity *screen;
} subject;

static subject subject_of(sky_scene *scene, sky_entity *root)
{
    return (subject){root, scene, root ? NULL : sky_scene_screen(scene)};
}

static sky_entity *first_part(subject what)
{
    assert(what.root || what.scene);
    return what.root ? what.root : what.scene->first;
}

static sky_entity *next_part(subject what, sky_entity *entity)
{
    return what.root ? sky_subtree_next(what.root, entity) : entity->next;
}

/* A material replaces the mesh's own color. Framing reads no materials, and would rather hold too much. */
static bool may_be_shown(const sky_mesh *mesh, const sky_entity *entity)
{
    bool has_material = sky_string_str(mesh->material).size > 0;
    return has_material ? entity->active && mesh->visible : sky_mesh_is_shown(mesh, entity);
}

static bool is_ground(const sky_mesh *mesh, sky_entity *entity)
{
    return sky_str_is(sky_string_str(mesh->mesh), "plane") &&
           sky_vec3_length(sky_entity_world(entity)->x) > GROUND_SCALE;
}

static bool box_of_part(subject what, sky_entity *entity, sky_affine *box)
{
    const sky_mesh *mesh = sky_entity_component(entity, &sky_mesh_def);
    const bool counts =
        what.root || (mesh && may_be_shown(mesh, entity) && sky_entity_is_on_screen(entity, what.screen) &&
                      !is_ground(mesh, entity));
    return counts && sky_box_of(box, what.scene ? what.scene->project : NULL, entity);
}

static sky_bounds bounds_of(subject what)
{
    sky_bounds bounds = SKY_BOUNDS_EMPTY;
    for (sky_entity *entity = first_part(what); entity; entity = next_part(what, entity)) {
        sky_affine box;
        if (!box_of_part(what, entity, &box))
            continue;
        sky_bounds part = sky_bounds_of_box(&box);
        sky_bounds_join(&bounds, &part);
    }
    return bounds;
}

sky_bounds sky_framed_bounds(sky_scene *scene, sky_entity *entity)
{
    return bounds_of(subject_of(scene, entity));
}

/* How far the view must back off to hold a box, with a margin at the sides and in front. */
static float retreat_for(const sky_view *view, const sky_affine *box)
{
    float retreat = 0;
    for (int i = 0; i < SKY_BOX_CORNERS; i++) {
        sky_vec3 corner = sky_view_from_world(view, sky_box_corner(box, i));
        float depth = fmaxf(fabsf(corner.x) / view->half_width, fabsf(corner.y) / view->half_height);
        retreat = fmaxf(retreat, fmaxf(depth / FRAME_FILL - corner.z, -corner.z / FRAME_FILL));
    }
    return retreat;
}

static bool frame(sky_orbit *orbit, subject what, float aspect)
{
    sky_bounds bounds = bounds_of(what);
    if (sky_bounds_is_empty(&bounds))
        return false;

    sky_view from_center = sky_view_of_orbit(orbit, aspect);
    from_center.eye = orbit->target = sky_bounds_center(&bounds);
    orbit->distance = 0;
    for (sky_entity *entity = first_part(what); entity; entity = next_part(what, entity)) {
        sky_affine box;
        if (box_of_part(what, entity, &box))
            orbit->distance = fmaxf(orbit->distance, retreat_for(&from_center, &box));
    }
    sky_orbit_constrain(orbit);
    return true;
}

void sky_orbit_frame(sky_orbit *orbit, sky_scene *scene, sky_entity *entity, float aspect)
{
    if (frame(orbit, subject_of(scene, entity), aspect) || !entity)
        return;
    orbit->target = sky_entity_world_position(entity);
    orbit->distance = POINT_DISTANCE;
    sky_orbit_constrain(orbit);
}

void sky_orbit_frame_entity(sky_orbit *orbit, sky_entity *entity, float aspect)
{
    sky_orbit_frame(orbit, NULL, entity, aspect);
}

void sky_orbit_frame_entities(sky_orbit *orbit, sky_scene *scene, sky_entity_list entities, float aspect)
{
    if (entities.count == 1) {
        sky_orbit_frame(orbit, scene, entities.items[0], aspect);
        return;
    }
    sky_bounds bounds = SKY_BOUNDS_EMPTY;
    for (size_t i = 0; i < entities.count; i++) {
        sky_bounds_take_in(&bounds, sky_framed_bounds(scene, entities.items[i]));
        sky_bounds_add(&bounds, sky_entity_world_position(entities.items[i]));
    }
    const sky_vec3 half = sky_vec3_scale(sky_bounds_size(&bounds), 0.5f);
    sky_view from_center = sky_view_of_orbit(orbit, aspect);
    from_center.eye = orbit->target = sky_bounds_center(&bounds);
    orbit->distance = retreat_for(
        &from_center, &(sky_affine){{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}, orbit->target});
    if (orbit->distance <= 0)
        orbit->distance = POINT_DISTANCE;
    sky_orbit_constrain(orbit);
}

void sky_orbit_frame_all(sky_orbit *orbit, sky_scene *scene, float aspect)
{
    sky_orbit_frame(orbit, scene, NULL, aspect);
}
