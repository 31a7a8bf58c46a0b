/* SLEEF's "cinz purec" functions use no fused multiply-add and no CPU dispatch, so their bits are the same
 * everywhere. */
#include "base/scalar.h"

#include <sleef.h>

/* SLEEF's `cinz` functions give the same bits in every instruction set, and its SSE2 ones take two thirds of
 * the time even for one number. */
#ifdef __SSE2__
#define FASTEST(name, x) Sleef_cinz_##name##d2_u10sse2(_mm_set1_pd(x))[0]
#else
#define FASTEST(name, x) Sleef_cinz_##name##d1_u10purec(x)
#endif

double sky_sin(double radians)
{
    return FASTEST(sin, radians);
}

double sky_cos(double radians)
{
    return FASTEST(cos, radians);
}

double sky_tan(double radians)
{
    return Sleef_cinz_tand1_u10purec(radians);
}

double sky_asin(double x)
{
    return Sleef_cinz_asind1_u10purec(x);
}

double sky_acos(double x)
{
    return Sleef_cinz_acosd1_u10purec(x);
}

double sky_atan(double x)
{
    return Sleef_cinz_atand1_u10purec(x);
}

double sky_atan2(double y, double x)
{
    return Sleef_cinz_atan2d1_u10purec(y, x);
}

double sky_exp(double x)
{
    return Sleef_cinz_expd1_u10purec(x);
}

double sky_log(double x)
{
    return Sleef_cinz_logd1_u10purec(x);
}

double sky_pow(double base, double exponent)
{
    return Sleef_cinz_powd1_u10purec(base, exponent);
}

void sky_sincos_degrees(float degrees, float *sine, float *cosine)
{
    if (degrees == 0) {
        *sine = 0;
        *cosine = 1;
        return;
    }
    Sleef_double_2 both = Sleef_cinz_sincospid1_u35purec(sky_wrap_degrees(degrees) / 180.0);
    *sine = (float)both.x;
    *cosine = (float)both.y;
}
