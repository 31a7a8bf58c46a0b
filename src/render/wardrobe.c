#include "render/wardrobe.h"

typedef struct sky_loaded_material {
    struct sky_loaded_material *next;
    sky_scene *scene;
    sky_material material;
    const char *problem; /* NULL when it has loaded */
} loaded_material;

static loaded_material *load(sky_wardrobe *wardrobe, sky_scene *scene, const sky_string *reference)
{
    loaded_material *loaded = sky_arena_new(&wardrobe->arena, loaded_material);
    if (!loaded)
        return NULL;
    *loaded = (loaded_material){wardrobe->loaded, scene};
    wardrobe->loaded = loaded;

    sky_error err;
    const char *path;
    if (sky_material_load(scene, &wardrobe->arena, &loaded->material, sky_string_str(reference), &path, NULL,
                          &err))
        return loaded;
    loaded->problem =
        sky_arena_printf(&wardrobe->arena, "drawn with its inline values, because its material fails: %s%s%s",
                         err.message, *err.hint ? "; " : "", err.hint);
    return err.code == SKY_ERR_OUT_OF_MEMORY || wardrobe->arena.failed ? NULL : loaded;
}

const sky_mesh *sky_wardrobe_dress(sky_wardrobe *wardrobe, sky_scene *scene, const sky_mesh *mesh,
                                   const char **problem)
{
    *problem = NULL;
    if (sky_string_str(mesh->material).size == 0)
        return mesh;

    uint64_t key = sky_address_key(mesh->material); /* it is interned */
    loaded_material *loaded = sky_index_get(&wardrobe->by_reference, key);
    if (!loaded) {
        loaded = load(wardrobe, scene, mesh->material);
        if (!loaded || !sky_index_put(&wardrobe->by_reference, key, loaded))
            return NULL;
    }
    *problem = loaded->problem;
    if (loaded->problem)
        return mesh;
    sky_mesh dressed = sky_material_dress(&loaded->material, mesh);
    return sky_arena_copy(&wardrobe->arena, &dressed, sizeof dressed);
}

void sky_wardrobe_free(sky_wardrobe *wardrobe)
{
    SKY_EACH(loaded, wardrobe->loaded)
        sky_material_release(loaded->scene, &loaded->material);
    sky_index_free(&wardrobe->by_reference);
    sky_arena_free(&wardrobe->arena);
    wardrobe->loaded = NULL;
}
