/* The files that JSON, dialogue and shown text name. */
#include <limits.h>

#include "base/hash.h"
#include "base/utf8.h"
#include "engine/ship/trace.h"
#include "media/rig/anim_file.h"
#include "media/rig/library.h"

static bool is_one_of(sky_str text, const char *const *words)
{
    while (*words && !sky_str_is(text, *words))
        words++;
    return *words;
}

bool sky_looks_like_a_file(sky_str text)
{
    static const char *const endings[] = {".json", ".ttf", ".otf", ".cube", ".r16", ".raw"};
    const sky_asset_reference reference = sky_asset_reference_parse(text);
    for (size_t i = 0; i < SKY_COUNT(endings); i++)
        if (sky_path_has_ending(text, endings[i]))
            return true;
    return reference.scheme.size > 0 || sky_asset_type_of(reference.target) != SKY_ASSET_NONE;
}

/* References */

static bool want_joined(sky_usage *u, const char *before, sky_str middle, const char *after)
{
    return sky_usage_want(
        u, sky_str_of(sky_arena_printf(u->arena, "%s%.*s%s", before, SKY_STR_ARG(middle), after)));
}

/* The model beside a .anim file stands in for one that is missing or foreign. */
static bool want_clips(sky_usage *u, sky_str path)
{
    const sky_str stem = sky_str_slice(path, 0, path.size - strlen(SKY_ANIM_ENDING));
    sky_error unused;
    const bool found = sky_usage_want(u, path);
    return sky_anim_file_get(u->project, path, &unused) || want_joined(u, "", stem, ".glb") ||
           want_joined(u, "", stem, ".gltf") || found;
}

static bool want_reference(sky_usage *u, sky_str text)
{
    sky_str path;
    sky_error unused;
    if (!sky_asset_target(u->project, u->arena, text, &path, &unused))
        return false;
    if (sky_path_has_ending(path, SKY_ANIM_ENDING))
        return want_clips(u, path);
    const char *frame = memrchr(path.data, '#', path.size);
    return sky_usage_want(u, path) ||
           (frame && sky_usage_want(u, sky_str_slice(path, 0, (size_t)(frame - path.data))));
}

/* Looks at no disk unless there is such a scene, since every string comes by here. */
static bool want_scene(sky_usage *u, sky_str name)
{
    name = sky_asset_reference_parse(name).target;
    const char *ending = sky_asset_type_of(name) == SKY_ASSET_SCENE ? "" : ".sky.json";
    if (memchr(name.data, '/', name.size))
        return want_joined(u, "", name, ending) || want_joined(u, "scenes/", name, ending);
    const sky_str inside = sky_str_of(sky_arena_printf(u->arena, "scenes/%.*s%s", SKY_STR_ARG(name), ending));
    const sky_str outside = sky_str_slice(inside, SKY_MIN(strlen("scenes/"), inside.size), inside.size);
    return (sky_index_get(&u->scenes, sky_hash_text(outside) | 1) && sky_usage_want(u, outside)) ||
           (sky_index_get(&u->scenes, sky_hash_text(inside) | 1) && sky_usage_want(u, inside));
}

void sky_usage_read_string(sky_usage *u, sky_str text)
{
    if (text.size == 0 || !sky_usage_is_new(u, &u->tried, text))
        return;
    sky_usage_read_prose(u, text);
    if (text.size >= PATH_MAX)
        return;
    const bool is_file = sky_looks_like_a_file(text);
    const bool found = ((is_file || memchr(text.data, '.', text.size)) && want_reference(u, text));
    const bool is_sentence = memchr(text.data, ' ', text.size) && !memchr(text.data, '/', text.size);
    if (!want_scene(u, text) && !found && is_file && !is_sentence && text.data[0] != '.')
        sky_warn(u->warnings, sky_usage_place(u), "the project has no file \"%.*s\"", SKY_STR_ARG(text));
}

/* Prose */

static void note_characters(sky_usage *u, sky_str text)
{
    for (size_t at = 0, size; at < text.size; at += SKY_MAX(size, 1)) {
        size = sky_utf8_sequence(sky_str_slice(text, at, text.size));
        if (size < 2)
            continue;
        uint32_t code = (unsigned char)text.data[at] & (0x7fU >> size);
        for (size_t i = 1; i < size; i++)
            code = code << 6 | ((unsigned char)text.data[at + i] & 0x3fU);
        if (!sky_index_get(&u->seen_characters, code))
            u->arena->failed |=
                !sky_index_put(&u->seen_characters, code, u) || !sky_array_push(&u->characters, code);
    }
}

/* Takes off `rest` all up to the next `mark`, and gives what stands between that and one of `stops`. */
static bool next_between(sky_str *rest, const char *mark, const char *stops, sky_str *found)
{
    const size_t at = sky_str_find(*rest, sky_str_of(mark), 0);
    if (at == SKY_NOT_FOUND)
        return false;
    size_t start = at + strlen(mark), end = start;
    while (end < rest->size && !strchr(stops, rest->data[end]))
        end++;
    *found = sky_str_slice(*rest, start, end);
    *rest = sky_str_slice(*rest, SKY_MIN(end + 1, rest->size), rest->size);
    return true;
}

static void add_name(sky_usage *u, sky_names *names, sky_str name)
{
    for (size_t i = 0; i < names->count; i++)
        if (sky_str_is(name, names->items[i]))
            return;
    u->arena->failed |= !sky_array_push(names, sky_arena_text(u->arena, name));
}

