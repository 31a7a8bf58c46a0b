#include "tools/movie/encoder.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/utf8.h"

enum { MOST_WORDS = 64, LONGEST_COMPLAINT = 300 };

const char *const sky_codec_names[] = {"h264", "hevc", "prores", "prores4444", "png", NULL};

static const struct {
    const char *options, *even_quality;
} codecs[] = {
    [SKY_H264] = {"-c:v libx264 -pix_fmt yuv420p", "-crf 17"},
    [SKY_HEVC] = {"-c:v libx265 -pix_fmt yuv420p -tag:v hvc1 -x265-params log-level=error", "-crf 19"},
    [SKY_PRORES] = {"-c:v prores_ks -profile:v hq -pix_fmt yuv422p10le"},
    [SKY_PRORES_4444] = {"-c:v prores_ks -profile:v 4444 -pix_fmt yuv444p10le"},
};

/* All but the last word, which is the file. Untagged, a video's colors are each player's guess. */
static void put_command(sky_buf *out, const sky_video_format *format)
{
    sky_buf_printf(out, "ffmpeg -nostdin -loglevel error -y -f rawvideo -pix_fmt rgb24 -video_size %dx%d ",
                   format->width, format->height);
    sky_buf_printf(out, "-framerate %d -i pipe:0 %s ", format->fps, codecs[format->codec].options);
    if (codecs[format->codec].even_quality && format->megabits > 0)
        sky_buf_printf(out, "-b:v %ld", (long)(format->megabits * 1e6));
    else
        sky_buf_append(out, sky_str_of(codecs[format->codec].even_quality));
    sky_buf_printf(out,
                   " -vf scale=out_color_matrix=bt709:out_range=tv -color_range tv -colorspace bt709"
                   " -color_primaries bt709 -color_trc iec61966-2-1 -movflags +faststart -f %s",
                   format->is_mov ? "mov" : "mp4");
}

/* In a group of its own, ffmpeg does not get the terminal's Ctrl-C, which is ours to act on. Gives an errno.
 */
