// The film holds a weighted sum of samples in rgb, and the sum of their weights in alpha. Bright samples
// weigh less, as they will after tonemapping; a plain mean would leave the edges of bright things jagged.
#ifdef FRAGMENT

uniform sampler2D film;
uniform bool is_summed; // else it is a drawing of one sample
uniform float exposure;

out vec4 result;

const float BRIGHTEST_SAMPLE = 1000.0; // so that the sum of 64 fits a half float

vec4 to_film(vec3 light)
{
    light = clamp(light, 0.0, BRIGHTEST_SAMPLE);
    return vec4(light, 1.0) / (1.0 + min(strongest(light) * exposure, 100.0));
}

// The exposed light of a texel.
vec3 film_at(ivec2 texel)
{
    vec4 sum = texel_at(film, texel);
    return min(clamp(sum.rgb / (is_summed ? sum.a : 1.0), 0.0, BRIGHTEST_SAMPLE) * exposure, BRIGHTEST);
}

#endif
