/* Play and stop. */
#include "assets/settings.h"
#include "sim/play.h"

sky_sim *sky_sim_create(const sky_sim_config *config)
{
    sky_sim *sim = calloc(1, sizeof *sim);
    if (!sim)
        return NULL;
    sim->config = *config;
    sim->host = sky_sim_host(sim);
    sim->clock = SKY_CLOCK_AT_START;
    sky_sim_set_module(sim, config->module);
    return sim;
}

void sky_sim_destroy(sky_sim *sim)
{
    if (!sim)
        return;
    sky_sim_stop(sim);
    sky_debugger_free(&sim->debugger);
    sky_native_libraries_free(&sim->natives.libraries);
    free(sim->save_folder);
    free(sim);
}

bool sky_sim_set_save_folder(sky_sim *sim, sky_str folder)
{
    char *copy = sky_str_copy(folder);
    if (copy) {
        free(sim->save_folder);
        sim->save_folder = copy;
    }
    return copy != NULL;
}

sky_program *sky_sim_compile(sky_sim *sim, sky_str source)
{
    return sky_program_compile(sim->config.heap, &sim->host, source);
}

const sky_wander_host *sky_sim_language(const sky_sim *sim)
{
    return &sim->host;
}

const sky_builtin_group *sky_sim_builtins(const sky_sim *sim, size_t index)
{
    const sky_builtin_group *const *group = sim->host.library;
    while (*group && index-- > 0)
        group++;
    return *group;
}

/* A faulty game.json leaves the default, and is for the project's tools to report. */
static bool read_entity_limit(sky_sim *sim, sky_error *err)
{
    sky_arena arena = {0};
    sky_game_settings settings = {.entity_limit = SKY_DEFAULT_ENTITY_LIMIT};
    bool ok = !sim->config.project || sky_settings_read(sim->config.project, &arena, &settings, err) ||
              err->code != SKY_ERR_OUT_OF_MEMORY;
    sim->entity_limit = settings.entity_limit;
    sky_arena_free(&arena);
    return ok;
}

bool sky_sim_play(sky_sim *sim, const sky_scene *scene, sky_error *err)
{
    if (sim->mode == SKY_EDITING) {
        if (!read_entity_limit(sim, err))
            return false;
        if (!sky_module_state_start(&sim->module_state))
            return sky_fail_memory(err);
        sky_scene *copy = sky_scene_clone(scene);
        if (!copy ||
            !sky_system_states_copy(&sim->systems, &(sky_system_states){0}, sim->config.components) ||
            !sky_vm_init(&sim->vm, sim->config.heap, &sim->host)) {
            sky_system_states_free(&sim->systems, sim->config.components);
            sky_scene_destroy(copy);
            return sky_fail_memory(err);
        }
        sim->scene = copy;
        sim->record.start = scene;
        sim->vm.random = sky_random_seeded(scene->seed);
    }
    sim->mode = SKY_PLAYING;
    return true;
}

void sky_sim_pause(sky_sim *sim)
{
    if (sim->mode == SKY_PLAYING)
        sim->mode = SKY_PAUSED;
    sky_pacer_rest(&sim->display.pacer);
}

void sky_sim_stop(sky_sim *sim)
{
    sky_heap *heap = sim->config.heap;
    sky_input_free(&sim->input, heap);
    sky_events_free(&sim->events, heap);
    sky_contacts_free(&sim->contacts);
    sky_roster_free(&sim->roster, heap);
    sky_recorder_free(&sim->record, heap);
    sky_sources_free(&sim->sources, heap);
    sky_readings_free(&sim->readings, heap);
    sky_prefab_cache_free(&sim->prefabs, heap);
    sky_array_free(&sim->doomed);
    sky_index_free(&sim->doomed_set);
    sky_vm_free(&sim->vm);
    sky_vm_free(&sim->probing_vm);
    sky_display_free(&sim->display);
    sky_module_state_free(&sim->module_state);
    sky_system_states_free(&sim->systems, sim->config.components);
    sky_array_free(&sim->module_values);
    sky_debugger_reset(&sim->debugger);
    sky_scene_destroy(sim->scene);
    *sim = (sky_sim){.config = sim->config,
                     .host = sim->host,
                     .module_state = sim->module_state,
                     .debugger = sim->debugger,
                     .natives = sim->natives,
                     .watcher = sim->watcher,
                     .shows_only_ticks = sim->shows_only_ticks,
                     .save_folder = sim->save_folder,
                     .serial = sim->serial + 1};
    sky_sim_fill_library(sim);
    sim->clock = SKY_CLOCK_AT_START;
}

sky_sim_mode sky_sim_state(const sky_sim *sim)
{
    return sim->mode;
}

bool sky_sim_is_held(const sky_sim *sim)
{
    return sim->vm.hold.handler != NULL;
}

bool sky_sim_is_running(const sky_sim *sim)
{
    return sky_sim_state(sim) == SKY_PLAYING && !sky_sim_is_held(sim);
}

sky_scene *sky_sim_scene(sky_sim *sim)
{
    return sim->scene;
}

uint64_t sky_sim_hash(const sky_sim *sim)
{
    assert(sim->scene);
    sky_index known = {0};
    sky_hasher hasher = {.known = &known};
    sky_hash_uint(&hasher, sky_vm_game_frame(&sim->vm));
    sky_hash_number(&hasher, sim->vm.time);
    sky_clock_hash(&sim->clock, &hasher);
    sky_hash_uint(&hasher, sim->vm.random.state);
    sky_hash_uint(&hasher, sim->vm.random.increment);
    sky_scene_hash(sim->scene, &hasher);
    sky_sources_hash(&sim->sources, sim->scene, &hasher);
    sky_roster_hash(&sim->roster, sim->scene, &hasher);
    sky_events_hash(&sim->events, &hasher);
    sky_input_hash(&sim->input, &hasher);
    sky_module_state_hash(&sim->module_state, &hasher);
    sky_systems_hash(sim, &hasher);
    sky_index_free(&known);
    return sky_hash_finish(&hasher);
}

/* An actor that has a cue has one role. */
static const sky_role *running_role(const sky_sim *sim)
{
    const sky_roster *roster = &sim->roster;
    return sim->role ? sim->role
                     : &roster->roles.items[sky_roster_find(roster, sim->vm.script->self.id)->first_role];
}

sky_str sky_sim_speaking_source(const sky_sim *sim)
{
    return sky_string_str(running_role(sim)->build->source);
}

void sky_sim_say(const sky_sim *sim, sky_message message)
{
    const sky_role *role = running_role(sim);
    message.entity = role->entity;
    message.script = sky_string_text(role->name);
    if (!message.file && role->code->file)
        message.file = sky_string_text(role->code->file);
    if (sim->config.on_message && !sim->record.is_silent)
        sim->config.on_message(sim->config.context, &message);
}
