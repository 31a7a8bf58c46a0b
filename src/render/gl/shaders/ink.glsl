// Draws an outline: the back faces of the mesh, swollen by some pixels.

VARYING vec3 position, normal;
flat VARYING vec4 color;

#ifdef VERTEX

uniform float outline, picture_height;

// The line under a box would sink into the floor that the box stands on. This is the step toward the eye, which
// changes no pixel, that brings a swollen corner back up.
vec3 lift(vec3 corner, vec3 swelling)
{
    vec3 toward_eye = unit(path_to_eye(corner));
    bool is_on_base = dot(vertex_miter, vertex_miter) > 1.2 || unit(swelling).y < -0.999;
    float rise = is_on_base && toward_eye.y > 0.0 ? 1.1 * max(-swelling.y, 0.0) : 0.0;
    return toward_eye * (rise / max(toward_eye.y, 0.1));
}

void main()
{
    position = placed_position();
    normal = placed_normal();
    color = instance_color;
    pass_on_maps();

    // The miter is turned but not scaled, so that a thin plank has as wide a line as a thick one.
    mat3 turn = mat3(unit(instance_world[0]), unit(instance_world[1]), unit(instance_world[2]));
    float spread = orthographic ? 1.0 : max(dot(position, view_forward), view_near);
    float pixel = 2.0 * view_half_size.y * spread / picture_height;
    vec3 swelling = turn * vertex_miter * (outline * pixel);
    gl_Position = project(position + swelling + lift(position + swelling, swelling));
}

#else

out vec4 result;

void main()
{
#ifdef HAS_HOLES
    if (painted(color, position, unit(normal)).a < alpha_cutoff)
        discard;
#endif
    result = vec4(color.rgb, 1.0);
#ifndef IS_UNLIT
    result.rgb = mix(result.rgb, fog_color, fog_amount(position, path_to_eye(position)));
#endif
}

#endif
