#include "base/array.h"

void *sky_array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    size_t count = SKY_MAX(wanted, *capacity * 2);
    if (count > PTRDIFF_MAX / item_size)
        return items;
    void *grown = realloc(items, count * item_size);
    if (!grown)
        return items;
    *capacity = count;
    return grown;
}
