/* Random work that ends in a kill, or in a journal that is cut short, and what is recovered of it. */
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "crash.h"
#include "random_edits.h"

enum { STEPS = 60 };

static void work_at_random(bench *b, random_editor *editor)
{
    unsigned choice = sky_random_next(&editor->dice) % 20, steps = 1 + sky_random_next(&editor->dice) % 4;
    if (choice == 0)
        call_tool(b, "scene_save", "{}");
    else if (choice <= 4)
        call_tool(b, "history", "{'action': '%s', 'steps': %u}", choice == 1 ? "redo" : "undo", steps);
    else
        edit_at_random(b, editor);
}

static void reopen(bench *b)
{
    bench_restart(b, NULL);
    call_tool(b, "scene_load", "{'path': 'main.sky.json'}");
    if (count_journals(b) == 0)
        return;
    assert_says(b, "scene_recover");
    call_tool(b, "scene_recover", "{}");
    assert_null(result_at(b, "warnings"));
}

static void work_until_killed(bench *b, uint64_t seed)
{
    setenv("CMOCKA_TEST_ABORT", "1", true); /* or a failure would go on to the parent's other tests */
    random_editor editor = random_editor_of(seed);
    reopen(b);
    for (int i = 0; i < STEPS; i++)
        work_at_random(b, &editor);
    call_tool(b, "entity_create", "{'name': 'Last'}");
    test_write_file(b->folder, "lost.txt", saved_text(b));
    raise(SIGKILL);
}

/* The second engine of each seed starts from what it recovers of the first. */
static void a_kill_loses_nothing(void **state)
{
    bench *b = *state;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        prepare_random_edits(b);
        bench_restart(b, NULL);
        for (uint64_t life = 0; life < 2; life++) {
            pid_t child = fork();
            if (child == 0)
                work_until_killed(b, seed + 1000 * life);
            int status;
            assert_int_equal(waitpid(child, &status, 0), child);
            assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
        }
        reopen(b);
        char *lost = project_file(b, "lost.txt");
        assert_saves_as(b, lost);
        free(lost);
    }
}

/* The scene after each record of one journal file. */
typedef struct timeline {
    journal_copy journal;
    size_t count, sizes[STEPS + 1];
    char *scenes[STEPS + 1];
} timeline;

static void clear(timeline *t)
{
    while (t->count > 0)
        free(t->scenes[--t->count]);
}

static void follow(timeline *t, const bench *b)
{
    journal_copy now = copy_journal(b);
    if (!sky_str_starts_with(sky_buf_str(&now.bytes), sky_buf_str(&t->journal.bytes)))
        clear(t);
    sky_buf_free(&t->journal.bytes);
    t->journal = now;
    if (now.bytes.size > 0) {
        t->sizes[t->count] = now.bytes.size;
        t->scenes[t->count++] = saved_text(b);
    }
}

static void check_cut(bench *b, const timeline *t, size_t size)
{
    size_t whole = 0;
    while (whole < t->count && t->sizes[whole] <= size)
        whole++;
    bench_restart(b, NULL);
    leave_journal(&t->journal, size);
    call_tool(b, "scene_load", "{'path': 'main.sky.json'}");
    assert_int_equal(attempt(b, "scene_recover", "{}"), whole > 0);
    if (whole > 0)
        assert_saves_as(b, t->scenes[whole - 1]);
    else
        assert_int_equal(count_journals(b), 0);
}

static void a_cut_journal_gives_its_whole_records(void **state)
{
    bench *b = *state;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        random_editor editor = random_editor_of(seed);
        timeline t = {0};
        prepare_random_edits(b);
        for (int i = 0; i < STEPS; i++) {
            work_at_random(b, &editor);
            follow(&t, b);
        }
        call_tool(b, "entity_create", "{'name': 'Last'}");
        follow(&t, b);
        for (int i = 0; i < 8; i++)
            check_cut(b, &t, sky_random_next(&editor.dice) % t.journal.bytes.size);
        check_cut(b, &t, t.journal.bytes.size - 1);
        check_cut(b, &t, seed - 1);
        clear(&t);
        sky_buf_free(&t.journal.bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_kill_loses_nothing),
        BENCH_TEST(a_cut_journal_gives_its_whole_records),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
