#include "mutate.h"

#include "require.h"

enum { TEXT_GROWTH = 64 };

typedef struct spot {
    sky_json *parent, *node;
    size_t seen;
} spot;

/* Each node below `parent` is as likely. With a key, only the members that have it count. */
static void choose(inventor *v, sky_json *parent, const char *key, spot *chosen)
{
    SKY_JSON_EACH(node, parent) {
        const bool fits = !key || (parent->kind == SKY_JSON_OBJECT && strcmp(node->key, key) == 0);
        if (fits && one_in(v, ++chosen->seen))
            *chosen = (spot){parent, node, chosen->seen};
        choose(v, node, key, chosen);
    }
}

static spot any_spot(inventor *v, sky_json *root, const char *key)
{
    spot chosen = {0};
    choose(v, root, key, &chosen);
    return chosen;
}

static void overwrite(sky_json *node, const sky_json *value)
{
    const sky_json old = *node;
    *node = *value;
    node->key = old.key;
    node->key_size = old.key_size;
    node->next = old.next;
}

static void drop(spot at)
{
    sky_json **link = &at.parent->first, *before = NULL;
    for (; *link != at.node; link = &(*link)->next)
        before = *link;
    *link = at.node->next;
    at.parent->last = at.node->next ? at.parent->last : before;
    at.parent->size--;
}

static void graft(inventor *v, sky_json *parent, spot from)
{
    sky_json *copy = sky_json_copy(&v->arena, from.node);
    if (parent->kind == SKY_JSON_ARRAY)
        sky_json_push(parent, copy);
    else
        set_member(v, parent, from.node->key ? sky_json_key(from.node) : sky_str_of(""), copy);
}

/* A value of the same type. */
static sky_json *vary(inventor *v, const sky_json *node, byte_mutator *mutate_bytes)
{
    if (node->kind == SKY_JSON_BOOL)
        return sky_json_bool(&v->arena, !node->boolean);
    if (node->kind == SKY_JSON_NUMBER)
        return one_in(v, 2) ? invent_odd_number(v)
                            : sky_json_number(&v->arena, node->number + (double)roll(v, 7) - 3);
    if (node->kind != SKY_JSON_STRING)
        return recall(v, sky_json_key(node));
    uint8_t *bytes = sky_arena_alloc(&v->arena, node->size + TEXT_GROWTH);
    memcpy(bytes, node->string, node->size);
    const size_t size = mutate_bytes(bytes, node->size, node->size + TEXT_GROWTH);
    return sky_json_string(&v->arena, (sky_str){(const char *)bytes, size});
}

static bool change(inventor *v, sky_json *root, byte_mutator *mutate_bytes)
{
    const spot components = one_in(v, 6) ? any_spot(v, root, "components") : (spot){0};
    if (sky_json_is(components.node, SKY_JSON_OBJECT)) {
        invent_component(v, components.node);
        return true;
    }
    const spot at = any_spot(v, root, NULL);
    if (!at.node)
        return false;
    const char *key = at.parent->kind == SKY_JSON_OBJECT ? at.node->key : NULL;
    switch (roll(v, 10)) {
    case 0:
        drop(at);
        break;
    case 1:
        graft(v, at.parent, key ? any_spot(v, root, NULL) : at);
        break;
    case 2:
        overwrite(at.node, invent_oddity(v));
        break;
    case 3:
        overwrite(at.node, recall(v, sky_json_key(at.node)));
        break;
    case 4:
    case 5:
        overwrite(at.node, sky_json_copy(&v->arena, any_spot(v, root, key).node));
        break;
    default:
        overwrite(at.node, vary(v, at.node, mutate_bytes));
    }
    return true;
}

/* Where the line around a random byte starts. */
static size_t any_line(inventor *v, sky_str text)
{
    size_t start = roll(v, text.size + 1);
    while (start > 0 && text.data[start - 1] != '\n')
        start--;
    return start;
}

bool mutate_json(inventor *v, sky_str input, byte_mutator *mutate_bytes, sky_buf *out)
{
    sky_error err;
    size_t from = 0, to = input.size;
    sky_json *root = sky_json_parse(&v->arena, input, &err);
    if (!root) {
        const size_t line = any_line(v, input);
        to = SKY_MIN(sky_str_find(input, sky_str_of("\n"), line), input.size);
        for (from = line; from < to && input.data[from] != '{' && input.data[from] != '[';)
            from++;
        root = sky_json_parse(&v->arena, sky_str_slice(input, from, to), &err);
    }
    if (!root || !change(v, root, mutate_bytes))
        return false;
    sky_buf_append(out, sky_str_slice(input, 0, from));
    sky_json_write(out, root);
    sky_buf_append(out, sky_str_slice(input, to, input.size));
    return true;
}

void insert_call(inventor *v, sky_str script, sky_buf *out)
{
    const size_t at = one_in(v, 2) ? any_line(v, script) : script.size;
    sky_buf_append(out, sky_str_slice(script, 0, at));
    if (at > 0 && script.data[at - 1] != '\n')
        sky_buf_put(out, '\n');
    invent_call(v, out);
    sky_buf_append(out, sky_str_slice(script, at, script.size));
}
