// The editor's grid on the plane y = 0: a line each meter, a firmer one each ten, and the X and Z axes in
// color.

VARYING vec3 position;

float grid_radius()
{
    return 40.0 + 12.0 * abs(eye.y) + (orthographic ? length(view_half_size) : 0.0);
}

#ifdef VERTEX

void main()
{
    vec2 corner = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * grid_radius();
    position = vec3(corner.x, -eye.y, corner.y);

    // A step toward the eye changes no pixel, but lifts the grid off a floor at its own height.
    gl_Position = project(position + 0.002 * path_to_eye(position));
}

#else

out vec4 result;

// How much of the pixel a line covers whose middle is `gap` away, for each of the two directions.
vec2 line(vec2 gap, vec2 pixel)
{
    return clamp(1.0 - abs(gap) / pixel, 0.0, 1.0);
}

// Lines fade before they come so close that they would shimmer.
float lines_every(float spacing, vec2 place, vec2 pixel)
{
    vec2 cover = line((fract(place / spacing + 0.5) - 0.5) * spacing, pixel);
    return max(cover.x, cover.y) * (1.0 - smoothstep(0.05, 0.3, max(pixel.x, pixel.y) / spacing));
}

void main()
{
    vec2 place = position.xz + eye.xz;
    vec2 pixel = max(fwidth(position.xz), 1e-9);
    vec2 axes = line(place, pixel);

    float cover = max(0.22 * lines_every(1.0, place, pixel), 0.4 * lines_every(10.0, place, pixel));
    result = vec4(vec3(0.08), 1.0) * cover;
    result = mix(result, vec4(0.55, 0.07, 0.06, 1.0), 0.7 * axes.y);
    result = mix(result, vec4(0.06, 0.16, 0.6, 1.0), 0.7 * axes.x);
    result *= 1.0 - smoothstep(0.3, 1.0, length(position.xz) / grid_radius());
}

#endif
