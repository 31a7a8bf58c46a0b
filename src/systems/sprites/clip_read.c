/* From a clip's JSON to its list of frames. */
#include <inttypes.h>
#include <stdio.h>

#include "base/number.h"
#include "base/suggest.h"
#include "systems/sprites/atlas.h"
#include "systems/sprites/clips.h"
#include "systems/sprites/reading.h"

enum { MOST_FRAMES = 10000 };

typedef struct reader {
    sky_clip *clip;
    sky_scene *scene;
    sky_sim *sim;
    sky_arena arena;
    sky_sprite_atlas read;         /* from the play's text */
    const sky_sprite_atlas *atlas; /* once a pattern has needed it */
    sky_error *err;
} reader;

static sky_sheet sheet_of(const sky_clip *clip)
{
    return clip->sheet.texture ? clip->sheet : clip->key.sheet;
}

static bool add_frame(reader *r, sky_str name)
{
    sky_clip *clip = r->clip;
    if (clip->frames.count == MOST_FRAMES)
        return sky_fail(r->err, SKY_ERR_LIMIT_EXCEEDED, "a clip has at most %d frames", MOST_FRAMES);
    sky_string *interned = sky_array_reserve(&clip->frames, clip->frames.count + 1)
                               ? sky_string_intern(r->scene->heap, name)
                               : NULL;
    if (!interned)
        return sky_fail_memory(r->err);
    clip->frames.items[clip->frames.count++] = (sky_clip_frame){interned};
    return true;
}

static bool add_span(reader *r, sky_span span)
{
    for (uint32_t index = span.first;; index = span.first < span.last ? index + 1 : index - 1) {
        char digits[16];
        snprintf(digits, sizeof digits, "%" PRIu32, index);
        if (!add_frame(r, sky_str_of(digits)))
            return false;
        if (index == span.last)
            return true;
    }
}

/* Patterns */

/* A * in the pattern stands for any text. */
static bool matches(sky_str pattern, sky_str name)
{
    if (!memchr(pattern.data, '*', pattern.size))
        return sky_str_equal(pattern, name);
    const sky_str head = sky_str_split(&pattern, "*");
    size_t at = sky_str_starts_with(name, head) ? head.size : SKY_NOT_FOUND;
    while (at != SKY_NOT_FOUND && memchr(pattern.data, '*', pattern.size)) {
        const sky_str middle = sky_str_split(&pattern, "*");
        at = sky_str_find(name, middle, at);
        at += at == SKY_NOT_FOUND ? 0 : middle.size;
    }
    return at != SKY_NOT_FOUND && sky_str_ends_with(sky_str_slice(name, at, name.size), pattern);
}

/* Takes a number without its leading zeros, or else one byte. */
static sky_str take_word(sky_str *text)
{
    size_t start = 0, end = 1;
    while (sky_is_digit(text->data[0]) && end < text->size && sky_is_digit(text->data[end]))
        end++;
    while (start + 1 < end && text->data[start] == '0')
        start++;
    const sky_str word = sky_str_slice(*text, start, end);
    *text = sky_str_slice(*text, end, text->size);
    return word;
}

/* So that run_9 comes before run_10. */
static int by_name_and_number(const void *left, const void *right)
{
    const sky_str first = sky_string_str(((const sky_clip_frame *)left)->name);
    const sky_str second = sky_string_str(((const sky_clip_frame *)right)->name);
    sky_str a = first, b = second;
    while (a.size > 0 && b.size > 0) {
        const sky_str x = take_word(&a), y = take_word(&b);
        if (sky_is_digit(x.data[0]) && sky_is_digit(y.data[0]) && x.size != y.size)
            return x.size < y.size ? -1 : 1;
        if (!sky_str_equal(x, y))
            return sky_str_compare(x, y);
    }
    return a.size != b.size ? (a.size ? 1 : -1) : sky_str_compare(first, second);
}

