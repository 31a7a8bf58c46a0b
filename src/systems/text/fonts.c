#include "systems/text/fonts.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "base/suggest.h"
#include "systems/text/font_files.h"

enum { BOLD = 1, ITALIC = 2, STYLES = 4, BUILT_IN = 3, LARGEST_FILE = 128 << 20 };

/* In the order in which they stand in for each other. EB Garamond's own bold has no accented letters. */
static const struct installed {
    const char *files[STYLES]; /* without their endings */
    const char *names[2], *package;
} installed[] = {
    {{"Inter-Regular", "Inter-Bold", "Inter-Italic", "Inter-BoldItalic"}, {"sans", "Inter"}, "fonts-inter"},
    {{"EBGaramond12-Regular", NULL, "EBGaramond12-Italic"}, {"serif", "EB Garamond"}, "fonts-ebgaramond"},
    {{"JetBrainsMono-Regular", "JetBrainsMono-Bold", "JetBrainsMono-Italic", "JetBrainsMono-BoldItalic"},
     {"mono", "JetBrains Mono"},
     "fonts-jetbrains-mono"},
    {{"DejaVuSans", "DejaVuSans-Bold"}},
    {{"NotoSans-Regular", "NotoSans-Bold"}},
    {{"NotoSansCJK-Regular", "NotoSansCJK-Bold"}},
    {{"NotoSansArabic-Regular"}},
    {{"NotoSansHebrew-Regular"}},
    {{"NotoSansDevanagari-Regular"}},
    {{"NotoSansBengali-Regular"}},
    {{"NotoSansTamil-Regular"}},
    {{"NotoSansThai-Regular"}},
    {{"NotoSansSymbols-Regular"}},
    {{"NotoSansSymbols2-Regular"}},
    {{"DroidSansFallbackFull"}},
};

struct sky_fonts {
    const sky_project *project; /* NULL until the libraries are loaded */
    sky_type_libraries lib;
    sky_font opened[SKY_COUNT(installed)][STYLES];
    bool sought[SKY_COUNT(installed)][STYLES];
};

/* The machine's fonts */

static bool find_shipped(const char *bundle, const char *file, char path[PATH_MAX])
{
    static const char *const endings[] = {"otf", "ttf", "ttc"};
    for (size_t i = 0; bundle && i < SKY_COUNT(endings); i++)
        if (snprintf(path, PATH_MAX, "%s/fonts/%s.%s", bundle, file, endings[i]) < PATH_MAX &&
            access(path, R_OK) == 0)
            return true;
    return false;
}

static bool find_file(const sky_fonts *fonts, const char *file, char path[PATH_MAX])
{
    if (find_shipped(fonts->project->bundle, file, path))
        return true;
    const char *folder = getenv("SKYWALKER_FONTS");
    snprintf(path, PATH_MAX, "%s/{*/*/,*/,}%s.{otf,ttf,ttc}",
             folder && *folder ? folder : "{/usr/share,/usr/local/share,~/.local/share}/fonts", file);
    glob_t found = {0};
    const bool is_found = glob(path, GLOB_BRACE | GLOB_TILDE, NULL, &found) == 0;
    if (is_found)
        snprintf(path, PATH_MAX, "%s", found.gl_pathv[0]);
    globfree(&found);
    return is_found;
}

static void seek(sky_fonts *fonts, const char *file, sky_font *font)
{
    char path[PATH_MAX];
    if (find_file(fonts, file, path) &&
        !sky_font_open(font, &fonts->lib, fonts->lib.hb_blob_create_from_file(path),
                       sky_shelf_serial(fonts->project)))
        sky_font_close(font);
}

/* NULL when the machine lacks it. */
static const sky_font *installed_font(sky_fonts *fonts, int family, int style)
{
    sky_font *font = &fonts->opened[family][style];
    if (!fonts->sought[family][style] && installed[family].files[style])
        seek(fonts, installed[family].files[style], font);
    fonts->sought[family][style] = true;
    return font->shaper ? font : NULL;
}

static bool fail_uninstalled(int family, sky_error *err)
{
    sky_error_set(err, SKY_ERR_NOT_FOUND, "the font %s is not installed", installed[family].names[1]);
    return sky_hint(err, "on Debian or Ubuntu: sudo apt install %s", installed[family].package);
}

/* The collection */

static void close_all(void *made)
{
    sky_fonts *fonts = made;
    for (size_t family = 0; family < SKY_COUNT(installed); family++) {
        for (int style = 0; style < STYLES; style++)
            sky_font_close(&fonts->opened[family][style]);
    }
}

static const sky_loader collection = {sizeof(sky_fonts), .free = close_all};

