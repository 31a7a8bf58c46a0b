#include "render/gl/environment.h"

#include "render/panorama.h"
#include "render/radiance.h"
#include "render/tint.h"
#include "shaders.h"

enum { ATMOSPHERE = 1, PANORAMA = 2, CLOUDS = 4, OCCLUSION = 8, MIRRORS = 16, STARS = 32 };

static const sky_gl_recipe sky_recipe = {
    "sky",
    {sky_glsl_screen, sky_glsl_view, sky_glsl_environment, sky_glsl_sky},
    {"ATMOSPHERE", "PANORAMA", "CLOUDS", "OCCLUSION", "MIRRORS", "STARS"},
};

enum {
    SKY_UNIT = SKY_GL_ENVIRONMENT_UNIT,
    CLOUD_UNIT,
    OCCLUSION_UNIT,
    SHARP_MIRROR_UNIT,
    SOFT_MIRROR_UNIT,
    PANORAMA_UNIT
};

_Static_assert(SKY_ATMOSPHERE_SIDE == 32 && SKY_PANORAMA_HARMONICS == 9, "as environment.glsl has them");

/* Preparing */

static void upload_light(int level, int width, int height, const sky_vec3 *texels)
{
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA16F, width, height, 0, GL_RGB, GL_FLOAT, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, level);
}

/* Unlike the sun's radiance, this outlasts the sunset. */
static sky_vec3 sun_in_space(const sky_environment *environment)
{
    return sky_radiance(environment->sun_color, environment->sun_intensity);
}

static void prepare_atmosphere(sky_gl_environment *pass, const sky_render_frame *frame)
{
    sky_atmosphere *atmosphere = &pass->atmosphere;
    if (!pass->air || pass->sun_height != frame->sun.direction.y) {
        pass->sun_height = frame->sun.direction.y;
        sky_atmosphere_make(atmosphere, pass->sun_height);
        sky_gl_texture_open(&pass->air, GL_TEXTURE_2D, GL_CLAMP_TO_EDGE);
        upload_light(0, SKY_ATMOSPHERE_SIDE, SKY_ATMOSPHERE_SIDE, &atmosphere->light[0][0]);
    }
    const sky_vec3 sun = sun_in_space(frame->environment);
    pass->top = sky_vec3_mul(atmosphere->top, sun);
    pass->horizon = sky_vec3_mul(atmosphere->horizon, sun);
    pass->sun_disc = sky_vec3_mul(atmosphere->sun, sun);
    pass->ground = sky_vec3_scale(pass->ground, fminf(2 * sky_luminance(pass->horizon), 1));
}

