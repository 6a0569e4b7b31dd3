/* CUnit with checks that print their values, seeded randomness, and scratch files. */
#ifndef TESTS_SUPPORT_HARNESS_H
#define TESTS_SUPPORT_HARNESS_H

#include "sim/util/base.h"

typedef struct TestCase {
    const char *name;
    void (*function)(void);
} TestCase;

/* clang-format off */
#define TEST(function) {#function, function}
/* clang-format on */

/*
 * Runs the cases as one CUnit suite, and returns the exit status: 1 if any check failed, else 77 if
 * every case was skipped, else 0.
 */
int run_tests(const char *suite, const TestCase *cases, size_t count);
#define RUN_TESTS(cases) run_tests(__FILE__, cases, COUNT_OF(cases))

/* Each check returns whether it held, so that a loop can stop at its first failure. */
#define CHECK(condition) check_true(condition, #condition, __FILE__, __LINE__)
#define CHECK_EQUAL(actual, expected) \
    check_equal((int64_t)(actual), (int64_t)(expected), #actual, __FILE__, __LINE__)
#define CHECK_NEAR(actual, expected, tolerance)                                              \
    check_near((double)(actual), (double)(expected), (double)(tolerance), #actual, __FILE__, \
               __LINE__)
#define CHECK_TEXT(actual, expected) check_text(actual, expected, true, __FILE__, __LINE__)
#define CHECK_CONTAINS(actual, part) check_text(actual, part, false, __FILE__, __LINE__)

/* Ends the case at once if the condition does not hold. */
#define REQUIRE(condition) ((condition) ? (void)0 : fail_fatally(#condition, __FILE__, __LINE__))

bool check_true(bool holds, const char *source, const char *file, unsigned line);
bool check_equal(int64_t actual, int64_t expected, const char *source, const char *file,
                 unsigned line);
bool check_near(double actual, double expected, double tolerance, const char *source,
                const char *file, unsigned line);
bool check_text(const char *actual, const char *expected, bool whole, const char *file,
                unsigned line);
_Noreturn void fail_fatally(const char *source, const char *file, unsigned line);

/* SplitMix64. The state is the seed, so a failing round can be named by it. */
typedef struct Random {
    uint64_t state;
} Random;

uint64_t random_next(Random *random);
uint32_t random_below(Random *random, uint32_t limit);
void random_fill(Random *random, void *bytes, size_t byte_count);

typedef struct Path {
    char text[512];
} Path;

/* A path in a directory that run_tests() makes, and removes at the end. */
Path scratch_path(const char *name);
Path scratch_file(const char *name, const void *bytes, size_t byte_count);
Path scratch_text(const char *name, const char *text);

/* The whole file with a NUL after it, to be freed; NULL if it cannot be read. */
char *read_whole_file(const char *path, size_t *byte_count);

/* Ends the case, which must hold no memory. Checks that it has already failed still count. */
_Noreturn void skip_case(const char *reason);

/* A file under FLIPSIM_DATA. The case is skipped without that directory, and fails without the
 * file. */
Path shared_data_path(const char *name);

#endif
