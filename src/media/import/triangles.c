/* From Assimp's tree of nodes and meshes to triangles in the model's own space. */
#include "base/bounds.h"
#include "media/import/importer.h"

/* Past this, the square of a length would overflow an f32. */
#define FARTHEST 1e18f

typedef struct placed_node {
    const struct aiNode *node;
    sky_affine world;
} placed_node;

typedef struct gathering {
    sky_importer *im;
    SKY_ARRAY(placed_node) nodes;
    sky_soup *soups;
    sky_bounds bounds;
} gathering;

/* Assimp's own validation would refuse a whole file for one empty mesh. */
static unsigned checked(const gathering *g, const char *what, unsigned index, unsigned count)
{
    if (index >= count)
        sky_import_fail(g->im, SKY_ERR_INVALID_ASSET, "it refers to %s number %u, and has %u of them", what,
                        index, count);
    return index;
}

static sky_vec3 vec3_of(struct aiVector3D v)
{
    return (sky_vec3){v.x, v.y, v.z};
}

static sky_affine times(const sky_affine *outer, const struct aiMatrix4x4 *m)
{
    sky_affine inner = {
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
    return sky_affine_multiply(outer, &inner);
}

static void place_nodes(gathering *g, const struct aiNode *node, const sky_affine *parent)
{
    const sky_affine world = times(parent, &node->mTransformation);
    if (!sky_array_push(&g->nodes, (placed_node){node, world}))
        sky_hatch_fail_memory(g->im->hatch);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        place_nodes(g, node->mChildren[i], &world);
}

/* The rest pose */

/* NULL unless just one node has the name. */
static const sky_affine *find_joint(const gathering *g, const struct aiString *name)
{
    const sky_affine *found = NULL;
    size_t matches = 0;
    for (size_t i = 0; i < g->nodes.count; i++) {
        if (strcmp(g->nodes.items[i].node->mName.data, name->data) == 0) {
            found = &g->nodes.items[i].world;
            matches++;
        }
    }
    return matches == 1 ? found : NULL;
}

typedef struct blend {
    sky_affine transform;
    float weight;
} blend;

static void blend_in(blend *sum, const sky_affine *m, float weight)
{
    if (!(weight > 0))
        return;
    sum->weight += weight;
    sky_vec3 *columns[] = {&sum->transform.x, &sum->transform.y, &sum->transform.z, &sum->transform.origin};
    const sky_vec3 added[] = {m->x, m->y, m->z, m->origin};
    for (size_t i = 0; i < SKY_COUNT(added); i++)
        *columns[i] = sky_vec3_add(*columns[i],
                                   sky_vec3_scale(sky_vec3_sub(added[i], *columns[i]), weight / sum->weight));
}

/* How the joints move each vertex. NULL for a mesh that follows its node. */
static blend *skin_of(const gathering *g, const struct aiMesh *mesh)
{
    blend *skin = mesh->mNumBones > 0 ? sky_import_array(g->im, blend, mesh->mNumVertices) : NULL;
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const sky_affine *joint = find_joint(g, &bone->mName);
        if (!joint) {
            free(skin);
            return NULL;
        }
        const sky_affine transform = times(joint, &bone->mOffsetMatrix);
        for (unsigned j = 0; j < bone->mNumWeights; j++)
            if (bone->mWeights[j].mVertexId < mesh->mNumVertices)
                blend_in(&skin[bone->mWeights[j].mVertexId], &transform, bone->mWeights[j].mWeight);
    }
    return skin;
}

/* Corners */

static bool is_mirrored(const sky_affine *m)
{
    return sky_vec3_dot(sky_vec3_cross(m->x, m->y), m->z) < 0;
}

static sky_vec3 turn_normal(const sky_affine *m, sky_vec3 normal)
{
    const sky_affine cofactors = {sky_vec3_cross(m->y, m->z), sky_vec3_cross(m->z, m->x),
                                  sky_vec3_cross(m->x, m->y)};
    return sky_import_direction(
        sky_affine_direction(&cofactors, is_mirrored(m) ? sky_vec3_negate(normal) : normal));
}

