// How a surface answers one light: Lambert diffuse and GGX specular, or the bands of a toon.
//
// A light of radiance 1 makes a white matte surface that faces it 1, so the diffuse term is not divided by pi
// and the specular term is multiplied by it.
#ifdef FRAGMENT

uniform float clearcoat, subsurface;

const vec3 PLAIN_REFLECTANCE = vec3(0.04);

struct Surface {
    vec3 position, toward_eye;
    vec3 normal, smooth_normal; // with bumps and ripples, and without
    vec3 diffuse, head_on_reflectance;
    float roughness, coat_roughness;
    float occlusion; // 1 in the open
    float curve;     // how far the normal turns within the pixel
    int layers;
};

struct Beam {
    vec3 toward_light, radiance;
    float unshaded; // the share that no shadow takes
    float seeping;  // the share that comes through a translucent body
    float specular;
    float width; // half of the angle that the source fills
};

// The two parts stay apart because glass lets one of them through and not the other.
struct Light {
    vec3 diffuse, specular;
};

vec3 fresnel(vec3 head_on, float cosine)
{
    float grazing = 1.0 - saturate(cosine);
    return mix(head_on, vec3(1.0), square(square(grazing)) * grazing);
}

vec3 highlight(Beam beam, vec3 toward_eye, vec3 normal, float roughness, vec3 head_on)
{
    vec3 halfway = unit(beam.toward_light + toward_eye);
    float lit = saturate(dot(normal, beam.toward_light));
    float seen = max(dot(normal, toward_eye), 1e-3);
    float aligned = saturate(dot(normal, halfway));
    float alpha = min(square(roughness) + 0.5 * beam.width, 1.0);

    float distribution = square(alpha / max(square(aligned) * (square(alpha) - 1.0) + 1.0, 1e-7));
    float visibility = 0.5 / max(mix(2.0 * lit * seen, lit + seen, alpha), 1e-5);
    return fresnel(head_on, dot(toward_eye, halfway)) * (min(distribution * visibility, 500.0) * lit);
}

// A step that is one pixel wide.
float band(float edge, float value, float blur)
{
    return saturate((value - edge) / max(blur, 1e-4) + 0.5);
}

Light answer(Surface surface, Beam beam)
{
    float facing = dot(surface.normal, beam.toward_light);
#ifdef IS_TOON
    float lit = 0.55 * band(0.5 * surface.curve + 1e-4, facing, surface.curve) + 0.45 * band(0.45, facing, surface.curve);
    float astray = length(cross(surface.normal, unit(beam.toward_light + surface.toward_eye)));
    float glint = (1.0 - band(0.08 + 0.3 * surface.roughness, astray, surface.curve)) * (1.0 - surface.roughness);

    // A metal has no diffuse color, and would show no bands.
    vec3 sheen = (surface.head_on_reflectance - PLAIN_REFLECTANCE) * 0.45;
    return Light((surface.diffuse + max(sheen, 0.0)) * lit, max(surface.head_on_reflectance, 0.3) * (glint * lit));
#else
    return Light(surface.diffuse * saturate(facing),
                 highlight(beam, surface.toward_eye, surface.normal, surface.roughness, surface.head_on_reflectance));
#endif
}

// Light that enters the body, and leaves it past the edge of the lit side or straight through, in a deeper color.
vec3 scattered(Surface surface, Beam beam)
{
    float facing = dot(surface.smooth_normal, beam.toward_light);
    float around = saturate(0.6 * facing + 0.4) - saturate(facing);
    float through = saturate(0.3 - facing) * (0.3 + 0.5 * square(saturate(-dot(surface.toward_eye, beam.toward_light))));
    return surface.diffuse * surface.diffuse / max(strongest(surface.diffuse), 1e-3) * (subsurface * (around + through));
}

void add_beam(inout Light sum, Surface surface, Beam beam)
{
    Light own = answer(surface, beam);
#ifdef HAS_CLEARCOAT
    own.specular += clearcoat * highlight(beam, surface.toward_eye, surface.smooth_normal, surface.coat_roughness,
                                          PLAIN_REFLECTANCE);
#endif
#if defined(HAS_NORMAL_MAP) || defined(IS_WATER)
    beam.unshaded *= saturate(8.0 * dot(surface.smooth_normal, beam.toward_light)); // no bump sees round the body
#endif
    sum.diffuse += own.diffuse * beam.radiance * beam.unshaded;
    sum.specular += own.specular * beam.radiance * (beam.unshaded * beam.specular);
#ifdef HAS_SUBSURFACE
    sum.diffuse += scattered(surface, beam) * beam.radiance * beam.seeping;
#endif
}

#endif
