// The start of every shader.

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

const float PI = 3.14159265;
const float BRIGHTEST = 60000.0; // half floats end soon after

// The part of the picture that the target holds. Both run from -1 to 1.
uniform vec2 window_scale, window_shift;
uniform vec2 target_size; // in pixels

float saturate(float x)
{
    return clamp(x, 0.0, 1.0);
}

float square(float x)
{
    return x * x;
}

float strongest(vec3 v)
{
    return max(v.x, max(v.y, v.z));
}

// Zero for a vector that has no direction.
vec3 unit(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), 1e-30));
}
