/* Assimp's tree of nodes, and the skeleton among them. */
#include "base/hash.h"
#include "media/import/gltf.h"

sky_affine sky_import_affine(const struct aiMatrix4x4 *m)
{
    return (sky_affine){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

static uint64_t key_of(const char *name)
{
    return sky_hash_text(sky_str_of(name)) | 1;
}

static size_t count_nodes(const struct aiNode *node)
{
    size_t count = 1;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        count += count_nodes(node->mChildren[i]);
    return count;
}

static void place_node(sky_importer *im, const struct aiNode *source, sky_import_node *parent)
{
    const sky_affine local = sky_import_affine(&source->mTransformation);
    sky_import_node *node = &im->nodes[im->node_count++];
    *node = (sky_import_node){
        source, parent, sky_affine_multiply(parent ? &parent->world : &im->rig.skeleton.origin, &local)};

    const uint64_t key = key_of(source->mName.data);
    sky_import_node *namesake = sky_index_get(&im->nodes_by_name, key);
    if (namesake)
        namesake->has_namesake = true;
    else if (!sky_index_put(&im->nodes_by_name, key, node))
        sky_hatch_fail_memory(im->hatch);
    for (unsigned i = 0; i < source->mNumChildren; i++)
        place_node(im, source->mChildren[i], node);
}

sky_import_node *sky_import_node_named(const sky_importer *im, const char *name)
{
    sky_import_node *node = sky_index_get(&im->nodes_by_name, key_of(name));
    return node && !node->has_namesake ? node : NULL;
}

sky_import_node *sky_import_node_numbered(sky_importer *im, const sky_json *number)
{
    char *name = sky_import_printf(im, "%zu", sky_gltf_size(number, SKY_NOT_FOUND));
    sky_import_node *node = sky_import_node_named(im, name);
    free(name);
    return node;
}

const char *sky_import_unique_name(sky_importer *im, sky_index *taken, const char *wanted, const char *kind,
                                   size_t number)
{
    const char *name = *wanted ? wanted : sky_import_printf(im, "%s_%zu", kind, number);
    while (sky_index_get(taken, key_of(name)))
        name = sky_import_printf(im, "%s_%zu", name, number);
    if (!sky_index_put(taken, key_of(name), im))
        sky_hatch_fail_memory(im->hatch);
    return name;
}

/* Which nodes are bones */

/* SKY_NOT_FOUND for the root that Assimp puts above a scene of several. */
static size_t number_of(const sky_importer *im, const sky_import_node *node)
{
    const char *name = node->source->mName.data;
    const size_t number = sky_is_digit(*name) ? strtoull(name, NULL, 10) : SKY_NOT_FOUND;
    return number < im->gltf->nodes.count ? number : SKY_NOT_FOUND;
}

static void mark_with_ancestors(const sky_importer *im, sky_import_node *node)
{
    for (; node && !node->is_bone && number_of(im, node) != SKY_NOT_FOUND; node = node->parent)
        node->is_bone = true;
}

/* An empty node on a joint is a place to attach things to. */
static void mark_joints(sky_importer *im, const sky_json *skin)
{
    SKY_JSON_EACH(number, sky_json_get(skin, "joints")) {
        sky_import_node *joint = sky_import_node_numbered(im, number);
        mark_with_ancestors(im, joint);
        for (unsigned i = 0; joint && i < joint->source->mNumChildren; i++)
            if (joint->source->mChildren[i]->mNumMeshes == 0)
                mark_with_ancestors(im, sky_import_node_named(im, joint->source->mChildren[i]->mName.data));
    }
}

static size_t mark_bones(sky_importer *im)
{
    SKY_JSON_EACH(skin, sky_json_get(im->gltf->root, "skins"))
        mark_joints(im, skin);
    SKY_JSON_EACH(animation, im->gltf->animations) {
        SKY_JSON_EACH(channel, sky_json_get(animation, "channels")) {
            sky_joint_channel unused;
            mark_with_ancestors(im, sky_import_target(im, channel, &unused));
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < im->node_count; i++)
        count += im->nodes[i].is_bone;
    return count;
}

/* The rest pose */

static const sky_bone_pose unmoved = {.rotation.w = 1, .scale = {1, 1, 1}};

static sky_bone_pose joint_of_matrix(const sky_affine *m)
{
    sky_bone_pose joint;
    sky_vec3 degrees;
    sky_affine_decompose(m, &joint.position, &degrees, &joint.scale);
    const sky_vec3 x = sky_vec3_div(m->x, joint.scale.x), y = sky_vec3_div(m->y, joint.scale.y),
                   z = sky_vec3_div(m->z, joint.scale.z);
    joint.rotation = sky_quat_of_axes(x, y, z);
    return joint;
}

static float number_at(const sky_json *array, size_t index, float fallback)
{
    const sky_json *item = sky_json_at(array, index);
    return sky_json_is(item, SKY_JSON_NUMBER) && fabs(item->number) < SKY_IMPORT_FARTHEST
               ? (float)item->number
               : fallback;
}

static sky_vec3 vector_in(const sky_json *array, float fallback)
{
    return (sky_vec3){number_at(array, 0, fallback), number_at(array, 1, fallback),
                      number_at(array, 2, fallback)};
}

/* A matrix would not tell which axis is mirrored, nor how a node of no size is turned. */
static sky_bone_pose joint_of(const sky_import_node *node, const sky_json *json)
{
    if (sky_json_get(json, "matrix")) {
        const sky_affine local = sky_import_affine(&node->source->mTransformation);
        const sky_bone_pose joint = joint_of_matrix(&local);
        return sky_vec3_is_finite(joint.position) && sky_vec3_is_finite(joint.scale) ? joint : unmoved;
    }
    const sky_json *rotation = sky_json_get(json, "rotation");
    return (sky_bone_pose){vector_in(sky_json_get(json, "translation"), 0),
                           sky_quat_normalize((sky_quat){vector_in(rotation, 0), number_at(rotation, 3, 1)}),
                           vector_in(sky_json_get(json, "scale"), 1)};
}

static void make_skeleton(sky_importer *im, size_t count)
{
    sky_skeleton *skeleton = &im->rig.skeleton;
    sky_bone *bones = sky_import_array(im, sky_bone, count);
    sky_bone_pose *rest = sky_import_array(im, sky_bone_pose, count);
    sky_index taken = {0};
    for (sky_import_node *node = im->nodes; node < im->nodes + im->node_count; node++) {
        const int above = node->parent ? node->parent->bone : SKY_NO_BONE;
        if (!node->is_bone) {
            const sky_affine local = sky_import_affine(&node->source->mTransformation);
            node->bone = above;
            node->in_bone = node->parent ? sky_affine_multiply(&node->parent->in_bone, &local) : local;
            continue;
        }
        const size_t number = number_of(im, node);
        node->bone = skeleton->count++;
        node->in_bone = SKY_AFFINE_IDENTITY;
        bones[node->bone] =
            (sky_bone){sky_import_unique_name(im, &taken, im->gltf->names[number], "node", number), above};
        rest[node->bone] = joint_of(node, im->gltf->nodes.items[number]);
    }
    skeleton->bones = bones;
    skeleton->rest = rest;
}

void sky_import_nodes(sky_importer *im)
{
    const sky_vec3 turn = {im->settings.z_up ? -90 : 0, im->settings.turn_around ? 180 : 0, 0};
    im->rig.skeleton.origin = sky_affine_compose((sky_vec3){0}, turn, (sky_vec3){1, 1, 1});
    if (!im->scene->mRootNode)
        return;
    im->nodes = sky_import_array(im, sky_import_node, count_nodes(im->scene->mRootNode));
    place_node(im, im->scene->mRootNode, NULL);

    const size_t count = im->gltf ? mark_bones(im) : 0;
    if (count > SKY_MAX_BONES)
        sky_import_flaw(im, "it cannot be animated, since it has %zu bones and the most is %d", count,
                        SKY_MAX_BONES);
    else if (count > 0)
        make_skeleton(im, count);
}
