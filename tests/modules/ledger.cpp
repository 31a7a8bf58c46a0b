// A module whose state is an object on the heap.
#include <skywalker/module.h>

#include <cstring>
#include <vector>

namespace {

using Ledger = std::vector<double>; // the seconds ticked, and then each note

Ledger &ledger_of(SkyCall *call)
{
    return *static_cast<Ledger *>(call->state);
}

SkyValue note(const SkyModuleApi *, SkyCall *call)
{
    ledger_of(call).push_back(call->args[0].number);
    return sky_make_none();
}

SkyValue notes(const SkyModuleApi *, SkyCall *call)
{
    return sky_make_number(static_cast<double>(ledger_of(call).size() - 1));
}

SkyValue seconds_ticked(const SkyModuleApi *, SkyCall *call)
{
    return sky_make_number(ledger_of(call)[0]);
}

const SkyBuiltin builtins[] = {
    {"note", note, {{"x", SKY_KIND_NUMBER}}, SKY_KIND_NONE, "Writes it down."},
    {"notes", notes, {}, SKY_KIND_NUMBER, "How many there are.", true},
    {"seconds_ticked", seconds_ticked, {}, SKY_KIND_NUMBER, "The sum of the system's dt.", true},
    {},
};

const SkySystem systems[] = {
    {"clock", [](const SkyModuleApi *, SkyCall *call) { ledger_of(call)[0] += call->dt; }},
    {},
};

const SkyModule declared = {
    .version = SKY_MODULE_VERSION,
    .builtins = builtins,
    .systems = systems,
    .create = []() -> void * { return new Ledger(1); },
    .destroy = [](void *state) { delete static_cast<Ledger *>(state); },
#ifndef UNSAVED
    .save =
        [](const void *state, SkyWrite *write, void *to) {
            const Ledger &ledger = *static_cast<const Ledger *>(state);
            write(to, ledger.data(), ledger.size() * sizeof(double));
        },
    .restore = [](const void *bytes, size_t size) -> void * {
        auto *ledger = new Ledger(size / sizeof(double));
        std::memcpy(ledger->data(), bytes, size);
        return ledger;
    },
#endif
};

} // namespace

const SkyModule *sky_module()
{
    return &declared;
}
