/* Fails each of the reader's allocations in turn. The linker sends them through this file. */
#include <string.h>

#include "tests/support/harness.h"
#include "traces/capture/capture.h"

void *__real_calloc(size_t count, size_t item_bytes);
void *__real_realloc(void *block, size_t byte_count);
char *__real_strdup(const char *text);
void *__wrap_calloc(size_t count, size_t item_bytes);
void *__wrap_realloc(void *block, size_t byte_count);
char *__wrap_strdup(const char *text);

/* An allocator takes no context, so the count has to be static. At 0 nothing fails. */
static size_t *allocations_until_failure(void)
{
    static size_t count;
    return &count;
}

static bool must_fail(void)
{
    size_t *count = allocations_until_failure();
    return *count > 0 && --*count == 0;
}

void *__wrap_calloc(size_t count, size_t item_bytes)
{
    return must_fail() ? NULL : __real_calloc(count, item_bytes);
}

void *__wrap_realloc(void *block, size_t byte_count)
{
    return must_fail() ? NULL : __real_realloc(block, byte_count);
}

char *__wrap_strdup(const char *text)
{
    return must_fail() ? NULL : __real_strdup(text);
}

static void fail_each_allocation(const char *text)
{
    const Path path = scratch_text("in.csv", text);
    for (size_t failing = 1;; failing++) {
        Capture capture;
        Error error = {""};
        *allocations_until_failure() = failing;
        const bool was_read = capture_read_file(&capture, path.text, &error);
        const bool has_failed = *allocations_until_failure() == 0;
        *allocations_until_failure() = 0;
        CHECK(was_read != has_failed);
        if (was_read) {
            CHECK(failing > 10);
            capture_free(&capture);
            return;
        }
        REQUIRE(strstr(error.text, "out of memory"));
    }
}

static void every_failure_is_reported(void)
{
    fail_each_allocation("Application,TimeInSeconds\ncaf\xe9,1\nb,2\nc");
    fail_each_allocation("fps,frametime,elapsed\n100,10,0\n100,10,100000000\n");
    fail_each_allocation("{\"Info\":{\"ProcessName\":\"a\"},"
                         "\"Runs\":[{\"CaptureData\":{\"TimeInSeconds\":[1,2]}}]}");
}

int main(void)
{
    const TestCase cases[] = {TEST(every_failure_is_reported)};
    return RUN_TESTS(cases);
}
