// The sky behind everything: from far to near, the stars, the sun and the clouds.
#ifdef FRAGMENT

uniform vec3 sun_disc;
uniform float sun_size;

out vec4 result;

const float SUN_RADIUS = 0.016; // radians

#ifdef PANORAMA

uniform sampler2D panorama;

vec3 clear_sky(vec3 direction)
{
    return from_panorama(panorama, direction, 0.0);
}

// It has one of its own.
vec3 sun(vec3 direction, float pixel)
{
    return vec3(0.0);
}

#else

vec3 clear_sky(vec3 direction)
{
    return mix(above_horizon(direction), mix(sky_horizon, ground, 0.45), saturate(-4.0 * direction.y));
}

// `pixel` is the angle that one spans.
vec3 sun(vec3 direction, float pixel)
{
    float radius = SUN_RADIUS * sun_size, radii = distance(direction, toward_sun) / radius;
    float edge = max(pixel / radius, 0.08);
    float disc = 1.0 - smoothstep(1.0 - edge, 1.0 + edge, radii);
    float halo = 0.6 / (1.0 + 0.25 * radii * radii);
    return sun_disc * (12.0 * disc * smoothstep(-0.02, 0.0, direction.y) + halo);
}

#endif

#ifdef STARS

uniform float stars, twinkling;

const float STAR_CELLS = 36.0; // from the middle of a cube's face to its edge

// Two cubes, each askew, hide each other's rows.
const mat3 ASKEW = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);

// A cube around the eye is ruled into cells, and a cell may hold a star.
vec3 starlight(vec3 direction, float pixel)
{
    vec3 size = abs(direction);
    vec3 face = step(strongest(size), size), on_cube = direction / strongest(size) * STAR_CELLS;
    vec3 cell = floor(on_cube + 0.5 * face);
    vec4 chance = random4(ivec3(cell));
    vec3 star = unit(cell + (0.2 + 0.6 * chance.xyz) * (1.0 - face));

    // One that is spread over a coarse pixel is dimmer for it.
    float width = clamp(0.6 * pixel, 0.0005, 0.003), rank = chance.w / (0.25 * stars);
    float brightness = step(rank, 1.0) * (0.1 + 3.0 * pow(saturate(1.0 - rank), 12.0)) * min(0.0016 / width, 1.5);
    float twinkle = 0.85 + 0.15 * sin(twinkling + 400.0 * chance.y);
    vec3 color = mix(vec3(1.0, 0.8, 0.62), vec3(0.7, 0.82, 1.0), fract(91.0 * chance.x));
    return color * (brightness * twinkle * exp(-square(distance(direction, star) / width)));
}

#endif

#ifdef CLOUDS

vec3 behind_clouds(vec3 light, vec3 sunlight, vec3 direction)
{
    vec2 place = place_in_clouds(direction);
    float billows = texture(cloud_pattern, place * 5.0).g - 0.45;
    float depth = cloud_depth(texture(cloud_pattern, place).r + 0.3 * billows);

    // A cloud is brighter where there is less of it toward the sun, and its thin rim shines near the sun.
    vec2 sunward = unit(toward_sun - direction * dot(direction, toward_sun)).xz;
    float in_the_way = cloud_depth(texture(cloud_pattern, place + 0.008 * sunward).r);
    float lit = exp(-cloud_density * max(2.2 * in_the_way + 1.2 * (in_the_way - depth), 0.0));
    float rim = exp(-6.0 * max(depth, 0.0) - 14.0 * (1.0 - dot(direction, toward_sun)));
    vec3 cloud = mix(cloud_shaded, cloud_lit, lit) + cloud_lit * rim;

    float opacity = cloud_opacity(depth, direction.y);
    return mix(light, cloud, opacity) + sunlight * square(1.0 - opacity);
}

#else

vec3 behind_clouds(vec3 light, vec3 sunlight, vec3 direction)
{
    return light + sunlight;
}

#endif

void main()
{
    // An orthographic camera looks one way only. It gets the sky of a 60 degree lens, not one flat color.
    vec2 lens = orthographic ? view_half_size / view_half_size.y * 0.577 : view_half_size;
    vec2 across = place_in_picture() * lens;
    vec3 direction = normalize(view_forward + view_right * across.x + view_up * across.y);
    float pixel = length(dFdy(direction));

    vec3 light = clear_sky(direction), beyond = sun(direction, pixel);
#ifdef STARS
    float darkness = smoothstep(0.0, 0.15, direction.y) * saturate(1.0 - 2.0 * luminance(light + beyond));
    beyond += (starlight(ASKEW * direction, pixel) + starlight(direction * ASKEW, pixel)) * square(darkness);
#endif
    result = vec4(min(behind_clouds(light, beyond, direction), BRIGHTEST), 1.0);
}

#endif
