#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

#include "media/image/decode.h"

/* A file can be made of a great many tiny scans, each of which goes over the whole image. */
enum { MOST_SCANS = 200 };

/* libjpeg has no other way to fail than a jump. */
typedef struct reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf way_out;
    char reason[JMSG_LENGTH_MAX];
} reader;

static void give_up(j_common_ptr jpeg)
{
    reader *r = (reader *)jpeg;
    r->errors.format_message(jpeg, r->reason);
    longjmp(r->way_out, 1);
}

/* With these warnings libjpeg would go on, and make up the rest of the image. */
static void hear_message(j_common_ptr jpeg, int level)
{
    const int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE))
        give_up(jpeg);
}

static void count_scans(j_common_ptr jpeg)
{
    reader *r = (reader *)jpeg;
    if (r->jpeg.input_scan_number > MOST_SCANS) {
        snprintf(r->reason, sizeof r->reason, "it has more than %d scans", MOST_SCANS);
        longjmp(r->way_out, 1);
    }
}

/* Files for print hold how much of the paper each of four inks leaves white. */
static void mix_inks(uint8_t *row, size_t width)
{
    for (uint8_t *texel = row; texel < row + 4 * width; texel += 4) {
        for (int i = 0; i < 3; i++)
            texel[i] = (uint8_t)(texel[i] * texel[3] / UINT8_MAX);
        texel[3] = UINT8_MAX;
    }
}

static bool read_all(reader *r, sky_texture *texture, sky_str bytes, const char *name, sky_error *err)
{
    struct jpeg_decompress_struct *jpeg = &r->jpeg;
    if (setjmp(r->way_out))
        return sky_fail_image(name, r->reason, err);
    jpeg_create_decompress(jpeg);
    jpeg->progress = &r->progress;
    jpeg_mem_src(jpeg, (const unsigned char *)bytes.data, bytes.size);
    jpeg_read_header(jpeg, TRUE);
    if (!sky_texture_allot(texture, jpeg->image_width, jpeg->image_height, SKY_TEXELS_RGBA, name, err))
        return false;

    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        uint8_t *row = (uint8_t *)texture->texels + (size_t)4 * jpeg->output_width * jpeg->output_scanline;
        jpeg_read_scanlines(jpeg, &row, 1);
        if (jpeg->out_color_space == JCS_CMYK)
            mix_inks(row, jpeg->output_width);
    }
    return true;
}

bool sky_decode_jpeg(sky_texture *texture, sky_str bytes, const char *name, sky_error *err)
{
    reader r = {.progress.progress_monitor = count_scans};
    r.jpeg.err = jpeg_std_error(&r.errors);
    r.errors.error_exit = give_up;
    r.errors.emit_message = hear_message;
    bool ok = read_all(&r, texture, bytes, name, err);
    jpeg_destroy_decompress(&r.jpeg);
    return ok;
}
