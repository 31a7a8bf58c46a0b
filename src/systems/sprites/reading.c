#include "systems/sprites/reading.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>

#include "assets/catalog.h"
#include "base/number.h"
#include "base/text.h"
#include "sim/sources.h"

bool sky_fail_wanting(const sky_json *culprit, const char *what, const char *wanted, sky_error *err)
{
    if (culprit->key)
        sky_error_set(err, SKY_ERR_INVALID_VALUE, "\"%s\" must be %s", culprit->key, wanted);
    else
        sky_error_set(err, SKY_ERR_INVALID_VALUE, "%s must be %s", what, wanted);
    err->line = culprit->line;
    return false;
}

const sky_json *sky_member_given(const sky_json *object, const char *key)
{
    const sky_json *member = sky_json_is(object, SKY_JSON_OBJECT) ? sky_json_get(object, key) : NULL;
    return sky_json_is(member, SKY_JSON_NULL) ? NULL : member;
}

bool sky_member_bool(const sky_json *object, const char *key, bool *value, sky_error *err)
{
    const sky_json *member = sky_member_given(object, key);
    if (sky_json_is(member, SKY_JSON_BOOL))
        *value = member->boolean;
    else if (member)
        return sky_fail_wanting(member, key, "true or false", err);
    return true;
}

bool sky_member_text(const sky_json *object, const char *key, const char **value, sky_error *err)
{
    const sky_json *member = sky_member_given(object, key);
    if (sky_json_is(member, SKY_JSON_STRING))
        *value = member->string;
    else if (member)
        return sky_fail_wanting(member, key, "a string", err);
    return true;
}

static bool is_float(const sky_json *json)
{
    return sky_json_is(json, SKY_JSON_NUMBER) && fabs(json->number) <= FLT_MAX;
}

bool sky_member_float(const sky_json *object, const char *key, float *value, sky_error *err)
{
    const sky_json *member = sky_member_given(object, key);
    if (is_float(member))
        *value = (float)member->number;
    else if (member)
        return sky_fail_wanting(member, key, "a number", err);
    return true;
}

bool sky_member_floats(const sky_json *object, const char *key, float *values, size_t count, sky_error *err)
{
    const sky_json *member = sky_member_given(object, key);
    size_t read = 0;
    if (sky_json_is(member, SKY_JSON_ARRAY) && member->size == count) {
        for (const sky_json *item = member->first; is_float(item); item = item->next)
            values[read++] = (float)item->number;
    }
    if (!member || read == count)
        return true;
    char wanted[48];
    snprintf(wanted, sizeof wanted, "an array of %zu numbers", count);
    return sky_fail_wanting(member, key, wanted, err);
}

bool sky_member_int(const sky_json *object, const char *key, int32_t least, int32_t *value, sky_error *err)
{
    const sky_json *member = sky_member_given(object, key);
    if (!member)
        return true;
    if (sky_json_is(member, SKY_JSON_NUMBER) && member->number >= least && member->number <= INT32_MAX) {
        *value = (int32_t)member->number;
        return true;
    }
    char wanted[64];
    snprintf(wanted, sizeof wanted, "a whole number from %" PRId32 " to %" PRId32, least, INT32_MAX);
    return sky_fail_wanting(member, key, wanted, err);
}

bool sky_member_object(const sky_json *object, const char *key, const sky_json **value, sky_error *err)
{
    const sky_json *member = sky_member_given(object, key);
    if (sky_json_is(member, SKY_JSON_OBJECT))
        *value = member;
    else if (member)
        return sky_fail_wanting(member, key, "an object", err);
    return true;
}

