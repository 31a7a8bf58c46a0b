#include "engine/ship/bundle.h"

#include "base/file.h"
#include "engine/ship/elf.h"

void sky_bundle_add(sky_bundle *bundle, sky_bundle_entry entry)
{
    __auto_type entries = &bundle->entries;
    const size_t place = sky_array_bisect(entries, other, strcmp(other->path, entry.path) < 0);
    if (place < entries->count && strcmp(entries->items[place].path, entry.path) == 0)
        return;
    if (!sky_array_push(entries, entry)) {
        bundle->arena->failed = true;
        return;
    }
    memmove(&entries->items[place + 1], &entries->items[place], (entries->count - 1 - place) * sizeof entry);
    entries->items[place] = entry;
}

bool sky_bundle_entry_read(const sky_bundle_entry *entry, sky_buf *bytes, sky_error *err)
{
    sky_buf_clear(bytes);
    if (entry->text)
        sky_buf_puts(bytes, entry->text);
    if (entry->source && !sky_file_read(entry->source, INT32_MAX, bytes, err))
        return false;
    if (entry->is_built_here)
        sky_elf_strip(bytes);
    return !bytes->failed || sky_fail_memory(err);
}
