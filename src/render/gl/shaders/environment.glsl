// The sky, and the light that it gives. It follows view.glsl, and environment.c chooses its switches.
#ifdef FRAGMENT

uniform vec3 sky_top, sky_horizon, ground;
uniform float ambient, reflections, bounce;
uniform vec3 toward_sun, sun_radiance;

// The ground as the things on it see it: its own color, and the sunlight that it throws back.
vec3 ground_light()
{
    return ground * (1.0 + sun_radiance * max(toward_sun.y, 0.0));
}

// Sunlight that has struck something else first. No rays are traced: it is a fixed share, and larger from
// below.
vec3 bounced_light(vec3 normal)
{
    return sun_radiance * (max(toward_sun.y, 0.0) * (0.13 - 0.045 * normal.y));
}

// Each kind of clear sky gives its mean over the half of all directions that a surface faces, and what a
// surface mirrors of it.
#ifdef PANORAMA

uniform sampler2D panorama_blurs;
uniform vec3 harmonics[9];
uniform vec2 panorama_turn; // cosine and sine
uniform float panorama_intensity;

vec3 turned_back(vec3 d)
{
    return vec3(d.x * panorama_turn.x - d.z * panorama_turn.y, d.y, d.x * panorama_turn.y + d.z * panorama_turn.x);
}

vec3 from_panorama(sampler2D picture, vec3 direction, float level)
{
    vec3 d = turned_back(direction);
    vec2 place = vec2(0.5 + atan(d.x, 1e-9 - d.z) / (2.0 * PI), acos(clamp(d.y, -1.0, 1.0)) / PI);
    return textureLod(picture, place, level).rgb * panorama_intensity;
}

vec3 clear_mean(vec3 normal)
{
    vec3 n = turned_back(normal);
    vec3 sum = harmonics[0] + harmonics[1] * n.x + harmonics[2] * n.y + harmonics[3] * n.z +
               harmonics[4] * (n.x * n.y) + harmonics[5] * (n.y * n.z) + harmonics[6] * (n.x * n.z) +
               harmonics[7] * (3.0 * n.z * n.z - 1.0) + harmonics[8] * (n.x * n.x - n.y * n.y);
    return max(sum, 0.0) * panorama_intensity;
}

vec3 clear_reflection(vec3 direction, float roughness)
{
    const float FINEST_LOBE = 0.011; // the squared roughness that the first level is right for
    return from_panorama(panorama_blurs, direction, log2(max(square(roughness) / FINEST_LOBE, 1.0)));
}

#else
#ifdef ATMOSPHERE

uniform sampler2D air; // the table of atmosphere.h
uniform vec3 sun_in_space;

vec3 above_horizon(vec3 direction)
{
    float aligned = dot(unit(direction * vec3(1.0, 0.0, 1.0)), unit(toward_sun * vec3(1.0, 0.0, 1.0)));
    vec2 place = sqrt(max(vec2(0.5 - 0.5 * aligned, direction.y), 0.0));
    return textureLod(air, (place * 31.0 + 0.5) / 32.0, 0.0).rgb * sun_in_space;
}

#else

vec3 above_horizon(vec3 direction)
{
    return mix(sky_horizon, sky_top, pow(saturate(1.4 * direction.y + 0.05), 0.6));
}

#endif

vec3 clear_mean(vec3 normal)
{
    vec3 sky = mix(sky_horizon, sky_top, 0.7 + 0.2 * normal.y);
    return mix(ground_light(), sky, 0.5 + 0.5 * normal.y);
}

vec3 clear_reflection(vec3 direction, float roughness)
{
    float blur = 0.01 + square(roughness);
    vec3 sky = above_horizon(vec3(direction.x, max(direction.y, 0.25 * blur), direction.z));
    return mix(ground_light(), sky, smoothstep(-blur, blur, direction.y));
}

#endif

#ifdef CLOUDS

uniform sampler2D cloud_pattern;
uniform vec2 cloud_offset;
uniform float cloud_height, cloud_cover, cloud_density;
uniform vec3 cloud_lit, cloud_shaded;

// The layer bends down to the horizon, as the earth does.
vec2 place_in_clouds(vec3 direction)
{
    return cloud_offset + direction.xz * (cloud_height * 1.12 / (max(direction.y, 0.0) + 0.12));
}

