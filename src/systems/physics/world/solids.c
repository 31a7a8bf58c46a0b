#include "systems/physics/world/solids.h"

#include "scene/changes.h"
#include "systems/physics/character/component.h"
#include "systems/physics/physics.h"

#define DEFAULT_FRICTION 0.5f

static const sky_component_def *const physical[] = {&sky_body_def, &sky_collider_def, &sky_character_def};

static bool is_physical(const sky_entity *entity)
{
    SKY_EACH(component, entity->components)
        for (size_t i = 0; i < SKY_COUNT(physical); i++)
            if (component->def == physical[i])
                return true;
    return false;
}

static sky_entity *root_of(sky_entity *entity)
{
    sky_entity *owner = sky_collider_owner(entity);
    return owner ? owner : entity;
}

void sky_solids_doubt(sky_solids *solids, sky_solid *solid)
{
    if (!solid || solid->is_stale)
        return;
    solid->is_stale = true;
    solid->next_stale = solids->stale;
    solids->stale = solid;
}

static sky_solid *solid_for(sky_solids *solids, sky_id id)
{
    sky_solid *solid = sky_solid_of(solids, id);
    if (solid)
        return solid;
    solid = malloc(sizeof *solid);
    if (!solid || !sky_index_put(&solids->by_id, id, solid)) {
        free(solid);
        solids->is_current = false;
        return NULL;
    }
    *solid = (sky_solid){id, SKY_MOTION_STATIC};
    return solid;
}

/* Doubts the solids that the entity was a part of, and is now. */
static void examine(sky_solids *solids, const sky_scene *scene, sky_id id)
{
    sky_solids_doubt(solids, sky_solid_of(solids, id));
    sky_solids_doubt(solids, sky_index_get(&solids->by_entity, id));
    sky_entity *entity = sky_scene_get(scene, id);
    if (!entity || !is_physical(entity))
        return;
    sky_entity_world(entity); /* so that the scene tells of its next move */
    if (entity->active)
        sky_solids_doubt(solids, solid_for(solids, root_of(entity)->id));
}

/* Parts */

static sky_span_tree *tree_of(sky_solids *solids, const sky_solid *solid)
{
    return sky_is_dynamic(solid) ? &solids->dynamic : &solids->fixed;
}

static bool suspect(void *context, void *item)
{
    (void)context;
    ((sky_solid_part *)item)->solid->is_suspect = true;
    return true;
}

static void stir_neighbors(sky_solids *solids, const sky_solid_part *part)
{
    if (part->leaf && !sky_is_dynamic(part->solid))
        sky_span_tree_search(&solids->dynamic, &(sky_beam){span_grown(part->span, 2 * SKY_NEARBY)}, suspect,
                             NULL);
}

static void let_go(sky_solids *solids, const sky_scene *scene, const sky_solid_part *part)
{
    if (sky_index_get(&solids->by_entity, part->id) == part->solid)
        sky_index_remove(&solids->by_entity, part->id);
    if (part->id != part->solid->id)
        examine(solids, scene, part->id);
}

static void drop_parts(sky_solids *solids, const sky_scene *scene, sky_solid_part **link)
{
    for (sky_solid_part *part; (part = *link); free(part)) {
        *link = part->next;
        stir_neighbors(solids, part);
        sky_span_tree_remove(tree_of(solids, part->solid), part->leaf);
        let_go(solids, scene, part);
    }
}

/* A solid on its way to being up to date. It reuses its parts in their order. */
typedef struct builder {
    sky_solids *solids;
    const sky_scene *scene;
    sky_solid *solid;
    sky_solid_part **link;
    uint32_t count;
} builder;

static bool put_in_tree(builder *b, sky_solid_part *made)
{
    sky_span_tree *tree = tree_of(b->solids, b->solid);
    sky_solid_part *part = *b->link;
    if (part) {
        stir_neighbors(b->solids, part);
        if (part->id != made->id)
            let_go(b->solids, b->scene, part);
        made->leaf = part->leaf;
        made->next = part->next;
        sky_span_tree_move(tree, part->leaf, made->span);
    } else if (!(part = malloc(sizeof *part)) || !(made->leaf = sky_span_tree_add(tree, made->span, part))) {
        free(part);
        return false;
    }
    *part = *made;
    *b->link = part;
    b->link = &part->next;
    stir_neighbors(b->solids, part);
    return true;
}

