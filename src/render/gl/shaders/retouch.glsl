// The last touches, on sRGB: edges are smoothed or sharpened, and then come fringes and grain.
#ifdef FRAGMENT

uniform sampler2D source;
uniform float sharpening, fringe_width, grain;
uniform int grain_seed;

out vec4 result;

vec3 neighbor(int x, int y)
{
    return texel_at(source, ivec2(gl_FragCoord.xy) + ivec2(x, y)).rgb;
}

vec3 toward(vec2 pixels)
{
    return textureLod(source, place_in_target() + pixels / target_size, 0.0).rgb;
}

// Blurs along an edge and not across it, as Timothy Lottes's FXAA does.
vec3 smoothed(vec3 color)
{
    vec4 corners = vec4(luminance(neighbor(-1, -1)), luminance(neighbor(1, -1)), luminance(neighbor(-1, 1)),
                        luminance(neighbor(1, 1)));
    vec2 along = vec2(dot(corners, vec4(1.0, 1.0, -1.0, -1.0)), dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)));
    vec2 reach = clamp(along / (min(abs(along.x), abs(along.y)) + 0.25 * length(along) + 0.02), -4.0, 4.0) * 0.3;
    return mix(color, (toward(reach) + toward(-reach)) / 2.0, 0.7 * smoothstep(0.04, 0.15, length(along)));
}

// It stays among the colors around it, so edges get no halos and flat colors stay exact.
vec3 sharpened(vec3 color)
{
    vec3 left = neighbor(-1, 0), right = neighbor(1, 0), below = neighbor(0, -1), above = neighbor(0, 1);
    vec3 detail = color - (left + right + below + above) / 4.0;
    detail *= smoothstep(1.0 / 255.0, 4.0 / 255.0, strongest(abs(detail))); // or it would bring out the dither
    return clamp(color + sharpening * detail, min(color, min(min(left, right), min(below, above))),
                 max(color, max(max(left, right), max(below, above))));
}

// Red and green spread outward. They are fetched from nearer the middle, so never from beyond the picture.
vec3 fringed(vec3 color)
{
    vec2 place = place_in_picture();
    vec2 inward = -place * length(place) * sqrt(0.5) * fringe_width * window_scale * target_size;
    return color + vec3(toward(inward).r, toward(inward / 2.0).g, 0.0) - neighbor(0, 0) * vec3(1.0, 1.0, 0.0);
}

vec3 grainy(vec3 color)
{
    vec2 pixel = (place_in_picture() * 0.5 + 0.5) * window_scale * target_size;
    vec4 chance = random4(ivec3(pixel, grain_seed));
    float tone = luminance(color);
    return color + (chance.x - chance.y) * grain * (0.06 + 0.6 * tone * (1.0 - tone));
}

void main()
{
    vec3 color = neighbor(0, 0);
#ifdef SMOOTH
    color = smoothed(color);
#endif
#ifdef SHARPEN
    color = sharpened(color);
#endif
#ifdef FRINGES
    color = fringed(color);
#endif
#ifdef GRAIN
    color = grainy(color);
#endif
    result = vec4(color, 1.0);
}

#endif
