/* From statements and expressions to nodes and links.
 *
 * Statements are laid out from left to right. Each has the nodes that feed it below and to its left, and its
 * blocks below and to its right, so no two nodes overlap. */
#include "base/hash.h"
#include "wander/format/format.h"
#include "wander/graph/writer.h"
#include "wander/syntax/infix.h"

enum { COLUMN = 220, HEAD = 60, PIN = 20 }; /* the room for a node: a column's width, a head and its pins */

typedef struct point {
    int x, y;
} point;

typedef struct canvas {
    sky_graph_writer *w;
    sky_arena *arena;
    sky_json *nodes, *links;
    const char *statement;   /* the id of the one whose inputs are being written */
    size_t expression_count; /* among those inputs */
} canvas;

typedef struct node {
    const char *id;
    sky_json *json, *props, *inputs, *outputs;
    point at;
    int next_y; /* of the next node that feeds it */
} node;

static bool is_full(const canvas *c)
{
    return c->w->node_count > SKY_MAX_GRAPH_NODES || c->arena->failed;
}

static void add_text(canvas *c, sky_json *object, const char *key, const char *text)
{
    sky_json_add(object, key, sky_json_text(c->arena, text));
}

static void add_prop(canvas *c, const node *n, const char *key, sky_str text)
{
    sky_json_add(n->props, key, sky_json_string(c->arena, text));
}

static void add_flag(canvas *c, const node *n, const char *key, bool flag)
{
    sky_json_add(n->props, key, sky_json_bool(c->arena, flag));
}

/* `origin` is the part of the tree that the node stands for. */
static node start_node(canvas *c, const char *id, const char *type, const void *origin, point at)
{
    sky_graph_writer *w = c->w;
    const sky_json *saved = sky_index_get(&w->saved, sky_hash_text(sky_str_of(id)) | 1);
    sky_json *placed = w->placed ? sky_index_get(w->placed, sky_address_key(origin)) : NULL;
    if (placed)
        sky_json_add(w->positions, id, placed);
    w->node_count++;

    node n = {id, sky_json_push(c->nodes, sky_json_object(c->arena)), .at = at, .next_y = at.y};
    add_text(c, n.json, "id", id);
    add_text(c, n.json, "type", type);
    sky_json_add(n.json, "x", sky_json_number(c->arena, saved ? saved->first->number : at.x));
    sky_json_add(n.json, "y", sky_json_number(c->arena, saved ? saved->last->number : at.y));
    n.props = sky_json_add(n.json, "props", sky_json_object(c->arena));
    n.inputs = sky_json_add(n.json, "inputs", sky_json_array(c->arena));
    n.outputs = sky_json_add(n.json, "outputs", sky_json_array(c->arena));
    return n;
}

/* Below the node and all that feeds it. */
static int bottom_of(const node *n)
{
    uint32_t pins = n->inputs && n->outputs ? SKY_MAX(n->inputs->size, n->outputs->size) : 0;
    return SKY_MAX(n->next_y, n->at.y + HEAD + PIN * (int)pins);
}

static void add_link(canvas *c, const char *from, const char *out, const char *to, sky_str in)
{
    sky_json *link = sky_json_push(c->links, sky_json_object(c->arena));
    add_text(c, link, "from", from);
    add_text(c, link, "out", out);
    add_text(c, link, "to", to);
    sky_json_add(link, "in", sky_json_string(c->arena, in));
}

/* Expressions */

static bool is_plain_number(const sky_expr *expr)
{
    const sky_expr *unsigned_part = expr->kind == SKY_EXPR_NEGATE ? expr->left : expr;
    return unsigned_part->kind == SKY_EXPR_NUMBER && !expr->comments && !unsigned_part->comments;
}

/* Names, literals and vectors of numbers need no node: they are the text of a pin. */
static bool fits_on_pin(const sky_expr *expr)
{
    if (expr->kind != SKY_EXPR_TUPLE)
        return is_plain_number(expr) ||
               (!expr->left && !expr->items && expr->kind != SKY_EXPR_CALL && !expr->comments);
    SKY_EACH(item, expr->items) {
        if (!is_plain_number(item))
            return false;
    }
    return !expr->comments;
}

