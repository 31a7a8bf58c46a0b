/* Fonts: the built-in ones, the project's, and those of the machine that fill their gaps. */
#pragma once
#include "assets/shelf.h"
#include "systems/text/libraries.h"

typedef struct sky_font {
    const sky_type_libraries *lib;
    hb_font_t *shaper; /* in the font's own whole units, without hinting */
    uint64_t serial;
    float units_per_em;
    float ascent, descent; /* in ems, each with half of the gap between lines */
} sky_font;

/* What a style or a tag names. */
typedef struct sky_family {
    const sky_font *file; /* the project's; or else */
    int built_in;
} sky_family;

/* A font, and what has to be done to it for want of a bold or an italic one. */
typedef struct sky_face {
    const sky_font *font;
    bool thickened, slanted;
} sky_face;

/* In ems: how far a thickened outline moves outward, and how far a slanted one leans for each of height. */
#define SKY_THICKENING 0.016f
#define SKY_SLANT 0.2f

typedef struct sky_fonts sky_fonts;

/* The project's one collection. NULL when the libraries are missing. */
sky_fonts *sky_fonts_of(const sky_project *project, sky_error *err);

const sky_type_libraries *sky_fonts_libraries(const sky_fonts *fonts);

/* After a failure `family` is the default one. A file is borrowed as from the shelf. */
bool sky_fonts_find(sky_fonts *fonts, sky_str name, sky_family *family, sky_error *err);

/* The first face that has all of these characters, beginning with the family's own. Its font is NULL when
 * there is none. */
sky_face sky_fonts_choose(sky_fonts *fonts, sky_family family, bool bold, bool italic, const uint32_t *codes,
                          size_t count);

/* For fonts.c, from font_file.c */

/* Takes the blob. False when it holds no font; `font` is then still to be closed. */
bool sky_font_open(sky_font *font, const sky_type_libraries *lib, hb_blob_t *blob, uint64_t serial);
void sky_font_close(sky_font *font);

/* HarfBuzz makes what it can of any bytes, which may be blanks. This says what is wrong with them instead. */
bool sky_font_check(sky_str bytes, const char *path, sky_error *err);
