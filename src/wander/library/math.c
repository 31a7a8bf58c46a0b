/* Math on numbers. */
#include "wander/library/library.h"

#define OF_ONE_NUMBER(name, expression) \
    SKY_BUILTIN(name) \
    { \
        double x = args[0].number; \
        return sky_give_number(result, expression); \
    }

OF_ONE_NUMBER(math_sin, sky_sin(x))
OF_ONE_NUMBER(math_cos, sky_cos(x))
OF_ONE_NUMBER(math_tan, sky_tan(x))
OF_ONE_NUMBER(math_asin, sky_asin(x<-1 ? -1 : x> 1 ? 1 : x))
OF_ONE_NUMBER(math_acos, sky_acos(x<-1 ? -1 : x> 1 ? 1 : x))
OF_ONE_NUMBER(math_atan, sky_atan(x))
OF_ONE_NUMBER(math_deg, sky_degrees(x))
OF_ONE_NUMBER(math_rad, sky_radians(x))
OF_ONE_NUMBER(math_abs, fabs(x))
OF_ONE_NUMBER(math_floor, floor(x))
OF_ONE_NUMBER(math_ceil, ceil(x))
OF_ONE_NUMBER(math_exp, sky_exp(x))
OF_ONE_NUMBER(math_sign, (x > 0) - (x < 0))
OF_ONE_NUMBER(math_sqrt, x < 0 ? 0 : sqrt(x))

SKY_BUILTIN(math_atan2)
{
    return sky_give_number(result, sky_atan2(args[0].number, args[1].number));
}

SKY_BUILTIN(math_pow)
{
    return sky_give_number(result, sky_pow(args[0].number, args[1].number));
}

SKY_BUILTIN(math_ln)
{
    if (args[0].number <= 0)
        return sky_vm_fail(vm, SKY_ERR_INVALID_VALUE, "ln needs a number above 0");
    return sky_give_number(result, sky_log(args[0].number));
}

SKY_BUILTIN(math_round)
{
    double digits = count > 1 ? round(args[1].number) : 0, scale = 1;
    for (int i = 0; i < 12 && i < digits; i++)
        scale *= 10;
    return sky_give_number(result, round(args[0].number * scale) / scale);
}

static bool extreme(sky_vm *vm, const sky_value *args, size_t count, bool greatest, sky_value *result)
{
    const char *name = greatest ? "max" : "min";
    if (count == 1) {
        if (args[0].kind != SKY_LIST || args[0].list->count == 0)
            return sky_vm_fail(vm, SKY_ERR_INVALID_VALUE,
                               "%s needs two or more numbers, or a list that is not empty", name);
        count = args[0].list->count;
        args = args[0].list->items;
    }
    double best = args[0].number;
    for (size_t i = 0; i < count; i++) {
        if (args[i].kind != SKY_NUMBER)
            return sky_vm_fail(vm, SKY_ERR_TYPE_MISMATCH, "%s compares numbers, not %s", name,
                               sky_kinds_phrase(args[i].kind).text);
        if (greatest ? args[i].number > best : args[i].number < best)
            best = args[i].number;
    }
    return sky_vm_charge(vm, count * SKY_ITEM_SIZE) && sky_give_number(result, best);
}

SKY_BUILTIN(math_min)
{
    return extreme(vm, args, count, false, result);
}

SKY_BUILTIN(math_max)
{
    return extreme(vm, args, count, true, result);
}

static double clamp(double x, double low, double high)
{
    return x < low ? low : x > high ? high : x;
}

SKY_BUILTIN(math_clamp)
{
    double a = args[1].number, b = args[2].number;
    return sky_give_number(result, clamp(args[0].number, SKY_MIN(a, b), SKY_MAX(a, b)));
}

static float blend(float from, float to, float t)
{
    return from + (to - from) * t;
}

SKY_BUILTIN(math_lerp)
{
    sky_value a = args[0], b = args[1];
    float t = (float)args[2].number;
    if (a.kind != b.kind)
        return sky_fail_kind(&vm->error, "lerp's second value, like the first,", a.kind, b.kind);
    if (a.kind == SKY_NUMBER)
        return sky_give_number(result, a.number + (b.number - a.number) * args[2].number);
    if (a.kind == SKY_VECTOR)
        return sky_give_vector(result,
                               (sky_vec3){blend(a.x, b.x, t), blend(a.y, b.y, t), blend(a.z, b.z, t)});
    sky_color from = a.color->rgba, to = b.color->rgba;
    sky_color mixed = {blend(from.r, to.r, t), blend(from.g, to.g, t), blend(from.b, to.b, t),
                       blend(from.a, to.a, t)};
    return sky_vm_allocated(vm, sky_color_new(vm->heap, mixed, result));
}

SKY_BUILTIN(math_inverse_lerp)
{
    double a = args[0].number, b = args[1].number;
    return sky_give_number(result, a == b ? 0 : (args[2].number - a) / (b - a));
}

static double ease(double t)
{
    return t * t * (3 - 2 * t);
}

