// What is out of focus, in three steps: MEASURE how far each pixel's light spreads, GATHER the light that
// reaches each pixel, and FILL the gaps between the taps of that. Alpha holds the radius in pixels.
#ifdef FRAGMENT

uniform sampler2D source;

const float WIDEST_BLUR = 0.018; // as a share of the picture's height

#if defined(MEASURE)

uniform float tilt_shift;

#ifdef DEPTH_OF_FIELD

uniform sampler2D depths;
uniform float aperture, focus_distance, focal_length;

const float SENSOR_HEIGHT = 0.024;

float nearest_in_the_middle()
{
    ivec2 size = textureSize(depths, 0);
    float nearest = texel_at(depths, size / 2).r;
    for (int i = 0; i < 4; i++)
        nearest = min(nearest, texel_at(depths, size / 2 + (ivec2(i & 1, i >> 1) * 2 - 1) * size.y / 40).r);
    return nearest;
}

// A thin lens's circle of confusion. It is negative in front of what is sharp.
float lens_blur()
{
    float sharp = max(focus_distance > 0.0 ? focus_distance : nearest_in_the_middle(), 2.0 * focal_length);
    float at_infinity = square(focal_length) * sharp / (aperture * (sharp - focal_length) * SENSOR_HEIGHT);
    return at_infinity * (1.0 / sharp - 1.0 / max(texel_at(depths, ivec2(gl_FragCoord.xy)).r, 1e-4));
}

#else

float lens_blur()
{
    return 0.0;
}

#endif

void main()
{
    vec3 light = vec3(0.0);
    for (int i = 0; i < 4; i++)
        light += film_at(2 * ivec2(gl_FragCoord.xy) + ivec2(i & 1, i >> 1)) / 4.0;
    float tilted = tilt_shift * WIDEST_BLUR * smoothstep(0.1, 0.95, abs(screen.y)) * sign(screen.y);
    float blur = lens_blur();
    blur = abs(blur) > abs(tilted) ? blur : tilted;
    result = vec4(min(light, 50.0), clamp(blur, -WIDEST_BLUR, WIDEST_BLUR) * target_size.y);
}

#elif defined(GATHER)

uniform int taps;

// After Dennis Gustafsson: a tap that does not reach this far counts as the mean of those before it.
void main()
{
    vec4 middle = texel_at(source, ivec2(gl_FragCoord.xy));
    vec2 heading = vec2(1.0, 0.0);
    result = vec4(middle.rgb, abs(middle.a));
    for (int i = 0; i < taps; i++) {
        float gap = WIDEST_BLUR * target_size.y * sqrt((float(i) + 0.25) / float(taps));
        vec4 tap = texel_at(source, ivec2(gl_FragCoord.xy + heading * gap));
        float radius = tap.a > middle.a ? min(abs(tap.a), 2.0 * abs(middle.a)) : abs(tap.a);
        float reaches = saturate(radius - gap + 0.5) * saturate(radius);
        result.rgb = mix(result.rgb, tap.rgb, reaches / float(i + 2));
        result.a = max(result.a, radius * reaches);
        heading = GOLDEN_TURN * heading;
    }
}

#elif defined(FILL)

void main()
{
    float reach = min(0.2 * texel_at(source, ivec2(gl_FragCoord.xy)).a, 0.002 * target_size.y + 0.4);
    result = vec4(0.0);
    for (int i = 0; i < 4; i++)
        result += textureLod(source, place_in_target() + (vec2(i & 1, i >> 1) * 2.0 - 1.0) * reach / target_size, 0.0) / 4.0;
}

#endif
#endif
