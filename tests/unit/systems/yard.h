/* Entity records for the tests of navigation. A `rest` is more components, each after a comma. */
#pragma once
#include "course.h"

#define PLACED(name, transform, components) \
    "{'name': '" name "', 'components': {'transform': {" transform "}, " components "}}"
#define COLLIDER(size) "'collider': {'shape': 'box', 'size': [" size "]}"
#define BOX(name, position, size, rest) PLACED(name, "'position': [" position "]", COLLIDER(size) "" rest)
#define MESH(name, shape, position, scale, rest) \
    PLACED(name, "'position': [" position "], 'scale': [" scale "]", "'mesh': {'mesh': '" shape "'}" rest)
#define AGENT(name, position, fields, rest) \
    PLACED(name, "'position': [" position "]", "'nav_agent': {" fields "}" PERSIST rest)
#define TO(destination) "'navigating': true, 'destination': [" destination "]"
#define OBSTACLE ", 'nav_obstacle': {}"
#define CHARACTER ", 'character': {}"
#define PERSIST ", 'persist': {}"

/* The end of a `rest`: it closes the components, and opens what their brace will close. */
#define SCRIPT(source) "}, 'behaviors': [{'name': 'B', 'source': '" source "'}], 'vars': {"

/* Loads a scene of these records. */
#define load_yard(b, ...) load_records(b, (const char *[]){__VA_ARGS__, NULL})

static inline void load_records(bench *b, const char *const *records)
{
    sky_buf all = {0};
    for (; *records; records++)
        sky_buf_printf(&all, "%s%s", all.size > 0 ? "," : "", *records);
    load_scene(b, all.data);
    sky_buf_free(&all);
}
