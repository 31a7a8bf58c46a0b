/* From Assimp's tree of nodes and meshes to triangles in the model's own space. */
#include "base/bounds.h"
#include "media/import/importer.h"

typedef struct gathering {
    sky_importer *im;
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
    return fabsf(p.x) < SKY_IMPORT_FARTHEST && fabsf(p.y) < SKY_IMPORT_FARTHEST &&
           fabsf(p.z) < SKY_IMPORT_FARTHEST;
}

static bool has_area(sky_vec3 a, sky_vec3 b, sky_vec3 c)
{
    return !sky_vec3_equal(a, b) && !sky_vec3_equal(b, c) && !sky_vec3_equal(c, a);
}

typedef struct triangle {
    sky_corner corners[3];
    sky_skin_vertex skin[3]; /* for a soup that has one */
    bool mirrored;
} triangle;

/* glTF asks for flat ones. */
static void fill_skin_normals(sky_skin_vertex skin[3], bool mirrored)
{
    const sky_vec3 across =
        sky_vec3_cross(sky_import_direction(sky_vec3_sub(skin[1].position, skin[0].position)),
                       sky_import_direction(sky_vec3_sub(skin[2].position, skin[0].position)));
    for (int i = 0; i < 3; i++)
        if (sky_vec3_equal(skin[i].normal, (sky_vec3){0}))
            skin[i].normal = sky_import_direction(mirrored ? sky_vec3_negate(across) : across);
}

static void add_triangle(gathering *g, sky_soup *soup, const triangle *t)
{
    const sky_vec3 a = t->corners[0].vertex.position, b = t->corners[1].vertex.position,
                   c = t->corners[2].vertex.position;
    if (!is_near(a) || !is_near(b) || !is_near(c)) {
        sky_import_flaw(g->im, "triangles with corners that are not finite are left out");
        return;
    }
    /* What has no size at rest may grow in a clip. */
    if (!has_area(a, b, c) &&
        !(soup->skin && has_area(t->skin[0].position, t->skin[1].position, t->skin[2].position)))
        return;
    for (int i = 0; i < 3; i++) {
        const int from = t->mirrored ? 2 - i : i;
        if (soup->skin)
            soup->skin[soup->count] = t->skin[from];
        soup->corners[soup->count++] = t->corners[from];
        sky_bounds_add(&g->bounds, t->corners[i].vertex.position);
    }
}

static sky_skin_vertex skin_vertex_of(const struct aiMesh *mesh, unsigned index, const sky_hold *hold,
                                      const sky_affine *space)
{
    sky_skin_vertex vertex = hold->vertex;
    vertex.position = sky_affine_point(space, vec3_of(mesh->mVertices[index]));
    if (mesh->mNormals)
        vertex.normal = turn_normal(space, vec3_of(mesh->mNormals[index]));
    return vertex;
}

static void add_mesh(gathering *g, const struct aiMesh *mesh, const sky_import_node *node)
{
    sky_soup *soup = &g->soups[mesh->mMaterialIndex];
    const sky_mapping mapping = sky_import_mapping(g->im, g->im->scene->mMaterials[mesh->mMaterialIndex]);
    const sky_hold rigid = sky_import_rigid_hold(g->im, soup, node);
    const sky_affine unmoved = SKY_AFFINE_IDENTITY;
    sky_hold *holds = sky_import_holds(g->im, soup, mesh);
    soup->colored |= mesh->mColors[0] != NULL;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices != 3)
            continue;
        triangle t;
        const sky_affine *space = &unmoved;
        for (int j = 0; j < 3; j++) {
            const unsigned index =
                checked(g, "vertex", face->mIndices[j], mesh->mVertices ? mesh->mNumVertices : 0);
            const sky_hold *hold = holds && holds[index].weight > 0 ? &holds[index] : &rigid;
            t.corners[j] = corner_of(g->im, mesh, index, &hold->rest, &mapping);
            t.mirrored = is_mirrored(&hold->rest);
            space = hold == &rigid ? &node->in_bone : &unmoved;
            if (soup->skin)
                t.skin[j] = skin_vertex_of(mesh, index, hold, space);
        }
        if (soup->skin && !mesh->mNormals)
            fill_skin_normals(t.skin, is_mirrored(space));
        add_triangle(g, soup, &t);
    }
    free(holds);
}

/* The whole */

static void count_mesh(gathering *g, const struct aiMesh *mesh, const sky_import_node *node)
{
    (void)node;
    g->soups[checked(g, "material", mesh->mMaterialIndex, g->im->scene->mNumMaterials)].count +=
        3 * (size_t)mesh->mNumFaces;
    g->im->file->rigged |= mesh->mNumBones > 0;
}

static void each_mesh(gathering *g,
                      void (*visit)(gathering *, const struct aiMesh *, const sky_import_node *))
{
    const struct aiScene *scene = g->im->scene;
    for (size_t i = 0; i < g->im->node_count; i++) {
        const sky_import_node *node = &g->im->nodes[i];
        for (unsigned j = 0; j < node->source->mNumMeshes; j++)
            visit(g, scene->mMeshes[checked(g, "mesh", node->source->mMeshes[j], scene->mNumMeshes)], node);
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
        const size_t corners = g->soups[i].count;
        g->soups[i] = (sky_soup){sky_import_array(g->im, sky_corner, corners)};
        if (g->im->rig.skeleton.count > 0)
            g->soups[i].skin = sky_import_array(g->im, sky_skin_vertex, corners);
    }
}

static void fit_to_a_meter(const gathering *g)
{
    const sky_vec3 center = sky_bounds_center(&g->bounds), size = sky_bounds_size(&g->bounds);
    const float longest = fmaxf(size.x, fmaxf(size.y, size.z));
    if (longest == 0)
        return;
    sky_affine *origin = &g->im->rig.skeleton.origin;
    *origin = (sky_affine){sky_vec3_div(origin->x, longest), sky_vec3_div(origin->y, longest),
                           sky_vec3_div(origin->z, longest), sky_vec3_div(center, -longest)};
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
    gathering g = {im, .soups = sky_import_array(im, sky_soup, im->scene->mNumMaterials), SKY_BOUNDS_EMPTY};
    make_room(&g);
    each_mesh(&g, add_mesh);

    if (im->scene->mNumMeshes == 0 && im->rig.clip_count > 0)
        return g.soups;
    if (sky_bounds_is_empty(&g.bounds))
        sky_import_fail(im, SKY_ERR_INVALID_ASSET, "it has no triangles to draw%s",
                        im->scene->mNumMeshes > 0 ? ", only points, lines or corners that are not finite"
                                                  : "");
    if (im->file->rigged ? settings->normalize_rigged : settings->normalize)
        fit_to_a_meter(&g);
    return g.soups;
}
