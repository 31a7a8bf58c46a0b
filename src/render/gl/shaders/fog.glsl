// Fog, which may thin out with height.
#ifdef FRAGMENT

uniform vec3 fog_color;
uniform float fog_density, fog_height;

// How much of what lies at `position` the fog hides, when its light takes `path` to the eye.
float fog_amount(vec3 position, vec3 path)
{
    float density = fog_density;
    if (fog_height > 0.0) {
        // The mean of exp(-k y) along the path, counted from its lower end so that nothing overflows.
        float lowest = eye.y + position.y + min(path.y, 0.0);
        float climb = fog_height * abs(path.y);
        float thinning = climb > 1e-3 ? (1.0 - exp(-climb)) / climb : 1.0;
        density *= 3.0 * exp(min(-fog_height * lowest, 40.0)) * thinning;
    }
    return 1.0 - exp(-density * length(path));
}

#endif
