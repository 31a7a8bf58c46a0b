/* What differs between two scene files. */
#include "base/json_members.h"
#include "scene/compare/outline.h"

typedef struct differ {
    sky_comparison *comparison;
    const char *title; /* of the subject whose lines are being written */
} differ;

static void start_subject(differ *d, sky_subject subject)
{
    if (!d->title || strcmp(d->title, subject.title) != 0)
        sky_buf_printf(&d->comparison->text, "~ %s\n", subject.title);
    d->title = subject.title;
}

static void report(differ *d, const sky_trail *trail, const sky_json *from, const sky_json *to)
{
    sky_comparison *comparison = d->comparison;
    sky_arena *arena = comparison->arena;
    sky_subject subject = sky_subject_of(arena, trail);
    sky_json *finding = sky_add_finding(comparison, subject);
    sky_json_add(finding, "change", sky_json_text(arena, !from ? "added" : !to ? "removed" : "changed"));
    if (!*subject.path) {
        sky_buf_printf(&comparison->text, "%c %s\n", to ? '+' : '-', subject.title);
        d->title = NULL;
        return;
    }
    sky_json_add(finding, "from", sky_json_copy(arena, from));
    sky_json_add(finding, "to", sky_json_copy(arena, to));

    start_subject(d, subject);
    sky_contrast contrast = sky_contrast_of(arena, from, to);
    if (from && to)
        sky_buf_printf(&comparison->text, "    %s%s: %s -> %s\n", subject.path, contrast.where,
                       contrast.first, contrast.second);
    else
        sky_buf_printf(&comparison->text, "    %s: %s %s\n", subject.path, to ? "added" : "removed",
                       to ? contrast.second : contrast.first);
}

static void report_order(differ *d, const sky_trail *trail)
{
    sky_comparison *comparison = d->comparison;
    sky_subject subject = sky_subject_of(comparison->arena, trail);
    sky_json_add(sky_add_finding(comparison, subject), "change",
                 sky_json_text(comparison->arena, "reordered"));
    start_subject(d, subject);
    sky_buf_printf(&comparison->text, "    %s: in another order\n", subject.path);
}

static void compare(differ *d, const sky_trail *trail, const sky_json *before, const sky_json *after)
{
    if (!sky_outline_descends(trail, before, after)) {
        if (!sky_outline_equal(trail, before, after))
            report(d, trail, before, after);
        return;
    }
    if (sky_outline_is_ordered(trail) && !sky_outline_same_order(before, after))
        report_order(d, trail);

    sky_json_members old = sky_json_members_of(before), new = sky_json_members_of(after);
    SKY_JSON_EACH(member, before) {
        if (!sky_json_members_find(&new, sky_json_key(member)))
            report(d, &(sky_trail){trail, member}, member, NULL);
    }
    SKY_JSON_EACH(member, after)
        compare(d, &(sky_trail){trail, member}, sky_json_members_find(&old, sky_json_key(member)), member);
    sky_json_members_free(&old);
    sky_json_members_free(&new);
}

bool sky_scene_diff(sky_comparison *comparison, sky_scene_text before, sky_scene_text after, sky_error *err)
{
    sky_json *old = sky_outline_read(comparison, before, true, err);
    sky_json *new = old ? sky_outline_read(comparison, after, true, err) : NULL;
    if (!new)
        return false;

    /* The id counter says which ids are retired, not what the scene holds. */
    sky_json_remove(old, sky_str_of("nextId"));
    sky_json_remove(new, sky_str_of("nextId"));
    comparison->findings = sky_json_array(comparison->arena);
    compare(&(differ){comparison}, NULL, old, new);
    return (!comparison->arena->failed && !comparison->text.failed) || sky_fail_memory(err);
}
