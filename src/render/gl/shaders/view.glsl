// The camera, as in view.h. Positions count from the eye, which keeps them precise far from the origin.

uniform vec3 eye, view_right, view_up, view_forward;
uniform vec2 view_half_size;
uniform float view_near, view_far;
uniform bool orthographic;

vec4 project(vec3 position)
{
    float depth = dot(position, view_forward);
    float w = orthographic ? 1.0 : depth;
    float progress = (depth - view_near) / (view_far - view_near);
    vec2 across = vec2(dot(position, view_right), dot(position, view_up)) / view_half_size;
    float z = 2.0 * progress * (orthographic ? 1.0 : view_far) - w;
    return vec4(across * window_scale + window_shift * w, z, w);
}

// The way that light travels from a position to the eye.
vec3 path_to_eye(vec3 position)
{
    return orthographic ? -view_forward * dot(position, view_forward) : -position;
}

// How much wider the view is at this depth than its half size says.
float view_spread(float depth)
{
    return orthographic ? 1.0 : depth;
}

// At this depth, in a picture of so many rows.
float meters_a_pixel(float depth, float rows)
{
    return 2.0 * view_half_size.y * view_spread(depth) / rows;
}
