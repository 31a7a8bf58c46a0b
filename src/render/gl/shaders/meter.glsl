// The mean brightness of a patch of the film in stops, times a weight that favors the middle; and that weight.
#ifdef FRAGMENT

const float DARKEST = 0.004; // or a black sky would count for more than all that is lit

void main()
{
    vec2 size = vec2(textureSize(film, 0));
    float stops = 0.0;
    for (int i = 0; i < 16; i++) {
        vec2 place = (floor(gl_FragCoord.xy) + (vec2(i & 3, i >> 2) + 0.5) / 4.0) / target_size;
        stops += log2(luminance(film_at(ivec2(place * size))) + DARKEST) / 16.0;
    }
    result = vec4(stops, 1.0, 0.0, 0.0) / (1.0 + 2.0 * dot(screen, screen));
}

#endif
