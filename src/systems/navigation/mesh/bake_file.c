/* The file is a line of text, then each tile as a heading and its bytes, then a digest of all that. */
#include "systems/navigation/mesh/bake_file.h"

#include "assets/shelf.h"
#include "base/hash.h"

/* Recast may round differently on another kind of CPU. Raise the version with each change to how a tile is
 * baked. */
#if defined(__x86_64__)
#define CPU "x86-64"
#elif defined(__aarch64__)
#define CPU "arm64"
#else
#define CPU "other"
#endif
#define KIND "skywalker navmesh "
#define FIRST_LINE KIND "2 " CPU "\n"

typedef struct heading {
    uint64_t key, size;
    int32_t x, z;
} heading;

void sky_bake_file_begin(sky_buf *out)
{
    sky_buf_puts(out, FIRST_LINE);
}

void sky_bake_file_add(sky_buf *out, const sky_baked_tile *tile)
{
    const heading head = {tile->key, tile->bytes.size, tile->x, tile->z};
    sky_buf_append(out, (sky_str){(const char *)&head, sizeof head});
    if (tile->bytes.size > 0)
        sky_buf_append(out, (sky_str){(const char *)tile->bytes.data, tile->bytes.size});
}

void sky_bake_file_end(sky_buf *out)
{
    const uint64_t digest = sky_hash_text(sky_buf_str(out));
    sky_buf_append(out, (sky_str){(const char *)&digest, sizeof digest});
}

static bool refuse(const sky_loading *loading, const char *why, sky_error *err)
{
    sky_error_set(err, SKY_ERR_INVALID_ASSET, "%s %s", loading->path, why);
    return sky_hint(err, "nav_build writes it again");
}

static bool read_tile(sky_bake_file *file, const sky_loading *loading, sky_str *rest, sky_error *err)
{
    heading head = {0};
    if (rest->size >= sizeof head)
        memcpy(&head, rest->data, sizeof head);
    if (head.key == 0 || head.size > rest->size - sizeof head)
        return refuse(loading, "is damaged", err);
    sky_baked_tile *tile = sky_arena_new(&file->arena, sky_baked_tile);
    unsigned char *data =
        head.size > 0 ? sky_arena_copy(&file->arena, rest->data + sizeof head, head.size) : NULL;
    if (!tile || file->arena.failed || !sky_index_put(&file->by_key, head.key, tile))
        return sky_fail_memory(err);
    *tile = (sky_baked_tile){head.key, head.x, head.z, {data, head.size}};
    *rest = (sky_str){rest->data + sizeof head + head.size, rest->size - sizeof head - head.size};
    return head.size == 0 || sky_recast_tile_is_sound(tile->bytes, head.x, head.z) ||
           refuse(loading, "is damaged", err);
}

static bool load(void *made, sky_loading *loading, sky_error *err)
{
    const sky_str all = loading->bytes, first_line = sky_str_of(FIRST_LINE);
    uint64_t digest;
    if (!sky_str_starts_with(all, sky_str_of(KIND)))
        return refuse(loading, "is not a saved navmesh", err);
    const size_t size = all.size - sizeof digest;
    memcpy(&digest, all.data + size, sizeof digest);
    if (digest != sky_hash_text((sky_str){all.data, size}))
        return refuse(loading, "is damaged", err);
    if (!sky_str_starts_with((sky_str){all.data, size}, first_line))
        return refuse(loading, "was baked by another version, or on another kind of CPU", err);
    for (sky_str rest = {all.data + first_line.size, size - first_line.size}; rest.size > 0;) {
        if (!read_tile(made, loading, &rest, err))
            return false;
    }
    return true;
}

static void release(void *made)
{
    sky_bake_file *file = made;
    sky_index_free(&file->by_key);
    sky_arena_free(&file->arena);
}

const sky_bake_file *sky_bake_file_get(const sky_project *project, sky_str path, sky_error *err)
{
    static const sky_loader loader = {sizeof(sky_bake_file), (size_t)1 << 30, load, release};
    return sky_shelf_get(project, &loader, path, err);
}
