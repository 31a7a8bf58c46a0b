#include "media/image/write_jpeg.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

enum { FULL_COLOR_QUALITY = 90 };

typedef struct writer {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    jmp_buf way_out;
    sky_buf *out;
    JOCTET chunk[16 * 1024];
} writer;

static void give_up(j_common_ptr jpeg)
{
    longjmp(((writer *)jpeg)->way_out, 1);
}

static void begin_chunk(j_compress_ptr jpeg)
{
    writer *w = (writer *)jpeg;
    w->destination.next_output_byte = w->chunk;
    w->destination.free_in_buffer = sizeof w->chunk;
}

static boolean take_full_chunk(j_compress_ptr jpeg)
{
    writer *w = (writer *)jpeg;
    sky_buf_append(w->out, (sky_str){(const char *)w->chunk, sizeof w->chunk});
    begin_chunk(jpeg);
    return TRUE;
}

static void take_last_chunk(j_compress_ptr jpeg)
{
    writer *w = (writer *)jpeg;
    sky_buf_append(w->out,
                   (sky_str){(const char *)w->chunk, sizeof w->chunk - w->destination.free_in_buffer});
}

static bool write_all(writer *w, const sky_image *image, int quality)
{
    struct jpeg_compress_struct *jpeg = &w->jpeg;
    if (setjmp(w->way_out))
        return false;
    jpeg_create_compress(jpeg);
    jpeg->dest = &w->destination;
    jpeg->image_width = (JDIMENSION)image->width;
    jpeg->image_height = (JDIMENSION)image->height;
    jpeg->input_components = sizeof(sky_pixel);
    jpeg->in_color_space = JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, quality, TRUE);
    if (quality >= FULL_COLOR_QUALITY)
        jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(jpeg, TRUE);
    for (int y = 0; y < image->height; y++)
        jpeg_write_scanlines(jpeg, &(JSAMPROW){&sky_image_at(image, 0, y)->r}, 1);
    jpeg_finish_compress(jpeg);
    return true;
}

bool sky_jpeg_encode(const sky_image *image, int quality, sky_buf *out)
{
    writer w = {.destination = {.init_destination = begin_chunk,
                                .empty_output_buffer = take_full_chunk,
                                .term_destination = take_last_chunk},
                .out = out};
    w.jpeg.err = jpeg_std_error(&w.errors);
    w.errors.error_exit = give_up;
    bool ok = write_all(&w, image, quality);
    jpeg_destroy_compress(&w.jpeg);
    return ok && !out->failed;
}
