#include "systems/sprites/clips.h"

#include "systems/sprites/reading.h"

enum { SPARE_CLIPS = 4096 }; /* beyond one for each entity, before the cache starts afresh */

static void destroy(sky_clip *clip, sky_heap *heap)
{
    if (!clip)
        return;
    for (size_t i = 0; i < clip->frames.count; i++) {
        sky_string_release(heap, clip->frames.items[i].name);
        sky_string_release(heap, clip->frames.items[i].event);
    }
    sky_string *const held[] = {clip->sheet.texture, clip->key.clips, clip->key.name, clip->key.sheet.texture,
                                clip->atlas};
    for (size_t i = 0; i < SKY_COUNT(held); i++)
        sky_string_release(heap, held[i]);
    sky_array_free(&clip->frames);
    free(clip->fault);
    free(clip->remark);
    free(clip);
}

static sky_clip *make(const sky_clip_key *key, sky_scene *scene, sky_sim *sim)
{
    sky_clip *clip = calloc(1, sizeof *clip);
    if (!clip)
        return NULL;
    clip->key = *key;
    sky_string_retain(key->clips);
    sky_string_retain(key->name);
    sky_string_retain(key->sheet.texture);
    sky_error fault;
    if (sky_clip_read(clip, scene, sim, &fault))
        return clip;
    if (fault.code != SKY_ERR_OUT_OF_MEMORY && (clip->fault = malloc(sizeof fault))) {
        *clip->fault = fault;
        return clip;
    }
    destroy(clip, scene->heap);
    return NULL;
}

static bool is_fresh(const sky_clip *clip, const sky_clip_key *key, sky_sim *sim)
{
    sky_error unused;
    return memcmp(&clip->key, key, sizeof *key) == 0 &&
           (!sim || !clip->atlas ||
            clip->edition == sky_edition_named(sim, sky_string_str(clip->atlas), &unused));
}

sky_clip *sky_clips_get(sky_clips *clips, sky_scene *scene, sky_sim *sim, const sky_entity *entity,
                        sky_string *name)
{
    const sky_sprite_anim *anim = sky_entity_component(entity, &sky_sprite_anim_def);
    const sky_sprite *sprite = sky_entity_component(entity, &sky_sprite_def);
    sky_clip_key key = {anim->clips, name, {NULL, 1, 1}};
    if (sprite)
        key.sheet = (sky_sheet){sprite->texture, sprite->columns, sprite->rows};
    const uint64_t hash = sky_hash_text((sky_str){(const char *)&key, sizeof key}) | 1;
    sky_clip *known = sky_index_get(&clips->by_key, hash);
    if (known && is_fresh(known, &key, sim))
        return known;

    if (!known && clips->by_key.count > scene->count + SPARE_CLIPS)
        sky_clips_free(clips);
    clips->heap = scene->heap;
    sky_clip *clip = make(&key, scene, sim);
    const bool is_kept = clip && sky_index_put(&clips->by_key, hash, clip);
    destroy(is_kept ? known : clip, clips->heap);
    return is_kept ? clip : NULL;
}

void sky_clips_free(sky_clips *clips)
{
    for (size_t i = 0; i < clips->by_key.capacity; i++) {
        if (clips->by_key.entries[i].key)
            destroy(clips->by_key.entries[i].value, clips->heap);
    }
    sky_index_free(&clips->by_key);
}
