#include "systems/animation/rig.h"

#include "assets/catalog.h"
#include "base/suggest.h"
#include "media/model.h"
#include "media/rig/names.h"

/* What another animator poses, or what hangs on a bone, is no part of the body. */
static bool is_part_of(const sky_entity *entity, const sky_entity *top)
{
    for (; entity != top; entity = entity->parent) {
        if (sky_entity_component(entity, &sky_animator_def) || sky_entity_component(entity, &sky_attach_def))
            return false;
    }
    return true;
}

/* False when it finds none, and one that might have been did not load. */
static bool find_wearer(sky_rig *rig, sky_error *err)
{
    bool all_load = true;
    for (sky_entity *entity = rig->entity; entity; entity = sky_subtree_next(rig->entity, entity)) {
        const sky_mesh *mesh = sky_entity_component(entity, &sky_mesh_def);
        const sky_str name = sky_string_str(mesh ? mesh->mesh : NULL);
        if (!sky_str_starts_with(name, sky_str_of("asset:")) || !is_part_of(entity, rig->entity))
            continue;
        const sky_model *model = sky_model_get(rig->scene->project, name, err);
        all_load &= model != NULL;
        if (model && model->library) {
            rig->wearer = entity;
            rig->libraries[SKY_OWN_LIBRARY] = model->library;
            return true;
        }
    }
    return all_load;
}

static bool open_library(sky_rig *rig, sky_library_role role, sky_str reference, sky_error *err)
{
    return reference.size == 0 ||
           (rig->libraries[role] = sky_clip_library_get(rig->scene->project, reference, err));
}

static bool find_body(sky_rig *rig, sky_error *err)
{
    const sky_clip_library *library = rig->libraries[SKY_OWN_LIBRARY];
    for (int role = 0; !library && role < SKY_LIBRARY_ROLES; role++)
        library = rig->libraries[role];
    const sky_anatomy *anatomy = library ? sky_study_anatomy(rig->scene->project, &library->skeleton) : NULL;
    if (anatomy)
        rig->body = (sky_physique){&library->skeleton, anatomy};
    return anatomy || !library || sky_fail_memory(err);
}

bool sky_rig_open(sky_rig *rig, const sky_scene *scene, sky_entity *entity, const sky_controller *controller,
                  sky_error *err)
{
    const sky_animator *own = sky_entity_component(entity, &sky_animator_def);
    const sky_animator *animator = own ? own : sky_animator_def.defaults;
    *rig = (sky_rig){scene, entity, animator, entity};
    bool ok = find_wearer(rig, err);
    const sky_str named = sky_string_str(animator->library);
    ok &= open_library(rig, SKY_SECOND_LIBRARY, sky_string_str(animator->retarget_from), err);
    ok &= open_library(rig, SKY_NAMED_LIBRARY,
                       named.size > 0 || !controller ? named : sky_str_of(controller->library), err);
    ok &= find_body(rig, err);
    if (!ok || rig->body.skeleton)
        return ok;
    sky_error_set(err, SKY_ERR_NOT_FOUND, "there is no mesh with bones at or below \"%s\"",
                  sky_string_text(entity->name));
    return sky_hint(err, "give it a mesh like \"asset:models/hero.glb\" that was exported with its skin");
}

/* Clips */

/* A clip's own name may have a # too. */
static bool is_borrowed(sky_str name, sky_str *clip)
{
    if (name.size == 0 || !memchr(name.data, '#', name.size))
        return false;
    const sky_asset_reference pieces = sky_asset_reference_parse(name);
    const sky_asset_type type = sky_asset_type_of(pieces.target);
    *clip = sky_str_slice(pieces.part, SKY_MIN(pieces.part.size, 1), pieces.part.size);
    return pieces.is_guid || type == SKY_ASSET_ANIMATION || type == SKY_ASSET_MESH;
}

sky_reel sky_rig_find(const sky_rig *rig, sky_str name)
{
    sky_reel reel = {0};
    sky_str clip;
    sky_error unused;
    if (is_borrowed(name, &clip)) {
        reel.library = sky_clip_library_get(rig->scene->project, name, &unused);
        reel.clip = reel.library ? sky_clip_library_find(reel.library, clip) : NULL;
        return reel;
    }
    for (int role = 0; !reel.clip && role < SKY_LIBRARY_ROLES; role++) {
        reel.library = rig->libraries[role];
        reel.clip = reel.library ? sky_clip_library_find(reel.library, name) : NULL;
    }
    return reel;
}

static bool is_repeated(const sky_rig *rig, int role)
{
    bool is_earlier_too = false;
    for (int earlier = 0; earlier < role; earlier++)
        is_earlier_too |= rig->libraries[earlier] == rig->libraries[role];
    return is_earlier_too;
}

bool sky_rig_next_reel(const sky_rig *rig, sky_reel *reel)
{
    bool is_past = !reel->clip;
    for (int role = 0; role < SKY_LIBRARY_ROLES; role++) {
        const sky_clip_library *library = rig->libraries[role];
        if (!library || is_repeated(rig, role) || (!is_past && library != reel->library))
            continue;
        for (size_t i = is_past ? 0 : (size_t)(reel->clip - library->clips) + 1; i < library->clip_count;
             i++) {
            if (sky_rig_find(rig, sky_str_of(library->clips[i].name)).clip == &library->clips[i]) {
                *reel = (sky_reel){library, &library->clips[i]};
                return true;
            }
        }
        is_past = true;
    }
    return false;
}

