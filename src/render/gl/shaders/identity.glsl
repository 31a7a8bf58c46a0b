// Marks each pixel with the number of the shape that covers it, counting from 1.

flat VARYING int shape;

#ifdef VERTEX

void main()
{
    shape = instance_numbers.y;
    gl_Position = project(placed_position());
}

#else

out vec4 result;

// A byte a channel: every driver can draw into that, and read it back quickly.
void main()
{
    result = vec4((ivec4(shape + 1) >> ivec4(0, 8, 16, 24)) & 255) / 255.0;
}

#endif
