#include "systems/sprites/palette.h"

#include <math.h>

#include "assets/catalog.h"
#include "systems/sprites/reading.h"

typedef struct texel {
    uint8_t r, g, b, a;
} texel;

typedef struct recolored {
    sky_texture texture;
    uint64_t original; /* its serial */
} recolored;

typedef struct palette {
    sky_arena arena;
    sky_index swaps;   /* from an old color to its new texel */
    sky_index *copies; /* by the hash of the texture's name; it grows while the palette lies on the shelf */
} palette;

static uint64_t key_of(texel t)
{
    return (uint64_t)t.r << 24 | (uint64_t)t.g << 16 | (uint64_t)t.b << 8 | 1;
}

static bool add_swap(palette *p, texel from, texel to, sky_error *err)
{
    texel *kept = sky_arena_copy(&p->arena, &to, sizeof to);
    return (kept && sky_index_put(&p->swaps, key_of(from), kept)) || sky_fail_memory(err);
}

static bool parse_texel(sky_str text, texel *t)
{
    sky_color c;
    if (!sky_color_parse(text, &c))
        return false;
    *t = (texel){(uint8_t)lroundf(c.r * 255), (uint8_t)lroundf(c.g * 255), (uint8_t)lroundf(c.b * 255),
                 (uint8_t)lroundf(c.a * 255)};
    return true;
}

static bool read_swaps(void *made, const sky_document *file, sky_arena *arena, sky_error *err)
{
    (void)arena;
    const sky_json *swaps = NULL;
    if (!sky_member_object(file->json, "swap", &swaps, err))
        return false;
    SKY_JSON_EACH(swap, swaps) {
        texel from, to;
        if (!parse_texel(sky_json_key(swap), &from) || !parse_texel(sky_json_str(swap), &to))
            return sky_fail_wanting(swap, "", "a hex color, and have another as its value", err);
        if (!add_swap(made, from, to, err))
            return false;
    }
    return swaps ||
           sky_fail(err, SKY_ERR_INVALID_VALUE, "a palette is like {\"swap\": {\"#102030\": \"#ffffff\"}}");
}

static bool read_rows(palette *p, const sky_loading *loading, sky_error *err)
{
    sky_texture image = {0};
    bool ok = sky_texture_decode(&image, loading->bytes, loading->path, err);
    if (ok && (image.height != 2 || image.format != SKY_TEXELS_RGBA))
        ok = sky_fail(err, SKY_ERR_INVALID_ASSET,
                      "%s is no palette, which has two rows: old colors above new", loading->path);
    const texel *texels = image.texels;
    for (int x = 0; ok && x < image.width; x++)
        ok = texels[x].a == 0 || add_swap(p, texels[x], texels[image.width + x], err);
    sky_texture_free(&image);
    return ok;
}

static bool load(void *made, sky_loading *loading, sky_error *err)
{
    static const sky_format format = {"skywalker.palette", read_swaps};
    palette *p = made;
    if (!(p->copies = sky_arena_new(&p->arena, sky_index)))
        return sky_fail_memory(err);
    return sky_path_has_ending(sky_str_of(loading->path), ".json")
               ? sky_format_read(&format, p, &p->arena, loading->path, loading->bytes, err)
               : read_rows(p, loading, err);
}

static void unload(void *made)
{
    palette *p = made;
    for (size_t i = 0; p->copies && i < p->copies->capacity; i++) {
        recolored *copy = p->copies->entries[i].key ? p->copies->entries[i].value : NULL;
        if (copy)
            sky_texture_free(&copy->texture);
        free(copy);
    }
    if (p->copies)
        sky_index_free(p->copies);
    sky_index_free(&p->swaps);
    sky_arena_free(&p->arena);
}

static bool recolor(recolored *copy, const palette *p, const sky_texture *texture, uint64_t serial)
{
    const size_t count = (size_t)texture->width * (size_t)texture->height;
    const texel *from = texture->texels;
    texel *to = malloc(count * sizeof *to);
    if (!to)
        return false;
    sky_texture_free(&copy->texture);
    *copy = (recolored){{texture->width, texture->height, SKY_TEXELS_RGBA, to, .serial = serial},
                        texture->serial};
    for (size_t i = 0; i < count; i++) {
        const texel *swap = from[i].a ? sky_index_get(&p->swaps, key_of(from[i])) : NULL;
        to[i] = swap ? (texel){swap->r, swap->g, swap->b, (uint8_t)(swap->a * from[i].a / 255)} : from[i];
        copy->texture.has_alpha |= to[i].a < UINT8_MAX;
    }
    return true;
}

const sky_texture *sky_palette_apply(const sky_project *project, sky_str reference,
                                     const sky_texture *texture, sky_str name, sky_error *err)
{
    static const sky_loader loader = {sizeof(palette), SKY_LARGEST_2D_FILE, load, unload};
    const palette *p = sky_shelf_get(project, &loader, reference, err);
    if (!p || texture->format != SKY_TEXELS_RGBA)
        return p ? texture : NULL;
    const uint64_t key = sky_hash_text(name) | 1;
    recolored *copy = sky_index_get(p->copies, key);
    if (!copy && sky_index_reserve(p->copies, p->copies->count + 1) && (copy = calloc(1, sizeof *copy)))
        sky_index_put(p->copies, key, copy);
    if (copy && (copy->original == texture->serial || recolor(copy, p, texture, sky_shelf_serial(project))))
        return &copy->texture;
    (void)sky_fail_memory(err);
    return NULL;
}
