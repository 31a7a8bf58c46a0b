// A particle. For all looks but the sprite, uv runs from -1 to 1, and down is against its motion.
//
// extra[0]: what its color is multiplied by, and its look
// extra[1]: its quirk, its age in seconds, the height of the floor, and the meters over which it fades into that

const int GLOW = 0, FLAME = 1, SMOKE = 2, SPARK = 3, RAIN = 4, SNOW = 5, MIST = 6, SPRITE = 7;

float scramble(vec2 cell)
{
    vec3 p = fract(cell.xyx * 0.1031);
    p += dot(p, p.yzx + 33.33);
    return fract((p.x + p.y) * p.z);
}

float blotches(vec2 p)
{
    vec2 cell = floor(p), t = smoothstep(0.0, 1.0, p - cell);
    return mix(mix(scramble(cell), scramble(cell + vec2(1.0, 0.0)), t.x),
               mix(scramble(cell + vec2(0.0, 1.0)), scramble(cell + 1.0), t.x), t.y);
}

vec4 paint()
{
    int look = int(extra[0].a);
    vec4 tint = lit(color) * vec4(extra[0].rgb, 1.0);
    if (extra[1].w > 0.0)
        tint *= saturate((position.y + eye.y - extra[1].z) / extra[1].w);
    if (look == SPRITE)
        return tint * lit_texel(texture(image0, uv));

    // What shines also covers a little, or it would lose its color in daylight.
    float disc = saturate(1.0 - dot(uv, uv));
    if (look == GLOW || look == SPARK)
        return tint * vec4(1.0, 1.0, 1.0, 0.3) * (disc * disc * (look == GLOW ? disc : 1.0));
    if (look == RAIN || look == SNOW)
        return tint * (look == RAIN ? disc : smoothstep(0.0, 0.7, disc));

    vec2 p = uv * vec2(1.9, look == FLAME ? 1.3 : 1.9) + extra[1].x * 97.0 + vec2(0.0, extra[1].y * (look == FLAME ? 3.0 : 0.2));
    float billow = 0.65 * blotches(p) + 0.35 * blotches(2.3 * p);
    if (look == FLAME)
        return tint * vec4(1.0, 1.0, 1.0, 0.6) * smoothstep(0.1, 0.9, disc * disc * (0.25 + 1.1 * billow));
    if (look == MIST)
        return tint * (disc * disc * (0.4 + 0.8 * billow));
    return tint * vec4(vec3(0.75 + 0.5 * billow), 1.0) * smoothstep(0.0, 0.9, disc * disc * (0.3 + 1.2 * billow));
}
