/* Random tool calls on one engine, whose memory must not grow with their number: `soak [CALLS [SEED]]`.
 *
 * A scene, its history and a play rightly grow with what is done to them. So after each round the stage is
 * loaded afresh, and then the engine should hold what it held after the round before. */
#include <malloc.h>
#include <stdio.h>

#include "assets/primitive.h"
#include "inventor.h"
#include "media/model.h"
#include "sandbox.h"

#ifdef SKY_SANITIZE
#include <sanitizer/allocator_interface.h>
#endif

enum {
    CALLS_IN_A_ROUND = 250,
    STRETCHES = 10,
    WARM_STRETCHES = 4,         /* in which libraries load, and caches and logs fill */
    ALLOWED_GROWTH = 512 << 10, /* for a font that is first needed late, and tables that never shrink */
};

typedef struct soak {
    inventor ideas;
    SkyEngine *engine;
    size_t calls, successes;
    size_t *successes_by_tool; /* in the registry's order */
} soak;

/* Without the blocks that scripts have freed, of which the engine keeps a bounded number at hand. */
static size_t live_heap_bytes(const SkyEngine *engine)
{
    const size_t spare = engine->workspace->heap.spare;
#ifdef SKY_SANITIZE
    return __sanitizer_get_current_allocated_bytes() - spare;
#else
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd - spare;
#endif
}

static void make_call(soak *s)
{
    sky_buf line = {0};
    invent_call(&s->ideas, &line);
    sky_str args = sky_buf_str(&line);
    const sky_str tool = sky_str_split(&args, " ");
    const bool ok = try_tool(s->engine, tool, args);
    const sky_registry *registry = &s->engine->workspace->registry;
    for (size_t i = 0; ok && i < registry->count; i++)
        s->successes_by_tool[i] += sky_str_is(tool, registry->items[i]->name);
    s->successes += ok;
    s->calls++;
    sky_string_free(sky_poll_events(s->engine));
    sky_arena_reset(&s->ideas.arena);
    sky_buf_free(&line);
}

/* What is made once and then kept, and which chance would come upon only late. */
static void warm_up(SkyEngine *engine)
{
    sky_error err;
    for (const char *const *name = sky_primitive_names; *name; name++)
        require_ok(sky_model_get(&engine->workspace->project, sky_str_of(*name), &err), &err);
    require_calls(engine, TEXT("audio_play {\"clip\": \"audio/ping.wav\"}"));
}

static void play_round(soak *s)
{
    for (int i = 0; i < CALLS_IN_A_ROUND; i++)
        make_call(s);
    require_calls(s->engine, TEXT("sim_control {\"action\": \"stop\"}\nwander_break_clear"));
    require_reloading(s->engine);
    sandbox_restore();
    require_calls(s->engine, TEXT("scene_load {\"path\": \"" STAGE_SCENE "\"}"));
}

/* The least that was live at the end of a round. A leak raises it, and what one round leaves does not. */
static size_t play_until(soak *s, size_t calls)
{
    size_t least = SIZE_MAX;
    do {
        play_round(s);
        least = SKY_MIN(least, live_heap_bytes(s->engine));
    } while (s->calls < calls);
    printf("%7zu calls, %7zu succeeded, %9zu live bytes\n", s->calls, s->successes, least);
    return least;
}

static void require_every_family_worked(const soak *s)
{
    const sky_registry *registry = &s->engine->workspace->registry;
    printf("never succeeded:");
    for (size_t i = 0; i < registry->count; i++) {
        const char *family = registry->items[i]->category;
        size_t successes = 0;
        for (size_t j = 0; j < registry->count; j++)
            successes += strcmp(registry->items[j]->category, family) == 0 ? s->successes_by_tool[j] : 0;
        if (successes == 0)
            report_fault("no tool of the family %s succeeded: give it a call in examples.calls", family);
        if (s->successes_by_tool[i] == 0)
            printf(" %s", registry->items[i]->name);
    }
    putchar('\n');
}

int main(int argc, char **argv)
{
    const size_t calls = argc > 1 ? strtoull(argv[1], NULL, 10) : 100000;
    setvbuf(stdout, NULL, _IOLBF, 0);
    sandbox_open();
    soak s = {.engine = sandbox_engine()};
    inventor_open(&s.ideas, argc > 2 ? strtoull(argv[2], NULL, 10) : 1);
    s.successes_by_tool = calloc(s.engine->workspace->registry.count, sizeof(size_t));
    require(s.successes_by_tool);

    warm_up(s.engine);
    size_t warm = 0, last = 0;
    for (size_t stretch = 1; stretch <= STRETCHES; stretch++) {
        last = play_until(&s, calls * stretch / STRETCHES);
        warm = stretch == WARM_STRETCHES ? last : warm;
    }
    require_every_family_worked(&s);
    if (last > warm + ALLOWED_GROWTH)
        report_fault("the heap has grown by %zu bytes", last - warm);

    free(s.successes_by_tool);
    inventor_close(&s.ideas);
    sky_engine_destroy(s.engine);
    return 0;
}
