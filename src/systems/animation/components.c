#include "systems/animation/components.h"

#include "scene/link.h"

const char *const sky_preview_names[] = {"rest", "pose", "play", NULL};
const char *const sky_retarget_names[] = {"auto", "pose", "name", NULL};

#define ANIMATOR(key, member, kind) SKY_FIELD(key, sky_animator, member, kind)

static const sky_field animator_fields[] = {
    {ANIMATOR("library", library, STRING),
     .doc =
         "A .anim file or a model to take clips from. By default the controller's, or else the mesh's own."},
    {ANIMATOR("controller", controller, STRING), .doc = "An .animctl.json file. Without one, `clip` plays."},
    {ANIMATOR("clip", clip, STRING), .doc = "A clip's name, or FILE#Clip. By default the first."},
    {ANIMATOR("speed", speed, FLOAT), SKY_RANGE(0, 10), .doc = "Multiplies the pace of clips and fades."},
    {ANIMATOR("loop", loop, BOOL), .doc = "Whether `clip` repeats. If not, its last pose holds."},
    {ANIMATOR("rootMotion", root_motion, BOOL),
     .doc = "The travel of the hips moves the entity, or the character that it is part of."},
    {ANIMATOR("rootYaw", root_yaw, BOOL), .doc = "The turning of the hips turns it."},
    {ANIMATOR("inPlace", in_place, BOOL), .doc = "Drops the travel of the hips, so that nothing moves away."},
    {ANIMATOR("preview", preview, ENUM), .choices = sky_preview_names,
     .doc = "While editing: no clip, the first state at `time`, or what `time` seconds of a play lead to."},
    {ANIMATOR("time", time, FLOAT), SKY_RANGE(0, 600), .doc = "The moment that is shown while editing."},
    {ANIMATOR("lookAt", look_at, LINK), .doc = "What the head turns toward."},
    {ANIMATOR("lookAtWeight", look_weight, FLOAT), SKY_RANGE(0, 1), .doc = "How much of the way it turns."},
    {ANIMATOR("lookAtLimit", look_limit, FLOAT), SKY_RANGE(0, 180),
     .doc = "The most degrees that it looks away from straight ahead."},
    {ANIMATOR("retargetFrom", retarget_from, STRING),
     .doc = "A second library, which may be of another rig."},
    {ANIMATOR("retarget", retarget, ENUM), .choices = sky_retarget_names,
     .doc =
         "How another rig's clips fit: by the pose of the limbs, or by copying between bones of one name."},
};

const sky_component_def sky_animator_def = {
    .name = "animator",
    .doc = "Poses the meshes with bones at and below the entity.",
    .size = sizeof(sky_animator),
    .defaults =
        &(const sky_animator){
            .speed = 1, .look_weight = 1, .look_limit = 70, .preview = SKY_PREVIEW_POSE, .loop = true},
    .fields = animator_fields,
    .field_count = SKY_COUNT(animator_fields),
};

#define CHARACTER_DOC "Whose bone it is. By default the nearest ancestor with an animator."
#define ATTACH(key, member, kind) SKY_FIELD(key, sky_attach, member, kind)

static const sky_field attach_fields[] = {
    {ATTACH("character", character, LINK), .doc = CHARACTER_DOC},
    {ATTACH("bone", bone, STRING), .doc = "Its name, in any case, with or without a prefix such as `rig:`."},
    {ATTACH("offset", offset, VEC3), .doc = "Meters along the bone's axes."},
    {ATTACH("rotation", rotation, VEC3), .doc = "Degrees, relative to the bone."},
    {ATTACH("followScale", follows_scale, BOOL), .doc = "Takes the bone's scale in place of its own."},
};

const sky_component_def sky_attach_def = {
    .name = "attach",
    .doc = "Holds the entity on a bone.",
    .size = sizeof(sky_attach),
    .defaults = &(const sky_attach){.follows_scale = false},
    .fields = attach_fields,
    .field_count = SKY_COUNT(attach_fields),
};

#define IK(key, member, kind) SKY_FIELD(key, sky_ik, member, kind)

