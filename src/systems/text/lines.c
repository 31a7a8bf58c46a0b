/* From clusters to lines, and each glyph and caret to its place. */
#include "systems/text/draft.h"

/* In ems below the baseline. */
#define UNDERLINE_DROP 0.14f
#define STRIKE_DROP (-0.28f)

/* The clusters of a line. */
typedef struct span {
    size_t first, end;
    size_t hanging; /* from here on they are spaces that take no room */
    int8_t level;   /* of its paragraph */
} span;

typedef struct setter {
    sky_draft *draft;
    sky_proof *proof;
    sky_cluster *clusters;
    double limit; /* of a line's width */
    SKY_ARRAY(span) spans;
    uint32_t *order; /* the clusters of each line, from left to right */
    float *lefts;    /* of each cluster */
} setter;

static const sky_letter *letter_of(const setter *s, size_t cluster)
{
    return &s->draft->letters.items[s->clusters[cluster].letter];
}

static bool is_newline(const setter *s, size_t cluster)
{
    return letter_of(s, cluster)->code == '\n';
}

static double advance_of(const setter *s, size_t first, size_t end)
{
    double advance = 0;
    for (size_t i = first; i < end; i++)
        advance += s->clusters[i].advance;
    return advance;
}

/* Letters that are spaced very tightly may reach past the last one. */
static double width_of(const setter *s, size_t first, size_t end)
{
    double advance = 0, width = 0;
    for (size_t i = first; i < end; i++) {
        advance += s->clusters[i].advance;
        width = SKY_MAX(width, advance - s->clusters[i].spacing);
    }
    return width;
}

/* Breaking */

/* A word that is too long for any line breaks where the line is full. */
static size_t end_of_line(const setter *s, size_t first)
{
    double advance = 0;
    size_t i = first;
    for (size_t chance = first; !is_newline(s, i); i++) {
        const sky_cluster *cluster = &s->clusters[i];
        if (letter_of(s, i)->may_start_line)
            chance = i;
        if (i > first && !sky_is_blank(letter_of(s, i)->code) &&
            advance + cluster->advance - cluster->spacing > s->limit)
            return chance > first ? chance : i;
        advance += cluster->advance;
    }
    return i + 1;
}

/* Spaces at the end of a paragraph were typed to be there, so they count if they fit. */
static size_t start_of_hanging(const setter *s, size_t first, size_t end)
{
    if (is_newline(s, end - 1) && width_of(s, first, --end) <= s->limit)
        return end;
    while (end > first && sky_is_blank(letter_of(s, end - 1)->code))
        end--;
    return end;
}

static bool is_gap(const setter *s, size_t cluster, bool between_words)
{
    return letter_of(s, cluster + 1)->may_start_line &&
           (!between_words || sky_is_blank(letter_of(s, cluster)->code));
}

/* Widens the spaces, or in a line without any, each place where it could have been broken. */
static void justify(const setter *s, const span *line)
{
    const double spare = s->draft->style.wrap_width - width_of(s, line->first, line->hanging);
    size_t gaps = 0;
    for (int between_words = 1; between_words >= 0 && gaps == 0; between_words--) {
        for (size_t i = line->first; i + 1 < line->hanging; i++)
            gaps += is_gap(s, i, between_words);
        for (size_t i = line->first; gaps > 0 && i + 1 < line->hanging; i++)
            s->clusters[i].advance += is_gap(s, i, between_words) ? spare / (double)gaps : 0;
    }
}

/* Measuring */

/* As in CSS, half of the extra spacing goes above the line. A font that only stands in does not count. */
static sky_text_line measure(const setter *s, const span *line, double top)
{
    const size_t last = line->end - 1;
    const bool ends_paragraph = is_newline(s, last);
    float ascent = 0, descent = 0;
    for (size_t i = line->first; i == line->first || i < line->end - ends_paragraph; i++) {
        const sky_look *look = sky_look_of(s->draft, letter_of(s, i));
        const sky_font *font = sky_look_face(s->draft, look).font;
        ascent = SKY_MAX(ascent, look->size * (font ? font->ascent : 1));
        descent = SKY_MAX(descent, look->size * (font ? font->descent : 0));
        s->proof->block.largest_size = SKY_MAX(s->proof->block.largest_size, look->size);
    }
    const float height = (ascent + descent) * s->draft->style.line_spacing;
    return (sky_text_line){
        .start = letter_of(s, line->first)->offset,
        .end = letter_of(s, ends_paragraph ? last : line->end)->offset,
        .top = (float)top,
        .width = (float)width_of(s, line->first, line->hanging),
        .height = height,
        .baseline = (float)(top + (height + ascent - descent) / 2),
    };
}

static bool break_lines(setter *s)
{
    double top = 0;
    for (size_t first = 0, newline = 0; first < s->draft->clusters.count;) {
        while (newline < first || !is_newline(s, newline))
            newline++;
        const size_t end = end_of_line(s, first);
        const span line = {first, end, start_of_hanging(s, first, end), letter_of(s, newline)->level};
        if (s->draft->style.align == SKY_TEXT_JUSTIFY && end <= newline)
            justify(s, &line);
        const sky_text_line measured = measure(s, &line, top);
        if (!sky_array_push(&s->spans, line) || !sky_array_push(&s->proof->lines, measured))
            return false;
        s->proof->block.width = SKY_MAX(s->proof->block.width, measured.width);
        top += measured.height;
        first = end;
    }
    s->proof->block.height = (float)top;
    return true;
}

/* Placing */

static int level_of(const setter *s, const span *line, size_t cluster)
{
    return cluster < line->hanging ? letter_of(s, cluster)->level : line->level;
}

static void reverse(uint32_t *first, uint32_t *end)
{
    while (first < --end) {
        const uint32_t kept = *first;
        *first++ = *end;
        *end = kept;
    }
}

