/* Places in a text, as the compiler counts them, as editors do, and as offsets in bytes. */
#pragma once
#include "wander/diagnostics.h"

/* A line ends in LF, CRLF or CR. */
typedef struct sky_lines {
    sky_str text;
    const size_t *starts;
    size_t count;
    const size_t
        *milestones; /* code units so far, at even distances: a long line costs no more than a short */
} sky_lines;

/* Both count from 0, and characters in UTF-16 code units. */
typedef struct sky_editor_place {
    size_t line, character;
} sky_editor_place;

/* Borrows the text. Without memory it is all one line, and the arena has `failed`. */
sky_lines sky_lines_of(sky_arena *arena, sky_str text);

/* The line, from 0, that an offset lies in. */
size_t sky_line_at(const sky_lines *lines, size_t offset);

/* Without its line break. */
sky_str sky_line_text(const sky_lines *lines, size_t line);

/* A place past the end of its line, or of the text, stands for that end. */
size_t sky_offset_of_place(const sky_lines *lines, sky_place place);
size_t sky_offset_of_editor_place(const sky_lines *lines, sky_editor_place place);

sky_editor_place sky_editor_place_at(const sky_lines *lines, size_t offset);
