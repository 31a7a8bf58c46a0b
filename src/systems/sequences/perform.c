#include "systems/sequences/perform.h"

#include "render/subtree.h"
#include "scene/link.h"
#include "sim/display/display.h"
#include "sim/system.h"
#include "systems/animation/components.h"
#include "systems/animation/control.h"
#include "systems/sequences/property.h"

/* One track's part of a stretch. */
typedef struct passage {
    const sky_performance *show;
    const sky_track *track;
    sky_stretch stretch;
    size_t first, end; /* the keys within it */
    sky_error *err;
} passage;

/* The cast */

sky_entity *sky_cast_find(sky_scene *scene, const sky_entity *director, sky_str name)
{
    const sky_link link = {.name = sky_string_find_interned(scene->heap, name)};
    return director && link.name ? sky_link_target(scene, director, &link) : sky_scene_find(scene, name);
}

static sky_entity *find(const passage *p, sky_str name, const sky_component_def *def)
{
    sky_entity *entity = sky_cast_find(p->show->scene, p->show->director, name);
    if (!entity)
        sky_error_set(p->err, SKY_ERR_NOT_FOUND, "there is no entity \"%.*s\"", SKY_STR_ARG(name));
    else if (!sky_entity_component(entity, def))
        sky_error_set(p->err, SKY_ERR_MISSING_COMPONENT, "\"%.*s\" has no %s component", SKY_STR_ARG(name),
                      def->name);
    else
        return entity;
    return NULL;
}

static void jump(const passage *p, const sky_entity *entity)
{
    if (p->show->sim)
        sky_display_jump(p->show->sim, entity);
}

/* Properties */

static bool has_a_step(const passage *p)
{
    const sky_key *keys = p->track->keys;
    for (size_t i = SKY_MAX(p->first, 1); i < p->end; i++) {
        if (keys[i - 1].ease.kind == SKY_EASE_STEP || keys[i - 1].time == keys[i].time)
            return true;
    }
    return p->stretch.is_fresh;
}

static bool set_property(const passage *p)
{
    sky_scene *scene = p->show->scene;
    const sky_track *track = p->track;
    sky_keyed_field keyed;
    if (!sky_keyed_field_find(&keyed, scene->components, track->component, track->field, p->err))
        return false;
    if (keyed.def == &sky_environment_def)
        return sky_property_write(scene->heap, track, &keyed, p->stretch.to,
                                  sky_scene_edit_environment(scene), p->err);
    sky_entity *entity = find(p, track->entity, keyed.def);
    void *data = entity ? sky_entity_edit_component(scene, entity, keyed.def, p->err) : NULL;
    if (data && keyed.def == &sky_transform_def && has_a_step(p))
        jump(p, entity);
    return data && sky_property_write(scene->heap, track, &keyed, p->stretch.to, data, p->err);
}

/* Cameras */

static bool make_primary(const passage *p, const sky_entity *chosen, const sky_component_def *spared)
{
    const sky_entity_list cameras = sky_scene_with_component(p->show->scene, &sky_camera_def);
    for (size_t i = 0; i < cameras.count; i++) {
        if (spared && sky_entity_component(cameras.items[i], spared))
            continue;
        sky_camera *camera =
            sky_entity_edit_component(p->show->scene, cameras.items[i], &sky_camera_def, p->err);
        if (!camera)
            return false;
        camera->primary = cameras.items[i] == chosen;
    }
    return true;
}

/* Only at a key, so that a script may choose another camera until the next. */
static bool cut(const passage *p)
{
    if (p->end == 0 || (p->first == p->end && !p->stretch.is_fresh))
        return true;
    const sky_entity *chosen = find(p, sky_key_text(&p->track->keys[p->end - 1], "camera"), &sky_camera_def);
    return chosen && make_primary(p, chosen, NULL);
}

