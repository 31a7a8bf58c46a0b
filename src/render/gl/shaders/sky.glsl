// The sky behind everything, with the sun's disc.
#ifdef FRAGMENT

out vec4 result;

const float SUN_RADIUS = 0.016; // radians

void main()
{
    // An orthographic camera looks one way only. It gets the sky of a 60 degree lens, not one flat color.
    vec2 lens = orthographic ? view_half_size / view_half_size.y * 0.577 : view_half_size;
    vec2 across = place_in_picture() * lens;
    vec3 direction = normalize(view_forward + view_right * across.x + view_up * across.y);

    float radii = distance(direction, toward_sun) / (SUN_RADIUS * sun_size);
    float edge = max(fwidth(radii), 0.08);
    float disc = 1.0 - smoothstep(1.0 - edge, 1.0 + edge, radii);
    float halo = 0.6 / (1.0 + 0.25 * radii * radii);
    float above_ground = smoothstep(-0.02, 0.0, direction.y);
    vec3 sun = sun_radiance * (12.0 * disc * above_ground + halo);
    result = vec4(min(sky_color(direction.y) + sun, BRIGHTEST), 1.0);
}

#endif
