// Curves that fit any amount of light into 0..1. They take and give linear color.
#ifdef FRAGMENT

// Stephen Hill's fit of the ACES transform. The gain keeps mid grey in place.
vec3 aces(vec3 light)
{
    const mat3 into = mat3(0.59719, 0.07600, 0.02840,
                           0.35458, 0.90834, 0.13383,
                           0.04823, 0.01566, 0.83777);
    const mat3 back = mat3(1.60475, -0.10208, -0.00327,
                           -0.53108, 1.10813, -0.07276,
                           -0.07367, -0.00605, 1.07602);
    vec3 v = into * light * 1.4;
    return back * ((v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.4329510) + 0.238081));
}

// Troy Sobotka's AgX, by Benjamin Wrensch's polynomial.
vec3 agx(vec3 light)
{
    const mat3 into = mat3(0.842479, 0.042328, 0.042376,
                           0.078434, 0.878469, 0.078434,
                           0.079224, 0.079166, 0.879143);
    const mat3 back = mat3(1.196879, -0.052897, -0.052972,
                           -0.098021, 1.151903, -0.098043,
                           -0.099030, -0.098961, 1.151074);
    const float darkest = -12.47393, brightest = 4.026069; // stops
    vec3 x = clamp((log2(max(into * light, 1e-10)) - darkest) / (brightest - darkest), 0.0, 1.0);
    vec3 curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(max(back * curve, 0.0), vec3(2.2));
}

// Khronos PBR Neutral, which leaves colors below its shoulder nearly as they are.
vec3 neutral(vec3 light)
{
    const float shoulder = 0.76, headroom = 1.0 - shoulder;
    float weakest = -strongest(-light);
    light -= weakest < 0.08 ? weakest - 6.25 * square(weakest) : 0.04;
    float peak = strongest(light);
    if (peak < shoulder)
        return light;
    float fitted = 1.0 - square(headroom) / (peak + headroom - shoulder);
    return mix(vec3(fitted), light * fitted / peak, 1.0 / (0.15 * (peak - fitted) + 1.0));
}

// John Hable's filmic curve.
vec3 hable(vec3 x)
{
    return (x * (0.15 * x + 0.05) + 0.004) / (x * (0.15 * x + 0.5) + 0.06) - 1.0 / 15.0;
}

vec3 filmic(vec3 light)
{
    const vec3 white = vec3(11.2);
    return hable(2.5 * light) / hable(white);
}

vec3 fit_to_display(vec3 light)
{
#if defined(ACES)
    return aces(light);
#elif defined(AGX)
    return agx(light);
#elif defined(NEUTRAL)
    return neutral(light);
#elif defined(FILMIC)
    return filmic(light);
#else
    return light;
#endif
}

#endif
