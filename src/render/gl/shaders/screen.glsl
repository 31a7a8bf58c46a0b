// One triangle that covers the target, as far away as can be.

VARYING vec2 screen; // -1..1 across the target

#ifdef VERTEX

void main()
{
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(screen, 1.0, 1.0);
}

#else

// -1..1 across the whole picture.
vec2 place_in_picture()
{
    return (screen - window_shift) / window_scale;
}

// 0..1 across the target.
vec2 place_in_target()
{
    return screen * 0.5 + 0.5;
}

// Past its edge, a texture has the texels of the edge.
vec4 texel_at(sampler2D source, ivec2 texel)
{
    return texelFetch(source, clamp(texel, ivec2(0), textureSize(source, 0) - 1), 0);
}

float luminance(vec3 light)
{
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}

// Four numbers in 0..1, by Jarzynski and Olano's pcg4d.
vec4 random4(ivec3 seed)
{
    uvec4 v = uvec4(seed, 1) * 1664525u + 1013904223u;
    for (int round = 0; round < 2; round++) {
        v.x += v.y * v.w;
        v.y += v.z * v.x;
        v.z += v.x * v.y;
        v.w += v.y * v.z;
        v ^= v >> 16u;
    }
    return vec4(v >> 8u) / 16777216.0;
}

// Steps of this angle spread the points of a spiral evenly over a disc.
const mat2 GOLDEN_TURN = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688);

#endif
