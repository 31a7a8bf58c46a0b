#include "wander/vocabulary.h"

enum {
    DECLARATION = SKY_STARTS_DECLARATION,
    STATEMENT = SKY_STARTS_STATEMENT,
    EXPRESSION = SKY_IN_EXPRESSION,
    CLAUSE = SKY_IN_CLAUSE,
};

#define IF_FORM "if CONDITION then ... elif CONDITION then ... else ... end"
#define TOWARD_FORM "move ENTITY toward POINT at SPEED"

const sky_keyword sky_keywords[] = {
    {"after", STATEMENT, "after SECONDS ... end",
     "Runs its body once, when it has been reached for that long."},
    {"and", EXPRESSION, "A and B", "True when both are. B is skipped when A is false."},
    {"as", CLAUSE, "use \"PATH\" as NAME", "Names a module.", .contextual = true},
    {"at", CLAUSE, "look ENTITY at POINT", "Gives look its point, and move toward its speed."},
    {"behavior", DECLARATION, "behavior NAME ... end", "A group of vars, fns, handlers, states and tests."},
    {"break", STATEMENT, "break", "Leaves the innermost loop."},
    {"by", CLAUSE, "move ENTITY by OFFSET", "Gives move its offset, and rotate its degrees."},
    {"click", STATEMENT, "click ENTITY", "In a test, clicks the entity in the next tick.",
     .contextual = true},
    {"const", DECLARATION | STATEMENT, "const NAME = VALUE", "A name whose value cannot change."},
    {"continue", STATEMENT, "continue", "Starts the next round of the innermost loop."},
    {"destroy", STATEMENT, "destroy ENTITY", "Removes an entity and its descendants when the tick ends."},
    {"do", CLAUSE, "while CONDITION do ... end", "Starts the body of a while or a for. It is optional."},
    {"elif", CLAUSE, IF_FORM, "A further branch of an if."},
    {"else", CLAUSE, IF_FORM, "The branch that runs when no condition is true."},
    {"emit", STATEMENT, "emit \"NAME\" [with PAYLOAD] [to ENTITY]",
     "Sends an event that arrives in the next tick. Without to, every entity gets it."},
    {"end", CLAUSE, "end", "Closes a block or a declaration."},
    {"every", STATEMENT, "every SECONDS ... end",
     "Runs its body once in each such time that it is reached for."},
    {"expect", STATEMENT, "expect CONDITION [\"MESSAGE\"]",
     "In a test, records a failure when the condition is false."},
    {"false", EXPRESSION, "false", "The bool that counts as 0."},
    {"fn", DECLARATION, "fn NAME(PARAMETER, ...) [-> TYPE] ... end", "A function. It cannot wait."},
    {"for", STATEMENT, "for NAME in LOW..HIGH [step N] ... end",
     "Counts up to HIGH, and with ..= includes it. for X in C walks a list, a map or a string."},
    {"frames", CLAUSE, "wait COUNT frames", "Makes a wait count ticks.", .contextual = true},
    {"go", STATEMENT, "go to STATE", "Ends this run, and changes the behavior's state at once."},
    {"goto", STATEMENT, "goto STATE", "The same as go to.", .same_as = "go"},
    {"hold", STATEMENT, "hold \"KEY\"", "In a test, keeps a key down until release.", .contextual = true},
    {"if", STATEMENT, IF_FORM, "Runs the first branch whose condition is true."},
    {"in", EXPRESSION | CLAUSE, "A in B", "Whether a list has an item, a map a key, or a string some text."},
    {"intent", DECLARATION, "intent \"TEXT\"", "What the behavior is for, in plain words."},
    {"is", EXPRESSION, "A is B", "The same as ==, and with not as !=.", .contextual = true, .same_as = "=="},
    {"let", STATEMENT, "let NAME = VALUE", "Declares a local for the rest of the block."},
    {"log", STATEMENT, "log VALUE", "Records the printed value, with its entity and line."},
    {"look", STATEMENT, "look ENTITY at POINT", "Turns an entity so that its -Z faces a point."},
    {"move", STATEMENT, TOWARD_FORM,
     "Moves at most SPEED * dt meters, never past the point. move ENTITY by OFFSET adds to its position."},
    {"none", EXPRESSION, "none", "No value: what an unset var or a missing key reads as."},
    {"not", EXPRESSION, "not A", "True when A is none, false, 0, empty or a destroyed entity."},
    {"nothing", EXPRESSION, "nothing", "The same as none.", .contextual = true, .same_as = "none"},
    {"on", DECLARATION, "on TRIGGER ... end", "A handler: code that runs when something happens."},
    {"or", EXPRESSION, "A or B", "True when either is. It gives a bool, never A or B."},
    {"param", DECLARATION, "param NAME = CONSTANT [in LOW..HIGH] [\"DOC\"]",
     "A var that is meant for tuning. The range is not enforced."},
    {"pi", EXPRESSION, "pi", "Half a turn in radians: 3.14159."},
    {"press", STATEMENT, "press \"KEY\"", "In a test, presses a key for the next tick.", .contextual = true},
    {"print", STATEMENT, "print VALUE", "The same as log.", .same_as = "log"},
    {"release", STATEMENT, "release \"KEY\"", "In a test, lets go of a held key.", .contextual = true},
    {"repeat", STATEMENT, "repeat COUNT times ... end", "Runs its body that many times."},
    {"return", STATEMENT, "return [VALUE]", "Leaves a fn with a result, or ends a handler's run."},
    {"rotate", STATEMENT, "rotate ENTITY by (PITCH, YAW, ROLL)", "Adds degrees to an entity's rotation."},
    {"seconds", CLAUSE, "wait TIME seconds", "The unit of a wait or a timer. It is optional.",
     .contextual = true},
    {"set", STATEMENT, "set TARGET to VALUE", "The same as TARGET = VALUE.", .same_as = "="},
    {"state", DECLARATION, "state NAME ... end",
     "Handlers that apply only in this state. A behavior starts in its first."},
    {"step", CLAUSE, "for NAME in LOW..HIGH step N ... end", "What a range counts by: 1 unless given.",
     .contextual = true},
    {"stop", STATEMENT, "stop", "Ends the handler's run, from inside a fn too."},
    {"test", DECLARATION, "test \"NAME\" ... end",
     "Code that checks the behavior in a sandbox, and never runs in the game."},
    {"then", CLAUSE, IF_FORM, "Ends the condition of an if. It is optional."},
    {"times", CLAUSE, "repeat COUNT times ... end", "Ends the count of a repeat."},
    {"to", CLAUSE, "emit \"NAME\" to ENTITY", "Gives emit its receiver, and go its state."},
    {"toward", CLAUSE, TOWARD_FORM, "Gives move a point to approach."},
    {"towards", CLAUSE, TOWARD_FORM, "The same as toward.", .contextual = true, .same_as = "toward"},
    {"true", EXPRESSION, "true", "The bool that counts as 1."},
    {"until", CLAUSE, "wait until CONDITION",
     "Makes a wait last until the condition is true, tested each tick."},
    {"use", DECLARATION, "use \"PATH\" [as NAME]",
     "Loads a module of fns and consts. The path starts at the project's folder."},
    {"var", DECLARATION, "var NAME = VALUE",
     "A variable of the entity, shared by its scripts. A value that the entity already has wins."},
    {"wait", STATEMENT, "wait SECONDS | wait COUNT frames | wait until CONDITION",
     "Puts this run aside, with its locals, while the game goes on."},
    {"while", STATEMENT, "while CONDITION do ... end", "Runs its body for as long as the condition is true."},
    {"with", CLAUSE, "on event \"NAME\" with PAYLOAD",
     "Gives emit a payload, and a handler the name for it."},
    {0},
};

