#include "lsp/analysis/names.h"

static void offer(sky_code_visitor visitor, sky_code_name name)
{
    visitor.visit(visitor.context, &name);
}

sky_code_name sky_code_name_declared(const sky_code_file *file, const sky_code_declaration *declaration)
{
    return (sky_code_name){declaration->kind, declaration->name, declaration->type, .file = file,
                           .declaration = declaration};
}

/* What a source declares */

#define KIND(kind) (1u << SKY_CODE_##kind)

static void visit_block(const sky_code_file *file, const sky_code_block *block, unsigned kinds, size_t offset,
                        sky_code_visitor visitor)
{
    for (const sky_code_declaration *each = block->last; each; each = each->previous) {
        if (kinds & 1u << each->kind && each->name.size > 0 && each->visible_from <= offset)
            offer(visitor, sky_code_name_declared(file, each));
    }
}

/* The vars and states at the top of a file are those of Main, which is all of it unless it has behaviors. */
static void visit_declared(sky_code_place place, unsigned kinds, sky_code_visitor visitor)
{
    const sky_code_block *block = place.block;
    const sky_code_declaration *outermost = NULL;
    for (; block->outer; block = block->outer) {
        visit_block(place.file, block, kinds, place.offset, visitor);
        outermost = block->owner;
    }
    if (place.file->has_behaviors && outermost && !(1u << outermost->kind & (KIND(HANDLER) | KIND(STATE))))
        kinds &= ~(KIND(VAR) | KIND(STATE));
    visit_block(place.file, block, kinds, place.offset, visitor);
}

/* What the engine has */

/* The functions, or with a `receiver` the methods that it may have. */
static void visit_builtins(const sky_wander_host *host, sky_kinds receiver, sky_code_visitor visitor)
{
    for (const sky_builtin_group *const *group = host->library; *group; group++) {
        for (size_t i = 0; i < (*group)->count; i++) {
            const sky_builtin *builtin = &(*group)->builtins[i];
            if (receiver ? builtin->receiver & receiver : !builtin->receiver)
                offer(visitor, (sky_code_name){receiver ? SKY_CODE_METHOD : SKY_CODE_BUILTIN,
                                               sky_str_of(builtin->name), builtin->result, builtin->doc,
                                               .builtin = builtin});
        }
    }
}

static void visit_entity_members(sky_code_world world, sky_code_visitor visitor)
{
    for (const sky_property *each = world.host->properties; each->name; each++)
        offer(visitor, (sky_code_name){SKY_CODE_PROPERTY, sky_str_of(each->name), each->reads, each->doc});
    for (size_t i = 0; i < world.components->count; i++) {
        const sky_component_def *def = world.components->defs[i];
        offer(visitor,
              (sky_code_name){SKY_CODE_COMPONENT, sky_str_of(def->name), 0, def->doc, .component = def});
    }
}

static void visit_members(const sky_analysis *analysis, sky_code_place place, const sky_code_subject *subject,
                          sky_code_visitor visitor)
{
    const sky_component_def *component = subject->component;
    for (size_t i = 0; component && i < component->field_count; i++) {
        const sky_field *field = &component->fields[i];
        offer(visitor, (sky_code_name){SKY_CODE_FIELD, sky_str_of(field->name), sky_field_kind(field),
                                       field->doc, .component = component});
    }
    if (subject->module)
        visit_block(subject->module, &subject->module->top, KIND(FN) | KIND(CONST), 0, visitor);
    if (subject->is_self)
        visit_declared(place, KIND(VAR), visitor);
    if (subject->kinds & SKY_ENTITY)
        visit_entity_members(analysis->world, visitor);
    for (const sky_part *part = sky_parts; part->name; part++) {
        if (part->owners & subject->kinds)
            offer(visitor, (sky_code_name){SKY_CODE_PROPERTY, sky_str_of(part->name), SKY_NUMBER, part->doc});
    }
    if (subject->kinds)
        visit_builtins(analysis->world.host, subject->kinds, visitor);
}

static void visit_scope(const sky_analysis *analysis, sky_code_place place, sky_code_visitor visitor)
{
    visit_declared(place, KIND(LOCAL) | KIND(PARAMETER) | KIND(VAR) | KIND(CONST) | KIND(FN) | KIND(MODULE),
                   visitor);
    for (const sky_named_value *each = sky_named_values; each->name; each++)
        offer(visitor, (sky_code_name){SKY_CODE_VALUE, sky_str_of(each->name), each->type, each->doc});
    visit_builtins(analysis->world.host, 0, visitor);
}

/* What the language has */

