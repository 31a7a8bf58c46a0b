// A blur of four taps AROUND each pixel, or of five along a line. `stride` is in texels of the source.
#ifdef FRAGMENT

uniform sampler2D source;
uniform vec2 stride;

out vec4 result;

vec4 tap(vec2 texels)
{
    return textureLod(source, place_in_target() + texels / vec2(textureSize(source, 0)), 0.0);
}

void main()
{
#ifdef AROUND
    result = (tap(stride) + tap(-stride) + tap(stride * vec2(1.0, -1.0)) + tap(stride * vec2(-1.0, 1.0))) / 4.0;
#else
    result = (tap(-2.0 * stride) + 2.0 * tap(-stride) + 3.0 * tap(vec2(0.0)) + 2.0 * tap(stride) + tap(2.0 * stride)) / 9.0;
#endif
}

#endif
