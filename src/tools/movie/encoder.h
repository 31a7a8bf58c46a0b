/* Video, which the program ffmpeg encodes. It writes a hidden file, which gets its name only when it is
 * whole. */
#pragma once
#include <sys/types.h>

#include "assets/image.h"

enum { SKY_MOST_MEGABITS = 2000 };

typedef enum sky_codec { SKY_H264, SKY_HEVC, SKY_PRORES, SKY_PRORES_4444, SKY_PNG_FRAMES } sky_codec;

/* In that order. Ends in NULL. */
extern const char *const sky_codec_names[];

typedef struct sky_video_format {
    sky_codec codec;
    bool is_mov; /* or else MP4 */
    int width, height, fps;
    double megabits; /* a second; 0 keeps the quality even instead */
} sky_video_format;

/* Zero is one that does not run. */
typedef struct sky_encoder {
    char *path, *draft; /* NULL when it does not run */
    pid_t child;        /* 0 once it has ended */
    int frames, complaints;
} sky_encoder;

/* These fail with unsupported_codec when ffmpeg or its encoder is missing, and otherwise with io_error. */

/* `path` is absolute. Missing folders are made. */
bool sky_encoder_start(sky_encoder *encoder, const char *path, const sky_video_format *format,
                       sky_error *err);
bool sky_encoder_add(sky_encoder *encoder, const sky_image *frame, sky_error *err);
bool sky_encoder_finish(sky_encoder *encoder, sky_error *err);

/* Ends ffmpeg, and removes what was not finished. */
void sky_encoder_free(sky_encoder *encoder);