static float fraction(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

static sky_corner corner_of(const sky_importer *im, const struct aiMesh *mesh, unsigned index,
                            const sky_affine *world, const sky_mapping *mapping)
{
    sky_corner corner = {{sky_affine_point(world, vec3_of(mesh->mVertices[index]))}, {1, 1, 1, 1}};
    /* STL has only the normals of its facets, which are often wrong. */
    if (mesh->mNormals && im->format != SKY_STL)
        corner.vertex.normal = turn_normal(world, vec3_of(mesh->mNormals[index]));

    const struct aiVector3D *uvs = mesh->mTextureCoords[mapping->channel];
    if (uvs) { /* Assimp's v starts at the bottom in every format */
        sky_vec3 uv = sky_affine_point(&mapping->transform, (sky_vec3){uvs[index].x, 1 - uvs[index].y, 0});
        corner.vertex.u = isfinite(uv.x) ? uv.x : 0;
        corner.vertex.v = isfinite(uv.y) ? uv.y : 0;
    }
    if (mesh->mColors[0]) {
        const struct aiColor4D c = mesh->mColors[0][index];
        corner.color = (sky_color){fraction(c.r), fraction(c.g), fraction(c.b), 1};
        if (sky_import_is_gltf(im))
            corner.color = sky_import_srgb(corner.color);
    }
    return corner;
}

static bool is_near(sky_vec3 p)
{
    return fabsf(p.x) < FARTHEST && fabsf(p.y) < FARTHEST && fabsf(p.z) < FARTHEST;
}

static void add_triangle(gathering *g, sky_soup *soup, const sky_corner corners[3], bool mirrored)
{
    const sky_vec3 a = corners[0].vertex.position, b = corners[1].vertex.position,
                   c = corners[2].vertex.position;
    if (!is_near(a) || !is_near(b) || !is_near(c)) {
        sky_import_flaw(g->im, "triangles with corners that are not finite are left out");
        return;
    }
    if (sky_vec3_equal(a, b) || sky_vec3_equal(b, c) || sky_vec3_equal(c, a))
        return;
    for (int i = 0; i < 3; i++) {
        soup->corners[soup->count++] = corners[mirrored ? 2 - i : i];
        sky_bounds_add(&g->bounds, corners[i].vertex.position);
    }
}

static void add_mesh(gathering *g, const struct aiMesh *mesh, const sky_affine *world)
{
    sky_soup *soup = &g->soups[mesh->mMaterialIndex];
    const sky_mapping mapping = sky_import_mapping(g->im, g->im->scene->mMaterials[mesh->mMaterialIndex]);
    blend *skin = skin_of(g, mesh);
    soup->colored |= mesh->mColors[0] != NULL;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices != 3)
            continue;
        sky_corner corners[3];
        const sky_affine *transform = world;
        for (int j = 0; j < 3; j++) {
            const unsigned index =
                checked(g, "vertex", face->mIndices[j], mesh->mVertices ? mesh->mNumVertices : 0);
            transform = skin && skin[index].weight > 0 ? &skin[index].transform : world;
            corners[j] = corner_of(g->im, mesh, index, transform, &mapping);
        }
        add_triangle(g, soup, corners, is_mirrored(transform));
    }
    free(skin);
}

/* The whole */

static void count_mesh(gathering *g, const struct aiMesh *mesh, const sky_affine *world)
{
    (void)world;
    g->soups[checked(g, "material", mesh->mMaterialIndex, g->im->scene->mNumMaterials)].count +=
        3 * (size_t)mesh->mNumFaces;
    g->im->file->rigged |= mesh->mNumBones > 0;
}

static void each_mesh(gathering *g, void (*visit)(gathering *, const struct aiMesh *, const sky_affine *))
{
    const struct aiScene *scene = g->im->scene;
    for (size_t i = 0; i < g->nodes.count; i++) {
        const placed_node *placed = &g->nodes.items[i];
        for (unsigned j = 0; j < placed->node->mNumMeshes; j++)
            visit(g, scene->mMeshes[checked(g, "mesh", placed->node->mMeshes[j], scene->mNumMeshes)],
                  &placed->world);
    }
}

static void make_room(gathering *g)
{
    each_mesh(g, count_mesh);
    size_t triangles = 0;
    for (unsigned i = 0; i < g->im->scene->mNumMaterials; i++) {
        triangles += g->soups[i].count / 3;
        if (triangles > SKY_MODEL_MAX_TRIANGLES)
            sky_import_fail(g->im, SKY_ERR_LIMIT_EXCEEDED, "it has more than %d triangles",
                            SKY_MODEL_MAX_TRIANGLES);
        g->soups[i] = (sky_soup){sky_import_array(g->im, sky_corner, g->soups[i].count)};
    }
}

static void fit_to_a_meter(const gathering *g)
{
    const sky_vec3 center = sky_bounds_center(&g->bounds), size = sky_bounds_size(&g->bounds);
    const float longest = fmaxf(size.x, fmaxf(size.y, size.z));
    for (unsigned i = 0; i < g->im->scene->mNumMaterials; i++) {
        for (size_t j = 0; j < g->soups[i].count; j++) {
            sky_vec3 *position = &g->soups[i].corners[j].vertex.position;
            *position = sky_vec3_div(sky_vec3_sub(*position, center), longest);
        }
    }
}

sky_soup *sky_import_triangles(sky_importer *im)
{
    const sky_import_settings *settings = &im->settings;
    const sky_vec3 turn = {settings->z_up ? -90 : 0, settings->turn_around ? 180 : 0, 0};
    const sky_affine upright = sky_affine_compose((sky_vec3){0}, turn, (sky_vec3){1, 1, 1});
    gathering g = {im, .soups = sky_import_array(im, sky_soup, im->scene->mNumMaterials), SKY_BOUNDS_EMPTY};
    if (im->scene->mRootNode)
        place_nodes(&g, im->scene->mRootNode, &upright);
    make_room(&g);
    each_mesh(&g, add_mesh);
    sky_array_free(&g.nodes);

    if (sky_bounds_is_empty(&g.bounds))
        sky_import_fail(im, SKY_ERR_INVALID_ASSET, "it has no triangles to draw%s",
                        im->scene->mNumMeshes > 0 ? ", only points, lines or corners that are not finite"
                                                  : "");
    if (im->file->rigged ? settings->normalize_rigged : settings->normalize)
        fit_to_a_meter(&g);
    return g.soups;
}
