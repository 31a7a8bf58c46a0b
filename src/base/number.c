#include "base/number.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define EXACT_LIMIT 9007199254740992.0 /* 2^53: every whole number below it is a double */

static const double powers_of_ten[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

/* A host program may have set a locale with a decimal comma. Asking for "C" allocates nothing. */
static locale_t enter_c_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous)
{
    locale_t ours = uselocale(previous);
    if (ours != previous)
        freelocale(ours);
}

static sky_digits print_general(double value, int precision)
{
    sky_digits digits;
    locale_t previous = enter_c_locale();
    snprintf(digits.text, sizeof digits.text, "%.*g", precision, isnan(value) ? fabs(value) : value);
    leave_c_locale(previous);
    return digits;
}

/* Writes `scaled` with a point before its last `decimals` digits. */
static sky_digits print_scaled(bool negative, uint64_t scaled, int decimals)
{
    char reversed[sizeof(sky_digits)];
    int size = 0;
    for (int place = 0; scaled || place <= decimals; place++, scaled /= 10) {
        if (place == decimals && place > 0)
            reversed[size++] = '.';
        reversed[size++] = (char)('0' + scaled % 10);
    }
    if (negative)
        reversed[size++] = '-';

    sky_digits digits = {0};
    for (int i = 0; i < size; i++)
        digits.text[i] = reversed[size - 1 - i];
    return digits;
}

static bool reads_back(double reading, double value, bool single)
{
    return single ? (float)reading == (float)value : reading == value;
}

static sky_digits print_shortest(double value, bool single)
{
    /* Most numbers have few decimals. A whole number below 2^53 over a power of ten is rounded once, just as
     * reading the text would be, so these are found without printf and strtod. */
    double size = fabs(value);
    bool plain = size == 0 || (size >= 1e-5 && size < (single ? 1e9 : EXACT_LIMIT));
    for (int decimals = 0; plain && decimals < (int)SKY_COUNT(powers_of_ten); decimals++) {
        double scaled = rint(size * powers_of_ten[decimals]);
        if (decimals > 0 && scaled >= 1e15)
            break;
        if (reads_back(scaled / powers_of_ten[decimals], size, single))
            return print_scaled(signbit(value), (uint64_t)scaled, decimals);
    }

    bool tried_short_forms = plain && size >= 1;
    for (int precision = tried_short_forms ? 16 : 1; precision < 17; precision++) {
        sky_digits digits = print_general(value, precision);
        double reading = 0;
        if (sky_parse_double(sky_str_of(digits.text), &reading) && reads_back(reading, value, single))
            return digits;
    }
    return print_general(value, 17);
}

sky_digits sky_format_double(double value)
{
    return print_shortest(value, false);
}

sky_digits sky_format_float(float value)
{
    return print_shortest(value, true);
}

sky_digits sky_format_general(double value)
{
    return print_general(value, 6);
}

sky_digits sky_format_significant(double value, int digits)
{
    assert(digits >= 1 && digits <= 17);
    return print_general(value, digits);
}

double sky_round_decimals(double value, int decimals)
{
    assert(decimals >= 0 && decimals <= 9);
    double scaled = value * powers_of_ten[decimals];
    return fabs(scaled) < EXACT_LIMIT ? round(scaled) / powers_of_ten[decimals] + 0.0 : value;
}

/* Reads [-]digits[.digits] of up to 15 digits, which one exact division gets right. */
static bool parse_plain(sky_str text, double *value)
{
    bool negative = text.size > 0 && text.data[0] == '-';
    uint64_t scaled = 0;
    int count = 0, before_point = -1;
    for (size_t i = negative; i < text.size; i++) {
        if (text.data[i] == '.' && before_point < 0)
            before_point = count;
        else if (sky_is_digit(text.data[i]) && ++count <= 15)
            scaled = scaled * 10 + (uint64_t)(text.data[i] - '0');
        else
            return false;
    }
    double size = (double)scaled / powers_of_ten[before_point < 0 ? 0 : count - before_point];
    *value = negative ? -size : size;
    return count > 0;
}

bool sky_parse_double(sky_str text, double *value)
{
    if (parse_plain(text, value))
        return true;

    char terminated[1024]; /* the longest double, written out in full, has 767 digits */
    if (text.size == 0 || text.size >= sizeof terminated)
        return false;
    memcpy(terminated, text.data, text.size);
    terminated[text.size] = '\0';

    char *end = NULL;
    locale_t previous = enter_c_locale();
    *value = strtod(terminated, &end);
    leave_c_locale(previous);
    return end == terminated + text.size;
}

bool sky_parse_uint64(sky_str text, uint64_t *value)
{
    *value = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (!sky_is_digit(text.data[i]) || __builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, text.data[i] - '0', value))
            return false;
    }
    return text.size > 0;
}

bool sky_parse_hex32(const char *digits, uint32_t *value)
{
    *value = 0;
    for (size_t i = 0; i < 8; i++) {
        int digit = sky_hex_digit(digits[i]);
        if (digit < 0)
            return false;
        *value = *value << 4 | (uint32_t)digit;
    }
    return true;
}
