/*
 * Linked into a copy of flipsim with --wrap. Of the project's own allocations, the one that
 * FLIPSIM_FAILING_ALLOCATION counts up to fails, and says so on stderr.
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static bool must_fail(void)
{
    static unsigned long count;
    const char *failing = getenv("FLIPSIM_FAILING_ALLOCATION");
    const bool fails = failing && ++count == strtoul(failing, NULL, 10);
    if (fails) {
        fputs("(an allocation fails)\n", stderr);
    }
    return fails;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming):
 * the linker's names */
#define WRAP(name, parameters, arguments)                    \
    void *__real_##name parameters;                          \
    void *__wrap_##name parameters;                          \
    void *__wrap_##name parameters                           \
    {                                                        \
        return must_fail() ? NULL : __real_##name arguments; \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *old, size_t size), (old, size))
WRAP(strdup, (const char *text), (text))
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
 */