/* The shot itself would take the first of that name in the scene, and not the nearest. */
static bool pin_spot(const passage *p, sky_spot *spot)
{
    if (!sky_json_is(spot->title, SKY_JSON_STRING))
        return true;
    sky_entity *entity = find(p, sky_json_str(spot->title), &sky_transform_def);
    if (!entity)
        return false;
    const sky_bounds bounds = sky_subtree_bounds(p->show->scene, entity);
    spot->point = sky_bounds_center(&bounds);
    spot->title = NULL;
    return true;
}

/* A camera that stands on its target keeps the way that it faces. */
static bool stand(const passage *p, sky_entity *camera, const sky_pose *pose)
{
    const sky_vec3 sight = sky_vec3_normalize(sky_vec3_sub(pose->target, pose->eye));
    sky_transform at = {pose->eye, sky_rotation_facing(sight), {1, 1, 1}};
    at.rotation.z = pose->roll;
    sky_affine inverse;
    if (camera->parent && sky_affine_invert(sky_entity_world(camera->parent), &inverse)) {
        const sky_affine world = sky_affine_compose(at.position, at.rotation, at.scale),
                         local = sky_affine_multiply(&inverse, &world);
        sky_affine_decompose(&local, &at.position, &at.rotation, &at.scale);
    }
    if (!sky_vec3_is_finite(at.position) || !sky_vec3_is_finite(at.rotation))
        return sky_fail(p->err, SKY_ERR_INVALID_VALUE, "the shot puts its camera too far out");
    sky_transform *transform = sky_entity_edit_transform(p->show->scene, camera, p->err);
    if (!transform)
        return false;
    transform->position = at.position;
    if (sky_vec3_length(sight) > 0)
        transform->rotation = at.rotation;
    return true;
}

static bool shoot(const passage *p)
{
    const sky_key *key = &p->track->keys[SKY_MAX(p->end, 1) - 1];
    sky_entity *camera = find(p, p->track->camera, &sky_camera_def);
    sky_shot shot = *key->shot;
    sky_pose pose;
    const double part = sky_ease_apply(&key->ease, (p->stretch.to - key->time) / shot.duration);
    if (!camera || !pin_spot(p, &shot.target) || !pin_spot(p, &shot.from) || !pin_spot(p, &shot.to) ||
        !sky_shot_pose(&shot, part, p->show->scene, &pose, p->err) || !stand(p, camera, &pose))
        return false;
    if (p->stretch.is_fresh || (p->first < p->end && p->end > 1))
        jump(p, camera);
    if (!sky_json_get(key->json, "fov"))
        return true;
    sky_camera *lens = sky_entity_edit_component(p->show->scene, camera, &sky_camera_def, p->err);
    if (lens)
        lens->fov = sky_field_clamp(sky_field_find(&sky_camera_def, sky_str_of("fov")), pose.fov);
    return lens;
}

/* Events */

static bool send(const passage *p, const sky_key *key)
{
    const sky_str name = sky_key_text(key, "target").size ? sky_key_text(key, "target") : p->track->entity;
    const sky_entity *target = name.size ? find(p, name, &sky_transform_def) : NULL;
    if (name.size && !target)
        return false;
    return sky_system_send(p->show->sim, sky_key_text(key, "event"), sky_none(), p->show->director,
                           target ? target->id : 0) ||
           sky_fail(p->err, SKY_ERR_EVENT_LIMIT, "an event was lost, because the queue is full");
}

static bool send_events(const passage *p)
{
    bool ok = true;
    for (size_t i = p->first; p->show->sim && i < p->end; i++)
        ok &= send(p, &p->track->keys[i]);
    return ok;
}

/* Animations */

/* A key from before the stretch has been playing since, with its fade behind it. */
static bool animate_key(const passage *p, sky_entity *entity, const sky_key *key)
{
    const double late = fmax(p->stretch.from - key->time, 0);
    const sky_json *loop = sky_json_get(key->json, "loop");
    const sky_play_request request = {
        .name = sky_key_text(key, "play"),
        .fade = (float)fmax(sky_number_or(key->json, "fade", SKY_USUAL_FADE) - late, 0),
        .speed = (float)sky_number_or(key->json, "speed", 1),
        .start = (float)late,
        .looping = !loop           ? SKY_LOOP_AS_USUAL
                   : loop->boolean ? SKY_LOOP_ALWAYS
                                   : SKY_LOOP_NEVER,
        .layer = (int32_t)sky_number_or(key->json, "layer", 0),
    };
    return sky_animator_set_parameters(p->show->sim, entity, sky_json_get(key->json, "params"), p->err) &&
           (request.name.size == 0 || sky_animator_play(p->show->sim, entity, &request, p->err));
}

