// A glyph from its distance field, or a bar. Lengths are in the field's texels, and so is `uv`.
//
// extra[0]: the glyph's cell on its page, or the bar: left, top, right and bottom
// extra[1]: how far the edge is moved outward, the glow, whether it is a bar, and the range of the field

float depth_in_ink(vec2 spot)
{
    vec4 box = extra[0];
    if (extra[1].z > 0.0) {
        vec2 inset = min(spot - box.xy, box.zw - spot);
        return min(inset.x, inset.y);
    }
    vec2 place = clamp(spot, box.xy + 0.5, box.zw - 0.5) / vec2(textureSize(image0, 0));
    return (textureLod(image0, place, 0.0).r * 2.0 - 1.0) * extra[1].w + extra[1].x;
}

// A distance tells of one edge only. Four samples keep the weight of strokes that are thinner than a pixel.
vec4 paint()
{
    vec2 right = dFdx(uv) * 0.25, below = dFdy(uv) * 0.25;
    float softness = clamp(sqrt(2.0 * (dot(right, right) + dot(below, below))), 1e-4, 2.0 * extra[1].w - 1.5);
    vec4 depths = vec4(depth_in_ink(uv - right - below), depth_in_ink(uv + right - below),
                       depth_in_ink(uv - right + below), depth_in_ink(uv + right + below));
    float coverage = dot(clamp(depths / softness + 0.5, 0.0, 1.0), vec4(0.25));
#ifndef ON_SCREEN
    // Blending in linear light fattens bright letters and starves dark ones. This takes half of that back.
    coverage += coverage * (1.0 - coverage) * (0.5 - saturate(strongest(color.rgb)));
#endif
    return lit(color) * vec4(vec3(1.0 + extra[1].y), 1.0) * coverage;
}
