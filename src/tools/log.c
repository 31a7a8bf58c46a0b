#include "tools/log.h"

#include "base/utf8.h"

/* What one call returns. Errors get a little more, so that a flood of log lines cannot hide them. */
enum {
    TRANSCRIPT_MESSAGES = 10000,
    TRANSCRIPT_BYTES = 4 << 20,
    TRANSCRIPT_MESSAGES_WITH_ERRORS = 12000,
    TRANSCRIPT_BYTES_WITH_ERRORS = 5 << 20,
};

sky_json *sky_message_json(const sky_message *message, sky_arena *arena)
{
    static const char *const kinds[] = {
        [SKY_MESSAGE_LOG] = "log",
        [SKY_MESSAGE_RUNTIME_ERROR] = "runtime_error",
        [SKY_MESSAGE_COMPILE_ERROR] = "compile_error",
    };
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "kind", sky_json_text(arena, kinds[message->kind]));
    sky_json_add(json, "entity", sky_json_uint(arena, message->entity));
    sky_json_add(json, "script", sky_json_string(arena, sky_str_of(message->script)));
    if (message->file)
        sky_json_add(json, "file", sky_json_text(arena, message->file));
    sky_json_add(json, "line", sky_json_uint(arena, message->line));
    if (message->column)
        sky_json_add(json, "column", sky_json_uint(arena, message->column));
    if (message->code)
        sky_json_add(json, "code", sky_json_text(arena, message->code));
    sky_json_add(json, "text", sky_json_string(arena, message->text));
    if (message->hint)
        sky_json_add(json, "hint", sky_json_text(arena, message->hint));
    return json;
}

/* Without its count. */
static sky_json *entry_json(const sky_log_entry *entry, sky_arena *arena)
{
    sky_json *json = sky_message_json(&entry->message, arena);
    if (entry->full_size > entry->message.text.size)
        sky_json_add(json, "omittedBytes", sky_json_uint(arena, entry->full_size - entry->message.text.size));
    return json;
}

sky_json *sky_log_json(const sky_message_log *log, size_t age, sky_arena *arena)
{
    assert(age < sky_log_count(log));
    const sky_log_entry *entry = &log->entries[(log->added - 1 - age) % SKY_LOG_CAPACITY];
    sky_json *json = entry_json(entry, arena);
    sky_json_add(json, "count", sky_json_uint(arena, entry->count));
    return json;
}

static bool has_room(const sky_transcript *transcript, const sky_message *message)
{
    size_t count = transcript->messages ? transcript->messages->size : 0;
    if (message->kind == SKY_MESSAGE_LOG)
        return count < TRANSCRIPT_MESSAGES && transcript->bytes < TRANSCRIPT_BYTES;
    return count < TRANSCRIPT_MESSAGES_WITH_ERRORS && transcript->bytes < TRANSCRIPT_BYTES_WITH_ERRORS;
}

static void transcribe(sky_transcript *transcript, const sky_log_entry *entry, bool is_repeat)
{
    if (is_repeat && transcript->last_count) {
        transcript->last_count->number++;
    } else if (has_room(transcript, &entry->message)) {
        sky_json *json = sky_json_push(transcript->messages, entry_json(entry, transcript->arena));
        transcript->last_count = sky_json_add(json, "count", sky_json_number(transcript->arena, 1));
        transcript->bytes += entry->storage.size;
    } else {
        transcript->last_count = NULL;
        transcript->omitted++;
    }
}

/* Copies the message's texts, end to end, into the buffer of the entry that it replaces. */
static void store(sky_log_entry *entry, const sky_message *message, uint64_t text_hash)
{
    *entry = (sky_log_entry){*message, entry->storage, message->text.size, text_hash};
    sky_message *kept = &entry->message;
    kept->text = sky_utf8_truncate(message->text, SKY_LOG_TEXT_LIMIT);
    const char **labels[] = {&kept->script, &kept->file, &kept->code, &kept->hint};
    size_t starts[SKY_COUNT(labels)];

    sky_buf *storage = &entry->storage;
    sky_buf_clear(storage);
    sky_buf_append(storage, kept->text);
    for (size_t i = 0; i < SKY_COUNT(labels); i++) {
        starts[i] = storage->size;
        sky_buf_append(storage, sky_utf8_truncate(sky_str_of(*labels[i]), SKY_LOG_TEXT_LIMIT));
        sky_buf_put(storage, '\0');
    }
    kept->text = storage->failed ? sky_str_of("") : (sky_str){storage->data, kept->text.size};
    for (size_t i = 0; i < SKY_COUNT(labels); i++)
        *labels[i] = *labels[i] && !storage->failed ? storage->data + starts[i] : NULL;
}

static bool repeats(const sky_log_entry *entry, const sky_message *message, uint64_t text_hash)
{
    const sky_message *last = &entry->message;
    return last->kind == message->kind && last->entity == message->entity && last->line == message->line &&
           entry->full_size == message->text.size && entry->text_hash == text_hash &&
           sky_str_equal(sky_str_of(last->script), sky_str_of(message->script));
}

void sky_log_add(sky_message_log *log, const sky_message *message)
{
    uint64_t text_hash = sky_hash_text(message->text);
    sky_log_entry *entry = log->added ? &log->entries[(log->added - 1) % SKY_LOG_CAPACITY] : NULL;
    bool is_repeat = entry && repeats(entry, message, text_hash);
    if (!is_repeat) {
        entry = &log->entries[log->added++ % SKY_LOG_CAPACITY];
        store(entry, message, text_hash);
    }
    entry->count++;
    if (log->transcript)
        transcribe(log->transcript, entry, is_repeat);
}

void sky_log_free(sky_message_log *log)
{
    for (size_t i = 0; i < SKY_LOG_CAPACITY; i++)
        sky_buf_free(&log->entries[i].storage);
    log->added = 0;
}
