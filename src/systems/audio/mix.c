#include "systems/audio/mix.h"

#include "assets/shelf.h"

static bool fail_at(const sky_json *json, const char *what, sky_error *err)
{
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "%s must be %s", json->key ? json->key : "it", what);
    err->line = json->line;
    return false;
}

static bool find_key(const char *const *names, const sky_json *member, size_t *place, sky_error *err)
{
    *place = sky_name_index(names, sky_json_key(member));
    if (*place != SKY_NOT_FOUND)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "there is no \"%s\" here", member->key);
    err->line = member->line;
    return sky_hint_names(names, sky_json_key(member), err);
}

static bool read_number(const sky_json *json, double most, float *number, sky_error *err)
{
    if (json->kind != SKY_JSON_NUMBER)
        return fail_at(json, "a number", err);
    *number = (float)SKY_CLAMP(json->number, 0, most);
    return true;
}

static bool read_bus(sky_mix *mix, const sky_json *json, sky_error *err)
{
    static const char *const keys[] = {"volume", "mute", NULL};
    size_t bus, key;
    if (!find_key(sky_bus_names, json, &bus, err))
        return false;
    if (json->kind != SKY_JSON_OBJECT)
        return read_number(json, SKY_LOUDEST, &mix->volumes[bus], err);
    SKY_JSON_EACH(member, json) {
        if (!find_key(keys, member, &key, err) ||
            (key == 0 && !read_number(member, SKY_LOUDEST, &mix->volumes[bus], err)))
            return false;
        if (key == 1 && member->kind != SKY_JSON_BOOL)
            return fail_at(member, "true or false", err);
        if (key == 1)
            mix->mutes[bus] = member->boolean;
    }
    return true;
}

bool sky_mix_apply(sky_mix *mix, const sky_json *json, sky_error *err)
{
    const sky_json *buses = sky_json_get(json, "buses"), *fade = sky_json_get(json, "musicFade");
    if (json->kind != SKY_JSON_OBJECT || (buses && buses->kind != SKY_JSON_OBJECT))
        return fail_at(buses ? buses : json, "an object", err);
    SKY_JSON_EACH(bus, buses) {
        if (!read_bus(mix, bus, err))
            return false;
    }
    return !fade || read_number(fade, SKY_LONGEST_FADE, &mix->music_fade, err);
}

static bool load(void *made, sky_loading *loading, sky_error *err)
{
    sky_arena arena = {0};
    sky_document file = {loading->path};
    *(sky_mix *)made = SKY_PLAIN_MIX;
    bool ok = sky_document_read(&file, loading->project, &arena, SKY_LARGEST_MIX_FILE, err) &&
              (sky_mix_apply(made, file.json, err) || sky_document_reject(&file, err->line, err));
    sky_arena_free(&arena);
    return ok;
}

bool sky_mix_read(const sky_project *project, sky_mix *mix, sky_error *err)
{
    static const sky_loader loader = {sizeof(sky_mix), SKY_LARGEST_MIX_FILE, load};
    const sky_mix *read = sky_shelf_get(project, &loader, sky_str_of(SKY_MIX_FILE), err);
    *mix = read ? *read : SKY_PLAIN_MIX;
    return read || err->code == SKY_ERR_NOT_FOUND;
}

sky_json *sky_mix_to_json(sky_arena *arena, const sky_mix *mix)
{
    sky_json *json = sky_json_object(arena), *buses = sky_json_add(json, "buses", sky_json_object(arena));
    for (int i = 0; i < SKY_BUSES; i++) {
        sky_json *bus = sky_json_add(buses, sky_bus_names[i], sky_json_object(arena));
        sky_json_add(bus, "volume", sky_json_float(arena, mix->volumes[i]));
        sky_json_add(bus, "mute", sky_json_bool(arena, mix->mutes[i]));
    }
    sky_json_add(json, "musicFade", sky_json_float(arena, mix->music_fade));
    return json;
}
