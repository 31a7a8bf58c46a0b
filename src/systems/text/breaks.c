/* Where a character begins, and where a line may: the common cases of Unicode's annexes 29 and 14. */
#include <uchar.h>

#include "systems/text/draft.h"

enum { NON_JOINER = 0x200c, JOINER = 0x200d, WORD_JOINER = 0x2060, NO_BREAK_SPACE = 0xa0 };

static bool is_within(uint32_t code, uint32_t first, uint32_t last)
{
    return code >= first && code <= last;
}

static bool is_among(uint32_t code, const char32_t *codes)
{
    while (*codes && *codes != code)
        codes++;
    return *codes;
}

static hb_unicode_general_category_t category_of(const sky_type_libraries *lib, uint32_t code)
{
    return lib->hb_unicode_general_category(lib->hb_unicode_funcs_get_default(), code);
}

/* Characters */

static bool is_half_a_flag(uint32_t code)
{
    return is_within(code, 0x1f1e6, 0x1f1ff);
}

static bool is_picture(uint32_t code)
{
    return is_within(code, 0x2600, 0x27bf) || is_within(code, 0x1f000, 0x1faff);
}

static bool continues(const sky_type_libraries *lib, const sky_letter *before, uint32_t code)
{
    if (before->code == '\n' || code < 0x300)
        return false;
    const hb_unicode_general_category_t category = category_of(lib, code);
    const bool is_skin_tone = is_within(code, 0x1f3fb, 0x1f3ff),
               ends_hangul = is_within(code, 0x1160, 0x11ff);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || code == JOINER || code == NON_JOINER ||
           is_skin_tone || ends_hangul || (before->code == JOINER && is_picture(code)) ||
           (is_half_a_flag(code) && is_half_a_flag(before->code) && !before->continues);
}

/* Lines */

/* Chinese and Japanese have no spaces, and break almost anywhere. Korean has them. */
static bool stands_alone(uint32_t code)
{
    return is_within(code, 0x2e80, 0x312f) || is_within(code, 0x3190, 0x9fff) ||
           is_within(code, 0xf900, 0xfaff) || is_within(code, 0xff00, 0xff9f) ||
           is_within(code, 0x20000, 0x3ffff) || is_picture(code);
}

static bool clings_to_previous(const sky_type_libraries *lib, uint32_t code)
{
    const hb_unicode_general_category_t category = category_of(lib, code);
    return category == HB_UNICODE_GENERAL_CATEGORY_CLOSE_PUNCTUATION ||
           category == HB_UNICODE_GENERAL_CATEGORY_FINAL_PUNCTUATION ||
           category == HB_UNICODE_GENERAL_CATEGORY_DASH_PUNCTUATION ||
           is_among(code,
                    U"!%,.:;?…、。々・ーゝゞヽヾ！％，．：；？ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ");
}

static bool clings_to_next(const sky_type_libraries *lib, uint32_t code)
{
    const hb_unicode_general_category_t category = category_of(lib, code);
    return category == HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION ||
           category == HB_UNICODE_GENERAL_CATEGORY_INITIAL_PUNCTUATION;
}

static bool is_glue(uint32_t code)
{
    return code == NO_BREAK_SPACE || code == WORD_JOINER;
}

/* Of three characters in a row, before the third. A hyphen that starts a word is a minus sign. */
static bool may_break(const sky_type_libraries *lib, uint32_t first, uint32_t second, uint32_t third)
{
    if (sky_is_blank(third) || is_glue(second) || is_glue(third))
        return false;
    if (sky_is_blank(second))
        return true;
    const bool ends_part = is_among(second, U"-‐–—") && first != '\n' && !sky_is_blank(first);
    return (ends_part || stands_alone(second) || stands_alone(third)) && !clings_to_next(lib, second) &&
           !clings_to_previous(lib, third);
}

void sky_draft_find_breaks(sky_draft *draft)
{
    uint32_t first = '\n', second = draft->letters.items[0].code;
    for (size_t i = 1; i < draft->letters.count; i++) {
        sky_letter *letter = &draft->letters.items[i];
        letter->continues = continues(draft->lib, letter - 1, letter->code);
        if (letter->continues)
            continue;
        letter->may_start_line = may_break(draft->lib, first, second, letter->code);
        first = second;
        second = letter->code;
    }
}
