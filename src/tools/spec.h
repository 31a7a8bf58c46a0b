/* A behavior's spec: its rules in words, each naming the tests that prove it. It is stored as it was given,
 * so all of this takes JSON of any shape, and NULL. */
#pragma once
#include "tools/tool.h"

/* Warns of what is not {summary, rules: [TEXT or {text, tests: [names]}], notes}. */
void sky_spec_check(sky_call *call, const sky_json *spec);

/* {rules, covered, uncovered_rules, missing_tests, tests_without_rule}, for an array of the tests' names. */
sky_json *sky_spec_coverage(sky_arena *arena, const sky_json *spec, const sky_json *tests);
