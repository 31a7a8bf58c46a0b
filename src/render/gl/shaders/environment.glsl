// The sky, and the light that it gives.
#ifdef FRAGMENT

uniform vec3 sky_top, sky_horizon, ground;
uniform float ambient, reflections, bounce;
uniform vec3 toward_sun, sun_radiance;
uniform float sun_size;

// `height` is the y of a unit direction.
vec3 sky_color(float height)
{
    vec3 above = mix(sky_horizon, sky_top, pow(saturate(1.4 * height + 0.05), 0.6));
    return mix(above, mix(sky_horizon, ground, 0.45), saturate(-4.0 * height));
}

// The ground as the things on it see it: its own color, and the sunlight that it throws back.
vec3 ground_light()
{
    return ground * (1.0 + sun_radiance * max(toward_sun.y, 0.0));
}

// The mean of sky and ground over the half of all directions that a surface faces.
vec3 surrounding_light(vec3 normal)
{
    float height = normal.y;
    vec3 sky = mix(sky_horizon, sky_top, 0.7 + 0.2 * height);
    return mix(ground_light(), sky, 0.5 + 0.5 * height);
}

// Sunlight that has struck something else first. No rays are traced: it is a fixed share, and larger from
// below.
vec3 bounced_light(vec3 normal)
{
    return sun_radiance * (max(toward_sun.y, 0.0) * (0.13 - 0.045 * normal.y));
}

// Roughness first blurs the horizon, and in the end leaves only the mean.
vec3 mirrored_light(vec3 direction, float roughness)
{
    float height = direction.y;
    float blur = 0.01 + square(roughness);
    vec3 sharp = mix(ground_light(), sky_color(max(height, 0.25 * blur)), smoothstep(-blur, blur, height));
    return mix(sharp, surrounding_light(direction), smoothstep(0.3, 1.0, roughness));
}

// How much of the surrounding light reaches the opaque surface at this pixel: ambient occlusion.
float openness()
{
    return 1.0;
}

#endif
