/* How long a frame of 5,000 meshes takes: with each mesh drawn singly at full detail, and at each quality.
 *
 * Usage: bench_render [WIDTH HEIGHT SAMPLES [FOLDER]]
 * The camera and the lamps move, so no shadow map lasts from frame to frame. FOLDER gets the last pictures.
 */
#include "assets/png.h"
#include "base/file.h"
#include "base/number.h"
#include "base/random.h"
#include "measure.h"
#include "render/capture.h"
#include "scene/record.h"

enum { MESHES = 5000, LAMPS = 32, WARM_UP_FRAMES = 1, FRAMES = 7 };

#define FIELD_SIDE 120.0

typedef struct world {
    sky_heap heap;
    sky_arena arena;
    sky_project project;
    sky_scene *scene;
    sky_random random;
    sky_entity *lamps[LAMPS];
} world;

static double between(world *w, double low, double high)
{
    return low + (high - low) * sky_random_unit(&w->random);
}

/* Somewhere on the field. */
static sky_entity *add(world *w, double height, double size, const char *component)
{
    const double x = between(w, -0.5, 0.5) * FIELD_SIDE, z = between(w, -0.5, 0.5) * FIELD_SIDE;
    const char *text = sky_arena_printf(&w->arena,
                                        "{\"components\": {\"transform\": {\"position\": [%g, %g, %g], "
                                        "\"rotation\": [0, %g, 0], \"scale\": %g}, %s}}",
                                        x, height, z, between(w, 0, 360), size, component);
    sky_error err;
    const sky_json *patch = sky_json_parse(&w->arena, sky_str_of(text), &err);
    sky_entity *entity = patch ? sky_entity_create(w->scene, sky_str_of(""), &err) : NULL;
    require(entity && sky_entity_patch(w->scene, entity, patch, NULL, &err), &err);
    return entity;
}

static const char *any_color(world *w)
{
    return sky_arena_printf(&w->arena, "\"color\": \"#%06x\"", (unsigned)between(w, 0, 1 << 24) | 0x303030);
}

static void add_mesh(world *w, int number)
{
    static const char *const meshes[] = {"cube", "sphere", "cylinder", "cone", "capsule", "torus", "quad"};
    static const char *const surfaces[20] = {
        "\"metallic\": 1",  "\"metallic\": 1",
        "\"clearcoat\": 1", "\"emissive\": [1, 0.5, 0, 3]",
        "\"unlit\": true",  "\"shading\": \"toon\", \"outline\": 1",
    };
    const char *surface = surfaces[number % SKY_COUNT(surfaces)];
    const double size = between(w, 0.4, 1.6);
    add(w, size / 2, size,
        sky_arena_printf(&w->arena, "\"mesh\": {\"mesh\": \"%s\", \"roughness\": %g, %s, %s}",
                         meshes[number % SKY_COUNT(meshes)], between(w, 0.1, 1),
                         number % 20 == 19 ? "\"color\": \"#a0d0ff80\"" : any_color(w),
                         surface ? surface : "\"metallic\": 0"));
}

static void build(world *w)
{
    sky_error err = {.message = "out of memory"};
    w->scene = sky_scene_create(&w->heap, &sky_core_components);
    require(w->scene && sky_project_open(&w->project, ".", &err), &err);
    w->scene->project = &w->project;
    w->random = sky_random_seeded(1);
    add(w, 0, 4 * FIELD_SIDE, "\"mesh\": {\"mesh\": \"plane\", \"color\": \"#6b7a5a\"}");
    for (int i = 1; i < MESHES; i++)
        add_mesh(w, i);
    for (int i = 0; i < LAMPS; i++)
        w->lamps[i] =
            add(w, 2.5, 1, sky_arena_printf(&w->arena, "\"light\": {\"intensity\": 8, %s}", any_color(w)));
}

static void move_lamps(world *w)
{
    sky_error err;
    for (int i = 0; i < LAMPS; i++) {
        sky_transform *transform = sky_entity_edit_transform(w->scene, w->lamps[i], &err);
        require(transform, &err);
        transform->position.x += 0.05f;
    }
}

