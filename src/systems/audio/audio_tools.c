/* audio_play, audio_mix and audio_info. */
#include "base/number.h"
#include "systems/audio/audio.h"
#include "systems/audio/generate.h"
#include "systems/audio/mixer.h"
#include "tools/describe.h"
#include "tools/workspace.h"

static sky_soundscape *soundscape_of(const sky_call *call)
{
    return sky_system_state(call->workspace->sim, &sky_audio_system);
}

static size_t count_voices(const sky_soundscape *scape)
{
    size_t count = 0;
    for (size_t i = 0; scape && i < scape->voices.count; i++)
        count += !sky_voice_has_ended(&scape->voices.items[i]);
    return count;
}

static void report_device(sky_call *call, const sky_speakers *speakers)
{
    const char *state = sky_speakers_state(speakers);
    sky_json_add(call->json, "mode", sky_json_text(call->arena, soundscape_of(call) ? "playing" : "preview"));
    sky_json_add(call->json, "device", sky_json_bool(call->arena, strcmp(state, "device") == 0));
    sky_json_add(call->json, "output", sky_json_text(call->arena, state));
    sky_json_add(call->json, "voices", sky_json_uint(call->arena, count_voices(soundscape_of(call))));
}

/* audio_play */

static bool stop(sky_call *call, sky_speakers *speakers)
{
    sky_soundscape *scape = soundscape_of(call);
    const sky_entity *entity = sky_arg_entity(call, "entity");
    sky_speakers_preview(speakers, NULL);
    if (scape && entity)
        sky_soundscape_stop(scape, entity->id);
    else if (scape)
        scape->voices.count = 0;
    sky_say(call, "stopped");
    return true;
}

static bool choose_source(sky_call *call, sky_sound_source *source, sky_str *clip, sky_error *err)
{
    const sky_entity *entity = sky_arg_entity(call, "entity");
    const sky_sound_source *own = entity ? sky_entity_component(entity, &sky_sound_source_def) : NULL;
    *clip = own ? sky_string_str(own->clip) : sky_arg_string(call, "clip");
    if (!entity == (sky_arg_string(call, "clip").size == 0))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "give either a clip or an entity");
    if (clip->size == 0) {
        sky_error_set(err, SKY_ERR_MISSING_COMPONENT, "%s has no audio component with a clip",
                      sky_entity_title(call, entity));
        return sky_hint(err, "audio_generate with `entity` gives it one");
    }
    *source = own ? *own : (sky_sound_source){.volume = 1, .pitch = 1, .bus = SKY_BUS_SFX};
    source->volume *= (float)sky_arg_number(call, "volume");
    if (sky_arg_given(call, "bus"))
        source->bus = (int32_t)sky_arg_choice(call, "bus");
    return true;
}

static bool start(sky_call *call, sky_speakers *speakers, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    sky_soundscape *scape = soundscape_of(call);
    sky_entity *entity = sky_arg_entity(call, "entity");
    sky_sound_source source;
    sky_str reference;
    sky_mix mix;
    const sky_clip *clip =
        choose_source(call, &source, &reference, err) && sky_mix_read(&workspace->project, &mix, err)
            ? sky_clip_get(&workspace->project, reference, err)
            : NULL;
    if (!clip)
        return false;
    if (!scape)
        sky_speakers_preview(
            speakers,
            &(sky_sounding){1, clip, 0, source.volume * sky_bus_gain(&mix, NULL, source.bus), source.pitch});
    else if (entity)
        sky_soundscape_play(scape, workspace->sim, entity, err);
    else
        sky_soundscape_start(scape, workspace->sim, reference, (sky_voice){.settings = source, .fade = 1},
                             err);

    sky_json_add(call->json, "clip", sky_json_string(call->arena, reference));
    sky_say(call, "playing %.*s (%s s)", SKY_STR_ARG(reference),
            sky_format_double(sky_round_decimals(sky_clip_seconds(clip), 2)).text);
    if (!sky_speakers_open(speakers) || strcmp(sky_speakers_state(speakers), "device") != 0) {
        const char *note = "the clip can be played, but there is no device to hear it on";
        sky_json_add(call->json, "note", sky_json_text(call->arena, note));
        sky_say(call, "%s", note);
    }
    return true;
}

static bool audio_play(sky_call *call, sky_error *err)
{
    sky_speakers *speakers = sky_speakers_of(&call->workspace->project);
    if (!speakers)
        return sky_fail_memory(err);
    if (!(sky_arg_bool(call, "stop") ? stop(call, speakers) : start(call, speakers, err)))
        return false;
    report_device(call, speakers);
    return true;
}

/* audio_mix */

/* Keys of the file that we do not know stay in it. */
static bool write_mix(sky_call *call, const sky_mix *mix, sky_error *err)
{
    sky_project *project = &call->workspace->project;
    sky_document file = {SKY_MIX_FILE};
    if (!sky_document_read(&file, project, call->arena, SKY_LARGEST_MIX_FILE, err) &&
        err->code == SKY_ERR_OUT_OF_MEMORY)
        return false;
    sky_warn_of_comments(call, SKY_MIX_FILE, file.comment_line);
    if (sky_json_is(file.json, SKY_JSON_OBJECT))
        sky_json_remove(file.json, sky_str_of("buses"));
    const sky_json *merged = sky_json_merge(call->arena, file.json, sky_mix_to_json(call->arena, mix));
    sky_say(call, "saved " SKY_MIX_FILE);
    return call->arena->failed ? sky_fail_memory(err)
                               : sky_document_write(project, SKY_MIX_FILE, merged, err);
}