/* Rule L2 of the bidirectional algorithm: from the highest level down, turn each stretch that reaches it. */
static void put_in_order(const setter *s, const span *line)
{
    int highest = 0;
    for (size_t i = line->first; i < line->end; i++) {
        s->order[i] = (uint32_t)i;
        highest = SKY_MAX(highest, level_of(s, line, i));
    }
    for (int level = highest; level > 0; level--) {
        for (size_t from = line->first, to = from; to <= line->end; to++) {
            if (to < line->end && level_of(s, line, s->order[to]) >= level)
                continue;
            if (from < to)
                reverse(s->order + from, s->order + to);
            from = to + 1;
        }
    }
}

static void place_clusters(const setter *s, const span *line, sky_text_line *measured)
{
    const sky_text_align align = s->draft->style.align;
    const bool runs_leftward = line->level % 2;
    const float spare = s->proof->block.width - measured->width;
    if (align == SKY_TEXT_CENTER)
        measured->left = spare / 2;
    else if (align == SKY_TEXT_RIGHT || (align == SKY_TEXT_JUSTIFY && runs_leftward))
        measured->left = spare;

    put_in_order(s, line);
    double x = measured->left - (runs_leftward ? advance_of(s, line->hanging, line->end) : 0);
    for (size_t i = line->first; i < line->end; i++) {
        s->lefts[s->order[i]] = (float)x;
        x += s->clusters[s->order[i]].advance;
    }
}

static sky_text_tint tint_of(const sky_look *look)
{
    sky_text_tint tint = look->tint;
    tint.color.a *= look->alpha;
    return tint;
}

static bool add_glyphs(const setter *s, const span *line, float baseline)
{
    for (size_t i = line->first; i < line->end; i++) {
        for (uint32_t j = 0; j < s->clusters[i].glyph_count; j++) {
            sky_set_glyph glyph = s->draft->glyphs.items[s->clusters[i].first_glyph + j];
            glyph.x += s->lefts[i];
            glyph.baseline = baseline;
            glyph.offset = letter_of(s, i)->offset;
            glyph.tint = tint_of(sky_look_of(s->draft, letter_of(s, i)));
            if (!sky_array_push(&s->proof->glyphs, glyph))
                return false;
        }
    }
    return true;
}

/* One for each stretch of a look, so that there are no seams between its letters. */
static bool add_bars(const setter *s, const span *line, const sky_text_line *measured, bool strikes)
{
    const sky_look *previous = NULL;
    for (size_t place = line->first; place < line->end; place++) {
        const size_t i = s->order[place];
        const sky_look *look = sky_look_of(s->draft, letter_of(s, i));
        if (i >= line->hanging || !(strikes ? look->struck : look->underlined)) {
            previous = NULL;
            continue;
        }
        const sky_set_glyph begun = {.size = look->size,
                                     .x = s->lefts[i],
                                     .baseline = measured->baseline,
                                     .drop = look->size * (strikes ? STRIKE_DROP : UNDERLINE_DROP),
                                     .tint = tint_of(look),
                                     .offset = letter_of(s, i)->offset};
        if (look != previous && !sky_array_push(&s->proof->glyphs, begun))
            return false;
        sky_set_glyph *bar = &s->proof->glyphs.items[s->proof->glyphs.count - 1];
        bar->width =
            SKY_MIN(s->lefts[i] + (float)s->clusters[i].advance, measured->left + measured->width) - bar->x;
        bar->offset = SKY_MIN(bar->offset, begun.offset);
        previous = look;
    }
    return true;
}

/* The characters of a ligature share its width evenly. */
static bool add_stops(const setter *s, const span *line, size_t cluster)
{
    const sky_letter *first = letter_of(s, cluster),
                     *end = is_newline(s, cluster) ? first + 1 : letter_of(s, cluster + 1);
    size_t count = 0, passed = 0;
    for (const sky_letter *letter = first; letter < end; letter++)
        count += letter == first || !letter->continues;
    for (const sky_letter *letter = first; letter < end; letter++) {
        if (letter > first && letter->continues)
            continue;
        const size_t from_left = level_of(s, line, cluster) % 2 ? count - passed : passed;
        const double x = s->lefts[cluster] + s->clusters[cluster].advance * (double)from_left / (double)count;
        if (!sky_array_push(&s->proof->stops,
                            (sky_text_stop){letter->offset, (uint32_t)(line - s->spans.items), (float)x}))
            return false;
        passed++;
    }
    return true;
}

static bool place_line(const setter *s, const span *line, sky_text_line *measured)
{
    place_clusters(s, line, measured);
    bool ok = add_glyphs(s, line, measured->baseline) && add_bars(s, line, measured, false) &&
              add_bars(s, line, measured, true);
    for (size_t i = line->first; ok && i < line->end; i++)
        ok = add_stops(s, line, i);
    return ok;
}

bool sky_draft_set_lines(sky_draft *draft)
{
    /* The slack lets a block fit its own width after that has been rounded. */
    const sky_text_style *style = &draft->style;
    const double limit = style->wrap_width > 0 ? style->wrap_width * 1.00001 + style->size * 0.001 : INFINITY;
    setter s = {draft, draft->proof, draft->clusters.items, limit};
    s.order = calloc(draft->clusters.count, sizeof *s.order);
    s.lefts = calloc(draft->clusters.count, sizeof *s.lefts);
    bool ok = s.order && s.lefts && break_lines(&s);
    for (size_t i = 0; ok && i < s.spans.count; i++)
        ok = place_line(&s, &s.spans.items[i], &s.proof->lines.items[i]);
    sky_array_free(&s.spans);
    free(s.order);
    free(s.lefts);
    return ok;
}
