/* Checks that end the program, which is how a fuzzer learns of a fault. They hold in optimized builds too. */
#pragma once
#include "base/error.h"

_Noreturn void report_fault(const char *format, ...) SKY_PRINTF(1, 2);

#define require(condition) ((condition) ? (void)0 : report_fault("%s:%d: %s", __FILE__, __LINE__, #condition))
#define require_ok(call, err) ((call) ? (void)0 : report_fault("%s: %s", #call, (err)->message))

/* Shows where the texts part. */
void require_same(const char *what, sky_str actual, sky_str expected);
