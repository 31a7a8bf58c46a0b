/* The system, and its builtins. None of them fails for what a file holds or lacks, so a game goes the same
 * way with its sounds and without them. */
#include "systems/audio/audio.h"

#include "sim/play.h"
#include "systems/audio/mixer.h"
#include "wander/library/library.h"

/* Meters within which play_sound has its full volume: about as far as a camera stands from its hero. */
#define ONE_SHOT_REACH 10.0f

static sky_soundscape *soundscape_of(const sky_vm *vm)
{
    return sky_system_state(sky_sim_of(vm), &sky_audio_system);
}

/* The script hears of a fault as of any error, but goes on. */
static bool tell(const sky_vm *vm, sky_voice_outcome outcome, sky_error *fault)
{
    if (outcome == SKY_VOICE_NEW_FAULT) {
        const sky_origin origin = sky_vm_origin(vm);
        fault->line = origin.place.line;
        fault->column = origin.place.column;
        vm->host->report(vm->host->context, origin.file, fault);
    }
    return true;
}

static float level(double number, double most)
{
    return (float)fmin(fmax(number, 0), most);
}

static sky_entity *sounding_entity(sky_vm *vm, sky_value reference)
{
    sky_entity *entity = sky_vm_entity(vm, reference);
    if (!entity || sky_entity_component(entity, &sky_sound_source_def))
        return entity;
    sky_error_set(&vm->error, SKY_ERR_MISSING_COMPONENT, "\"%s\" has no audio component",
                  sky_string_text(entity->name));
    sky_error_hint(&vm->error, "play_sound plays a clip without one");
    return NULL;
}

SKY_BUILTIN(play)
{
    sky_entity *entity = sounding_entity(vm, args[0]);
    sky_error fault;
    return entity && tell(vm, sky_soundscape_play(soundscape_of(vm), sky_sim_of(vm), entity, &fault), &fault);
}

SKY_BUILTIN(stop_sound)
{
    const sky_entity *entity = sounding_entity(vm, args[0]);
    if (entity)
        sky_soundscape_stop(soundscape_of(vm), entity->id);
    return entity;
}

/* UI has no place in the world, and is heard in a pause. So is whatever else runs then, or has just
 * asked for the pause. */
static bool speaks_for_ui(const sky_sim *sim, const sky_entity *entity)
{
    while (entity && !sky_entity_component(entity, &sky_ui_canvas_def))
        entity = entity->parent;
    return entity || sim->clock.in_force.paused || sim->clock.requested.paused;
}

SKY_BUILTIN(play_sound)
{
    sky_sim *sim = sky_sim_of(vm);
    sky_entity *self = sky_vm_find_entity(vm, vm->script->self);
    sky_voice voice = {.settings = *(const sky_sound_source *)sky_sound_source_def.defaults, .fade = 1};
    voice.settings.volume = count > 1 ? level(args[1].number, SKY_LOUDEST) : 1;
    voice.settings.min_distance = ONE_SHOT_REACH;
    voice.settings.spatial = self && !speaks_for_ui(sim, self);
    if (voice.settings.spatial)
        voice.position = sky_entity_world_position(self);
    else if (self)
        voice.settings.bus = SKY_BUS_UI;
    sky_error fault;
    return tell(vm,
                sky_soundscape_start(soundscape_of(vm), sim, sky_string_str(args[0].string), voice, &fault),
                &fault);
}

SKY_BUILTIN(music)
{
    sky_sim *sim = sky_sim_of(vm);
    sky_mix mix = SKY_PLAIN_MIX;
    sky_error fault;
    if (count > 1)
        mix.music_fade = level(args[1].number, SKY_LONGEST_FADE);
    else if (sim->config.has_sound)
        sky_mix_read(sim->config.project, &mix, &fault);
    return tell(
        vm,
        sky_soundscape_music(soundscape_of(vm), sim, sky_string_str(args[0].string), mix.music_fade, &fault),
        &fault);
}

SKY_BUILTIN(set_volume)
{
    const sky_str name = sky_string_str(args[0].string);
    sky_soundscape *scape = soundscape_of(vm);
    for (int bus = 0; bus < SKY_BUSES; bus++) {
        if (sky_str_equal_ignoring_case(name, sky_str_of(sky_bus_names[bus]))) {
            scape->volumes[bus] = level(args[1].number, 1);
            scape->set_buses |= 1U << bus;
            return true;
        }
    }
    sky_error_set(&vm->error, SKY_ERR_INVALID_VALUE, "there is no bus \"%.*s\"", SKY_STR_ARG(name));
    return sky_hint_names(sky_bus_names, name, &vm->error);
}

static const sky_builtin builtins[] = {
    {"play", play, {{"e", SKY_ENTITY}}, SKY_NONE, 0, "Plays an entity's `audio` from its start."},
    {"stop_sound", stop_sound, {{"e", SKY_ENTITY}}, SKY_NONE, 0, "Ends an entity's `audio`."},
    {"play_sound",
     play_sound,
     {{"clip", SKY_STRING}, {"volume", SKY_NUMBER, true}},
     SKY_NONE,
     0,
     "Plays a clip once, where self is. From UI, and in a pause, it has no place and goes to the ui bus."},
    {"music",
     music,
     {{"clip", SKY_STRING}, {"fade", SKY_NUMBER, true}},
     SKY_NONE,
     0,
     "Fades over to a clip that loops, in so many seconds, or with \"\" to silence. The one that plays goes "
     "on."},
    {"set_volume",
     set_volume,
     {{"bus", SKY_STRING}, {"volume", SKY_NUMBER}},
     SKY_NONE,
     0,
     "Sets master, music, sfx, ambience, voice or ui to 0..1, for the rest of the play."},
};

static const sky_component_def *const components[] = {&sky_sound_source_def, &sky_ear_def};

const sky_system sky_audio_system = {
    .name = "audio",
    .components = {components, SKY_COUNT(components)},
    .builtins = &(const sky_builtin_group){"Sound", builtins, SKY_COUNT(builtins)},
    .tools = &sky_audio_tools,
    .state_size = sizeof(sky_soundscape),
    .copy = sky_soundscape_copy,
    .free = sky_soundscape_free,
    .after_scripts = sky_soundscape_step,
    .present = sky_mixer_present,
};
