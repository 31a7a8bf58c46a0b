/* Writing a scene file. Entities pass one by one through a scratch arena, so a save needs little more memory
 * than its text. */
#include "scene/kept.h"
#include "scene/record.h"
#include "scene/scene_file.h"

static sky_id highest_id(const sky_scene *scene)
{
    sky_id highest = 0;
    SKY_SCENE_EACH(entity, scene)
        highest = SKY_MAX(highest, entity->id);
    return highest;
}

/* The top-level keys other than `entities`. */
static sky_json *settings_to_json(sky_arena *arena, const sky_scene *scene)
{
    sky_json *settings = sky_json_object(arena);
    sky_json_add(settings, "format", sky_json_text(arena, SKY_SCENE_FORMAT));
    sky_json_add(settings, "version", sky_json_uint(arena, SKY_SCENE_VERSION));
    sky_json_add(settings, "name", sky_json_string(arena, sky_string_str(scene->name)));
    sky_json_add(settings, "seed", sky_json_uint(arena, scene->seed));
    if (scene->next_id > highest_id(scene) + 1)
        sky_json_add(settings, "nextId", sky_json_uint(arena, scene->next_id));
    sky_json_add(settings, "environment", sky_environment_to_json(arena, scene));
    return sky_kept_append(arena, settings, scene->kept);
}

static void write_settings(sky_buf *text, sky_arena *scratch, const sky_scene *scene)
{
    SKY_JSON_EACH(member, settings_to_json(scratch, scene)) {
        sky_buf_puts(text, "  ");
        sky_json_write_string(text, sky_json_key(member));
        sky_buf_puts(text, ": ");
        sky_json_write_pretty(text, member, 1);
        sky_buf_puts(text, ",\n");
    }
}

static bool check_progress(const sky_buf *text, size_t start, const sky_arena *scratch, sky_error *err)
{
    if (text->failed || scratch->failed)
        return sky_fail_memory(err);
    return text->size - start <= SKY_JSON_MAX_SIZE ||
           sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "the scene's file would be larger than the limit of 1 GiB");
}

static bool write_document(sky_buf *text, sky_arena *scratch, const sky_scene *scene, sky_error *err)
{
    size_t start = text->size;
    sky_buf_puts(text, "{\n");
    write_settings(text, scratch, scene);

    sky_buf_puts(text, "  \"entities\": [");
    SKY_SCENE_EACH(entity, scene) {
        if (!check_progress(text, start, scratch, err))
            return false;
        sky_arena_reset(scratch);
        sky_buf_puts(text, "\n    ");
        sky_json_write_pretty(text, sky_entity_to_json(scratch, scene, entity), 2);
        sky_buf_puts(text, entity->next ? "," : "\n  ");
    }
    sky_buf_puts(text, "]\n}\n");
    return check_progress(text, start, scratch, err);
}

bool sky_scene_save(const sky_scene *scene, sky_buf *text, sky_error *err)
{
    sky_arena scratch = {0};
    bool ok = write_document(text, &scratch, scene, err);
    sky_arena_free(&scratch);
    return ok;
}
