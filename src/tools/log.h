/* What scripts say: their log lines and their errors.
 *
 * A script can log without end, so everything here is bounded and tells what it left out. Messages that
 * follow one another and are equal in kind, entity, script, line and text fold into one with a count. */
#pragma once
#include "sim/sim.h"

enum {
    SKY_LOG_CAPACITY = 500,         /* messages that the log keeps */
    SKY_LOG_TEXT_LIMIT = 16 * 1024, /* bytes that it keeps of one text */
};

typedef struct sky_log_entry {
    sky_message message; /* its texts point into `storage` */
    sky_buf storage;
    size_t full_size; /* of the text before it was cut */
    uint64_t text_hash;
    uint64_t count;
} sky_log_entry;

/* The messages of one call, as JSON: the first few thousand, with room kept for errors. */
typedef struct sky_transcript {
    sky_arena *arena;
    sky_json *messages;
    uint64_t omitted;
    size_t bytes;
    sky_json *last_count; /* of the latest message; NULL when that was left out */
} sky_transcript;

/* The latest messages, in a ring. Zero is the empty log. */
typedef struct sky_message_log {
    sky_log_entry entries[SKY_LOG_CAPACITY];
    uint64_t added;             /* entries ever */
    sky_transcript *transcript; /* gets each message too; or NULL */
} sky_message_log;

/* Without memory the message is kept without its texts. */
void sky_log_add(sky_message_log *log, const sky_message *message);
void sky_log_free(sky_message_log *log);

static inline size_t sky_log_count(const sky_message_log *log)
{
    return SKY_MIN(log->added, SKY_LOG_CAPACITY);
}

/* The entry that is `age` places before the newest, as a message with `count`. */
sky_json *sky_log_json(const sky_message_log *log, size_t age, sky_arena *arena);

/* {kind, entity, script, line, text} and, when present, {file, column, code, hint}. */
sky_json *sky_message_json(const sky_message *message, sky_arena *arena);
