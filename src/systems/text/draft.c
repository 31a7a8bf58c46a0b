/* Takes a text through the steps of draft.h. */
#include "systems/text/draft.h"

#include "base/utf8.h"

enum { MOST_FONTS = 32 };

bool sky_draft_complain(sky_draft *draft, const sky_error *fault)
{
    sky_proof *proof = draft->proof;
    if (!proof->fault && (proof->fault = malloc(sizeof *fault)))
        *proof->fault = *fault;
    return proof->fault && fault->code != SKY_ERR_OUT_OF_MEMORY;
}

/* A file's serial, or the hash of why there is none. */
static uint64_t look_up(sky_fonts *fonts, sky_str name, sky_family *family, sky_error *fault)
{
    if (!sky_fonts_find(fonts, name, family, fault))
        return sky_hash_text(sky_str_of(fault->message));
    fault->code = SKY_ERR_NONE;
    return family->file ? family->file->serial : 0;
}

bool sky_font_use_holds(const sky_font_use *use, sky_fonts *fonts)
{
    sky_family family;
    sky_error fault;
    return look_up(fonts, sky_str_of(use->name), &family, &fault) == use->outcome;
}

bool sky_draft_use_font(sky_draft *draft, sky_str name, sky_family *family)
{
    sky_proof *proof = draft->proof;
    sky_error fault;
    size_t place = 0;
    while (place < proof->fonts.count && !sky_str_is(name, proof->fonts.items[place].name))
        place++;
    if (place == MOST_FONTS) {
        sky_error_set(&fault, SKY_ERR_LIMIT_EXCEEDED, "a text names more than %d fonts", MOST_FONTS);
        return sky_draft_complain(draft, &fault);
    }
    const uint64_t outcome = look_up(draft->fonts, name, family, &fault);
    if (fault.code != SKY_ERR_NONE && !sky_draft_complain(draft, &fault))
        return false;
    if (place < proof->fonts.count)
        return true;
    const sky_font_use use = {sky_str_copy(name), outcome};
    if (use.name && sky_array_push(&proof->fonts, use))
        return true;
    free(use.name);
    return false;
}

static bool take_steps(sky_draft *draft, sky_str text)
{
    if (text.size > SKY_TYPESET_MAX_BYTES) {
        sky_error fault;
        sky_error_set(&fault, SKY_ERR_LIMIT_EXCEEDED, "a text is cut after %d bytes", SKY_TYPESET_MAX_BYTES);
        if (!sky_draft_complain(draft, &fault))
            return false;
    }
    if (!sky_draft_read(draft, sky_utf8_truncate(text, SKY_TYPESET_MAX_BYTES)))
        return false;
    sky_draft_find_breaks(draft);
    return sky_draft_classify(draft) && sky_draft_shape(draft) && sky_draft_set_lines(draft);
}

sky_proof *sky_proof_make(sky_fonts *fonts, sky_str text, const sky_text_style *style)
{
    sky_proof *proof = calloc(1, sizeof *proof);
    sky_draft draft = {fonts, sky_fonts_libraries(fonts), *style, proof};
    const bool ok = proof && take_steps(&draft, text);
    sky_array_free(&draft.looks);
    sky_array_free(&draft.letters);
    sky_array_free(&draft.clusters);
    sky_array_free(&draft.glyphs);
    free(draft.codes);
    if (!ok) {
        sky_proof_destroy(proof);
        return NULL;
    }
    proof->block.lines = proof->lines.items;
    proof->block.line_count = proof->lines.count;
    proof->block.glyphs = proof->glyphs.items;
    proof->block.glyph_count = proof->glyphs.count;
    proof->block.stops = proof->stops.items;
    proof->block.stop_count = proof->stops.count;
    proof->block.fault = proof->fault;
    return proof;
}

void sky_proof_destroy(sky_proof *proof)
{
    if (!proof)
        return;
    for (size_t i = 0; i < proof->fonts.count; i++)
        free(proof->fonts.items[i].name);
    sky_array_free(&proof->fonts);
    sky_array_free(&proof->lines);
    sky_array_free(&proof->glyphs);
    sky_array_free(&proof->stops);
    free(proof->fault);
    free(proof);
}
