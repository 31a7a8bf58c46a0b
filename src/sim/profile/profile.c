/* Timing ticks and their systems. */
#include "sim/play.h"

bool sky_profile_begin(sky_profile *profile, sky_sim *sim)
{
    assert(!sim->profile && !sim->watcher && !sky_sim_is_held(sim));
    if (profile->watches_scripts && !(sim->watcher = sky_script_meter_create(profile)))
        return false;
    sim->profile = profile;
    return true;
}

void sky_profile_end(sky_sim *sim)
{
    sim->profile = NULL;
    sim->watcher = sim->vm.watcher = NULL;
}

void sky_profile_free(sky_profile *profile)
{
    sky_array_free(&profile->systems);
    sky_array_free(&profile->handlers);
    sky_array_free(&profile->lines);
    sky_index_free(&profile->by_address);
    sky_index_free(&profile->by_content);
    sky_arena_free(&profile->arena);
}

sky_profile_row *sky_profile_add_row(sky_profile *profile, sky_profile_rows *rows, sky_profile_row row)
{
    sky_profile_row *added = sky_arena_copy(&profile->arena, &row, sizeof row);
    if (added && sky_array_push(rows, added))
        return added;
    profile->arena.failed = true;
    return NULL;
}

static sky_profile_row *system_named(sky_profile *profile, const char *name)
{
    for (size_t i = 0; i < profile->systems.count; i++)
        if (strcmp(profile->systems.items[i]->name, name) == 0)
            return profile->systems.items[i];
    sky_profile_row row = {.name = sky_arena_text(&profile->arena, sky_str_of(name))};
    return sky_profile_add_row(profile, &profile->systems, row);
}

void sky_profile_begin_tick(sky_profile *profile)
{
    profile->tick_began = profile->lap_began = profile->clock();
}

void sky_profile_lap(sky_profile *profile, const char *system)
{
    double now = profile->clock();
    sky_profile_row *row = system_named(profile, system);
    if (row)
        row->seconds += now - profile->lap_began;
    profile->lap_began = now;
}

void sky_profile_end_tick(sky_profile *profile, const sky_vm *vm)
{
    double seconds = profile->lap_began - profile->tick_began;
    if (profile->ticks++ == 0 || seconds > profile->slowest_seconds) {
        profile->slowest_seconds = seconds;
        profile->slowest_frame = vm->frame - 1;
    }
    profile->seconds += seconds;
    profile->steps += (uint64_t)(SKY_TICK_STEPS - vm->tick_steps);
}
