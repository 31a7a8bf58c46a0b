#include "engine/sweep/values.h"

#include <math.h>

#include "base/number.h"

enum { MAX_DECIMALS = 9 };

/* Up to here a double holds every whole number. */
#define MAX_UNITS 0x1p53

enum { FROM, TO, STEP, RANGE_PARTS };

/* Takes off `rest` all before the first comma that is outside quotes and brackets. */
static sky_str take_item(sky_str *rest)
{
    size_t depth = 0, end = 0;
    bool quoted = false;
    for (; end < rest->size && (quoted || depth > 0 || rest->data[end] != ','); end++) {
        char c = rest->data[end];
        if (quoted && c == '\\' && end + 1 < rest->size)
            end++;
        else if (c == '"')
            quoted = !quoted;
        else if (!quoted && (c == '[' || c == '{'))
            depth++;
        else if (!quoted && (c == ']' || c == '}') && depth > 0)
            depth--;
    }
    sky_str item = sky_str_slice(*rest, 0, end);
    *rest = sky_str_slice(*rest, SKY_MIN(end + 1, rest->size), rest->size);
    return sky_str_trim(item);
}

static bool read_number(sky_str text, double *number)
{
    text = sky_str_trim(text);
    return text.size > 0 && sky_parse_double(text, number) && isfinite(*number);
}

static bool is_range(sky_str item)
{
    double from;
    size_t dots = sky_str_find(item, sky_str_of(".."), 0);
    return dots != SKY_NOT_FOUND && read_number(sky_str_slice(item, 0, dots), &from);
}

static bool read_range(sky_str item, double parts[RANGE_PARTS])
{
    sky_str from = sky_str_split(&item, "..");
    bool has_step = memchr(item.data, ':', item.size);
    sky_str to = sky_str_split(&item, ":");
    if (sky_str_starts_with(to, sky_str_of("=")))
        to = sky_str_slice(to, 1, to.size);
    parts[STEP] = 1;
    /* Three dots could be two ranges: 1...5 is refused, and not read as 1 to 0.5. */
    return !sky_str_starts_with(to, sky_str_of(".")) && read_number(from, &parts[FROM]) &&
           read_number(to, &parts[TO]) && (!has_step || read_number(item, &parts[STEP])) && parts[STEP] != 0;
}

/* The least power of ten that makes all the parts whole, or 0. */
static double find_scale(const double parts[RANGE_PARTS], int64_t units[RANGE_PARTS])
{
    double scale = 1;
    for (int decimals = 0; decimals <= MAX_DECIMALS; decimals++) {
        size_t whole = 0;
        for (; whole < RANGE_PARTS; whole++) {
            double rounded = round(parts[whole] * scale);
            if (fabs(rounded) >= MAX_UNITS || rounded / scale != parts[whole])
                break;
            units[whole] = (int64_t)rounded;
        }
        if (whole == RANGE_PARTS)
            return scale;
        scale *= 10;
    }
    return 0;
}

static bool parse_range(sky_str item, sky_value_span *span, uint64_t *count, sky_error *err)
{
    double parts[RANGE_PARTS];
    int64_t units[RANGE_PARTS];
    if (!read_range(item, parts)) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "\"%.*s\" is not a range", SKY_STR_ARG(item));
        return sky_hint(err, "write FROM..TO or FROM..TO:STEP, as in 0.5..2:0.25");
    }
    span->scale = find_scale(parts, units);
    if (span->scale == 0)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS,
                        "the range %.*s has more than 15 digits or %d decimals", SKY_STR_ARG(item),
                        MAX_DECIMALS);
    int64_t length = units[TO] - units[FROM];
    span->first = units[FROM];
    span->step = length < 0 ? -llabs(units[STEP]) : llabs(units[STEP]);
    *count = (uint64_t)(length / span->step) + 1;
    if (*count > 1 || length == 0)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "the range %.*s is shorter than its step of %s",
                  SKY_STR_ARG(item), sky_format_double(parts[STEP]).text);
    return sky_hint(err, "give the step after a colon, as in 0.1..0.5:0.1");
}

static const sky_json *parse_value(sky_arena *arena, sky_str item, sky_error *err)
{
    uint64_t whole;
    double number;
    if (sky_parse_uint64(item, &whole))
        return sky_json_uint(arena, whole);
    if (read_number(item, &number))
        return sky_json_number(arena, number);
    const sky_json *json = sky_json_parse(arena, item, err);
    if (json || !strchr("\"[{", item.data[0]))
        return json ? json : sky_json_string(arena, item);
    err->code = SKY_ERR_INVALID_ARGUMENTS;
    sky_error_prefix(err, "%.*s is not JSON: ", SKY_STR_ARG(item));
    return NULL;
}

static bool add_item(sky_sweep_values *values, sky_arena *arena, sky_str item, sky_error *err)
{
    if (item.size == 0) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "a value is missing");
        return sky_hint(err, "an empty text is written \"\"");
    }
    sky_value_span span = {.start = values->count};
    uint64_t count = 1;
    bool ok = is_range(item) ? parse_range(item, &span, &count, err)
                             : (span.value = parse_value(arena, item, err)) != NULL;
    if (arena->failed || (ok && !sky_array_push(&values->spans, span)))
        return sky_fail_memory(err);
    return ok && (!__builtin_add_overflow(values->count, count, &values->count) ||
                  sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "there are too many values"));
}

bool sky_sweep_values_parse(sky_sweep_values *values, sky_arena *arena, sky_str text, sky_error *err)
{
    text = sky_str_trim(text);
    do {
        if (!add_item(values, arena, take_item(&text), err))
            return false;
    } while (text.size > 0);
    return true;
}

static const sky_value_span *span_at(const sky_sweep_values *values, uint64_t index)
{
    size_t low = 0, high = values->spans.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(values->spans.items[middle].start <= index ? &low : &high) = middle;
    }
    return &values->spans.items[low];
}

static int64_t units_at(const sky_value_span *span, uint64_t index)
{
    return span->first + (int64_t)(index - span->start) * span->step;
}

sky_json *sky_sweep_values_at(const sky_sweep_values *values, uint64_t index, sky_arena *arena)
{
    assert(index < values->count);
    const sky_value_span *span = span_at(values, index);
    return span->value ? sky_json_copy(arena, span->value)
                       : sky_json_number(arena, (double)units_at(span, index) / span->scale);
}

bool sky_sweep_values_are_seeds(const sky_sweep_values *values)
{
    uint64_t end = values->count, seed;
    for (size_t i = values->spans.count; i-- > 0;) {
        const sky_value_span *span = &values->spans.items[i];
        if (span->value ? !sky_json_to_uint64(span->value, &seed)
                        : span->scale != 1 || span->first < 0 || units_at(span, end - 1) < 0)
            return false;
        end = span->start;
    }
    return true;
}

void sky_sweep_values_free(sky_sweep_values *values)
{
    sky_array_free(&values->spans);
    values->count = 0;
}
