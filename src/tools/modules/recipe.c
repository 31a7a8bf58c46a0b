#include "tools/modules/recipe.h"

#include <dirent.h>
#include <sys/stat.h>

#include "assets/document.h"
#include "base/file.h"
#include "base/hash.h"

enum { DEEPEST_FOLDER = 8, LARGEST_FILE = 256 << 20, LARGEST_MANIFEST = 1 << 20 };

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* The paths in a folder of the project, sorted. */
static sky_json *list_folder(const sky_project *project, const char *folder, sky_arena *arena)
{
    sky_json *paths = sky_json_array(arena);
    struct dirent **entries = NULL;
    int count =
        scandir(sky_arena_printf(arena, "%s/%s", project->root, folder), &entries, is_visible, compare_names);
    for (int i = 0; i < count; i++) {
        sky_json_push(paths,
                      sky_json_text(arena, sky_arena_printf(arena, "%s/%s", folder, entries[i]->d_name)));
        free(entries[i]);
    }
    free(entries);
    return paths;
}

sky_json *sky_recipe_sources(const sky_project *project, sky_arena *arena)
{
    sky_json *sources = sky_json_array(arena);
    SKY_JSON_EACH(path, list_folder(project, SKY_NATIVE_FOLDER, arena)) {
        if (sky_is_cpp_source(sky_json_str(path)) || sky_str_ends_with(sky_json_str(path), sky_str_of(".c")))
            sky_json_push(sources, sky_json_copy(arena, path));
    }
    return sources;
}

static bool hash_file(const char *absolute, sky_str path, sky_hasher *hasher, sky_error *err)
{
    sky_buf bytes = {0};
    bool ok = sky_file_read(absolute, LARGEST_FILE, &bytes, err);
    sky_hash_str(hasher, path);
    sky_hash_str(hasher, sky_buf_str(&bytes));
    sky_buf_free(&bytes);
    return ok;
}

static bool hash_folder(const sky_project *project, const char *folder, int depth, sky_hasher *hasher,
                        sky_arena *arena, sky_error *err)
{
    SKY_JSON_EACH(path, list_folder(project, folder, arena)) {
        const char *absolute = sky_arena_printf(arena, "%s/%s", project->root, path->string);
        struct stat status;
        if (stat(absolute, &status) != 0)
            continue;
        if (S_ISREG(status.st_mode) && !hash_file(absolute, sky_json_str(path), hasher, err))
            return false;
        if (S_ISDIR(status.st_mode) && depth < DEEPEST_FOLDER &&
            !hash_folder(project, path->string, depth + 1, hasher, arena, err))
            return false;
    }
    return true;
}

static bool is_list_of_strings(const sky_json *json)
{
    bool ok = sky_json_is(json, SKY_JSON_ARRAY);
    SKY_JSON_EACH(item, json)
        ok &= sky_json_is(item, SKY_JSON_STRING);
    return ok;
}

static bool take_manifest(sky_recipe *recipe, const sky_json *manifest, sky_error *err)
{
    const sky_json *wrong = sky_json_is(manifest, SKY_JSON_OBJECT) ? NULL : manifest;
    SKY_JSON_EACH(member, wrong ? NULL : manifest) {
        sky_str key = sky_json_key(member);
        if (sky_str_is(key, "name") && sky_json_is(member, SKY_JSON_STRING))
            recipe->name = member->string;
        else if (sky_str_is(key, "flags") && is_list_of_strings(member))
            recipe->flags = member;
        else if (sky_str_is(key, "link") && is_list_of_strings(member))
            recipe->link = member;
        else if (!wrong && !sky_str_is(key, SKY_SCHEMA_KEY))
            wrong = member;
    }
    if (!wrong)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_VALUE, SKY_MODULE_MANIFEST ":%u: '%s' is not understood", wrong->line,
                  wrong == manifest ? sky_json_kind_name(wrong) : wrong->key);
    return sky_hint(err, "the file is an object with any of `name`, a string, and `flags` and `link`, arrays "
                         "of strings");
}

static bool read_manifest(sky_recipe *recipe, const sky_project *project, sky_arena *arena, sky_error *err)
{
    sky_buf text = {0};
    sky_document file = {SKY_MODULE_MANIFEST};
    bool ok = sky_project_read_text(project, sky_str_of(file.path), LARGEST_MANIFEST, &text, err)
                  ? sky_document_parse(&file, arena, sky_buf_str(&text), err) &&
                        take_manifest(recipe, file.json, err)
                  : err->code == SKY_ERR_NOT_FOUND;
    sky_buf_free(&text);
    return ok;
}

bool sky_recipe_read(sky_recipe *recipe, const sky_project *project, sky_arena *arena, sky_error *err)
{
    sky_hasher hasher = {0};
    recipe->name = SKY_NATIVE_FOLDER;
    if (!hash_folder(project, SKY_NATIVE_FOLDER, 0, &hasher, arena, err) ||
        !read_manifest(recipe, project, arena, err))
        return false;
    recipe->hash = sky_hash_finish(&hasher);
    return !arena->failed || sky_fail_memory(err);
}
