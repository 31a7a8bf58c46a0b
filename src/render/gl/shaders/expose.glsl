// Turns a drawing's samples into what they add to the film.
#ifdef FRAGMENT

#ifdef MULTISAMPLED
uniform sampler2DMS source;
#else
uniform sampler2D source;
#endif
uniform int samples;
uniform float exposure;

void main()
{
    // For a plain texture the one index is 0, which there means its first mipmap level.
    result = vec4(0.0);
    for (int i = 0; i < samples; i++)
        result += to_film(clamp(texelFetch(source, ivec2(gl_FragCoord.xy), i).rgb * exposure, 0.0, 10000.0));
}

#endif
