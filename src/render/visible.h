/* Which entities a picture shows, and where. */
#pragma once
#include "render/frame.h"
#include "render/paint.h"

/* An entity whose bounds reach into the picture.  */
typedef struct sky_visible {
    sky_entity *entity;
    sky_rect box;   /* around the part of its oriented bounds that is in view; never empty */
    float distance; /* from the eye to the center of its bounds */
    float coverage; /* the box's share of the picture */
    bool hidden;    /* as its shape is */
} sky_visible;

typedef SKY_ARRAY(sky_visible) sky_visible_list;

/* Fills an empty list, nearest first. False without memory. */
SKY_MUST_CHECK bool sky_visible_find(sky_visible_list *visible, const sky_render_frame *frame);
