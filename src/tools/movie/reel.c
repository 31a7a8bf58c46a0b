/* Putting frames into the outputs, and taking them out again for a movie that resumes. */
#include <inttypes.h>
#include <png.h>
#include <sys/stat.h>

#include "assets/png.h"
#include "base/file.h"
#include "tools/movie/output.h"

static bool is_video(const sky_output *output)
{
    return output->format.codec != SKY_PNG_FRAMES;
}

/* The last run of # takes the number. */
static void put_name(sky_buf *name, const sky_output *output, uint64_t frame)
{
    const char *path = output->path, *last = is_video(output) ? NULL : strrchr(path, '#'), *first = last;
    while (first && first > path && first[-1] == '#')
        first--;
    if (last)
        sky_buf_printf(name, "%.*s%0*" PRIu64 "%s", (int)(first - path), path, (int)(last - first + 1), frame,
                       last + 1);
    else
        sky_buf_puts(name, path);
}

/* Each file is looked up when its turn comes, since any one of them may be a link out of the project. */
static bool find_file(const sky_outputs *outputs, const sky_output *output, uint64_t frame, sky_buf *absolute,
                      sky_error *err)
{
    sky_buf name = {0};
    put_name(&name, output, frame);
    bool ok = !name.failed || sky_fail_memory(err);
    if (ok && !outputs->may_leave_project)
        ok = sky_project_resolve_writable(outputs->project, sky_buf_str(&name), absolute, err);
    else if (ok && name.data[0] == '/')
        sky_buf_puts(absolute, name.data);
    else if (ok)
        sky_buf_printf(absolute, "%s/%s", outputs->project->root, name.data);
    sky_buf_free(&name);
    if (!ok || absolute->failed)
        return ok && sky_fail_memory(err);
    struct stat status;
    return stat(absolute->data, &status) != 0 || S_ISREG(status.st_mode) ||
           sky_fail(err, SKY_ERR_INVALID_PATH, "%s exists, and is not a plain file", absolute->data);
}

bool sky_outputs_open(sky_outputs *outputs, int width, int height, int fps, sky_error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < outputs->count; i++) {
        sky_output *output = &outputs->items[i];
        output->format.width = width;
        output->format.height = height;
        output->format.fps = fps;
        sky_buf path = {0};
        ok = find_file(outputs, output, 0, &path, err) &&
             (!is_video(output) || sky_encoder_start(&output->encoder, path.data, &output->format, err));
        sky_buf_free(&path);
    }
    return ok;
}

static bool read_frame(const char *path, sky_image *image)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    bool ok = png_image_begin_read_from_file(&png, path) && png.width == (unsigned)image->width &&
              png.height == (unsigned)image->height;
    png.format = PNG_FORMAT_RGB;
    ok = ok && png_image_finish_read(&png, &(png_color){0}, image->pixels, 0, NULL);
    png_image_free(&png);
    return ok;
}

bool sky_outputs_recall(const sky_outputs *outputs, uint64_t frame, sky_image *image)
{
    bool ok = sky_outputs_have_frames(outputs);
    for (size_t i = 0; ok && i < outputs->count; i++) {
        const sky_output *output = &outputs->items[i];
        sky_buf path = {0};
        sky_error ignored;
        ok = is_video(output) ||
             (find_file(outputs, output, frame, &path, &ignored) && read_frame(path.data, image));
        sky_buf_free(&path);
    }
    return ok;
}

bool sky_outputs_add(sky_outputs *outputs, uint64_t frame, const sky_image *image, bool was_recalled,
                     sky_error *err)
{
    sky_buf png = {0};
    bool ok = was_recalled || !sky_outputs_have_frames(outputs) || sky_png_encode(image, &png, err);
    for (size_t i = 0; ok && i < outputs->count; i++) {
        sky_output *output = &outputs->items[i];
        sky_buf path = {0};
        if (is_video(output))
            ok = sky_encoder_add(&output->encoder, image, err);
        else if (!was_recalled)
            ok = find_file(outputs, output, frame, &path, err) &&
                 sky_file_write(path.data, sky_buf_str(&png), err);
        sky_buf_free(&path);
    }
    sky_buf_free(&png);
    return ok;
}

bool sky_outputs_finish(sky_outputs *outputs, sky_error *err)
{
    for (size_t i = 0; i < outputs->count; i++)
        if (is_video(&outputs->items[i]) && !sky_encoder_finish(&outputs->items[i].encoder, err))
            return false;
    return true;
}

void sky_outputs_close(sky_outputs *outputs)
{
    for (size_t i = 0; i < outputs->count; i++)
        sky_encoder_free(&outputs->items[i].encoder);
}
