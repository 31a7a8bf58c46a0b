/* A node graph. One that is accepted gives a canonical source, whose own graph gives that source again. */
#include "wander/graph/graph.h"
#include "fuzz/harness.h"
#include "wander/format/format.h"

enum { LARGEST_SOURCE = 1000 };

static void check_reading(sky_arena *arena, const sky_graph_reading *reading)
{
    sky_buf tidy = {0};
    sky_error err;
    require_ok(sky_format_source(&tidy, reading->source, &err), &err);
    require_same("formatting", sky_buf_str(&tidy), reading->source);
    sky_buf_free(&tidy);

    const sky_json *graph =
        sky_graph_of(arena, sky_parse_or_fail(reading->source, arena, &err), reading->positions, &err);
    sky_graph_reading again;
    require_ok(graph && sky_graph_read(arena, graph, &again, &err), &err);
    require_same("the source's own graph", again.source, reading->source);
}

static void run(sky_str input)
{
    sky_arena arena = {0};
    sky_error err;
    sky_graph_reading reading;
    const sky_json *graph = sky_json_parse(&arena, input, &err);
    if (graph && sky_graph_read(&arena, graph, &reading, &err))
        check_reading(&arena, &reading);
    else
        require(!graph || err.code == SKY_ERR_INVALID_GRAPH);
    sky_arena_free(&arena);
}

static void add_graph(seeds *out, sky_str source)
{
    sky_error err;
    const sky_declaration *file = sky_parse_or_fail(source, &out->arena, &err);
    if (file && source.size <= LARGEST_SOURCE)
        add_json_seed(out, sky_graph_of(&out->arena, file, NULL, &err));
}

static void write_seeds(seeds *out)
{
    each_wander_source(out, add_graph);
}

const harness graph_harness = {"graph", MUTATE_JSON, write_seeds, run};