typedef struct contender {
    const char *name;
    sky_style style;
    sky_viewport viewport;
    sky_capture latest;
    double cpu[FRAMES], wall[FRAMES];
} contender;

static void draw(contender *c, world *w, sky_capture_options options, int frame)
{
    sky_error err;
    options.style = c->style;
    c->viewport.camera = (sky_orbit){.yaw = 30 + (float)frame, .pitch = 18, .distance = 50, .fov = 60};
    sky_capture_free(&c->latest);
    const double cpu = seconds(), wall = seconds_on(CLOCK_MONOTONIC);
    require(sky_capture_draw(&c->latest, &c->viewport, w->scene, &options, &err), &err);
    if (frame >= WARM_UP_FRAMES) {
        c->cpu[frame - WARM_UP_FRAMES] = seconds() - cpu;
        c->wall[frame - WARM_UP_FRAMES] = seconds_on(CLOCK_MONOTONIC) - wall;
    }
}

static void save(contender *c, world *w, const char *folder)
{
    sky_error err;
    sky_buf *png = &c->latest.png;
    require(
        sky_png_encode(&c->latest.image, png, &err) &&
            sky_file_write(sky_arena_printf(&w->arena, "%s/%s.png", folder, c->name), sky_buf_str(png), &err),
        &err);
}

static int shortest_first(const void *a, const void *b)
{
    return SKY_COMPARE(*(const double *)a, *(const double *)b);
}

/* A frame that brings a new kind of surface into view waits for its shader, and would spoil a mean. */
static double median(double times[FRAMES])
{
    qsort(times, FRAMES, sizeof *times, shortest_first);
    return times[FRAMES / 2];
}

static void compare(contender *faster, contender *slower)
{
    printf("%s is %.1f times as fast as %s by CPU time, and %.1f by wall time\n", faster->name,
           median(slower->cpu) / median(faster->cpu), slower->name,
           median(slower->wall) / median(faster->wall));
}

static sky_capture_options read_options(int argc, char **argv)
{
    const sky_error usage = {.message = "usage: bench_render [WIDTH HEIGHT SAMPLES [FOLDER]]"};
    uint64_t numbers[3] = {1280, 720, 4};
    require(argc == 1 || argc == 4 || argc == 5, &usage);
    for (int i = 0; argc > 1 && i < 3; i++)
        require(sky_parse_uint64(sky_str_of(argv[i + 1]), &numbers[i]) && numbers[i] <= SKY_IMAGE_MAX_SIDE,
                &usage);
    return (sky_capture_options){(int)numbers[0], (int)numbers[1], (int)numbers[2], .skips_visible = true};
}

int main(int argc, char **argv)
{
    enum { NAIVE, FULL, BALANCED, FAST };
    contender all[] = {{"naive", {.is_naive = true}},
                       {"full"},
                       {"balanced", {SKY_QUALITY_BALANCED}},
                       {"fast", {SKY_QUALITY_FAST}}};
    const sky_capture_options options = read_options(argc, argv);
    world w = {0};
    build(&w);

    /* They take turns, so that all meet the same machine. */
    for (int frame = 0; frame < WARM_UP_FRAMES + FRAMES; frame++) {
        move_lamps(&w);
        for (contender *c = all; c < all + SKY_COUNT(all); c++)
            draw(c, &w, options, frame);
    }
    printf("%s\n", sky_viewport_renderer_name(&all[FULL].viewport));
    for (contender *c = all; c < all + SKY_COUNT(all); c++) {
        printf("%-8s %7.1f ms of CPU time %7.1f ms of wall time\n", c->name, 1000 * median(c->cpu),
               1000 * median(c->wall));
        if (argc == 5)
            save(c, &w, argv[4]);
        sky_capture_free(&c->latest);
        sky_viewport_free(&c->viewport);
    }
    compare(&all[FULL], &all[NAIVE]);
    compare(&all[FAST], &all[FULL]);

    sky_scene_destroy(w.scene);
    sky_heap_free(&w.heap);
    sky_project_close(&w.project);
    sky_arena_free(&w.arena);
    return 0;
}
