// From the film to sRGB: focus, bloom, white balance, vignette, tonemap, saturation, contrast, and the look.
#ifdef FRAGMENT

uniform sampler2D blurred, glow; // of the whole picture
uniform float bloom_intensity, vignette, saturation, contrast, look_strength;
uniform vec3 white_balance;

vec3 encode_srgb(vec3 linear)
{
    return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}

#if defined(LUT)

uniform sampler3D lut;
uniform vec3 lut_low, lut_high;

vec3 graded(vec3 color)
{
    vec3 size = vec3(textureSize(lut, 0));
    return textureLod(lut, ((color - lut_low) / (lut_high - lut_low) * (size - 1.0) + 0.5) / size, 0.0).rgb;
}

#elif defined(LOOK)

uniform float look_saturation, look_punch; // sky_look
uniform vec3 look_black, look_white, look_shadows, look_highlights;

vec3 graded(vec3 color)
{
    float tone = luminance(color);
    color = clamp(mix(vec3(tone), color, look_saturation), 0.0, 1.0);
    color = mix(look_black, look_white, mix(color, smoothstep(0.0, 1.0, color), look_punch));
    return color + mix(look_shadows, look_highlights, smoothstep(0.2, 0.7, tone)) * (4.0 * tone * (1.0 - tone));
}

#endif

// Breaks up the bands in a smooth sky. It stays under half a step, so an exact color comes out exact, and
// is the same in every row, so a PNG hardly grows by it.
float dither()
{
    int column = int(gl_FragCoord.x);
    return (float(2 * (column & 1) + (column >> 1 & 1)) - 1.5) / (4.0 * 255.0);
}

void main()
{
    vec2 place = place_in_picture();
    vec3 light = film_at(ivec2(gl_FragCoord.xy));
#ifdef DEFOCUS
    vec4 soft = textureLod(blurred, place * 0.5 + 0.5, 0.0);
    light = mix(light, soft.rgb, smoothstep(0.15, 0.8, soft.a));
#endif
#ifdef BLOOM
    light += textureLod(glow, place * 0.5 + 0.5, 0.0).rgb * bloom_intensity;
#endif
    light *= white_balance * (1.0 - vignette * smoothstep(0.2, 2.0, dot(place, place)));

    vec3 shown = clamp(fit_to_display(light), 0.0, 1.0);
    shown = encode_srgb(clamp(mix(vec3(luminance(shown)), shown, saturation), 0.0, 1.0));
    shown = clamp((shown - 0.5) * contrast + 0.5, 0.0, 1.0);
#if defined(LUT) || defined(LOOK)
    shown = mix(shown, graded(shown), look_strength);
#endif
    result = vec4(shown + dither(), 1.0);
}

#endif
