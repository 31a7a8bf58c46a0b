// Draws a mesh into a shadow map.

void main()
{
#ifdef VERTEX
    gl_Position = project(placed_position());
#endif
}
