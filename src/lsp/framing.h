/* Messages in a stream of bytes: headers, a blank line, and as many bytes as Content-Length says. */
#pragma once
#include "base/buf.h"

#define SKY_LSP_MAX_MESSAGE_SIZE ((size_t)64 << 20)

/* Zero is a reader at the start of a stream. */
typedef struct sky_lsp_framing {
    char line[256]; /* of a longer header, only the end */
    size_t line_size;
    sky_buf body;
    bool has_headers, has_length, in_body, delivered;
    size_t length, received;
} sky_lsp_framing;

typedef enum sky_lsp_frame {
    SKY_LSP_INCOMPLETE,
    SKY_LSP_MESSAGE,
    SKY_LSP_NO_LENGTH, /* reading goes on at the next Content-Length */
    SKY_LSP_TOO_LONG,  /* for the limit or for the memory; it was skipped */
} sky_lsp_frame;

/* Takes bytes from the front of `input`, up to the end of a message. `body` holds until the next call. */
sky_lsp_frame sky_lsp_read_frame(sky_lsp_framing *framing, sky_str *input, sky_str *body);
void sky_lsp_framing_free(sky_lsp_framing *framing);

void sky_lsp_write_frame(sky_buf *out, sky_str body);
