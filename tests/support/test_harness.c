/* The harness's verdicts. Each suite under test runs in a copy of this program. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/harness.h"

static void passes(void)
{
    CHECK_EQUAL(strlen("four"), 4);
}

static void fails(void)
{
    CHECK_EQUAL(strlen("four"), 5);
}

static void stops(void)
{
    REQUIRE(strlen("four") == 5);
}

static void needs_data(void)
{
    char *text = read_whole_file(shared_data_path("present").text, NULL);
    CHECK_TEXT(text, "data");
    free(text);
}

static void fails_and_needs_data(void)
{
    fails();
    needs_data();
}

static void needs_a_missing_file(void)
{
    shared_data_path("missing");
}

/* Each letter names a case. */
static int run_inner_suite(const char *letters)
{
    static const char known[] = "pfsdxm";
    static const TestCase kinds[] = {
        TEST(passes),
        TEST(fails),
        TEST(stops),
        TEST(needs_data),
        TEST(fails_and_needs_data),
        TEST(needs_a_missing_file),
    };
    TestCase cases[COUNT_OF(kinds)];
    size_t count = 0;
    for (; letters[count] && count < COUNT_OF(cases); count++) {
        cases[count] = kinds[strchr(known, letters[count]) - known];
    }
    return run_tests("inner", cases, count);
}

static void check_status(const char *letters, Path data, int expected)
{
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        if (setenv("FLIPSIM_DATA", data.text, 1) == 0 && freopen("/dev/null", "w", stdout) &&
            freopen("/dev/null", "w", stderr)) {
            execl("/proc/self/exe", "test_harness", letters, NULL);
        }
        _exit(127);
    }
    int status = 0;
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status));
    check_equal(WEXITSTATUS(status), expected, letters, __FILE__, __LINE__);
    /* A harness that lost failures would lose that one too. */
    if (WEXITSTATUS(status) != expected) {
        fprintf(stderr, "the suite %s exits with %d\n", letters, WEXITSTATUS(status));
        abort();
    }
}

static void a_skip_hides_no_failure(void)
{
    static const char *const suites[] = {"f", "s", "fd", "df", "sd", "pds", "x"};
    for (size_t i = 0; i < COUNT_OF(suites); i++) {
        check_status(suites[i], scratch_path("absent"), 1);
    }
}

static void a_suite_is_skipped_only_if_nothing_ran(void)
{
    check_status("d", scratch_path("absent"), 77);
    check_status("dm", scratch_path("absent"), 77);
    check_status("dp", scratch_path("absent"), 0);
    check_status("pd", scratch_path("absent"), 0);
}

static void data_that_lacks_a_file_is_a_failure(void)
{
    scratch_text("present", "data");
    check_status("d", scratch_path(""), 0);
    check_status("m", scratch_path(""), 1);
    check_status("dmp", scratch_path(""), 1);
}

int main(int count, char **arguments)
{
    static const TestCase cases[] = {
        TEST(a_skip_hides_no_failure),
        TEST(a_suite_is_skipped_only_if_nothing_ran),
        TEST(data_that_lacks_a_file_is_a_failure),
    };
    return count > 1 ? run_inner_suite(arguments[1]) : RUN_TESTS(cases);
}
