// The glow in the air around a 2D light. uv runs from -1 to 1 over its reach.
// extra[0] is its linear color, and extra[1] its cone, as sprite.glsl has it.

vec4 paint()
{
    float away = length(uv);
    float cone = smoothstep(extra[1].w, extra[1].z, dot(uv, extra[1].xy) / max(away, 1e-5));
    float haze = square(saturate(1.0 - away)) / (1.0 + 60.0 * away * away);
    return vec4(extra[0].rgb * (0.4 * haze * cone), 0.0);
}
