/* Reading JSON into a scene. Private to this layer.
 *
 * Tool calls and files share every rule but one: what the engine does not know is an error in a call, and is
 * kept with a warning in a file. */
#pragma once
#include "base/suggest.h"
#include "scene/record.h"

typedef struct sky_reader {
    sky_scene *scene;
    const char *file;   /* NULL in a tool call; "" to read by the rules of a file what is in none */
    sky_entity *entity; /* the one being read, or NULL */
    uint32_t line;      /* of the value being read: where a failure or a warning is reported */
    bool in_prefab;     /* the entity is a node of a prefab, whose links give pids */
    bool overlay;       /* the entity is the root of an instance, and already has the prefab's content */
    sky_arena scratch;
    sky_warnings *warnings;
    sky_error *err;
} sky_reader;

/* "FILE:LINE: entity #ID", or as much of it as applies. */
typedef struct sky_place {
    char text[256];
} sky_place;

sky_place sky_reader_place(const sky_reader *reader);

#define sky_reader_warn(reader, ...) sky_warn((reader)->warnings, sky_reader_place(reader).text, __VA_ARGS__)

/* Deals with the problem in `reader->err`: a tool call fails with it, and a file gets a warning. */
bool sky_reader_tolerate(sky_reader *reader);

/* Fails with invalid_value unless `json` is of that kind. `what` names it in the message. */
bool sky_reader_expect(sky_reader *reader, const sky_json *json, sky_json_kind kind, const char *what);

/* Deals with a member that the engine does not read, for the reason in `reader->err`. A file adds it to
 * `kept`. A tool call fails, unless the member is a null that removes its namesake from `kept`. */
bool sky_reader_set_aside(sky_reader *reader, const sky_json *member, sky_json *kept);

/* The same for a key that is none of `known`, a list that ends in NULL. `owner` is "entity" or the like. */
bool sky_reader_unknown_key(sky_reader *reader, const sky_json *member, const char *owner,
                            const char *const *known, sky_json *kept);

/* Puts an object from the scratch arena to rest in `*place`. */
bool sky_reader_store(sky_reader *reader, const sky_json *kept, sky_string **place);

/* Merges an object into a component that has passed the barrier. */
bool sky_read_fields(sky_reader *reader, const sky_component_def *def, const sky_json *object, void *data,
                     sky_string **kept);

bool sky_read_environment(sky_reader *reader, const sky_json *object);

/* Merges an object into `reader->entity`. In a file, `id`, `name`, `parent` and `prefab` are the loader's. */
bool sky_read_entity(sky_reader *reader, const sky_json *record);

/* The entity that the value of `parent` refers to: NULL for 0. */
bool sky_read_parent(sky_reader *reader, const sky_json *reference, sky_entity **parent);

/* Reads any form of a link. A tool call binds it at once; a file's links wait for all of its entities. */
bool sky_read_link(sky_reader *reader, const sky_field *field, const sky_json *json, sky_link *link);

/* Replaces all that `reader->entity` has, except its id, its parent and its membership of a prefab. */
bool sky_read_entity_afresh(sky_reader *reader, const sky_json *record);

/* Whole files */

/* A member, unless it is absent or null. */
static inline const sky_json *sky_given(const sky_json *object, const char *key)
{
    const sky_json *member = sky_json_get(object, key);
    return sky_json_is(member, SKY_JSON_NULL) ? NULL : member;
}

/* Leaves `*value` alone when `json` is NULL. */
bool sky_read_whole(sky_reader *reader, const sky_json *json, const char *what, uint64_t *value);

typedef struct sky_file_format {
    const char *noun; /* "scene" */
    const char *name; /* the value of `format` */
    int version;
    sky_error_code invalid, too_new;
    const char *const *keys; /* at the top level, ending in NULL */
} sky_file_format;

/* Parses raw bytes, checks `format` and `version`, and gives the reader's scene the `name` and the unknown
 * keys. NULL on failure. */
const sky_json *sky_read_document(sky_reader *reader, sky_arena *arena, sky_str bytes,
                                  const sky_file_format *format);

/* Gives the failure in `reader->err` the format's code and the reader's place. */
void sky_reader_locate_error(const sky_reader *reader, const sky_file_format *format);

/* Keeps an id that a file names from being handed out. */
static inline void sky_retire_id(sky_scene *scene, sky_id id)
{
    if (id >= scene->next_id)
        scene->next_id = id == UINT64_MAX ? id : id + 1;
}
