/* What letters must have in common to be shaped together: a direction, a script and a face. */
#include "systems/text/draft.h"

enum { FIRST_RIGHT_TO_LEFT = 0x590, LONGEST_CHARACTER = 8 };

/* Directions */

/* Of the paragraph from `first` to its newline. */
static bool find_levels(sky_draft *draft, size_t first, size_t newline)
{
    const size_t count = newline - first;
    const uint32_t *codes = draft->codes + first;
    FriBidiCharType *types = calloc(count, sizeof *types);
    FriBidiBracketType *brackets = calloc(count, sizeof *brackets);
    FriBidiLevel *levels = calloc(count, sizeof *levels);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    bool ok = types && brackets && levels;
    if (ok) {
        draft->lib->bidi.fribidi_get_bidi_types(codes, (int)count, types);
        draft->lib->bidi.fribidi_get_bracket_types(codes, (int)count, types, brackets);
        ok = draft->lib->bidi.fribidi_get_par_embedding_levels_ex(types, brackets, (int)count, &direction,
                                                                  levels);
    }
    for (size_t i = 0; ok && i < count; i++)
        draft->letters.items[first + i].level = levels[i];
    draft->letters.items[newline].level = FRIBIDI_IS_RTL(direction) ? 1 : 0;
    free(types);
    free(brackets);
    free(levels);
    return ok;
}

static bool find_directions(sky_draft *draft)
{
    bool may_turn = false;
    for (size_t first = 0, i = 0; i < draft->letters.count; i++) {
        may_turn |= draft->codes[i] >= FIRST_RIGHT_TO_LEFT;
        if (draft->codes[i] != '\n')
            continue;
        if (may_turn && !find_levels(draft, first, i))
            return false;
        first = i + 1;
        may_turn = false;
    }
    return true;
}

/* Digits, spaces and marks take the script of the letters before them, or at the start of those after. */
static void find_scripts(sky_draft *draft)
{
    hb_unicode_funcs_t *unicode = draft->lib->hb_unicode_funcs_get_default();
    sky_letter *letters = draft->letters.items;
    hb_script_t latest = HB_SCRIPT_INVALID;
    for (size_t i = 0; i < draft->letters.count; i++) {
        const hb_script_t own = draft->lib->hb_unicode_script(unicode, letters[i].code);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN)
            latest = own;
        letters[i].script = latest;
    }
    latest = HB_SCRIPT_LATIN;
    for (size_t i = draft->letters.count; i-- > 0;)
        latest = letters[i].script = letters[i].script == HB_SCRIPT_INVALID ? latest : letters[i].script;
}

/* Faces */

/* HarfBuzz needs no glyph for spaces, joiners, marks of direction and variation selectors. */
static bool needs_glyph(const sky_type_libraries *lib, uint32_t code)
{
    const hb_unicode_general_category_t category =
        lib->hb_unicode_general_category(lib->hb_unicode_funcs_get_default(), code);
    return code > ' ' && category != HB_UNICODE_GENERAL_CATEGORY_FORMAT &&
           category != HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR && (code < 0xfe00 || code > 0xfe0f);
}

static bool complain_of(sky_draft *draft, uint32_t code)
{
    if (draft->proof->fault)
        return true;
    sky_error fault;
    sky_error_set(&fault, SKY_ERR_NOT_FOUND, "no font has the character U+%04X", code);
    sky_error_hint(&fault,
                   "put a font that has it in the project and name its file, or install the Noto fonts");
    return sky_draft_complain(draft, &fault);
}

/* One face for a whole character: at best one that has its accents too, and at worst one that shows a box. */
static bool find_face(sky_draft *draft, sky_letter *letters, size_t count)
{
    uint32_t codes[LONGEST_CHARACTER];
    size_t needed = 0;
    for (size_t i = 0; i < count && needed < LONGEST_CHARACTER; i++) {
        if (needs_glyph(draft->lib, letters[i].code))
            codes[needed++] = letters[i].code;
    }
    const sky_look *look = sky_look_of(draft, letters);
    sky_face face = sky_fonts_choose(draft->fonts, look->family, look->bold, look->italic, codes, needed);
    if (!face.font && needed > 1)
        face = sky_fonts_choose(draft->fonts, look->family, look->bold, look->italic, codes, 1);
    for (size_t i = 0; i < count; i++)
        letters[i].face = face.font ? face : sky_look_face(draft, look);
    return face.font || needed == 0 || complain_of(draft, codes[0]);
}

bool sky_draft_classify(sky_draft *draft)
{
    const size_t count = draft->letters.count;
    sky_letter *letters = draft->letters.items;
    draft->codes = calloc(count, sizeof *draft->codes);
    if (!draft->codes)
        return false;
    for (size_t first = 0, i = 0; i < count; i++) {
        draft->codes[i] = letters[i].code == '\t' ? ' ' : letters[i].code;
        if (i + 1 < count && letters[i + 1].continues)
            continue;
        if (!find_face(draft, &letters[first], i + 1 - first))
            return false;
        first = i + 1;
    }
    find_scripts(draft);
    return find_directions(draft);
}