sky_fonts *sky_fonts_of(const sky_project *project, sky_error *err)
{
    sky_fonts *fonts = sky_shelf_locker(project, &collection);
    if (!fonts) {
        (void)sky_fail_memory(err);
        return NULL;
    }
    if (!fonts->project && !sky_type_libraries_load(&fonts->lib, err))
        return NULL;
    fonts->project = project;
    return fonts;
}

const sky_type_libraries *sky_fonts_libraries(const sky_fonts *fonts)
{
    return &fonts->lib;
}

/* Finding a family */

static bool load_file(void *made, sky_loading *loading, sky_error *err)
{
    const sky_type_libraries *lib = &((sky_fonts *)sky_shelf_locker(loading->project, &collection))->lib;
    const sky_str bytes = loading->bytes;
    if (!sky_font_check(bytes, loading->path, err))
        return false;
    hb_blob_t *blob =
        lib->hb_blob_create(bytes.data, (unsigned)bytes.size, HB_MEMORY_MODE_DUPLICATE, NULL, NULL);
    return sky_font_open(made, lib, blob, loading->serial) ||
           sky_fail(err, SKY_ERR_INVALID_ASSET, "%s is a damaged font", loading->path);
}

static void unload_file(void *made)
{
    sky_font_close(made);
}

bool sky_fonts_find(sky_fonts *fonts, sky_str name, sky_family *family, sky_error *err)
{
    static const sky_loader loader = {sizeof(sky_font), LARGEST_FILE, load_file, unload_file};
    *family = (sky_family){0};
    sky_suggestion nearest = sky_suggest_start(name, 2);
    for (int i = 0; i < BUILT_IN * 2; i++) {
        const sky_str known = sky_str_of(installed[i / 2].names[i % 2]);
        if (name.size == 0 || sky_str_equal_ignoring_case(name, known)) {
            family->built_in = i / 2;
            return installed_font(fonts, i / 2, 0) || fail_uninstalled(i / 2, err);
        }
        sky_suggest_offer(&nearest, known);
    }
    family->file = sky_shelf_get(fonts->project, &loader, name, err);
    const bool is_no_path =
        !family->file && err->code == SKY_ERR_NOT_FOUND && !memchr(name.data, '.', name.size);
    if (is_no_path && !sky_suggest_hint(&nearest, err))
        sky_error_hint(err, "a font is sans, serif, mono, or a .ttf or .otf file of the project");
    return family->file;
}

/* Choosing a face */

static bool has_all(const sky_font *font, const uint32_t *codes, size_t count)
{
    hb_codepoint_t glyph;
    while (font && count > 0 && font->lib->hb_font_get_nominal_glyph(font->shaper, codes[count - 1], &glyph))
        count--;
    return font && count == 0;
}

/* Tries the wanted style, and then each that is a part of it. */
static sky_face choose_installed(sky_fonts *fonts, int family, int wanted, const uint32_t *codes,
                                 size_t count)
{
    for (int style = wanted; style >= 0; style--) {
        const sky_font *font = style & ~wanted ? NULL : installed_font(fonts, family, style);
        if (has_all(font, codes, count))
            return (sky_face){font, wanted & ~style & BOLD, wanted & ~style & ITALIC};
    }
    return (sky_face){0};
}

sky_face sky_fonts_choose(sky_fonts *fonts, sky_family family, bool bold, bool italic, const uint32_t *codes,
                          size_t count)
{
    if (has_all(family.file, codes, count))
        return (sky_face){family.file, bold, italic};
    const int style = (bold ? BOLD : 0) | (italic ? ITALIC : 0);
    sky_face face = choose_installed(fonts, family.built_in, style, codes, count);
    for (int other = 0; !face.font && other < (int)SKY_COUNT(installed); other++)
        face = choose_installed(fonts, other, style, codes, count);
    return face;
}

/* Shipping */

static bool is_chosen(sky_fonts *fonts, int family, int style, const uint32_t *codes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (sky_fonts_choose(fonts, (sky_family){0}, style & BOLD, style & ITALIC, &codes[i], 1).font ==
            &fonts->opened[family][style])
            return true;
    return false;
}

bool sky_fonts_list_files(const sky_project *project, const uint32_t *codes, size_t count,
                          void (*take)(void *context, const char *path), void *context, sky_error *err)
{
    sky_fonts *fonts = sky_fonts_of(project, err);
    if (!fonts)
        return false;
    if (!installed_font(fonts, 0, 0))
        return fail_uninstalled(0, err);
    for (int family = 0; family < (int)SKY_COUNT(installed); family++) {
        for (int style = 0; style < STYLES; style++) {
            const char *file = installed[family].files[style];
            char path[PATH_MAX];
            if (file && (family < BUILT_IN || is_chosen(fonts, family, style, codes, count)) &&
                find_file(fonts, file, path))
                take(context, path);
        }
    }
    return true;
}
