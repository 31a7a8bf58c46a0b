#include "mcp/guide.h"

#define HEAD_END "\n---\n\n"

sky_str sky_guide_value(const sky_embedded *guide, const char *key)
{
    sky_str rest = guide->bytes, head = sky_str_split(&rest, HEAD_END);
    while (head.size > 0) {
        sky_str value = sky_str_split(&head, "\n");
        if (sky_str_is(sky_str_split(&value, ": "), key))
            return value;
    }
    return sky_str_of("");
}

sky_str sky_guide_body(const sky_embedded *guide)
{
    sky_str body = guide->bytes;
    sky_str_split(&body, HEAD_END);
    return body;
}
