#include "lsp/framing.h"

enum { MAX_DIGITS = 18 };

/* Whatever comes before the name is ignored: after a wrong length, that is the rest of a body. */
static bool parse_length(sky_str line, size_t *length)
{
    sky_str name = sky_str_of("content-length:");
    line = sky_str_trim(line);
    size_t first_digit = line.size;
    while (first_digit > 0 && sky_is_digit(line.data[first_digit - 1]))
        first_digit--;
    sky_str before = sky_str_trim(sky_str_slice(line, 0, first_digit));
    if (first_digit == line.size || line.size - first_digit > MAX_DIGITS || before.size < name.size ||
        !sky_str_equal_ignoring_case(sky_str_slice(before, before.size - name.size, before.size), name))
        return false;
    *length = 0;
    for (size_t at = first_digit; at < line.size; at++)
        *length = *length * 10 + (size_t)(line.data[at] - '0');
    return true;
}

static void hold_header_byte(sky_lsp_framing *framing, char byte)
{
    if (framing->line_size == sizeof framing->line) {
        framing->line_size /= 2;
        memcpy(framing->line, framing->line + framing->line_size, framing->line_size);
    }
    framing->line[framing->line_size++] = byte;
}

/* False at the blank line after headers that give no length. */
static bool end_header_line(sky_lsp_framing *framing)
{
    sky_str line = {framing->line, framing->line_size};
    bool is_blank = sky_str_trim(line).size == 0;
    bool ok = !is_blank || framing->has_length || !framing->has_headers;
    framing->has_length |= parse_length(line, &framing->length);
    framing->has_headers = !is_blank;
    framing->in_body = is_blank && framing->has_length;
    framing->line_size = 0;
    return ok;
}

static sky_lsp_frame read_body(sky_lsp_framing *framing, sky_str *input, sky_str *body)
{
    size_t size = SKY_MIN(input->size, framing->length - framing->received);
    bool fits = framing->length <= SKY_LSP_MAX_MESSAGE_SIZE;
    if (fits)
        sky_buf_append(&framing->body, sky_str_slice(*input, 0, size));
    *input = sky_str_slice(*input, size, input->size);
    framing->received += size;
    if (framing->received < framing->length)
        return SKY_LSP_INCOMPLETE;
    *body = sky_buf_str(&framing->body);
    *framing = (sky_lsp_framing){.body = framing->body, .delivered = true};
    return fits && !framing->body.failed ? SKY_LSP_MESSAGE : SKY_LSP_TOO_LONG;
}

sky_lsp_frame sky_lsp_read_frame(sky_lsp_framing *framing, sky_str *input, sky_str *body)
{
    if (framing->delivered)
        sky_lsp_framing_free(framing);
    while (!framing->in_body && input->size > 0) {
        char byte = input->data[0];
        *input = sky_str_slice(*input, 1, input->size);
        if (byte != '\n')
            hold_header_byte(framing, byte);
        else if (!end_header_line(framing))
            return SKY_LSP_NO_LENGTH;
    }
    return framing->in_body ? read_body(framing, input, body) : SKY_LSP_INCOMPLETE;
}

void sky_lsp_framing_free(sky_lsp_framing *framing)
{
    sky_buf_free(&framing->body);
    *framing = (sky_lsp_framing){0};
}

void sky_lsp_write_frame(sky_buf *out, sky_str body)
{
    sky_buf_printf(out, "Content-Length: %zu\r\n\r\n", body.size);
    sky_buf_append(out, body);
}
