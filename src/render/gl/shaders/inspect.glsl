// The debug views of style.h.
#if defined(FRAGMENT) && defined(IS_INSPECTED)

uniform int debug_view;
uniform bool draws_wires;

const int ALBEDO = 1, NORMALS = 2, DEPTH = 3, WIREFRAME = 4, MATERIAL = 5, AO = 6, LIGHTING = 7, EMISSION = 8,
          SPECULAR = 9, OVERDRAW = 10, LOD = 11, UV_CHECKER = 12, SHADOW_CASCADES = 13, LIGHT_COMPLEXITY = 14;

// The light that the picture shows as these numbers.
vec3 shown_as(vec3 numbers)
{
    return mix(numbers / 12.92, pow((numbers + 0.055) / 1.055, vec3(2.4)), step(0.04045, numbers));
}

// Green, yellow, red and blue.
vec3 color_of_level(float level)
{
    return level < 0.5 ? vec3(0.1, 0.7, 0.1) : level < 1.5 ? vec3(0.8, 0.7, 0.05) : level < 2.5 ? vec3(0.8, 0.08, 0.05) : vec3(0.1, 0.2, 0.9);
}

vec3 cascade_color(Surface surface)
{
#ifdef HAS_SUN_SHADOWS
    float depth = dot(surface.position, view_forward);
    if (depth < shadow_reach)
        return color_of_level(find_receiver(surface.position, surface.normal, depth).layer) *
               (0.4 + 0.6 * sunlight(surface.position, surface.smooth_normal));
#endif
    return vec3(0.3);
}

// From blue for one lamp, through green for 4, to red for 16 and more.
vec3 lamp_count_color(Surface surface)
{
#ifdef HAS_LAMPS
    ivec3 cluster = cluster_of(surface.position);
    float heat = log2(float(max(cluster.z - cluster.x, 1))) / 2.0 - 1.0;
    if (cluster.z > cluster.x)
        return clamp(vec3(heat, 1.0 - abs(heat), -heat), 0.0, 1.0);
#endif
    return vec3(0.05);
}

vec3 checker_color()
{
    vec2 square_place = floor(8.0 * uv);
    return vec3(0.15 + 0.85 * fract(square_place / 8.0), 0.3) * (0.35 + 0.65 * mod(square_place.x + square_place.y, 2.0));
}

vec3 inspect(Surface surface, vec3 albedo, float metallic, float roughness, vec3 emitted, float detail)
{
    if (debug_view == LIGHTING)
        surface.diffuse = vec3(0.5);
    Light light = shade(surface);
    float form = 0.45 + 0.55 * abs(dot(surface.normal, surface.toward_eye));
    float depth = max(dot(surface.position, view_forward) - view_near, 0.0);

    switch (debug_view) {
    case ALBEDO: return albedo;
    case NORMALS: return shown_as(0.5 + 0.5 * surface.normal);
    case DEPTH: return shown_as(vec3(saturate(1.0 - log(1.0 + depth) / log(1.0 + view_far - view_near))));
    case WIREFRAME: return draws_wires ? vec3(0.75, 0.9, 1.0) : vec3(0.02, 0.03, 0.05) * form;
    case MATERIAL: return shown_as(vec3(roughness, metallic, 0.0));
    case AO: return shown_as(vec3(surface.occlusion));
    case LIGHTING: return light.diffuse;
    case EMISSION: return emitted / max(strongest(emitted), 1.0);
    case SPECULAR: return light.specular;
    case OVERDRAW: return vec3(0.14, 0.04, 0.012);
    case LOD: return color_of_level(detail) * form;
    case UV_CHECKER: return checker_color() * form;
    case SHADOW_CASCADES: return cascade_color(surface) * form;
    default: return lamp_count_color(surface) * form;
    }
}

#endif
