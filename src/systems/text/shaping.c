/* From letters to glyphs, a run at a time. Fonts answer in their own whole units, so sizes scale exactly. */
#include "systems/text/draft.h"

enum { SPACES_IN_A_TAB = 4 };

/* A change of color does not end a run, so that it moves nothing. */
static bool share_a_run(const sky_draft *draft, const sky_letter *a, const sky_letter *b)
{
    return b->continues ||
           (a->code != '\n' && b->code != '\n' && a->level == b->level && a->script == b->script &&
            a->face.font == b->face.font && a->face.thickened == b->face.thickened &&
            a->face.slanted == b->face.slanted && sky_look_of(draft, a)->size == sky_look_of(draft, b)->size);
}

/* Leaves the buffer's clusters in the order of the text, and the glyphs of each from left to right. */
static bool shape_run(const sky_draft *draft, hb_buffer_t *buffer, size_t first, size_t end)
{
    static const hb_feature_t without_ligatures[] = {
        {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        {HB_TAG('c', 'l', 'i', 'g'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
    };
    const sky_type_libraries *lib = draft->lib;
    const sky_letter *letter = &draft->letters.items[first];
    lib->hb_buffer_clear_contents(buffer);
    lib->hb_buffer_add_utf32(buffer, draft->codes, (int)draft->letters.count, (unsigned)first,
                             (int)(end - first));
    lib->hb_buffer_set_direction(buffer, letter->level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    lib->hb_buffer_set_script(buffer, letter->script);
    if (!lib->hb_buffer_allocation_successful(buffer))
        return false;
    lib->hb_shape(letter->face.font->shaper, buffer, without_ligatures,
                  draft->style.letter_spacing != 0 ? SKY_COUNT(without_ligatures) : 0);
    if (letter->level % 2)
        lib->hb_buffer_reverse_clusters(buffer);
    return true;
}

static bool add_cluster(sky_draft *draft, const hb_glyph_info_t *glyphs, const hb_glyph_position_t *places,
                        uint32_t count)
{
    const sky_letter *letter = &draft->letters.items[glyphs->cluster];
    const sky_look *look = sky_look_of(draft, letter);
    const double unit = (double)look->size / letter->face.font->units_per_em;
    const double margin = letter->face.thickened ? SKY_THICKENING * look->size : 0;
    sky_cluster cluster = {glyphs->cluster, (uint32_t)draft->glyphs.count,
                           sky_is_blank(letter->code) ? 0 : count};
    int64_t pen = 0;
    for (uint32_t i = 0; i < count; pen += places[i++].x_advance) {
        const sky_set_glyph glyph = {
            letter->face.font,
            glyphs[i].codepoint,
            letter->face.thickened,
            letter->face.slanted,
            look->size,
            .x = (float)(margin + (double)(pen + places[i].x_offset) * unit),
            .drop = (float)(-unit * places[i].y_offset),
        };
        if (i < cluster.glyph_count && !sky_array_push(&draft->glyphs, glyph))
            return false;
    }
    if (pen > 0) {
        const double width = (double)pen * unit * (letter->code == '\t' ? SPACES_IN_A_TAB : 1) + 2 * margin;
        const bool is_joined = letter->script == HB_SCRIPT_ARABIC;
        cluster.spacing = is_joined ? 0 : (float)SKY_MAX(draft->style.letter_spacing * look->size, -width);
        cluster.advance = width + cluster.spacing;
    }
    return sky_array_push(&draft->clusters, cluster);
}

static bool add_run(sky_draft *draft, hb_buffer_t *buffer, size_t first, size_t end)
{
    const sky_letter *letter = &draft->letters.items[first];
    if (letter->code == '\n' || !letter->face.font)
        return sky_array_push(&draft->clusters, (sky_cluster){(uint32_t)first});
    if (!shape_run(draft, buffer, first, end))
        return false;

    unsigned count;
    const hb_glyph_position_t *places = draft->lib->hb_buffer_get_glyph_positions(buffer, &count);
    const hb_glyph_info_t *glyphs = draft->lib->hb_buffer_get_glyph_infos(buffer, &count);
    for (unsigned from = 0, to = 1; places && to <= count; to++) {
        if (to < count && glyphs[to].cluster <= glyphs[from].cluster)
            continue;
        if (!add_cluster(draft, glyphs + from, places + from, to - from))
            return false;
        from = to;
    }
    return true;
}

bool sky_draft_shape(sky_draft *draft)
{
    const sky_letter *letters = draft->letters.items;
    hb_buffer_t *buffer = draft->lib->hb_buffer_create();
    bool ok = true;
    for (size_t first = 0, end = 1; ok && end <= draft->letters.count; end++) {
        if (end < draft->letters.count && share_a_run(draft, &letters[first], &letters[end]))
            continue;
        ok = add_run(draft, buffer, first, end);
        first = end;
    }
    draft->lib->hb_buffer_destroy(buffer);
    return ok;
}
