#include "systems/animation/attach.h"

#include "sim/display/display.h"
#include "systems/animation/troupe.h"

enum { LONGEST_CHAIN = 16 }; /* of attachments that carry the next one's character */

typedef struct fitter {
    const sky_sim *sim;
    const sky_scene *scene;

    /* The latest pose, since the attachments of one character tend to follow each other. */
    const sky_entity *posed;
    sky_rig rig;
    sky_bone_pose pose[SKY_MAX_BONES];
} fitter;

static void begin(fitter *f, const sky_sim *sim, const sky_scene *scene)
{
    f->sim = sim;
    f->scene = scene;
    f->posed = NULL;
}

static sky_vec3 rescaled(sky_vec3 axis, sky_vec3 at_rest)
{
    const float length = sky_vec3_length(at_rest);
    return length > 0 ? sky_vec3_div(axis, length) : axis;
}

/* So a rig that was made in centimeters does not shrink what it holds. */
sky_affine sky_bone_in_world(const sky_rig *rig, const sky_bone_pose *pose, int bone)
{
    const sky_skeleton *skeleton = rig->body.skeleton;
    const sky_affine rest = sky_pose_place_one(skeleton, skeleton->rest, bone),
                     posed = sky_pose_place_one(skeleton, pose, bone);
    const sky_affine place = {rescaled(posed.x, rest.x), rescaled(posed.y, rest.y), rescaled(posed.z, rest.z),
                              posed.origin};
    return sky_affine_multiply(sky_entity_world(rig->wearer), &place);
}

static bool pose_character(fitter *f, sky_entity *character, sky_error *err)
{
    if (f->posed == character)
        return true;
    sky_showing showing;
    sky_showing_open(&showing, f->sim, f->scene, character, err);
    const float lag = sky_troupe_of(f->sim) ? 1 - sky_display_alpha_of(f->sim, character) : 0;
    f->posed = sky_showing_pose(&showing, lag, f->pose) ? character : NULL;
    f->rig = showing.rig;
    sky_showing_close(&showing);
    return f->posed;
}

static bool find_place(fitter *f, sky_entity *entity, sky_transform *place, sky_error *err)
{
    const sky_attach *attach = sky_entity_component(entity, &sky_attach_def);
    sky_entity *character = sky_linked_animator(f->scene, entity, &attach->character, err);
    const int bone = character && pose_character(f, character, err)
                         ? sky_rig_bone(&f->rig, sky_string_str(attach->bone), err)
                         : SKY_NO_BONE;
    if (bone == SKY_NO_BONE)
        return false;
    *place = entity->transform;
    sky_affine inverse = SKY_AFFINE_IDENTITY;
    if (entity->parent && !sky_affine_invert(sky_entity_world(entity->parent), &inverse))
        return true;
    const sky_affine world = sky_bone_in_world(&f->rig, f->pose, bone),
                     local = sky_affine_multiply(&inverse, &world);
    const sky_transform held = {
        sky_affine_point(&local, attach->offset),
        sky_quat_degrees(
            sky_quat_multiply(sky_affine_rotation(&local), sky_quat_of_degrees(attach->rotation))),
        attach->follows_scale
            ? (sky_vec3){sky_vec3_length(local.x), sky_vec3_length(local.y), sky_vec3_length(local.z)}
            : place->scale,
    };
    if (sky_vec3_is_finite(held.position) && sky_vec3_is_finite(held.rotation) &&
        sky_vec3_is_finite(held.scale))
        *place = held;
    return true;
}

/* The attachment that moves an attachment's character, or NULL. */
static sky_entity *carrier_of(const sky_scene *scene, const sky_entity *entity)
{
    const sky_attach *attach = sky_entity_component(entity, &sky_attach_def);
    sky_error unused;
    sky_entity *carrier = sky_linked_animator(scene, entity, &attach->character, &unused);
    while (carrier && !sky_entity_component(carrier, &sky_attach_def))
        carrier = carrier->parent;
    return carrier;
}

/* Fills `chain` with the entity and its carriers. 0 on failure. */
static int find_chain(const sky_scene *scene, sky_entity *entity, sky_entity **chain, sky_error *err)
{
    int length = 0;
    for (; entity && length < LONGEST_CHAIN; entity = carrier_of(scene, entity))
        chain[length++] = entity;
    if (!entity)
        return length;
    sky_error_set(err, SKY_ERR_INVALID_HIERARCHY,
                  "it carries its own character, or hangs from more than %d attachments", LONGEST_CHAIN);
    return 0;
}

bool sky_attachment_place(const sky_sim *sim, const sky_scene *scene, sky_entity *entity,
                          sky_transform *place, sky_error *err)
{
    fitter f;
    sky_entity *chain[LONGEST_CHAIN];
    begin(&f, sim, scene);
    return find_chain(scene, entity, chain, err) > 0 && find_place(&f, entity, place, err);
}

/* Carriers go first, so that a rider's sword does not lag behind the horse. False on a fault of this one. */
static bool hold(fitter *f, sky_sim *sim, sky_entity *entity, bool is_for_a_frame, sky_error *err)
{
    sky_entity *chain[LONGEST_CHAIN];
    bool ok = false;
    for (int i = find_chain(f->scene, entity, chain, err) - 1; i >= 0; i--) {
        sky_transform place;
        if (!(ok = find_place(f, chain[i], &place, err)) ||
            sky_fields_equal(&sky_transform_def, &place, &chain[i]->transform))
            continue;
        sky_transform *transform = is_for_a_frame
                                       ? sky_display_move(sim, chain[i])
                                       : sky_entity_edit_transform(sky_sim_scene(sim), chain[i], err);
        if (!transform)
            return sky_fail_memory(err);
        *transform = place;
    }
    return ok;
}

void sky_attachments_follow(sky_sim *sim)
{
    const sky_entity_list held = sky_scene_with_component(sky_sim_scene(sim), &sky_attach_def);
    fitter f;
    begin(&f, sim, sky_sim_scene(sim));
    for (size_t i = 0; i < held.count; i++) {
        sky_error fault;
        if (!held.items[i]->active || hold(&f, sim, held.items[i], false, &fault))
            continue;
        sky_error_prefix(&fault, "attach of \"%s\": ", sky_string_text(held.items[i]->name));
        sky_troupe_report(sim, held.items[i], &fault);
    }
}

bool sky_attachments_arrange(sky_sim *sim, sky_scene *scene, const void *state)
{
    (void)state;
    const sky_entity_list held = sky_scene_with_component(scene, &sky_attach_def);
    fitter f;
    begin(&f, sim, scene);
    for (size_t i = 0; i < held.count; i++) {
        sky_error fault;
        if (held.items[i]->active && !hold(&f, sim, held.items[i], true, &fault) &&
            fault.code == SKY_ERR_OUT_OF_MEMORY)
            return false;
    }
    return true;
}
