#include "sim/readings.h"

#include "assets/catalog.h"
#include "sim/play.h"

typedef struct sky_reading {
    const sky_text_format *format;
    sky_string *text;
    sky_arena arena;
    const void *made; /* NULL when `problem` says why */
    sky_error problem;
    struct sky_reading *same_text, *earlier;
} reading;

static const void *parse(const sky_text_format *format, sky_arena *arena, sky_str text, sky_error *err)
{
    const void *made = format->parse(arena, text, err);
    return !arena->failed || sky_fail_memory(err) ? made : NULL;
}

static reading *find_or_parse(sky_readings *readings, const sky_text_format *format, sky_string *text)
{
    reading *first = sky_index_get(&readings->by_text, sky_address_key(text));
    for (reading *r = first; r; r = r->same_text) {
        if (r->format == format)
            return r;
    }
    reading *r = calloc(1, sizeof *r);
    if (!r)
        return NULL;
    *r = (reading){format, text, .same_text = first, .earlier = readings->latest};
    r->made = parse(format, &r->arena, sky_string_str(text), &r->problem);
    if ((!r->made && r->problem.code == SKY_ERR_OUT_OF_MEMORY) ||
        !sky_index_put(&readings->by_text, sky_address_key(text), r)) {
        sky_arena_free(&r->arena);
        free(r);
        return NULL;
    }
    sky_string_retain(text);
    return readings->latest = r;
}

const void *sky_sim_read_text(sky_sim *sim, const sky_text_format *format, sky_string *interned,
                              sky_error *err)
{
    assert(sim->scene && interned);
    const reading *r = find_or_parse(&sim->readings, format, interned);
    if (!r)
        (void)sky_fail_memory(err);
    else if (!r->made)
        *err = r->problem;
    return r ? r->made : NULL;
}

void sky_readings_free(sky_readings *readings, sky_heap *heap)
{
    for (reading *r; (r = readings->latest); free(r)) {
        readings->latest = r->earlier;
        sky_arena_free(&r->arena);
        sky_string_release(heap, r->text);
    }
    sky_index_free(&readings->by_text);
}

/* Files */

static bool find_path(const sky_text_format *format, const sky_project *project, sky_str reference,
                      sky_arena *arena, sky_str *path, sky_error *err)
{
    if (!project)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "there is no project to find %.*s in",
                        SKY_STR_ARG(reference));
    if (!sky_asset_target(project, arena, reference, path, err))
        return false;
    return sky_path_has_ending(*path, format->ending) ||
           sky_fail(err, SKY_ERR_INVALID_PATH, "\"%.*s\" does not end in %s", SKY_STR_ARG(*path),
                    format->ending);
}

static const void *placed(const void *made, sky_str path, sky_error *err)
{
    if (!made && err->line > 0)
        sky_error_prefix(err, "%.*s:%u: ", SKY_STR_ARG(path), (unsigned)err->line);
    else if (!made)
        sky_error_prefix(err, "%.*s: ", SKY_STR_ARG(path));
    return made;
}

const void *sky_sim_read_file(sky_sim *sim, const sky_text_format *format, sky_str reference, sky_error *err)
{
    sky_arena arena = {0};
    sky_str path;
    const void *made = NULL;
    if (find_path(format, sim->config.project, reference, &arena, &path, err)) {
        const sky_edition *edition = sky_sources_edition(sim, path);
        if (!edition)
            (void)sky_fail_memory(err);
        else if (!edition->text)
            *err = edition->problem;
        else
            made = placed(sky_sim_read_text(sim, format, edition->text, err), path, err);
    }
    sky_arena_free(&arena);
    return made;
}

const void *sky_format_read_text(const sky_text_format *format, sky_str path, sky_str text, sky_arena *arena,
                                 sky_error *err)
{
    return placed(parse(format, arena, text, err), path, err);
}

const void *sky_format_read_file(const sky_text_format *format, const sky_project *project, sky_str reference,
                                 sky_arena *arena, sky_error *err)
{
    sky_str path;
    sky_buf text = {0};
    const void *made = NULL;
    if (!find_path(format, project, reference, arena, &path, err))
        return NULL;
    if (sky_sources_read_file(project, path, &text, err)) {
        const sky_str kept = {sky_arena_text(arena, sky_buf_str(&text)), text.size};
        if (!arena->failed || sky_fail_memory(err))
            made = sky_format_read_text(format, path, kept, arena, err);
    } else if (err->code == SKY_ERR_NOT_FOUND) {
        sky_asset_hint(project, path, err);
    }
    sky_buf_free(&text);
    return made;
}
