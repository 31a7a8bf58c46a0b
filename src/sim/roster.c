#include "sim/roster.h"

#include "sim/play.h"
#include "sim/process.h"

sky_actor *sky_roster_find(const sky_roster *roster, sky_id entity)
{
    return sky_index_get(&roster->actor_by_id, entity);
}

bool sky_role_plays(const sky_role *role, const sky_behavior *behavior)
{
    const sky_string *file = sky_behavior_file(behavior);
    return role->name == behavior->name &&
           (file ? role->code->file == file : role->code->source == behavior->source);
}

static sky_role *find_role(const sky_roster *roster, const sky_actor *actor, const sky_behavior *behavior)
{
    for (uint32_t i = 0; actor && i < actor->role_count; i++) {
        sky_role *role = &roster->roles.items[actor->first_role + i];
        if (!role->carried && sky_role_plays(role, behavior))
            return role;
    }
    return NULL;
}

/* An update builds a second roster that shares the scripts it carries over, and then drops one of the two. */
typedef struct update {
    sky_roster *old, fresh;
    sky_sim *sim;
} update;

static bool add_role(update *u, sky_entity *entity, const sky_behavior *behavior)
{
    sky_role *old = find_role(u->old, sky_roster_find(u->old, entity->id), behavior);
    if (!old && !behavior->enabled)
        return true;
    const sky_code *code = sky_sources_code(u->sim, behavior);
    if (!code || !sky_array_reserve(&u->fresh.roles, u->fresh.roles.count + 1))
        return false;
    bool goes_on = old && old->build == code->running;
    if (!goes_on && !behavior->enabled)
        return true;

    sky_role *role = &u->fresh.roles.items[u->fresh.roles.count++];
    if (goes_on) {
        old->carried = true;
        *role = *old;
    } else {
        *role = (sky_role){.is_new = true,
                           .entity = entity->id,
                           .name = sky_string_retain(behavior->name),
                           .code = code,
                           .build = code->running,
                           .program = code->running->program};
        if (role->program->diagnostics.errors == 0 &&
            !(role->script = sky_script_create(role->program, SKY_TICK_SECONDS)))
            return false;
    }
    role->enabled = behavior->enabled;
    return !role->script || sky_script_bind(role->script, entity, sky_entity_value(entity));
}

static bool add_actor(update *u, sky_entity *entity)
{
    uint32_t first_role = (uint32_t)u->fresh.roles.count;
    for (size_t i = 0; i < entity->behaviors.count; i++) {
        if (!add_role(u, entity, &entity->behaviors.items[i]))
            return false;
    }
    uint32_t role_count = (uint32_t)u->fresh.roles.count - first_role;
    sky_process_rules rules = sky_process_rules_of(entity);
    sky_actor actor = {entity,
                       first_role,
                       role_count,
                       SKY_NO_EVENT,
                       .priority = rules.priority,
                       .mode = (uint8_t)rules.mode,
                       .on_real_clock = rules.on_real_clock};
    return role_count == 0 || sky_array_push(&u->fresh.actors, actor);
}

static int compare_actors(const void *left, const void *right)
{
    const sky_actor *a = left, *b = right;
    if (a->priority != b->priority)
        return a->priority < b->priority ? -1 : 1;
    return (a->first_role > b->first_role) - (a->first_role < b->first_role);
}

static bool make_cues(sky_roster *roster, size_t count)
{
    return count == 0 || (roster->cues = calloc(count + SKY_CUES_AHEAD, sizeof *roster->cues));
}

static bool build(update *u)
{
    sky_roster *fresh = &u->fresh;
    SKY_SCENE_EACH(entity, u->sim->scene) {
        if (entity->behaviors.count > 0 && !add_actor(u, entity))
            return false;
    }
    if (fresh->actors.count > 1 && sky_scene_with_component(u->sim->scene, &sky_process_def).count > 0)
        qsort(fresh->actors.items, fresh->actors.count, sizeof *fresh->actors.items, compare_actors);
    if (!make_cues(fresh, fresh->actors.count) ||
        !sky_index_reserve(&fresh->actor_by_id, fresh->actors.count))
        return false;
    for (size_t i = 0; i < fresh->actors.count; i++)
        sky_index_put(&fresh->actor_by_id, fresh->actors.items[i].entity->id, &fresh->actors.items[i]);
    return true;
}

/* Spares the roles that it shares with another. */
void sky_roster_free(sky_roster *roster, sky_heap *heap)
{
    for (size_t i = 0; i < roster->roles.count; i++) {
        const sky_role *role = &roster->roles.items[i];
        if (!role->carried) {
            sky_script_destroy(role->script);
            sky_backlog_free(role->backlog, heap);
            sky_string_release(heap, role->name);
        }
    }
    sky_array_free(&roster->roles);
    sky_array_free(&roster->actors);
    free(roster->cues);
    roster->cues = NULL;
    sky_index_free(&roster->actor_by_id);
}

