/* A call into a module, from the engine's side. */
#pragma once
#include "sim/play.h"

typedef struct sky_module_call {
    SkyCall shown; /* first, so that the module's pointer leads back here */
    sky_vm *vm;    /* has the error, once `shown.failed` */
    const char *name;
    bool is_system, reads_only;
} sky_module_call;

extern const SkyModuleApi sky_module_api;

/* Borrows the value. */
SkyValue sky_module_export(sky_value value);

/* The result is borrowed until the call ends. */
bool sky_module_import(sky_module_call *call, SkyValue value, sky_value *out);

/* Takes the value, and keeps it until the call ends. */
bool sky_module_hold(sky_module_call *call, sky_value value);

/* Sends a message from a system. */
void sky_module_say(const sky_module_call *call, sky_message message);
