/* Working out expressions. Any value will do for any operator, as a writer expects: it is converted. */
#include "base/number.h"
#include "base/scalar.h"
#include "systems/dialogue/language/runner.h"
#include "value/collection.h"
#include "value/convert.h"
#include "value/print.h"

enum { SHOWN_DIGITS = 4, BYTES_PER_WORK = 16 };

/* Tables */

static uint32_t slot_of(const sky_heap *heap, const sky_table *table, sky_str name)
{
    sky_string *key = sky_string_find_interned(heap, name);
    return key ? sky_table_find(table, key) : SKY_NO_SLOT;
}

sky_value sky_named_value(const sky_heap *heap, const sky_table *table, sky_str name)
{
    const uint32_t slot = slot_of(heap, table, name);
    return slot == SKY_NO_SLOT || table->values[slot].kind == SKY_UNSET
               ? (sky_value){0}
               : sky_var_reading(table->values[slot]);
}

bool sky_set_named_value(sky_heap *heap, sky_table *table, sky_str name, sky_value value)
{
    uint32_t slot = slot_of(heap, table, name);
    if (slot == SKY_NO_SLOT) {
        sky_string *key = sky_string_intern(heap, name);
        slot = key ? sky_table_add(heap, table, key) : SKY_NO_SLOT;
        sky_string_release(heap, key);
    }
    if (slot != SKY_NO_SLOT)
        sky_replace(heap, &table->values[slot], value.kind == SKY_UNSET ? sky_none() : sky_retain(value));
    return slot != SKY_NO_SLOT;
}

/* Conversions */

static bool is_true(sky_value value)
{
    if (value.kind & (SKY_BOOL | SKY_NUMBER))
        return sky_as_number(value) != 0;
    return value.kind & (SKY_STRING | SKY_LIST | SKY_MAP) ? sky_value_size(value) > 0 : value.kind > SKY_NONE;
}

static double number_of(sky_value value)
{
    double number;
    if (value.kind == SKY_STRING)
        return sky_parse_double(sky_str_trim(sky_string_str(value.string)), &number) && isfinite(number)
                   ? number
                   : 0;
    return value.kind & (SKY_BOOL | SKY_NUMBER) ? sky_as_number(value) : 0;
}

static const sky_string *name_of(void *scene, sky_value reference)
{
    const sky_entity *entity = sky_scene_resolve(scene, reference);
    return entity ? entity->name : NULL;
}

static void print(const sky_runner *r, sky_buf *out, sky_value value)
{
    if (value.kind == SKY_NUMBER && value.number != floor(value.number))
        sky_buf_puts(out, sky_format_significant(value.number, SHOWN_DIGITS).text);
    else if (value.kind == SKY_NONE)
        sky_buf_puts(out, "null");
    else if (value.kind != SKY_UNSET)
        sky_value_print(&(sky_printer){out, SKY_LONGEST_DIALOGUE_TEXT, name_of, (void *)r->scene}, value);
}

static bool spend(sky_runner *r, size_t bytes)
{
    r->work += 1 + bytes / BYTES_PER_WORK;
    if (r->work <= SKY_MOST_DIALOGUE_WORK)
        return true;
    sky_error_set(r->err, SKY_ERR_DIALOGUE_LOOP, "the talk has worked too long without a pause");
    return sky_hint(r->err, "look for jumps that lead in a circle");
}

bool sky_runner_make_string(sky_runner *r, sky_str text, sky_value *out)
{
    if (text.size > SKY_LONGEST_DIALOGUE_TEXT)
        return sky_fail(r->err, SKY_ERR_DIALOGUE, "a dialogue's text holds at most %d bytes",
                        SKY_LONGEST_DIALOGUE_TEXT);
    if (!spend(r, text.size))
        return false;
    sky_string *string = sky_string_new(r->scene->heap, text);
    if (string)
        *out = sky_string_value(string);
    return string || sky_fail_memory(r->err);
}

/* Frees the buffer. */
static bool finish_string(sky_runner *r, sky_buf *text, sky_value *out)
{
    const bool ok =
        text->failed ? sky_fail_memory(r->err) : sky_runner_make_string(r, sky_buf_str(text), out);
    sky_buf_free(text);
    return ok;
}

static bool join(sky_runner *r, sky_value first, sky_value second, sky_value *out)
{
    sky_buf text = {0};
    print(r, &text, first);
    print(r, &text, second);
    return finish_string(r, &text, out);
}

static bool give_number(sky_runner *r, double number, sky_value *out)
{
    *out = sky_number(number + 0.0);
    return isfinite(number) || sky_fail(r->err, SKY_ERR_DIALOGUE, "this number is too large");
}