static bool repeats_a_key(canvas *c, const sky_expr *map)
{
    sky_index keys = {0};
    for (sky_expr *key = map->items; key; key = key->next->next)
        c->arena->failed |= !sky_index_put(&keys, sky_hash_text(key->name) | 1, key);
    bool repeats = keys.count < map->count / 2;
    sky_index_free(&keys);
    return repeats;
}

/* What pins cannot hold, a `value` node keeps as text. */
static const sky_expression_type *type_of_expression(canvas *c, const sky_expr *expr)
{
    const sky_expression_type *type = sky_expression_types;
    if (expr->comments || (expr->kind == SKY_EXPR_MAP && repeats_a_key(c, expr)))
        return type;
    while (type->kind != expr->kind)
        type++;
    return type;
}

/* How many columns the nodes of an expression take. */
static int columns_of(const sky_expr *expr)
{
    if (!expr || fits_on_pin(expr))
        return 0;
    if (expr->comments)
        return 1;
    int left = columns_of(expr->left), right = columns_of(expr->right), most = SKY_MAX(left, right);
    SKY_EACH(item, expr->items) {
        int columns = columns_of(item);
        most = SKY_MAX(most, columns);
    }
    return most + 1;
}

static void write_input(canvas *c, node *into, sky_str name, const sky_expr *expr);

static void write_text_parts(canvas *c, node *n, const sky_expression_type *type, const sky_expr *text)
{
    sky_json *parts = sky_json_add(n->props, "parts", sky_json_array(c->arena));
    sky_str fixed = sky_str_of("");
    size_t index = 0;
    SKY_EACH(item, text->items) {
        if (!item->is_piece) {
            sky_json_push(parts, sky_json_string(c->arena, fixed));
            write_input(c, n, sky_item_pin(c->arena, type, index++, fixed), item);
        }
        fixed = item->is_piece ? item->name : sky_str_of("");
    }
    sky_json_push(parts, sky_json_string(c->arena, fixed));
}

static void write_items(canvas *c, node *n, const sky_expression_type *type, const sky_expr *parent)
{
    bool is_map = parent->kind == SKY_EXPR_MAP, is_in_rows = parent->items && parent->items->starts_line;
    sky_json *keys = is_map ? sky_json_add(n->props, "keys", sky_json_array(c->arena)) : NULL;
    sky_json *rows = is_in_rows ? sky_json_add(n->props, "rows", sky_json_array(c->arena)) : NULL;
    size_t index = 0;
    for (const sky_expr *item = parent->items; item; item = item->next, index++) {
        sky_str key = item->name;
        if (rows && item->starts_line)
            sky_json_push(rows, sky_json_uint(c->arena, index + 1));
        if (is_map) {
            sky_json_push(keys, sky_json_string(c->arena, key));
            item = item->next;
        }
        write_input(c, n, sky_item_pin(c->arena, type, index, key), item);
    }
}

static node write_expression(canvas *c, const sky_expr *expr, point at)
{
    const sky_expression_type *type = type_of_expression(c, expr);
    const char *id = sky_arena_printf(c->arena, "%s/e%zu", c->statement, c->expression_count++);
    node n = start_node(c, id, type->name, expr, at);
    sky_add_pin(c->arena, n.outputs, sky_str_of("value"), "data");
    if (type->kind == SKY_EXPR_NONE) {
        sky_json_add(n.props, "code", sky_write_code(c->w, expr));
        return n;
    }
    if (expr->kind == SKY_EXPR_BINARY)
        add_text(c, n.props, "op", sky_infixes[expr->op].spelling);
    if (type->name_prop)
        add_prop(c, &n, type->name_prop, expr->name);
    if (expr->grouped)
        add_flag(c, &n, "grouped", true);
    if (type->left)
        write_input(c, &n, sky_str_of(type->left), expr->left);
    if (type->right)
        write_input(c, &n, sky_str_of(type->right), expr->right);
    if (expr->kind == SKY_EXPR_TEXT)
        write_text_parts(c, &n, type, expr);
    else if (type->items)
        write_items(c, &n, type, expr);
    return n;
}