static bool fail_clip(const sky_rig *rig, sky_str name, sky_error *err)
{
    sky_suggestion suggestion = sky_suggest_start(sky_rig_bare_name(name), SKY_SUGGEST_DISTANCE);
    for (int role = 0; role < SKY_LIBRARY_ROLES; role++) {
        const sky_clip_library *library = rig->libraries[role];
        for (size_t i = 0; library && i < library->clip_count; i++)
            sky_suggest_offer(&suggestion, sky_rig_bare_name(sky_str_of(library->clips[i].name)));
    }
    sky_error_set(err, SKY_ERR_NOT_FOUND, "\"%s\" has no clip \"%.*s\"", sky_string_text(rig->entity->name),
                  SKY_STR_ARG(name));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "animation_list names its clips");
    return false;
}

bool sky_rig_require(const sky_rig *rig, sky_str name, sky_error *err)
{
    sky_str clip;
    if (!is_borrowed(name, &clip))
        return sky_rig_find(rig, name).clip || fail_clip(rig, name, err);
    const sky_clip_library *library = sky_clip_library_get(rig->scene->project, name, err);
    return library && sky_clip_library_require(library, clip, err);
}

static bool check_layer(const sky_rig *rig, const sky_anim_layer *layer, sky_error *err)
{
    for (const sky_anim_state *state = layer->states; state < layer->states + layer->state_count; state++) {
        for (size_t i = 0; i < state->motion_count; i++) {
            /* A model need not have any clip, for look-at and the like to work on it. */
            const sky_str clip = sky_str_of(state->motions[i].clip);
            if (clip.size > 0 && !sky_rig_require(rig, clip, err))
                return false;
        }
    }
    for (size_t i = 0; rig->body.skeleton && i < layer->mask_count; i++) {
        if (sky_skeleton_require(rig->body.skeleton, sky_str_of(layer->mask[i]), err) == SKY_NO_BONE) {
            sky_error_prefix(err, "the mask of layer \"%s\": ", layer->name);
            return false;
        }
    }
    return true;
}

bool sky_rig_check(const sky_rig *rig, const sky_controller *controller, sky_error *err)
{
    for (size_t i = 0; i < controller->layer_count; i++) {
        if (!check_layer(rig, &controller->layers[i], err))
            return false;
    }
    return true;
}

/* Poses and travel */

static sky_physique physique_of(const sky_rig *rig, const sky_skeleton *skeleton)
{
    return (sky_physique){skeleton, sky_study_anatomy(rig->scene->project, skeleton)};
}

const sky_fitting *sky_rig_fitting(const sky_rig *rig, const sky_skeleton *source)
{
    const sky_physique from = physique_of(rig, source);
    return from.anatomy && rig->body.skeleton ? sky_study_fitting(rig->scene->project, from, rig->body,
                                                                  (sky_retarget_mode)rig->animator->retarget)
                                              : NULL;
}

bool sky_rig_sample(const sky_rig *rig, sky_reel reel, double phase, sky_bone_pose *pose)
{
    const sky_skeleton *source = &reel.library->skeleton;
    const sky_fitting *fitting = sky_rig_fitting(rig, source);
    const sky_course *course = sky_study_course(rig->scene->project, reel.library, reel.clip);
    if (!fitting || !course)
        return false;
    sky_bone_pose spare[SKY_MAX_BONES];
    sky_bone_pose *sampled = fitting->is_exact ? pose : spare;
    sky_pose_rest(source, sampled);
    sky_bone_clip_sample(reel.clip, (float)phase * reel.clip->duration, NULL, sampled);
    sky_course_hold(course, sampled, rig->animator->root_motion || rig->animator->in_place,
                    rig->animator->root_yaw);
    if (!fitting->is_exact)
        sky_fitting_apply(fitting, physique_of(rig, source), sampled, rig->body, pose);
    return true;
}

static sky_vec3 fitted_way(const sky_rig *rig, sky_reel reel, sky_vec3 way)
{
    const sky_fitting *fitting = sky_rig_fitting(rig, &reel.library->skeleton);
    return fitting ? sky_vec3_scale(sky_quat_turn(fitting->facing, way), fitting->scale)
                   : (sky_vec3){0, 0, 0};
}

sky_travel sky_rig_travel(const sky_rig *rig, sky_reel reel, double from, double to)
{
    const sky_course *course = sky_study_course(rig->scene->project, reel.library, reel.clip);
    const sky_travel travel =
        course ? sky_course_travel(course, from, to, rig->animator->root_yaw) : (sky_travel){0};
    return (sky_travel){fitted_way(rig, reel, travel.way), travel.yaw};
}

sky_vec3 sky_rig_velocity(const sky_rig *rig, sky_reel reel)
{
    const sky_course *course = sky_study_course(rig->scene->project, reel.library, reel.clip);
    return course && reel.clip->duration > 0
               ? sky_vec3_div(fitted_way(rig, reel, course->whole.way), reel.clip->duration)
               : (sky_vec3){0, 0, 0};
}

int sky_rig_bone(const sky_rig *rig, sky_str name, sky_error *err)
{
    int bone = sky_skeleton_find(rig->body.skeleton, name);
    for (int part = 0; bone == SKY_NO_BONE && part < SKY_BODY_PARTS; part++) {
        if (sky_str_equal_ignoring_case(name, sky_str_of(sky_body_part_names[part])))
            bone = rig->body.anatomy->bones[part];
    }
    return bone != SKY_NO_BONE ? bone : sky_skeleton_require(rig->body.skeleton, name, err);
}