static bool animate(const passage *p)
{
    const size_t first = p->stretch.is_fresh ? 0 : p->first;
    if (!p->show->sim || first == p->end)
        return true;
    sky_entity *entity = find(p, p->track->entity, &sky_transform_def);
    bool ok = entity;
    for (size_t i = first; entity && i < p->end; i++)
        ok &= animate_key(p, entity, &p->track->keys[i]);
    return ok;
}

/* The whole */

static passage passage_of(const sky_performance *show, const sky_track *track, sky_stretch stretch,
                          sky_error *err)
{
    size_t first = sky_track_keys_until(track, stretch.from);
    while (stretch.is_fresh && first > 0 && track->keys[first - 1].time == stretch.from)
        first--;
    return (passage){show, track, stretch, first, SKY_MAX(first, sky_track_keys_until(track, stretch.to)),
                     err};
}

/* Shots come after all else, to aim at where their targets have moved. */
void sky_perform(const sky_performance *performance, const sky_sequence *sequence, sky_stretch stretch)
{
    static bool (*const acts[])(const passage *) = {
        [SKY_TRACK_PROPERTY] = set_property, [SKY_TRACK_CAMERA] = cut, [SKY_TRACK_EVENT] = send_events,
        [SKY_TRACK_ANIMATION] = animate,     [SKY_TRACK_SHOT] = shoot,
    };
    for (int shots = 0; shots <= 1; shots++) {
        for (size_t i = 0; i < sequence->track_count; i++) {
            const sky_track *track = &sequence->tracks[i];
            if (track->is_muted || track->key_count == 0 || (track->type == SKY_TRACK_SHOT) != shots)
                continue;
            sky_error fault;
            const passage p = passage_of(performance, track, stretch, &fault);
            if (!acts[track->type](&p))
                performance->on_fault(performance, i, &fault);
        }
    }
}

/* After a load */

/* A camera that the save made primary has the last word, since a script may have chosen it. */
static void resume_cut(const passage *p, const sky_component_def *persist)
{
    const sky_entity *chosen = find(p, sky_key_text(&p->track->keys[p->end - 1], "camera"), &sky_camera_def);
    const sky_entity_list cameras = sky_scene_with_component(p->show->scene, &sky_camera_def);
    for (size_t i = 0; i < cameras.count; i++) {
        const sky_camera *camera = sky_entity_component(cameras.items[i], &sky_camera_def);
        if (camera->primary && sky_entity_component(cameras.items[i], persist))
            chosen = cameras.items[i];
    }
    if (chosen)
        make_primary(p, chosen, persist);
}

static void resume_animation(const passage *p, const sky_component_def *persist)
{
    sky_entity *top = find(p, p->track->entity, &sky_transform_def);
    const sky_entity *animated = top ? sky_animator_within(top, p->err) : NULL;
    if (animated && !sky_entity_component(animated, persist))
        animate(p);
}

/* A track that cannot act has been reported in its time. */
void sky_perform_resume(const sky_performance *performance, const sky_sequence *sequence, double time)
{
    const sky_component_def *persist =
        sky_component_find(performance->scene->components, sky_str_of("persist"));
    for (size_t i = 0; persist && i < sequence->track_count; i++) {
        const sky_track *track = &sequence->tracks[i];
        sky_error ignored;
        const passage p = passage_of(performance, track, (sky_stretch){time, time, true}, &ignored);
        if (track->is_muted || p.end == 0)
            continue;
        if (track->type == SKY_TRACK_CAMERA)
            resume_cut(&p, persist);
        else if (track->type == SKY_TRACK_ANIMATION)
            resume_animation(&p, persist);
    }
}
