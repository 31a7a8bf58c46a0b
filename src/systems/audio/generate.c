#include "systems/audio/generate.h"

#include "assets/catalog.h"
#include "base/number.h"
#include "scene/content.h"
#include "systems/audio/components.h"
#include "systems/audio/synth.h"
#include "tools/describe.h"
#include "tools/workspace.h"

#define USUAL_PEAK 0.7

static const char *const wave_names[] = {"sine", "triangle", "square", "saw", "noise", NULL};

/* Its numbers come second, in the order that sky_tone has them. */
static const sky_param tone_params[] = {
    {"wave", SKY_ARG_STRING, "Its shape.", .choices = wave_names},
    {"frequency", SKY_ARG_NUMBER, "Hertz at the start.", .min = 1, .max = SKY_SYNTH_RATE},
    {"attack", SKY_ARG_NUMBER, "Seconds of swelling.", .max = 10},
    {"sustain", SKY_ARG_NUMBER, "Seconds at full volume.", .max = 20},
    {"decay", SKY_ARG_NUMBER, "Seconds of fading.", .max = 10},
    {"slide", SKY_ARG_NUMBER, "Octaves that it rises in a second.", .min = -50, .max = 50},
    {"jump", SKY_ARG_NUMBER, "Semitones that it rises at each jump.", .min = -24, .max = 24},
    {"jump_every", SKY_ARG_NUMBER, "Seconds between jumps.", .max = 10},
    {"vibrato", SKY_ARG_NUMBER, "Semitones that its pitch wavers by.", .max = 24},
    {"vibrato_rate", SKY_ARG_NUMBER, "How often in a second.", .max = 1000},
    {"tremolo", SKY_ARG_NUMBER, "The share that its volume wavers by.", .max = 1},
    {"tremolo_rate", SKY_ARG_NUMBER, "How often in a second.", .max = 1000},
    {"noise", SKY_ARG_NUMBER, "The share of noise in it.", .max = 1},
    {"crackle", SKY_ARG_NUMBER, "Pops in a second.", .max = 1000},
    {"lowpass", SKY_ARG_NUMBER, "Hertz above which it is dulled.", .max = 20000},
    {"highpass", SKY_ARG_NUMBER, "Hertz below which it is thinned.", .max = 20000},
    {"loop", SKY_ARG_BOOL, "Blends its end into its start."},
    {0},
};

enum { TONE_NUMBERS = SKY_COUNT(tone_params) - 3 };
_Static_assert(offsetof(sky_tone, highpass) ==
                   offsetof(sky_tone, frequency) + (TONE_NUMBERS - 1) * sizeof(double),
               "the rows are the members");

static const sky_param tune_params[] = {
    {"scale", SKY_ARG_STRING, "By default major.", .choices = sky_scale_names},
    {"root", SKY_ARG_NUMBER, "The key note, in hertz; by default 262.", .min = 110, .max = 880},
    {"tempo", SKY_ARG_NUMBER, "Beats in a minute; by default 110.", .min = 40, .max = 240},
    {"bars", SKY_ARG_INTEGER, "Its length; by default 8.", .min = 1, .max = 32},
    {"drums", SKY_ARG_BOOL, "False leaves them out."},
    {0},
};

const sky_param sky_audio_generate_params[] = {
    {"preset", SKY_ARG_STRING, "A ready-made sound. Wind, rain, fire and hum loop.",
     .choices = sky_tone_names},
    {"params", SKY_ARG_OBJECT, "A sound of your own, or changes to the preset.", .members = tone_params},
    {"music", SKY_ARG_OBJECT, "A loop of music in place of those.", .members = tune_params},
    {"path", SKY_ARG_STRING, "The .wav file to write; by default audio/NAME.wav, which must not exist yet."},
    {"seed", SKY_ARG_INTEGER, "Another number gives other noise, and another melody.", .fallback = 1},
    {"variations", SKY_ARG_INTEGER, "More than one gives NAME_1.wav and so on, each a little different.",
     .fallback = 1, .min = 1, .max = 16},
    {"pitch", SKY_ARG_NUMBER, "Multiplies its frequency.", .fallback = 1, .min = 0.1, .max = 10},
    {"volume", SKY_ARG_NUMBER, "With 1 its peak is 0.7 of the most.", .fallback = 1, .max = 4},
    {"entity", SKY_ARG_ENTITY, "Gives this entity an `audio` with the first file."},
    {"description", SKY_ARG_STRING, "For the .meta file."},
    {"tags", SKY_ARG_STRING, "For the .meta file.", .list = true},
    {"list", SKY_ARG_BOOL, "Only names the presets."},
    {0},
};

