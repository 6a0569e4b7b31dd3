#define _XOPEN_SOURCE 700 /* nftw */
#include "tests/support/harness.h"

#include <CUnit/Basic.h>
#include <ftw.h>
#include <inttypes.h>
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sim/util/error.h"

#define SCRATCH_VARIABLE "FLIPSIM_TEST_SCRATCH"
#define DATA_VARIABLE "FLIPSIM_DATA"
#define DEFAULT_DATA SOURCE_DIR "/../shared"

enum {
    EXIT_SKIPPED = 77
};

bool check_true(bool holds, const char *source, const char *file, unsigned line)
{
    CU_assertImplementation(holds, line, source, file, "", CU_FALSE);
    return holds;
}

bool check_equal(int64_t actual, int64_t expected, const char *source, const char *file,
                 unsigned line)
{
    Error message = {""};
    if (actual != expected) {
        error_set(&message, "%s is %" PRId64 " (%#" PRIx64 "), not %" PRId64 " (%#" PRIx64 ")",
                  source, actual, (uint64_t)actual, expected, (uint64_t)expected);
    }
    return check_true(actual == expected, message.text, file, line);
}

bool check_near(double actual, double expected, double tolerance, const char *source,
                const char *file, unsigned line)
{
    Error message;
    error_set(&message, "%s is %.10g, not within %g of %.10g", source, actual, tolerance, expected);
    return check_true(fabs(actual - expected) <= tolerance, message.text, file, line);
}

bool check_text(const char *actual, const char *expected, bool whole, const char *file,
                unsigned line)
{
    Error message;
    error_set(&message, "expected %s\"%s\", got \"%s\"", whole ? "" : "to find ", expected,
              actual ? actual : "(null)");
    const bool holds =
        actual && (whole ? strcmp(actual, expected) == 0 : !!strstr(actual, expected));
    return check_true(holds, message.text, file, line);
}

void fail_fatally(const char *source, const char *file, unsigned line)
{
    fprintf(stderr, "%s:%u: required: %s\n", file, line, source);
    if (CU_get_current_test()) {
        CU_assertImplementation(CU_FALSE, line, source, file, "", CU_TRUE);
    }
    abort();
}

uint64_t random_next(Random *random)
{
    uint64_t value = random->state += UINT64_C(0x9e3779b97f4a7c15);
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

uint32_t random_below(Random *random, uint32_t limit)
{
    return (uint32_t)((random_next(random) >> 32) * limit >> 32);
}

void random_fill(Random *random, void *bytes, size_t byte_count)
{
    for (size_t i = 0; i < byte_count; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)random_next(random);
    }
}

static Path path_under(const char *variable, const char *fallback, const char *name)
{
    const char *directory = getenv(variable);
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", directory ? directory : fallback, name);
    return path;
}

Path scratch_path(const char *name)
{
    return path_under(SCRATCH_VARIABLE, ".", name);
}

Path scratch_file(const char *name, const void *bytes, size_t byte_count)
{
    const Path path = scratch_path(name);
    FILE *file = fopen(path.text, "wb");
    REQUIRE(file);
    const size_t written = fwrite(bytes, 1, byte_count, file);
    REQUIRE(fclose(file) == 0 && written == byte_count);
    return path;
}

Path scratch_text(const char *name, const char *text)
{
    return scratch_file(name, text, strlen(text));
}

char *read_whole_file(const char *path, size_t *byte_count)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    fseek(file, 0, SEEK_END);
    const size_t size = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(size + 1, 1);
    const size_t got = bytes ? fread(bytes, 1, size, file) : 0;
    fclose(file);
    if (byte_count) {
        *byte_count = got;
    }
    return bytes;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch(void)
{
    const char *directory = getenv(SCRATCH_VARIABLE);
    if (directory) {
        nftw(directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    }
}

/* CUnit has no skipping, so the case marks itself inactive and leaves as a failed REQUIRE does. */
void skip_case(const char *reason)
{
    CU_pTest test = CU_get_current_test();
    REQUIRE(test);
    printf("skipped (%s), and until then ", reason);
    CU_set_test_active(test, CU_FALSE);
    longjmp(*test->pJumpBuf, 1);
}

Path shared_data_path(const char *name)
{
    if (access(path_under(DATA_VARIABLE, DEFAULT_DATA, "").text, F_OK) != 0) {
        skip_case("it needs the reference data, whose directory " DATA_VARIABLE " names");
    }
    const Path path = path_under(DATA_VARIABLE, DEFAULT_DATA, name);
    if (access(path.text, R_OK) != 0) {
        Error message;
        error_set(&message, "the reference data lacks %s", path.text);
        fail_fatally(message.text, __FILE__, __LINE__);
    }
    return path;
}

static int exit_status_of(const CU_Suite *suite, size_t count)
{
    size_t skipped = 0;
    for (const CU_Test *test = suite->pTest; test; test = test->pNext) {
        skipped += !test->fActive;
    }
    if (skipped > 0) {
        printf("%zu of %zu cases were skipped\n", skipped, count);
    }
    if (CU_get_number_of_tests_run() != count || CU_get_number_of_failures() > 0) {
        return EXIT_FAILURE;
    }
    return skipped == count ? EXIT_SKIPPED : EXIT_SUCCESS;
}

int run_tests(const char *suite, const TestCase *cases, size_t count)
{
    Path scratch = path_under("TMPDIR", "/tmp", "flipsim-test-XXXXXX");
    if (!mkdtemp(scratch.text) || setenv(SCRATCH_VARIABLE, scratch.text, 1) != 0 ||
        CU_initialize_registry() != CUE_SUCCESS) {
        return EXIT_FAILURE;
    }
    CU_pSuite registered = CU_add_suite(suite, NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        CU_add_test(registered, cases[i].name, cases[i].function);
    }
    CU_basic_set_mode(CU_BRM_VERBOSE);
    CU_basic_run_tests();
    const int status = exit_status_of(registered, count);
    CU_cleanup_registry();
    remove_scratch();
    return status;
}
