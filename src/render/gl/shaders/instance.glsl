// A vertex of a mesh, and the sky_instance that it is drawn for.
#ifdef VERTEX

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_tint;
layout(location = 4) in vec3 vertex_miter;
layout(location = 5) in mat4x3 instance_world;
layout(location = 9) in vec4 instance_color;     // albedo, opacity
layout(location = 10) in vec4 instance_emission; // emission, detail
layout(location = 11) in vec2 instance_finish;   // metallic, roughness
layout(location = 12) in ivec2 instance_numbers; // layers, shape

vec3 placed_position()
{
    return mat3(instance_world) * vertex_position + (instance_world[3] - eye);
}

// By cofactors rather than the inverse, which a mesh that is scaled flat does not have.
vec3 placed_normal()
{
    mat3 axes = mat3(instance_world);
    axes /= strongest(abs(axes[0]) + abs(axes[1]) + abs(axes[2]));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return cofactors * vertex_normal * (dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
}

#endif