/* What to make */

typedef struct order {
    const char *name;
    bool is_music;
    sky_tone tone;
    sky_tune tune;
} order;

static double number_or(const sky_json *object, const char *key, double otherwise)
{
    const sky_json *json = sky_json_get(object, key);
    return sky_json_is(json, SKY_JSON_BOOL)     ? json->boolean
           : sky_json_is(json, SKY_JSON_NUMBER) ? json->number
                                                : otherwise;
}

static size_t choice_or(const sky_json *object, const sky_param *param, size_t otherwise)
{
    const size_t choice = sky_name_index(param->choices, sky_json_str(sky_json_get(object, param->name)));
    return choice == SKY_NOT_FOUND ? otherwise : choice;
}

static sky_tone tone_of(sky_tone tone, const sky_json *params)
{
    tone.wave = (sky_wave)choice_or(params, tone_params, tone.wave);
    tone.loops = number_or(params, "loop", tone.loops) != 0;
    for (size_t i = 0; i < TONE_NUMBERS; i++) {
        double *member = (double *)((char *)&tone + offsetof(sky_tone, frequency)) + i;
        *member = number_or(params, tone_params[1 + i].name, *member);
    }
    return tone;
}

static bool read_order(const sky_call *call, order *o, sky_error *err)
{
    const bool has_preset = sky_arg_given(call, "preset");
    const sky_json *music = sky_arg_json(call, "music");
    if (sky_arg_given(call, "music") == (has_preset || sky_arg_given(call, "params"))) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "give either music, or a preset or params");
        return sky_hint(err, "for example {\"preset\": \"coin\"} or {\"music\": {\"scale\": \"minor\"}}");
    }
    const sky_tone plain = {SKY_WAVE_SINE, 440, 0.005, 0.1, 0.2};
    *o = (order){
        .name = has_preset                     ? sky_arg_string(call, "preset").data
                : sky_arg_given(call, "music") ? "music"
                                               : "sound",
        .is_music = sky_arg_given(call, "music"),
        .tone = tone_of(has_preset ? sky_tones[sky_arg_choice(call, "preset")] : plain,
                        sky_arg_json(call, "params")),
        .tune = {choice_or(music, tune_params, 0), number_or(music, "root", 262),
                 number_or(music, "tempo", 110), (int)number_or(music, "bars", 8),
                 number_or(music, "drums", true) != 0},
    };
    return true;
}

/* Making it */

static sky_clip render(const sky_call *call, order o, int64_t variation)
{
    sky_random random = sky_random_seeded((uint64_t)sky_arg_int(call, "seed") * 16 + (uint64_t)variation);
    const double stray = variation > 0 ? 0.88 + 0.24 * sky_random_unit(&random) : 1;
    o.tone.frequency *= sky_arg_number(call, "pitch") * stray;
    o.tune.root *= sky_arg_number(call, "pitch");
    sky_tape tape;
    if (!sky_tape_create(&tape, o.is_music ? sky_tune_seconds(&o.tune) : sky_tone_seconds(&o.tone)))
        return (sky_clip){0};
    if (o.is_music)
        sky_tape_add_tune(&tape, &o.tune, &random);
    else
        sky_tape_add(&tape, &o.tone, 0, 1, &random);
    return sky_tape_finish(&tape, USUAL_PEAK * sky_arg_number(call, "volume"));
}

/* NULL on failure. A file is replaced only when the call names it. */
static const char *choose_path(sky_call *call, const order *o, int64_t variation, sky_error *err)
{
    const sky_project *project = &call->workspace->project;
    const bool is_named = sky_arg_string(call, "path").size > 0;
    const sky_str whole = is_named ? sky_arg_string(call, "path")
                                   : sky_str_of(sky_arena_printf(call->arena, "audio/%s.wav", o->name));
    if (!sky_path_has_ending(whole, ".wav")) {
        sky_error_set(err, SKY_ERR_INVALID_PATH, "path \"%s\" does not end in .wav", whole.data);
        return NULL;
    }
    const char *numbered = sky_arena_printf(call->arena, "%.*s_%d.wav", (int)(whole.size - strlen(".wav")),
                                            whole.data, (int)variation + 1);
    const char *path = sky_asset_path(
        project, call->arena, sky_arg_int(call, "variations") > 1 ? sky_str_of(numbered) : whole, err);
    sky_file_status status;
    if (!path || is_named || !sky_project_status(project, sky_str_of(path), &status, err) ||
        status.kind == SKY_FILE_ABSENT)
        return path;
    sky_error_set(err, SKY_ERR_EXISTS, "%s exists already", path);
    sky_error_hint(err, "give a path: a file that is named is replaced");
    return NULL;
}

