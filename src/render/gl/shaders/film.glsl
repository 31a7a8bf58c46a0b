// The film holds a weighted sum of samples in rgb, and the sum of their weights in alpha. Bright samples
// weigh less, as they will after tonemapping; a plain mean would leave the edges of bright things jagged.
#ifdef FRAGMENT

out vec4 result;

vec4 to_film(vec3 light)
{
    return vec4(light, 1.0) / (1.0 + min(strongest(light), 100.0));
}

vec3 from_film(vec4 sum)
{
    return min(sum.rgb / sum.a, BRIGHTEST);
}

#endif
