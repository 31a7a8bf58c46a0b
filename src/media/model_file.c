#include "media/model_file.h"

#include "assets/catalog.h"
#include "base/suggest.h"
#include "media/import/import.h"

enum { LARGEST_FILE = 1 << 30 };

static bool load(void *made, sky_loading *loading, sky_error *err)
{
    sky_model_file *file = made;
    if (!sky_import_model(file, loading, err))
        return false;
    const sky_clip_library *library = file->library.skeleton.count > 0 ? &file->library : NULL;
    file->library.skeleton.serial = loading->serial;
    file->alone = sky_arena_array(&file->arena, sky_model, file->part_count + 1);
    if (!file->alone)
        return sky_fail_memory(err);
    for (size_t i = 0; i < file->texture_count; i++)
        file->textures[i].serial = sky_shelf_serial(loading->project);
    for (size_t i = 0; i < file->part_count; i++) {
        file->parts[i].serial = sky_shelf_serial(loading->project);
        file->alone[i] = sky_model_of_parts(&file->parts[i], 1);
        file->alone[i].flaw = file->flaws[0];
        file->alone[i].library = library;
    }
    if (file->part_count > 0)
        file->whole = sky_model_of_parts(file->parts, file->part_count);
    file->whole.library = library;
    file->whole.flaw = file->flaws[0];
    return true;
}

static void unload(void *made)
{
    sky_arena_free(&((sky_model_file *)made)->arena);
}

const sky_model_file *sky_model_file_get(const sky_project *project, sky_str reference, sky_error *err)
{
    static const sky_loader loader = {sizeof(sky_model_file), LARGEST_FILE, load, unload};
    sky_asset_reference pieces = sky_asset_reference_parse(reference);
    sky_str file =
        pieces.is_guid ? sky_str_slice(reference, 0, reference.size - pieces.part.size) : pieces.target;
    return sky_shelf_get(project, &loader, file, err);
}

/* Parts */

static size_t number_in(sky_str text)
{
    size_t number = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (!sky_is_digit(text.data[i]) || number > SKY_MODEL_MAX_PARTS)
            return SKY_NOT_FOUND;
        number = 10 * number + (size_t)(text.data[i] - '0');
    }
    return number;
}

static const sky_model *find_part(const sky_model_file *file, sky_str path, sky_str name, sky_error *err)
{
    for (size_t i = 0; i < file->part_count; i++)
        if (sky_str_is(name, file->parts[i].name))
            return &file->alone[i];
    if (number_in(name) < file->part_count)
        return &file->alone[number_in(name)];

    sky_error_set(err, SKY_ERR_NOT_FOUND, "%.*s has no part \"%.*s\"", SKY_STR_ARG(path), SKY_STR_ARG(name));
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; i < file->part_count; i++)
        sky_suggest_offer(&suggestion, sky_str_of(file->parts[i].name));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "there is a part for each material, and asset_info lists them");
    return NULL;
}

static sky_str after_mark(sky_str part)
{
    return sky_str_slice(part, SKY_MIN(part.size, 1), part.size);
}

const sky_model *sky_model_file_part(const sky_project *project, sky_str reference, sky_error *err)
{
    const sky_model_file *file = sky_model_file_get(project, reference, err);
    if (!file)
        return NULL;
    sky_asset_reference pieces = sky_asset_reference_parse(reference);
    if (file->part_count == 0) {
        sky_error_set(err, SKY_ERR_INVALID_ASSET, "%.*s has clips, but no triangles to draw",
                      SKY_STR_ARG(pieces.target));
        sky_error_hint(err, "name it as an animator's library");
        return NULL;
    }
    sky_str name = after_mark(pieces.part);
    return name.size > 0 ? find_part(file, pieces.target, name, err) : &file->whole;
}

/* Images */

const sky_texture *sky_model_file_image(const sky_project *project, sky_str reference, sky_error *err)
{
    const sky_model_file *file = sky_model_file_get(project, reference, err);
    if (!file)
        return NULL;
    sky_asset_reference pieces = sky_asset_reference_parse(reference);
    sky_str name = after_mark(pieces.part);
    const char *dot = memrchr(name.data, '.', name.size);
    size_t length = dot ? (size_t)(dot - name.data) : name.size;
    const sky_model *part = find_part(file, pieces.target, sky_str_slice(name, 0, length), err);
    if (!part)
        return NULL;
    for (int map = 0; part->parts->surface && map < SKY_MODEL_MAP_COUNT; map++) {
        const sky_texture *image = sky_model_surface_map(part->parts->surface, map);
        if (image && sky_str_is(after_mark(sky_str_slice(name, length, name.size)), sky_model_map_names[map]))
            return image;
    }
    sky_error_set(err, SKY_ERR_NOT_FOUND, "%.*s has no image \"%.*s\"", SKY_STR_ARG(pieces.target),
                  SKY_STR_ARG(name));
    sky_error_hint(err, "an image in a model is FILE#PART.texture, .normalMap, .ormMap or .emissiveMap");
    return NULL;
}