SKY_BUILTIN(math_smoothstep)
{
    double from = args[0].number, to = args[1].number, x = args[2].number;
    return sky_give_number(result, from == to ? x >= to : ease(clamp((x - from) / (to - from), 0, 1)));
}

SKY_BUILTIN(math_approach)
{
    double current = args[0].number, target = args[1].number, step = fabs(args[2].number);
    return sky_give_number(result, fabs(target - current) <= step ? target
                                   : target > current             ? current + step
                                                                  : current - step);
}

/* A number in 0..1 for a point of the lattice. */
static double lattice(double i, double j)
{
    double scrambled = 43758.5453123 * sky_sin((57 * i + 131 * j) * 127.1 + 311.7);
    return scrambled - floor(scrambled);
}

SKY_BUILTIN(math_noise)
{
    double x = args[0].number, y = count > 1 ? args[1].number : 0;
    double i = floor(x), j = floor(y), u = ease(x - i), v = ease(y - j);
    double a = lattice(i, j), b = lattice(i + 1, j), c = lattice(i, j + 1), d = lattice(i + 1, j + 1);
    return sky_give_number(result, 2 * (a + (b - a) * u + (c - a) * v + (a - b - c + d) * u * v) - 1);
}

enum { N = SKY_NUMBER, BLENDABLE = SKY_NUMBER | SKY_VECTOR | SKY_COLOR, PURE = SKY_READS_ONLY };

static const sky_builtin builtins[] = {
    {"sin", math_sin, {{"radians", N}}, N, PURE, "The sine.", .of_number = sky_sin},
    {"cos", math_cos, {{"radians", N}}, N, PURE, "The cosine.", .of_number = sky_cos},
    {"tan", math_tan, {{"radians", N}}, N, PURE, "The tangent."},
    {"asin", math_asin, {{"x", N}}, N, PURE, "The arcsine in radians, with x held to -1..1."},
    {"acos", math_acos, {{"x", N}}, N, PURE, "The arccosine in radians, with x held to -1..1."},
    {"atan", math_atan, {{"x", N}}, N, PURE, "The arctangent in radians."},
    {"atan2", math_atan2, {{"y", N}, {"x", N}}, N, PURE, "The angle of the point (x, y) in radians."},
    {"deg", math_deg, {{"radians", N}}, N, PURE, "Radians as degrees."},
    {"rad", math_rad, {{"degrees", N}}, N, PURE, "Degrees as radians."},
    {"abs", math_abs, {{"x", N}}, N, PURE, "x without its sign."},
    {"floor", math_floor, {{"x", N}}, N, PURE, "Rounds down."},
    {"ceil", math_ceil, {{"x", N}}, N, PURE, "Rounds up."},
    {"round",
     math_round,
     {{"x", N}, {"digits", N, true}},
     N,
     PURE,
     "Rounds to 0..12 decimals; a half goes away from zero."},
    {"sign", math_sign, {{"x", N}}, N, PURE, "-1, 0 or 1."},
    {"sqrt", math_sqrt, {{"x", N}}, N, PURE, "The square root; 0 for a negative x."},
    {"exp", math_exp, {{"x", N}}, N, PURE, "e to the power x."},
    {"ln", math_ln, {{"x", N}}, N, PURE, "The natural logarithm. x must be above 0."},
    {"pow", math_pow, {{"base", N}, {"exponent", N}}, N, PURE, "A power, which may be NaN or infinite."},
    {"min",
     math_min,
     {{"a", N | SKY_LIST}, {"b", N, true}},
     N,
     PURE | SKY_VARIADIC,
     "The least of several numbers, or of one list."},
    {"max",
     math_max,
     {{"a", N | SKY_LIST}, {"b", N, true}},
     N,
     PURE | SKY_VARIADIC,
     "The greatest of several numbers, or of one list."},
    {"clamp",
     math_clamp,
     {{"x", N}, {"low", N}, {"high", N}},
     N,
     PURE,
     "Holds x between two bounds, given in any order."},
    {"lerp",
     math_lerp,
     {{"a", BLENDABLE}, {"b", BLENDABLE}, {"t", N}},
     BLENDABLE,
     PURE | SKY_BLENDS,
     "a at t = 0, b at t = 1, and on beyond both."},
    {"inverse_lerp",
     math_inverse_lerp,
     {{"a", N}, {"b", N}, {"x", N}},
     N,
     PURE,
     "The t at which lerp gives x; 0 when a equals b."},
    {"smoothstep",
     math_smoothstep,
     {{"from", N}, {"to", N}, {"x", N}},
     N,
     PURE,
     "Eases from 0 to 1 as x crosses the span."},
    {"approach",
     math_approach,
     {{"current", N}, {"target", N}, {"step", N}},
     N,
     PURE,
     "Moves a number one step toward a target, never past it."},
    {"noise",
     math_noise,
     {{"x", N}, {"y", N, true}},
     N,
     PURE,
     "Smooth noise in -1..1, the same for every seed."},
};

const sky_builtin_group sky_math_builtins = {"Math", builtins, SKY_COUNT(builtins)};