static void report_peak(sky_call *call, const sky_speakers *speakers)
{
    size_t frames;
    const float *samples = sky_speakers_output(speakers, &frames);
    float peak = 0;
    for (size_t i = 0; i < 2 * frames; i++)
        peak = fmaxf(peak, fabsf(samples[i]));
    if (frames > 0)
        sky_json_add(call->json, "outputPeak", sky_json_number(call->arena, sky_round_decimals(peak, 3)));
}

static void warn_of_clamped_volumes(sky_call *call, const sky_mix *mix)
{
    for (int bus = 0; bus < SKY_BUSES; bus++) {
        const sky_json *given = sky_json_get(sky_arg_json(call, "buses"), sky_bus_names[bus]);
        const sky_json *volume = sky_json_is(given, SKY_JSON_OBJECT) ? sky_json_get(given, "volume") : given;
        if (volume && (volume->number < 0 || volume->number > SKY_LOUDEST))
            sky_warn(call->warnings, sky_bus_names[bus], "%s is out of range, so %s is used",
                     sky_format_double(volume->number).text, sky_format_float(mix->volumes[bus]).text);
    }
}

static bool audio_mix(sky_call *call, sky_error *err)
{
    const sky_project *project = &call->workspace->project;
    const sky_speakers *speakers = sky_speakers_of(project);
    const bool resets = sky_arg_bool(call, "reset");
    sky_mix mix = SKY_PLAIN_MIX;
    if (!speakers)
        return sky_fail_memory(err);
    if ((!resets && !sky_mix_read(project, &mix, err)) || !sky_mix_apply(&mix, call->args, err))
        return false;
    if ((resets || sky_arg_given(call, "buses") || sky_arg_given(call, "musicFade")) &&
        !write_mix(call, &mix, err))
        return false;
    warn_of_clamped_volumes(call, &mix);
    sky_json_add(call->json, "mix", sky_mix_to_json(call->arena, &mix));
    report_device(call, speakers);
    report_peak(call, speakers);
    return true;
}

/* audio_info */

static sky_json *voice_json(sky_arena *arena, const sky_soundscape *scape, const sky_voice *voice)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "clip", sky_json_text(arena, scape->clips.items[voice->clip]));
    if (voice->entity)
        sky_json_add(json, "entity", sky_json_uint(arena, voice->entity));
    sky_json_add(json, "bus", sky_json_text(arena, sky_bus_names[voice->settings.bus]));
    sky_json_add(json, "at", sky_json_number(arena, sky_round_decimals(voice->seconds, 3)));
    sky_json_add(json, "volume",
                 sky_json_number(arena, sky_round_decimals(voice->settings.volume * voice->fade, 3)));
    return json;
}

static bool audio_info(sky_call *call, sky_error *err)
{
    if (sky_arg_string(call, "clip").size > 0) {
        const sky_clip *clip = sky_clip_get(&call->workspace->project, sky_arg_string(call, "clip"), err);
        if (clip)
            call->json = sky_clip_stats(call->arena, clip);
        return clip;
    }
    const sky_soundscape *scape = soundscape_of(call);
    sky_json *voices = sky_json_add(call->json, "sounding", sky_json_array(call->arena));
    for (size_t i = 0; scape && i < scape->voices.count; i++) {
        if (!sky_voice_has_ended(&scape->voices.items[i]))
            sky_json_push(voices, voice_json(call->arena, scape, &scape->voices.items[i]));
    }
    return true;
}

static const sky_param play_params[] = {
    {"clip", SKY_ARG_STRING, "A sound file of the project."},
    {"entity", SKY_ARG_ENTITY, "Or the entity whose `audio` to play."},
    {"volume", SKY_ARG_NUMBER, "Multiplies it. In a play, an entity keeps its own.", .fallback = 1,
     .max = SKY_LOUDEST},
    {"bus", SKY_ARG_STRING, "By default sfx, or the entity's.", .choices = sky_bus_names},
    {"stop", SKY_ARG_BOOL, "End the entity's sound, or without one all sounds."},
    {0},
};

static const sky_param mix_params[] = {
    {"buses", SKY_ARG_OBJECT,
     "For any of master, music, sfx, ambience, voice and ui: a volume from 0 to 4, or {volume, mute}."},
    {"musicFade", SKY_ARG_NUMBER, "The seconds that `music` fades for, unless a script says.",
     .max = SKY_LONGEST_FADE},
    {"reset", SKY_ARG_BOOL, "Start from the defaults."},
    {0},
};

static const sky_param info_params[] = {{"clip", SKY_ARG_STRING, "A sound file of the project."}, {0}};

static const sky_tool tools[] = {
    {"audio_generate", "Make a sound",
     "Synthesizes a sound effect, a looping ambience or a loop of music, and writes it as a WAV file. The "
     "same arguments give the same file.",
     "audio", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, sky_audio_generate_params, .run = sky_audio_generate},
    {"audio_play", "Play a sound",
     "Plays a clip, or an entity's `audio`: at once while editing, and with the game during a play. It also "
     "shows that a file can be played, even where there is no sound device.",
     "audio", SKY_TOOL_UNLISTED, play_params, .run = audio_play},
    {"audio_mix", "Read or change the mix",
     "Gives the volumes of the buses in audio.json, after changing those that are named, and the state of "
     "the sound device. Undo does not cover files.",
     "audio", SKY_TOOL_MUTATES | SKY_TOOL_SHOWS_JSON | SKY_TOOL_UNLISTED, mix_params, .run = audio_mix},
    {"audio_info", "See what sounds",
     "Lists what is sounding in the play, and how far each has come, so a game's sound can be checked "
     "without hearing it. With a clip it gives that file's length and levels.",
     "audio", SKY_TOOL_SHOWS_JSON | SKY_TOOL_UNLISTED, info_params, .run = audio_info},
};

const sky_tool_family sky_audio_tools = {tools, SKY_COUNT(tools)};
