#include "tools/picture.h"

#include "assets/catalog.h"
#include "assets/png.h"

/* With base64 and the text around it, this stays below the 1 MB at which clients refuse a result. */
enum { INLINE_PNG_BUDGET = 700 * 1000 };

/* A slip of the pen must not put a picture in the place of a scene or a script. */
bool sky_check_save_path(const sky_call *call, sky_error *err)
{
    sky_str path = sky_arg_string(call, "save_path"), ending = sky_str_of(".png");
    if (path.size == 0 ||
        (path.size > ending.size &&
         sky_str_equal_ignoring_case(sky_str_slice(path, path.size - ending.size, path.size), ending)))
        return true;
    return sky_fail(err, SKY_ERR_INVALID_PATH, "save_path \"%s\" does not end in .png", path.data);
}

static bool save(sky_call *call, sky_str reference, const sky_buf *png, sky_error *err)
{
    sky_str path = sky_asset_reference_parse(reference).target;
    if (!sky_call_write_file(call, path, sky_buf_str(png), err))
        return false;
    sky_say(call, "saved %.*s", SKY_STR_ARG(path));
    sky_json_add(call->json, "path", sky_json_string(call->arena, path));
    return true;
}

static bool attach(sky_call *call, const sky_image *image, sky_buf *png, sky_error *err)
{
    if (png->size > INLINE_PNG_BUDGET && !sky_png_encode_within(image, INLINE_PNG_BUDGET, png, err))
        return false;
    if (png->size > INLINE_PNG_BUDGET)
        sky_warn(call->warnings, "",
                 "the image has %zu KB, which some clients refuse: ask for a smaller one, or use save_path",
                 png->size / 1000);
    call->png = (sky_str){sky_arena_copy(call->arena, png->data, png->size), png->size};
    return call->png.data || sky_fail_memory(err);
}

bool sky_deliver_picture(sky_call *call, const sky_image *image, sky_error *err)
{
    sky_str path = sky_arg_string(call, "save_path");
    sky_buf png = {0};
    bool ok = sky_png_encode(image, &png, err) && (path.size == 0 || save(call, path, &png, err)) &&
              (!sky_arg_bool(call, "include_image") || attach(call, image, &png, err));
    sky_buf_free(&png);
    return ok;
}
