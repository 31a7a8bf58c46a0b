/* Sine and cosine, which games call far more than any other function. For the angles that games have, these
 * take a third of SLEEF's time and also keep within one unit in the last place. They only add and multiply,
 * so their bits are the same everywhere. */
#include <sleef.h>

#include "base/scalar.h"

/* An angle as quarter turns, and a rest within pi/4 that has twice a double's precision. */
typedef struct reduced {
    unsigned quarters;
    double rest, fine;
} reduced;

/* False for an angle too large, or too near a multiple of pi/2, for 86 bits of pi. */
SKY_INLINE bool reduce(double radians, reduced *out)
{
    const double half_pi = 0x1.921fb544p0; /* so short that its product with `turns` is exact */
    const double half_pi_tail = 0x1.0b4611a626331p-34;
    const double rounder = 0x1.8p52; /* a sum with it has no fraction */
    if (!(fabs(radians) < 0x1p16))
        return false;
    double turns = (radians * (2 / SKY_PI) + rounder) - rounder;
    double rough = radians - turns * half_pi, correction = turns * half_pi_tail;
    double rest = rough - correction;
    *out = (reduced){(unsigned)(int)turns, rest, (rough - rest) - correction};
    return fabs(rest) > 0x1p-12;
}

/* Taylor's series. The first term that each leaves out is below 2^-58 of the result. */

SKY_INLINE double sine_near_zero(double x, double fine)
{
    double x2 = x * x, x4 = x2 * x2;
    double high = (1 / 120.0 - x2 * (1 / 5040.0)) + x4 * (1 / 362880.0 - x2 * (1 / 39916800.0)) +
                  x4 * x4 * ((1 / 6227020800.0 - x2 * (1 / 1307674368000.0)) + x4 * (1 / 355687428096000.0));
    double x3 = x * x2;
    return x + ((fine + x2 * (x3 * high - 0.5 * fine)) - x3 * (1 / 6.0));
}

SKY_INLINE double cosine_near_zero(double x, double fine)
{
    double x2 = x * x, x4 = x2 * x2;
    double high = (1 / 24.0 - x2 * (1 / 720.0)) + x4 * (1 / 40320.0 - x2 * (1 / 3628800.0)) +
                  x4 * x4 * ((1 / 479001600.0 - x2 * (1 / 87178291200.0)) + x4 * (1 / 20922789888000.0));
    double drop = 0.5 * x2, rounded = 1 - drop, lost = (1 - rounded) - drop;
    return rounded + (lost + (x4 * high - x * fine));
}

SKY_INLINE double sine_of(reduced angle, unsigned more_quarters)
{
    unsigned quarters = angle.quarters + more_quarters;
    double size =
        quarters & 1 ? cosine_near_zero(angle.rest, angle.fine) : sine_near_zero(angle.rest, angle.fine);
    return quarters & 2 ? -size : size;
}

double sky_sin(double radians)
{
    reduced angle;
    return reduce(radians, &angle) ? sine_of(angle, 0) : Sleef_cinz_sind1_u10purec(radians);
}

double sky_cos(double radians)
{
    reduced angle;
    return reduce(radians, &angle) ? sine_of(angle, 1) : Sleef_cinz_cosd1_u10purec(radians);
}
