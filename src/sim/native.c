#include "sim/play.h"

sky_natives *sky_sim_natives(sky_sim *sim)
{
    return &sim->natives;
}

void sky_natives_adopt(sky_natives *natives, sky_program *program)
{
    sky_native_report report;
    sky_error ignored;
    if (sky_program_is_sound(program) && (natives->is_automatic || natives->libraries.by_key.count > 0))
        sky_native_attach(&natives->libraries, program,
                          natives->is_automatic ? SKY_BUILD_MISSING : SKY_USE_LOADED, &report, &ignored);
}

void sky_natives_catch_up(sky_sim *sim)
{
    for (const sky_build *build = sim->sources.last_build; build; build = build->earlier)
        sky_natives_adopt(&sim->natives, build->program);
}
