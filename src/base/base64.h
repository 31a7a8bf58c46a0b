/* Base64 (RFC 4648), for images in tool results. */
#pragma once
#include "base/buf.h"

void sky_base64_encode(sky_buf *out, sky_str bytes);
