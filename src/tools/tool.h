/* How to write a tool: a row that declares it, and a handler that does the work.
 *
 * The dispatcher checks the arguments before the handler runs, wraps an edit in a transaction, takes all of
 * it back on failure, and finishes the result. A handler does none of that. Nor does it check its text or
 * its JSON for a lack of memory: the dispatcher looks once, at the end. */
#pragma once
#include "base/json.h"
#include "scene/scene.h"
#include "scene/warnings.h"

typedef struct sky_call sky_call;
typedef struct sky_workspace sky_workspace;

/* Declaring */

typedef enum sky_arg_type {
    SKY_ARG_STRING,
    SKY_ARG_INTEGER,
    SKY_ARG_NUMBER,
    SKY_ARG_BOOL,
    SKY_ARG_VEC3,   /* exactly three numbers that fit an f32 */
    SKY_ARG_ENTITY, /* an id or a name; an optional one may be 0, for no entity */
    SKY_ARG_OBJECT,
    SKY_ARG_ANY,
} sky_arg_type;

/* A table of these ends with a row that has no name. */
typedef struct sky_param {
    const char *name;
    sky_arg_type type;
    const char *doc; /* the range and a default other than zero are added to it */
    bool required;
    bool list;        /* an array of `type` */
    bool pair;        /* a `list` of exactly two, in whose place one value stands for both */
    bool mostly_text; /* of any type, but its schema says a string and not an object */
    double fallback;  /* the default of a number or a bool */
    double min, max;  /* a number is clamped to these, with a warning; both 0 when any will do. `max` may be
                         INFINITY */

    /* Ends in NULL. The only values of a string, or the words that may stand in place of an entity. */
    const char *const *choices;

    /* The keys of an object, to be checked like arguments; NULL when any will do. */
    const struct sky_param *members;
} sky_param;

/* The row for the entity that a tool acts on. */
#define SKY_ENTITY_PARAM \
    { \
        "entity", SKY_ARG_ENTITY, "The entity's id, as `12` or `#12`, or its name.", .required = true \
    }

typedef enum sky_tool_flags {
    SKY_TOOL_MUTATES = 1 << 0,      /* changes something that is not the scene: files, the play, input */
    SKY_TOOL_EDITS = 1 << 1,        /* changes the scene: takes `if_revision` and answers `revision` */
    SKY_TOOL_DESTRUCTIVE = 1 << 2,  /* a client should ask its user first */
    SKY_TOOL_IRREVERSIBLE = 1 << 3, /* cannot be rolled back, so it gets no transaction and joins no batch */
    SKY_TOOL_SHOWS_JSON = 1 << 4,   /* the text ends with the JSON, because a reader needs it */
    SKY_TOOL_LONG_TEXT = 1 << 5,    /* takes `text_offset`, to read on where its text was cut */
    SKY_TOOL_UNLISTED = 1 << 6,     /* left out of the short tool list; tool_help still finds it */
    SKY_TOOL_WHILE_HELD = 1 << 7,   /* mutates, and yet may be called while the debugger holds a tick */
} sky_tool_flags;

/* False on failure, with `err` filled. */
typedef bool sky_tool_fn(sky_call *call, sky_error *err);

typedef struct sky_tool {
    const char *name; /* at most 30 of a-z, 0-9 and _ */
    const char *title;
    const char *description; /* for a model that has nothing else to go by; at most 2,048 bytes */
    const char *category;
    unsigned flags;
    const sky_param *params;         /* NULL for none */
    const sky_component_def *fields; /* its fields are arguments too, and arrive in the call's `fields` */
    sky_tool_fn *run;
} sky_tool;

typedef struct sky_tool_family {
    const sky_tool *tools;
    size_t count;
} sky_tool_family;

/* Handling */

struct sky_call {
    sky_workspace *workspace;
    sky_scene *scene;       /* the play's during a play, else the one being edited */
    sky_arena *arena;       /* lives as long as the result */
    const sky_json *fields; /* an object, for a tool that declares `fields` */

    sky_json *json;         /* the result: an empty object to add to, or to replace with another object */
    sky_buf text;           /* the summary, in whole lines */
    sky_str png;            /* an image to send along, in the arena */
    sky_warnings *warnings; /* for sky_warn */
    bool explains_failure;  /* the JSON and the text go along with the error, instead of being dropped */

    /* The dispatcher's own. */
    const sky_tool *tool;
    struct sky_request *request;
    const sky_json *args;
    const char *label;
    size_t listed_lines;
    bool list_is_full;
};

/* Arguments. The name must be in the tool's table. One that was left out reads as its default: the
 * `fallback`, or else zero, "" or NULL. */

bool sky_arg_given(const sky_call *call, const char *name);
bool sky_arg_bool(const sky_call *call, const char *name);
int64_t sky_arg_int(const sky_call *call, const char *name);
double sky_arg_number(const sky_call *call, const char *name);
sky_str sky_arg_string(const sky_call *call, const char *name); /* NUL-terminated */
sky_vec3 sky_arg_vec3(const sky_call *call, const char *name);

/* The place of a string among its `choices`. */
size_t sky_arg_choice(const sky_call *call, const char *name);

/* NULL also for 0, and for one of the `choices`, which sky_arg_string then gives. */
sky_entity *sky_arg_entity(const sky_call *call, const char *name);
sky_entity_list sky_arg_entities(const sky_call *call, const char *name);

/* The checked value, for lists, objects and arguments of any type. */
const sky_json *sky_arg_json(const sky_call *call, const char *name);

/* Results */

/* Adds a line to the summary. */
void sky_say(sky_call *call, const char *format, ...) SKY_PRINTF(2, 3);

/* Adds one line of a list that may be long. False, adding nothing, once the text is full; there is still
 * room then for a line or two that give the total and the way to the rest. */
bool sky_say_item(sky_call *call, const char *format, ...) SKY_PRINTF(2, 3);

/* Warns of a problem that does not stop the call, with its hint. A lack of memory still does. */
void sky_warn_of(sky_call *call, const char *place, const sky_error *problem);

/* Warns that a file is being written anew without its comments, unless `line` is 0 for none. */
void sky_warn_of_comments(sky_call *call, const char *path, uint32_t line);

/* Names an edit in the history. Without this the label is the tool's title. */
void sky_label(sky_call *call, const char *format, ...) SKY_PRINTF(2, 3);

/* Moves a finished text into the arena, and frees the buffer. */
const char *sky_call_keep_text(sky_call *call, sky_buf *text);

/* Writes a file of the project when the call, or the batch around it, has succeeded. Copies `bytes`. Fails
 * with invalid_path. */
bool sky_call_write_file(sky_call *call, sky_str path, sky_str bytes, sky_error *err);
