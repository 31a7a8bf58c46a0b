#include "sim/play.h"

static bool handles(const sky_script *script, sky_trigger trigger)
{
    return script && script->program->handlers[trigger].count > 0;
}

static bool listens(const sky_roster *roster, const sky_actor *actor, sky_trigger trigger)
{
    for (uint32_t i = 0; i < actor->role_count; i++) {
        if (handles(roster->roles.items[actor->first_role + i].script, trigger))
            return true;
    }
    return false;
}

void sky_contacts_send(sky_sim *sim, sky_trigger trigger, sky_id self, sky_id other, sky_contact_facts touch)
{
    assert(sky_trigger_is_contact(trigger));
    sky_contacts *contacts = &sim->contacts;
    const sky_actor *actor = sky_roster_find(&sim->roster, self);
    const sky_entity *party =
        actor && listens(&sim->roster, actor, trigger) ? sky_scene_get(sim->scene, other) : NULL;
    if (party && sky_index_reserve(&contacts->first, contacts->list.count + 1) &&
        sky_array_push(&contacts->list, (sky_contact){trigger, self, sky_entity_value(party), touch}))
        sky_roster_alert(&sim->roster, actor);
}

void sky_contacts_begin_tick(sky_contacts *contacts)
{
    for (size_t i = contacts->list.count; i-- > 0;) {
        sky_contact *contact = &contacts->list.items[i];
        contact->next = sky_index_get(&contacts->first, contact->self);
        sky_index_put(&contacts->first, contact->self, contact);
    }
}

const sky_contact *sky_contacts_first(const sky_contacts *contacts, const sky_script *script)
{
    return contacts->list.count > 0 ? sky_index_get(&contacts->first, script->self.id) : NULL;
}

void sky_contacts_hold(const sky_contacts *contacts, sky_role *role)
{
    for (const sky_contact *contact = sky_contacts_first(contacts, role->script); contact;
         contact = contact->next) {
        if (!handles(role->script, contact->trigger))
            continue;
        if (!role->backlog && !(role->backlog = calloc(1, sizeof *role->backlog)))
            return;
        sky_contact_list *held = &role->backlog->contacts;
        if (held->count == SKY_MAX_HELD_CONTACTS || !sky_array_push(held, *contact))
            return;
        held->items[held->count - 1].next = NULL;
    }
}

void sky_contacts_end_tick(sky_contacts *contacts)
{
    for (size_t i = 0; i < contacts->list.count; i++)
        sky_index_remove(&contacts->first, contacts->list.items[i].self);
    contacts->list.count = 0;
}

void sky_contacts_free(sky_contacts *contacts)
{
    sky_array_free(&contacts->list);
    sky_index_free(&contacts->first);
}

bool sky_contact_list_copy(sky_contact_list *to, const sky_contact_list *from)
{
    if (!sky_array_reserve(to, from->count))
        return false;
    for (size_t i = 0; i < from->count; i++)
        to->items[to->count++] = from->items[i];
    return true;
}

void sky_contact_list_hash(const sky_contact_list *list, sky_hasher *hasher)
{
    for (size_t i = 0; i < list->count; i++) {
        sky_hash_uint(hasher, list->items[i].trigger);
        sky_hash_uint(hasher, list->items[i].other.id);
        sky_contact_facts_hash(&list->items[i].touch, hasher);
    }
}
