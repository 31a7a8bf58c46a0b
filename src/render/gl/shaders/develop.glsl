// From the film to sRGB: bloom, vignette, tonemap, saturation and contrast, in that order.
#ifdef FRAGMENT

uniform sampler2D source, glow;
uniform float bloom_intensity, vignette, saturation, contrast;

vec3 encode_srgb(vec3 linear)
{
    return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}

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
    vec3 light = from_film(texelFetch(source, ivec2(gl_FragCoord.xy), 0));
    light += textureLod(glow, place * 0.5 + 0.5, 0.0).rgb * bloom_intensity;
    light *= 1.0 - vignette * smoothstep(0.2, 2.0, dot(place, place));

    vec3 shown = clamp(fit_to_display(light), 0.0, 1.0);
    shown = mix(vec3(dot(shown, vec3(0.2126, 0.7152, 0.0722))), shown, saturation);
    shown = encode_srgb(clamp(shown, 0.0, 1.0));
    result = vec4((shown - 0.5) * contrast + 0.5 + dither(), 1.0);
}

#endif
