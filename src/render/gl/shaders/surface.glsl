// Draws a mesh into the picture. The result's color is already multiplied by its alpha.

// `centroid` keeps the normal inside its triangle at a multisampled edge, where a guess from outside would
// sparkle. The position does without: on llvmpipe it makes the edges between triangles shade themselves.
VARYING vec3 position;
centroid VARYING vec3 normal;
flat VARYING vec4 color, emission;
flat VARYING vec2 finish;
flat VARYING int layers;

#ifdef VERTEX

void main()
{
    position = placed_position();
    normal = placed_normal();
    color = instance_color;
    emission = instance_emission;
    finish = instance_finish;
    layers = instance_numbers.x;
    gl_Position = project(position);
}

#else

out vec4 result;

// Where the normal turns fast, a highlight would be smaller than a pixel and come out as a stray dot.
float widened_roughness(float roughness, vec3 facing)
{
    vec3 across = dFdx(facing), up = dFdy(facing);
    float variance = min(0.25 * (dot(across, across) + dot(up, up)), 0.05);
    return sqrt(sqrt(saturate(square(square(roughness)) + variance)));
}

void main()
{
    float metallic = finish.x, opacity = color.a;
    vec3 facing = unit(gl_FrontFacing ? normal : -normal), path = path_to_eye(position);
    vec3 reflectance = mix(vec3(0.04), min(color.rgb, 1.0), metallic);
    Surface surface = Surface(position, facing, unit(path), color.rgb * (1.0 - metallic), reflectance,
                              widened_roughness(finish.y, facing));

    bool unlit = emission.a > 0.0;
    vec3 light = (color.rgb + emission.rgb) * opacity;
    if (!unlit) {
        // Clear glass keeps its highlights, yet a surface that fades out must end with none.
        Light sum = shade(surface, layers);
        light = (max(sum.diffuse, 0.0) + emission.rgb) * opacity;
        light += max(sum.specular, 0.0) * saturate(4.0 * opacity);
        light = mix(light, fog_color * opacity, fog_amount(position, path));
    }
    result = vec4(min(light, BRIGHTEST), opacity);
}

#endif
