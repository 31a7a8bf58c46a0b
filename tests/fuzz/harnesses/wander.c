/* A Wander source. One that parses is formatted stably, and comes back the same from its graph. One that
 * compiles runs some ticks, and leaves no value behind. */
#include "fuzz/harness.h"
#include "wander/format/format.h"
#include "wander/graph/graph.h"

enum { TICKS = 4 };

static void check_format(sky_str source)
{
    sky_arena arena = {0};
    sky_buf tidy = {0}, again = {0};
    sky_error err;
    const sky_declaration *file = sky_parse_or_fail(source, &arena, &err);
    if (file) {
        require_ok(sky_format_source(&tidy, source, &err), &err);
        require_ok(sky_format_source(&again, sky_buf_str(&tidy), &err), &err);
        require_same("a second formatting", sky_buf_str(&again), sky_buf_str(&tidy));
        const sky_json *graph = sky_graph_of(&arena, file, NULL, &err);
        sky_graph_reading reading;
        require_ok(graph && sky_graph_read(&arena, graph, &reading, &err), &err);
        require_same("the graph", reading.source, sky_buf_str(&tidy));
    }
    sky_buf_free(&tidy);
    sky_buf_free(&again);
    sky_arena_free(&arena);
}

static bool compiles(sky_sim *sim, sky_str source)
{
    sky_arena arena = {0};
    sky_buf listing = {0};
    sky_program *program = sky_sim_compile(sim, source);
    require(program && sky_program_report(program, &arena));
    const bool ok = sky_program_diagnostics(program).errors == 0;
    if (ok)
        sky_program_disassemble(program, &listing);
    sky_program_free(program);
    sky_buf_free(&listing);
    sky_arena_free(&arena);
    return ok;
}

static void play(sky_sim *sim, sky_scene *scene, sky_str source)
{
    sky_error err;
    sky_entity *hero = sky_entity_create(scene, TEXT("Hero"), &err);
    require_ok(hero, &err);
    if (!sky_entity_set_behavior(scene, hero, &(sky_behavior_text){TEXT("Script"), TEXT(""), source, true},
                                 &err))
        return;
    require_ok(sky_sim_play(sim, scene, &err) && sky_sim_key(sim, TEXT("space"), SKY_KEY_DOWN, &err) &&
                   sky_sim_event(sim, TEXT("hit"), NULL, 0, &err),
               &err);
    for (int i = 0; i < TICKS; i++)
        require_ok(sky_sim_tick(sim, &err), &err);
    (void)sky_sim_hash(sim);
}

static void run(sky_str input)
{
    check_format(input);
    SkyEngine *engine = sandbox_engine();
    sky_workspace *workspace = engine->workspace;
    sky_heap heap = {0};
    sky_scene *scene = sky_scene_create(&heap, workspace->components);
    sky_sim *sim = sky_sim_create(&(sky_sim_config){&heap, workspace->components, &workspace->project});
    require(scene && sim);
    scene->project = &workspace->project;
    if (compiles(sim, input))
        play(sim, scene, input);
    sky_sim_destroy(sim);
    sky_scene_destroy(scene);
    require(heap.used == 0);
    sky_heap_free(&heap);
    sky_engine_destroy(engine);
}

/* The tests of limits use up their steps on purpose, which takes long. */
static void add_unless_endless(seeds *out, sky_str source)
{
    if (sky_str_find(source, TEXT("budget_exceeded"), 0) == SKY_NOT_FOUND &&
        sky_str_find(source, TEXT("_limit"), 0) == SKY_NOT_FOUND)
        add_seed(out, source);
}

static void write_seeds(seeds *out)
{
    each_wander_source(out, add_unless_endless);
}

const harness wander_harness = {"wander", MUTATE_BYTES, write_seeds, run};
