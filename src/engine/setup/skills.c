#include "engine/setup/skills.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/hash.h"

enum { LARGEST_SKILL = 16 << 20 };

typedef struct seal {
    char text[128];
} seal;

/* The last line of a file, by which we know that the rest is as we wrote it. */
static seal seal_of(sky_str body)
{
    seal made;
    snprintf(made.text, sizeof made.text,
             "\n<!-- skywalker setup updates this file until you edit it. %016" PRIx64 " -->\n",
             sky_hash_text(body));
    return made;
}

static bool is_sealed(sky_str text)
{
    const size_t seal_size = strlen(seal_of(sky_str_of("")).text);
    return text.size >= seal_size &&
           sky_str_ends_with(text, sky_str_of(seal_of(sky_str_slice(text, 0, text.size - seal_size)).text));
}

/* git may have changed the line ends, which is no edit. */
static void drop_carriage_returns(sky_buf *text)
{
    size_t size = 0;
    for (size_t i = 0; i < text->size; i++)
        if (text->data[i] != '\r')
            text->data[size++] = text->data[i];
    sky_buf_truncate(text, size);
}

static bool compare(const char *path, sky_str wanted, sky_setup_change *change, sky_error *err)
{
    struct stat status;
    *change = lstat(path, &status) == 0 ? SKY_SETUP_KEPT : SKY_SETUP_CREATED;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    sky_buf present = {0};
    const bool ok = sky_file_read(path, LARGEST_SKILL, &present, err);
    drop_carriage_returns(&present);
    if (sky_str_equal(sky_buf_str(&present), wanted))
        *change = SKY_SETUP_SAME;
    else if (is_sealed(sky_buf_str(&present)))
        *change = SKY_SETUP_UPDATED;
    sky_buf_free(&present);
    return ok;
}

bool sky_skill_install(const sky_embedded *skill, const char *path, bool is_dry_run, sky_setup_change *change,
                       sky_error *err)
{
    sky_buf text = {0};
    sky_buf_append(&text, skill->bytes);
    sky_buf_puts(&text, seal_of(skill->bytes).text);
    const bool ok = (!text.failed || sky_fail_memory(err)) &&
                    compare(path, sky_buf_str(&text), change, err) &&
                    (is_dry_run || *change == SKY_SETUP_SAME || *change == SKY_SETUP_KEPT ||
                     sky_file_write(path, sky_buf_str(&text), err));
    sky_buf_free(&text);
    return ok;
}
