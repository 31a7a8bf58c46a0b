// Ambient occlusion from the depths of a picture. It gives how open each pixel is, and its depth.
//
// Each pixel of a 4x4 block looks in other directions, and BLUR then takes the mean of such a block.
#ifdef FRAGMENT

uniform sampler2D source;

out vec4 result;

#ifndef BLUR

uniform float radius, strength;

const int TAPS = 8;

// In view space.
vec3 point_at(vec2 pixel)
{
    pixel = clamp(floor(pixel), vec2(0.0), target_size - 1.0);
    float depth = texelFetch(source, ivec2(pixel), 0).r;
    return vec3(((pixel + 0.5) / target_size * 2.0 - 1.0) * view_half_size * view_spread(depth), depth);
}

// Toward the neighbor that is more likely to lie on the same surface.
vec3 tangent(vec3 here, vec2 heading)
{
    vec3 ahead = point_at(gl_FragCoord.xy + heading) - here, behind = here - point_at(gl_FragCoord.xy - heading);
    bool takes_ahead = behind == vec3(0.0) || (ahead != vec3(0.0) && abs(ahead.z) < abs(behind.z));
    return unit(takes_ahead ? ahead : behind);
}

void main()
{
    vec3 here = point_at(gl_FragCoord.xy);
    vec3 normal = unit(cross(tangent(here, vec2(0.0, 1.0)), tangent(here, vec2(1.0, 0.0))));
    float reach = min(radius / meters_a_pixel(here.z, target_size.y), 0.2 * target_size.y);

    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float angle = float(cell.x + 4 * cell.y) * 2.0 * PI * 7.0 / 16.0, start = (float(4 * cell.x + cell.y) + 0.5) / 16.0;
    vec2 heading = vec2(cos(angle), sin(angle));
    float shut = 0.0;
    for (int i = 0; i < TAPS; i++) {
        vec3 offset = point_at(gl_FragCoord.xy + heading * (1.0 + reach * (float(i) + start) / float(TAPS))) - here;
        shut += saturate(dot(unit(offset), normal) - 0.12) * saturate(1.0 - dot(offset, offset) / square(1.5 * radius));
        heading = GOLDEN_TURN * heading;
    }
    result = vec4(exp(-4.0 * strength * shut / float(TAPS)), here.z, 0.0, 0.0);
}

#else

uniform vec2 heading;

void main()
{
    vec2 taps[5];
    for (int i = 0; i < 5; i++)
        taps[i] = texel_at(source, ivec2(gl_FragCoord.xy) + ivec2(heading) * (i - 2)).rg;
    float depth = taps[2].y, slope = min(abs(taps[1].y - depth), abs(taps[3].y - depth));
    float tolerance = 3.0 * slope + 6.0 * meters_a_pixel(depth, target_size.y);

    vec2 sum = vec2(0.0);
    for (int i = 0; i < 5; i++)
        sum += vec2(taps[i].x, 1.0) * (i % 4 == 0 ? 0.5 : 1.0) * step(abs(taps[i].y - depth), tolerance);
    result = vec4(sum.x / max(sum.y, 1e-6), depth, 0.0, 0.0);
}

#endif
#endif
