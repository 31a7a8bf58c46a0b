// Draws a mesh into the picture. The color of one that is see-through is already multiplied by its alpha.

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
    pass_on_maps();
    gl_Position = project(position);
}

#else

uniform float occlusion_strength, clearcoat_roughness;

out vec4 result;

// The square of how far a normal turns within the pixel.
float turning_of(vec3 facing)
{
    vec3 across = dFdx(facing), up = dFdy(facing);
    return dot(across, across) + dot(up, up);
}

// Where the normal turns fast, a highlight would be smaller than a pixel and come out as a stray dot.
float widened(float roughness, float turning)
{
    return sqrt(sqrt(saturate(square(square(roughness)) + min(0.25 * turning, 0.05))));
}

// Occlusion, roughness and metallic.
vec3 find_orm(vec3 facing)
{
    vec3 orm = vec3(1.0, finish.y, finish.x);
#ifdef HAS_ORM_MAP
    orm *= read_map(orm_map, position, facing).rgb;
    orm.rg = vec2(mix(1.0, orm.r, occlusion_strength), max(orm.g, 0.02));
#endif
#if !defined(IS_SEE_THROUGH) && !defined(HAS_HOLES)
    orm.r *= openness();
#endif
    return orm;
}

Surface find_surface(vec3 facing, vec3 albedo, vec3 orm)
{
    vec3 bent = facing;
    float roughness = orm.g, metallic = orm.b;
#ifdef HAS_NORMAL_MAP
    bent = bumped(position, bent);
#endif
#ifdef IS_WATER
    bent = rippled(position, bent, roughness);
#endif
    float turning = turning_of(bent);
    return Surface(position, unit(path_to_eye(position)), bent, facing, albedo * (1.0 - metallic),
                   mix(PLAIN_REFLECTANCE, min(albedo, 1.0), metallic), widened(roughness, turning),
                   widened(max(clearcoat_roughness, 0.02), turning_of(facing)), orm.r, sqrt(turning), layers);
}

vec4 lit_color(Surface surface, vec3 emitted, float opacity)
{
    // Clear glass keeps its highlights, yet a surface that fades out must end with none.
    float presence = saturate(4.0 * opacity);
    Light sum = shade(surface);
    vec3 light = (sum.diffuse + emitted) * opacity + sum.specular * presence;
#ifdef IS_SEE_THROUGH
    // What it mirrors, it does not let through.
    float mirrored = mirrored_share(vec3(0.0), surface.roughness, dot(surface.normal, surface.toward_eye)).x;
    opacity = mix(opacity, 1.0, saturate(mirrored * reflections) * presence);
#endif
    return vec4(mix(light, fog_color * opacity, fog_amount(position, path_to_eye(position))), opacity);
}

void main()
{
    vec3 facing = unit(gl_FrontFacing ? normal : -normal), emitted = emission.rgb, orm = find_orm(facing);
    vec4 paint = painted(color, position, facing);
#ifdef HAS_EMISSIVE_MAP
    emitted *= read_map(emissive_map, position, facing).rgb;
#endif
#ifdef IS_SEE_THROUGH
    float opacity = saturate(paint.a);
#else
    float opacity = 1.0;
#endif

#if defined(IS_INSPECTED)
    result = vec4(inspect(find_surface(facing, paint.rgb, orm), paint.rgb, orm.b, orm.g, emitted, emission.a), 1.0);
#elif defined(IS_UNLIT)
    result = vec4(paint.rgb + emitted, 1.0) * opacity;
#else
    result = lit_color(find_surface(facing, paint.rgb, orm), emitted, opacity);
#endif
    result.rgb = min(result.rgb, BRIGHTEST);

#if defined(HAS_HOLES) && defined(IS_SEE_THROUGH)
    if (paint.a < alpha_cutoff)
        discard;
#elif defined(HAS_HOLES)
    result.a = cover_of(paint.a); // which multisampling turns into a smooth edge
    if (result.a == 0.0)
        discard;
#endif
}

#endif
