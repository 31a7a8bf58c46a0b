/* Base64 (RFC 4648), for images in tool results. */
#pragma once
#include "base/buf.h"

void sky_base64_encode(sky_buf *out, sky_str bytes);

/* Appends the bytes. False when `text` is not base64. */
bool sky_base64_decode(sky_buf *out, sky_str text);
