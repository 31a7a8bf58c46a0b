#include "media/import/gltf.h"

enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };

sky_gltf_list sky_gltf_list_of(sky_importer *im, const sky_json *object, const char *key)
{
    sky_json *json = sky_json_get(object, key);
    if (!sky_json_is(json, SKY_JSON_ARRAY))
        return (sky_gltf_list){0};
    sky_gltf_list list = {json, sky_import_array(im, sky_json *, json->size)};
    SKY_JSON_EACH(item, json)
        list.items[list.count++] = item;
    return list;
}

size_t sky_gltf_size(const sky_json *json, size_t fallback)
{
    uint64_t value;
    return sky_json_to_uint64(json, &value) ? SKY_MIN(value, UINT32_MAX) : fallback;
}

sky_json *sky_gltf_item(const sky_gltf_list *list, const sky_json *index)
{
    const size_t number = sky_gltf_size(index, SKY_NOT_FOUND);
    return number < list->count ? list->items[number] : NULL;
}

/* What Assimp gets */

static void name_nodes_by_number(sky_importer *im, sky_gltf *gltf)
{
    gltf->names = sky_import_array(im, const char *, gltf->nodes.count);
    for (size_t i = 0; i < gltf->nodes.count; i++) {
        sky_json *node = gltf->nodes.items[i];
        if (!sky_json_is(node, SKY_JSON_OBJECT))
            sky_import_fail(im, SKY_ERR_INVALID_ASSET, "node %zu is %s", i, sky_json_kind_name(node));
        gltf->names[i] = sky_json_str(sky_json_remove(node, sky_str_of("name"))).data;
        sky_json_add(node, "name", sky_json_text(&gltf->arena, sky_arena_printf(&gltf->arena, "%zu", i)));
    }
}

/* A skin may leave them out, and Assimp would crash. */
static void supply_bind_matrices(sky_importer *im, sky_gltf *gltf, sky_json *skin)
{
    const sky_json *joints = sky_json_get(skin, "joints");
    if (sky_json_get(skin, "inverseBindMatrices") || !sky_json_first(joints) || !gltf->accessors.json)
        return;
    const sky_gltf_floats identities = {sky_import_array(im, float, 16 * (size_t)joints->size), joints->size};
    for (size_t i = 0; i < 16 * identities.count; i++)
        identities.values[i] = i % 16 % 5 == 0;
    sky_json_add(skin, "inverseBindMatrices", sky_json_uint(&gltf->arena, gltf->accessors.json->size));
    sky_gltf_store(im, sky_json_push(gltf->accessors.json, sky_json_object(&gltf->arena)), &identities, 16);
}

/* Assimp takes any weights for floats. */
static void widen_weights(sky_importer *im, const sky_gltf *gltf, const sky_json *primitive)
{
    sky_json *accessor =
        sky_gltf_item(&gltf->accessors, sky_json_get(sky_json_get(primitive, "attributes"), "WEIGHTS_0"));
    if (!sky_json_get(accessor, "bufferView") ||
        sky_gltf_size(sky_json_get(accessor, "componentType"), 0) == SKY_GLTF_FLOAT)
        return;
    const sky_gltf_floats weights = sky_gltf_read(im, accessor, 4);
    if (weights.fault)
        sky_import_fail(im, SKY_ERR_INVALID_ASSET, "its weights cannot be read: %s", weights.fault);
    sky_gltf_store(im, accessor, &weights, 4);
    free(weights.values);
}

static void adapt(sky_importer *im, sky_gltf *gltf)
{
    gltf->nodes = sky_gltf_list_of(im, gltf->root, "nodes");
    gltf->accessors = sky_gltf_list_of(im, gltf->root, "accessors");
    gltf->views = sky_gltf_list_of(im, gltf->root, "bufferViews");
    gltf->buffers = sky_gltf_list_of(im, gltf->root, "buffers");
    gltf->contents = sky_import_array(im, sky_str, gltf->buffers.count);
    gltf->animations = sky_json_remove(gltf->root, sky_str_of("animations"));
    name_nodes_by_number(im, gltf);
    SKY_JSON_EACH(skin, sky_json_get(gltf->root, "skins"))
        supply_bind_matrices(im, gltf, skin);
    SKY_JSON_EACH(mesh, sky_json_get(gltf->root, "meshes"))
        SKY_JSON_EACH(primitive, sky_json_get(mesh, "primitives"))
            widen_weights(im, gltf, primitive);
}

/* The container */

/* Takes a chunk off the front, and gives what it holds. */
static sky_str take_chunk(sky_str *rest)
{
    uint32_t size = 0;
    if (rest->size < CHUNK_HEADER)
        return sky_str_of("");
    memcpy(&size, rest->data, sizeof size);
    const size_t end = SKY_MIN(CHUNK_HEADER + (size_t)size, rest->size);
    const sky_str content = sky_str_slice(*rest, CHUNK_HEADER, end);
    *rest = sky_str_slice(*rest, SKY_MIN((end + 3) / 4 * 4, rest->size), rest->size);
    return content;
}

static sky_str write_again(sky_importer *im, const sky_gltf *gltf, bool is_binary, sky_str later_chunks)
{
    sky_buf out = {0};
    uint32_t header[] = {0, 2, 0, 0, 0};
    if (is_binary)
        sky_buf_extend(&out, sizeof header);
    sky_json_write(&out, gltf->root);
    sky_buf_append(&out, (sky_str){"   ", (4 - out.size % 4) % 4});
    const size_t json_end = out.size;
    sky_buf_append(&out, later_chunks);
    if (out.failed || gltf->arena.failed)
        sky_hatch_fail_memory(im->hatch);
    if (is_binary) {
        memcpy(&header[0], "glTF", sizeof *header);
        header[2] = (uint32_t)out.size;
        header[3] = (uint32_t)(json_end - sizeof header);
        memcpy(&header[4], "JSON", sizeof *header);
        memcpy(out.data, header, sizeof header);
    }
    return sky_buf_str(&out);
}

static bool mentions(sky_str text, const char *word)
{
    return sky_str_find(text, sky_str_of(word), 0) != SKY_NOT_FOUND;
}

sky_str sky_gltf_open(sky_importer *im, sky_str bytes)
{
    const bool is_binary = sky_str_starts_with(bytes, sky_str_of("glTF"));
    sky_str rest = sky_str_slice(bytes, is_binary ? GLB_HEADER : bytes.size, bytes.size);
    sky_str text = is_binary ? take_chunk(&rest) : bytes;
    if (!mentions(text, "\"skins\"") && !mentions(text, "\"animations\""))
        return bytes;

    sky_gltf *gltf = sky_import_array(im, sky_gltf, 1);
    sky_error problem;
    text.size = strnlen(text.data, text.size); /* some exporters pad with zeros */
    gltf->root = sky_json_parse(&gltf->arena, text, &problem);
    if (!gltf->root)
        sky_import_flaw(im, "its bones and clips are left out: line %u: %s", (unsigned)problem.line,
                        problem.message);
    const sky_str version = sky_json_str(sky_json_get(sky_json_get(gltf->root, "asset"), "version"));
    if (!sky_str_starts_with(version, sky_str_of("2")))
        return bytes;

    const sky_str later_chunks = rest;
    gltf->binary = take_chunk(&rest);
    im->gltf = gltf;
    adapt(im, gltf);
    return write_again(im, gltf, is_binary, later_chunks);
}