bool sky_member_color(const sky_json *object, const char *key, sky_color *value, sky_error *err)
{
    const sky_json *member = sky_member_given(object, key);
    if (!member || sky_color_parse(sky_json_str(member), value))
        return true;
    float channels[4] = {[3] = 1};
    if (!sky_member_floats(object, key, channels, member->size == 3 ? 3 : 4, err))
        return sky_fail_wanting(member, key, "a color, like \"#ff8000\" or [1, 0.5, 0]", err);
    *value = (sky_color){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

bool sky_member_choice(const sky_json *object, const char *key, const char *const *names, int32_t *value,
                       sky_error *err)
{
    const char *name = "";
    if (!sky_member_text(object, key, &name, err))
        return false;
    const size_t place = sky_name_index(names, sky_str_of(name));
    if (place != SKY_NOT_FOUND)
        *value = (int32_t)place;
    if (place != SKY_NOT_FOUND || !name[0])
        return true;
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "\"%s\" cannot be \"%s\"", key, name);
    err->line = sky_json_get(object, key)->line;
    return sky_hint_names(names, sky_str_of(name), err);
}

bool sky_json_to_uint32(const sky_json *json, uint32_t *value)
{
    uint64_t wide;
    if (!sky_json_is(json, SKY_JSON_NUMBER) || !sky_json_to_uint64(json, &wide) || wide > UINT32_MAX)
        return false;
    *value = (uint32_t)wide;
    return true;
}

bool sky_span_parse(sky_str text, sky_span *span)
{
    const bool is_range = memchr(text.data, '-', text.size);
    const sky_str first_text = sky_str_trim(sky_str_split(&text, "-"));
    uint64_t first, last;
    if (!sky_parse_uint64(first_text, &first) ||
        !sky_parse_uint64(is_range ? sky_str_trim(text) : first_text, &last) ||
        SKY_MAX(first, last) > UINT32_MAX)
        return false;
    *span = (sky_span){(uint32_t)first, (uint32_t)last};
    return true;
}

/* Files */

static bool check_format(const sky_format *format, const sky_json *json, sky_error *err)
{
    const char *name = format->name;
    if (!sky_json_is(json, SKY_JSON_OBJECT))
        return sky_fail_wanting(json, "the file", "an object", err);
    if (!sky_member_text(json, "format", &name, err))
        return false;
    return strcmp(name, format->name) == 0 ||
           sky_fail_wanting(sky_json_get(json, "format"), "format", format->name, err);
}

bool sky_format_read(const sky_format *format, void *made, sky_arena *arena, const char *path, sky_str bytes,
                     sky_error *err)
{
    sky_document file = {path};
    sky_buf text = {0};
    sky_buf_append(&text, bytes);
    bool ok = text.failed ? sky_fail_memory(err)
                          : sky_text_decode(&text, err) || sky_document_reject(&file, err->line, err);
    ok = ok && sky_document_parse(&file, arena, sky_buf_str(&text), err);
    sky_buf_free(&text);
    if (ok && !(check_format(format, file.json, err) && format->read(made, &file, arena, err)))
        ok = sky_document_reject(&file, err->line ? err->line : file.json->line, err);
    return arena->failed ? sky_fail_memory(err) : ok;
}

bool sky_member_path(const sky_document *file, const char *key, sky_arena *arena, const char **path,
                     sky_error *err)
{
    const char *name = "", *slash = strrchr(file->path, '/');
    if (!sky_member_text(file->json, key, &name, err))
        return false;
    const bool is_relative = slash && sky_asset_reference_parse(sky_str_of(name)).scheme.size == 0;
    const int folder_size = is_relative ? (int)(slash + 1 - file->path) : 0;
    *path = name[0] ? sky_arena_printf(arena, "%.*s%s", folder_size, file->path, name) : NULL;
    return true;
}

const sky_edition *sky_edition_named(sky_sim *sim, sky_str reference, sky_error *err)
{
    const sky_asset_reference pieces = sky_asset_reference_parse(reference);
    const sky_project *project = sky_sim_scene(sim)->project;
    sky_arena arena = {0};
    sky_str path = pieces.target;
    const bool is_named =
        !pieces.is_guid || !project || sky_asset_target(project, &arena, reference, &path, err);
    const sky_edition *edition = is_named ? sky_sources_edition(sim, path) : NULL;
    sky_arena_free(&arena);
    if (is_named && !edition)
        (void)sky_fail_memory(err);
    else if (edition && !edition->text)
        *err = edition->problem;
    return edition && edition->text ? edition : NULL;
}