const sky_trigger_word sky_trigger_words[] = {
    {"start", SKY_ON_START, SKY_NO_ARGUMENT,
     "Once, after the vars have their values and before the first state."},
    {"tick", SKY_ON_TICK, SKY_NO_ARGUMENT, "In every tick, 60 times a second, unless it is still waiting."},
    {"update", SKY_ON_TICK, SKY_NO_ARGUMENT, "The same as on tick.", .same_as = "tick"},
    {"frame", SKY_ON_FRAME, SKY_NO_ARGUMENT,
     "For each frame that is shown. It may change only the picture, and only for that frame."},
    {"key", SKY_ON_KEY, SKY_NAME_ARGUMENT, "When the key is pressed."},
    {"action", SKY_ON_ACTION, SKY_NAME_ARGUMENT, "When an input action is pressed."},
    {"click", SKY_ON_CLICK, SKY_NO_ARGUMENT, "When this entity is clicked."},
    {"collide", SKY_ON_COLLIDE, SKY_FILTER_ARGUMENT,
     "When this entity begins to touch another, which is other."},
    {"trigger_enter", SKY_ON_TRIGGER_ENTER, SKY_FILTER_ARGUMENT,
     "When an entity enters a trigger volume. Both hear of it."},
    {"trigger_exit", SKY_ON_TRIGGER_EXIT, SKY_FILTER_ARGUMENT,
     "When an entity leaves a trigger volume. Both hear of it."},
    {"enter", SKY_ON_ENTER, SKY_NO_ARGUMENT, "In a state: when the behavior enters it."},
    {"exit", SKY_ON_EXIT, SKY_NO_ARGUMENT, "In a state: when the behavior leaves it."},
    {"event", SKY_ON_EVENT, SKY_NAME_ARGUMENT,
     "For each such event. The payload is data, or the name after with; the sender is other.", ""},
    {"anim", SKY_ON_EVENT, SKY_NAME_ARGUMENT, "For a marker in an animation: the event \"anim:name\".",
     "anim:"},
    {"ui", SKY_ON_EVENT, SKY_NAME_ARGUMENT, "For a widget that was used: the event \"ui:name\".", "ui:"},
    {"dialogue", SKY_ON_EVENT, SKY_NAME_ARGUMENT, "For a command in a dialogue: the event \"dialogue:name\".",
     "dialogue:"},
    {"pause", SKY_ON_EVENT, SKY_NO_ARGUMENT, "When the game is paused.", "pause"},
    {"resume", SKY_ON_EVENT, SKY_NO_ARGUMENT, "When the game goes on after a pause.", "resume"},
    {"saved", SKY_ON_EVENT, SKY_NO_ARGUMENT, "After the game was saved.", "saved"},
    {"loaded", SKY_ON_EVENT, SKY_NO_ARGUMENT, "After a saved game was loaded.", "loaded"},
    {"scene_loaded", SKY_ON_EVENT, SKY_NO_ARGUMENT, "After a scene was loaded.", "scene_loaded"},
    {"scene_unloading", SKY_ON_EVENT, SKY_NO_ARGUMENT, "Before a scene is unloaded.", "scene_unloading"},
    {"collide_end", SKY_ON_EVENT, SKY_NO_ARGUMENT, "When this entity stops touching another.", "collide_end"},
    {"impact", SKY_ON_EVENT, SKY_NO_ARGUMENT, "When this entity is hit hard.", "impact"},
    {0},
};

