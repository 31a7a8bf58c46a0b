#include "wander/graph/wiring.h"

#include "base/hash.h"
#include "base/suggest.h"

/* A node is kept in the table as a pin without an owner, whose name is its id and whose peer is itself. */
static sky_pin *find_pin(const sky_wiring *wiring, const sky_pin *wanted, uint64_t *key)
{
    *key = (sky_hash_text(wanted->name) + sky_address_key(wanted->owner)) | 1;
    for (sky_pin *pin; (pin = sky_index_get(&wiring->by_name, *key)); *key += 2) {
        if (pin->owner == wanted->owner && pin->is_output == wanted->is_output &&
            sky_str_equal(pin->name, wanted->name))
            return pin;
    }
    return NULL;
}

static sky_pin *existing_pin(const sky_wiring *wiring, const sky_node *owner, bool is_output, sky_str name)
{
    uint64_t key;
    return find_pin(wiring, &(sky_pin){.owner = owner, .is_output = is_output, .name = name}, &key);
}

/* Finds or adds it. NULL after a failure. */
static sky_pin *pin_for(sky_wiring *wiring, const sky_node *owner, bool is_output, sky_str name)
{
    uint64_t key;
    sky_pin wanted = {wiring->pins, owner, is_output, name}, *pin = find_pin(wiring, &wanted, &key);
    if (pin)
        return pin;
    wiring->r->arena->failed |= !sky_index_reserve(&wiring->by_name, wiring->by_name.count + 1);
    pin = sky_reader_new(wiring->r, sky_pin);
    if (!pin)
        return NULL;
    *pin = wanted;
    sky_index_put(&wiring->by_name, key, pin);
    return wiring->pins = pin;
}

static void check_type(sky_graph_reader *r, sky_str name)
{
    if (sky_str_is(name, "entry") || sky_statement_type_named(name) || sky_expression_type_named(name))
        return;
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE - 1);
    for (const sky_statement_type *type = sky_statement_types; type->name; type++)
        sky_suggest_offer(&suggestion, sky_str_of(type->name));
    for (const sky_expression_type *type = sky_expression_types; type->name; type++)
        sky_suggest_offer(&suggestion, sky_str_of(type->name));
    sky_error near;
    sky_reader_fail(
        r, sky_suggest_hint(&suggestion, &near) ? near.hint : "behavior_graph with palette lists the types",
        "there is no type of node named %s", sky_reader_quote(r, name));
}

static void read_values(sky_wiring *wiring, const sky_node *node)
{
    sky_graph_reader *r = wiring->r;
    SKY_JSON_EACH(input, sky_read_optional(r, node->json, "inputs", SKY_JSON_ARRAY)) {
        sky_str name = sky_read_required_text(r, input, "name");
        const sky_json *value = sky_json_get(input, "value");
        sky_pin *pin = sky_holds_code(value) ? pin_for(wiring, node, false, name) : NULL;
        if (pin && pin->value)
            sky_reader_fail(r, "remove one of them", "two inputs are named %s", sky_reader_quote(r, name));
        else if (pin)
            pin->value = value;
    }
}

static sky_node *read_node(sky_wiring *wiring, const sky_json *json)
{
    sky_graph_reader *r = wiring->r;
    r->node = sky_str_of("");
    sky_str id = sky_read_text(r, json, "id");
    if (id.size == 0)
        sky_reader_fail(r, "give each node an id of its own", "a node has no id");
    sky_node *node = sky_reader_new(r, sky_node);
    sky_pin *listing = node ? pin_for(wiring, NULL, false, id) : NULL;
    if (!listing)
        return NULL;
    r->node = id;
    if (listing->peer)
        sky_reader_fail(r, "give each node an id of its own", "two nodes have this id");
    listing->peer = node;

    *node = (sky_node){.json = json, .id = id, .type = sky_read_required_text(r, json, "type")};
    check_type(r, node->type);
    node->props = sky_read_optional(r, json, "props", SKY_JSON_OBJECT);
    node->x = sky_read_optional(r, json, "x", SKY_JSON_NUMBER);
    node->y = sky_read_optional(r, json, "y", SKY_JSON_NUMBER);
    node->comment = sky_read_remarks(r, json).above;
    read_values(wiring, node);
    return node;
}

static sky_node *node_named_in(sky_wiring *wiring, const sky_json *object, const char *key)
{
    sky_graph_reader *r = wiring->r;
    sky_str id = sky_read_required_text(r, object, key);
    const sky_pin *listing = existing_pin(wiring, NULL, false, id);
    if (!listing)
        sky_reader_fail(r, "a link joins two nodes of its own body; remove it along with its node",
                        "%s names %s, which is no node here", key, sky_reader_quote(r, id));
    return listing ? listing->peer : NULL;
}

