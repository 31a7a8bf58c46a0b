// Sprites and tiles. image0 is the picture, image1 its normals, and image2 the table of lighting2d.c.

#define FRAME extra[0] // the part of the picture that may be sampled, as uv has it
#define GLOW extra[1].rgb
#define CUTOFF extra[1].a
#define FLASH extra[2] // a linear color, and how much of it
#define LIGHT_MASK extra[3]
#define IS_LIT (extra[4].x > 0.0)
#define HAS_NORMALS (extra[4].y > 0.0)
#define IS_FILTERED (extra[4].z > 0.0)

const int RAYS = 1024, SHADOW_TAPS = 12;

// Stays far enough inside the frame that none of its neighbors in the sheet bleeds in, at any mipmap level.
vec4 sample_frame(sampler2D image, vec2 uv_across, vec2 uv_down)
{
    vec2 size = vec2(textureSize(image, 0)), half_frame = abs(FRAME.zw - FRAME.xy) / 2.0;
    float footprint = max(length(uv_across * size), length(uv_down * size));
    float narrowest = 2.0 * min(half_frame.x * size.x, half_frame.y * size.y);
    float level = IS_FILTERED ? max(log2(min(footprint, narrowest)), 0.0) : 0.0;
    vec2 margin = min(exp2(ceil(level - 0.01)) / (2.0 * size), half_frame);
    return textureLod(image, clamp(uv, FRAME.xy + margin, FRAME.zw - margin), level);
}

// A 4 by 4 Bayer pattern, between 0 and 1.
float dither(ivec2 cell)
{
    ivec2 bits = ivec2(cell.x ^ cell.y, cell.y);
    return (float((bits.x & 1) << 3 | (bits.y & 1) << 2 | (bits.x & 2) | (bits.y & 2) >> 1) + 0.5) / 16.0;
}

vec3 ray_at(float ray, int row)
{
    return texelFetch(image2, ivec2(int(floor(ray)) & (RAYS - 1), row), 0).xyz;
}

// The share of a light that arrives. A shadow is sharp at its caster, and widens from there.
float unshadowed(vec2 way, float away, int row, float widest_blur)
{
    float ray = atan(way.y, way.x) * (float(RAYS) / (2.0 * PI));
    vec3 around = ray_at(ray, row);
    if (away <= around.y || away > around.z)
        return float(away <= around.y);
    float blur = max(widest_blur * (1.0 - around.y / away), 0.75);
    float jitter = dither(ivec2(gl_FragCoord.xy)), open = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++)
        open += step(away, ray_at(ray + blur * ((float(tap) + jitter) * 2.0 / float(SHADOW_TAPS) - 1.0), row).x);
    return smoothstep(0.0, 1.0, open / float(SHADOW_TAPS));
}

vec3 light_from(int index, vec3 normal, float threshold)
{
    vec4 circle = texelFetch(image2, ivec2(4 * index + 1, 0), 0);
    vec2 way = position.xy - circle.xy;
    float away = max(length(way), 1e-6);
    if (away >= circle.z)
        return vec3(0.0);
    vec4 shine = texelFetch(image2, ivec2(4 * index + 2, 0), 0);
    vec4 cone = texelFetch(image2, ivec2(4 * index + 3, 0), 0);
    vec4 manner = texelFetch(image2, ivec2(4 * index + 4, 0), 0); // shadow row, blur, bands

    float share = pow(1.0 - away / circle.z, circle.w) * smoothstep(cone.w, cone.z, dot(way, cone.xy) / away);
    if (HAS_NORMALS)
        share *= saturate(dot(normal, unit(vec3(-way, shine.w))));
    if (manner.x > 0.0 && share > 0.0)
        share *= unshadowed(way, away, int(manner.x), manner.y);
    if (manner.z > 0.0) // the steps are even to the eye
        share = square(floor(sqrt(share) * manner.z + threshold) / manner.z);
    return shine.rgb * share;
}

// Green is up. The quad's edges carry the flips and turns of the picture.
vec3 normal_of(vec4 texel)
{
    vec3 bend = texel.a > 0.0 ? texel.rgb / texel.a * 2.0 - 1.0 : vec3(0.0, 0.0, 1.0);
    return unit(unit(across) * bend.x - unit(down) * bend.y + vec3(0.0, 0.0, bend.z));
}

vec3 light(vec3 normal)
{
    vec4 ambient = texelFetch(image2, ivec2(0, 0), 0);
    float threshold = mix(0.25, 0.75, dither(ivec2(floor((position.xy + eye.xy) / ambient.w))));
    vec3 sum = ambient.rgb;
    for (int part = 0; part < 4; part++) {
        int index = 24 * part;
        for (int bits = int(LIGHT_MASK[part]); bits != 0; bits >>= 1, index++) {
            if ((bits & 1) != 0)
                sum += light_from(index, normal, threshold);
        }
    }
    return sum;
}

vec4 paint()
{
    vec2 uv_across = dFdx(uv), uv_down = dFdy(uv);
    vec4 texel = sample_frame(image0, uv_across, uv_down);
    float alpha = (CUTOFF > 0.0 ? step(CUTOFF, texel.a) : texel.a) * saturate(color.a);
    if (alpha <= 0.0)
        return vec4(0.0);

    vec3 own = lit(texel.rgb / texel.a), shown = lit(color.rgb);
    if (IS_LIT) {
        vec3 normal = vec3(0.0, 0.0, 1.0);
        if (HAS_NORMALS)
            normal = normal_of(sample_frame(image1, uv_across, uv_down));
        shown *= light(normal);
    }
    return vec4(mix(own * (shown + GLOW), FLASH.rgb, FLASH.a), 1.0) * alpha;
}
