#include "render/gl/target.h"

enum { SPARE_UNIT = 31 };

void sky_gl_texture_open(GLuint *texture, GLenum kind, GLint wrap)
{
    if (!*texture)
        glGenTextures(1, texture);
    glActiveTexture(GL_TEXTURE0 + SPARE_UNIT);
    glBindTexture(kind, *texture);
    if (kind == GL_TEXTURE_2D_MULTISAMPLE)
        return;
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, wrap);
    glTexParameteri(kind, GL_TEXTURE_WRAP_R, wrap);
}

static bool same_spec(sky_gl_target_spec a, sky_gl_target_spec b)
{
    return a.width == b.width && a.height == b.height && a.format == b.format && a.samples == b.samples &&
           a.depth == b.depth;
}

static void release(sky_gl_target *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    glDeleteRenderbuffers(1, &target->depth);
    *target = (sky_gl_target){0};
}

static void attach_color(sky_gl_target *target)
{
    sky_gl_target_spec spec = target->spec;
    GLenum kind = sky_gl_target_texture_kind(target);
    sky_gl_texture_open(&target->texture, kind, GL_CLAMP_TO_EDGE);
    if (spec.samples > 1)
        glTexImage2DMultisample(kind, spec.samples, spec.format, spec.width, spec.height, GL_TRUE);
    else
        glTexImage2D(kind, 0, (GLint)spec.format, spec.width, spec.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, kind, target->texture, 0);
}

static void attach_depth(sky_gl_target *target)
{
    sky_gl_target_spec spec = target->spec;
    glGenRenderbuffers(1, &target->depth);
    glBindRenderbuffer(GL_RENDERBUFFER, target->depth);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, spec.samples > 1 ? spec.samples : 0,
                                     GL_DEPTH_COMPONENT24, spec.width, spec.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, target->depth);
}

bool sky_gl_target_prepare(sky_gl_target *target, sky_gl_target_spec spec, sky_error *err)
{
    if (same_spec(target->spec, spec))
        return true;

    release(target);
    target->spec = spec;
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    attach_color(target);
    if (spec.depth)
        attach_depth(target);
    if (sky_gl_check_framebuffer(spec.width, spec.height, err))
        return true;
    release(target);
    return false;
}

void sky_gl_target_bind(const sky_gl_target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->spec.width, target->spec.height);
}

bool sky_gl_check_framebuffer(int width, int height, sky_error *err)
{
    GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status == GL_FRAMEBUFFER_COMPLETE)
        return true;
    sky_error_set(err, SKY_ERR_RENDER_FAILED, "OpenGL cannot draw into %dx%d pixels (status %#x)", width,
                  height, status);
    return sky_hint(err, "ask for a smaller picture or fewer samples");
}
