// Follows the ray that a smooth mesh mirrors across the picture's depths, and gives the light that it meets
// times how sure that is. The pixels of a 2x2 block take their steps at different places.

VARYING vec3 position, normal; // in view space

#ifdef VERTEX

uniform float roughest_mirror;

vec3 in_view_space(vec3 v)
{
    return v * mat3(view_right, view_up, view_forward);
}

void main()
{
    vec3 placed = placed_position();
    position = in_view_space(placed);
    normal = in_view_space(placed_normal());
    bool mirrors = instance_finish.y < roughest_mirror;
    gl_Position = mirrors ? project(placed) : vec4(2.0, 2.0, 2.0, 1.0);
}

#else

uniform sampler2D depths, scene;

out vec4 result;

const float MOST_STEPS = 40.0;
const int REFINEMENTS = 4;

// A place from 0 to 1 across the picture, and a measure of depth that changes evenly along a line there.
vec3 on_screen(vec3 point)
{
    return vec3(point.xy / (view_half_size * view_spread(point.z)) * 0.5 + 0.5, orthographic ? point.z : 1.0 / point.z);
}

float depth_of(vec3 spot)
{
    return orthographic ? spot.z : 1.0 / spot.z;
}

float depth_seen_at(vec3 spot)
{
    return texelFetch(depths, ivec2(clamp(spot.xy * target_size, vec2(0.0), target_size - 1.0)), 0).r;
}

// To where the ray leaves the picture, or has gone far enough.
vec3 course_of(vec3 start, vec3 ray)
{
    float reach = 8.0 * view_half_size.y * view_spread(start.z) + 30.0;
    if (ray.z < 0.0)
        reach = min(reach, 0.99 * max(start.z - view_near, 0.0) / -ray.z);
    vec3 from = on_screen(start), course = on_screen(start + ray * reach) - from;
    vec2 shares = abs(step(0.0, course.xy) - from.xy) / max(abs(course.xy), 1e-6);
    return course * min(1.0, min(shares.x, shares.y));
}

// Whether a stretch of the ray passes through what is seen at its end, which is taken to be this thick.
bool meets(vec3 from, vec3 to)
{
    float seen = depth_seen_at(to), thickness = 0.25 + 0.015 * seen;
    return depth_of(to) > seen && min(depth_of(from), depth_of(to)) < seen + thickness;
}

vec3 refined(vec3 before, vec3 after)
{
    for (int i = 0; i < REFINEMENTS; i++) {
        vec3 middle = (before + after) / 2.0;
        if (meets(before, middle))
            after = middle;
        else
            before = middle;
    }
    return after;
}

void main()
{
    float texel = meters_a_pixel(position.z, target_size.y);
    bool is_covered = position.z > depth_seen_at(vec3(gl_FragCoord.xy / target_size, 0.0)) + texel;
    vec3 facing = unit(gl_FrontFacing ? normal : -normal);
    vec3 ray = reflect(orthographic ? vec3(0.0, 0.0, 1.0) : unit(position), facing);

    // It starts off the surface, or it would meet the steps that the texels make of that.
    vec3 start = position + facing * (1.2 * texel), course = course_of(start, ray);
    float steps = is_covered ? 0.0 : min(ceil(length(course.xy * target_size) / 2.0), MOST_STEPS);
    ivec2 cell = ivec2(gl_FragCoord.xy) & 1;
    float taken = float(2 * (cell.x ^ cell.y) + cell.y + 1) / 4.0;

    vec3 from = on_screen(start), before = from, spot = from;
    for (; taken <= steps; taken++) {
        spot = from + course * (taken / steps);
        if (meets(before, spot))
            break;
        before = spot;
    }
    spot = refined(before, spot);

    // Reflections fade where they would break off: at the picture's edges, and on the backs of things.
    vec2 inside = smoothstep(0.0, 0.06, min(spot.xy, 1.0 - spot.xy));
    float sure = float(taken <= steps) * inside.y * smoothstep(-0.95, -0.6, ray.z);
    sure *= mix(1.0, inside.x, saturate(20.0 * abs(course.x)));
    vec3 light = texelFetch(scene, ivec2(clamp(spot.xy * target_size, vec2(0.0), target_size - 1.0)), 0).rgb;
    result = vec4(clamp(light, 0.0, 64.0), 1.0) * sure;
}

#endif
