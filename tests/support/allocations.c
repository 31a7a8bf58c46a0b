/* Stands between our code and malloc, by the linker's --wrap. Each thread has its own counters. */
#include "support/test.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);

static _Thread_local size_t allocations, failing_allocation;

static bool may_allocate(void)
{
    return ++allocations != failing_allocation;
}

void *__wrap_malloc(size_t size)
{
    return may_allocate() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return may_allocate() ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *block, size_t size)
{
    return may_allocate() ? __real_realloc(block, size) : NULL;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

size_t test_allocation_count(void)
{
    return allocations;
}

void test_fail_allocation(size_t nth)
{
    failing_allocation = allocations + nth;
}

bool test_allocation_failed(void)
{
    bool struck = failing_allocation != 0 && allocations >= failing_allocation;
    failing_allocation = 0;
    return struck;
}
