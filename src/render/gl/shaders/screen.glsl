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

#endif
