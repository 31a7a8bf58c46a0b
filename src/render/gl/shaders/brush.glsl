// Draws the quads of sketch.h. A brush follows this, and defines `vec4 paint()`: the color of a pixel, made with
// `lit` and already multiplied by its alpha. A color with an alpha of 0 is added to what lies behind it.
//
// It may use all that is declared here and in view.glsl. ON_SCREEN is defined for a stroke on the screen.

VARYING vec2 uv;
VARYING vec3 position;           // in the world, counted from the eye
flat VARYING vec3 across, down;  // the quad's edges
flat VARYING vec4 color;         // the quad's: sRGB, and an alpha that it is not multiplied by
flat VARYING vec4 extra[5];

#ifdef VERTEX

layout(location = 0) in mat3 quad_frame; // corner, across, down
layout(location = 3) in vec4 quad_uv;
layout(location = 4) in vec4 quad_color;
layout(location = 5) in vec4 quad_extra[5];

uniform vec2 picture_size;

void main()
{
    vec2 spot = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    uv = mix(quad_uv.xy, quad_uv.zw, spot);
    across = quad_frame[1];
    down = quad_frame[2];
    color = quad_color;
    extra = quad_extra;
#ifdef ON_SCREEN
    position = quad_frame * vec3(1.0, spot);
    vec2 place = position.xy / picture_size * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    gl_Position = vec4(place * window_scale + window_shift, 0.0, 1.0);
#else
    position = (quad_frame[0] - eye) + across * spot.x + down * spot.y;
    gl_Position = project(position);
#endif
}

#else

// As their files have them, except that the color of an RGBA image is multiplied by its alpha.
uniform sampler2D image0, image1, image2, image3;

out vec4 result;

// An sRGB color as this stroke's target holds colors: linear in the world, and sRGB on the screen.
vec3 lit(vec3 srgb)
{
#ifdef ON_SCREEN
    return srgb;
#else
    srgb = max(srgb, 0.0);
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
#endif
}

// The same for a color with an alpha, which the result is multiplied by.
vec4 lit(vec4 srgb)
{
    return vec4(lit(srgb.rgb), 1.0) * saturate(srgb.a);
}

// The same for a sample of an image.
vec4 lit_texel(vec4 texel)
{
    return lit(vec4(texel.rgb / max(texel.a, 1e-5), texel.a));
}

vec4 paint();

void main()
{
    result = paint();
#ifndef ON_SCREEN
    result.rgb = min(mix(result.rgb, fog_color * result.a, fog_amount(position, path_to_eye(position))), BRIGHTEST);
#endif
}

#endif
