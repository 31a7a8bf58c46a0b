// All the light that falls on a surface: from the surroundings, the sun and the lamps.
#ifdef FRAGMENT

uniform float rim;

// The share of the surroundings that a surface mirrors, by Karis's fit to the GGX integral.
vec3 mirrored_share(vec3 head_on, float roughness, float seen)
{
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float grazing = min(square(fit.x), exp2(-9.28 * saturate(seen))) * fit.x + fit.y;
    vec2 terms = vec2(-1.04, 1.04) * grazing + fit.zw;
    return max(head_on * terms.x + terms.y, 0.0);
}

vec3 mirror_image(Surface surface, vec3 normal, float roughness, vec3 head_on)
{
    return mirrored_share(head_on, roughness, dot(normal, surface.toward_eye)) *
           mirrored_light(reflect(-surface.toward_eye, normal), roughness) * reflections;
}

vec3 fill_light(vec3 normal)
{
    return surrounding_light(normal) * ambient + bounced_light(normal) * bounce;
}

void add_surroundings(inout Light sum, Surface surface)
{
#ifdef IS_TOON
    // Light that is the same from all sides keeps the bands flat.
    vec3 fill = 0.7 * fill_light(vec3(0.0, 1.0, 0.0)) + 0.3 * fill_light(vec3(0.0, -1.0, 0.0));
    vec3 mirrored = max(surface.head_on_reflectance - PLAIN_REFLECTANCE, 0.0) * (0.5 * reflections) *
                    mirrored_light(reflect(-surface.toward_eye, surface.normal), surface.roughness);
#else
    vec3 fill = fill_light(surface.normal);
    vec3 mirrored = mirror_image(surface, surface.normal, surface.roughness, surface.head_on_reflectance);
#endif
#ifdef HAS_CLEARCOAT
    mirrored += clearcoat * mirror_image(surface, surface.smooth_normal, surface.coat_roughness, PLAIN_REFLECTANCE);
#endif
    sum.diffuse += surface.diffuse * fill * surface.occlusion;
    sum.specular += mirrored * mix(surface.occlusion, 1.0, 0.5 - 0.5 * surface.roughness);
}

void add_sun(inout Light sum, Surface surface)
{
    Beam beam = Beam(toward_sun, sun_radiance, sunlight(surface.position, surface.smooth_normal), 1.0, 1.0, 0.0);
#ifdef IS_TOON
    beam.unshaded = smoothstep(0.15, 0.65, beam.unshaded);
#endif
#ifdef HAS_SUBSURFACE
    beam.seeping = seeping_sunlight(surface.position, surface.smooth_normal);
#endif
    add_beam(sum, surface, beam);
}

// A paler shade of the surface's own color.
vec3 rim_light(Surface surface)
{
    float edge = 1.0 - saturate(dot(surface.normal, surface.toward_eye));
#ifdef IS_TOON
    float glow = 0.5 * band(0.68, edge, surface.curve) * saturate(500.0 * surface.curve); // a floor has no rim
#else
    float glow = 0.7 * edge * square(edge);
#endif
    return mix(surface.diffuse + surface.head_on_reflectance, vec3(1.0), 0.3) * (rim * glow);
}

Light shade(Surface surface)
{
#ifdef HAS_CLEARCOAT
    float uncoated = 1.0 - clearcoat * fresnel(PLAIN_REFLECTANCE, dot(surface.smooth_normal, surface.toward_eye)).x;
    surface.diffuse *= uncoated;
    surface.head_on_reflectance *= uncoated;
#endif
    Light sum = Light(vec3(0.0), vec3(0.0));
    add_surroundings(sum, surface);
    add_sun(sum, surface);
#ifdef HAS_LAMPS
    add_lamps(sum, surface);
#endif
    sum = Light(max(sum.diffuse, 0.0), max(sum.specular, 0.0));
#ifdef HAS_RIM
    sum.diffuse += rim_light(surface);
#endif
    return sum;
}

#endif
