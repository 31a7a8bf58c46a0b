/* Any bytes as a JSON file. What parses is written, in both layouts, as text that parses to the same. */
#include "base/text.h"
#include "fuzz/harness.h"

static void check_writing(sky_arena *arena, const sky_json *json)
{
    sky_buf compact = {0}, pretty = {0}, again = {0};
    sky_error err;
    sky_json_write(&compact, json);
    sky_json_write_pretty(&pretty, json, 0);
    const sky_json *from_compact = sky_json_parse(arena, sky_buf_str(&compact), &err);
    require_ok(from_compact, &err);
    require(sky_json_equal(from_compact, json));
    const sky_json *from_pretty = sky_json_parse(arena, sky_buf_str(&pretty), &err);
    require_ok(from_pretty, &err);
    sky_json_write(&again, sky_json_copy(arena, from_pretty));
    require_same("the pretty layout", sky_buf_str(&again), sky_buf_str(&compact));
    require(sky_json_merge(arena, json, from_compact));
    sky_buf_free(&compact);
    sky_buf_free(&pretty);
    sky_buf_free(&again);
}

static void run(sky_str input)
{
    sky_arena arena = {0};
    sky_buf text = {0};
    sky_error err;
    const sky_json *strict = sky_json_parse(&arena, input, &err), *lenient = NULL;
    sky_buf_append(&text, input);
    if (sky_text_decode(&text, &err))
        lenient = sky_json_parse_source(&arena, &(sky_json_source){sky_buf_str(&text), true}, &err);
    require(lenient || (err.line > 0 && *err.message));
    require(!strict || (lenient && sky_json_equal(strict, lenient)));
    if (lenient)
        check_writing(&arena, lenient);
    sky_buf_free(&text);
    sky_arena_free(&arena);
}

static void write_seeds(seeds *out)
{
    each_file(out, "{examples/*,examples/*/*,tests/*/*}/*.json", add_seed);
    each_block(out, "json", add_seed);
    add_seed(out, TEXT("\xff\xfe[\0\"\0\x3d\xd8\x00\xde\"\0]\0"));
}

const harness json_harness = {"json", MUTATE_BYTES, write_seeds, run};
