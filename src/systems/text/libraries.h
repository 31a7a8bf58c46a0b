/* HarfBuzz and FriBidi. Linking them would slow every start of the program, so the first text loads them. */
#pragma once
#include <fribidi.h>
#include <hb.h>

#include "base/library.h"

#if !HB_VERSION_ATLEAST(7, 0, 0)
#define hb_font_draw_glyph hb_font_get_glyph_shape
#endif

#define SKY_HARFBUZZ_FUNCTIONS(X) \
    X(hb_blob_create) \
    X(hb_blob_create_from_file) \
    X(hb_blob_destroy) \
    X(hb_buffer_add_utf32) \
    X(hb_buffer_allocation_successful) \
    X(hb_buffer_clear_contents) \
    X(hb_buffer_create) \
    X(hb_buffer_destroy) \
    X(hb_buffer_get_glyph_infos) \
    X(hb_buffer_get_glyph_positions) \
    X(hb_buffer_reverse_clusters) \
    X(hb_buffer_set_direction) \
    X(hb_buffer_set_script) \
    X(hb_draw_funcs_create) \
    X(hb_draw_funcs_destroy) \
    X(hb_draw_funcs_set_cubic_to_func) \
    X(hb_draw_funcs_set_line_to_func) \
    X(hb_face_create) \
    X(hb_face_destroy) \
    X(hb_face_get_glyph_count) \
    X(hb_face_get_upem) \
    X(hb_font_create) \
    X(hb_font_destroy) \
    X(hb_font_draw_glyph) \
    X(hb_font_get_extents_for_direction) \
    X(hb_font_get_nominal_glyph) \
    X(hb_shape) \
    X(hb_unicode_funcs_get_default) \
    X(hb_unicode_general_category) \
    X(hb_unicode_script)

#define SKY_FRIBIDI_FUNCTIONS(X) \
    X(fribidi_get_bidi_types) \
    X(fribidi_get_bracket_types) \
    X(fribidi_get_par_embedding_levels_ex)

typedef struct sky_type_libraries {
    SKY_HARFBUZZ_FUNCTIONS(SKY_LIBRARY_MEMBER)
    struct {
        SKY_FRIBIDI_FUNCTIONS(SKY_LIBRARY_MEMBER)
    } bidi;
} sky_type_libraries;

/* Fails with unsupported when one is not installed. */
bool sky_type_libraries_load(sky_type_libraries *lib, sky_error *err);
