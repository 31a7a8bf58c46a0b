#include "editor/web/channel.h"

#include <stdlib.h>

sky_channel *sky_channel_create(void)
{
    sky_channel *channel = malloc(sizeof *channel);
    if (channel)
        *channel = (sky_channel){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .holders = 2};
    return channel;
}

static sky_letter *pop(sky_letter_queue *queue)
{
    sky_letter *letter = queue->first;
    if (letter) {
        queue->first = letter->next;
        queue->bytes -= letter->size;
    }
    return letter;
}

static void push(sky_letter_queue *queue, sky_letter *letter)
{
    *(queue->first ? &queue->last->next : &queue->first) = letter;
    queue->last = letter;
    queue->bytes += letter->size;
}

static void empty(sky_letter_queue *queue)
{
    while (queue->first)
        free(pop(queue));
}

void sky_channel_release(sky_channel *channel)
{
    sky_channel_close(channel);
    pthread_mutex_lock(&channel->lock);
    const bool is_last = --channel->holders == 0;
    pthread_mutex_unlock(&channel->lock);
    if (!is_last)
        return;
    empty(&channel->queues[SKY_TO_ENGINE]);
    empty(&channel->queues[SKY_TO_PAGE]);
    pthread_cond_destroy(&channel->has_news);
    pthread_mutex_destroy(&channel->lock);
    free(channel);
}

void sky_channel_send(sky_channel *channel, sky_way way, sky_str bytes, bool is_binary)
{
    sky_letter *letter = malloc(sizeof *letter + bytes.size);
    if (letter) {
        *letter = (sky_letter){NULL, is_binary, bytes.size};
        memcpy(letter->bytes, bytes.data, bytes.size);
    }
    pthread_mutex_lock(&channel->lock);
    sky_letter_queue *queue = &channel->queues[way];
    if (letter && !channel->is_closed && queue->bytes + bytes.size <= SKY_CHANNEL_CAPACITY) {
        push(queue, letter);
    } else {
        channel->is_closed = true;
        free(letter);
    }
    pthread_cond_signal(&channel->has_news);
    pthread_mutex_unlock(&channel->lock);
}

sky_letter *sky_channel_take_for_engine(sky_channel *channel)
{
    pthread_mutex_lock(&channel->lock);
    sky_letter *letter = pop(&channel->queues[SKY_TO_ENGINE]);
    pthread_mutex_unlock(&channel->lock);
    return letter;
}

sky_letter *sky_channel_await_for_page(sky_channel *channel)
{
    pthread_mutex_lock(&channel->lock);
    while (!channel->is_closed && !channel->queues[SKY_TO_PAGE].first)
        pthread_cond_wait(&channel->has_news, &channel->lock);
    sky_letter *letter = pop(&channel->queues[SKY_TO_PAGE]);
    pthread_mutex_unlock(&channel->lock);
    return letter;
}

void sky_channel_close(sky_channel *channel)
{
    pthread_mutex_lock(&channel->lock);
    channel->is_closed = true;
    pthread_cond_signal(&channel->has_news);
    pthread_mutex_unlock(&channel->lock);
}

bool sky_channel_is_closed(sky_channel *channel)
{
    pthread_mutex_lock(&channel->lock);
    const bool is_closed = channel->is_closed;
    pthread_mutex_unlock(&channel->lock);
    return is_closed;
}
