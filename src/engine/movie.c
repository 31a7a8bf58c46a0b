/* A movie on the word of the host's own user. */
#include <skywalker/movie.h>

#include "engine/engine.h"

/* The ways to say one thing: a setting takes the place of the other way too. */
static const char *const rivals[][2] = {
    {"outputs", "output"},   {"end", "duration"},      {"duration", "end"},
    {"resolution", "width"}, {"resolution", "height"}, {"camera_entity", "camera"},
};

typedef struct watcher {
    SkyMovieProgress *progress;
    void *context;
} watcher;

static bool goes_on(void *context, uint64_t frames_done, uint64_t frames)
{
    const watcher *w = context;
    return !w->progress || w->progress(w->context, frames_done, frames);
}

static void make_room(sky_json *args, const char *name)
{
    sky_json_remove(args, sky_str_of(name));
    for (size_t i = 0; i < SKY_COUNT(rivals); i++)
        if (strcmp(name, rivals[i][0]) == 0)
            sky_json_remove(args, sky_str_of(rivals[i][1]));
}

/* The values stay texts, which the tool reads as whatever it expects. */
static void apply(sky_arena *arena, sky_json *args, const SkyMovieSetting *setting)
{
    sky_json *value = sky_json_text(arena, setting->value);
    if (strcmp(setting->name, "outputs") != 0) {
        sky_json_remove(args, sky_str_of(setting->name));
        sky_json_add(args, setting->name, value);
        return;
    }
    sky_json *list = sky_json_get(args, "outputs");
    sky_json_push(list ? list : sky_json_add(args, "outputs", sky_json_array(arena)), value);
}

static sky_json *gather(sky_arena *arena, sky_str text, const SkyMovieSetting *settings, size_t count,
                        sky_error *err)
{
    sky_json *args = sky_parse_arguments(arena, sky_str_trim(text).size ? text : sky_str_of("{}"), err);
    if (!sky_json_is(args, SKY_JSON_OBJECT))
        return args; /* for the tool to refuse */
    for (size_t i = 0; i < count; i++)
        make_room(args, settings[i].name);
    for (size_t i = 0; i < count; i++)
        apply(arena, args, &settings[i]);
    return !arena->failed || sky_fail_memory(err) ? args : NULL;
}

const SkyReply *sky_render_movie(SkyEngine *engine, const char *args_json, const SkyMovieSetting *settings,
                                 size_t count, SkyMovieProgress *progress, void *context)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_arena arena = {0};
    sky_error err;
    const sky_json *args = gather(&arena, sky_str_of(args_json), settings, count, &err);
    const sky_movie_order order = {goes_on, &(watcher){progress, context}};
    engine->workspace->studio.order = &order;
    sky_result result = args ? sky_dispatch(engine->workspace, sky_str_of("movie_render"), args, "cli")
                             : sky_result_of_error(&err);
    engine->workspace->studio.order = NULL;
    sky_arena_free(&arena);
    return sky_reply_of(result);
}