void sky_usage_read_prose(sky_usage *u, sky_str text)
{
    note_characters(u, text);
    sky_str found;
    for (sky_str rest = text; next_between(&rest, "<font=", ">", &found);) {
        const bool is_quoted = found.size > 1 && strchr("\"'", found.data[0]);
        want_reference(u, is_quoted ? sky_str_slice(found, 1, found.size - 1) : found);
    }
    for (sky_str rest = text; next_between(&rest, "#portrait:", " \t\r\n", &found);)
        add_name(u, &u->portraits, found);
}

void sky_usage_add_portrait_folder(sky_usage *u, sky_str folder)
{
    add_name(u, &u->portrait_folders, folder);
}

void sky_usage_want_portraits(sky_usage *u)
{
    sky_usage_add_portrait_folder(u, sky_str_of("portraits"));
    u->file = "a #portrait tag";
    u->line = 0;
    for (size_t i = 0; i < u->portraits.count; i++) {
        const char *name = u->portraits.items[i];
        const bool has_ending = sky_asset_type_of(sky_str_of(name)) == SKY_ASSET_TEXTURE || strchr(name, '#');
        for (size_t j = 0; j < u->portrait_folders.count; j++) {
            const char *folder = u->portrait_folders.items[j];
            want_reference(u, sky_str_of(sky_arena_printf(u->arena, "%s%s%s%s", folder, *folder ? "/" : "",
                                                          name, has_ending ? "" : ".png")));
        }
    }
}

/* A command's arguments reach a script, which may take one for a path or a scene. */
static void read_command(sky_usage *u, sky_str command)
{
    for (bool is_quoted = false; command.size > 0; is_quoted = !is_quoted) {
        sky_str piece = sky_str_split(&command, "\"");
        while (!is_quoted && piece.size > 0)
            sky_usage_read_string(u, sky_str_split(&piece, " "));
        sky_usage_read_string(u, piece);
    }
}

static void read_dialogue_line(sky_usage *u, sky_str line)
{
    sky_usage_read_prose(u, line);
    sky_str found;
    for (sky_str rest = line; next_between(&rest, "<<", ">", &found);)
        read_command(u, found);
    for (sky_str rest = line; next_between(&rest, "#", " \t\r\n", &found);) {
        if (!sky_str_is(sky_str_split(&found, ":"), "portrait"))
            sky_usage_read_string(u, found);
    }
}

void sky_usage_read_dialogue(sky_usage *u, sky_str text)
{
    for (u->line = 1; text.size > 0; u->line++)
        read_dialogue_line(u, sky_str_split(&text, "\n"));
}

/* JSON */

/* An atlas and a tileset name their images from their own folder. */
static bool want_neighbor(sky_usage *u, sky_str name)
{
    const char *slash = strrchr(u->file, '/');
    const int folder_size = slash ? (int)(slash + 1 - u->file) : 0;
    return sky_usage_want(
        u, sky_str_of(sky_arena_printf(u->arena, "%.*s%.*s", folder_size, u->file, SKY_STR_ARG(name))));
}

/* A link to a prefab goes by its guid when the file has moved. */
static bool want_linked(sky_usage *u, const sky_json *link, sky_str source)
{
    const sky_str guid = sky_json_str(sky_json_get(link, "guid"));
    sky_error unused;
    const char *path = guid.size ? sky_asset_follow(u->project, u->arena, guid, source, &unused) : NULL;
    return path && sky_usage_want(u, sky_str_of(path));
}

/* A `source` is a prefab's path, a behavior or a dialogue. */
static void read_source(sky_usage *u, const sky_json *owner, sky_str text)
{
    if (want_linked(u, owner, text))
        return;
    if (!memchr(text.data, '\n', text.size))
        sky_usage_read_string(u, text);
    if (!sky_usage_is_new(u, &u->sources, text))
        return;
    const bool is_dialogue = sky_str_find(text, sky_str_of("\n==="), 0) != SKY_NOT_FOUND;
    if (is_dialogue || !sky_usage_read_script(u, text, true))
        for (sky_str rest = text; rest.size > 0;)
            read_dialogue_line(u, sky_str_split(&rest, "\n"));
}

static void read_value(sky_usage *u, const sky_json *owner, const sky_json *json, bool is_var)
{
    static const char *const labels[] = {"name", "tags", "description", "intent", "format", NULL};
    static const char *const lettered[] = {"text", "ui", "ui_canvas", "dialogue", NULL};
    static const char *const images[] = {"image", "normalMap", NULL};
    const sky_str key = sky_json_is(owner, SKY_JSON_OBJECT) ? sky_json_key(json) : sky_str_of("");
    const sky_str text = sky_json_str(json);
    u->line = json->line;
    u->shows_text |= json->kind == SKY_JSON_OBJECT && is_one_of(key, lettered);
    if (!is_var && is_one_of(key, labels) && json->kind != SKY_JSON_OBJECT) {
        sky_usage_read_prose(u, text);
    } else if (json->kind != SKY_JSON_STRING) {
        SKY_JSON_EACH(item, json)
            read_value(u, json, item, is_var || sky_str_is(key, "vars") || sky_str_is(key, "params"));
    } else if (sky_str_is(key, "source")) {
        read_source(u, owner, text);
    } else if (sky_str_is(key, "guid") && !sky_json_get(owner, "source")) {
        want_linked(u, owner, sky_str_of(""));
    } else if (sky_str_is(key, "portraits")) {
        sky_usage_add_portrait_folder(u, text);
    } else if (!is_one_of(key, images) || !owner || owner->key ||
               sky_asset_type_of(sky_str_of(u->file)) != SKY_ASSET_NONE || !want_neighbor(u, text)) {
        sky_usage_read_string(u, text);
    }
}

void sky_usage_read_json(sky_usage *u, const sky_json *json)
{
    if (json)
        read_value(u, NULL, json, false);
}
