// The sun's shadows: sharp where a caster touches, and softer the farther they fall.
//
// Sun space is in meters from the eye, with z running along the sun's rays.
#if defined(FRAGMENT) && defined(HAS_SUN_SHADOWS)

uniform sampler2DArrayShadow shadow_tests;
uniform sampler2DArray shadow_depths;
uniform float shadow_map_size, shadow_margin, shadow_reach, shadow_softness;
uniform vec3 sun_right, sun_up;
uniform int cascade_count;
uniform float cascade_ends[4];
uniform vec3 cascade_corners[4], cascade_sizes[4];
uniform int noise_round;

const float PENUMBRA_GROWTH = 0.018; // meters of radius for each meter between caster and shadow
const float WIDEST_PENUMBRA = 0.12;  // meters of radius
const float SEARCH_ROOM = 1.4;       // or its few taps would miss the penumbra's ends, and leave specks
const float FACET_SLOPE = 0.25;
const float SEEPING_DEPTH = 0.5; // meters
const int SEARCH_TAPS = 10, FILTER_TAPS = 16;

// A point to shade, in the coordinates of its shadow map.
struct Receiver {
    vec3 place;
    vec2 slope, slack; // of the surface's depth across the map
    float layer;
    vec3 meters; // the map's size
};

Receiver find_receiver(vec3 position, vec3 normal, float depth)
{
    Receiver receiver = Receiver(cascade_corners[0], vec2(0.0), vec2(0.0), 0.0, cascade_sizes[0]);
    for (int i = 1; i < 4; i++) {
        if (i < cascade_count && depth > cascade_ends[i - 1])
            receiver = Receiver(cascade_corners[i], vec2(0.0), vec2(0.0), float(i), cascade_sizes[i]);
    }

    mat3 sun_axes = mat3(sun_right, sun_up, -toward_sun);
    vec3 facing = normal * sun_axes;
    vec2 texel = receiver.meters.xy / shadow_map_size;

    // Stepping off the surface by the width of a texel keeps it from shading itself.
    vec3 lifted = position * sun_axes + facing * (1.25 * dot(abs(facing.xy), texel));
    receiver.place = (lifted - receiver.place) / receiver.meters;
    receiver.place.z -= 2e-6 + 2.0 * FACET_SLOPE * (texel.x + texel.y) / receiver.meters.z;
    vec2 steepness = receiver.meters.xy / receiver.meters.z;
    receiver.slope = facing.xy / max(-facing.z, 0.02) * steepness;
    receiver.slack = FACET_SLOPE * steepness;
    return receiver;
}

// Where to look, and the depth that a caster there must beat. Toward the sun it follows the receiver's own
// plane, with some slack because a round mesh's facets lean away from its smooth normals.
vec4 tap(Receiver receiver, vec2 offset)
{
    float rise = min(dot(receiver.slope, offset), 0.0) - dot(receiver.slack, abs(offset));
    return vec4(receiver.place.xy + offset, receiver.layer, receiver.place.z + rise);
}

// Turning by the golden angle from tap to tap covers a disc evenly.
vec2 next_spoke(vec2 spoke)
{
    return mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689) * spoke;
}

// Each pixel turns its taps differently, which trades bands for a fine grain.
vec2 first_spoke()
{
    float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    float angle = 2.0 * PI * (noise + 0.618034 * float(noise_round));
    return vec2(cos(angle), sin(angle));
}

// The share of taps that find a caster, and the mean distance to those in meters.
vec2 search_casters(Receiver receiver, vec2 spoke, vec2 radius, int taps)
{
    vec2 found = vec2(0.0);
    for (int i = 0; i < taps; i++, spoke = next_spoke(spoke)) {
        vec4 at = tap(receiver, spoke * radius * (float(i) / float(SEARCH_TAPS - 1)));
        float depth = textureLod(shadow_depths, at.xyz, 0.0).r;
        found += depth < at.w ? vec2(1.0, receiver.place.z - depth) : vec2(0.0);
    }
    return vec2(found.x / float(SEARCH_TAPS), found.y * receiver.meters.z / max(found.x, 1.0));
}

float shaded_share(Receiver receiver, vec2 spoke, vec2 radius, int taps)
{
    float shaded = 0.0;
    for (int i = 0; i < taps; i++, spoke = next_spoke(spoke)) {
        float reach = sqrt((float(i) + 0.5) / float(FILTER_TAPS));
        shaded += 1.0 - texture(shadow_tests, tap(receiver, spoke * radius * reach));
    }
    return shaded / float(FILTER_TAPS);
}

#ifdef HAS_SOFT_SHADOWS

// Work is skipped by looping no times: llvmpipe runs both arms of an `if`.
float shade_at(Receiver receiver)
{
    vec2 spoke = first_spoke();
    vec2 narrowest = vec2(1.25 / shadow_map_size);
    vec2 meters = receiver.meters.xy;
    float widest = min(SEARCH_ROOM * WIDEST_PENUMBRA * shadow_softness, shadow_margin * max(meters.x, meters.y));
    vec2 casters = search_casters(receiver, spoke, max(widest / meters, 2.0 * narrowest), SEARCH_TAPS);

    bool on_edge = casters.x > 0.0 && casters.x < 1.0;
    float penumbra = min(casters.y * PENUMBRA_GROWTH * shadow_softness, widest / SEARCH_ROOM);
    int taps = on_edge ? FILTER_TAPS : 0;
    float shaded = shaded_share(receiver, spoke, max(penumbra / meters, narrowest), taps);
    return on_edge ? shaded : casters.x;
}

#else

float shade_at(Receiver receiver)
{
    float lit = 0.0;
    for (int i = 0; i < 4; i++)
        lit += texture(shadow_tests, tap(receiver, (vec2(i & 1, i >> 1) - 0.5) / shadow_map_size));
    return 1.0 - lit / 4.0;
}

#endif

float shadow_strength(float depth)
{
    return 1.0 - smoothstep(0.85 * shadow_reach, shadow_reach, depth);
}

// How much of the sun a point sees.
float sunlight(vec3 position, vec3 normal)
{
    float depth = dot(position, view_forward), strength = shadow_strength(depth);
    if (strength == 0.0 || dot(normal, toward_sun) <= 0.0)
        return 1.0;
    return 1.0 - strength * shade_at(find_receiver(position, normal, depth));
}

// How much of it seeps through whatever lies before the point, if that is translucent.
float seeping_sunlight(vec3 position, vec3 normal)
{
    float depth = dot(position, view_forward), seeped = 0.0;
    Receiver receiver = find_receiver(position, -normal, depth);
    vec2 spoke = first_spoke() * (2.0 / shadow_map_size);
    for (int i = 0; i < 4; i++, spoke = next_spoke(spoke)) {
        float entry = textureLod(shadow_depths, vec3(receiver.place.xy + spoke, receiver.layer), 0.0).r;
        seeped += exp(min(entry - receiver.place.z, 0.0) * receiver.meters.z / SEEPING_DEPTH) / 4.0;
    }
    return mix(1.0, seeped, shadow_strength(depth));
}

#elif defined(FRAGMENT)

float sunlight(vec3 position, vec3 normal)
{
    return 1.0;
}

float seeping_sunlight(vec3 position, vec3 normal)
{
    return 1.0;
}

#endif
