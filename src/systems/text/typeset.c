/* The blocks that were set lately. */
#include "systems/text/typeset.h"

#include "base/index.h"
#include "systems/text/draft.h"

enum { GENERATION_BYTES = 8 << 20 };

/* Proofs by the hash of their text and style. When the young ones weigh too much the old ones are dropped,
 * and the young grow old. An old one that is asked for becomes young again. */
typedef struct cache {
    sky_index young, old;
    size_t young_bytes;
    sky_fonts *fonts;
    sky_error fault;        /* why there are no fonts */
    sky_text_block nothing; /* what any text comes to then */
} cache;

static const sky_text_line no_line;
static const sky_text_stop no_stop;

#define EMPTY_BLOCK(why) \
    { \
        .lines = &no_line, .line_count = 1, .fault = (why), .stops = &no_stop, .stop_count = 1 \
    }

static void drop_generation(sky_index *proofs)
{
    for (size_t i = 0; i < proofs->capacity; i++) {
        if (proofs->entries[i].key)
            sky_proof_destroy(proofs->entries[i].value);
    }
    sky_index_free(proofs);
}

static void drop_all(void *made)
{
    cache *c = made;
    drop_generation(&c->young);
    drop_generation(&c->old);
    c->young_bytes = 0;
}

static size_t weigh(const sky_proof *proof)
{
    return sizeof *proof + proof->lines.capacity * sizeof(sky_text_line) +
           proof->glyphs.capacity * sizeof(sky_set_glyph) + proof->stops.capacity * sizeof(sky_text_stop) +
           (proof->fault ? sizeof(sky_error) : 0);
}

/* Destroys the proof when it fails. */
static bool keep(cache *c, uint64_t key, sky_proof *proof)
{
    if (c->young_bytes > GENERATION_BYTES) {
        drop_generation(&c->old);
        c->old = c->young;
        c->young = (sky_index){0};
        c->young_bytes = 0;
    }
    c->young_bytes += weigh(proof);
    if (sky_index_put(&c->young, key, proof))
        return true;
    sky_proof_destroy(proof);
    return false;
}

/* A proof points at the project's fonts, so it must not outlive one. */
static bool is_fresh(const cache *c, const sky_proof *proof)
{
    for (size_t i = 0; i < proof->fonts.count; i++) {
        if (!sky_font_use_holds(&proof->fonts.items[i], c->fonts))
            return false;
    }
    return true;
}

static float in_range(float number, float low, float high)
{
    return isnan(number) ? low : SKY_CLAMP(number, low, high);
}

static sky_text_style made_safe(sky_text_style style)
{
    style.font = style.font.size ? style.font : sky_str_of("");
    style.size = in_range(style.size, 0, 1e6f);
    style.letter_spacing = isnan(style.letter_spacing) ? 0 : in_range(style.letter_spacing, -1, 100);
    style.line_spacing = style.line_spacing > 0 ? in_range(style.line_spacing, 0, 100) : 1;
    style.wrap_width = in_range(style.wrap_width, 0, 1e12f);
    return style;
}

static uint64_t key_of(sky_str text, const sky_text_style *style)
{
    const sky_str read = sky_str_slice(text, 0, SKY_MIN(text.size, SKY_TYPESET_MAX_BYTES + 1));
    const struct {
        uint64_t texts[2];
        float lengths[4];
        uint32_t choices[4];
    } parts = {
        {sky_hash_text(read), sky_hash_text(style->font)},
        {style->size, style->letter_spacing, style->line_spacing, style->wrap_width},
        {style->align, style->letter_case, style->bold + 2 * style->italic, style->rich},
    };
    return sky_hash_text((sky_str){(const char *)&parts, sizeof parts}) | 1;
}

static sky_proof *recall_or_make(cache *c, sky_str text, const sky_text_style *style)
{
    const uint64_t key = key_of(text, style);
    sky_proof *young = sky_index_get(&c->young, key), *proof = young ? young : sky_index_get(&c->old, key);
    const bool is_usable = proof && is_fresh(c, proof);
    if (young && is_usable)
        return young;
    if (proof)
        sky_index_remove(young ? &c->young : &c->old, key);
    if (!is_usable) {
        sky_proof_destroy(proof);
        proof = sky_proof_make(c->fonts, text, style);
    }
    return proof && keep(c, key, proof) ? proof : NULL;
}

const sky_text_block *sky_typeset(const sky_project *project, sky_str text, const sky_text_style *style)
{
    static const sky_loader locker = {sizeof(cache), .free = drop_all, .trim = drop_all};
    static const sky_error no_memory = {SKY_ERR_OUT_OF_MEMORY, .message = "out of memory"};
    static const sky_error no_project = {SKY_ERR_UNSUPPORTED, .message = "text needs a project"};
    static const sky_text_block without_memory = EMPTY_BLOCK(&no_memory);
    static const sky_text_block without_project = EMPTY_BLOCK(&no_project);

    cache *c = project ? sky_shelf_locker(project, &locker) : NULL;
    if (!c)
        return project ? &without_memory : &without_project;
    if (!c->fonts && c->fault.code != SKY_ERR_UNSUPPORTED)
        c->fonts = sky_fonts_of(project, &c->fault);
    if (!c->fonts) {
        c->nothing = (sky_text_block)EMPTY_BLOCK(&c->fault);
        return &c->nothing;
    }
    const sky_text_style safe = made_safe(*style);
    const sky_proof *proof = recall_or_make(c, text.size ? text : sky_str_of(""), &safe);
    return proof ? &proof->block : &without_memory;
}