/* `expr` is NULL for an input that is left empty. */
static void write_input(canvas *c, node *into, sky_str name, const sky_expr *expr)
{
    sky_json *pin = sky_add_pin(c->arena, into->inputs, name, "data");
    if (!expr || is_full(c))
        return;
    if (fits_on_pin(expr)) {
        sky_json_add(pin, "value", sky_write_code(c->w, expr));
        return;
    }
    node feeder = write_expression(c, expr, (point){into->at.x - COLUMN, into->next_y});
    into->next_y = bottom_of(&feeder);
    add_link(c, feeder.id, "value", into->id, name);
}

/* Statements */

static const sky_statement_type *type_of_statement(const sky_stmt *stmt)
{
    if (stmt->kind == SKY_STMT_TEST)
        return sky_statement_type_named(stmt->name);
    if (stmt->kind == SKY_STMT_RANGE && !stmt->local)
        return sky_statement_type_named(sky_str_of("repeat"));
    const sky_statement_type *type = sky_statement_types;
    while (type->kind != stmt->kind || type->command != stmt->command)
        type++;
    return type;
}

/* The expression for one of the type's inputs, or NULL. */
static const sky_expr *input_of(const sky_stmt *stmt, const sky_statement_type *type, size_t index)
{
    sky_slot slot = type->inputs[index].slot;
    if (slot == SKY_IN_VALUE)
        return stmt->compound ? stmt->value->right : stmt->value;
    if (slot != SKY_IN_OPERANDS)
        return slot == SKY_IN_LIMIT ? stmt->limit : slot == SKY_IN_STEP ? stmt->step : NULL;
    const sky_expr *operand = stmt->value->items;
    for (index += stmt->command == SKY_EMIT; index > 0; index--)
        operand = operand->next;
    return operand && !sky_is_absent_payload(stmt, operand) ? operand : NULL;
}

static int input_columns(const sky_stmt *stmt, const sky_statement_type *type)
{
    int most = 0;
    for (size_t i = 0; type->inputs[i].name; i++) {
        int columns = columns_of(input_of(stmt, type, i));
        most = SKY_MAX(most, columns);
    }
    for (const sky_stmt *arm = stmt; arm && arm->kind == SKY_STMT_IF; arm = arm->otherwise) {
        int columns = columns_of(arm->value);
        most = SKY_MAX(most, columns);
    }
    return most;
}

static void write_props(canvas *c, const node *n, const sky_stmt *stmt, const sky_statement_type *type)
{
    if (stmt->kind == SKY_STMT_LET) {
        add_prop(c, n, "name", stmt->local->name);
        sky_write_type(c->w, n->props, "type", stmt->local->annotation);
        add_flag(c, n, "const", stmt->local->constant);
    } else if (stmt->local) {
        add_prop(c, n, "var", stmt->local->name);
        if (stmt->local->next)
            add_prop(c, n, "var2", stmt->local->next->name);
        add_flag(c, n, "range", stmt->kind == SKY_STMT_RANGE);
        add_flag(c, n, "inclusive", stmt->inclusive);
    } else if (stmt->kind == SKY_STMT_ASSIGN) {
        sky_json_add(n->props, "target", sky_write_code(c->w, stmt->target));
        const char *op = stmt->compound ? sky_infixes[stmt->value->op].spelling : "";
        add_text(c, n->props, "op", sky_arena_printf(c->arena, "%s=", op));
    } else if (stmt->kind == SKY_STMT_GO_TO) {
        add_prop(c, n, "state", stmt->name);
    } else if (stmt->command == SKY_EMIT) {
        add_prop(c, n, "event", stmt->value->items->name);
    } else if (type->mode) {
        add_text(c, n->props, "mode", type->mode);
    }
}

static void write_inputs(canvas *c, node *n, const sky_stmt *stmt, const sky_statement_type *type)
{
    for (size_t i = 0; type->inputs[i].name; i++) {
        sky_expr message = {.kind = SKY_EXPR_STRING, .name = stmt->text};
        bool is_message = type->inputs[i].slot == SKY_IN_TEXT && stmt->text.data;
        write_input(c, n, sky_str_of(type->inputs[i].name), is_message ? &message : input_of(stmt, type, i));
    }
}

