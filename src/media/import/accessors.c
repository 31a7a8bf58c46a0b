/* The numbers that a glTF accessor stands for. */
#include "base/base64.h"
#include "media/import/gltf.h"
#include "media/rig/anim_file.h"

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125 };

/* Elements in a buffer. */
typedef struct run {
    const char *start; /* NULL when they do not all lie in it */
    size_t type, stride;
} run;

static size_t size_in(const sky_json *object, const char *key)
{
    return sky_gltf_size(sky_json_get(object, key), 0);
}

static const char *type_name(size_t width)
{
    return width == 1 ? "SCALAR" : width == 3 ? "VEC3" : width == 4 ? "VEC4" : "MAT4";
}

/* 0 for no type. */
static size_t size_of(size_t type)
{
    if (type >= BYTE && type <= UNSIGNED_SHORT)
        return type < SHORT ? 1 : 2;
    return type == UNSIGNED_INT || type == SKY_GLTF_FLOAT ? 4 : 0;
}

static sky_str load_buffer(sky_importer *im, const sky_json *buffer)
{
    const sky_str uri = sky_json_str(sky_json_get(buffer, "uri"));
    if (uri.size == 0)
        return im->gltf->binary;
    sky_str bytes = uri;
    if (!sky_str_starts_with(uri, sky_str_of("data:"))) {
        sky_error problem;
        if (sky_import_neighbor(im, uri.data, &bytes, &problem))
            return bytes;
        sky_import_flaw(im, "%s", problem.message);
        return sky_str_of("");
    }
    sky_buf decoded = {0};
    sky_str_split(&bytes, ",");
    const bool ok = sky_base64_decode(&decoded, bytes);
    if (decoded.failed)
        sky_hatch_fail_memory(im->hatch);
    return ok ? sky_buf_str(&decoded) : sky_str_of("");
}

static sky_str content_of(sky_importer *im, const sky_json *view)
{
    sky_gltf *gltf = im->gltf;
    const size_t number = sky_gltf_size(sky_json_get(view, "buffer"), SKY_NOT_FOUND);
    if (number >= gltf->buffers.count)
        return sky_str_of("");
    if (!gltf->contents[number].data)
        gltf->contents[number] = load_buffer(im, gltf->buffers.items[number]);
    const sky_str buffer = gltf->contents[number];
    const size_t start = SKY_MIN(size_in(view, "byteOffset"), buffer.size);
    return sky_str_slice(buffer, start, SKY_MIN(start + size_in(view, "byteLength"), buffer.size));
}

/* `place` has a bufferView, and may have a byteOffset. */
static run find_run(sky_importer *im, const sky_json *place, size_t type, size_t width, size_t count)
{
    const sky_json *view = sky_gltf_item(&im->gltf->views, sky_json_get(place, "bufferView"));
    const sky_str bytes = content_of(im, view);
    const size_t size = size_of(type) * width, offset = size_in(place, "byteOffset");
    const size_t stride = SKY_MAX(size_in(view, "byteStride"), size);
    const bool fits = size > 0 && count > 0 && offset + (count - 1) * stride + size <= bytes.size;
    return (run){fits ? bytes.data + offset : NULL, type, stride};
}

static uint32_t bits_at(const run *from, size_t element, size_t component)
{
    uint32_t bits = 0;
    const size_t size = size_of(from->type);
    memcpy(&bits, from->start + element * from->stride + component * size, size);
    return bits;
}

static float float_of(uint32_t bits, size_t type)
{
    float value;
    switch (type) {
    case BYTE:
        return fmaxf((float)(int8_t)bits / INT8_MAX, -1);
    case UNSIGNED_BYTE:
        return (float)bits / UINT8_MAX;
    case SHORT:
        return fmaxf((float)(int16_t)bits / INT16_MAX, -1);
    case UNSIGNED_SHORT:
        return (float)bits / UINT16_MAX;
    default:
        memcpy(&value, &bits, sizeof value);
        return value;
    }
}

static void copy_element(const run *from, size_t element, size_t width, float *to)
{
    for (size_t i = 0; i < width; i++)
        to[i] = float_of(bits_at(from, element, i), from->type);
}

