/* The bytecode as text. */
#include "base/number.h"
#include "base/utf8.h"
#include "value/print.h"
#include "wander/program.h"

enum { CONSTANT_WIDTH = 60 };

#define NAME(name) #name,
static const char *const names[] = {SKY_OPCODES(NAME)};
#undef NAME

/* What each instruction shows. A lower-case letter from a to d is that register, a capital letter is one of
 * the cases of `put_operand`, and all else stands for itself. */
static const char *form_of(const sky_instruction *in)
{
    static const char *const forms[SKY_COUNT(names)] = {
        [SKY_OP_COPY] = "a = b",
        [SKY_OP_TAKE] = "a = b",
        [SKY_OP_NUMBER] = "a = K",
        [SKY_OP_CONSTANT] = "a = C",
        [SKY_OP_CLEAR] = "a (N)",
        [SKY_OP_LOAD_VAR] = "a = V",
        [SKY_OP_STORE_VAR] = "V = a",
        [SKY_OP_SELF] = "a",
        [SKY_OP_DT] = "a",
        [SKY_OP_CONTEXT] = "a = X",
        [SKY_OP_NEGATE] = "a = b",
        [SKY_OP_MULTIPLY_ADD] = "a = b, c, d",
        [SKY_OP_MULTIPLY_K_ADD] = "a = b, K, c",
        [SKY_OP_BLEND] = "a = b, K",
        [SKY_OP_BUMP_VAR] = "V += K",
        [SKY_OP_VECTOR] = "a = (b, c, d)",
        [SKY_OP_VECTOR_1] = "a = (T)",
        [SKY_OP_COLOR] = "a = b (4)",
        [SKY_OP_LIST] = "a = [R]",
        [SKY_OP_MAP] = "a = {R}",
        [SKY_OP_TEXT] = "a = R",
        [SKY_OP_MEMBER] = "a = b.M",
        [SKY_OP_PROPERTY] = "a = .M",
        [SKY_OP_FIELD] = "a = b.M",
        [SKY_OP_INDEX] = "a = b[c]",
        [SKY_OP_STORE_PATH] = "P = a",
        [SKY_OP_MUTATE] = "a = P(R)",
        [SKY_OP_PUSH] = "P(a)",
        [SKY_OP_BUILTIN] = "a = B(R)",
        [SKY_OP_BUILTIN_3] = "a = B(R)",
        [SKY_OP_JUMP] = "J",
        [SKY_OP_TEST] = "a W J",
        [SKY_OP_CHARGE] = "A",
        [SKY_OP_WAIT] = "U",
        [SKY_OP_CALL] = "a = F",
        [SKY_OP_RETURN] = "a",
        [SKY_OP_END] = "",
        [SKY_OP_GO_TO] = "S",
    };
    if (forms[in->op])
        return forms[in->op];
    if (in->op <= SKY_OP_MODULO_K)
        return in->op <= SKY_OP_MODULO ? "a = b, c" : "a = b, K";
    if (in->op <= SKY_OP_CROSS)
        return in->site->count == 1 ? "a = B(b)" : "a = B(b, c)";
    if (in->op <= SKY_OP_EQUAL_K)
        return in->op <= SKY_OP_IN ? "a, d W J" : "a, K W J";
    return "a J";
}

typedef struct listing {
    sky_buf *out;
    const sky_program *program;
    const sky_instruction *in;
} listing;

static void put_register(const listing *l, uint32_t offset)
{
    sky_buf_printf(l->out, "r%zu", offset / sizeof(sky_value));
}

static void put_name(const listing *l, const sky_string *name)
{
    sky_buf_append(l->out, sky_string_str(name));
}

/* No constant is an entity, so the printer needs no names. */
static void put_constant(const listing *l, sky_value constant)
{
    sky_buf text = {0};
    sky_value_print(&(sky_printer){&text, CONSTANT_WIDTH}, constant);
    sky_str shown = sky_utf8_truncate(sky_buf_str(&text), CONSTANT_WIDTH);
    for (size_t i = 0; constant.kind != SKY_STRING && i < shown.size; i++)
        sky_buf_put(l->out, (char)(sky_is_space(shown.data[i]) ? ' ' : shown.data[i]));
    if (constant.kind == SKY_STRING)
        sky_json_write_string(l->out, shown);
    sky_buf_puts(l->out, shown.size < text.size ? "..." : "");
    l->out->failed |= text.failed;
    sky_buf_free(&text);
}

static void put_registers(const listing *l)
{
    for (uint32_t i = 0; i < l->in->c; i++) {
        sky_buf_puts(l->out, i > 0 ? ", " : "");
        if (l->in->op == SKY_OP_MAP) {
            put_constant(l, sky_string_value(l->in->keys->names[i]));
            sky_buf_puts(l->out, ": ");
        }
        put_register(l, l->in->b + i * (uint32_t)sizeof(sky_value));
    }
}

