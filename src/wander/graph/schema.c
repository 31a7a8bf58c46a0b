#include "wander/graph/schema.h"

#define OPERAND(name) \
    { \
        name, SKY_IN_OPERANDS \
    }

// clang-format off
const sky_statement_type sky_statement_types[] = {
    {"let", SKY_STMT_LET, {{"value"}}, "Declares a local.", "{\"name\":\"\",\"type\":\"\",\"const\":false}"},
    {"set", SKY_STMT_ASSIGN, {{"value"}}, "Assigns to a local, a var or a property.",
     "{\"target\":\"\",\"op\":\"=\"}"},
    {"call", SKY_STMT_CALL, {{"call"}}, "Runs a call, and drops its result."},
    {"if", SKY_STMT_IF, {{0}}, "Runs the first branch whose condition is true.",
     "{\"branches\":1,\"else\":false}"},
    {"while", SKY_STMT_WHILE, {{"condition"}}, "Runs its body for as long as the condition is true."},
    {"for", SKY_STMT_EACH, {{"items"}}, "Walks a list, a map or a string.", "{\"var\":\"\",\"range\":false}"},
    {"for", SKY_STMT_RANGE, {{"from"}, {"to", SKY_IN_LIMIT}, {"step", SKY_IN_STEP, true}},
     "Counts through a range.", "{\"var\":\"\",\"range\":true,\"inclusive\":false}"},
    {"repeat", SKY_STMT_RANGE, {{"times", SKY_IN_LIMIT}}, "Runs its body a number of times."},
    {"every", SKY_STMT_EVERY, {{"seconds"}}, "Runs its body once in each such time."},
    {"after", SKY_STMT_AFTER, {{"seconds"}}, "Runs its body once, after this time."},
    {"wait", SKY_STMT_WAIT_SECONDS, {{"amount"}}, "Waits for a time.", .mode = "seconds"},
    {"wait", SKY_STMT_WAIT_FRAMES, {{"amount"}}, "Waits for a number of ticks.", .mode = "frames"},
    {"wait", SKY_STMT_WAIT_UNTIL, {{"condition"}}, "Waits until the condition is true.", .mode = "until"},
    {"break", SKY_STMT_BREAK, {{0}}, "Leaves the innermost loop."},
    {"continue", SKY_STMT_CONTINUE, {{0}}, "Starts the next round of the innermost loop."},
    {"stop", SKY_STMT_STOP, {{0}}, "Ends the handler's run."},
    {"return", SKY_STMT_RETURN, {{"value", .optional = true}}, "Leaves a fn, or ends a handler's run."},
    {"go_to", SKY_STMT_GO_TO, {{0}}, "Changes the behavior's state.", "{\"state\":\"\"}"},
    {"move", SKY_STMT_COMMAND, {OPERAND("entity"), OPERAND("offset")}, "Adds to an entity's position.",
     .command = SKY_MOVE_BY},
    {"move_toward", SKY_STMT_COMMAND, {OPERAND("entity"), OPERAND("destination"), OPERAND("speed")},
     "Moves an entity toward a point.", .command = SKY_MOVE_TOWARD},
    {"rotate", SKY_STMT_COMMAND, {OPERAND("entity"), OPERAND("degrees")}, "Adds to an entity's rotation.",
     .command = SKY_ROTATE},
    {"look", SKY_STMT_COMMAND, {OPERAND("entity"), OPERAND("point")}, "Turns an entity to face a point.",
     .command = SKY_LOOK},
    {"emit", SKY_STMT_COMMAND, {{"payload", SKY_IN_OPERANDS, true}, {"receiver", SKY_IN_OPERANDS, true}},
     "Sends an event.", "{\"event\":\"\"}", SKY_EMIT},
    {"destroy", SKY_STMT_COMMAND, {OPERAND("entity")}, "Removes an entity when the tick ends.",
     .command = SKY_DESTROY},
    {"log", SKY_STMT_COMMAND, {OPERAND("value")}, "Records a value.", .command = SKY_LOG},
    {"expect", SKY_STMT_TEST, {{"condition"}, {"message", SKY_IN_TEXT, true}},
     "In a test, fails when the condition is false."},
    {"press", SKY_STMT_TEST, {{"key"}}, "In a test, presses a key for the next tick."},
    {"hold", SKY_STMT_TEST, {{"key"}}, "In a test, keeps a key down."},
    {"release", SKY_STMT_TEST, {{"key"}}, "In a test, lets go of a key."},
    {"click", SKY_STMT_TEST, {{"entity"}}, "In a test, clicks an entity."},
    {0},
};

