/* The .meta file beside an asset. */
#include <inttypes.h>
#include <stdio.h>

#include "assets/catalog.h"
#include "assets/document.h"
#include "assets/guids.h"
#include "base/hash.h"

enum { MAX_META_SIZE = 1 << 20 };

sky_guid sky_guid_of_text(const char *text)
{
    sky_guid guid;
    uint64_t high = sky_hash_text(sky_str_of(text));
    snprintf(guid.text, sizeof guid.text, "%016" PRIx64, high);
    uint64_t low = sky_hash_text(sky_str_of(guid.text));
    snprintf(guid.text, sizeof guid.text, "%016" PRIx64 "%016" PRIx64, high, low);
    return guid;
}

bool sky_guid_parse(sky_str text, sky_guid *guid)
{
    sky_guid parsed = {""};
    if (text.size != sizeof parsed.text - 1)
        return false;
    for (size_t i = 0; i < text.size; i++) {
        if (sky_hex_digit(text.data[i]) < 0)
            return false;
        parsed.text[i] = sky_lower(text.data[i]);
    }
    *guid = parsed;
    return true;
}

static bool is_list_of_strings(const sky_json *json)
{
    SKY_JSON_EACH(item, json)
        if (item->kind != SKY_JSON_STRING)
            return false;
    return json->kind == SKY_JSON_ARRAY;
}

static bool reject(const sky_document *file, const sky_json *at, const char *problem, sky_error *err)
{
    sky_error_set(err, SKY_ERR_INVALID_ASSET, "%s", problem);
    return sky_document_reject(file, at->line, err);
}

static bool take_contents(const sky_document *file, sky_meta *meta, sky_error *err)
{
    const sky_json *guid = sky_json_get(file->json, "guid"), *tags = sky_json_get(file->json, "tags");
    const sky_json *description = sky_json_get(file->json, "description");
    if (file->json->kind != SKY_JSON_OBJECT)
        return reject(file, file->json, "a .meta file must hold an object", err);
    if (tags && !is_list_of_strings(tags))
        return reject(file, tags, "tags must be an array of strings", err);
    if (description && description->kind != SKY_JSON_STRING)
        return reject(file, description, "description must be a string", err);
    if (guid && !sky_guid_parse(sky_json_str(guid), &meta->guid))
        return reject(file, guid, "guid must be a string of 32 hex digits", err);
    meta->description = sky_json_str(description).data;
    meta->tags = tags;
    meta->file = file->json;
    return true;
}

bool sky_meta_read(const sky_project *project, sky_arena *arena, const char *path, sky_meta *meta,
                   sky_error *err)
{
    *meta = (sky_meta){sky_guid_of_text(path), ""};
    sky_document file = {sky_arena_printf(arena, "%s" SKY_META_ENDING, path)};
    if (arena->failed)
        return sky_fail_memory(err);
    if (sky_document_read(&file, project, arena, MAX_META_SIZE, err))
        return take_contents(&file, meta, err);
    if (err->code == SKY_ERR_INVALID_JSON || err->code == SKY_ERR_INVALID_ENCODING)
        err->code = SKY_ERR_INVALID_ASSET;
    return err->code == SKY_ERR_NOT_FOUND;
}

bool sky_meta_check(const sky_document *file, sky_error *err)
{
    sky_meta meta;
    return take_contents(file, &meta, err);
}

bool sky_meta_write(sky_project *project, const char *path, const sky_meta *meta, sky_error *err)
{
    sky_arena arena = {0};
    const char *type = sky_asset_type_names[sky_asset_type_of(sky_str_of(path))];
    sky_json *patch = sky_json_object(&arena);
    sky_json_add(patch, "guid", sky_json_text(&arena, meta->guid.text));
    if (type)
        sky_json_add(patch, "type", sky_json_text(&arena, type));
    sky_json_add(patch, "tags", meta->tags ? sky_json_copy(&arena, meta->tags) : sky_json_array(&arena));
    sky_json_add(patch, "description",
                 *meta->description ? sky_json_text(&arena, meta->description) : sky_json_null(&arena));

    const sky_json *json = sky_json_merge(&arena, meta->file, patch);
    const char *meta_path = sky_arena_printf(&arena, "%s" SKY_META_ENDING, path);
    bool ok = arena.failed ? sky_fail_memory(err) : sky_document_write(project, meta_path, json, err);
    sky_arena_free(&arena);
    return ok;
}

bool sky_asset_guid(const sky_project *project, const char *path, sky_guid *guid, sky_error *err)
{
    sky_arena arena = {0};
    sky_meta meta;
    bool ok = sky_meta_read(project, &arena, path, &meta, err) || err->code != SKY_ERR_OUT_OF_MEMORY;
    *guid = meta.guid;
    sky_arena_free(&arena);
    return ok;
}
