/* Plays scenes with input that is always the same, and prints a digest of every tick's state and messages. It
 * needs only the simulation, so that scripts/check-determinism can build it many times over. */
#include <inttypes.h>
#include <stdio.h>

#include "base/number.h"
#include "base/random.h"
#include "scene/scene_file.h"
#include "sim/input/queue.h"
#include "sim/record/replay.h"
#include "support/random_program.h"
#include "systems/particles/swarms.h"
#include "systems/physics/character/character.h"
#include "systems/physics/physics.h"

static const char usage[] =
    "usage: play_scenes [--all] TICKS PROJECT NAME...\n"
    "--all prints each tick, not only the last, and a digest of the replay.\n"
    "A NAME is a scene of the project, a script to put on one entity, or the seed of a "
    "random script.\n";

/* Particles without their painting, tools and builtins, which would bring in the renderer. */
static const sky_system particles = {
    .name = "particles",
    .state_size = sizeof(sky_swarms),
    .copy = sky_swarms_copy,
    .free = sky_swarms_free,
    .hash = sky_swarms_hash,
    .before_scripts = sky_swarms_hear_bursts,
    .after_scripts = sky_swarms_step,
};
static const sky_component_def *const defs[] = {
    &sky_transform_def, &sky_mesh_def,  &sky_light_def,     &sky_camera_def,
    &sky_process_def,   &sky_joint_def, &sky_ui_canvas_def, &sky_emitter_def,
    &sky_character_def, &sky_body_def,  &sky_collider_def,  &sky_physics_settings_def};
static const sky_component_set components = {
    defs, SKY_COUNT(defs),
    (const sky_system *const[]){&sky_character_system, &sky_physics_system, &particles, NULL}};

typedef struct player {
    bool shows_all;
    uint64_t ticks;
    sky_project project;
    sky_heap heap;

    /* Of one play */
    sky_hasher digest;
    uint64_t errors;
} player;

static void hear(void *context, const sky_message *message)
{
    player *p = context;
    p->errors += message->kind != SKY_MESSAGE_LOG;
    sky_hash_uint(&p->digest, message->line);
    sky_hash_str(&p->digest, message->text);
}

static sky_scene *scene_of_script(player *p, sky_str source, sky_error *err)
{
    sky_scene *scene = sky_scene_create(&p->heap, &components);
    if (!scene) {
        (void)sky_fail_memory(err);
        return NULL;
    }
    scene->project = &p->project;
    sky_entity *entity = sky_entity_create(scene, sky_str_of("Actor"), err);
    const sky_behavior_text behavior = {sky_str_of("Script"), sky_str_of(""), source, true};
    if (entity && sky_entity_set_behavior(scene, entity, &behavior, err))
        return scene;
    sky_scene_destroy(scene);
    return NULL;
}

static sky_scene *open_scene(player *p, const char *name, sky_error *err)
{
    sky_buf text = {0};
    sky_scene *scene = NULL;
    uint64_t seed;
    if (sky_parse_uint64(sky_str_of(name), &seed)) {
        random_program(&text, seed, 0);
        scene = scene_of_script(p, sky_buf_str(&text), err);
    } else if (sky_project_read_text(&p->project, sky_str_of(name), SKY_MAX_SOURCE_SIZE, &text, err)) {
        scene = sky_str_ends_with(sky_str_of(name), sky_str_of(".wander"))
                    ? scene_of_script(p, sky_buf_str(&text), err)
                    : sky_scene_load(&p->heap, &components, &p->project, sky_buf_str(&text), name, NULL, err);
    }
    sky_buf_free(&text);
    return scene;
}

static bool tilt_stick(sky_sim *sim, sky_random *dice, sky_error *err)
{
    sky_input_request request = {{SKY_INPUT_PAD}, sky_str_of("")};
    sky_levels_set(&request.item.levels, SKY_LEFT_X, sky_random_unit(dice) * 2 - 1);
    sky_levels_set(&request.item.levels, SKY_LEFT_Y, sky_random_unit(dice) * 2 - 1);
    return sky_input_enqueue(sim, &request, err);
}

/* What a restless player and a tool would do before one tick. */
static bool meddle(sky_sim *sim, sky_random *dice, sky_error *err)
{
    static const char *const keys[] = {"w", "a", "s", "d", "space", "shift", "escape", "e"};
    uint32_t roll = sky_random_next(dice) % 400, pick = sky_random_next(dice);
    if (roll < 2)
        sky_sim_set_time_scale(sim, 0.1 + (pick % 25) / 10.0);
    else if (roll < 14)
        sky_sim_pause_game(sim, roll == 2);
    else if (roll < 40)
        return tilt_stick(sim, dice, err);
    else if (roll < 130)
        return sky_sim_key(sim, sky_str_of(keys[pick % SKY_COUNT(keys)]),
                           roll % 2 ? SKY_KEY_DOWN : SKY_KEY_RELEASE, err);
    return true;
}

static bool run_ticks(player *p, sky_sim *sim, const char *name, sky_error *err)
{
    sky_random dice = sky_random_seeded(1);
    for (uint64_t tick = 1; tick <= p->ticks; tick++) {
        if (!meddle(sim, &dice, err) || !sky_sim_tick(sim, err))
            return false;
        sky_hash_uint(&p->digest, sky_sim_hash(sim));
        sky_hasher so_far = p->digest;
        if (p->shows_all || tick == p->ticks)
            printf("%s: tick %" PRIu64 ", %" PRIu64 " errors, %016" PRIx64 "\n", name, tick, p->errors,
                   sky_hash_finish(&so_far));
    }
    return true;
}

/* Writing a replay proves that it gives the play back. So builds that write the same bytes can play each
 * other's replays. */
static bool show_replay(sky_sim *sim, const char *name, sky_error *err)
{
    sky_buf replay = {0};
    bool ok = sky_replay_write(sim, &replay, err);
    if (ok)
        printf("%s: replay of %zu bytes, %016" PRIx64 "\n", name, replay.size,
               sky_hash_text(sky_buf_str(&replay)));
    sky_buf_free(&replay);
    return ok;
}

static bool play(player *p, const char *name, sky_error *err)
{
    p->digest = (sky_hasher){0};
    p->errors = 0;
    sky_scene *scene = open_scene(p, name, err);
    if (!scene)
        return false;
    sky_sim *sim =
        sky_sim_create(&(sky_sim_config){&p->heap, &components, &p->project, hear, p, SKY_RECORD_LOG});
    bool ok = sim ? sky_sim_play(sim, scene, err) && run_ticks(p, sim, name, err) : sky_fail_memory(err);
    ok = ok && (!p->shows_all || show_replay(sim, name, err));
    sky_sim_destroy(sim);
    sky_scene_destroy(scene);
    return ok;
}

int main(int argc, char **argv)
{
    player p = {.shows_all = argc > 1 && strcmp(argv[1], "--all") == 0};
    int next = 1 + p.shows_all;
    if (argc - next < 3 || !sky_parse_uint64(sky_str_of(argv[next]), &p.ticks)) {
        fputs(usage, stderr);
        return 2;
    }
    sky_error err;
    bool ok = sky_project_open(&p.project, argv[next + 1], &err);
    for (next += 2; ok && next < argc; next++)
        ok = play(&p, argv[next], &err);
    if (!ok)
        fprintf(stderr, "play_scenes: %s\n", err.message);
    sky_project_close(&p.project);
    sky_heap_free(&p.heap);
    return !ok;
}
