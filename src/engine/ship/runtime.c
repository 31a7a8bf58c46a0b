/* The libraries and fonts that travel with a game. */
#include <dlfcn.h>
#include <fnmatch.h>
#include <link.h>

#include "base/file.h"
#include "engine/ship/bundle.h"
#include "engine/ship/elf.h"
#include "systems/text/font_files.h"

/* These belong to the machine's kernel, drivers and servers, or are loaded by its drivers, which an older
 * copy would break. Every desktop has them. */
static const char *const of_the_host[] = {
    "ld-linux*",     "libc.so*",       "libm.so*",      "libdl.so*",      "libpthread.so*", "librt.so*",
    "libresolv.so*", "libutil.so*",    "libmvec.so*",   "libgcc_s.so*",   "libstdc++.so*",  "libz.so*",
    "libexpat.so*",  "libffi.so*",     "libzstd.so*",   "libEGL*",        "libGL*",         "libOpenGL.so*",
    "libvulkan.so*", "libdrm*",        "libgbm.so*",    "libX11*",        "libxcb*",        "libXext.so*",
    "libXfixes.so*", "libXi.so*",      "libXrandr.so*", "libXrender.so*", "libXcursor.so*", "libwayland-*",
    "libxkbcommon*", "libasound.so*",  "libpulse*",     "libpipewire-*",  "libjack.so*",    "libdbus-1.so*",
    "libudev.so*",   "libsystemd.so*",
};

static bool is_of_the_host(const char *name)
{
    for (size_t i = 0; i < SKY_COUNT(of_the_host); i++)
        if (fnmatch(of_the_host[i], name, 0) == 0)
            return true;
    return false;
}

static void note_host_library(sky_bundle *bundle, const char *name)
{
    SKY_JSON_EACH(known, bundle->host_libraries)
        if (strcmp(known->string, name) == 0)
            return;
    sky_json_push(bundle->host_libraries, sky_json_text(bundle->arena, name));
}

/* The dynamic loader knows best which file a name stands for. */
static const char *find_library(const char *name, sky_arena *arena, sky_error *err)
{
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    const struct link_map *map = NULL;
    const bool found = library && dlinfo(library, RTLD_DI_LINKMAP, &map) == 0;
    const char *path = found ? sky_arena_text(arena, sky_str_of(map->l_name)) : NULL;
    if (!found) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "the game needs %s: %s", name, dlerror());
        sky_error_hint(err, "install it on this machine, from which it is copied");
    }
    if (library)
        dlclose(library);
    return path;
}

static bool add_library(sky_bundle *bundle, const char *name, sky_error *err);

static bool add_needs_of(sky_bundle *bundle, const char *path, sky_error *err)
{
    sky_buf bytes = {0};
    bool ok = sky_file_read(path, INT32_MAX, &bytes, err);
    const sky_json *needed = ok ? sky_elf_needed(sky_buf_str(&bytes), bundle->arena) : NULL;
    sky_buf_free(&bytes);
    ok = ok && (needed || sky_fail(err, SKY_ERR_INVALID_ASSET, "%s is no program or library", path));
    SKY_JSON_EACH(name, needed)
        ok = ok && add_library(bundle, name->string, err);
    return ok;
}

static bool add_library(sky_bundle *bundle, const char *name, sky_error *err)
{
    if (is_of_the_host(name)) {
        note_host_library(bundle, name);
        return true;
    }
    if (sky_json_get(bundle->libraries, name))
        return true;
    if (strchr(name, '/')) {
        sky_error_set(err, SKY_ERR_UNSUPPORTED, "%s is linked by its path, which other machines lack", name);
        return sky_hint(err, "build it with -Wl,-soname,NAME");
    }
    const char *path = find_library(name, bundle->arena, err);
    if (!path)
        return false;
    sky_json_add(bundle->libraries, name, sky_json_text(bundle->arena, path));
    sky_bundle_add(bundle,
                   (sky_bundle_entry){sky_arena_printf(bundle->arena, "lib/%s", name), .source = path});
    return bundle->arena->failed ? sky_fail_memory(err) : add_needs_of(bundle, path, err);
}

static bool add_pair(sky_bundle *bundle, const char *first, const char *second, sky_error *err)
{
    return add_library(bundle, first, err) && add_library(bundle, second, err);
}

/* Fonts */

static void add_font(void *context, const char *path)
{
    sky_bundle *bundle = context;
    const char *kept = sky_arena_text(bundle->arena, sky_str_of(path)), *slash = strrchr(kept, '/');
    if (!slash)
        return;
    sky_json_add(bundle->fonts, slash + 1, sky_json_text(bundle->arena, kept));
    sky_bundle_add(bundle,
                   (sky_bundle_entry){sky_arena_printf(bundle->arena, "fonts%s", slash), .source = kept});
}

bool sky_bundle_add_runtime(sky_bundle *bundle, const sky_usage *usage, sky_error *err)
{
    bundle->libraries = sky_json_object(bundle->arena);
    bundle->fonts = sky_json_object(bundle->arena);
    bundle->host_libraries = sky_json_array(bundle->arena);
    const char *programs[2] = {0}; /* the player and a native module; adding a library moves the entries */
    for (size_t i = 0; i < bundle->entries.count; i++)
        if (bundle->entries.items[i].is_built_here)
            programs[programs[0] != NULL] = bundle->entries.items[i].source;

    bool ok = add_pair(bundle, "libEGL.so.1", "libOpenGL.so.0", err);
    for (size_t i = 0; i < SKY_COUNT(programs) && programs[i]; i++)
        ok = ok && add_needs_of(bundle, programs[i], err);
    if (sky_usage_has_type(usage, SKY_ASSET_MESH))
        ok = ok && add_pair(bundle, SKY_ASSIMP, SKY_MESHOPTIMIZER, err);
    if (sky_usage_has_type(usage, SKY_ASSET_AUDIO))
        ok = ok && add_pair(bundle, "libopenal.so.1", "libsndfile.so.1", err);
    if (usage->shows_text)
        ok = ok && add_pair(bundle, "libharfbuzz.so.0", "libfribidi.so.0", err) &&
             sky_fonts_list_files(usage->project, usage->characters.items, usage->characters.count, add_font,
                                  bundle, err);
    return ok;
}
