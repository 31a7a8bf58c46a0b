/* An OpenGL 3.3 context that needs no window and no display server. */
#pragma once
#include "base/error.h"

/* Zero is a context that has not started. */
typedef struct sky_gl_context {
    void *display, *context; /* EGL's */
} sky_gl_context;

typedef bool sky_gl_job(void *data, sky_error *err);

/* Runs `job` with the context current, and waits for it. The first call starts the context, on a GPU if there
 * is one. Fails with render_failed when it cannot, or as the job does.
 *
 * The job gets a thread of its own. A thread has one current context, so this leaves a host's alone, whether
 * it came from EGL or GLX, and keeps the driver away from the floating-point mode that the simulation runs
 * in. */
bool sky_gl_context_run(sky_gl_context *gl, sky_gl_job *job, void *data, sky_error *err);

/* Takes every object that was made in the context with it. */
void sky_gl_context_close(sky_gl_context *gl);
