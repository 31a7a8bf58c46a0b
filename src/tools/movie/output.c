/* From a path and a codec to an output. */
#include "tools/movie/output.h"

#include "assets/catalog.h"
#include "tools/movie/pose.h"
#include "tools/params.h"

#define FRAME_PATTERN "frame_####.png"

enum { MOST_OUTPUTS = 8, NO_CODEC = -1 };

static const sky_param output_params[] = {
    {"path", SKY_ARG_STRING, "As the argument output.", .required = true},
    {"codec", SKY_ARG_STRING, "", .choices = sky_codec_names},
    {"bitrate_mbps", SKY_ARG_NUMBER, "", .max = SKY_MOST_MEGABITS},
    {0},
};

/* What a call says of one output. */
typedef struct wish {
    sky_str path;
    int codec;
    bool is_own_codec; /* and not the one for all outputs, which frames ignore */
    double megabits;
} wish;

static bool refuse(const wish *w, const char *why, sky_error *err)
{
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "the output \"%s\" %s", w->path.data, why);
    return sky_hint(err,
                    "an output is a folder, NAME_####.png, NAME.mp4 (h264, hevc) or NAME.mov (prores too)");
}

/* These must not be taken for the name of a folder. */
static bool check_container(const wish *w, sky_error *err)
{
    static const char *const others[] = {".webm", ".mkv", ".avi", ".gif", ".m4v", ".jpg", ".jpeg", ".exr"};
    for (size_t i = 0; i < SKY_COUNT(others); i++) {
        if (sky_path_has_ending(w->path, others[i])) {
            refuse(w, "is of a kind that movies are not written in", err);
            err->code = SKY_ERR_UNSUPPORTED_CODEC;
            return false;
        }
    }
    return true;
}

static bool plan_frames(sky_output *output, const wish *w, sky_arena *arena, sky_error *err)
{
    if (w->is_own_codec && w->codec != SKY_PNG_FRAMES)
        return refuse(w, "is no video, so its codec can only be png", err);
    const char *slash = strrchr(w->path.data, '/');
    bool is_numbered = strchr(slash ? slash : w->path.data, '#'),
         is_png = sky_path_has_ending(w->path, ".png");
    if (is_numbered != is_png)
        return refuse(w, is_png ? "has no # for the frame's number" : "does not end in .png", err);
    output->format.codec = SKY_PNG_FRAMES;
    output->path = is_png ? sky_arena_text(arena, w->path)
                          : sky_arena_printf(arena, "%s%s" FRAME_PATTERN, w->path.data,
                                             sky_path_has_ending(w->path, "/") ? "" : "/");
    return true;
}

static bool plan_output(sky_output *output, const wish *w, sky_arena *arena, sky_error *err)
{
    if (w->path.size == 0 || strlen(w->path.data) < w->path.size)
        return refuse(w, "is not a path", err);
    bool is_mov = sky_path_has_ending(w->path, ".mov");
    if (!is_mov && !sky_path_has_ending(w->path, ".mp4"))
        return check_container(w, err) && plan_frames(output, w, arena, err);

    sky_codec codec = w->codec != NO_CODEC ? (sky_codec)w->codec : is_mov ? SKY_PRORES : SKY_H264;
    if (codec == SKY_PNG_FRAMES || (codec >= SKY_PRORES && !is_mov))
        return refuse(w, sky_arena_printf(arena, "cannot hold the codec %s", sky_codec_names[codec]), err);
    output->path = sky_arena_text(arena, w->path);
    output->format = (sky_video_format){codec, is_mov, .megabits = w->megabits};
    return true;
}

static bool add_output(sky_outputs *outputs, const wish *w, sky_arena *arena, sky_error *err)
{
    if (outputs->count == MOST_OUTPUTS)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "a movie has at most %d outputs", MOST_OUTPUTS);
    sky_output *added = &outputs->items[outputs->count++];
    if (!plan_output(added, w, arena, err))
        return false;
    for (const sky_output *other = outputs->items; !arena->failed && other < added; other++)
        if (strcmp(other->path, added->path) == 0)
            return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "the output \"%s\" is named twice", w->path.data);
    return true;
}

static bool read_entry(sky_call *call, const sky_json *entry, wish *w, sky_error *err)
{
    if (entry->kind == SKY_JSON_STRING) {
        w->path = sky_json_str(entry);
        return true;
    }
    if (!(entry = sky_check_object(call, output_params, entry, err)))
        return false;
    w->path = sky_json_str(sky_json_get(entry, "path"));
    w->megabits = sky_number_or(entry, "bitrate_mbps", w->megabits);
    for (int codec = 0; sky_codec_names[codec]; codec++)
        if (sky_str_is(sky_json_str(sky_json_get(entry, "codec")), sky_codec_names[codec]))
            *w = (wish){w->path, codec, true, w->megabits};
    return true;
}

static sky_str default_path(sky_arena *arena, const char *name, int codec)
{
    const char *ending = codec == NO_CODEC || codec == SKY_PNG_FRAMES ? "/"
                         : codec < SKY_PRORES                         ? ".mp4"
                                                                      : ".mov";
    return sky_str_of(sky_arena_printf(arena, "renders/%s%s", name, ending));
}

bool sky_outputs_read(sky_outputs *outputs, sky_call *call, const char *name, sky_arena *arena,
                      sky_error *err)
{
    if (!(outputs->items = sky_arena_array(arena, sky_output, MOST_OUTPUTS)))
        return sky_fail_memory(err);
    const sky_json *entries = sky_arg_json(call, "outputs");
    wish all = {sky_arg_string(call, "output"),
                sky_arg_given(call, "codec") ? (int)sky_arg_choice(call, "codec") : NO_CODEC,
                .megabits = sky_arg_number(call, "bitrate_mbps")};
    if (all.path.size == 0 && !sky_json_first(entries))
        all.path = default_path(arena, name, all.codec);
    if (all.path.size > 0 && !add_output(outputs, &all, arena, err))
        return false;

    size_t index = 0;
    SKY_JSON_EACH(entry, entries) {
        wish one = all;
        if (!read_entry(call, entry, &one, err)) {
            sky_error_prefix(err, "outputs[%zu]", index);
            return call->arena->failed && sky_fail_memory(err);
        }
        if (!add_output(outputs, &one, arena, err))
            return false;
        index++;
    }
    if (all.codec != NO_CODEC && all.codec != SKY_PNG_FRAMES && !sky_outputs_have_video(outputs))
        sky_warn(call->warnings, "", "codec has no effect, because no output ends in .mp4 or .mov");
    return !arena->failed || sky_fail_memory(err);
}

static size_t count_videos(const sky_outputs *outputs)
{
    size_t count = 0;
    for (size_t i = 0; i < outputs->count; i++)
        count += outputs->items[i].format.codec != SKY_PNG_FRAMES;
    return count;
}

bool sky_outputs_have_frames(const sky_outputs *outputs)
{
    return count_videos(outputs) < outputs->count;
}

bool sky_outputs_have_video(const sky_outputs *outputs)
{
    return count_videos(outputs) > 0;
}
