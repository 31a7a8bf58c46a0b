#include "systems/animation/mixing.h"

typedef struct mixing {
    const sky_rig *rig;
    const sky_anim_player *player;
    float lag;
    int count;                  /* of bones */
    const sky_bone_pose *below; /* what the earlier layers have made */
    bool is_additive;
} mixing;

static float ratio(float part, float whole)
{
    return whole != 0 ? part / whole : 1;
}

static sky_bone_pose add_difference(const sky_bone_pose *base, const sky_bone_pose *from,
                                    const sky_bone_pose *to)
{
    const sky_quat turn = sky_quat_multiply(sky_quat_inverse(from->rotation), to->rotation);
    const sky_vec3 growth = {ratio(to->scale.x, from->scale.x), ratio(to->scale.y, from->scale.y),
                             ratio(to->scale.z, from->scale.z)};
    return (sky_bone_pose){sky_vec3_add(base->position, sky_vec3_sub(to->position, from->position)),
                           sky_quat_normalize(sky_quat_multiply(base->rotation, turn)),
                           sky_vec3_mul(base->scale, growth)};
}

/* What is added is how the clip differs from its start, or a single pose from the rest pose. */
static bool add_to_below(const mixing *m, sky_reel reel, sky_bone_pose *pose)
{
    sky_bone_pose start[SKY_MAX_BONES];
    const bool moves = reel.clip->duration > 0;
    if (moves && !sky_rig_sample(m->rig, reel, 0, start))
        return false;
    for (int i = 0; i < m->count; i++)
        pose[i] = add_difference(&m->below[i], moves ? &start[i] : &m->rig->body.skeleton->rest[i], &pose[i]);
    return true;
}

static void mix_reel(const mixing *m, sky_reel reel, double phase, sky_bone_pose *pose)
{
    if (!reel.clip || !sky_rig_sample(m->rig, reel, phase, pose) ||
        (m->is_additive && !add_to_below(m, reel, pose)))
        memcpy(pose, m->below, (size_t)m->count * sizeof *pose);
}

static void mix_take(const mixing *m, const sky_anim_take *take, sky_bone_pose *pose)
{
    sky_medley medley;
    sky_medley_of(m->rig, m->player, take->state, m->lag, &medley);
    double phase = take->phase - take->stride * m->lag;
    if (phase < 0 || phase > 1)
        phase = sky_take_loops(m->rig, m->player, take) ? phase - floor(phase) : phase > 1;
    mix_reel(m, medley.count > 0 ? medley.reels[0] : (sky_reel){0}, phase, pose);

    sky_bone_pose next[SKY_MAX_BONES];
    for (size_t i = 1; i < medley.count; i++) {
        mix_reel(m, medley.reels[i], phase, next);
        const float share = medley.shares[i];
        medley.shares[i] += medley.shares[i - 1];
        sky_pose_blend(pose, next, share / medley.shares[i], m->count, pose);
    }
}

static void mix_deck(const mixing *m, const sky_deck *deck, sky_bone_pose *pose)
{
    sky_bone_pose next[SKY_MAX_BONES];
    mix_take(m, &deck->takes[0], pose);
    for (int i = 1; i < deck->count; i++) {
        mix_take(m, &deck->takes[i], next);
        sky_pose_blend(pose, next, sky_take_cover(&deck->takes[i], m->lag), m->count, pose);
    }
}

static void find_mask(const sky_skeleton *skeleton, const sky_anim_layer *layer, bool *is_in)
{
    memset(is_in, layer->mask_count == 0, (size_t)skeleton->count);
    for (size_t i = 0; i < layer->mask_count; i++) {
        const int bone = sky_skeleton_find(skeleton, sky_str_of(layer->mask[i]));
        if (bone != SKY_NO_BONE)
            is_in[bone] = true;
    }
    for (int i = 0; i < skeleton->count; i++)
        is_in[i] |= skeleton->bones[i].parent != SKY_NO_BONE && is_in[skeleton->bones[i].parent];
}

void sky_mix_layers(const sky_rig *rig, const sky_anim_player *player, float lag, sky_bone_pose *pose)
{
    const sky_skeleton *skeleton = rig->body.skeleton;
    sky_bone_pose layered[SKY_MAX_BONES];
    bool is_in[SKY_MAX_BONES];
    sky_pose_rest(skeleton, pose);
    for (size_t place = 0; place < player->controller->layer_count; place++) {
        const sky_anim_layer *layer = &player->controller->layers[place];
        const float weight = sky_layer_weight(player, place, lag);
        if (!(weight > 0))
            continue;
        mix_deck(&(mixing){rig, player, lag, skeleton->count, pose, layer->is_additive},
                 &player->decks[place], layered);
        find_mask(skeleton, layer, is_in);
        for (int i = 0; i < skeleton->count; i++) {
            if (is_in[i])
                pose[i] = weight < 1 ? sky_bone_pose_blend(&pose[i], &layered[i], weight) : layered[i];
        }
    }
}