/* A fault in a link is put down to whichever of its nodes exists. */
static void read_link(sky_wiring *wiring, const sky_json *link)
{
    sky_graph_reader *r = wiring->r;
    sky_str from_id = sky_json_str(sky_json_get(link, "from"));
    r->node = existing_pin(wiring, NULL, false, from_id) ? from_id : sky_json_str(sky_json_get(link, "to"));
    sky_node *from = node_named_in(wiring, link, "from"), *to = node_named_in(wiring, link, "to");
    sky_str out = sky_read_required_text(r, link, "out"), in = sky_read_required_text(r, link, "in");
    bool is_exec = sky_str_is(in, "in");
    if (is_exec == sky_str_is(out, "value"))
        sky_reader_fail(r, "`value` leads to an input for data, and every other output to a statement's `in`",
                        "the output %s cannot lead to the input %s", sky_reader_quote(r, out),
                        sky_reader_quote(r, in));

    sky_pin *pin = r->failed ? NULL : pin_for(wiring, is_exec ? from : to, is_exec, is_exec ? out : in);
    if (!pin)
        return;
    r->node = pin->owner->id;
    if (pin->peer)
        sky_reader_fail(r, "remove one of them", "%s has two links", sky_reader_quote(r, pin->name));
    pin->peer = is_exec ? to : from;
}

void sky_wiring_read(sky_wiring *wiring, const sky_json *body)
{
    sky_graph_reader *r = wiring->r;
    const sky_json *nodes = sky_read_optional(r, body, "nodes", SKY_JSON_ARRAY);
    const sky_json *links = sky_read_optional(r, body, "links", SKY_JSON_ARRAY);
    sky_node **end = &wiring->nodes;
    SKY_JSON_EACH(json, nodes) {
        sky_node *node = *end = read_node(wiring, json);
        if (!node)
            return;
        if (!wiring->entry && sky_str_is(node->type, "entry"))
            wiring->entry = node;
        end = &node->next;
    }
    for (const sky_json *link = sky_json_first(links); link && !r->failed; link = link->next)
        read_link(wiring, link);

    r->node = sky_str_of("");
    if (sky_read_text(r, body, "entry").size > 0)
        wiring->entry = node_named_in(wiring, body, "entry");
    if (wiring->nodes && !(wiring->entry && sky_str_is(wiring->entry->type, "entry")))
        sky_reader_fail(r, "a body starts at a node of the type entry, from its output `then`",
                        "it has no entry node");
}

const sky_pin *sky_wiring_input(sky_wiring *wiring, const sky_node *node, sky_str name)
{
    sky_pin *pin = existing_pin(wiring, node, false, name);
    if (pin)
        pin->used = true;
    return pin;
}

sky_node *sky_wiring_follow(sky_wiring *wiring, const sky_node *node, const char *output)
{
    sky_pin *pin = existing_pin(wiring, node, true, sky_str_of(output));
    if (!pin)
        return NULL;
    pin->used = true;
    return pin->peer;
}

/* The copies of a node that feeds several inputs are laid out anew, or they would hide one another. */
void sky_wiring_reach(sky_wiring *wiring, sky_node *node, const void *part)
{
    sky_graph_reader *r = wiring->r;
    if (!node->reached && node->x && node->y && part) {
        sky_json *position = sky_json_array(r->arena);
        sky_json_push(position, sky_json_number(r->arena, node->x->number));
        sky_json_push(position, sky_json_number(r->arena, node->y->number));
        r->arena->failed |= !sky_index_put(&r->placed, sky_address_key(part), position);
    }
    node->reached = true;
}

void sky_wiring_finish(sky_wiring *wiring)
{
    sky_graph_reader *r = wiring->r;
    for (const sky_pin *pin = wiring->pins; pin && !r->failed; pin = pin->next) {
        if (pin->owner && pin->owner->reached && !pin->used) {
            r->node = pin->owner->id;
            sky_reader_fail(
                r, "behavior_graph with palette lists the pins; numbered ones count from 1, without a gap",
                "it has no use for the %s %s", pin->is_output ? "output" : "input",
                sky_reader_quote(r, pin->name));
        }
    }
    SKY_EACH(node, wiring->nodes) {
        if (!node->reached)
            sky_json_push(r->reading->loose, sky_json_string(r->arena, node->id));
    }
    r->node = sky_str_of("");
    sky_index_free(&wiring->by_name);
}
