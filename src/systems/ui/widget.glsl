// A rounded box: filled and bordered, showing an image, or casting a shadow. pen.c fills in the quads.
// `uv` is in the canvas's pixels, from the middle of the box.

#define HALF_SIZE extra[0].xy
#define SHAPE extra[0].z
#define RADII extra[1] // clockwise from the top left

const float PLATE = 0.0, PICTURE = 1.0;

// How far outside the box a point lies; negative inside.
float past_edge(vec2 point)
{
    vec2 pair = point.y < 0.0 ? RADII.xy : RADII.wz;
    float radius = min(point.x < 0.0 ? pair.x : pair.y, min(HALF_SIZE.x, HALF_SIZE.y));
    vec2 corner = abs(point) - HALF_SIZE + radius;
    return length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - radius;
}

float coverage(float past, float pixel)
{
    return saturate(0.5 - past / pixel);
}

vec4 plate(float past, float pixel)
{
    float border_width = extra[0].w;
    vec4 fill = mix(lit(color), lit(extra[2]), saturate(0.5 + 0.5 * uv.y / HALF_SIZE.y));
    vec4 border = lit(extra[3]) * (border_width > 0.0 ? 1.0 - coverage(past + border_width, pixel) : 0.0);
    return border + fill * (1.0 - border.a);
}

vec4 picture()
{
    vec4 mapping = extra[2], frame = extra[3];
    vec2 spot = uv * mapping.xy + mapping.zw;
    return lit_texel(textureGrad(image0, clamp(spot, frame.xy, frame.zw), dFdx(spot), dFdy(spot))) * lit(color);
}

vec4 shadow(float pixel)
{
    float blur = max(extra[0].w, 0.5 * pixel);
    return lit(color) * (1.0 - smoothstep(-blur, blur, past_edge(uv - extra[2].xy)));
}

vec4 paint()
{
    float pixel = max(length(vec2(length(dFdx(uv)), length(dFdy(uv)))) * 0.7071, 1e-6);
    float past = past_edge(uv), inside = coverage(past, pixel);
    if (SHAPE == PLATE)
        return plate(past, pixel) * inside;
    if (SHAPE == PICTURE)
        return picture() * inside;
    return shadow(pixel) * (1.0 - inside); // none under the box, which may be seen through
}
