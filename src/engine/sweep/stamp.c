#include "engine/sweep/stamp.h"

#include <inttypes.h>

#include "assets/document.h"
#include "base/file.h"
#include "base/json_members.h"
#include "base/text.h"

#define STAMP_ENDING ".sweep"

static sky_json *hash_of(sky_arena *arena, sky_str text)
{
    return sky_json_text(arena, sky_arena_printf(arena, "%016" PRIx64, sky_hash_text(text)));
}

/* Each key is what a message calls that part. */
static sky_json *make_stamp(const sky_sweep_setup *setup, sky_arena *arena)
{
    const sky_sweep_plan *plan = &setup->plan;
    sky_json *stamp = sky_json_object(arena);
    sky_json_add(stamp, "the version of Skywalker", sky_json_text(arena, SKY_VERSION));
    sky_json_add(stamp, "the number of ticks", sky_json_uint(arena, plan->ticks));
    sky_json *questions = sky_json_add(stamp, "an expression", sky_json_array(arena));
    for (size_t i = 0; i < plan->questions.count; i++)
        sky_json_push(questions,
                      sky_json_text(arena, sky_arena_printf(arena, "%s %s", plan->questions.items[i].setting,
                                                            plan->questions.items[i].expression)));
    sky_json_add(stamp, "the scene", hash_of(arena, setup->pack.scene));
    if (setup->pack.module.size > 0)
        sky_json_add(stamp, "the native module", sky_json_string(arena, setup->pack.module));
    SKY_JSON_EACH(file, setup->pack.files)
        sky_json_add(stamp, file->key, hash_of(arena, sky_json_str(file)));
    return stamp;
}

bool sky_sweep_stamp_write(const sky_sweep_setup *setup, const char *results, sky_error *err)
{
    sky_arena arena = {0};
    sky_buf text = {0};
    const char *path = sky_arena_printf(&arena, "%s" STAMP_ENDING, results);
    sky_json_write_pretty(&text, make_stamp(setup, &arena), 0);
    sky_buf_put(&text, '\n');
    bool ok =
        arena.failed || text.failed ? sky_fail_memory(err) : sky_file_write(path, sky_buf_str(&text), err);
    sky_buf_free(&text);
    sky_arena_free(&arena);
    return ok;
}

/* The key of the first member that `other` lacks or has with another value, or NULL. */
static const char *first_difference(const sky_json *stamp, const sky_json *other)
{
    sky_json_members members = sky_json_members_of(other);
    const sky_json *part = sky_json_first(stamp);
    for (; part; part = part->next) {
        const sky_json *same = sky_json_members_find(&members, sky_json_key(part));
        if (!same || !sky_json_equal(part, same))
            break;
    }
    sky_json_members_free(&members);
    return part ? part->key : NULL;
}

static bool read_stamp(sky_document *file, sky_arena *arena, sky_error *err)
{
    sky_buf text = {0};
    bool ok = sky_file_read(file->path, SKY_JSON_MAX_SIZE, &text, err) && sky_text_decode(&text, err) &&
              sky_document_parse(file, arena, sky_buf_str(&text), err) &&
              (sky_json_is(file->json, SKY_JSON_OBJECT) ||
               sky_fail(err, SKY_ERR_INVALID_JSON, "%s is not a JSON object", file->path));
    sky_buf_free(&text);
    return ok;
}

bool sky_sweep_stamp_check(const sky_sweep_setup *setup, const char *results, sky_error *err)
{
    sky_arena arena = {0};
    sky_document file = {sky_arena_printf(&arena, "%s" STAMP_ENDING, results)};
    const sky_json *now = make_stamp(setup, &arena);
    bool ok = read_stamp(&file, &arena, err);
    if (ok) {
        const char *changed = first_difference(now, file.json);
        changed = changed ? changed : first_difference(file.json, now);
        ok = !changed ||
             sky_fail(err, SKY_ERR_FILE_CHANGED, "%s has changed since its rows were written", changed);
    } else if (err->code != SKY_ERR_OUT_OF_MEMORY) {
        err->code = SKY_ERR_FILE_CHANGED;
        sky_error_prefix(err, "nothing says which sweep it is from: ");
    }
    if (arena.failed)
        ok = sky_fail_memory(err);
    sky_arena_free(&arena);
    return ok;
}