const sky_named_value sky_named_values[] = {
    {"self", SKY_CONTEXT_SELF, SKY_ENTITY, "The entity that the script is on."},
    {"other", SKY_CONTEXT_OTHER, SKY_ENTITY | SKY_NONE,
     "The sender of the event, or the other party of the contact."},
    {"dt", SKY_CONTEXT_DT, SKY_NUMBER, "The length of this tick in seconds, on the entity's clock."},
    {"time", SKY_CONTEXT_TIME, SKY_NUMBER,
     "The seconds of game time, which a pause stops and the time scale stretches."},
    {"frame", SKY_CONTEXT_FRAME, SKY_NUMBER, "The ticks finished."},
    {"state", SKY_CONTEXT_STATE, SKY_STRING | SKY_NONE, "The name of the behavior's state."},
    {"state_time", SKY_CONTEXT_STATE_TIME, SKY_NUMBER, "The seconds spent in that state."},
    {"impact", SKY_CONTEXT_IMPACT, SKY_NUMBER, "In on collide, the speed at which the two met.",
     .contextual = true},
    {"contact_point", SKY_CONTEXT_CONTACT_POINT, SKY_VECTOR | SKY_NONE, "In on collide, where the two touch.",
     .contextual = true},
    {"contact_normal", SKY_CONTEXT_CONTACT_NORMAL, SKY_VECTOR | SKY_NONE,
     "In on collide, the direction from the contact toward self.", .contextual = true},
    {"hit_point", SKY_CONTEXT_HIT_POINT, SKY_VECTOR | SKY_NONE, "Where this run's latest raycast hit.",
     .contextual = true},
    {"hit_normal", SKY_CONTEXT_HIT_NORMAL, SKY_VECTOR | SKY_NONE, "The way the surface faces there.",
     .contextual = true},
    {"hit_distance", SKY_CONTEXT_HIT_DISTANCE, SKY_NUMBER | SKY_NONE, "How far along the ray that is.",
     .contextual = true},
    {0},
};

