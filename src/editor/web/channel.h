/* The messages between the engine's thread and the threads that serve one browser page. The engine never
 * waits for a browser, however slow its tunnel. */
#pragma once
#include <pthread.h>

#include "base/buf.h"

/* A page that lets more than this pile up, either way, is hung up on. */
#define SKY_CHANNEL_CAPACITY ((size_t)256 << 20)

typedef struct sky_letter {
    struct sky_letter *next;
    bool is_binary;
    size_t size;
    char bytes[];
} sky_letter;

typedef struct sky_letter_queue {
    sky_letter *first, *last;
    size_t bytes;
} sky_letter_queue;

typedef enum sky_way { SKY_TO_ENGINE, SKY_TO_PAGE } sky_way;

typedef struct sky_channel {
    pthread_mutex_t lock;
    pthread_cond_t has_news; /* for the page */
    sky_letter_queue queues[2];
    bool is_closed;
    int holders;
} sky_channel;

/* Held by two: the engine and the page's side. NULL without memory. */
sky_channel *sky_channel_create(void);

/* Closes it too. The second holder to let go frees it. */
void sky_channel_release(sky_channel *channel);

/* Copies the bytes. When they find no room the channel closes, since a lost message cannot be made up for. */
void sky_channel_send(sky_channel *channel, sky_way way, sky_str bytes, bool is_binary);

/* These give a letter to free(). The first gives NULL when there is none, and the second waits for one and
 * gives NULL once the channel is closed and all is delivered. */
sky_letter *sky_channel_take_for_engine(sky_channel *channel);
sky_letter *sky_channel_await_for_page(sky_channel *channel);

void sky_channel_close(sky_channel *channel);
bool sky_channel_is_closed(sky_channel *channel);