static const sky_field ik_fields[] = {
    {IK("character", character, LINK), .doc = CHARACTER_DOC},
    {IK("bone", bone, STRING), .doc = "The end of the limb. The two bones above it bend."},
    {IK("weight", weight, FLOAT), SKY_RANGE(0, 1), .doc = "How much of the way it goes."},
    {IK("pole", pole, VEC3),
     .doc = "Which way the elbow or knee points, in the character's space. 0 keeps that of the clip."},
    {IK("matchRotation", matches_rotation, BOOL), .doc = "The bone takes the entity's rotation too."},
};

const sky_component_def sky_ik_def = {
    .name = "ik",
    .doc = "Bends a limb so that its end reaches the entity.",
    .size = sizeof(sky_ik),
    .defaults = &(const sky_ik){.weight = 1},
    .fields = ik_fields,
    .field_count = SKY_COUNT(ik_fields),
};

#define LIMBS(key, member, kind) SKY_FIELD(key, sky_character_ik, member, kind)

static const sky_field character_ik_fields[] = {
    {LIMBS("leftHand", hands[SKY_LEFT_SIDE], LINK), .doc = "What the left hand reaches for."},
    {LIMBS("rightHand", hands[SKY_RIGHT_SIDE], LINK), .doc = "What the right hand reaches for."},
    {LIMBS("leftHandWeight", hand_weights[SKY_LEFT_SIDE], FLOAT), SKY_RANGE(0, 1),
     .doc = "How much of the way the left hand goes."},
    {LIMBS("rightHandWeight", hand_weights[SKY_RIGHT_SIDE], FLOAT), SKY_RANGE(0, 1),
     .doc = "How much of the way the right hand goes."},
    {LIMBS("feet", feet, BOOL), .doc = "In a play, sets the feet on the colliders under them."},
    {LIMBS("feetWeight", feet_weight, FLOAT), SKY_RANGE(0, 1), .doc = "How much of the way they go."},
    {LIMBS("stepHeight", step_height, FLOAT), SKY_RANGE(0, 10),
     .doc = "The most meters that a foot is raised or lowered."},
    {LIMBS("turnSpeed", turn_speed, FLOAT), SKY_RANGE(1, 1e5), .doc = "Degrees a second, for turn_in_place."},
};

const sky_component_def sky_character_ik_def = {
    .name = "characterIk",
    .doc = "Places the hands and feet of the entity's animator.",
    .size = sizeof(sky_character_ik),
    .defaults =
        &(const sky_character_ik){
            .hand_weights = {1, 1}, .feet_weight = 1, .step_height = 0.45f, .turn_speed = 240},
    .fields = character_ik_fields,
    .field_count = SKY_COUNT(character_ik_fields),
};

sky_entity *sky_animator_within(sky_entity *top, sky_error *err)
{
    for (sky_entity *entity = top; entity; entity = sky_subtree_next(top, entity)) {
        if (sky_entity_component(entity, &sky_animator_def))
            return entity;
    }
    sky_error_set(err, SKY_ERR_NO_ANIMATOR, "\"%s\" has no animator, and nor has any of its descendants",
                  sky_string_text(top->name));
    sky_error_hint(err, "add the component, or call animator_setup");
    return NULL;
}

sky_entity *sky_animator_above(sky_entity *entity)
{
    while (entity && !sky_entity_component(entity, &sky_animator_def))
        entity = entity->parent;
    return entity;
}

sky_entity *sky_linked_animator(const sky_scene *scene, const sky_entity *holder, const sky_link *character,
                                sky_error *err)
{
    const bool is_named = character->id || character->name;
    sky_entity *found =
        is_named ? sky_link_target(scene, holder, character) : sky_animator_above(holder->parent);
    if (found)
        return sky_animator_within(found, err);
    sky_error_set(err, SKY_ERR_NO_ANIMATOR,
                  is_named ? "the character of \"%s\" is not in the scene"
                           : "no ancestor of \"%s\" has an animator",
                  sky_string_text(holder->name));
    sky_error_hint(err, "set its `character`");
    return NULL;
}

const sky_character_ik *sky_character_ik_of(const sky_entity *entity)
{
    const sky_character_ik *own = sky_entity_component(entity, &sky_character_ik_def);
    return own ? own : sky_character_ik_def.defaults;
}
