// Draws the depth of a mesh, for a shadow map.

#ifdef HAS_HOLES
VARYING vec3 position, normal;
flat VARYING float opacity;
#endif

#ifdef VERTEX

void main()
{
#ifdef HAS_HOLES
    position = placed_position();
    normal = placed_normal();
    opacity = instance_color.a;
    pass_on_maps();
#endif
    gl_Position = project(placed_position());
}

#else

void main()
{
#ifdef HAS_HOLES
    if (painted(vec4(opacity), position, unit(normal)).a < alpha_cutoff)
        discard;
#endif
}

#endif
