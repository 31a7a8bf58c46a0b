#include "systems/dialogue/talkers.h"

#include "systems/dialogue/dialogue.h"

sky_talkers *sky_talkers_of(const sky_sim *sim)
{
    return sky_system_state(sim, &sky_dialogue_system);
}

static size_t place_for(const sky_talkers *talkers, sky_id entity)
{
    return sky_array_bisect(&talkers->all, talker, talker->entity < entity);
}

sky_talker *sky_talker_find(const sky_talkers *talkers, sky_id entity)
{
    const size_t place = place_for(talkers, entity);
    return place < talkers->all.count && talkers->all.items[place].entity == entity
               ? &talkers->all.items[place]
               : NULL;
}

sky_talker *sky_talker_obtain(sky_sim *sim, sky_id entity)
{
    sky_talkers *talkers = sky_talkers_of(sim);
    sky_talker *talker = sky_talker_find(talkers, entity);
    if (talker || !sky_array_reserve(&talkers->all, talkers->all.count + 1))
        return talker;
    const size_t place = place_for(talkers, entity);
    talker = &talkers->all.items[place];
    memmove(talker + 1, talker, (talkers->all.count++ - place) * sizeof *talker);
    *talker = (sky_talker){entity};
    talkers->heap = sky_sim_scene(sim)->heap;
    return talker;
}

void sky_talker_rest(sky_heap *heap, sky_talker *talker)
{
    sky_string_release(heap, talker->path);
    *talker = (sky_talker){talker->entity, talker->turn, {.visits = talker->talk.visits}};
}

static void release(sky_heap *heap, sky_talker *talker)
{
    sky_string_release(heap, talker->path);
    sky_table_free(heap, &talker->talk.visits);
}

void sky_talker_remove(sky_talkers *talkers, sky_talker *talker)
{
    release(talkers->heap, talker);
    const size_t later = --talkers->all.count - (size_t)(talker - talkers->all.items);
    memmove(talker, talker + 1, later * sizeof *talker);
}

static sky_entity *latest(sky_sim *sim, bool must_be_talking)
{
    const sky_talkers *talkers = sky_talkers_of(sim);
    sky_entity *found = NULL;
    uint64_t turn = 0;
    for (size_t i = 0; i < talkers->all.count; i++) {
        const sky_talker *talker = &talkers->all.items[i];
        if (talker->turn <= turn || (must_be_talking && !sky_is_talking(talker)))
            continue;
        sky_entity *entity = sky_scene_get(sky_sim_scene(sim), talker->entity);
        if (sky_dialogue_of(entity) && (entity->active || !must_be_talking)) {
            found = entity;
            turn = talker->turn;
        }
    }
    return found;
}

sky_entity *sky_current_dialogue(sky_sim *sim, sky_entity *self)
{
    const bool has_own = sky_dialogue_of(self);
    if (!sky_talkers_of(sim)) /* an expression may ask while editing */
        return has_own ? self : sky_first_dialogue(sky_sim_scene(sim));
    if (has_own && sky_is_talking(sky_talker_find(sky_talkers_of(sim), self->id)))
        return self;
    sky_entity *entity = latest(sim, true);
    if (!entity)
        entity = has_own ? self : latest(sim, false);
    return entity ? entity : sky_first_dialogue(sky_sim_scene(sim));
}

/* The whole state */

bool sky_talkers_copy(void *to, const void *from)
{
    sky_talkers *copy = to;
    const sky_talkers *talkers = from;
    *copy = (sky_talkers){talkers->heap, .spent_keys = talkers->spent_keys};
    for (size_t i = 0; i < talkers->all.count; i++) {
        if (!sky_array_push(&copy->all, talkers->all.items[i]))
            return false;
        sky_talker *talker = &copy->all.items[i];
        sky_string_retain(talker->path);
        talker->talk.visits = (sky_table){0};
        if (!sky_table_copy(copy->heap, &talker->talk.visits, &talkers->all.items[i].talk.visits))
            return false;
    }
    return true;
}

void sky_talkers_free(void *state)
{
    sky_talkers *talkers = state;
    for (size_t i = 0; i < talkers->all.count; i++)
        release(talkers->heap, &talkers->all.items[i]);
    sky_array_free(&talkers->all);
}

size_t sky_talkers_weigh(const void *state)
{
    const sky_talkers *talkers = state;
    size_t bytes = talkers->all.count * sizeof(sky_talker);
    for (size_t i = 0; i < talkers->all.count; i++)
        bytes += talkers->all.items[i].talk.visits.capacity * (sizeof(sky_value) + sizeof(sky_string *));
    return bytes;
}

static void hash_talk(const sky_talker *talker, sky_hasher *hasher)
{
    const sky_talk *talk = &talker->talk;
    const sky_talk_place place = sky_talk_place_of(talk);
    sky_hash_uint(hasher, talk->script->digest);
    sky_hash_str(hasher, sky_string_str(talker->path));
    sky_hash_uint(hasher, talk->node->index);
    sky_hash_uint(hasher, place.kind);
    sky_hash_uint(hasher, place.index);
    sky_hash_str(hasher, (sky_str){(const char *)talk->offered, talk->offered_count});
    sky_hash_number(hasher, talker->clock);
    sky_hash_uint(hasher, talker->is_typing);
    sky_hash_uint(hasher, talker->highlight);
}

void sky_talkers_hash(const void *state, sky_hasher *hasher)
{
    const sky_talkers *talkers = state;
    if (talkers->spent_keys)
        sky_hash_uint(hasher, talkers->spent_keys);
    for (size_t i = 0; i < talkers->all.count; i++) {
        const sky_talker *talker = &talkers->all.items[i];
        sky_hash_uint(hasher, talker->entity);
        sky_hash_uint(hasher, talker->turn);
        SKY_TABLE_EACH(slot, &talker->talk.visits) {
            sky_hash_str(hasher, sky_string_str(talker->talk.visits.keys[slot]));
            sky_hash_number(hasher, talker->talk.visits.values[slot].number);
        }
        if (sky_is_talking(talker))
            hash_talk(talker, hasher);
    }
}
