#include "wander/member.h"

#include "base/suggest.h"

static const sky_property *find_property(const sky_wander_host *host, sky_str name)
{
    for (const sky_property *property = host->properties; property->name; property++) {
        if (sky_str_is(name, property->name))
            return property;
    }
    return NULL;
}

static sky_field_info find_field(const sky_wander_host *host, const struct sky_component_def *def,
                                 sky_str name)
{
    for (size_t i = 0;; i++) {
        sky_field_info info = host->field_at(def, i);
        if (!info.field || sky_str_is(name, info.name))
            return info;
    }
}

sky_member sky_member_resolve(const sky_wander_host *host, sky_string *name, const sky_member *before)
{
    sky_str text = sky_string_str(name);
    sky_member member = {name, sky_part_find(text), find_property(host, text),
                         host->find_component(host->context, text)};
    if (before && before->component.def)
        member.field = find_field(host, before->component.def, text);
    return member;
}

sky_kinds sky_member_result(const sky_member *member, sky_kinds object)
{
    if (object & SKY_MAP || (object & SKY_ENTITY && !member->property))
        return SKY_ANY;
    return (object & SKY_ENTITY ? member->property->reads : 0) |
           (member->part && member->part->owners & object ? SKY_NUMBER : 0);
}

bool sky_fail_component_as_value(sky_error *err, const sky_wander_host *host, const sky_member *component)
{
    const char *name = component->name->data;
    sky_error_set(err, SKY_ERR_COMPONENT_AS_VALUE, "'%s' is a component, not a value", name);
    if (!component->component.def)
        return sky_hint(err, "for a var of that name, declare it: var %s = ...", name);
    return sky_hint(err, "name one of its fields, as in .%s.%s, or ask has(e, \"%s\")", name,
                    host->field_at(component->component.def, 0).name, name);
}

bool sky_fail_field(sky_error *err, const sky_wander_host *host, const sky_member *component,
                    const sky_member *field)
{
    const struct sky_component_def *def = component->component.def;
    if (!def)
        return sky_fail(err, SKY_ERR_UNSUPPORTED, "this version of the engine has no '%s' component",
                        component->name->data);

    sky_error_set(err, SKY_ERR_UNKNOWN_FIELD, "%s has no field '%s'", component->name->data,
                  field->name->data);
    sky_suggestion suggestion = sky_suggest_start(sky_string_str(field->name), 2);
    for (size_t i = 0; host->field_at(def, i).field; i++)
        sky_suggest_offer(&suggestion, sky_str_of(host->field_at(def, i).name));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "the tool component_schema lists the fields");
    return false;
}

bool sky_fail_readonly(sky_error *err, const sky_member *member)
{
    return sky_fail(err, SKY_ERR_READONLY, "'%s' is read-only", member->name->data);
}