bool sky_roster_update(sky_sim *sim)
{
    sky_roster *roster = &sim->roster;
    const sky_scene *scene = sim->scene;
    if (roster->is_built && roster->script_version == scene->script_version)
        return true;
    update u = {
        roster, {.script_version = scene->script_version, .is_built = true, .has_newcomers = true}, sim};
    bool built = build(&u);
    for (size_t i = 0; built && i < u.fresh.roles.count; i++) {
        if (u.fresh.roles.items[i].script)
            sky_script_leave_cue(u.fresh.roles.items[i].script);
    }
    sky_roster_free(built ? roster : &u.fresh, scene->heap);
    if (built)
        *roster = u.fresh;
    for (size_t i = 0; i < roster->roles.count; i++)
        roster->roles.items[i].carried = false;
    return built;
}

void sky_roster_set_pace(sky_roster *roster, sky_pace pace)
{
    if (roster->is_paced && roster->pace.paused == pace.paused && roster->pace.scale == pace.scale)
        return;
    roster->pace = pace;
    roster->is_paced = true;
    for (size_t i = 0; i < roster->actors.count; i++) {
        sky_actor *actor = &roster->actors.items[i];
        const sky_process_rules rules = {actor->mode, .on_real_clock = actor->on_real_clock};
        float dt = sky_scaled_dt(sky_process_scale(&rules, pace));
        actor->runs = sky_process_runs(&rules, pace);
        sky_roster_alert(roster, actor);
        for (uint32_t j = 0; j < actor->role_count; j++) {
            sky_script *script = roster->roles.items[actor->first_role + j].script;
            if (script)
                script->dt = dt;
        }
    }
}

/* A script that was bound has all of its slots, so binding its copy adds none. */
static bool copy_role(sky_role *to, sky_scene *clone, const sky_role *from, const sky_scene *scene)
{
    *to = *from;
    to->script = NULL;
    to->backlog = NULL;
    sky_string_retain(to->name);
    if (!from->script)
        return true;
    const sky_entity *original = sky_scene_get(scene, from->entity);
    sky_entity *entity =
        original && sky_script_is_bound(from->script, original) ? sky_scene_get(clone, from->entity) : NULL;
    return (to->script = sky_script_copy(from->script)) && sky_backlog_copy(&to->backlog, from->backlog) &&
           (!entity || sky_script_bind(to->script, entity, sky_entity_value(entity)));
}

bool sky_roster_copy(sky_roster *to, sky_scene *clone, const sky_roster *from, const sky_scene *scene)
{
    if (!sky_array_reserve(&to->roles, from->roles.count) ||
        !sky_array_reserve(&to->actors, from->actors.count) || !make_cues(to, from->actors.count) ||
        !sky_index_reserve(&to->actor_by_id, from->actors.count))
        return false;
    for (size_t i = 0; i < from->roles.count; i++) {
        if (!copy_role(&to->roles.items[to->roles.count++], clone, &from->roles.items[i], scene))
            return false;
    }
    for (size_t i = 0; i < from->actors.count; i++) {
        sky_actor *actor = &to->actors.items[to->actors.count++];
        *actor = from->actors.items[i];
        sky_id id = from->roles.items[actor->first_role].entity;
        actor->entity = sky_scene_get(clone, id);
        sky_index_put(&to->actor_by_id, id, actor);
    }
    to->script_version = clone->script_version - (from->script_version != scene->script_version);
    to->pace = from->pace;
    to->is_built = from->is_built;
    to->is_paced = from->is_paced;
    return true;
}

static void report_first_error(sky_sim *sim, const sky_role *role, sky_diagnostic_list list)
{
    const sky_diagnostic *first = list.items;
    while (!first->is_error)
        first++;
    sky_error note;
    sky_error_hint(&note, "the code from before this change goes on running%s%s", first->hint ? "; " : "",
                   first->hint ? first->hint : "");
    sim->role = role;
    sky_sim_say(sim, (sky_message){SKY_MESSAGE_COMPILE_ERROR, .file = first->file, .line = first->line,
                                   .column = first->column, .code = first->code,
                                   .hint = role->script ? note.hint : first->hint,
                                   .text = sky_str_of(first->message)});
}

/* A script that cannot start says so for itself. A failed reload is told once, by the first that it concerns.
 */
void sky_roster_report_errors(sky_sim *sim)
{
    sky_roster *roster = &sim->roster;
    for (size_t i = 0; roster->has_newcomers && i < roster->roles.count; i++) {
        sky_role *role = &roster->roles.items[i];
        sky_build *latest = role->code->latest;
        sky_diagnostic_list list = sky_program_diagnostics(latest->program);
        if (list.errors > 0 && (role->script ? !latest->is_told : role->is_new))
            report_first_error(sim, role, list);
        latest->is_told = true;
        role->is_new = false;
    }
    roster->has_newcomers = false;
}

void sky_roster_hash(const sky_roster *roster, const sky_scene *scene, sky_hasher *hasher)
{
    bool is_current = roster->script_version == scene->script_version;
    for (size_t i = 0; i < roster->roles.count; i++) {
        const sky_role *role = &roster->roles.items[i];
        if (role->script && role->script->started && (is_current || sky_scene_get(scene, role->entity))) {
            sky_hash_uint(hasher, role->entity);
            sky_hash_str(hasher, sky_string_str(role->name));
            sky_build_hash(role->build, hasher);
            sky_script_hash(role->script, hasher);
            sky_backlog_hash(role->backlog, hasher);
        }
    }
}
