// One color over the whole picture.

vec4 paint()
{
    return lit(color);
}