const sky_expression_type sky_expression_types[] = {
    {"value", SKY_EXPR_NONE, .doc = "Any expression, as text.", "{\"code\":\"\"}"},
    {"op", SKY_EXPR_BINARY, "a", "b", .doc = "An operator between two values.", "{\"op\":\"+\"}"},
    {"not", SKY_EXPR_NOT, "value", .doc = "True when the value is false."},
    {"neg", SKY_EXPR_NEGATE, "value", .doc = "The value with its sign turned."},
    {"member", SKY_EXPR_MEMBER, "object", NULL, NULL, "name", "A property, a part or a key of a value.",
     "{\"name\":\"\"}"},
    {"index", SKY_EXPR_INDEX, "object", "index", .doc = "An item of a list, a map or a string."},
    {"call", SKY_EXPR_CALL, NULL, NULL, "arg", "function", "The result of a fn or a builtin.",
     "{\"function\":\"\"}"},
    {"method", SKY_EXPR_METHOD, "object", NULL, "arg", "method", "The result of a method, or of a module's fn.",
     "{\"method\":\"\"}"},
    {"list", SKY_EXPR_LIST, .items = "item", .doc = "A list."},
    {"map", SKY_EXPR_MAP, .items = "key:", .doc = "A map.", "{\"keys\":[]}"},
    {"vector", SKY_EXPR_TUPLE, .items = "xyzw", .doc = "A vector, or with w a color."},
    {"text", SKY_EXPR_TEXT, .items = "part", .doc = "A string with values between its fixed parts.",
     "{\"parts\":[\"\",\"\"]}"},
    {0},
};
// clang-format on

enum {
    OF_FILE = 1 << SKY_DECLARE_FILE,
    OF_BEHAVIOR = 1 << SKY_DECLARE_BEHAVIOR,
    OF_STATE = 1 << SKY_DECLARE_STATE,
};

const sky_section sky_sections[] = {
    {"uses", SKY_DECLARE_USE, OF_FILE},
    {"intents", SKY_DECLARE_INTENT, OF_BEHAVIOR},
    {"consts", SKY_DECLARE_CONST, OF_FILE | OF_BEHAVIOR},
    {"vars", SKY_DECLARE_VAR, OF_BEHAVIOR},
    {"functions", SKY_DECLARE_FN, OF_FILE | OF_BEHAVIOR, "function"},
    {"handlers", SKY_DECLARE_HANDLER, OF_BEHAVIOR | OF_STATE, "handler"},
    {"states", SKY_DECLARE_STATE, OF_BEHAVIOR},
    {"behaviors", SKY_DECLARE_BEHAVIOR, OF_FILE},
    {"tests", SKY_DECLARE_TEST, OF_FILE | OF_BEHAVIOR, "test"},
};

const sky_statement_type *sky_statement_type_named(sky_str name)
{
    const sky_statement_type *type = sky_statement_types;
    while (type->name && !sky_str_is(name, type->name))
        type++;
    return type->name ? type : NULL;
}

const sky_expression_type *sky_expression_type_named(sky_str name)
{
    const sky_expression_type *type = sky_expression_types;
    while (type->name && !sky_str_is(name, type->name))
        type++;
    return type->name ? type : NULL;
}

sky_str sky_item_pin(sky_arena *arena, const sky_expression_type *type, size_t index, sky_str key)
{
    size_t size = strlen(type->items);
    if (type->kind == SKY_EXPR_TUPLE)
        return index < size ? (sky_str){&type->items[index], 1} : sky_str_of("");
    if (type->kind != SKY_EXPR_MAP)
        return sky_str_of(sky_arena_printf(arena, "%s%zu", type->items, index + 1));

    char *name = sky_arena_alloc(arena, size + key.size); /* a key may hold a NUL */
    if (!name)
        return sky_str_of("");
    memcpy(name, type->items, size);
    memcpy(name + size, key.data, key.size);
    return (sky_str){name, size + key.size};
}

const char *sky_elif_pin(sky_arena *arena, size_t arm)
{
    return sky_arena_printf(arena, "elif %zu", arm);
}

sky_json *sky_add_pin(sky_arena *arena, sky_json *pins, sky_str name, const char *kind)
{
    sky_json *pin = sky_json_push(pins, sky_json_object(arena));
    sky_json_add(pin, "name", sky_json_string(arena, name));
    sky_json_add(pin, "kind", sky_json_text(arena, kind));
    return pin;
}