static bool annotate(sky_call *call, const char *path, sky_error *err)
{
    sky_project *project = &call->workspace->project;
    sky_meta meta;
    if (!sky_arg_given(call, "description") && !sky_arg_given(call, "tags"))
        return true;
    if (!sky_meta_read(project, call->arena, path, &meta, err))
        return false;
    if (sky_arg_given(call, "description"))
        meta.description = sky_arg_string(call, "description").data;
    if (sky_arg_given(call, "tags"))
        meta.tags = sky_arg_json(call, "tags");
    return sky_meta_write(project, path, &meta, err);
}

static bool write_file(sky_call *call, const sky_clip *clip, const char *path, sky_json *files,
                       sky_error *err)
{
    sky_buf wav = {0};
    if (!clip->samples)
        return sky_fail_memory(err);
    sky_clip_write_wav(&wav, clip);
    bool ok = wav.failed ? sky_fail_memory(err)
                         : sky_call_write_file(call, sky_str_of(path), sky_buf_str(&wav), err);
    sky_buf_free(&wav);
    sky_json *file = sky_json_push(files, sky_json_object(call->arena));
    sky_json_add(file, "path", sky_json_text(call->arena, path));
    sky_json_add(file, "stats", sky_clip_stats(call->arena, clip));
    sky_say(call, "wrote %s (%s s)", path,
            sky_format_double(sky_round_decimals(sky_clip_seconds(clip), 2)).text);
    return ok && annotate(call, path, err);
}

static bool attach(sky_call *call, const order *o, const char *path, sky_error *err)
{
    sky_entity *entity = sky_arg_entity(call, "entity");
    const bool is_new = !sky_entity_component(entity, &sky_sound_source_def);
    sky_sound_source *source = sky_entity_edit_component(call->scene, entity, &sky_sound_source_def, err);
    if (!source)
        return false;
    if (is_new) {
        source->loop = source->play_on_start = o->is_music || o->tone.loops;
        source->spatial = !o->is_music;
        source->bus = o->is_music ? SKY_BUS_MUSIC : o->tone.loops ? SKY_BUS_AMBIENCE : SKY_BUS_SFX;
    }
    sky_json_add(call->json, "attached", sky_json_uint(call->arena, entity->id));
    sky_say(call, "%s %s", sky_entity_title(call, entity),
            source->play_on_start ? "plays it from the start" : "plays it on play(self)");
    return sky_string_assign(call->scene->heap, &source->clip, sky_str_of(path)) || sky_fail_memory(err);
}

static bool list_presets(sky_call *call)
{
    sky_json *presets = sky_json_add(call->json, "presets", sky_json_array(call->arena));
    for (size_t i = 0; sky_tone_names[i]; i++) {
        sky_json_push(presets, sky_json_text(call->arena, sky_tone_names[i]));
        sky_say(call, "%s%s", sky_tone_names[i], sky_tones[i].loops ? " (loops)" : "");
    }
    return true;
}

bool sky_audio_generate(sky_call *call, sky_error *err)
{
    order o;
    if (sky_arg_bool(call, "list"))
        return list_presets(call);
    if (!read_order(call, &o, err))
        return false;
    sky_json *files = sky_json_add(call->json, "files", sky_json_array(call->arena));
    sky_json_add(call->json, "loops", sky_json_bool(call->arena, o.is_music || o.tone.loops));
    for (int64_t variation = 0; variation < sky_arg_int(call, "variations"); variation++) {
        const char *path = choose_path(call, &o, variation, err);
        if (!path)
            return false;
        const sky_clip clip = render(call, o, variation);
        bool ok = write_file(call, &clip, path, files, err);
        free(clip.samples);
        if (!ok || (variation == 0 && sky_arg_entity(call, "entity") && !attach(call, &o, path, err)))
            return false;
    }
    return true;
}