const sky_type_name sky_type_names[] = {
    {"number", SKY_NUMBER, "A 64-bit float."},
    {"num", SKY_NUMBER, "The same as number.", "number"},
    {"float", SKY_NUMBER, "The same as number.", "number"},
    {"int", SKY_NUMBER, "The same as number: it need not be whole.", "number"},
    {"bool", SKY_BOOL, "true or false."},
    {"boolean", SKY_BOOL, "The same as bool.", "bool"},
    {"string", SKY_STRING, "Text that cannot change, indexed by code point."},
    {"str", SKY_STRING, "The same as string.", "string"},
    {"text", SKY_STRING, "The same as string.", "string"},
    {"vec", SKY_VECTOR, "Three 32-bit floats: .x, .y and .z."},
    {"vector", SKY_VECTOR, "The same as vec.", "vec"},
    {"vec3", SKY_VECTOR, "The same as vec.", "vec"},
    {"color", SKY_COLOR, "Four 32-bit floats: .r, .g, .b and .a."},
    {"entity", SKY_ENTITY, "A reference to an entity of the scene."},
    {"list", SKY_LIST, "Values in order, counted from 0."},
    {"map", SKY_MAP, "Values under string keys, in the order they were added."},
    {"none", SKY_NONE, "No value. A final ? adds it to a type."},
    {"any", SKY_ANY, "Every value."},
    {"point", SKY_POINT, "A vector, or an entity that stands for its world position."},
    {0},
};

static int compare_keyword(const void *name, const void *keyword)
{
    return sky_str_compare(*(const sky_str *)name, sky_str_of(((const sky_keyword *)keyword)->name));
}

const sky_keyword *sky_keyword_find(sky_str name)
{
    return bsearch(&name, sky_keywords, SKY_COUNT(sky_keywords) - 1, sizeof *sky_keywords, compare_keyword);
}

/* Every table's rows begin with their name. */
static const void *find_row(const void *table, size_t row_size, sky_str name)
{
    for (const char *row = table;; row += row_size) {
        const char *row_name;
        memcpy(&row_name, row, sizeof row_name);
        if (!row_name)
            return NULL;
        if (name.size && name.data[0] == row_name[0] && sky_str_is(name, row_name))
            return row;
    }
}

const sky_trigger_word *sky_trigger_word_find(sky_str name)
{
    return find_row(sky_trigger_words, sizeof *sky_trigger_words, name);
}

const sky_named_value *sky_named_value_find(sky_str name)
{
    return find_row(sky_named_values, sizeof *sky_named_values, name);
}

const sky_type_name *sky_type_name_find(sky_str name)
{
    return find_row(sky_type_names, sizeof *sky_type_names, name);
}

sky_str sky_usual_trigger_word(sky_str word)
{
    const sky_trigger_word *trigger = sky_trigger_word_find(word);
    return trigger && trigger->same_as ? sky_str_of(trigger->same_as) : word;
}

bool sky_is_reserved_word(sky_str word)
{
    const sky_keyword *keyword = sky_keyword_find(word);
    if (keyword)
        return !keyword->contextual;
    const sky_named_value *value = sky_named_value_find(word);
    return value && !value->contextual;
}

void sky_trigger_signature(sky_buf *out, const sky_trigger_word *trigger)
{
    static const char *const arguments[] = {
        [SKY_NO_ARGUMENT] = "",
        [SKY_NAME_ARGUMENT] = " \"name\"",
        [SKY_FILTER_ARGUMENT] = " [\"name or tag\"]",
    };
    sky_buf_printf(out, "on %s%s", trigger->name, arguments[trigger->argument]);
}
