// The ripples of water: waves that cross in the world, and bend the normal without moving the mesh.
#if defined(FRAGMENT) && defined(IS_WATER)

uniform float ripple_phase; // from 0 to 1, through which each wave runs a whole number of times

const int RIPPLES = 9;
const float LONGEST_RIPPLE = 4.5, RIPPLE_SLOPE = 0.045;

// A wave that is too fine for the pixel makes the surface rough instead.
vec3 rippled(vec3 position, vec3 normal, inout float roughness)
{
    vec3 place = position + eye;
    vec2 spot = place.xz + place.y * vec2(0.8, 0.6), way = vec2(0.6, 0.8), slope = vec2(0.0);
    float pixel = max(length(dFdx(position)), length(dFdy(position))), lost = 0.0;
    float wavelength = LONGEST_RIPPLE, drag = 0.0;
    for (int i = 0; i < RIPPLES; i++) {
        float runs = floor(90.0 * inversesqrt(wavelength));
        float angle = 2.0 * PI * (fract(dot(spot, way) / wavelength) - fract(runs * ripple_phase)) + drag;
        float wave = sin(angle), shown = 1.0 - smoothstep(0.15, 0.6, pixel / wavelength);
        slope += way * (wave * shown);
        lost += 1.0 - shown;
        drag = 1.3 * wave + 0.6 * drag; // each bends the next, so that no lattice shows
        way = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689) * way;
        wavelength *= 0.69;
    }
    roughness = sqrt(sqrt(square(square(roughness)) + 0.25 * lost * square(RIPPLE_SLOPE)));
    vec3 bend = vec3(slope.x, dot(slope, vec2(0.8, 0.6)), slope.y) * RIPPLE_SLOPE;
    return unit(normal + bend - normal * dot(bend, normal));
}

#endif