static bool give_bool(bool truth, sky_value *out)
{
    *out = sky_bool(truth);
    return true;
}

/* Operators */

/* A var that was never set is whichever kind of nothing it is compared with. */
static bool are_equal(sky_value a, sky_value b)
{
    if (a.kind == SKY_UNSET || b.kind == SKY_UNSET)
        return !is_true(a) && !is_true(b);
    if ((a.kind | b.kind) != (SKY_STRING | SKY_NUMBER))
        return sky_value_equal(a, b);
    double number;
    return sky_parse_double(sky_string_str((a.kind == SKY_STRING ? a : b).string), &number) &&
           number == (a.kind == SKY_STRING ? b : a).number;
}

static bool is_less(sky_value a, sky_value b)
{
    return a.kind == SKY_STRING && b.kind == SKY_STRING
               ? sky_str_compare(sky_string_str(a.string), sky_string_str(b.string)) < 0
               : number_of(a) < number_of(b);
}

static double draw_between(sky_random *random, double a, double b)
{
    const double low = ceil(SKY_MIN(a, b)), choices = SKY_MAX(floor(SKY_MAX(a, b)) - low + 1, 1);
    const double chosen = floor(sky_random_unit(random) * choices);
    return low + SKY_MIN(chosen, choices - 1);
}

static bool calculate(sky_runner *r, sky_term_kind kind, double a, double b, sky_value *out)
{
    switch (kind) {
    case SKY_TERM_ADD:
        return give_number(r, a + b, out);
    case SKY_TERM_SUBTRACT:
        return give_number(r, a - b, out);
    case SKY_TERM_MULTIPLY:
        return give_number(r, a * b, out);
    case SKY_TERM_DIVIDE:
    case SKY_TERM_REMAINDER:
        if (b != 0)
            return give_number(r, kind == SKY_TERM_DIVIDE ? a / b : sky_fmod(a, b), out);
        sky_error_set(r->err, SKY_ERR_DIALOGUE, "division by zero");
        return sky_hint(r->err, "a var that was never set counts as 0");
    case SKY_TERM_NEGATE:
        return give_number(r, -a, out);
    case SKY_TERM_RANDOM:
        return give_number(r, sky_random_unit(r->random), out);
    case SKY_TERM_RANDOM_RANGE:
        return give_number(r, draw_between(r->random, a, b), out);
    case SKY_TERM_DICE:
        return give_number(r, draw_between(r->random, 1, SKY_MAX(a, 1)), out);
    case SKY_TERM_ROUND:
        return give_number(r, round(a), out);
    case SKY_TERM_FLOOR:
        return give_number(r, floor(a), out);
    case SKY_TERM_CEIL:
        return give_number(r, ceil(a), out);
    case SKY_TERM_ABS:
        return give_number(r, fabs(a), out);
    default:
        return give_number(r, a, out);
    }
}

static double visits_to(const sky_runner *r, sky_value title)
{
    return title.kind == SKY_STRING
               ? number_of(sky_named_value(r->scene->heap, &r->talk->visits, sky_string_str(title.string)))
               : 0;
}

static bool apply(sky_runner *r, sky_term_kind kind, sky_value a, sky_value b, sky_value *out)
{
    switch (kind) {
    case SKY_TERM_XOR:
        return give_bool(is_true(a) != is_true(b), out);
    case SKY_TERM_NOT:
        return give_bool(!is_true(a), out);
    case SKY_TERM_EQUAL:
        return give_bool(are_equal(a, b), out);
    case SKY_TERM_UNEQUAL:
        return give_bool(!are_equal(a, b), out);
    case SKY_TERM_LESS:
        return give_bool(is_less(a, b), out);
    case SKY_TERM_GREATER:
        return give_bool(is_less(b, a), out);
    case SKY_TERM_AT_MOST:
        return give_bool(!is_less(b, a), out);
    case SKY_TERM_AT_LEAST:
        return give_bool(!is_less(a, b), out);
    case SKY_TERM_VISITED:
        return give_bool(visits_to(r, a) > 0, out);
    case SKY_TERM_VISITED_COUNT:
        return give_number(r, visits_to(r, a), out);
    default:
        if (kind == SKY_TERM_TO_STRING || (kind == SKY_TERM_ADD && (a.kind | b.kind) & SKY_STRING))
            return join(r, a, b, out);
        return calculate(r, kind, number_of(a), number_of(b), out);
    }
}

/* Terms */

