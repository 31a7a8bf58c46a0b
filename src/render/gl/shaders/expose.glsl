// Turns a drawing's samples into what they add to the film.
#ifdef FRAGMENT

#ifdef MULTISAMPLED
uniform sampler2DMS drawing;
#else
uniform sampler2D drawing;
#endif
uniform int samples;

void main()
{
    // For a plain texture the one index is 0, which there means its first mipmap level.
    result = vec4(0.0);
    for (int i = 0; i < samples; i++)
        result += to_film(texelFetch(drawing, ivec2(gl_FragCoord.xy), i).rgb);
}

#endif
