#include "wander/syntax/comments.h"

const sky_comment *sky_comments_first_written(const sky_comment *list)
{
    while (list && list->text.size == 0)
        list = list->next;
    return list;
}

static sky_comment *pop(sky_comment **list)
{
    sky_comment *first = *list;
    *list = first->next;
    first->next = NULL;
    return first;
}

static sky_comment **end_of(sky_comment **link)
{
    while (*link)
        link = &(*link)->next;
    return link;
}

void sky_comments_arrive(sky_comment_queue *queue, sky_comment *fresh)
{
    while (queue->fresh) {
        sky_comment *passed = pop(&queue->fresh);
        if (passed->text.size == 0)
            continue;
        *(queue->strays ? &queue->last_stray->next : &queue->strays) = passed;
        queue->last_stray = passed;
    }
    queue->fresh = fresh;
}

sky_comment *sky_comments_take_all(sky_comment_queue *queue)
{
    sky_comment *all = queue->strays;
    *end_of(&all) = queue->fresh;
    *queue = (sky_comment_queue){0};
    return all;
}

sky_comment *sky_comments_take_trailing(sky_comment_queue *queue)
{
    if (queue->strays)
        return pop(&queue->strays);
    return queue->fresh && queue->fresh->trails ? pop(&queue->fresh) : NULL;
}

sky_comment **sky_comments_take_gap(sky_comment_queue *queue, sky_comment **link, uint32_t gap)
{
    /* Strays alone wait for the end of the statement, and do not break up an expression. */
    if (!sky_comments_first_written(queue->fresh))
        return link;
    sky_comments_arrive(queue, NULL);
    link = end_of(link);
    *link = sky_comments_take_all(queue);
    SKY_EACH(comment, *link)
        comment->gap = gap;
    return link;
}

sky_comment *sky_comments_of_group(sky_comment *parentheses, sky_comment *inner)
{
    sky_comment **middle = &parentheses;
    for (; *middle && (*middle)->gap == SKY_GAP_ITEM; middle = &(*middle)->next)
        (*middle)->gap = SKY_GAP_GROUP_OPEN;
    SKY_EACH(comment, *middle)
        comment->gap = SKY_GAP_GROUP_CLOSE;
    *end_of(&inner) = *middle;
    *middle = inner;
    return parentheses;
}
