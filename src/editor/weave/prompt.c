#include "editor/weave/prompt.h"

#include "base/utf8.h"
#include "editor/weave/review.h"

enum { MOST_ENTITIES = 60, MOST_MEMBER_BYTES = 2000, MOST_ENTITY_BYTES = 12000 };

static void put_job(sky_buf *out)
{
    sky_buf_printf(
        out,
        "You are the gameplay programmer of a game. You write one behavior, in the language Wander, from a "
        "designer's intent. You cannot call tools or ask questions.\n\n"
        "Turn the intent into a few rules that can be checked, one sentence each. Write the code, with a "
        "`test` "
        "block for each rule that would fail if the rule were broken. Make a `param` of each number that a "
        "designer would tune. Keep what the current code does well, and the names of its params.\n\n"
        "Each test runs in a sandbox that holds a copy of this entity alone, with its components and vars "
        "and "
        "without its other behaviors. So a test spawns stand-ins for whatever else it needs, and the code "
        "copes with not finding an entity. A test may take %d seconds of game time.\n\n"
        "Reply with exactly two fenced blocks, the spec and then the whole code:\n\n"
        "```json\n"
        "{\"summary\": \"One sentence.\", \"rules\": [{\"text\": \"A rule.\", \"tests\": [\"its test's "
        "name\"]}]}\n"
        "```\n\n"
        "```wander\n"
        "-- the behavior and its tests\n"
        "```\n\n"
        "The code is compiled and tested, and you are told what fails. Mend the cause, and do not weaken a "
        "test that is right.\n",
        SKY_WEAVE_TEST_SECONDS);
}

/* From the JSON, because a result's text comes in pages. Without a topic it is the guide. */
static bool put_reference(sky_buf *out, const sky_errand *errand, const char *topic, sky_error *err)
{
    sky_arena arena = {0};
    sky_json *args = sky_json_object(&arena);
    sky_json_add(args, "topic", sky_json_text(&arena, topic));
    sky_result result;
    bool ok = sky_errand_call(errand, "wander_reference", args, &arena, &result, err);
    sky_buf_printf(out, "\n# Wander: %s\n\n", *topic ? topic : "guide");
    sky_buf_append(out, sky_json_str(sky_json_get(result.json, "text")));
    SKY_JSON_EACH(entry, sky_json_get(result.json, "entries")) {
        sky_str signature = sky_json_str(sky_json_get(entry, "signature"));
        sky_buf_printf(out, "%s%s%s\n", signature.data, signature.size ? " -- " : "",
                       sky_json_str(sky_json_get(entry, "doc")).data);
    }
    sky_result_free(&result);
    sky_arena_free(&arena);
    return ok;
}

bool sky_put_weave_instructions(sky_buf *out, const sky_errand *errand, sky_error *err)
{
    static const char *const topics[] = {"", "tests", "triggers", "builtins"};
    put_job(out);
    for (size_t i = 0; i < SKY_COUNT(topics); i++)
        if (!put_reference(out, errand, topics[i], err))
            return false;
    return !out->failed || sky_fail_memory(err);
}

/* Drops what `out` has beyond `limit` bytes after `start`. */
static void cut(sky_buf *out, size_t start, size_t limit)
{
    if (out->size - start <= limit)
        return;
    sky_buf_truncate(out, sky_utf8_truncate(sky_buf_str(out), start + limit).size);
    sky_buf_puts(out, " [cut]");
}

/* A line each, so that one long value does not crowd out the rest. */
static void put_member(sky_buf *out, const char *owner, const sky_json *member)
{
    size_t start = out->size;
    sky_buf_printf(out, "%s%s: ", owner, member->key);
    sky_json_write(out, member);
    cut(out, start, MOST_MEMBER_BYTES);
    sky_buf_put(out, '\n');
}

static void put_entity(sky_buf *out, const sky_errand *errand, sky_json *record)
{
    sky_json *behaviors = sky_json_remove(record, sky_str_of("behaviors"));
    const sky_json *components = sky_json_remove(record, sky_str_of("components"));
    size_t start = out->size;
    SKY_JSON_EACH(member, record)
        put_member(out, "", member);
    SKY_JSON_EACH(component, components)
        put_member(out, "component ", component);
    SKY_JSON_EACH(behavior, behaviors) {
        if (sky_str_equal(sky_json_str(sky_json_get(behavior, "name")), errand->name))
            continue;
        size_t line = out->size;
        sky_buf_puts(out, "another behavior: ");
        sky_json_write(out, behavior);
        cut(out, line, MOST_MEMBER_BYTES);
        sky_buf_put(out, '\n');
    }
    cut(out, start, MOST_ENTITY_BYTES);
}

bool sky_put_weave_task(sky_buf *out, const sky_errand *errand, sky_str source, sky_error *err)
{
    sky_arena arena = {0};
    sky_json *of_scene = sky_json_object(&arena), *of_entity = sky_json_object(&arena);
    sky_json_add(of_scene, "max_entities", sky_json_uint(&arena, MOST_ENTITIES));
    sky_json_add(of_entity, "entity", sky_json_uint(&arena, errand->entity));
    sky_result scene = {0}, entity = {0};
    bool ok = sky_errand_call(errand, "entity_get", of_entity, &arena, &entity, err) &&
              sky_errand_call(errand, "scene_overview", of_scene, &arena, &scene, err);
    if (ok) {
        sky_buf_printf(out, "# The scene\n\n%s\n\n# The entity\n\n", scene.text);
        put_entity(out, errand, entity.json);
        if (sky_str_trim(source).size > 0)
            sky_buf_printf(out, "\n# The current code\n\n```wander\n%.*s\n```\n", SKY_STR_ARG(source));
        sky_buf_printf(out, "\n# The intent of the behavior \"%s\"\n\n%s\n", errand->name.data,
                       errand->intent.data);
    }
    sky_result_free(&scene);
    sky_result_free(&entity);
    sky_arena_free(&arena);
    return ok && (!out->failed || sky_fail_memory(err));
}