static void add_part(builder *b, sky_entity *entity, const sky_form *form, const sky_collider *collider)
{
    const sky_rigid_body *body = b->solid->body;
    sky_solid_part made = {
        b->solid,
        .is_trigger = collider->is_trigger,
        .number = b->count++,
        .entity = entity,
        .id = entity->id,
        .friction = collider->friction >= 0 ? collider->friction
                    : body                  ? body->friction
                                            : DEFAULT_FRICTION,
        .restitution = collider->restitution >= 0 ? collider->restitution
                       : body                     ? body->restitution
                                                  : 0,
        .form = *form,
    };
    made.form.convex.frame = sky_solid_lagged(b->solid, &form->convex.frame);
    made.span = sky_form_span(&made.form);
    sky_solid *former = entity == b->solid->entity ? NULL : sky_solid_of(b->solids, entity->id);
    sky_solids_doubt(b->solids, former);
    if ((former = sky_index_get(&b->solids->by_entity, entity->id)) != b->solid)
        sky_solids_doubt(b->solids, former);
    if (!put_in_tree(b, &made) || !sky_index_put(&b->solids->by_entity, entity->id, b->solid))
        b->solids->is_current = false;
}

static void add_collider(builder *b, sky_entity *entity)
{
    sky_solids *solids = b->solids;
    sky_form form;
    sky_error err;
    const sky_form_outcome outcome =
        sky_form_of(&form, &solids->stock, b->scene->project, entity, sky_is_dynamic(b->solid), &err);
    if (outcome != SKY_FORM_MISSING)
        add_part(b, entity, &form, sky_collider_of(entity));
    if (outcome == SKY_FORM_MADE || sky_index_get(&solids->ever_flawed, entity->id))
        return;
    if (err.code == SKY_ERR_OUT_OF_MEMORY || !sky_array_push(&solids->flawed, entity->id) ||
        !sky_index_put(&solids->ever_flawed, entity->id, solids))
        solids->is_current = false;
}

static void add_capsule(builder *b, const sky_character *character)
{
    sky_form form = {{SKY_BOX, SKY_WORLD_FRAME,
                      vec(0, fmax(character->height / 2.0 - character->radius, 0), 0), character->radius}};
    form.convex.frame.origin = add(b->solid->frame.origin, widen(character->offset));
    if (length(form.convex.frame.origin) <= SKY_EDGE_OF_THE_WORLD)
        add_part(b, b->solid->entity, &form, sky_collider_def.defaults);
}

static void add_parts(builder *b, sky_entity *root, const sky_character *character)
{
    bool has_any = character;
    if (character)
        add_capsule(b, character);
    for (sky_entity *member = root; member;
         member = character || b->solid->body ? sky_next_member(root, member) : NULL) {
        const sky_collider *collider = sky_entity_component(member, &sky_collider_def);
        if (collider && (!character || collider->is_trigger == (member == root)))
            add_collider(b, member);
        has_any |= collider != NULL;
    }
    if (!has_any)
        add_collider(b, root);
}

/* Solids */

static size_t place_among_movers(const sky_solids *solids, sky_id id)
{
    return sky_array_bisect(&solids->movers, mover, (*mover)->id < id);
}

static void set_motion(sky_solids *solids, const sky_scene *scene, sky_solid *solid, int32_t motion)
{
    if (motion == solid->motion)
        return;
    drop_parts(solids, scene, &solid->parts);
    if (!sky_array_reserve(&solids->movers, solids->movers.count + (solid->motion == SKY_MOTION_STATIC))) {
        solids->is_current = false;
        return;
    }
    const size_t place = place_among_movers(solids, solid->id), later = solids->movers.count - place;
    sky_solid **at = solids->movers.items + place;
    if (solid->motion == SKY_MOTION_STATIC) {
        memmove(at + 1, at, later * sizeof(sky_solid *));
        *at = solid;
        solids->movers.count++;
    } else if (motion == SKY_MOTION_STATIC) {
        memmove(at, at + 1, (later - 1) * sizeof(sky_solid *));
        solids->movers.count--;
    }
    solid->motion = motion;
    solid->mover = (sky_mover){0};
    solid->lag = 0;
}