static void upload_light_maps(GLuint *texture, const sky_light_map *maps, int count)
{
    sky_gl_texture_open(texture, GL_TEXTURE_2D, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    if (count > 1)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (int level = 0; level < count; level++)
        upload_light(level, maps[level].width, maps[level].height, maps[level].texels);
}

static void prepare_panorama(sky_gl_environment *pass, const sky_render_frame *frame)
{
    const sky_panorama *panorama = frame->panorama;
    if (!pass->panorama || pass->panorama_serial != panorama->serial) {
        pass->panorama_serial = panorama->serial;
        upload_light_maps(&pass->panorama, &panorama->picture, 1);
        upload_light_maps(&pass->panorama_blurs, panorama->blurs, SKY_PANORAMA_BLURS);
    }
    pass->top = pass->horizon = sky_vec3_scale(panorama->harmonics[0], frame->environment->hdri_intensity);
}

static bool upload_cloud_pattern(GLuint *texture)
{
    const int side = SKY_CLOUD_PATTERN_SIDE;
    sky_cloud_texel *texels = calloc((size_t)side * side, sizeof *texels);
    if (!texels)
        return false;
    sky_cloud_pattern_make(texels);
    sky_gl_texture_open(texture, GL_TEXTURE_2D, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RG, GL_UNSIGNED_BYTE, texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    free(texels);
    return true;
}

static void prepare_clouds(sky_gl_environment *pass, sky_gl_filters *filters, const sky_render_frame *frame)
{
    if (!pass->cloud_pattern && !upload_cloud_pattern(&pass->cloud_pattern))
        filters->failed = !sky_fail_memory(filters->err);
    pass->clouds = sky_clouds_of(frame, sky_vec3_lerp(pass->top, pass->horizon, 0.6f), pass->sun_disc);
}

static unsigned kind_of_sky(const sky_render_frame *frame)
{
    const sky_environment *environment = frame->environment;
    const unsigned clouds = environment->clouds > 0 && environment->cloud_density > 0 ? CLOUDS : 0;
    return clouds | (frame->panorama                               ? PANORAMA
                     : environment->sky_mode == SKY_SKY_ATMOSPHERE ? ATMOSPHERE
                                                                   : 0);
}

void sky_gl_environment_prepare(sky_gl_environment *pass, sky_gl_filters *filters,
                                const sky_render_frame *frame, const sky_effects *effects)
{
    const sky_environment *environment = frame->environment;
    const unsigned sky = kind_of_sky(frame);
    pass->variant = sky | (effects->occludes ? OCCLUSION : 0) | (effects->mirrors ? MIRRORS : 0);
    sky_gl_recipe_defines(&sky_recipe, pass->variant, pass->defines, sizeof pass->defines);
    pass->sky = sky_gl_filter_use(filters, &sky_recipe, sky | (environment->stars > 0 ? STARS : 0));
    pass->occlusion = pass->sharp_mirror = pass->soft_mirror = 0;

    pass->top = sky_radiance(environment->sky_top, 1);
    pass->horizon = sky_radiance(environment->sky_horizon, 1);
    pass->ground = sky_radiance(environment->ground, 1);
    pass->sun_disc = frame->sun.radiance;
    if (sky & ATMOSPHERE)
        prepare_atmosphere(pass, frame);
    if (sky & PANORAMA)
        prepare_panorama(pass, frame);
    if (sky & CLOUDS)
        prepare_clouds(pass, filters, frame);
}

/* Uniforms */

#define FOG_OVER_HORIZON 1.25f

/* An atmosphere darkens as its sun sets, and fog that did not would glow in the night. */
static sky_vec3 fog_light(const sky_render_frame *frame)
{
    const sky_environment *environment = frame->environment;
    const sky_vec3 fog = sky_radiance(environment->fog_color, 1);
    if (environment->sky_mode != SKY_SKY_ATMOSPHERE)
        return fog;
    const sky_vec3 sky =
        sky_vec3_mul(sky_atmosphere_beside_sun(frame->sun.direction.y), sun_in_space(environment));
    const float most = FOG_OVER_HORIZON * sky_luminance(sky);
    return sky_luminance(fog) > most ? sky_vec3_scale(fog, most / sky_luminance(fog)) : fog;
}

void sky_gl_set_fog(GLuint program, const sky_render_frame *frame)
{
    const sky_environment *environment = frame->environment;
    sky_gl_set_vec3(program, "fog_color", fog_light(frame));
    sky_gl_set_float(program, "fog_density", environment->fog_density);
    sky_gl_set_float(program, "fog_height", environment->fog_height);
}

static void set_panorama(const sky_gl_environment *pass, GLuint program, const sky_render_frame *frame)
{
    float sine, cosine;
    sky_sincos_degrees(frame->environment->hdri_rotation, &sine, &cosine);
    sky_gl_set_vec2(program, "panorama_turn", cosine, sine);
    sky_gl_set_float(program, "panorama_intensity", frame->environment->hdri_intensity);
    sky_gl_set_texture(program, "panorama_blurs", SKY_UNIT, GL_TEXTURE_2D, pass->panorama_blurs);
    glUniform3fv(glGetUniformLocation(program, "harmonics"), SKY_PANORAMA_HARMONICS,
                 (const float *)frame->panorama->harmonics);
}

static void set_clouds(const sky_gl_environment *pass, GLuint program, const sky_environment *environment)
{
    sky_gl_set_texture(program, "cloud_pattern", CLOUD_UNIT, GL_TEXTURE_2D, pass->cloud_pattern);
    sky_gl_set_vec2(program, "cloud_offset", pass->clouds.offset_x, pass->clouds.offset_z);
    sky_gl_set_float(program, "cloud_height", pass->clouds.height);
    sky_gl_set_float(program, "cloud_cover", environment->clouds);
    sky_gl_set_float(program, "cloud_density", environment->cloud_density);
    sky_gl_set_vec3(program, "cloud_lit", pass->clouds.lit);
    sky_gl_set_vec3(program, "cloud_shaded", pass->clouds.shaded);
}

/* Surfaces scale all that they mirror by `reflections`, which is meant for the sky alone. */
static void set_mirrors(const sky_gl_environment *pass, GLuint program, const sky_environment *environment)
{
    sky_gl_set_float(program, "reflections", fmaxf(environment->reflections, 1e-3f));
    sky_gl_set_float(program, "mirror_strength", pass->sharp_mirror ? environment->ssr : 0);
    sky_gl_set_float(program, "roughest_mirror", SKY_ROUGHEST_MIRROR);
    sky_gl_set_texture(program, "sharp_mirror", SHARP_MIRROR_UNIT, GL_TEXTURE_2D, pass->sharp_mirror);
    sky_gl_set_texture(program, "soft_mirror", SOFT_MIRROR_UNIT, GL_TEXTURE_2D, pass->soft_mirror);
}

void sky_gl_set_environment(const sky_gl_environment *pass, GLuint program, const sky_render_frame *frame)
{
    const sky_environment *environment = frame->environment;
    sky_gl_set_vec3(program, "sky_top", pass->top);
    sky_gl_set_vec3(program, "sky_horizon", pass->horizon);
    sky_gl_set_vec3(program, "ground", pass->ground);
    sky_gl_set_float(program, "ambient", environment->ambient);
    sky_gl_set_float(program, "reflections", environment->reflections);
    sky_gl_set_float(program, "bounce", environment->gi);
    sky_gl_set_vec3(program, "toward_sun", frame->sun.direction);
    sky_gl_set_vec3(program, "sun_radiance", frame->sun.radiance);
    if (pass->variant & ATMOSPHERE) {
        sky_gl_set_texture(program, "air", SKY_UNIT, GL_TEXTURE_2D, pass->air);
        sky_gl_set_vec3(program, "sun_in_space", sun_in_space(environment));
    }
    if (pass->variant & PANORAMA)
        set_panorama(pass, program, frame);
    if (pass->variant & CLOUDS)
        set_clouds(pass, program, environment);
    if (pass->variant & OCCLUSION)
        sky_gl_set_texture(program, "occlusion", OCCLUSION_UNIT, GL_TEXTURE_2D, pass->occlusion);
    if (pass->variant & MIRRORS)
        set_mirrors(pass, program, environment);

    /* The next texture to be uploaded would take the place of the active unit's. */
    glActiveTexture(GL_TEXTURE0 + PANORAMA_UNIT);
}

void sky_gl_draw_sky(const sky_gl_environment *pass, const sky_gl_geometry *geometry,
                     const sky_render_frame *frame, sky_gl_window window)
{
    if (frame->style.debug_view != SKY_VIEW_FINAL)
        return; /* it keeps the black that the target was cleared to */
    GLuint program = pass->sky;
    glUseProgram(program);
    sky_gl_set_window(program, window);
    sky_gl_set_view(program, &frame->view);
    sky_gl_set_environment(pass, program, frame);
    sky_gl_set_texture(program, "panorama", PANORAMA_UNIT, GL_TEXTURE_2D, pass->panorama);
    sky_gl_set_vec3(program, "sun_disc", pass->sun_disc);
    sky_gl_set_float(program, "sun_size", frame->environment->sun_size);
    sky_gl_set_float(program, "stars", frame->environment->stars);
    sky_gl_set_float(program, "twinkling", (float)fmod(3 * frame->time, 2 * SKY_PI));
    sky_gl_draw_screen(geometry);
}
