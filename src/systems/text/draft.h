/* Text on its way to a block. Each step at the end of this file fills in its part, and is false without
 * memory. */
#pragma once
#include "systems/text/block.h"
#include "systems/text/fonts.h"

enum { SKY_PAIRED_TAGS = 8 };

/* The style as the tags have changed it. */
typedef struct sky_look {
    sky_family family;
    float size, alpha;
    sky_text_tint tint;
    bool bold, italic, underlined, struck;
    uint32_t outer[SKY_PAIRED_TAGS]; /* for each kind of tag, the look before the one that is open */
} sky_look;

/* A code point that is shown. */
typedef struct sky_letter {
    uint32_t code, offset, look;
    bool continues;      /* it is one character with the letter before it, as an accent is */
    bool may_start_line; /* when the line before is full */
    int8_t level;        /* as Unicode's bidirectional algorithm has it: odd for right to left */
    hb_script_t script;
    sky_face face;
} sky_letter;

/* Letters whose glyphs cannot be parted. They reach up to the next cluster's. */
typedef struct sky_cluster {
    uint32_t letter;
    uint32_t first_glyph, glyph_count;
    double advance;
    float spacing; /* the part of the advance that is left out at the end of a line */
} sky_cluster;

/* A name that was looked up, and a number that stands for what came of it. */
typedef struct sky_font_use {
    char *name;
    uint64_t outcome;
} sky_font_use;

/* Whether the same would come of it now. */
bool sky_font_use_holds(const sky_font_use *use, sky_fonts *fonts);

/* What outlasts the draft. */
typedef struct sky_proof {
    sky_text_block block;
    SKY_ARRAY(sky_text_line) lines;
    SKY_ARRAY(sky_set_glyph) glyphs;
    SKY_ARRAY(sky_text_stop) stops;
    SKY_ARRAY(sky_font_use) fonts;
    sky_error *fault;
} sky_proof;

/* The style's numbers must be in their ranges. NULL without memory. */
sky_proof *sky_proof_make(sky_fonts *fonts, sky_str text, const sky_text_style *style);
void sky_proof_destroy(sky_proof *proof);

typedef struct sky_draft {
    sky_fonts *fonts;
    const sky_type_libraries *lib;
    sky_text_style style;
    sky_proof *proof;

    SKY_ARRAY(sky_look) looks;
    SKY_ARRAY(sky_letter) letters; /* each paragraph ends in a newline, which has the paragraph's level */
    uint32_t *codes;               /* of the letters, as the libraries take them */
    SKY_ARRAY(sky_cluster) clusters;
    SKY_ARRAY(sky_set_glyph) glyphs; /* from the left of their cluster */
} sky_draft;

static inline const sky_look *sky_look_of(const sky_draft *draft, const sky_letter *letter)
{
    return &draft->looks.items[letter->look];
}

/* The look's own face, whichever may stand in for it. Its font is NULL only on a machine without any. */
static inline sky_face sky_look_face(const sky_draft *draft, const sky_look *look)
{
    return sky_fonts_choose(draft->fonts, look->family, look->bold, look->italic, NULL, 0);
}

/* Whether a line may end after it, and then takes no room for it. */
static inline bool sky_is_blank(uint32_t code)
{
    return code == ' ' || code == '\t' || code == 0x3000 ||
           (code >= 0x2000 && code <= 0x200b && code != 0x2007);
}

/* Keeps the first fault. False without memory. */
SKY_MUST_CHECK bool sky_draft_complain(sky_draft *draft, const sky_error *fault);

/* Sets `family`, notes the use and complains of a failure. False without memory. */
SKY_MUST_CHECK bool sky_draft_use_font(sky_draft *draft, sky_str name, sky_family *family);

/* The steps */

SKY_MUST_CHECK bool sky_draft_read(sky_draft *draft, sky_str text); /* markup.c: looks and letters */
void sky_draft_find_breaks(sky_draft *draft);                       /* breaks.c */
SKY_MUST_CHECK bool sky_draft_classify(sky_draft *draft);           /* classify.c: level, script and face */
SKY_MUST_CHECK bool sky_draft_shape(sky_draft *draft);              /* shaping.c: clusters and glyphs */
SKY_MUST_CHECK bool sky_draft_set_lines(sky_draft *draft);          /* lines.c: the proof */