static bool open_atlas(reader *r)
{
    sky_clip *clip = r->clip;
    clip->atlas = sky_string_retain(sheet_of(clip).texture);
    const sky_str reference = sky_string_str(clip->atlas);
    if (!r->sim) {
        r->atlas = sky_sprite_atlas_get(r->scene->project, reference, r->err);
    } else if ((clip->edition = sky_edition_named(r->sim, reference, r->err))) {
        const char *path = sky_string_text(clip->edition->path);
        if (sky_sprite_atlas_read(&r->read, path, sky_string_str(clip->edition->text), r->err))
            r->atlas = &r->read;
    }
    return r->atlas;
}

static bool add_matches(reader *r, sky_str pattern)
{
    const sky_sheet sheet = sheet_of(r->clip);
    if (!sky_names_atlas(sky_string_str(sheet.texture))) {
        const int64_t cells = (int64_t)SKY_MAX(sheet.columns, 1) * SKY_MAX(sheet.rows, 1);
        return sky_str_is(pattern, "*")
                   ? add_span(r, (sky_span){0, (uint32_t)SKY_MIN(cells - 1, MOST_FRAMES)})
                   : sky_fail(r->err, SKY_ERR_INVALID_VALUE,
                              "the pattern \"%.*s\" needs an atlas as the texture", SKY_STR_ARG(pattern));
    }
    if (!r->atlas && !open_atlas(r))
        return false;
    const size_t first = r->clip->frames.count;
    for (size_t i = 0; i < r->atlas->count; i++) {
        if (matches(pattern, r->atlas->frames[i].name) && !add_frame(r, r->atlas->frames[i].name))
            return false;
    }
    if (r->clip->frames.count == first)
        return sky_fail(r->err, SKY_ERR_NOT_FOUND, "no frame of %s matches \"%.*s\"", r->atlas->path,
                        SKY_STR_ARG(pattern));
    qsort(r->clip->frames.items + first, r->clip->frames.count - first, sizeof(sky_clip_frame),
          by_name_and_number);
    return true;
}

/* Members */

static bool keep(reader *r, sky_string **place, const char *text)
{
    sky_string_release(r->scene->heap, *place);
    *place = sky_string_intern(r->scene->heap, sky_str_of(text));
    return *place || sky_fail_memory(r->err);
}

static bool add_part(reader *r, sky_str part)
{
    sky_span span;
    if (sky_span_parse(part, &span))
        return add_span(r, span);
    return memchr(part.data, '*', part.size) ? add_matches(r, part) : part.size == 0 || add_frame(r, part);
}

static bool add_item(reader *r, const sky_json *item)
{
    uint32_t index;
    if (sky_json_to_uint32(item, &index))
        return add_span(r, (sky_span){index, index});
    if (item->kind != SKY_JSON_STRING)
        return sky_fail_wanting(item, "a frame", "like 3, \"0-3,6\", a name or \"run_*\"", r->err);
    for (sky_str rest = sky_json_str(item); rest.size > 0;) {
        if (!add_part(r, sky_str_trim(sky_str_split(&rest, ","))))
            return false;
    }
    return true;
}

/* Without any, a clip has all the frames of its texture. */
static bool read_frames(reader *r, const sky_json *frames)
{
    if (!frames)
        return add_matches(r, sky_str_of("*"));
    if (frames->kind != SKY_JSON_ARRAY && !add_item(r, frames))
        return false;
    SKY_JSON_EACH(item, frames)
        if (!add_item(r, item))
            return false;
    return r->clip->frames.count > 0 || sky_fail(r->err, SKY_ERR_INVALID_VALUE, "it has no frames");
}

/* One that lies beyond the last frame never comes. */
static bool read_event(reader *r, const sky_json *event)
{
    uint64_t place;
    if (event->kind != SKY_JSON_STRING || !sky_parse_uint64(sky_json_key(event), &place))
        return sky_fail(r->err, SKY_ERR_INVALID_VALUE,
                        "events must be like {\"2\": \"step\"}, and \"%s\" is not", event->key);
    if (place >= r->clip->frames.count)
        return true;
    const char *name = sky_arena_printf(&r->arena, "anim:%s", event->string);
    return keep(r, &r->clip->frames.items[place].event, name);
}

