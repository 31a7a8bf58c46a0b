#include "media/quarantine.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "depot.h"

/* The file that is loaded says what the child is to do. */
typedef struct trial {
    sky_arena arena;
    sky_str deed;
    const char *answer;
} trial;

static void work(sky_hatch *hatch, void *context)
{
    trial *t = context;
    sky_buf bytes = {0};
    sky_error err;
    if (sky_str_is(t->deed, "crash"))
        abort();
    for (volatile bool spinning = sky_str_is(t->deed, "spin"); spinning;)
        continue;
    if (sky_str_is(t->deed, "eat"))
        sky_hatch_alloc(hatch, 1, (size_t)1 << 30);
    if (sky_str_is(t->deed, "open"))
        t->answer = open("/dev/null", O_RDONLY) < 0 && fcntl(STDOUT_FILENO, F_GETFD) < 0 ? "shut" : "open";
    else if (sky_hatch_read(hatch, t->deed.data, &bytes, &err))
        t->answer = sky_buf_take(&bytes);
    else
        sky_hatch_fail(hatch, &err);
}

static void carry(sky_hatch *hatch, void *context)
{
    trial *t = context;
    t->answer = sky_carry_text(hatch, t->answer);
    sky_carry_check(hatch, t->answer && strcmp(t->answer, "nonsense") != 0);
}

static bool load(void *made, sky_loading *loading, sky_error *err)
{
    trial *t = made;
    t->deed = loading->bytes;
    return sky_quarantine_run(&(sky_quarantine){work, carry, t, &t->arena, 1, 64 << 20}, loading, err);
}

static void unload(void *made)
{
    sky_arena_free(&((trial *)made)->arena);
}

static const char *answer_to(depot *d, const char *deed)
{
    static const sky_loader loader = {sizeof(trial), 100, load, unload};
    if (deed)
        put(d, "deed.txt", "%s", deed);
    const trial *t = sky_shelf_get(&d->project, &loader, sky_str_of("deed.txt"), &d->err);
    return t ? t->answer : NULL;
}

static void the_child_reads_only_through_the_project(void **state)
{
    depot *d = *state;
    put(d, "note.txt", "first");
    assert_string_equal(answer_to(d, "note.txt"), "first");
    put(d, "note.txt", "the second");
    assert_string_equal(answer_to(d, NULL), "the second");
    assert_string_equal(answer_to(d, "open"), "shut");
    assert_null(answer_to(d, "../note.txt"));
    assert_error(&d->err, "invalid_path", "../note.txt");
}

static void a_crash_a_hang_and_greed_are_errors(void **state)
{
    depot *d = *state;
    assert_null(answer_to(d, "crash"));
    assert_error(&d->err, "invalid_asset", "crashed");
    assert_null(answer_to(d, "spin"));
    assert_error(&d->err, "limit_exceeded", "had not finished after 1 s");
    put(d, "note.txt", "nonsense");
    assert_null(answer_to(d, "note.txt"));
    assert_error(&d->err, "invalid_asset", "crashed");
    assert_null(answer_to(d, "eat"));
#ifndef SKY_SANITIZE /* whose allocator ends the process instead */
    assert_error(&d->err, "limit_exceeded", "more than 64 MiB");
#endif
}

static void a_host_may_reap_its_children_itself(void **state)
{
    depot *d = *state;
    signal(SIGCHLD, SIG_IGN);
    assert_string_equal(answer_to(d, "open"), "shut");
    assert_null(answer_to(d, "crash"));
    signal(SIGCHLD, SIG_DFL);
}

static void *churn(void *stop)
{
    while (!atomic_load((atomic_bool *)stop)) {
        void *volatile block = malloc(100000);
        free(block);
    }
    return NULL;
}

static void another_thread_may_be_allocating(void **state)
{
#ifdef SKY_SANITIZE /* whose allocator, unlike the C library's, can stay locked across a fork */
    skip();
#endif
    depot *d = *state;
    atomic_bool stop = false;
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, churn, &stop), 0);
    int answers = 0;
    for (int i = 0; i < 10; i++) {
        put(d, "note.txt", "%d", i);
        answers += answer_to(d, "note.txt") != NULL;
    }
    atomic_store(&stop, true);
    pthread_join(other, NULL);
    assert_int_equal(answers, 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEPOT_TEST(the_child_reads_only_through_the_project),
        DEPOT_TEST(a_crash_a_hang_and_greed_are_errors),
        DEPOT_TEST(a_host_may_reap_its_children_itself),
        DEPOT_TEST(another_thread_may_be_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