/* The comments of the first arm are the node's own, and those of the others are in `arms`. */
static void write_arms(canvas *c, node *n, const sky_stmt *stmt)
{
    sky_json *arms = sky_json_array(c->arena);
    size_t branches = 0;
    bool has_else = false, has_remarks = false;
    for (const sky_stmt *arm = stmt; arm; arm = arm->otherwise) {
        has_else = !arm->value;
        if (arm->value)
            write_input(c, n, sky_str_of(branches == 0 ? "if" : sky_elif_pin(c->arena, branches)),
                        arm->value);
        branches += !has_else;
        if (arm != stmt) {
            sky_json *remarks = sky_json_push(arms, sky_json_object(c->arena));
            sky_write_remarks(c->w, remarks, &arm->remarks);
            has_remarks |= sky_json_first(remarks) != NULL;
        }
    }
    sky_json_add(n->props, "branches", sky_json_uint(c->arena, branches));
    add_flag(c, n, "else", has_else);
    if (has_remarks)
        sky_json_add(n->json, "arms", arms);
}

/* These two return the corner of all that they have placed. */
static point write_chain(canvas *c, const sky_stmt *first, const char *from, const char *out,
                         const char *prefix, point at);

static point write_blocks(canvas *c, const node *n, const sky_stmt *stmt)
{
    point corner = {n->at.x + COLUMN, n->at.y + HEAD};
    size_t index = 0;
    for (const sky_stmt *arm = stmt; arm && sky_opens_block(stmt); arm = arm->otherwise, index++) {
        const char *out = stmt->kind != SKY_STMT_IF ? "body"
                          : index == 0              ? "then"
                          : arm->value              ? sky_elif_pin(c->arena, index)
                                                    : "else";
        const char *prefix = index > 0 && arm->value ? sky_arena_printf(c->arena, "%s.elif%zu", n->id, index)
                                                     : sky_arena_printf(c->arena, "%s.%s", n->id, out);
        sky_add_pin(c->arena, n->outputs, sky_str_of(out), "exec");
        point end = write_chain(c, arm->body, n->id, out, prefix, (point){n->at.x + COLUMN, corner.y});
        corner = (point){SKY_MAX(corner.x, end.x), end.y};
    }
    return corner;
}

static point write_chain(canvas *c, const sky_stmt *first, const char *from, const char *out,
                         const char *prefix, point at)
{
    point corner = at;
    size_t index = 0;
    for (const sky_stmt *stmt = first; stmt && !is_full(c); stmt = stmt->next) {
        const sky_statement_type *type = type_of_statement(stmt);
        c->statement = sky_arena_printf(c->arena, "%s/s%zu", prefix, index++);
        c->expression_count = 0;
        node n = start_node(c, c->statement, type->name, stmt,
                            (point){corner.x + COLUMN * input_columns(stmt, type), at.y});
        n.next_y += HEAD; /* clear of the link from the statement before */
        sky_json_add(n.json, "line", sky_json_uint(c->arena, stmt->place.line));
        sky_write_remarks(c->w, n.json, &stmt->remarks);
        sky_add_pin(c->arena, n.inputs, sky_str_of("in"), "exec");
        add_link(c, from, out, n.id, sky_str_of("in"));
        write_props(c, &n, stmt, type);
        write_inputs(c, &n, stmt, type);
        if (stmt->kind == SKY_STMT_IF)
            write_arms(c, &n, stmt);

        point end = write_blocks(c, &n, stmt);
        sky_add_pin(c->arena, n.outputs, sky_str_of("next"), "exec");
        int bottom = bottom_of(&n);
        corner = (point){end.x, SKY_MAX(corner.y, SKY_MAX(end.y, bottom))};
        from = n.id;
        out = "next";
    }
    return corner;
}

void sky_write_nodes(sky_graph_writer *w, sky_json *body, const char *id, const sky_declaration *declaration)
{
    canvas c = {w, w->arena};
    const char *entry_id = sky_arena_printf(w->arena, "%s/entry", id);
    add_text(&c, body, "entry", entry_id);
    c.nodes = sky_json_add(body, "nodes", sky_json_array(w->arena));
    c.links = sky_json_add(body, "links", sky_json_array(w->arena));
    node entry = start_node(&c, entry_id, "entry", declaration, (point){0, 0});
    sky_add_pin(w->arena, entry.outputs, sky_str_of("then"), "exec");
    write_chain(&c, declaration->body, entry_id, "then", id, (point){COLUMN, 0});
}
