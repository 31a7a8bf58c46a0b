#include "value/string.h"

#include "base/hash.h"
#include "base/utf8.h"

static uint32_t hash_of(sky_str text)
{
    uint32_t hash = (uint32_t)sky_hash_text(text);
    return hash ? hash : 1;
}

SKY_INLINE sky_string *join(sky_heap *heap, sky_str first, sky_str second)
{
    size_t size = first.size + second.size;
    sky_string *string = size < UINT32_MAX ? sky_heap_alloc(heap, sizeof *string + size + 1) : NULL;
    if (!string)
        return NULL;
    *string = (sky_string){.object = {.references = 1, .size = size}};
    if (first.size)
        memcpy(string->data, first.data, first.size);
    if (second.size)
        memcpy(string->data + first.size, second.data, second.size);
    string->data[size] = '\0';
    /* Of the originals, because reading bytes that were just copied would stall. */
    string->length = (uint32_t)(sky_utf8_count(first) + (second.size ? sky_utf8_count(second) : 0));
    return string;
}

sky_string *sky_string_join(sky_heap *heap, sky_str first, sky_str second)
{
    return join(heap, first, second);
}

sky_string *sky_string_new(sky_heap *heap, sky_str text)
{
    return join(heap, text, sky_str_of(""));
}

uint32_t sky_string_compute_hash(sky_string *string)
{
    return string->hash = hash_of(sky_string_str(string));
}

static sky_string *find_in_chain(sky_string *chain, sky_str text)
{
    while (chain && !sky_str_equal(sky_string_str(chain), text))
        chain = chain->next_interned;
    return chain;
}

sky_string *sky_string_find_interned(const sky_heap *heap, sky_str text)
{
    return find_in_chain(sky_index_get(&heap->interned, hash_of(text)), text);
}

sky_string *sky_string_intern(sky_heap *heap, sky_str text)
{
    uint32_t hash = hash_of(text);
    sky_string *chain = sky_index_get(&heap->interned, hash), *string = find_in_chain(chain, text);
    if (string)
        return sky_string_retain(string);

    string = sky_string_new(heap, text);
    if (!string || !sky_index_put(&heap->interned, hash, string)) {
        sky_string_release(heap, string);
        return NULL;
    }
    string->object.interned = true;
    string->hash = hash;
    string->next_interned = chain;
    return string;
}

static void forget_interned(sky_heap *heap, sky_string *string)
{
    sky_string *chain = sky_index_get(&heap->interned, string->hash), **link = &chain;
    while (*link != string)
        link = &(*link)->next_interned;
    *link = string->next_interned;
    if (chain)
        sky_index_put(&heap->interned, string->hash, chain);
    else
        sky_index_remove(&heap->interned, string->hash);
}

void sky_string_destroy(sky_heap *heap, sky_string *string)
{
    if (string->object.interned)
        forget_interned(heap, string);
    sky_heap_release(heap, string, sizeof *string + string->object.size + 1);
}
