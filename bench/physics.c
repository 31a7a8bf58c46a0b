/* What a tick of physics costs: 1,000 boxes beside a bare loop over Debian's shared ODE, the same boxes once
 * they sleep, and a level of static colliders.
 *
 * Usage: bench_physics
 * It exits with 1 when a tick takes over 1.3 times the bare loop, or a sleeping one over a tenth of it. */
#include <ode/ode.h>

#include "base/quaternion.h"
#include "base/random.h"
#include "measure.h"
#include "systems/physics/internal.h"

enum { SIDE = 10, BOXES = SIDE * SIDE * SIDE, STATICS = 10000 };
enum { TURNS = 30, TICKS_A_TURN = 10, MOST_TICKS_TO_SLEEP = 3600 };
enum { ITERATIONS = 20, CONTACTS = 4 }; /* as the engine has them for so many boxes */

typedef struct box {
    sky_vec3 position, rotation;
} box;

/* Either columns that stand apart, or layers that tumble into one heap. */
static void arrange(box *boxes, bool tumbles)
{
    sky_random dice = sky_random_seeded(1);
    for (int i = 0; i < BOXES; i++) {
        const int column = i % SIDE, row = i / SIDE % SIDE, layer = i / (SIDE * SIDE);
        float chance[3];
        for (int k = 0; k < 3; k++)
            chance[k] = sky_random_unit(&dice) - 0.5f;
        const float spacing = tumbles ? 1.4f : 1.1f, shift = tumbles ? 0.7f * (float)(layer % 2) : 0;
        boxes[i] = (box){{(float)column * spacing + shift + chance[0] * 0.04f,
                          0.5f + (float)layer * (tumbles ? 1.5f : 1.01f) + (tumbles ? 0.3f : 0),
                          (float)row * spacing + shift + chance[1] * 0.04f},
                         sky_vec3_scale((sky_vec3){chance[0], chance[1], chance[2]}, tumbles ? 30 : 0)};
    }
}

/* The engine */

static const sky_component_def *const defs[] = {&sky_transform_def, &sky_body_def, &sky_collider_def,
                                                &sky_physics_settings_def};
static const sky_component_set components = {defs, SKY_COUNT(defs),
                                             (const sky_system *const[]){&sky_physics_system, NULL}};

typedef struct game {
    sky_heap heap;
    sky_scene *scene;
    sky_sim *sim;
} game;

static void *give(sky_scene *scene, sky_entity *entity, const sky_component_def *def)
{
    sky_error err;
    void *data = sky_entity_edit_component(scene, entity, def, &err);
    require(data, &err);
    return data;
}

static sky_entity *add_box(game *g, box at, sky_vec3 size, const sky_component_def *def)
{
    sky_error err;
    sky_entity *entity = sky_entity_create(g->scene, sky_str_of(""), &err);
    require(entity, &err);
    *(sky_transform *)give(g->scene, entity, &sky_transform_def) =
        (sky_transform){at.position, at.rotation, size};
    give(g->scene, entity, def);
    return entity;
}

static void allow_sleep(sky_scene *scene, bool is_allowed)
{
    ((sky_physics_settings *)give(scene, scene->first, &sky_physics_settings_def))->allow_sleep = is_allowed;
}

static void start(game *g, const box *boxes, int box_count, int static_count)
{
    sky_error err = {.message = "out of memory"};
    g->scene = sky_scene_create(&g->heap, &components);
    g->sim = sky_sim_create(&(sky_sim_config){&g->heap, &components});
    require(g->scene && g->sim, &err);
    add_box(g, (box){{0, -0.5f, 0}}, (sky_vec3){400, 1, 400}, &sky_collider_def);
    allow_sleep(g->scene, false);
    for (int i = 0; i < box_count; i++)
        add_box(g, boxes[i], (sky_vec3){1, 1, 1}, &sky_body_def);
    for (int i = 0; i < static_count; i++) {
        const int column = i % 100, row = i / 100;
        add_box(g, (box){{(float)(2 * column + 2), 0.5f, (float)(2 * row)}}, (sky_vec3){1, 1, 1},
                &sky_collider_def);
    }
    require(sky_sim_play(g->sim, g->scene, &err), &err);
}

/* Gives the seconds of one. */
static double play(game *g, int ticks)
{
    sky_error err;
    const double before = seconds();
    for (int i = 0; i < ticks; i++)
        require(sky_sim_tick(g->sim, &err), &err);
    return (seconds() - before) / ticks;
}

static int count_awake(game *g)
{
    const sky_entity_list bodies = sky_scene_with_component(sky_sim_scene(g->sim), &sky_body_def);
    int awake = 0;
    for (size_t i = 0; i < bodies.count; i++)
        awake += !sky_physics_is_asleep(sky_physics_of(g->sim), bodies.items[i]);
    return awake;
}

