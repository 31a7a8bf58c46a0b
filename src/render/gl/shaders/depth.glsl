// How far in front of the eye a mesh is, in meters.

VARYING vec3 position, normal;
flat VARYING vec4 color;

#ifdef VERTEX

void main()
{
    position = placed_position();
    normal = placed_normal();
    color = instance_color;
    pass_on_maps();
    gl_Position = project(position);
}

#else

out vec4 result;

void main()
{
    result = vec4(dot(position, view_forward));
#ifdef HAS_HOLES
    if (painted(color, position, unit(normal)).a < alpha_cutoff)
        discard;
#endif
}

#endif
