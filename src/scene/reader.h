/* Reading JSON into a scene. Private to this layer.
 *
 * Tool calls and files share every rule but one: what the engine does not know is an error in a call, and is
 * kept with a warning in a file. */
#pragma once
#include "base/suggest.h"
#include "scene/record.h"

typedef struct sky_reader {
    sky_scene *scene;
    const char *file;   /* NULL in a tool call */
    sky_entity *entity; /* the one being read, or NULL */
    uint32_t line;      /* of the value being read: where a failure or a warning is reported */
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

/* Merges an object into `reader->entity`. In a file, `id`, `name` and `parent` are the loader's. */
bool sky_read_entity(sky_reader *reader, const sky_json *record);

/* The entity that the value of `parent` refers to: NULL for 0. */
bool sky_read_parent(sky_reader *reader, const sky_json *reference, sky_entity **parent);
