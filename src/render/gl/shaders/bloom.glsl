// Bloom in three steps: PICK the light above the threshold, SHRINK it level by level, and GROW it back.
#ifdef FRAGMENT

uniform sampler2D source;

vec4 source_at(float x, float y)
{
    return textureLod(source, place_in_target() + vec2(x, y) / vec2(textureSize(source, 0)), 0.0);
}

vec4 corners(float reach)
{
    return source_at(-reach, -reach) + source_at(reach, -reach) +
           source_at(-reach, reach) + source_at(reach, reach);
}

#if defined(PICK)

uniform float threshold;

const float STRONGEST_GLOW = 32.0; // or one glint would flood the picture

vec3 glow_of(vec3 light)
{
    float peak = max(strongest(light), 1e-4);

    // Eases in over the first unit above the threshold, so that the glow has no visible border.
    float excess = max(peak - threshold, 0.0);
    excess *= excess / (excess + 1.0);
    return light * min(excess, STRONGEST_GLOW) / peak;
}

// Texel by texel, or a thin line would fall below the threshold.
void main()
{
    result = vec4(0.0);
    for (int i = 0; i < 4; i++)
        result.rgb += glow_of(film_at(2 * ivec2(gl_FragCoord.xy) + ivec2(i & 1, i >> 1))) / 4.0;
}

#elif defined(SHRINK)

void main()
{
    result = (4.0 * source_at(0.0, 0.0) + corners(1.0)) / 8.0;
}

#elif defined(GROW)

const float WIDER_SHARE = 0.62; // of each level's glow that comes from the smaller ones

void main()
{
    result = vec4(corners(0.6).rgb / 4.0, WIDER_SHARE);
}

#endif
#endif
