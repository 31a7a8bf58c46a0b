/* The tools as Python methods. */
#include "tools/params.h"
#include "tools/reference.h"

enum { LINE_WIDTH = 108, BODY_INDENT = 8, ARGUMENT_INDENT = 12, MAX_METHOD_PARAMS = 2 * SKY_MAX_TOOL_PARAMS };

static const char preamble[] =
    "\"\"\"A method for each tool. `make docs` writes this file from the engine's registry.\"\"\"\n"
    "# fmt: off\n"
    "# flake8: noqa: E501\n"
    "\n"
    "from abc import ABC, abstractmethod\n"
    "from collections.abc import Mapping, Sequence\n"
    "from typing import Any, Literal\n"
    "\n"
    "from .results import Result\n"
    "\n"
    "\n"
    "class Tools(ABC):\n"
    "    @abstractmethod\n"
    "    def _forward(self, tool: str, arguments: Mapping[str, Any]) -> Result:\n"
    "        \"\"\"Calls a tool with the locals of its method.\"\"\"\n";

typedef struct method {
    sky_param params[MAX_METHOD_PARAMS];
    const char *types[MAX_METHOD_PARAMS]; /* where the param's own would be too narrow */
    size_t count;
} method;

static void add_param(method *m, sky_param param, const char *type)
{
    assert(m->count < MAX_METHOD_PARAMS);
    m->types[m->count] = type;
    m->params[m->count++] = param;
}

/* Those that are required come first. */
static void list_params(method *m, const sky_tool *tool)
{
    sky_param_list params = sky_tool_params(tool);
    for (int required = 1; required >= 0; required--)
        for (size_t i = 0; i < params.count; i++)
            if (params.items[i]->required == required)
                add_param(m, *params.items[i], NULL);
    for (size_t i = 0; tool->fields && i < tool->fields->field_count; i++) {
        const sky_field *field = &tool->fields->fields[i];
        add_param(m, sky_field_param(field), field->type == SKY_FIELD_COLOR ? "str | Sequence[float]" : NULL);
    }
}

static void put_name(sky_buf *out, const char *name)
{
    static const char *const reserved[] = {
        "and",    "as",     "assert", "async",  "await",   "break",    "class", "continue", "def",
        "del",    "elif",   "else",   "except", "finally", "for",      "from",  "global",   "if",
        "import", "in",     "is",     "lambda", "locals",  "nonlocal", "not",   "or",       "pass",
        "raise",  "return", "self",   "try",    "while",   "with",     "yield"};
    sky_buf_puts(out, name);
    for (size_t i = 0; i < SKY_COUNT(reserved); i++)
        if (strcmp(name, reserved[i]) == 0)
            sky_buf_put(out, '_');
}

static void put_item_type(sky_buf *out, const sky_param *param)
{
    static const char *const names[] = {
        [SKY_ARG_STRING] = "str",
        [SKY_ARG_INTEGER] = "int",
        [SKY_ARG_NUMBER] = "float",
        [SKY_ARG_BOOL] = "bool",
        [SKY_ARG_VEC3] = "Sequence[float]",
        [SKY_ARG_ENTITY] = "int | str",
        [SKY_ARG_OBJECT] = "Mapping[str, Any]",
        [SKY_ARG_ANY] = "Any",
    };
    if (param->type != SKY_ARG_STRING || !param->choices) {
        sky_buf_puts(out, names[param->type]);
        return;
    }
    for (const char *const *choice = param->choices; *choice; choice++)
        sky_buf_printf(out, "%s\"%s\"", choice == param->choices ? "Literal[" : ", ", *choice);
    sky_buf_put(out, ']');
}

static void put_type(sky_buf *out, const sky_param *param)
{
    if (param->pair) {
        put_item_type(out, param);
        sky_buf_puts(out, " | ");
    }
    sky_buf_puts(out, param->list ? "Sequence[" : "");
    put_item_type(out, param);
    sky_buf_puts(out, param->list ? "]" : "");
}

static void put_signature(sky_buf *out, const sky_tool *tool, const method *m)
{
    sky_buf_printf(out, "\n    def %s(%s", tool->name, m->count ? "\n        self,\n" : "self");
    for (size_t i = 0; i < m->count; i++) {
        const sky_param *param = &m->params[i];
        if (!param->required && (i == 0 || param[-1].required))
            sky_buf_puts(out, "        *,\n");
        sky_buf_puts(out, "        ");
        put_name(out, param->name);
        sky_buf_puts(out, ": ");
        if (m->types[i])
            sky_buf_puts(out, m->types[i]);
        else
            put_type(out, param);
        sky_buf_puts(out, param->required ? ",\n" : " | None = None,\n");
    }
    sky_buf_printf(out, "%s) -> Result:\n", m->count ? "    " : "");
}

static void put_escaped(sky_buf *out, sky_str word)
{
    for (size_t i = 0; i < word.size; i++) {
        if (word.data[i] == '\\' || (word.data[i] == '"' && i > 0 && word.data[i - 1] == '"'))
            sky_buf_put(out, '\\');
        sky_buf_put(out, word.data[i]);
    }
}

/* Wraps each line of `text`. What spills over is indented by `hang` more. */
static void put_wrapped(sky_buf *out, sky_str text, int indent, int hang)
{
    while (text.size > 0) {
        sky_str line = sky_str_trim(sky_str_split(&text, "\n"));
        for (size_t column = 0; line.size > 0;) {
            sky_str word = sky_str_split(&line, " ");
            size_t start = out->size;
            if (column == 0)
                sky_buf_printf(out, "%*s", indent, "");
            else if (column + 1 + word.size <= LINE_WIDTH)
                sky_buf_put(out, ' ');
            else {
                sky_buf_printf(out, "\n%*s", indent + hang, "");
                column = 0;
            }
            put_escaped(out, word);
            column += out->size - start;
        }
        sky_buf_put(out, '\n');
    }
}

static void put_docstring(sky_buf *out, const sky_tool *tool, const method *m)
{
    sky_buf_printf(out, "        \"\"\"%s.\n\n", tool->title);
    put_wrapped(out, sky_str_of(tool->description), BODY_INDENT, 0);
    sky_buf_puts(out, m->count ? "\n        Args:\n" : "");
    for (size_t i = 0; i < m->count; i++) {
        sky_buf entry = {0};
        put_name(&entry, m->params[i].name);
        sky_buf_puts(&entry, ": ");
        sky_param_describe(&entry, &m->params[i]);
        put_wrapped(out, sky_buf_str(&entry), ARGUMENT_INDENT, 4);
        out->failed |= entry.failed;
        sky_buf_free(&entry);
    }
    sky_buf_puts(out, "        \"\"\"\n");
}

void sky_reference_python(sky_buf *out, const sky_workspace *workspace)
{
    sky_buf_puts(out, preamble);
    for (size_t i = 0; i < workspace->registry.count; i++) {
        const sky_tool *tool = workspace->registry.items[i];
        method m = {0};
        list_params(&m, tool);
        put_signature(out, tool, &m);
        put_docstring(out, tool, &m);
        sky_buf_printf(out, "        return self._forward(\"%s\", locals())\n", tool->name);
    }
}
