/* Between the bytes of a text and the places in its block. */
#include "systems/text/block.h"

/* The first at or after a byte, or else the last. */
static const sky_text_stop *stop_from(const sky_text_block *block, size_t offset)
{
    const sky_text_stop *stop = block->stops, *last = stop + block->stop_count - 1;
    while (stop < last && stop->offset < offset)
        stop++;
    return stop;
}

sky_text_caret sky_text_caret_at(const sky_text_block *block, size_t offset)
{
    const sky_text_stop *stop = stop_from(block, offset);
    const sky_text_line *line = &block->lines[stop->line];
    return (sky_text_caret){stop->x, line->top, line->height, stop->line};
}

size_t sky_text_offset_at(const sky_text_block *block, float x, float y)
{
    size_t line = 0;
    while (line + 1 < block->line_count && y >= block->lines[line + 1].top)
        line++;
    x = SKY_CLAMP(x, -block->width, 2 * block->width); /* from far off, all would seem as near */
    const sky_text_stop *nearest = block->stops;
    for (const sky_text_stop *stop = nearest; stop < block->stops + block->stop_count; stop++) {
        if (stop->line == line && (nearest->line != line || fabsf(stop->x - x) < fabsf(nearest->x - x)))
            nearest = stop;
    }
    return nearest->offset;
}

size_t sky_text_offset_before(const sky_text_block *block, size_t offset)
{
    const sky_text_stop *stop = stop_from(block, offset);
    return stop > block->stops ? stop[-1].offset : 0;
}

size_t sky_text_offset_after(const sky_text_block *block, size_t offset)
{
    return stop_from(block, offset + (offset < SIZE_MAX))->offset;
}
