#include "systems/dialogue/parting.h"

#include "sim/play.h"
#include "systems/dialogue/conduct.h"

static void tell_end(sky_sim *sim, sky_str node, sky_id receiver)
{
    sky_system_send(sim, sky_str_of(SKY_TALK_END_EVENT), sky_node_payload(sim->config.heap, node), NULL,
                    receiver);
}

static void tell_all_present(sky_sim *sim, sky_str node)
{
    SKY_SCENE_EACH(entity, sim->scene) {
        if (entity->behaviors.count > 0)
            tell_end(sim, node, entity->id);
    }
}

void sky_talks_cut_off(sky_sim *sim)
{
    sky_talkers *talkers = sky_talkers_of(sim);
    for (size_t i = talkers ? talkers->all.count : 0; i-- > 0;) {
        sky_talker *talker = &talkers->all.items[i];
        if (sky_scene_get(sim->scene, talker->entity))
            continue;
        if (sky_is_talking(talker))
            tell_all_present(sim, talker->talk.node->title);
        sky_talker_remove(talkers, talker);
    }
}

bool sky_open_talks_note(sky_open_talks *talks, const sky_sim *sim)
{
    const sky_talkers *talkers = sky_talkers_of(sim);
    for (size_t i = 0; talkers && i < talkers->all.count; i++) {
        const sky_talker *talker = &talkers->all.items[i];
        if (sky_is_talking(talker) &&
            !sky_array_push(talks, (sky_open_talk){talker->entity, talker->talk.node->title}))
            return false;
    }
    return true;
}

void sky_open_talks_tell_ends(const sky_open_talks *talks, sky_sim *sim, sky_id receiver)
{
    for (size_t i = 0; i < talks->count; i++) {
        if (!sky_is_talking(sky_talker_find(sky_talkers_of(sim), talks->items[i].entity)))
            tell_end(sim, talks->items[i].node, receiver);
    }
}
