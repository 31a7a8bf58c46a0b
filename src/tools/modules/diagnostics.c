/* Reading what compilers and linkers print. */
#include "tools/modules/build.h"

enum { MOST_DIAGNOSTICS = 200, MOST_DIGITS = 9 };

/* `PLACE: SEVERITY: MESSAGE`, and the linker's complaints, which have no severity. */
static const struct marker {
    const char *text, *severity;
    bool starts_message;
} markers[] = {
    {": fatal error: ", "error"},
    {": error: ", "error"},
    {": warning: ", "warning"},
    {": note: ", "note"},
    {": undefined reference to ", "error", true},
    {": multiple definition of ", "error", true},
};

/* The one that comes first, since a message may quote another. */
static const struct marker *find_marker(sky_str line, size_t *at)
{
    const struct marker *first = NULL;
    *at = SKY_NOT_FOUND;
    for (size_t i = 0; i < SKY_COUNT(markers); i++) {
        size_t place = sky_str_find(line, sky_str_of(markers[i].text), 0);
        if (place < *at) {
            *at = place;
            first = &markers[i];
        }
    }
    return first;
}

/* Takes ":12" off the end. 0 when there is no such thing. */
static uint64_t take_number(sky_str *place)
{
    size_t start = place->size;
    uint64_t number = 0;
    while (start > 0 && sky_is_digit(place->data[start - 1]))
        start--;
    if (start == 0 || start == place->size || place->size - start > MOST_DIGITS ||
        place->data[start - 1] != ':')
        return 0;
    for (size_t i = start; i < place->size; i++)
        number = number * 10 + (uint64_t)(place->data[i] - '0');
    place->size = start - 1;
    return number;
}

/* The linker puts its own name and a section around the place. */
static sky_str trim_place(sky_str place, const sky_project *project)
{
    sky_str root = sky_str_of(project->root);
    size_t section = sky_str_find(place, sky_str_of(":(."), 0);
    place.size = SKY_MIN(place.size, section);
    size_t start = sky_str_find(place, root, 0);
    return start != SKY_NOT_FOUND && start + root.size < place.size && place.data[start + root.size] == '/'
               ? sky_str_slice(place, start + root.size + 1, place.size)
               : place;
}

sky_json *sky_parse_compiler_output(sky_str output, const sky_project *project, sky_arena *arena)
{
    sky_json *list = sky_json_array(arena);
    while (output.size > 0 && list && list->size < MOST_DIAGNOSTICS) {
        size_t at;
        sky_str line = sky_str_split(&output, "\n");
        const struct marker *marker = find_marker(line, &at);
        if (!marker || sky_is_space(line.data[0])) /* quoted source is indented */
            continue;
        sky_str place = trim_place(sky_str_slice(line, 0, at), project);
        uint64_t last = take_number(&place), before = take_number(&place);
        size_t start = at + strlen(marker->starts_message ? ": " : marker->text);

        sky_json *json = sky_json_push(list, sky_json_object(arena));
        sky_json_add(json, "file", sky_json_string(arena, place));
        sky_json_add(json, "line", sky_json_uint(arena, before ? before : last));
        sky_json_add(json, "column", sky_json_uint(arena, before ? last : 0));
        sky_json_add(json, "severity", sky_json_text(arena, marker->severity));
        sky_json_add(json, "message", sky_json_string(arena, sky_str_slice(line, start, line.size)));
    }
    return list;
}

static const char *number_text(const sky_json *number, sky_arena *arena)
{
    return number && number->number > 0 ? sky_arena_printf(arena, ":%u", (unsigned)number->number) : "";
}

const char *sky_compiler_diagnostic_text(const sky_json *diagnostic, sky_arena *arena)
{
    return sky_arena_printf(arena, "%s%s%s: %s: %s", sky_json_str(sky_json_get(diagnostic, "file")).data,
                            number_text(sky_json_get(diagnostic, "line"), arena),
                            number_text(sky_json_get(diagnostic, "column"), arena),
                            sky_json_str(sky_json_get(diagnostic, "severity")).data,
                            sky_json_str(sky_json_get(diagnostic, "message")).data);
}
