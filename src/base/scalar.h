/* Scalar math that gives the same bits on every CPU. Whatever a tick can reach uses these in place of
 * libm's. Only exactly rounded functions (sqrt, floor, ceil, round, fabs) may come from <math.h>. */
#pragma once
#include <math.h>

#include "base/common.h"

#define SKY_PI 3.14159265358979323846

double sky_sin(double radians);
double sky_cos(double radians);
double sky_tan(double radians);
double sky_asin(double x);
double sky_acos(double x);
double sky_atan(double x);
double sky_atan2(double y, double x);
double sky_exp(double x);
double sky_log(double x);
double sky_pow(double base, double exponent);

/* Sine and cosine of an angle in degrees, exact at the multiples of 90. */
void sky_sincos_degrees(float degrees, float *sine, float *cosine);

static inline double sky_radians(double degrees)
{
    return degrees * SKY_PI / 180;
}

static inline double sky_degrees(double radians)
{
    return radians * 180 / SKY_PI;
}

/* C's fmod, which is exact but slow, with a short cut for small whole numbers. */
static inline double sky_fmod(double a, double b)
{
    if (a > 0 && a <= INT32_MAX && b >= 1 && b <= INT32_MAX) {
        int32_t whole_a = (int32_t)a, whole_b = (int32_t)b;
        if (whole_a == a && whole_b == b)
            return whole_a % whole_b;
    }
    return fmod(a, b);
}

/* IEEE remainder(degrees, 360): the same angle in -180..180. */
static inline float sky_wrap_degrees(float degrees)
{
    return fabsf(degrees) <= 180 ? degrees : remainderf(degrees, 360);
}
