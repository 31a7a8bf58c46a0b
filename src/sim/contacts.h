/* Contacts on their way to scripts: `on collide`, `on trigger_enter` and `on trigger_exit`.
 *
 * A system keeps those that it finds until the next tick, and sends them in its `before_scripts`. So between
 * two ticks there are none here to copy or to hash. */
#pragma once
#include "base/index.h"
#include "scene/scene.h"
#include "wander/vm/script.h"

enum { SKY_MAX_HELD_CONTACTS = 256 };

struct sky_role;
struct sky_sim;

/* What one of the two parties is told. */
typedef struct sky_contact {
    sky_trigger trigger;
    sky_id self;
    sky_value other;
    sky_contact_facts touch;
    const struct sky_contact *next; /* for the same entity in this tick */
} sky_contact;

typedef SKY_ARRAY(sky_contact) sky_contact_list;

/* Only for `before_scripts`. It is dropped when `self` has no script, when `other` is gone, and without
 * memory. */
void sky_contacts_send(struct sky_sim *sim, sky_trigger trigger, sky_id self, sky_id other,
                       sky_contact_facts touch);

/* For the simulation's own files */

typedef struct sky_contacts {
    sky_contact_list list;
    sky_index first; /* by the id of `self` */
} sky_contacts;

/* Chains those that were sent, each entity's in the order of sending. */
void sky_contacts_begin_tick(sky_contacts *contacts);

/* The head of the script's chain, or NULL. */
const sky_contact *sky_contacts_first(const sky_contacts *contacts, const sky_script *script);

/* Adds those that a stopped script has handlers for to its backlog, as far as there is room. */
void sky_contacts_hold(const sky_contacts *contacts, struct sky_role *role);
void sky_contacts_end_tick(sky_contacts *contacts);
void sky_contacts_free(sky_contacts *contacts);

/* Fills `to`, which is zero. False without memory. */
SKY_MUST_CHECK bool sky_contact_list_copy(sky_contact_list *to, const sky_contact_list *from);

/* Adds nothing for an empty list. */
void sky_contact_list_hash(const sky_contact_list *list, sky_hasher *hasher);