// From the pattern's value to how deep the cloud is there. Below 0 is clear sky.
float cloud_depth(float bank)
{
    return bank - mix(1.1, -0.25, cloud_cover);
}

// Far clouds are lost in the haze.
float cloud_opacity(float depth, float height)
{
    return (1.0 - exp(-11.0 * cloud_density * max(depth, 0.0))) * smoothstep(0.0, 0.16, height);
}

#endif

vec3 surrounding_light(vec3 normal)
{
    vec3 light = clear_mean(normal);
#ifdef CLOUDS
    float share = cloud_cover * saturate(2.0 * cloud_density) * (0.45 + 0.45 * normal.y);
    light = mix(light, mix(cloud_shaded, cloud_lit, 0.3), share);
#endif
    return light;
}

// From 0 to 1 across the whole picture.
vec2 pixel_in_picture()
{
    return (gl_FragCoord.xy / target_size * 2.0 - 1.0 - window_shift) / window_scale * 0.5 + 0.5;
}

#ifdef MIRRORS

uniform sampler2D sharp_mirror, soft_mirror; // what mirror.glsl found, multiplied by how sure it is
uniform float mirror_strength, roughest_mirror;

// The rays were traced off smooth meshes. On a floor, ripples and normal maps shift what they found.
vec2 ripple(vec3 direction, vec2 place)
{
    vec2 across = orthographic ? vec2(0.0) : (place * 2.0 - 1.0) * view_half_size;
    vec3 normal = unit(direction - unit(view_forward + view_right * across.x + view_up * across.y));
    vec3 tilt = normal * vec3(1.0, 0.0, 1.0) * smoothstep(0.85, 0.95, normal.y);
    return vec2(0.1 * dot(tilt, view_right), -0.15 * dot(tilt, view_forward + view_up));
}

vec3 with_mirrored_scene(vec3 sky, vec3 direction, float roughness)
{
    vec2 place = pixel_in_picture();
    place += ripple(direction, place);
    vec4 found = mix(textureLod(sharp_mirror, place, 0.0), textureLod(soft_mirror, place, 0.0),
                     smoothstep(0.03, 0.3, roughness));
    found *= mirror_strength * (1.0 - smoothstep(0.6 * roughest_mirror, roughest_mirror, roughness));
    return sky * (1.0 - found.a) + found.rgb / reflections;
}

#endif

// Roughness first blurs the sky, and in the end leaves only the mean.
vec3 mirrored_light(vec3 direction, float roughness)
{
    vec3 light = clear_reflection(direction, roughness);
#ifdef CLOUDS
    float depth = cloud_depth(textureLod(cloud_pattern, place_in_clouds(direction), 12.0 * roughness).r);
    vec3 cloud = mix(cloud_lit, cloud_shaded, saturate(0.3 + depth));
    light = mix(light, cloud, cloud_opacity(depth, direction.y) * (1.0 - roughness));
#endif
    light = mix(light, surrounding_light(direction), smoothstep(0.3, 1.0, roughness));
#ifdef MIRRORS
    light = with_mirrored_scene(light, direction, roughness);
#endif
    return light;
}

#ifdef OCCLUSION

uniform sampler2D occlusion; // openness and depth, in fewer pixels than the picture has

// How much of the surrounding light reaches the opaque surface at this pixel. Of the four nearest texels, those
// count that lie on the same surface.
float openness()
{
    float depth = orthographic ? mix(view_near, view_far, gl_FragCoord.z) : 1.0 / gl_FragCoord.w;
    ivec2 size = textureSize(occlusion, 0);
    float pixels_a_texel = target_size.y * window_scale.y / float(size.y);
    float tolerance = 2.0 * pixels_a_texel * fwidth(depth) + 4.0 * meters_a_pixel(depth, float(size.y));

    vec2 place = pixel_in_picture() * vec2(size) - 0.5;
    vec2 sum = vec2(1e-4);
    for (int i = 0; i < 4; i++) {
        vec2 corner = floor(place) + vec2(i & 1, i >> 1), nearness = 1.01 - abs(place - corner);
        vec2 found = texelFetch(occlusion, clamp(ivec2(corner), ivec2(0), size - 1), 0).rg;
        sum += vec2(found.x, 1.0) * nearness.x * nearness.y * saturate(1.0 - abs(found.y - depth) / tolerance);
    }
    return sum.x / sum.y;
}

#else

float openness()
{
    return 1.0;
}

#endif
#endif