static void rebuild(sky_solids *solids, const sky_scene *scene, sky_solid *solid, sky_entity *root)
{
    const sky_character *character = sky_entity_component(root, &sky_character_def);
    const sky_rigid_body *body = character ? NULL : sky_entity_component(root, &sky_body_def);
    const bool can_move = (character || body) && sky_is_in_the_world(sky_entity_world(root));
    set_motion(solids, scene, solid,
               !can_move ? SKY_MOTION_STATIC
               : body    ? body->motion
                         : SKY_MOTION_KINEMATIC);
    solid->entity = root;
    solid->body = body;
    solid->layer = character                           ? character->layer
                   : body                              ? body->layer
                   : sky_collider_of(root)->is_trigger ? SKY_LAYER_TRIGGER
                                                       : SKY_LAYER_STATIC;
    solid->frame = sky_frame_of(sky_entity_world(root), NULL);
    solid->is_suspect = true;

    builder b = {solids, scene, solid, &solid->parts};
    add_parts(&b, root, character);
    drop_parts(solids, scene, b.link);
    if (sky_is_dynamic(solid))
        sky_solid_weigh(solid);
    else
        solid->mover.center = along(solid->frame.origin, solid->mover.velocity, -solid->lag);
}

static void refresh(sky_solids *solids, const sky_scene *scene, sky_solid *solid)
{
    sky_entity *root = sky_scene_get(scene, solid->id);
    if (root && root->active && is_physical(root) && root_of(root) == root) {
        solid->is_stale = false;
        rebuild(solids, scene, solid, root);
        return;
    }
    drop_parts(solids, scene, &solid->parts);
    set_motion(solids, scene, solid, SKY_MOTION_STATIC);
    sky_index_remove(&solids->by_id, solid->id);
    free(solid);
}

static void examine_everything(sky_solids *solids, sky_scene *scene)
{
    solids->is_current = solids->has_restarted = true;
    for (size_t i = 0; i < solids->by_id.capacity; i++)
        if (solids->by_id.entries[i].key)
            sky_solids_doubt(solids, solids->by_id.entries[i].value);
    for (size_t kind = 0; kind < SKY_COUNT(physical); kind++) {
        const sky_entity_list holders = sky_scene_with_component(scene, physical[kind]);
        for (size_t i = holders.count; i-- > 0;)
            examine(solids, scene, holders.items[i]->id);
    }
}

static bool has_anything_physical(sky_scene *scene)
{
    for (size_t kind = 0; kind < SKY_COUNT(physical); kind++)
        if (sky_scene_with_component(scene, physical[kind]).count > 0)
            return true;
    return false;
}

void sky_solids_update(sky_solids *solids, sky_scene *scene)
{
    sky_changes *changes = sky_scene_changes(scene);
    if (solids->is_current && changes->watcher == solids) {
        for (size_t i = 0; i < changes->ids.count; i++)
            examine(solids, scene, changes->ids.items[i]);
    } else if (solids->by_id.count > 0 || has_anything_physical(scene)) {
        examine_everything(solids, scene);
        changes->watcher = solids;
    } else {
        return;
    }
    changes->ids.count = 0;
    for (sky_solid *solid; (solid = solids->stale);) {
        solids->stale = solid->next_stale;
        refresh(solids, scene, solid);
    }
}

sky_rigid_frame sky_solid_lagged(const sky_solid *solid, const sky_rigid_frame *frame)
{
    if (!solid || solid->lag == 0)
        return *frame;
    return sky_frame_moved(frame, solid->frame.origin, times(solid->mover.spin, -solid->lag),
                           times(solid->mover.velocity, -solid->lag));
}

void sky_solids_free(sky_solids *solids)
{
    for (size_t i = 0; i < solids->by_id.capacity; i++) {
        sky_solid *solid = solids->by_id.entries[i].key ? solids->by_id.entries[i].value : NULL;
        for (sky_solid_part *part; solid && (part = solid->parts); free(part))
            solid->parts = part->next;
        free(solid);
    }
    sky_index_free(&solids->by_id);
    sky_index_free(&solids->by_entity);
    sky_index_free(&solids->ever_flawed);
    sky_array_free(&solids->movers);
    sky_array_free(&solids->flawed);
    sky_span_tree_free(&solids->dynamic);
    sky_span_tree_free(&solids->fixed);
    sky_stock_free(&solids->stock);
}
