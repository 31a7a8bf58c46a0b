#include "render/gl/context.h"

#include <dlfcn.h>
#include <epoxy/egl.h>
#include <pthread.h>
#include <stdlib.h>

enum { MAX_DEVICES = 16 };

static bool fail_to_start(sky_error *err, const char *reason)
{
    sky_error_set(err, SKY_ERR_RENDER_FAILED, "cannot start OpenGL: %s", reason);
    return sky_hint(
        err, "pictures need EGL and an OpenGL 3.3 driver, and a software one will do; on Debian or Ubuntu: "
             "sudo apt install libegl1 libopengl0 libegl-mesa0 libgl1-mesa-dri");
}

/* libepoxy aborts when a library is missing. It keeps them loaded for good, and so may we. */
static bool can_load(const char *library)
{
    return dlopen(library, RTLD_LAZY | RTLD_LOCAL) != NULL;
}

/* The display is never terminated: EGL hands the same one to everybody in the process, and does not count
 * them. */
static bool open_display(sky_gl_context *gl, EGLenum platform, void *device)
{
    static const EGLint core_profile[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        3,
        EGL_CONTEXT_MINOR_VERSION,
        3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    static const EGLint offscreen[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                       EGL_NONE};

    EGLDisplay display = eglGetPlatformDisplayEXT(platform, device, NULL);
    EGLConfig config = NULL;
    EGLint configs = 0;
    if (!display || !eglInitialize(display, NULL, NULL) ||
        !epoxy_has_egl_extension(display, "EGL_KHR_surfaceless_context") ||
        !eglChooseConfig(display, offscreen, &config, 1, &configs) || configs == 0)
        return false;

    *gl = (sky_gl_context){display, eglCreateContext(display, config, EGL_NO_CONTEXT, core_profile)};
    return gl->context != EGL_NO_CONTEXT;
}

static bool open_device(sky_gl_context *gl, bool software)
{
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device") ||
        !eglQueryDevicesEXT(MAX_DEVICES, devices, &count))
        return false;

    for (int i = 0; i < count; i++) {
        const char *extensions = eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software == software && open_display(gl, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

static bool open_mesa_default(sky_gl_context *gl)
{
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless") &&
           open_display(gl, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
}

/* Mesa's own switch, which other vendors' devices would not heed. */
static bool software_is_forced(void)
{
    sky_str setting = sky_str_of(getenv("LIBGL_ALWAYS_SOFTWARE"));
    return sky_str_is(setting, "1") || sky_str_equal_ignoring_case(setting, sky_str_of("true"));
}

static bool open_context(sky_gl_context *gl)
{
    return (!software_is_forced() && open_device(gl, false)) || open_mesa_default(gl) ||
           open_device(gl, true);
}

typedef struct errand {
    sky_gl_context *gl;
    sky_gl_job *job;
    void *data;
    sky_error *err;
    bool ok;
} errand;

static bool make_current(sky_gl_context *gl, sky_error *err)
{
    if (!eglBindAPI(EGL_OPENGL_API) || (!gl->context && !open_context(gl)))
        return fail_to_start(err, "no EGL driver offers OpenGL 3.3 without a window");
    if (!eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context))
        return sky_fail(err, SKY_ERR_RENDER_FAILED, "the OpenGL context is lost (EGL error %#x)",
                        eglGetError());
    return true;
}

static void *run_errand(void *argument)
{
    errand *work = argument;
    if (make_current(work->gl, work->err)) {
        work->ok = work->job(work->data, work->err);
        eglMakeCurrent(work->gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    eglReleaseThread();
    return NULL;
}

static bool run_on_own_thread(void *(*function)(void *), void *argument)
{
    pthread_t thread;
    return pthread_create(&thread, NULL, function, argument) == 0 && pthread_join(thread, NULL) == 0;
}

bool sky_gl_context_run(sky_gl_context *gl, sky_gl_job *job, void *data, sky_error *err)
{
    if (!gl->context && !can_load("libEGL.so.1"))
        return fail_to_start(err, "libEGL.so.1 is missing");
    if (!gl->context && !can_load("libOpenGL.so.0") && !can_load("libGL.so.1"))
        return fail_to_start(err, "libOpenGL.so.0 is missing");

    errand work = {gl, job, data, err};
    if (!run_on_own_thread(run_errand, &work))
        return sky_fail(err, SKY_ERR_RENDER_FAILED, "cannot start a thread to draw on");
    return work.ok;
}

static void *destroy_context(void *argument)
{
    sky_gl_context *gl = argument;
    eglDestroyContext(gl->display, gl->context);
    eglReleaseThread();
    return NULL;
}

void sky_gl_context_close(sky_gl_context *gl)
{
    if (gl->context && !run_on_own_thread(destroy_context, gl))
        eglDestroyContext(gl->display, gl->context);
    *gl = (sky_gl_context){0};
}
