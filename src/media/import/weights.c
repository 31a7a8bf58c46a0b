/* How bones hold the vertices of a mesh. */
#include "base/hash.h"
#include "media/import/importer.h"

static void blend_in(sky_hold *hold, const sky_affine *m, float weight)
{
    hold->weight += weight;
    sky_vec3 *columns[] = {&hold->rest.x, &hold->rest.y, &hold->rest.z, &hold->rest.origin};
    const sky_vec3 added[] = {m->x, m->y, m->z, m->origin};
    for (size_t i = 0; i < SKY_COUNT(added); i++)
        *columns[i] = sky_vec3_lerp(*columns[i], added[i], weight / hold->weight);
}

/* The lightest drops out. */
static void add_influence(sky_skin_vertex *vertex, uint16_t binding, float weight)
{
    for (int i = SKY_MAX_INFLUENCES - 1; i >= 0 && vertex->weights[i] < weight; i--) {
        if (i + 1 < SKY_MAX_INFLUENCES) {
            vertex->weights[i + 1] = vertex->weights[i];
            vertex->bindings[i + 1] = vertex->bindings[i];
        }
        vertex->weights[i] = weight;
        vertex->bindings[i] = binding;
    }
}

static uint16_t bind(sky_importer *im, sky_soup *soup, int bone, const sky_affine *offset)
{
    if (!soup->skin)
        return 0;
    const sky_bone_binding binding = {bone, *offset, SKY_BOUNDS_EMPTY};
    const uint64_t key = sky_hash_text((sky_str){(const char *)&binding, sizeof binding}) | 1;
    uint16_t *number = sky_index_get(&soup->binding_numbers, key);
    if (number)
        return *number;
    if (soup->bindings.count == SKY_MAX_BINDINGS)
        sky_import_fail(im, SKY_ERR_LIMIT_EXCEEDED, "the skins of one material have more than %d joints",
                        SKY_MAX_BINDINGS);
    number = sky_import_array(im, uint16_t, 1);
    *number = (uint16_t)soup->bindings.count;
    if (!sky_array_push(&soup->bindings, binding) || !sky_index_put(&soup->binding_numbers, key, number))
        sky_hatch_fail_memory(im->hatch);
    return *number;
}

static bool counts(const struct aiVertexWeight *weight, const struct aiMesh *mesh)
{
    return weight->mVertexId < mesh->mNumVertices && weight->mWeight > 0 &&
           weight->mWeight < SKY_IMPORT_FARTHEST;
}

static void add_bone(sky_importer *im, sky_soup *soup, const struct aiMesh *mesh, const struct aiBone *bone,
                     sky_hold *holds)
{
    const sky_import_node *joint = sky_import_node_named(im, bone->mName.data);
    const sky_affine offset = sky_import_affine(&bone->mOffsetMatrix),
                     rest = sky_affine_multiply(&joint->world, &offset);
    int binding = -1;
    for (unsigned i = 0; i < bone->mNumWeights; i++) {
        const struct aiVertexWeight *weight = &bone->mWeights[i];
        if (!counts(weight, mesh))
            continue;
        if (binding < 0)
            binding = bind(im, soup, joint->bone, &offset);
        blend_in(&holds[weight->mVertexId], &rest, weight->mWeight);
        add_influence(&holds[weight->mVertexId].vertex, (uint16_t)binding, weight->mWeight);
    }
}

static bool has_its_joints(const sky_importer *im, const struct aiMesh *mesh)
{
    for (unsigned i = 0; i < mesh->mNumBones; i++)
        if (!sky_import_node_named(im, mesh->mBones[i]->mName.data))
            return false;
    return mesh->mNumBones > 0;
}

static void share_out(sky_skin_vertex *vertex)
{
    float sum = 0;
    for (int i = 0; i < SKY_MAX_INFLUENCES; i++)
        sum += vertex->weights[i];
    for (int i = 0; sum > 0 && i < SKY_MAX_INFLUENCES; i++)
        vertex->weights[i] /= sum;
}

sky_hold *sky_import_holds(sky_importer *im, sky_soup *soup, const struct aiMesh *mesh)
{
    if (!has_its_joints(im, mesh))
        return NULL;
    sky_hold *holds = sky_import_array(im, sky_hold, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumBones; i++)
        add_bone(im, soup, mesh, mesh->mBones[i], holds);
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        share_out(&holds[i].vertex);
    return holds;
}

/* Its vertices go into the bone's space, so that all the nodes of one bone share a binding. */
sky_hold sky_import_rigid_hold(sky_importer *im, sky_soup *soup, const sky_import_node *node)
{
    return (sky_hold){node->world, .vertex = {.bindings = {bind(im, soup, node->bone, &SKY_AFFINE_IDENTITY)},
                                              .weights = {1}}};
}

sky_skin sky_import_skin(sky_soup *soup)
{
    for (const sky_skin_vertex *vertex = soup->skin; vertex && vertex < soup->skin + soup->count; vertex++) {
        for (int i = 0; i < SKY_MAX_INFLUENCES && vertex->weights[i] > 0; i++) {
            sky_bone_binding *binding = &soup->bindings.items[vertex->bindings[i]];
            sky_bounds_add(&binding->reach, sky_affine_point(&binding->offset, vertex->position));
        }
    }
    return (sky_skin){soup->bindings.items, soup->bindings.count};
}