static sky_code_name name_of_keyword(const sky_keyword *keyword)
{
    return (sky_code_name){SKY_CODE_KEYWORD, sky_str_of(keyword->name), .doc = keyword->doc,
                           .is_synonym = keyword->same_as, .keyword = keyword};
}

static void visit_triggers(sky_code_visitor visitor)
{
    for (const sky_trigger_word *each = sky_trigger_words; each->name; each++)
        offer(visitor, (sky_code_name){SKY_CODE_TRIGGER, sky_str_of(each->name), 0, each->doc, each->same_as,
                                       .trigger = each});
}

static void visit_types(sky_code_visitor visitor)
{
    for (const sky_type_name *each = sky_type_names; each->name; each++)
        offer(visitor, (sky_code_name){SKY_CODE_TYPE, sky_str_of(each->name), 0, each->doc, each->same_as});
}

/* A slot that was left empty at the end of a line says nothing of the next. */
sky_code_slot sky_code_slot_at(const sky_code_file *file, size_t index, size_t offset)
{
    const sky_code_mark *mark = &file->marks[index];
    bool at_token = mark->span.start == offset && index < file->end;
    if (mark->slot == SKY_SLOT_KEY)
        return at_token ? SKY_SLOT_KEY : SKY_SLOT_ANY;
    if (mark->slot == SKY_SLOT_ANY || (at_token && file->tokens[index].kind == SKY_TOKEN_NAME))
        return mark->slot;
    return sky_code_line_breaks(file, index - 1, offset) ? SKY_SLOT_FRESH : mark->slot;
}

void sky_code_visit_names(sky_analysis *analysis, size_t index, size_t offset, sky_code_visitor visitor)
{
    const sky_code_file *file = analysis->file;
    sky_code_place place = {file, file->marks[index].block, offset};
    sky_code_slot slot = sky_code_slot_at(file, index, offset);
    if (slot == SKY_SLOT_MEMBER) {
        sky_code_subject subject = sky_code_subject_before(analysis, index - 1);
        visit_members(analysis, place, &subject, visitor);
    } else if (slot == SKY_SLOT_TRIGGER) {
        visit_triggers(visitor);
    } else if (slot == SKY_SLOT_STATE) {
        visit_declared(place, KIND(STATE), visitor);
    } else if (slot == SKY_SLOT_TYPE) {
        visit_types(visitor);
    } else if (slot == SKY_SLOT_ANY || slot == SKY_SLOT_FRESH) {
        visit_scope(analysis, place, visitor);
        for (const sky_keyword *keyword = sky_keywords; keyword->name; keyword++)
            offer(visitor, name_of_keyword(keyword));
    }
}

/* Looking one up. Functions and values do not hide each other, but either will do when the other is missing,
 * as a call's parentheses are while it is typed. */

typedef struct search {
    sky_str text;
    bool called;
    sky_code_name *best;
    enum { NO_MATCH, LOOSE_MATCH, EXACT_MATCH } match;
} search;

static void consider(void *context, const sky_code_name *name)
{
    search *s = context;
    if (s->match == EXACT_MATCH || !sky_str_equal(name->text, s->text))
        return;
    bool exact = sky_code_is_callable(name->kind) == s->called;
    if (exact || s->match == NO_MATCH)
        *s->best = *name;
    s->match = exact ? EXACT_MATCH : LOOSE_MATCH;
}

bool sky_code_look_up(const sky_analysis *analysis, sky_code_place place, const sky_code_subject *subject,
                      sky_str text, bool called, sky_code_name *name)
{
    search s = {text, called, name};
    if (subject)
        visit_members(analysis, place, subject, (sky_code_visitor){consider, &s});
    else
        visit_scope(analysis, place, (sky_code_visitor){consider, &s});
    return s.match == EXACT_MATCH;
}

bool sky_code_resolve(sky_analysis *analysis, size_t index, sky_code_name *name)
{
    const sky_code_file *file = analysis->file;
    const sky_token *token = &file->tokens[index];
    const sky_code_mark *mark = &file->marks[index];
    if (mark->declares) {
        *name = sky_code_name_declared(file, mark->declares);
        return true;
    }
    if (!sky_token_is_word(token))
        return false;
    if (sky_token_is(token, "state") && mark[1].slot == SKY_SLOT_NEW_NAME) {
        *name = name_of_keyword(sky_keyword_find(token->text));
        return true;
    }
    search s = {token->text, sky_token_is(token + 1, "(") && !sky_code_starts_line(file, index + 1), name};
    sky_code_visit_names(analysis, index, mark->span.start, (sky_code_visitor){consider, &s});
    /* The member of a map is not the method of the same name. */
    return s.match == EXACT_MATCH || (s.match == LOOSE_MATCH && name->kind != SKY_CODE_METHOD);
}
