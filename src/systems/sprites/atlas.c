#include "systems/sprites/atlas.h"

#include "assets/catalog.h"
#include "base/hash.h"
#include "base/number.h"
#include "base/suggest.h"
#include "systems/sprites/reading.h"

static uint64_t key_of(sky_str name)
{
    return sky_hash_text(name) | 1;
}

static bool read_frame(sky_atlas_frame *frame, const sky_json *json, sky_error *err)
{
    float rect[4] = {0};
    if (!sky_member_floats(json, "rect", rect, 4, err))
        return false;
    if (rect[0] < 0 || rect[1] < 0 || rect[2] <= 0 || rect[3] <= 0)
        return sky_fail_wanting(json, "a frame", "like {\"rect\": [x, y, width, height]}, and not empty",
                                err);
    *frame = (sky_atlas_frame){sky_json_key(json), {rect[0], rect[1], rect[2], rect[3]}};
    if (!sky_member_floats(json, "offset", frame->offset, 2, err) ||
        !sky_member_floats(json, "source", frame->source, 2, err))
        return false;
    for (int i = 0; i < 2; i++)
        frame->source[i] = frame->source[i] > 0 ? frame->source[i] : rect[2 + i];
    return true;
}

static bool read_atlas(void *made, const sky_document *file, sky_arena *arena, sky_error *err)
{
    sky_sprite_atlas *atlas = made;
    const sky_json *frames = NULL;
    if (!sky_member_path(file, "image", arena, &atlas->image, err) ||
        !sky_member_path(file, "normalMap", arena, &atlas->normal_map, err) ||
        !sky_member_object(file->json, "frames", &frames, err))
        return false;
    if (!atlas->image || !frames || frames->size == 0)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "an atlas needs an \"image\" and some \"frames\"");

    atlas->path = sky_arena_text(arena, sky_str_of(file->path));
    atlas->frames = sky_arena_array(arena, sky_atlas_frame, frames->size);
    if (!atlas->frames)
        return sky_fail_memory(err);
    SKY_JSON_EACH(json, frames) {
        sky_atlas_frame *frame = &atlas->frames[atlas->count++];
        if (!read_frame(frame, json, err))
            return false;
        if (!sky_index_put(&atlas->by_name, key_of(frame->name), frame))
            return sky_fail_memory(err);
    }
    return true;
}

bool sky_names_atlas(sky_str reference)
{
    return sky_path_has_ending(reference, ".json");
}

bool sky_sprite_atlas_read(sky_sprite_atlas *atlas, const char *path, sky_str bytes, sky_error *err)
{
    static const sky_format format = {"skywalker.atlas", read_atlas};
    return sky_format_read(&format, atlas, &atlas->arena, path, bytes, err);
}

void sky_sprite_atlas_free(sky_sprite_atlas *atlas)
{
    sky_index_free(&atlas->by_name);
    sky_arena_free(&atlas->arena);
}

static bool load(void *made, sky_loading *loading, sky_error *err)
{
    return sky_sprite_atlas_read(made, loading->path, loading->bytes, err);
}

static void unload(void *made)
{
    sky_sprite_atlas_free(made);
}

const sky_sprite_atlas *sky_sprite_atlas_get(const sky_project *project, sky_str reference, sky_error *err)
{
    static const sky_loader loader = {sizeof(sky_sprite_atlas), SKY_LARGEST_2D_FILE, load, unload};
    return sky_shelf_get(project, &loader, reference, err);
}

static const sky_atlas_frame *find_frame(const sky_sprite_atlas *atlas, sky_str name, sky_error *err)
{
    const sky_atlas_frame *named = sky_index_get(&atlas->by_name, key_of(name));
    if (named && sky_str_equal(named->name, name))
        return named;
    uint64_t index = 0;
    if (name.size == 0 || (sky_parse_uint64(name, &index) && index < atlas->count))
        return &atlas->frames[index];

    sky_error_set(err, SKY_ERR_NOT_FOUND, "%s has no frame \"%.*s\"", atlas->path, SKY_STR_ARG(name));
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; i < atlas->count; i++)
        sky_suggest_offer(&suggestion, atlas->frames[i].name);
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "use a name such as \"%.*s\", or an index below %zu",
                       SKY_STR_ARG(atlas->frames[0].name), atlas->count);
    return NULL;
}

/* Cutouts */

sky_cutout sky_cutout_of(const sky_texture *texture, sky_area area)
{
    return (sky_cutout){texture, area, .whole_width = area.width, .whole_height = area.height};
}

sky_vec4 sky_cutout_uv(const sky_cutout *cutout)
{
    const sky_area area = cutout->area;
    const float width = (float)cutout->texture->width, height = (float)cutout->texture->height;
    return (sky_vec4){area.x / width, area.y / height, (area.x + area.width) / width,
                      (area.y + area.height) / height};
}

bool sky_cutout_from_atlas(const sky_project *project, sky_str reference, sky_str name, sky_cutout *cutout,
                           sky_error *err)
{
    const sky_sprite_atlas *atlas = sky_sprite_atlas_get(project, reference, err);
    const sky_atlas_frame *frame = atlas ? find_frame(atlas, name, err) : NULL;
    const sky_texture *texture = frame ? sky_texture_get(project, sky_str_of(atlas->image), err) : NULL;
    if (texture)
        *cutout = (sky_cutout){texture,          frame->area,      frame->offset[0], frame->offset[1],
                               frame->source[0], frame->source[1], atlas->normal_map};
    return texture;
}

bool sky_cutout_find(const sky_project *project, sky_str reference, sky_cutout *cutout, sky_error *err)
{
    sky_str name = reference;
    const sky_str file = sky_str_split(&name, "#");
    if (sky_names_atlas(file))
        return sky_cutout_from_atlas(project, file, name, cutout, err);
    const sky_texture *texture = sky_texture_get(project, reference, err);
    if (texture)
        *cutout = sky_cutout_of(texture, (sky_area){0, 0, (float)texture->width, (float)texture->height});
    return texture;
}