static int spawn(sky_encoder *encoder, char *const *words, int input)
{
    posix_spawn_file_actions_t actions = {0};
    posix_spawnattr_t attributes = {0};
    int error = posix_spawn_file_actions_init(&actions);
    error = error ? error : posix_spawnattr_init(&attributes);
    error = error ? error : posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    error = error ? error : posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    for (int output = STDOUT_FILENO; output <= STDERR_FILENO && !error; output++)
        error = posix_spawn_file_actions_adddup2(&actions, encoder->complaints, output);
    pid_t child = 0;
    error = error ? error : posix_spawnp(&child, words[0], &actions, &attributes, words, environ);
    encoder->child = error ? 0 : child;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool fail_without_ffmpeg(int error, sky_error *err)
{
    sky_error_set(err, SKY_ERR_UNSUPPORTED_CODEC, "video needs the program ffmpeg, which cannot be run: %s",
                  strerror(error));
    return sky_hint(err, "install ffmpeg, or write PNG frames: an output such as renders/frame_####.png");
}

/* Frames go through a socket, since a write to a pipe that nobody reads would end the whole process. */
static bool run(sky_encoder *encoder, char *command, sky_error *err)
{
    char *words[MOST_WORDS] = {0}, *rest = NULL;
    size_t count = 0;
    for (char *word = strtok_r(command, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        words[count++] = word;
    assert(count + 1 < MOST_WORDS);
    words[count] = encoder->draft;

    int ends[2];
    encoder->complaints = memfd_create("ffmpeg", MFD_CLOEXEC);
    if (encoder->complaints < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return sky_file_fail("start ffmpeg for", encoder->path, err);
    encoder->frames = ends[0];
    int error = spawn(encoder, words, ends[1]);
    close(ends[1]);
    return !error || fail_without_ffmpeg(error, err);
}

/* Making the file now tells at once whether it can be written. */
static bool make_draft(sky_encoder *encoder, sky_error *err)
{
    sky_buf draft = {0};
    sky_buf_append(&draft, (sky_str){encoder->path, (size_t)(strrchr(encoder->path, '/') - encoder->path)});
    bool ok = draft.failed || sky_make_folders(sky_buf_str(&draft).data, err);
    sky_buf_printf(&draft, "/.skywalker-%ld-%zx.part", (long)getpid(), (size_t)(uintptr_t)encoder);
    ok = ok && (!draft.failed || sky_fail_memory(err));
    int file = ok ? open(draft.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    if (file >= 0) {
        close(file);
        encoder->draft = sky_buf_take(&draft);
    } else if (ok) {
        ok = sky_file_fail("write", encoder->path, err);
    }
    sky_buf_free(&draft);
    return ok;
}

bool sky_encoder_start(sky_encoder *encoder, const char *path, const sky_video_format *format, sky_error *err)
{
    assert(path[0] == '/' && format->codec != SKY_PNG_FRAMES);
    *encoder = (sky_encoder){sky_str_copy(sky_str_of(path)), .frames = -1, .complaints = -1};
    sky_buf command = {0};
    put_command(&command, format);
    bool ok = (encoder->path && !command.failed) || sky_fail_memory(err);
    ok = ok && make_draft(encoder, err) && run(encoder, command.data, err);
    sky_buf_free(&command);
    return ok;
}

/* Gives the status, which is 0 also for a host that lets the system collect its children. */
static int await_end(sky_encoder *encoder)
{
    int status = 0;
    shutdown(encoder->frames, SHUT_WR);
    while (waitpid(encoder->child, &status, 0) < 0 && errno == EINTR)
        continue;
    encoder->child = 0;
    return status;
}

static bool fail_with_complaint(const sky_encoder *encoder, sky_error *err)
{
    char text[LONGEST_COMPLAINT + 1] = "";
    ssize_t size = pread(encoder->complaints, text, LONGEST_COMPLAINT, 0);
    sky_str line = {text, sky_utf8_valid_size((sky_str){text, strcspn(text, "\n")})};
    bool lacks_encoder = strstr(text, "Unknown encoder") || strstr(text, "Unrecognized option");
    sky_error_set(err, lacks_encoder ? SKY_ERR_UNSUPPORTED_CODEC : SKY_ERR_IO,
                  "ffmpeg could not write %s: %.*s", encoder->path,
                  SKY_STR_ARG(size > 0 ? line : sky_str_of("it ended without a word")));
    return lacks_encoder && sky_hint(err, "this ffmpeg lacks that codec: choose another, or PNG frames");
}

bool sky_encoder_add(sky_encoder *encoder, const sky_image *frame, sky_error *err)
{
    sky_str rest = {(const char *)frame->pixels, sizeof(sky_pixel) * frame->width * frame->height};
    while (rest.size > 0) {
        ssize_t size = send(encoder->frames, rest.data, rest.size, MSG_NOSIGNAL);
        if (size < 0 && errno != EINTR) {
            await_end(encoder);
            return fail_with_complaint(encoder, err);
        }
        rest = sky_str_slice(rest, (size_t)SKY_MAX(size, 0), rest.size);
    }
    return true;
}

bool sky_encoder_finish(sky_encoder *encoder, sky_error *err)
{
    if (await_end(encoder) != 0)
        return fail_with_complaint(encoder, err);
    int file = open(encoder->draft, O_RDONLY | O_CLOEXEC);
    bool ok = (file >= 0 && fsync(file) == 0 && rename(encoder->draft, encoder->path) == 0) ||
              sky_file_fail("write", encoder->path, err);
    if (file >= 0)
        close(file);
    return ok;
}

void sky_encoder_free(sky_encoder *encoder)
{
    if (!encoder->path)
        return;
    if (encoder->child) {
        kill(encoder->child, SIGKILL);
        await_end(encoder);
    }
    if (encoder->draft)
        unlink(encoder->draft);
    if (encoder->frames >= 0)
        close(encoder->frames);
    if (encoder->complaints >= 0)
        close(encoder->complaints);
    free(encoder->path);
    free(encoder->draft);
    *encoder = (sky_encoder){0};
}
