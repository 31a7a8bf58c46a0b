/* Text: set in lines without a GPU, to the same bits on every CPU, and painted into a sketch.
 *
 * Lengths are in the unit of the style's `size`, from the top left of the block, with y down. Places in the
 * text are byte offsets into the string as it was given. */
#pragma once
#include "render/sketch.h"

typedef enum sky_text_align {
    SKY_TEXT_LEFT,
    SKY_TEXT_CENTER,
    SKY_TEXT_RIGHT,
    SKY_TEXT_JUSTIFY,
} sky_text_align;

typedef enum sky_text_case {
    SKY_TEXT_AS_WRITTEN,
    SKY_TEXT_UPPERCASE,
    SKY_TEXT_LOWERCASE,
} sky_text_case;

/* All that decides where the letters go. Zero is the default of each member but `size`. Any number is safe.
 */
typedef struct sky_text_style {
    sky_str font; /* "", a built-in font's name, or a file of the project */
    float size;   /* of an em */
    bool bold, italic;
    bool rich;            /* tags, "@key" and "@@" are read */
    float letter_spacing; /* added between characters, in ems */
    float line_spacing;   /* a factor, where 0 stands for 1 */
    float wrap_width;     /* 0: only a newline ends a line */
    sky_text_align align; /* of the lines within the block */
    sky_text_case letter_case;
} sky_text_style;

typedef struct sky_text_line {
    size_t start, end; /* without the newline */
    float left, top, width, height;
    float baseline;
} sky_text_line;

/* Text that has been set. Setting it again with its own width as the wrap width breaks no more lines. */
typedef struct sky_text_block {
    float width, height; /* of the widest line, and of them all */
    const sky_text_line *lines;
    size_t line_count;      /* at least 1 */
    const sky_error *fault; /* NULL, or what to warn of, such as a font that another had to stand in for */

    /* For this folder */
    const struct sky_set_glyph *glyphs;
    const struct sky_text_stop *stops;
    size_t glyph_count, stop_count;
    float largest_size;
} sky_text_block;

/* Longer text is cut, with a fault. */
enum { SKY_TYPESET_MAX_BYTES = 1 << 17 };

/* Never NULL: without memory the block is empty and has a fault. It is borrowed until the next call. Asking
 * for the same again costs a hash of the text. */
const sky_text_block *sky_typeset(const sky_project *project, sky_str text, const sky_text_style *style);

typedef struct sky_text_caret {
    float x, top, height;
    size_t line;
} sky_text_caret;

/* Where the caret stands before this byte. Past the end is the end. */
sky_text_caret sky_text_caret_at(const sky_text_block *block, size_t offset);

/* The byte whose caret is nearest to a point. It never lies inside a character, nor before a combining mark.
 */
size_t sky_text_offset_at(const sky_text_block *block, float x, float y);

/* One whole character back or on, in the order of the text. They stay at its ends. */
size_t sky_text_offset_before(const sky_text_block *block, size_t offset);
size_t sky_text_offset_after(const sky_text_block *block, size_t offset);

/* The byte after the first `count` code points of a rich text, tags aside; its size when it has no more.
 * Needs no font. */
size_t sky_rich_text_offset(sky_str text, size_t count);

/* All that decides how a block looks. */
typedef struct sky_text_ink {
    sky_vec3 origin;       /* the block's top left */
    sky_vec3 across, down; /* one unit to the right, and one down */
    sky_stroke stroke;     /* only `on_screen` and the sorting keys count */

    sky_color color; /* where no tag gives another */
    float opacity;   /* of everything; 0 paints nothing */
    float glow;      /* in the world: how much brighter than its color it shines */

    float outline; /* in ems, up to SKY_TEXT_MAX_OUTLINE */
    sky_color outline_color;
    float shadow_x, shadow_y; /* in the block's units */
    sky_color shadow_color;   /* no shadow when its alpha is 0 */

    bool clipped;
    sky_vec4 clip; /* left, top, right and bottom, in the block's units */

    bool is_partial; /* as from a typewriter: only the bytes before `typed` show, each where it will stay */
    size_t typed;
} sky_text_ink;

#define SKY_TEXT_MAX_OUTLINE 0.15f

/* Adds strokes of its own, so the caller begins a new one afterwards. The block's fault is left to the
 * caller. */
void sky_text_paint(sky_sketch *sketch, const sky_text_block *block, const sky_text_ink *ink);
