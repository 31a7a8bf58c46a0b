/* What recording adds to a play, and what it costs to go back, each as a share of the play's own time.
 *
 * Usage: bench_rewind SCRIPT.wander ENTITIES
 * Each entity runs the script, with its number in the var `k`. */
#include "base/file.h"
#include "base/number.h"
#include "measure.h"
#include "sim/sim.h"

enum { TICKS = 36000, TICKS_A_TURN = 100, TICKS_BETWEEN_REWINDS = 487 };

typedef struct game {
    sky_heap heap;
    sky_scene *scene;
    sky_sim *sim;
    double seconds;
} game;

static void start(game *g, sky_str source, uint64_t entities, sky_recording recording)
{
    sky_error err = {.message = "out of memory"};
    g->scene = sky_scene_create(&g->heap, &sky_core_components);
    g->sim = sky_sim_create(&(sky_sim_config){&g->heap, &sky_core_components, .recording = recording});
    require(g->scene && g->sim, &err);
    const sky_behavior_text behavior = {sky_str_of("Script"), .source = source, .enabled = true};
    for (uint64_t k = 0; k < entities; k++) {
        sky_entity *entity = sky_entity_create(g->scene, sky_str_of(""), &err);
        require(entity && sky_entity_set_behavior(g->scene, entity, &behavior, &err) &&
                    sky_entity_set_var(g->scene, entity, sky_str_of("k"),
                                       &(sky_json){SKY_JSON_NUMBER, .number = (double)k}, &err),
                &err);
    }
    require(sky_sim_play(g->sim, g->scene, &err), &err);
}

static void take_turn(game *g)
{
    sky_error err;
    double before = seconds();
    for (int i = 0; i < TICKS_A_TURN; i++)
        require(sky_sim_tick(g->sim, &err), &err);
    g->seconds += seconds() - before;
}

static void finish(game *g)
{
    sky_sim_destroy(g->sim);
    sky_scene_destroy(g->scene);
    sky_heap_free(&g->heap);
}

static double slowest_rewind(game *g)
{
    sky_error err;
    double slowest = 0;
    for (int64_t frame = TICKS - 1; frame >= 0; frame -= TICKS_BETWEEN_REWINDS) {
        double before = seconds();
        require(sky_sim_rewind(g->sim, (uint64_t)frame, &err), &err);
        slowest = fmax(slowest, seconds() - before);
    }
    return slowest;
}

int main(int argc, char **argv)
{
    sky_buf source = {0};
    uint64_t entities = 0;
    sky_error err = {.message = "usage: bench_rewind SCRIPT.wander ENTITIES"};
    require(argc == 3 && sky_parse_uint64(sky_str_of(argv[2]), &entities) &&
                sky_file_read(argv[1], SKY_MAX_SOURCE_SIZE, &source, &err),
            &err);

    /* The two take turns, so that both meet the same machine. */
    game plain = {0}, recorded = {0};
    start(&plain, sky_buf_str(&source), entities, SKY_RECORD_NOTHING);
    start(&recorded, sky_buf_str(&source), entities, SKY_RECORD_KEYFRAMES);
    for (int tick = 0; tick < TICKS; tick += TICKS_A_TURN) {
        take_turn(&plain);
        take_turn(&recorded);
    }
    printf("%d ticks take %.2f s, and recording adds %.1f%%\n", TICKS, plain.seconds,
           100 * (recorded.seconds / plain.seconds - 1));
    printf("the slowest rewind takes %.1f%% of that\n", 100 * slowest_rewind(&recorded) / plain.seconds);
    finish(&plain);
    finish(&recorded);
    sky_buf_free(&source);
    return 0;
}
