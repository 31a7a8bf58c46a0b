/* SLEEF's "cinz purec" functions use no fused multiply-add and no CPU dispatch, so their bits are the same
 * everywhere. */
#include "base/scalar.h"

#include <sleef.h>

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