static int count_contacts(game *g)
{
    const sky_physics *physics = sky_physics_of(g->sim);
    int count = 0;
    for (size_t i = 0; i < physics->meetings.count; i++)
        count += physics->meetings.items[i].patch.count;
    return count;
}

static void finish(game *g)
{
    sky_sim_destroy(g->sim);
    sky_scene_destroy(g->scene);
    sky_heap_free(&g->heap);
}

/* Bare ODE */

typedef struct bare {
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    int contact_count; /* of the latest tick */
} bare;

static bare start_bare(const box *boxes)
{
    const bare b = {dWorldCreate(), dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY), dJointGroupCreate(0)};
    dWorldSetGravity(b.world, 0, -9.81, 0);
    dWorldSetQuickStepNumIterations(b.world, ITERATIONS);
    dWorldSetContactMaxCorrectingVel(b.world, 2);
    dWorldSetContactSurfaceLayer(b.world, 0.001);
    dGeomSetPosition(dCreateBox(b.space, 400, 1, 400), 0, -0.5, 0);
    dMass mass;
    dMassSetBoxTotal(&mass, 1, 1, 1, 1);
    for (int i = 0; i < BOXES; i++) {
        const sky_quat turn = sky_quat_of_degrees(boxes[i].rotation);
        dBodyID body = dBodyCreate(b.world);
        dBodySetMass(body, &mass);
        dBodySetPosition(body, boxes[i].position.x, boxes[i].position.y, boxes[i].position.z);
        dBodySetQuaternion(body, (dQuaternion){turn.w, turn.axis.x, turn.axis.y, turn.axis.z});
        dGeomSetBody(dCreateBox(b.space, 1, 1, 1), body);
    }
    return b;
}

static void collide_pair(void *context, dGeomID first, dGeomID second)
{
    bare *b = context;
    dContactGeom found[CONTACTS];
    const int count = dCollide(first, second, CONTACTS, found, sizeof found[0]);
    b->contact_count += count;
    for (int i = 0; i < count; i++) {
        const dContact contact = {{dContactApprox1, 0.5}, found[i]};
        dJointAttach(dJointCreateContact(b->world, b->contacts, &contact), dGeomGetBody(first),
                     dGeomGetBody(second));
    }
}

static double play_bare(bare *b, int ticks)
{
    const double before = seconds();
    for (int i = 0; i < ticks; i++) {
        b->contact_count = 0;
        dSpaceCollide(b->space, b, collide_pair);
        dWorldQuickStep(b->world, SKY_TICK_SECONDS);
        dJointGroupEmpty(b->contacts);
    }
    return (seconds() - before) / ticks;
}

static bool compare(const char *name, const box *boxes)
{
    game g = {0};
    start(&g, boxes, BOXES, 0);
    bare b = start_bare(boxes);
    double ours = 0, theirs = 0;
    int our_contacts = 0, their_contacts = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        ours += play(&g, TICKS_A_TURN) / TURNS;
        theirs += play_bare(&b, TICKS_A_TURN) / TURNS;
        our_contacts += count_contacts(&g);
        their_contacts += b.contact_count;
    }
    allow_sleep(sky_sim_scene(g.sim), true);
    int ticks = TURNS * TICKS_A_TURN;
    for (; count_awake(&g) > 0 && ticks < MOST_TICKS_TO_SLEEP; ticks += TICKS_A_TURN)
        play(&g, TICKS_A_TURN);
    const double asleep = play(&g, 100);
    printf("%s: %.2f ms a tick with %d contacts, bare ODE %.2f ms with %d: %.2f times\n", name, ours * 1e3,
           our_contacts / TURNS, theirs * 1e3, their_contacts / TURNS, ours / theirs);
    printf("%s: %d awake after %.1f s; then %.3f ms a tick: %.3f times\n", name, count_awake(&g),
           ticks / 60.0, asleep * 1e3, asleep / theirs);
    dJointGroupDestroy(b.contacts);
    dSpaceDestroy(b.space);
    dWorldDestroy(b.world);
    finish(&g);
    return ours <= 1.3 * theirs && asleep < 0.1 * theirs;
}

static void time_statics(const box *one, int count)
{
    game g = {0};
    start(&g, one, 1, count);
    const double first = play(&g, 1);
    printf("one box awake among %d static colliders: %.2f ms for the first tick, then %.4f ms\n", count,
           first * 1e3, play(&g, 2000) * 1e3);
    finish(&g);
}

int main(void)
{
    box boxes[BOXES];
    dInitODE2(0);
    arrange(boxes, true);
    bool ok = compare("heap", boxes);
    arrange(boxes, false);
    ok = compare("columns", boxes) && ok;
    time_statics(boxes, 0);
    time_statics(boxes, STATICS);
    dCloseODE();
    return !ok;
}