/* A clip may also cut the sprite's texture in its own way. */
static bool read_sheet(reader *r, const sky_json *json)
{
    sky_sheet *sheet = &r->clip->sheet;
    const char *texture = "";
    int32_t columns = 0, rows = 0;
    if (!sky_member_text(json, "texture", &texture, r->err) ||
        !sky_member_int(json, "columns", 0, &columns, r->err) ||
        !sky_member_int(json, "rows", 0, &rows, r->err))
        return false;
    const sky_sheet usual = texture[0] ? (sky_sheet){NULL, 1, 1} : r->clip->key.sheet;
    *sheet = (sky_sheet){NULL, columns ? columns : usual.columns, rows ? rows : usual.rows};
    if (sheet->columns != usual.columns || sheet->rows != usual.rows)
        sheet->texture = sky_string_retain(usual.texture);
    return !texture[0] || keep(r, &sheet->texture, texture);
}

static bool read_pace(sky_clip *clip, const sky_json *json, sky_error *err)
{
    clip->fps = 10;
    clip->loops = true;
    return sky_member_bool(json, "loop", &clip->loops, err) &&
           sky_member_float(json, "fps", &clip->fps, err) &&
           (clip->fps >= 0 || sky_fail_wanting(sky_json_get(json, "fps"), "fps", "0 or more", err));
}

/* The clip plays all the same. */
static bool note_unknown_key(reader *r, const sky_json *json)
{
    static const char *const keys[] = {"frames", "fps", "loop", "events", "texture", "columns", "rows", NULL};
    const sky_json *member = json->kind == SKY_JSON_OBJECT ? sky_json_first(json) : NULL;
    while (member && sky_name_index(keys, sky_json_key(member)) != SKY_NOT_FOUND)
        member = member->next;
    if (!member)
        return true;
    if (!(r->clip->remark = malloc(sizeof(sky_error))))
        return sky_fail_memory(r->err);
    sky_error_set(r->clip->remark, SKY_ERR_UNKNOWN_FIELD, "the clip \"%s\" ignores its key \"%s\"", json->key,
                  member->key);
    sky_hint_names(keys, sky_json_key(member), r->clip->remark);
    return true;
}

/* Its frames alone may stand for a clip. */
static bool read_clip(reader *r, const sky_json *json)
{
    const sky_json *events = NULL;
    if (!read_pace(r->clip, json, r->err) || !read_sheet(r, json) ||
        !read_frames(r, json->kind == SKY_JSON_OBJECT ? sky_member_given(json, "frames") : json) ||
        !sky_member_object(json, "events", &events, r->err))
        return false;
    SKY_JSON_EACH(event, events)
        if (!read_event(r, event))
            return false;
    return note_unknown_key(r, json);
}

static bool fail_unknown(const sky_json *clips, sky_str name, sky_error *err)
{
    sky_error_set(err, SKY_ERR_NOT_FOUND, "the sprite_anim has no clip \"%.*s\"", SKY_STR_ARG(name));
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    SKY_JSON_EACH(clip, clips)
        sky_suggest_offer(&suggestion, sky_json_key(clip));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "its clips are an object, like {\"run\": {\"frames\": \"0-3\"}}");
    return false;
}

bool sky_clip_read(sky_clip *clip, sky_scene *scene, sky_sim *sim, sky_error *err)
{
    reader r = {clip, scene, sim, .err = err};
    const sky_str name = sky_string_str(clip->key.name);
    const sky_json *clips = sky_field_parse_json(&r.arena, sky_string_str(clip->key.clips));
    clips = sky_json_is(clips, SKY_JSON_OBJECT) ? clips : NULL;
    const sky_json *json = clips ? sky_json_find(clips, name) : NULL;
    bool ok = json ? read_clip(&r, json) : fail_unknown(clips, name, err);
    if (json && !ok)
        sky_error_prefix(err, "the clip \"%.*s\": ", SKY_STR_ARG(name));
    if (r.arena.failed)
        ok = sky_fail_memory(err);
    sky_sprite_atlas_free(&r.read);
    sky_arena_free(&r.arena);
    return ok;
}
