/* Each call is made again and again, with the disk filling up or memory failing at one point after another.
 * It must either succeed, or fail and leave the scene, the history, the files and the journal as they were.
 */
#include <glob.h>
#include <stdio.h>

#include "crash.h"

#define CREATE "{\"tool\": \"entity_create\", \"args\": {\"name\": \"New\"}}"
#define SAVE "{\"tool\": \"scene_save\"}"
#define WRITE(path) "{\"tool\": \"file_write\", \"args\": {\"path\": \"" path "\", \"text\": \"new\"}}"

typedef enum situation { CLEAN, EDITED, CRASHED } situation;

/* Plain JSON, because the bench's shorthand would need memory of its own. */
typedef struct trial {
    situation before;
    const char *tool, *args;
} trial;

static const trial trials[] = {
    {CLEAN, "entity_create", "{\"name\": \"First\"}"},
    {EDITED, "entity_delete", "{\"entity\": 1}"},
    {EDITED, "scene_update", "{\"name\": \"Keep\", \"seed\": 5}"},
    {EDITED, "history", "{\"action\": \"undo\", \"steps\": 2}"},
    {EDITED, "history", "{\"action\": \"redo\"}"},
    {EDITED, "scene_save", ""},
    {EDITED, "batch", "{\"operations\": [" WRITE("old.txt") "," CREATE "," WRITE("notes/new.txt") "]}"},
    {EDITED, "batch", "{\"operations\": [" WRITE("old.txt") "," SAVE "," WRITE("new.txt") "," CREATE "]}"},
    {EDITED, "prefab_create", "{\"entity\": \"Roof\", \"path\": \"roof.prefab.json\"}"},
    {CRASHED, "scene_recover", ""},
};

typedef struct fault {
    void (*arm)(size_t nth);
    bool (*struck)(void);
    sky_error_code code;
} fault;

static void prepare(bench *b, situation wanted)
{
    bench_clear(b);
    test_write_file(b->folder, "old.txt", "old");
    load_scene(b, "{'name': 'Wall'}, {'name': 'Gate', 'parent': 1}");
    if (wanted == CLEAN)
        return;
    call_tool(b, "entity_create", "{'name': 'Roof', 'parent': 1, 'mesh': 'cone', 'vars': {'a': [1]}}");
    call_tool(b, "entity_delete", "{'entity': 'Gate'}");
    if (wanted == CRASHED)
        call_tool(b, "prefab_create", "{'entity': 'Wall', 'path': 'wall.prefab.json'}");
    call_tool(b, "entity_create", "{'name': 'Undone'}");
    call_tool(b, "history", "{'action': 'undo'}");
    if (wanted == CRASHED) {
        bench_crash(b);
        call_tool(b, "scene_load", "{'path': 'main.sky.json'}");
    }
}

/* All that a failure must leave alone, as a text to free(). */
static char *describe_state(bench *b)
{
    sky_buf state = {0};
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/{*,*/*,.*.tmp,*/.*.tmp}", b->folder);
    glob_t files;
    assert_int_equal(glob(pattern, GLOB_BRACE, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        char *text = project_file(b, files.gl_pathv[i]);
        sky_buf_printf(&state, "%s: %s\n", files.gl_pathv[i], text ? text : "a folder");
        free(text);
    }
    globfree(&files);

    char *scene = saved_text(b);
    journal_copy journal = copy_journal(b);
    call_tool(b, "history", "{'action': 'list'}");
    sky_buf_printf(&state, "%s%s%s\n%zu journals", scene, sky_buf_str(&journal.bytes).data, b->result.text,
                   count_journals(b));
    sky_buf_free(&journal.bytes);
    free(scene);
    return sky_buf_take(&state);
}

static void assert_journal_is_true(bench *b)
{
    call_tool(b, "entity_create", "{'name': 'Later'}");
    char *lost = saved_text(b);
    bench_crash(b);
    call_tool(b, "scene_load", "{'path': 'main.sky.json'}");
    call_tool(b, "scene_recover", "{}");
    assert_saves_as(b, lost);
    free(lost);
}

/* Tells whether the fault struck. */
static bool try_once(bench *b, const trial *t, const fault *f, size_t nth)
{
    prepare(b, t->before);
    char *before = describe_state(b);
    f->arm(nth);
    sky_result result = sky_dispatch_text(b->workspace, sky_str_of(t->tool), sky_str_of(t->args), b->actor);
    bool struck = f->struck();
    if (result.is_error) {
        if (!struck || result.code != f->code)
            fail_msg("%s, fault %zu: %s", t->tool, nth, result.text);
        char *after = describe_state(b);
        assert_string_equal(after, before);
        free(after);
    }
    if (result.is_error && t->before == CRASHED)
        call_tool(b, "scene_recover", "{}");
    assert_journal_is_true(b);
    sky_result_free(&result);
    free(before);
    return struck;
}

static void try_everywhere(bench *b, const fault *f)
{
    for (size_t i = 0; i < SKY_COUNT(trials); i++) {
        size_t nth = 1;
        while (try_once(b, &trials[i], f, nth))
            nth++;
        assert_true(nth > 1);
    }
}

static void a_full_disk_leaves_everything_whole(void **state)
{
    try_everywhere(*state, &(fault){test_fill_disk, test_disk_filled, SKY_ERR_IO});
}

static void a_failed_allocation_leaves_everything_whole(void **state)
{
    try_everywhere(*state, &(fault){test_fail_allocation, test_allocation_failed, SKY_ERR_OUT_OF_MEMORY});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_full_disk_leaves_everything_whole),
        BENCH_TEST(a_failed_allocation_leaves_everything_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
