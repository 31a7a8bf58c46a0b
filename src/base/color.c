#include "base/color.h"

#include <math.h>

static float channel_of(int byte)
{
    return (float)byte / 255;
}

static int byte_of(float channel)
{
    return channel > 0 ? (int)roundf(fminf(channel, 1) * 255) : 0;
}

bool sky_color_parse(sky_str text, sky_color *color)
{
    size_t digits = text.size - 1;
    if (text.size == 0 || text.data[0] != '#' || (digits != 3 && digits != 4 && digits != 6 && digits != 8))
        return false;

    size_t width = digits <= 4 ? 1 : 2;
    float channels[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < digits / width; i++) {
        int high = sky_hex_digit(text.data[1 + i * width]), low = sky_hex_digit(text.data[(i + 1) * width]);
        if (high < 0 || low < 0)
            return false;
        channels[i] = channel_of(high * 16 + low);
    }
    *color = (sky_color){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

sky_hex_color sky_color_hex(sky_color color)
{
    static const char digits[] = "0123456789abcdef";
    int bytes[] = {byte_of(color.r), byte_of(color.g), byte_of(color.b), byte_of(color.a)};
    sky_hex_color hex = {"#"};
    for (int i = 0; i < (bytes[3] == 255 ? 3 : 4); i++) {
        hex.text[1 + 2 * i] = digits[bytes[i] / 16];
        hex.text[2 + 2 * i] = digits[bytes[i] % 16];
    }
    return hex;
}

bool sky_color_is_hex(sky_color color)
{
    return sky_color_equal(color, (sky_color){channel_of(byte_of(color.r)), channel_of(byte_of(color.g)),
                                              channel_of(byte_of(color.b)), channel_of(byte_of(color.a))});
}
