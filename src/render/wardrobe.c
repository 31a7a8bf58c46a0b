#include "render/wardrobe.h"

#include "assets/shelf.h"

/* A material's strings need a heap, and the shelf outlasts that of any scene. */
typedef struct shelved_material {
    sky_material material;
    sky_heap heap;
    sky_arena arena;
} shelved_material;

static bool load(void *made, sky_loading *loading, sky_error *err)
{
    shelved_material *kept = made;
    sky_scene lender = {.heap = &kept->heap, .project = (sky_project *)loading->project}; /* it only reads */
    const char *path;
    return sky_material_load(&lender, &kept->arena, &kept->material, sky_str_of(loading->path), &path, NULL,
                             err);
}

static void unload(void *made)
{
    shelved_material *kept = made;
    sky_material_release(&(sky_scene){.heap = &kept->heap}, &kept->material);
    sky_heap_free(&kept->heap);
    sky_arena_free(&kept->arena);
}

const sky_material *sky_material_get(const sky_project *project, sky_str reference, sky_error *err)
{
    static const sky_loader loader = {sizeof(shelved_material), SKY_MATERIAL_MAX_SIZE, load, unload};
    const shelved_material *kept = sky_shelf_get(project, &loader, reference, err);
    return kept ? &kept->material : NULL;
}

const sky_mesh *sky_wardrobe_dress(sky_wardrobe *wardrobe, sky_scene *scene, const sky_mesh *mesh,
                                   const char **problem)
{
    *problem = NULL;
    if (sky_string_str(mesh->material).size == 0)
        return mesh;

    sky_error err;
    const sky_material *material = sky_material_get(scene->project, sky_string_str(mesh->material), &err);
    if (material) {
        sky_mesh dressed = sky_material_dress(material, mesh);
        return sky_arena_copy(&wardrobe->arena, &dressed, sizeof dressed);
    }
    *problem =
        sky_arena_printf(&wardrobe->arena, "drawn with its inline values, because its material fails: %s%s%s",
                         err.message, *err.hint ? "; " : "", err.hint);
    return err.code == SKY_ERR_OUT_OF_MEMORY || wardrobe->arena.failed ? NULL : mesh;
}

void sky_wardrobe_free(sky_wardrobe *wardrobe)
{
    sky_arena_free(&wardrobe->arena);
}
