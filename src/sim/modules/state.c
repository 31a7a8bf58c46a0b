/* What a module keeps for one play. */
#include "sim/modules/module.h"

static bool is_unsaved(const sky_native_module *module)
{
    return module && module->declared.create && !module->declared.save;
}

const char *sky_module_state_sort(const sky_native_module *module)
{
    if (is_unsaved(module))
        return "unsaved";
    return module->declared.create || module->declared.state_size > 0 ? "saved" : "stateless";
}

bool sky_module_check_rewind(const sky_native_module *module, sky_error *err)
{
    if (!is_unsaved(module))
        return true;
    sky_error_set(err, SKY_ERR_UNSUPPORTED, "cannot rewind: the native module has state that it cannot save");
    return sky_hint(err, "give its SkyModule `save` and `restore`, or keep plain bytes with `state_size`");
}

bool sky_module_state_start(sky_module_state *state)
{
    const SkyModule *declared = state->module ? &state->module->declared : NULL;
    if (state->data || !declared || (!declared->create && declared->state_size == 0))
        return true;
    state->data = declared->create ? declared->create() : calloc(1, declared->state_size);
    return state->data != NULL;
}

static bool has_bytes(const sky_module_state *state)
{
    return state->data && !is_unsaved(state->module);
}

static void save(const sky_module_state *state, SkyWrite *write, void *to)
{
    if (!has_bytes(state))
        return;
    if (state->module->declared.save)
        state->module->declared.save(state->data, write, to);
    else
        write(to, state->data, state->module->declared.state_size);
}

static void write_to_buffer(void *to, const void *bytes, size_t size)
{
    if (size > 0)
        sky_buf_append(to, (sky_str){bytes, size});
}

bool sky_module_state_copy(sky_module_state *to, const sky_module_state *from)
{
    *to = (sky_module_state){from->module};
    if (!has_bytes(from))
        return sky_module_state_start(to);
    sky_buf bytes = {0};
    save(from, write_to_buffer, &bytes);
    if (!from->module->declared.restore)
        to->data = sky_buf_take(&bytes);
    else if (!bytes.failed)
        to->data = from->module->declared.restore(sky_buf_str(&bytes).data, bytes.size);
    sky_buf_free(&bytes);
    return to->data != NULL;
}

static void write_to_count(void *to, const void *bytes, size_t size)
{
    (void)bytes;
    *(size_t *)to += size;
}

size_t sky_module_state_size(const sky_module_state *state)
{
    size_t size = 0;
    save(state, write_to_count, &size);
    return size;
}

static void write_to_hasher(void *to, const void *bytes, size_t size)
{
    sky_hash_str(to, size > 0 ? (sky_str){bytes, size} : sky_str_of(""));
}

void sky_module_state_hash(const sky_module_state *state, sky_hasher *hasher)
{
    save(state, write_to_hasher, hasher);
}

void sky_module_state_free(sky_module_state *state)
{
    if (state->data)
        (state->module->declared.destroy ? state->module->declared.destroy : free)(state->data);
    state->data = NULL;
}
