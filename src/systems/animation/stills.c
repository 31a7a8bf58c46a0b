#include "systems/animation/stills.h"

#include "systems/animation/machine.h"
#include "systems/animation/troupe.h"

static const sky_anim_take *strongest_take(const sky_deck *deck)
{
    const sky_anim_take *take = sky_deck_top(deck);
    while (take > deck->takes && take->presence < 0.5f)
        take--;
    return take;
}

/* NULL for a state without clips. */
static const char *strongest_clip(const sky_anim_player *player, const sky_anim_state *state)
{
    float shares[SKY_MOST_MOTIONS];
    sky_blend_shares(state, state->x == SKY_NO_PARAMETER ? 0 : player->dials[state->x].value,
                     state->y == SKY_NO_PARAMETER ? 0 : player->dials[state->y].value, shares);
    size_t best = 0;
    for (size_t i = 1; i < state->motion_count; i++)
        best = shares[i] > shares[best] ? i : best;
    return state->motion_count > 0 ? state->motions[best].clip : NULL;
}

static bool set_text(sky_scene *scene, sky_animator *animator, const char *field, const char *text)
{
    sky_error unused;
    return sky_field_set_text(scene->heap, sky_field_find(&sky_animator_def, sky_str_of(field)), animator,
                              sky_str_of(text), &unused);
}

/* Without memory, or without such a clip, it shows what it would while editing. */
static void hold_still(sky_scene *copy, sky_entity *entity, const sky_anim_player *player)
{
    const sky_anim_take *take = strongest_take(player->decks);
    const char *name = strongest_clip(player, take->state);
    sky_error unused;
    sky_rig rig;
    const sky_bone_clip *clip = name && sky_rig_open(&rig, copy, entity, player->controller, &unused)
                                    ? sky_rig_find(&rig, sky_str_of(name)).clip
                                    : NULL;
    sky_animator *animator =
        clip ? sky_entity_edit_component(copy, entity, &sky_animator_def, &unused) : NULL;
    if (!animator)
        return;
    const bool has_library = sky_string_str(animator->library).size > 0;
    if ((has_library || set_text(copy, animator, "library", player->controller->library)) &&
        set_text(copy, animator, "clip", name) && set_text(copy, animator, "controller", "")) {
        animator->preview = SKY_PREVIEW_POSE;
        animator->loop = false;
        animator->time = (float)take->phase * clip->duration;
    }
}

void sky_animators_hold_still(const sky_sim *sim, sky_scene *copy)
{
    const sky_entity_list animators = sky_scene_with_component(copy, &sky_animator_def);
    for (size_t i = 0; i < animators.count; i++) {
        const sky_anim_player *player = sky_troupe_find(sky_troupe_of(sim), animators.items[i]->id);
        if (player)
            hold_still(copy, animators.items[i], player);
    }
}
