#include "sim/roster.h"

#include "sim/events.h"
#include "sim/sim.h"

typedef struct compiled {
    sky_string *source;
    sky_program *program;
} compiled;

sky_actor *sky_roster_find(const sky_roster *roster, sky_id entity)
{
    return sky_index_get(&roster->actor_by_id, entity);
}

static void free_compiled(sky_heap *heap, compiled *entry)
{
    if (entry) {
        sky_program_free(entry->program);
        sky_string_release(heap, entry->source);
    }
    free(entry);
}

/* Each source is compiled once in a play, however many entities have it. */
static const sky_program *program_for(sky_roster *roster, sky_heap *heap, const sky_wander_host *host,
                                      sky_string *source)
{
    uint64_t key = sky_address_key(source) + 1; /* an empty source is NULL */
    compiled *entry = sky_index_get(&roster->programs, key);
    if (entry)
        return entry->program;
    entry = malloc(sizeof *entry);
    if (entry)
        *entry =
            (compiled){sky_string_retain(source), sky_program_compile(heap, host, sky_string_str(source))};
    if (entry && entry->program && sky_index_put(&roster->programs, key, entry))
        return entry->program;
    free_compiled(heap, entry);
    return NULL;
}

static sky_role *find_role(const sky_roster *roster, const sky_actor *actor, const sky_behavior *behavior)
{
    for (uint32_t i = 0; actor && i < actor->role_count; i++) {
        sky_role *role = &roster->roles.items[actor->first_role + i];
        if (!role->carried && role->name == behavior->name && role->source == behavior->source)
            return role;
    }
    return NULL;
}

/* An update builds a second roster that shares the scripts it carries over, and then drops one of the two. */
typedef struct update {
    sky_roster *old, fresh;
    sky_scene *scene;
    const sky_wander_host *host;
} update;

static bool add_role(update *u, sky_entity *entity, const sky_behavior *behavior)
{
    sky_role *old = find_role(u->old, sky_roster_find(u->old, entity->id), behavior);
    if (!old && !behavior->enabled)
        return true;
    if (!sky_array_reserve(&u->fresh.roles, u->fresh.roles.count + 1))
        return false;

    sky_role *role = &u->fresh.roles.items[u->fresh.roles.count++];
    if (old) {
        old->carried = true;
        *role = *old;
    } else {
        *role = (sky_role){.is_new = true,
                           .entity = entity->id,
                           .name = sky_string_retain(behavior->name),
                           .source = behavior->source,
                           .program = program_for(u->old, u->scene->heap, u->host, behavior->source)};
        if (!role->program)
            return false;
        if (role->program->diagnostics.errors == 0 &&
            !(role->script = sky_script_create(role->program, SKY_TICK_SECONDS)))
            return false;
    }
    role->enabled = behavior->enabled;
    return !role->script || sky_script_bind(role->script, entity, sky_entity_value(entity));
}

/* The nearest ancestor that sets a mode decides. */
static bool runs_in_play(const sky_entity *entity)
{
    for (; entity; entity = entity->parent) {
        const sky_process *process = sky_entity_component(entity, &sky_process_def);
        if (process && process->mode != SKY_PROCESS_INHERIT)
            return process->mode == SKY_PROCESS_PAUSABLE || process->mode == SKY_PROCESS_ALWAYS;
    }
    return true;
}

static bool add_actor(update *u, sky_entity *entity)
{
    uint32_t first_role = (uint32_t)u->fresh.roles.count;
    for (size_t i = 0; i < entity->behaviors.count; i++) {
        if (!add_role(u, entity, &entity->behaviors.items[i]))
            return false;
    }
    uint32_t role_count = (uint32_t)u->fresh.roles.count - first_role;
    const sky_process *process = sky_entity_component(entity, &sky_process_def);
    sky_actor actor = {entity,
                       first_role,
                       role_count,
                       SKY_NO_EVENT,
                       .priority = process ? process->priority : 0,
                       .runs = runs_in_play(entity)};
    return role_count == 0 || sky_array_push(&u->fresh.actors, actor);
}

static int compare_actors(const void *left, const void *right)
{
    const sky_actor *a = left, *b = right;
    if (a->priority != b->priority)
        return a->priority < b->priority ? -1 : 1;
    return (a->first_role > b->first_role) - (a->first_role < b->first_role);
}

static bool build(update *u)
{
    sky_roster *fresh = &u->fresh;
    SKY_SCENE_EACH(entity, u->scene) {
        if (entity->behaviors.count > 0 && !add_actor(u, entity))
            return false;
    }
    if (fresh->actors.count > 1 && sky_scene_with_component(u->scene, &sky_process_def).count > 0)
        qsort(fresh->actors.items, fresh->actors.count, sizeof *fresh->actors.items, compare_actors);
    if (!sky_index_reserve(&fresh->actor_by_id, fresh->actors.count))
        return false;
    for (size_t i = 0; i < fresh->actors.count; i++)
        sky_index_put(&fresh->actor_by_id, fresh->actors.items[i].entity->id, &fresh->actors.items[i]);
    return true;
}

/* Frees a roster's actors and roles, sparing what it shares with another. */
static void drop(sky_roster *roster, sky_heap *heap)
{
    for (size_t i = 0; i < roster->roles.count; i++) {
        const sky_role *role = &roster->roles.items[i];
        if (!role->carried) {
            sky_script_destroy(role->script);
            sky_string_release(heap, role->name);
        }
    }
    sky_array_free(&roster->roles);
    sky_array_free(&roster->actors);
    sky_index_free(&roster->actor_by_id);
}

bool sky_roster_update(sky_roster *roster, sky_scene *scene, const sky_wander_host *host)
{
    if (roster->is_built && roster->script_version == scene->script_version)
        return true;
    update u = {roster,
                {.script_version = scene->script_version, .is_built = true, .has_newcomers = true},
                scene,
                host};
    bool built = build(&u);
    drop(built ? roster : &u.fresh, scene->heap);
    if (built) {
        u.fresh.programs = roster->programs;
        *roster = u.fresh;
    }
    for (size_t i = 0; i < roster->roles.count; i++)
        roster->roles.items[i].carried = false;
    return built;
}

void sky_roster_hash(const sky_roster *roster, const sky_scene *scene, sky_hasher *hasher)
{
    for (size_t i = 0; i < roster->roles.count; i++) {
        const sky_role *role = &roster->roles.items[i];
        if (role->script && role->script->started && sky_scene_get(scene, role->entity)) {
            sky_hash_uint(hasher, role->entity);
            sky_hash_str(hasher, sky_string_str(role->name));
            sky_script_hash(role->script, hasher);
        }
    }
}

void sky_roster_free(sky_roster *roster, sky_heap *heap)
{
    drop(roster, heap);
    for (size_t i = 0; i < roster->programs.capacity; i++)
        free_compiled(heap, roster->programs.entries[i].value);
    sky_index_free(&roster->programs);
}
