#include "engine/ship/elf.h"

#include <link.h>

typedef ElfW(Ehdr) file_header;
typedef ElfW(Phdr) segment;
typedef ElfW(Dyn) dynamic_entry;

static bool holds(sky_str bytes, size_t offset, size_t size)
{
    return offset <= bytes.size && size <= bytes.size - offset;
}

static bool read_at(sky_str bytes, size_t offset, void *into, size_t size)
{
    if (!bytes.data || !holds(bytes, offset, size))
        return false;
    memcpy(into, bytes.data + offset, size);
    return true;
}

static bool read_header(sky_str bytes, file_header *header)
{
    return read_at(bytes, 0, header, sizeof *header) && memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 &&
           header->e_phentsize == sizeof(segment);
}

/* False after the last. */
static bool read_segment(sky_str bytes, size_t index, segment *found)
{
    file_header header;
    return read_header(bytes, &header) && index < header.e_phnum &&
           read_at(bytes, header.e_phoff + index * sizeof *found, found, sizeof *found) &&
           holds(bytes, found->p_offset, found->p_filesz);
}

static bool read_entry(sky_str bytes, size_t index, dynamic_entry *entry)
{
    segment s;
    for (size_t i = 0; read_segment(bytes, i, &s); i++)
        if (s.p_type == PT_DYNAMIC)
            return read_at(bytes, s.p_offset + index * sizeof *entry, entry, sizeof *entry) &&
                   entry->d_tag != DT_NULL;
    return false;
}

static sky_str text_at(sky_str bytes, size_t address)
{
    segment s;
    for (size_t i = 0; read_segment(bytes, i, &s); i++) {
        const size_t inside = address - s.p_vaddr;
        if (s.p_type == PT_LOAD && inside < s.p_filesz) {
            const char *text = bytes.data + s.p_offset + inside;
            return (sky_str){text, strnlen(text, s.p_filesz - inside)};
        }
    }
    return sky_str_of("");
}

sky_json *sky_elf_needed(sky_str bytes, sky_arena *arena)
{
    dynamic_entry entry;
    size_t texts = 0;
    for (size_t i = 0; read_entry(bytes, i, &entry); i++)
        texts = entry.d_tag == DT_STRTAB ? entry.d_un.d_ptr : texts;
    sky_json *names = texts ? sky_json_array(arena) : NULL;
    for (size_t i = 0; read_entry(bytes, i, &entry); i++)
        if (entry.d_tag == DT_NEEDED)
            sky_json_push(names, sky_json_string(arena, text_at(bytes, texts + entry.d_un.d_val)));
    return names;
}

static size_t padded(size_t size, size_t step)
{
    return (size + step - 1) / step * step;
}

static void blank_build_id(sky_buf *bytes, const segment *notes)
{
    const sky_str within = {bytes->data, notes->p_offset + notes->p_filesz};
    const size_t step = notes->p_align == 8 ? 8 : 4;
    ElfW(Nhdr) note;
    for (size_t at = notes->p_offset; read_at(within, at, &note, sizeof note);) {
        const size_t content = padded(at + sizeof note + note.n_namesz, step);
        if (note.n_type == NT_GNU_BUILD_ID && holds(within, content, note.n_descsz))
            memset(bytes->data + content, 0, note.n_descsz);
        at = padded(content + note.n_descsz, step);
    }
}

/* The loader looks in the player's lib/ only for a library that has no RUNPATH. */
static void drop_run_path(sky_buf *bytes, const segment *dynamic)
{
    const sky_str within = {bytes->data, dynamic->p_offset + dynamic->p_filesz};
    const dynamic_entry idle = {.d_tag = DT_DEBUG};
    dynamic_entry entry;
    for (size_t at = dynamic->p_offset; read_at(within, at, &entry, sizeof entry); at += sizeof entry)
        if (entry.d_tag == DT_RUNPATH)
            memcpy(bytes->data + at, &idle, sizeof idle);
}

void sky_elf_strip(sky_buf *bytes)
{
    file_header header;
    if (!read_header(sky_buf_str(bytes), &header))
        return;
    size_t end = sizeof header;
    segment s;
    for (size_t i = 0; read_segment(sky_buf_str(bytes), i, &s); i++) {
        end = SKY_MAX(end, s.p_offset + s.p_filesz);
        if (s.p_type == PT_NOTE)
            blank_build_id(bytes, &s);
        if (s.p_type == PT_DYNAMIC)
            drop_run_path(bytes, &s);
    }
    header.e_shoff = header.e_shnum = header.e_shstrndx = 0;
    memcpy(bytes->data, &header, sizeof header);
    sky_buf_truncate(bytes, end);
}