static bool evaluate_operator(sky_runner *r, const sky_term *term, sky_value *out)
{
    sky_value a = {0}, b = {0};
    const bool ok = (!term->first || sky_term_evaluate(r, term->first, &a)) &&
                    (term->last == term->first || sky_term_evaluate(r, term->last, &b)) &&
                    spend(r, sky_value_size(a) + sky_value_size(b)) && apply(r, term->kind, a, b, out);
    sky_release(r->scene->heap, a);
    sky_release(r->scene->heap, b);
    return ok;
}

static bool evaluate_logic(sky_runner *r, const sky_term *term, sky_value *out)
{
    bool holds;
    return sky_term_test(r, term->first, &holds) &&
           (holds == (term->kind == SKY_TERM_OR) || sky_term_test(r, term->last, &holds)) &&
           give_bool(holds, out);
}

static bool evaluate_extreme(sky_runner *r, const sky_term *term, sky_value *out)
{
    double best = 0, number;
    SKY_EACH(operand, term->first) {
        if (!sky_term_number(r, operand, &number))
            return false;
        if (operand == term->first || (term->kind == SKY_TERM_MIN ? number < best : number > best))
            best = number;
    }
    return give_number(r, best, out);
}

static bool evaluate_phrase(sky_runner *r, const sky_term *term, sky_value *out)
{
    sky_buf text = {0};
    for (const sky_term *part = term->first; part && text.size <= SKY_LONGEST_DIALOGUE_TEXT;
         part = part->next) {
        sky_value value;
        if (!sky_term_evaluate(r, part, &value)) {
            sky_buf_free(&text);
            return false;
        }
        print(r, &text, value);
        sky_release(r->scene->heap, value);
    }
    return finish_string(r, &text, out);
}

/* A list or a map goes in as its text, so that arguments cannot nest without end. */
static bool append_argument(sky_runner *r, const sky_term *term, sky_list *list)
{
    sky_value value, item;
    if (!sky_term_evaluate(r, term, &value))
        return false;
    const bool is_plain = !(value.kind & (SKY_LIST | SKY_MAP | SKY_STRING));
    const bool ok = is_plain || join(r, value, (sky_value){0}, &item);
    if (is_plain)
        item = value.kind == SKY_UNSET ? sky_none() : sky_retain(value);
    sky_release(r->scene->heap, value);
    if (!ok)
        return false;
    const bool is_in = sky_list_insert(r->scene->heap, list, list->count, item);
    sky_release(r->scene->heap, item);
    return is_in || sky_fail_memory(r->err);
}

static bool evaluate_list(sky_runner *r, const sky_term *term, sky_value *out)
{
    sky_value list;
    if (!sky_list_new(r->scene->heap, 0, &list))
        return sky_fail_memory(r->err);
    SKY_EACH(operand, term->first) {
        if (!append_argument(r, operand, list.list)) {
            sky_release(r->scene->heap, list);
            return false;
        }
    }
    *out = list;
    return true;
}

bool sky_term_evaluate(sky_runner *r, const sky_term *term, sky_value *out)
{
    *out = sky_none();
    if (!spend(r, term->text.size))
        return false;
    switch (term->kind) {
    case SKY_TERM_NULL:
        return true;
    case SKY_TERM_BOOL:
        return give_bool(term->number != 0, out);
    case SKY_TERM_NUMBER:
        return give_number(r, term->number, out);
    case SKY_TERM_STRING:
        return sky_runner_make_string(r, term->text, out);
    case SKY_TERM_VAR:
        *out = sky_retain(sky_named_value(r->scene->heap, r->vars, term->text));
        return true;
    case SKY_TERM_PHRASE:
        return evaluate_phrase(r, term, out);
    case SKY_TERM_LIST:
        return evaluate_list(r, term, out);
    case SKY_TERM_OR:
    case SKY_TERM_AND:
        return evaluate_logic(r, term, out);
    case SKY_TERM_MIN:
    case SKY_TERM_MAX:
        return evaluate_extreme(r, term, out);
    default:
        return evaluate_operator(r, term, out);
    }
}

bool sky_term_test(sky_runner *r, const sky_term *condition, bool *holds)
{
    sky_value value = sky_bool(true);
    const bool ok = !condition || sky_term_evaluate(r, condition, &value);
    *holds = is_true(value);
    sky_release(r->scene->heap, value);
    return ok;
}

bool sky_term_number(sky_runner *r, const sky_term *term, double *number)
{
    sky_value value;
    const bool ok = sky_term_evaluate(r, term, &value) && spend(r, sky_value_size(value));
    *number = number_of(value);
    sky_release(r->scene->heap, value);
    return ok;
}

bool sky_term_text(sky_runner *r, const sky_term *term, sky_value *string)
{
    sky_value value;
    const bool ok = sky_term_evaluate(r, term, &value) && join(r, value, (sky_value){0}, string);
    sky_release(r->scene->heap, value);
    return ok;
}
