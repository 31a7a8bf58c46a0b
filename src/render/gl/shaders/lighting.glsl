// How a surface answers light: Lambert diffuse and GGX specular.
//
// A light of radiance 1 makes a white matte surface that faces it 1, so the diffuse term is not divided by pi
// and the specular term is multiplied by it.
#ifdef FRAGMENT

struct Lamp { // sky_lamp
    vec3 position;
    float range;
    vec3 direction;
    float size_squared;
    vec3 radiance;
    float specular;
    float cos_outer, cos_inner;
    int layers;
};

layout(std140) uniform Lamps {
    Lamp lamps[64];
};
uniform int lamp_count;

struct Surface {
    vec3 position, normal, toward_eye;
    vec3 diffuse, head_on_reflectance;
    float roughness;
};

// The two parts stay apart because glass lets one of them through and not the other.
struct Light {
    vec3 diffuse, specular;
};

void add_direct(inout Light sum, Surface surface, vec3 toward_light, vec3 radiance, float specular)
{
    vec3 halfway = unit(toward_light + surface.toward_eye);
    float lit = saturate(dot(surface.normal, toward_light));
    float seen = max(dot(surface.normal, surface.toward_eye), 1e-3);
    float aligned = saturate(dot(surface.normal, halfway));
    float alpha = square(surface.roughness);

    float distribution = square(alpha / max(square(aligned) * (square(alpha) - 1.0) + 1.0, 1e-7));
    float visibility = 0.5 / max(mix(2.0 * lit * seen, lit + seen, alpha), 1e-5);
    float grazing = 1.0 - saturate(dot(surface.toward_eye, halfway));
    vec3 fresnel = mix(surface.head_on_reflectance, vec3(1.0), square(square(grazing)) * grazing);

    sum.diffuse += surface.diffuse * radiance * lit;
    sum.specular += fresnel * radiance * (min(distribution * visibility, 500.0) * lit * specular);
}

void add_lamp(inout Light sum, Surface surface, Lamp lamp)
{
    vec3 toward_lamp = -lamp.direction;
    float strength = 1.0;
    if (lamp.range > 0.0) {
        vec3 offset = (lamp.position - eye) - surface.position;
        float gap_squared = dot(offset, offset);
        float window = square(saturate(1.0 - square(gap_squared / square(lamp.range))));
        float spread = lamp.size_squared > 0.0 ? max(gap_squared, lamp.size_squared) : gap_squared + 1.0;
        toward_lamp = unit(offset);
        float cone = smoothstep(lamp.cos_outer, lamp.cos_inner, -dot(toward_lamp, lamp.direction));
        strength = window / spread * cone;
    }
    add_direct(sum, surface, toward_lamp, lamp.radiance * strength, lamp.specular);
}

// The share of the surroundings that a surface mirrors, by Karis's fit to the GGX integral.
vec3 mirrored_share(Surface surface)
{
    float seen = saturate(dot(surface.normal, surface.toward_eye));
    vec4 fit = surface.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float grazing = min(square(fit.x), exp2(-9.28 * seen)) * fit.x + fit.y;
    vec2 terms = vec2(-1.04, 1.04) * grazing + fit.zw;
    return max(surface.head_on_reflectance * terms.x + terms.y, 0.0);
}

void add_surroundings(inout Light sum, Surface surface)
{
    vec3 mirrored = reflect(-surface.toward_eye, surface.normal);
    float height = mix(mirrored.y, surface.normal.y, square(surface.roughness));
    vec3 fill = surrounding_light(surface.normal) * ambient + bounced_light(surface.normal) * bounce;
    sum.diffuse += surface.diffuse * fill;
    sum.specular += mirrored_share(surface) * mirrored_light(mirrored, surface.roughness) * reflections;
}

Light shade(Surface surface, int layers)
{
    Light sum = Light(vec3(0.0), vec3(0.0));
    add_surroundings(sum, surface);
    add_direct(sum, surface, toward_sun, sun_radiance * sunlight(surface.position, surface.normal), 1.0);
    for (int i = 0; i < lamp_count; i++) {
        if ((lamps[i].layers & layers) != 0)
            add_lamp(sum, surface, lamps[i]);
    }
    return sum;
}

#endif
