// The images and the vertex colors of a surface. The macros are the features of finish.h.

#if defined(HAS_TEXTURE) || defined(HAS_NORMAL_MAP) || defined(HAS_ORM_MAP) || defined(HAS_EMISSIVE_MAP) || defined(HAS_HOLES) || defined(IS_INSPECTED)
#define HAS_UV
#endif

uniform vec2 tiling;

#ifdef HAS_UV
VARYING vec2 uv;
#endif
#ifdef HAS_VERTEX_COLORS
centroid VARYING vec4 vertex_color;
#endif

#ifdef VERTEX

void pass_on_maps()
{
#ifdef HAS_UV
    uv = vertex_uv * tiling;
#endif
#ifdef HAS_VERTEX_COLORS
    vertex_color = vertex_tint;
#endif
}

#else

uniform sampler2D color_map, normal_map, orm_map, emissive_map;
uniform float normal_strength, alpha_cutoff;

const float SHARPER = -0.5; // mipmap levels. Without it a floor blurs a few steps away

// The slope that a texel of a normal map stands for, along u and v. Its green points to the top of the image.
vec2 slope_of(vec4 texel)
{
    vec3 bent = texel.xyz * 2.0 - 1.0;
    return vec2(bent.x, -bent.y) * (normal_strength / max(bent.z, 0.1));
}

#ifdef IS_TRIPLANAR

// For each of the three axes that the images are projected along, the way in which u runs, and v.
mat3 u_ways(vec3 normal)
{
    vec3 side = step(0.0, normal) * 2.0 - 1.0;
    return mat3(0.0, 0.0, -side.x, side.y, 0.0, 0.0, side.z, 0.0, 0.0);
}
const mat3 V_WAYS = mat3(0.0, -1.0, 0.0, 0.0, 0.0, 1.0, 0.0, -1.0, 0.0);

vec3 shares_of(vec3 normal)
{
    vec3 shares = normal * normal * normal * normal;
    return shares / max(shares.x + shares.y + shares.z, 1e-20);
}

mat3x4 read_thrice(sampler2D map, vec3 position, vec3 normal)
{
    vec3 u = (position + eye) * u_ways(normal) * (tiling.x / 2.0), v = (position + eye) * V_WAYS * (tiling.y / 2.0);
    return mat3x4(texture(map, vec2(u.x, v.x), SHARPER), texture(map, vec2(u.y, v.y), SHARPER),
                  texture(map, vec2(u.z, v.z), SHARPER));
}

vec4 read_map(sampler2D map, vec3 position, vec3 normal)
{
    return read_thrice(map, position, normal) * shares_of(normal);
}

vec3 bumped(vec3 position, vec3 normal)
{
    mat3x4 texels = read_thrice(normal_map, position, normal);
    mat2x3 slopes = transpose(mat3x2(slope_of(texels[0]), slope_of(texels[1]), slope_of(texels[2])));
    vec3 shares = shares_of(normal);
    vec3 bend = u_ways(normal) * (slopes[0] * shares) + V_WAYS * (slopes[1] * shares);
    return unit(normal + bend - normal * dot(bend, normal));
}

#elif defined(HAS_UV)

vec4 read_map(sampler2D map, vec3 position, vec3 normal)
{
    return texture(map, uv, SHARPER);
}

// Meshes have no tangents: the ways in which u and v run come from how they change from pixel to pixel.
vec3 bumped(vec3 position, vec3 normal)
{
    vec3 across = dFdx(position), up = dFdy(position);
    float handedness = dot(cross(across, up), normal) < 0.0 ? -1.0 : 1.0;
    mat2x3 ways = mat2x3(cross(up, normal), cross(normal, across)) * transpose(mat2(dFdx(uv), dFdy(uv)));
    return unit(normal + mat2x3(unit(ways[0]), unit(ways[1])) * slope_of(texture(normal_map, uv)) * handedness);
}

#endif

// An instance's color, times those of the texture and the vertices.
vec4 painted(vec4 color, vec3 position, vec3 normal)
{
#if defined(HAS_TEXTURE)
    color *= read_map(color_map, position, normal);
#elif defined(HAS_HOLES)
    color.a *= read_map(color_map, position, normal).a;
#endif
#ifdef HAS_VERTEX_COLORS
    color *= vertex_color;
#endif
    return color;
}

// How much of the pixel is not a hole.
float cover_of(float alpha)
{
    return saturate((alpha - alpha_cutoff) / max(fwidth(alpha), 1e-4) + (alpha < 1.0 ? 0.5 : 1.0));
}

#endif