static bool read_dense(sky_importer *im, const sky_json *accessor, size_t width, sky_gltf_floats *floats)
{
    if (!sky_json_get(accessor, "bufferView"))
        return true; /* all are zero */
    const run values = find_run(im, accessor, size_in(accessor, "componentType"), width, floats->count);
    for (size_t i = 0; values.start && i < floats->count; i++)
        copy_element(&values, i, width, floats->values + i * width);
    return values.start;
}

static bool read_sparse(sky_importer *im, const sky_json *accessor, size_t width, sky_gltf_floats *floats)
{
    const sky_json *sparse = sky_json_get(accessor, "sparse"), *where = sky_json_get(sparse, "indices");
    const size_t count = SKY_MIN(size_in(sparse, "count"), floats->count);
    const run indices = find_run(im, where, size_in(where, "componentType"), 1, count);
    const run values =
        find_run(im, sky_json_get(sparse, "values"), size_in(accessor, "componentType"), width, count);
    for (size_t i = 0; i < count; i++) {
        if (!indices.start || !values.start || bits_at(&indices, i, 0) >= floats->count)
            return false;
        copy_element(&values, i, width, floats->values + bits_at(&indices, i, 0) * width);
    }
    return true;
}

sky_gltf_floats sky_gltf_read(sky_importer *im, const sky_json *accessor, size_t width)
{
    const size_t count = size_in(accessor, "count");
    if (count == 0)
        return (sky_gltf_floats){.fault = "an accessor is missing or empty"};
    if (!sky_str_is(sky_json_str(sky_json_get(accessor, "type")), type_name(width)) ||
        size_in(accessor, "componentType") == UNSIGNED_INT)
        return (sky_gltf_floats){.fault = "an accessor has the wrong type"};
    if (count * width > SKY_ANIM_MAX_FLOATS)
        return (sky_gltf_floats){.fault = "an accessor is too long"};

    sky_gltf_floats floats = {sky_import_array(im, float, count *width), count};
    if (read_dense(im, accessor, width, &floats) && read_sparse(im, accessor, width, &floats))
        return floats;
    free(floats.values);
    return (sky_gltf_floats){.fault = "an accessor reaches outside its buffer"};
}

void sky_gltf_store(sky_importer *im, sky_json *accessor, const sky_gltf_floats *floats, size_t width)
{
    sky_gltf *gltf = im->gltf;
    sky_arena *arena = &gltf->arena;
    const size_t size = floats->count * width * sizeof(float);
    sky_buf uri = {0};
    sky_buf_puts(&uri, "data:application/octet-stream;base64,");
    sky_base64_encode(&uri, (sky_str){(const char *)floats->values, size});
    if (!gltf->buffers.json || !gltf->views.json)
        sky_import_fail(im, SKY_ERR_INVALID_ASSET, "it has a skin, but no buffers");
    if (uri.failed || !accessor)
        sky_hatch_fail_memory(im->hatch);

    *accessor = (sky_json){SKY_JSON_OBJECT, .next = accessor->next};
    sky_json_add(accessor, "bufferView", sky_json_uint(arena, gltf->views.json->size));
    sky_json_add(accessor, "componentType", sky_json_uint(arena, SKY_GLTF_FLOAT));
    sky_json_add(accessor, "count", sky_json_uint(arena, floats->count));
    sky_json_add(accessor, "type", sky_json_text(arena, type_name(width)));
    sky_json *view = sky_json_push(gltf->views.json, sky_json_object(arena));
    sky_json_add(view, "buffer", sky_json_uint(arena, gltf->buffers.json->size));
    sky_json_add(view, "byteLength", sky_json_uint(arena, size));
    sky_json *buffer = sky_json_push(gltf->buffers.json, sky_json_object(arena));
    sky_json_add(buffer, "uri", sky_json_string(arena, sky_buf_str(&uri)));
    sky_json_add(buffer, "byteLength", sky_json_uint(arena, size));
    sky_buf_free(&uri);
}
