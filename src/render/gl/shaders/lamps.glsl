// The lamps of a pixel's cluster, as clusters.h and gl/lamps.c lay them out, and their shadows.
#if defined(FRAGMENT) && defined(HAS_LAMPS)

uniform samplerBuffer lamp_table;
uniform isamplerBuffer cluster_table;
uniform float slice_start, slice_unit, slice_density, lamp_bounce;

const vec3 CELLS = vec3(32.0, 18.0, 16.0);
const float BOUNCED_SHARE = 0.03;

vec4 lamp_row(int lamp, int row)
{
    return texelFetch(lamp_table, 7 * lamp + row);
}

int cluster_item(int place)
{
    return texelFetch(cluster_table, place).r;
}

// Where the lamps of a point's cell begin, where those without shadows do, and where they end.
ivec3 cluster_of(vec3 position)
{
    float depth = dot(position, view_forward);
    vec2 across = vec2(dot(position, view_right), dot(position, view_up)) / view_half_size / (orthographic ? 1.0 : depth);
    float slice = 1.0 + log2(max(1.0 + (depth - slice_start) / slice_unit, 1e-6)) * slice_density;
    vec3 cell = clamp(floor(vec3((0.5 * across + 0.5) * CELLS.xy, slice + 1e-3)), vec3(0.0), CELLS - 1.0);
    int list = 2 * int((cell.z * CELLS.y + cell.y) * CELLS.x + cell.x);
    return ivec3(cluster_item(list), cluster_item(list + 1), cluster_item(list + 2));
}

#ifdef HAS_LAMP_SHADOWS

uniform sampler2DShadow lamp_atlas;
uniform vec2 lamp_atlas_size;

// A ray from the lamp as the face of the cube that it meets sees it, and that face's column and row.
vec3 through_cube(vec3 ray, out vec2 face)
{
    vec3 size = abs(ray);
    face.x = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    vec3 seen = face.x == 0.0 ? ray.zyx : face.x == 1.0 ? ray.xzy : ray.yxz;
    face.y = seen.z < 0.0 ? 1.0 : 0.0;
    return seen.z < 0.0 ? vec3(-seen.x, seen.y, -seen.z) : seen;
}

float lamp_tap(vec2 texel, float depth)
{
    return textureLod(lamp_atlas, vec3(texel / lamp_atlas_size, depth), 0.0);
}

// How much of a lamp a surface sees.
float lamplight(int lamp, Surface surface, vec3 ray, float range, vec3 cone)
{
    vec4 map = lamp_row(lamp, 4), tuning = lamp_row(lamp, 5);
    float spread = abs(map.w), near = tuning.x;

    // The more the light grazes, the farther off the surface the filter must be to miss it.
    vec3 way = unit(ray), normal = surface.smooth_normal;
    float texel = 2.0 * spread / map.z * length(ray), facing = dot(normal, -way);
    ray += normal * (sign(facing) * tuning.z * texel * (0.3 + 1.9 * sqrt(saturate(1.0 - square(facing))))) - way * min(tuning.y, 0.5 * length(ray));

    vec2 face;
    vec3 seen = through_cube(ray, face);
    if (map.w > 0.0) {
        vec3 right = lamp_row(lamp, 6).xyz, forward = unit(cone);
        seen = ray * mat3(right, cross(right, forward), forward);
        face = vec2(0.0);
    }
    seen.z = max(seen.z, near);
    vec2 at = map.xy + map.z * face + clamp(map.z * (0.5 + 0.5 * seen.xy / (seen.z * spread)), 2.0, map.z - 2.0);
    float depth = min(range / (range - near) * (1.0 - near / seen.z), 1.0);
#ifdef HAS_SOFT_SHADOWS
    float lit = (lamp_tap(at + vec2(0.9, 0.4), depth) + lamp_tap(at + vec2(-0.4, 0.9), depth) +
                 lamp_tap(at - vec2(0.9, 0.4), depth) + lamp_tap(at - vec2(-0.4, 0.9), depth)) / 4.0;
#else
    float lit = lamp_tap(at, depth);
#endif
    return mix(1.0, lit, tuning.w);
}

#endif

void add_lamp(inout Light sum, Surface surface, int lamp, const bool has_shadow)
{
    vec4 place = lamp_row(lamp, 0), cone = lamp_row(lamp, 1), power = lamp_row(lamp, 2), traits = lamp_row(lamp, 3);
    float range = place.w, size = traits.x, softening = traits.y, indirect = traits.z;

    vec3 offset = range > 0.0 ? place.xyz - surface.position : place.xyz;
    float gap_squared = max(dot(offset, offset), 1e-12), nearness = inversesqrt(gap_squared);
    float window = square(saturate(1.0 - square(gap_squared / max(square(range), 1e-12))));
    float falloff = window / (softening > 0.0 ? gap_squared + 1.0 : max(gap_squared, square(size)));
    vec3 toward_lamp = offset * nearness;
    float strength = (range > 0.0 ? falloff : 1.0) * smoothstep(0.0, 1.0, cone.w - dot(toward_lamp, cone.xyz));
    strength = (int(traits.w) & surface.layers) != 0 ? strength : 0.0;

    Beam beam = Beam(toward_lamp, power.rgb * strength, 1.0, 1.0, power.w, size * nearness);
#ifdef HAS_LAMP_SHADOWS
    if (has_shadow) {
        beam.unshaded = lamplight(lamp, surface, -offset, range, cone.xyz);
        beam.seeping = mix(0.5, 1.0, beam.unshaded * saturate(2.0 * dot(surface.smooth_normal, toward_lamp)));
    }
#endif
    add_beam(sum, surface, beam);
    sum.diffuse += surface.diffuse * beam.radiance * (BOUNCED_SHARE * lamp_bounce * indirect * surface.occlusion);
}

// The test comes last, since llvmpipe runs a loop's body once more after the test has failed.
void add_lamp_list(inout Light sum, Surface surface, int place, int end, const bool have_shadows)
{
    if (place < end) {
        do
            add_lamp(sum, surface, cluster_item(place), have_shadows);
        while (++place < end);
    }
}

void add_lamps(inout Light sum, Surface surface)
{
    ivec3 cluster = cluster_of(surface.position);
#ifdef HAS_LAMP_SHADOWS
    add_lamp_list(sum, surface, cluster.x, cluster.y, true);
#endif
    add_lamp_list(sum, surface, cluster.y, cluster.z, false);
}

#endif