static void put_path(const listing *l, const sky_path *path)
{
    if (path->from_var)
        put_name(l, l->program->var_names.items[path->root]);
    else
        put_register(l, path->root);
    for (const sky_path_step *step = path->steps; step < path->steps + path->step_count; step++) {
        sky_buf_put(l->out, step->member ? '.' : '[');
        if (step->member) {
            put_name(l, step->member->name);
        } else {
            put_register(l, step->index);
            sky_buf_put(l->out, ']');
        }
    }
    if (path->method)
        sky_buf_printf(l->out, ".%s", path->method->name);
}

static void put_vector(const listing *l)
{
    for (unsigned axis = 0, other = 0; axis < 3; axis++) {
        sky_buf_puts(l->out, axis > 0 ? ", " : "");
        if (axis == l->in->c)
            put_register(l, l->in->b);
        else
            put_constant(l, sky_number(l->in->others[other++]));
    }
}

static void put_member(const listing *l)
{
    put_name(l, l->in->member->name);
    if (l->in->op == SKY_OP_FIELD) {
        sky_buf_put(l->out, '.');
        put_name(l, l->in->member[1].name);
    }
}

static void put_wait(const listing *l)
{
    if (l->in->b != SKY_WAIT_RETEST)
        put_register(l, l->in->a);
    sky_buf_puts(l->out, l->in->b == SKY_WAIT_SECONDS  ? " seconds"
                         : l->in->b == SKY_WAIT_FRAMES ? " frames"
                                                       : "one tick");
}

static void put_state(const listing *l)
{
    SKY_EACH(member, sky_origin_of(l->program, l->in)->statement->body->behavior->members) {
        if (member->kind == SKY_DECLARE_STATE && member->index == l->in->amount)
            sky_buf_append(l->out, member->name);
    }
}

static void put_operand(const listing *l, char letter)
{
    static const char *const contexts[] = {"self",          "other",          "dt",         "time",
                                           "frame",         "state",          "state_time", "impact",
                                           "contact_point", "contact_normal", "hit_point",  "hit_normal",
                                           "hit_distance"};
    const sky_instruction *in = l->in;
    switch (letter) {
    case 'a':
    case 'b':
    case 'c':
    case 'd':
        put_register(l, (const sky_register[]){in->a, in->b, in->c, in->d}[letter - 'a']);
        break;
    case 'A':
    case 'N':
        sky_buf_printf(l->out, "%u", letter == 'A' ? in->amount : in->c);
        break;
    case 'B':
        sky_buf_puts(l->out, in->site->builtin->name);
        break;
    case 'C':
        put_constant(l, *in->constant);
        break;
    case 'F':
        sky_buf_append(l->out,
                       sky_origin_of(l->program, in->function->code)->statement->body->declaration->name);
        break;
    case 'J':
        sky_buf_printf(l->out, "-> %td", in + in->jump - l->program->code.items);
        break;
    case 'K':
        sky_buf_puts(l->out, sky_format_double(in->number).text);
        break;
    case 'M':
        put_member(l);
        break;
    case 'P':
        put_path(l, in->path);
        break;
    case 'R':
        put_registers(l);
        break;
    case 'S':
        put_state(l);
        break;
    case 'T':
        put_vector(l);
        break;
    case 'U':
        put_wait(l);
        break;
    case 'V':
        put_name(l, l->program->var_names.items[in->index]);
        break;
    case 'W':
        sky_buf_puts(l->out, in->flags & SKY_WHEN_TRUE ? "if so" : "if not");
        break;
    case 'X':
        sky_buf_puts(l->out, contexts[in->index]);
        break;
    default:
        sky_buf_put(l->out, letter);
    }
}

static void put_heading(sky_buf *out, const sky_body *body)
{
    const sky_declaration *owners[] = {body->file->name.data ? body->file : body->behavior, body->state};
    for (size_t i = 0; i < SKY_COUNT(owners); i++) {
        if (owners[i])
            sky_buf_printf(out, "%.*s: ", SKY_STR_ARG(owners[i]->name));
    }
    sky_arena arena = {0};
    sky_buf_printf(out, "%s\n", sky_title_of(&arena, body->declaration));
    out->failed |= arena.failed;
    sky_arena_free(&arena);
}

void sky_program_disassemble(const sky_program *program, sky_buf *out)
{
    const sky_origin *before = NULL;
    for (size_t i = 0; i < program->code.count; i++) {
        const listing l = {out, program, &program->code.items[i]};
        const sky_origin *origin = &program->origins.items[i];
        bool opens_body = !before || before->statement->body != origin->statement->body;
        sky_buf_puts(out, opens_body && before ? "\n" : "");
        if (opens_body)
            put_heading(out, origin->statement->body);
        if (opens_body || before->place.line != origin->place.line)
            sky_buf_printf(out, "  line %-5u", origin->place.line);
        else
            sky_buf_printf(out, "%12s", "");

        const char *form = form_of(l.in);
        sky_buf_printf(out, "%5zu  %-*s", i, *form ? 16 : 0, names[l.in->op]);
        while (*form)
            put_operand(&l, *form++);
        sky_buf_put(out, '\n');
        before = origin;
    }
}
