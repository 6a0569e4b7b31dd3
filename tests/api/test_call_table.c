/* The table of calls, tried with a call of the test's own that takes every shape of parameter. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/blocking.h"
#include "api/kinds.h"
#include "api/recorded_call.h"
#include "tests/api/fixture.h"
#include "workloads/scenario/statement.h"

typedef struct Use {
    FsHandle window;
    bool writes;
} Use;

typedef struct TrialBatch {
    const void *commands;
    uint32_t command_bytes;
    const FsRect *dirty;
    uint32_t dirty_count;
    const FsPoint *scroll;
    const Use *uses;
    uint32_t use_count;
    void *echo; /* gets the commands */
    FsHandle made;
} TrialBatch;

/* clang-format off */
static const ApiMember use_members[] = {
    API_MEMBER(Use, window, "window", handle, "A window"),
    API_MEMBER(Use, writes, "writes", flag, "A flag"),
    {0},
};
API_KIND(use, Use, API_STRUCTURE, .members = use_members)
API_KIND(uses, const Use *, API_LIST_OF(use, "HANDLE,on or off"))
API_KIND(echo, void *, API_OUTPUT_OF(uint8_t))

static const ApiMember submission_members[] = {
    API_MEMBER(TrialBatch, commands, "commands", bytes, "Bytes", .length = "size"),
    API_MEMBER(TrialBatch, command_bytes, "size", count, "Their number"),
    API_MEMBER(TrialBatch, dirty, "dirty", rects, "Rectangles", .length = "dirty_count"),
    API_MEMBER(TrialBatch, dirty_count, "dirty_count", length, "Their number"),
    API_MEMBER(TrialBatch, scroll, "scroll", point, "A point"),
    API_MEMBER(TrialBatch, uses, "uses", uses, "Structures", .length = "use_count"),
    API_MEMBER(TrialBatch, use_count, "use_count", length, "Their number"),
    API_MEMBER(TrialBatch, echo, "echo", echo, "An output", .length = "size"),
    API_MEMBER(TrialBatch, made, "made", made_handle, "A new window"),
    {0},
};
API_KIND(submission_value, TrialBatch, API_STRUCTURE, .members = submission_members)
API_KIND(submission, TrialBatch *, API_POINTER, .element = &api_kind_submission_value)

static FsResult core_submit(FsMachine machine, TrialBatch *submission, Operation *operation)
{
    memcpy(submission->echo, submission->commands, submission->command_bytes);
    return core_window_create(machine, submission->dirty, &submission->made, operation);
}

FsResult fs_submit(FsMachine machine, TrialBatch *submission);
API_DEFINE_WAITING_CALL(submit, "Submits", (machine, machine, "The machine"),
                (submission, submission, "The work"))
/* clang-format on */

static bool read_line(ApiClient *client, Scope *scope, const char *line, Error *error)
{
    const Verb verb = {"fs_submit", .places = IN_MAIN, .call = &api_call_submit};
    const char *culprit = NULL;
    Statement statement;
    REQUIRE(statement_read(&statement, &verb, line, IN_MAIN, scope));
    const ApiStatement text = {statement.arguments, statement.given, scope, false};
    const bool valid = api_invocation_read(client, verb.call, &text, &culprit, error);
    statement_free(&statement);
    return valid;
}

static void a_structure_is_recorded_and_read_back(void)
{
    const FsRect dirty[] = {{1, 2, 30, 40}, {-5, 6, 7, 8}};
    const Use uses[] = {{0, true}, {12345, false}};
    char echo[5];
    char path[] = "call_table_XXXXXX";
    ApiClient client = {0};
    Scope scope = {.context = &client};
    Error error;
    close(mkstemp(path));
    OK(fs_machine_create(NULL, &client.machine, NULL));
    OK(fs_machine_record(client.machine, path, NULL));
    unlink(path);
    OK(fs_submit(client.machine, &(TrialBatch){"ab\0cd", 5, dirty, 2, NULL, uses, 2, echo, 0}));
    const Host *host = object_find(client.machine, OBJECT_MACHINE);
    const char *line = text_of(&host->recording->line);
    CHECK_CONTAINS(line, " size=5 dirty=1,2,29,38,-5,6,12,2 uses=none,on,stale,off as=window2");

    REQUIRE(read_line(&client, &scope, line, &error));
    const TrialBatch *got = ((api_arguments_submit *)client.invocation.arguments)->submission;
    OK(BLOCKING(api_dispatch, client.invocation.call, client.invocation.arguments));
    CHECK(got->command_bytes == 5 && memcmp(got->echo, "ab\0cd", 5) == 0);
    CHECK(got->dirty_count == 2 && memcmp(got->dirty, dirty, sizeof dirty) == 0);
    CHECK(!got->scroll);
    CHECK(got->use_count == 2 && got->uses[0].writes && got->uses[1].window == UINT64_MAX);

    /* The handle that a client made ends with it, and others do not. */
    const FsMachine machine = client.machine;
    const FsHandle made = got->made;
    api_invocation_end(&client, &scope);
    CHECK_EQUAL(symbols_find(&scope.handles, &(Name){"window2"})->handle, made);
    api_client_fini(&client);
    CHECK(!object_find_any(made) && host->slots[2].object);
    scope_free(&scope);
    OK(fs_release(machine));
}

static void lists_take_formulas_and_refuse_a_part_of_an_element(void)
{
    ApiClient client = {0};
    Scope scope = {.context = &client};
    Error error;
    REQUIRE(read_line(&client, &scope, "fs_submit dirty=max(1,2),0,3,4 scroll=8,9", &error));
    const TrialBatch *got = ((api_arguments_submit *)client.invocation.arguments)->submission;
    CHECK(got->dirty_count == 1 && got->dirty->right == 5 && got->scroll->y == 9);
    CHECK(!read_line(&client, &scope, "fs_submit dirty=1,2,3,4,5", &error));
    CHECK_CONTAINS(error.text, "X,Y,WIDTH,HEIGHT");
    CHECK(!read_line(&client, &scope, "fs_submit uses=none", &error));
    CHECK(!read_line(&client, &scope, "fs_submit size=4000000000", &error));
    CHECK_CONTAINS(error.text, "at most 1 GiB");
    api_client_fini(&client);
    scope_free(&scope);
}

static void check_signature(const ApiCall *call)
{
    Parameter parameters[API_MAX_ARGUMENTS + 1];
    api_call_signature(call, parameters);
    for (const Parameter *parameter = parameters; parameter->name; parameter++) {
        CHECK(parameter - parameters < API_MAX_ARGUMENTS - 1);
        CHECK(parameter->offset_bytes + parameter->type->size_bytes <= ARGUMENT_BYTES);
        for (const Parameter *other = parameters; other < parameter; other++) {
            CHECK(strcmp(other->name, parameter->name) != 0);
        }
    }
}

static void every_call_fits_a_statement_with_distinct_names(void)
{
    for (const VerbGroup *group = verb_groups; group->title; group++) {
        for (const Verb *verb = group->verbs; verb->name; verb++) {
            if (verb->call) {
                check_signature(verb->call);
            }
        }
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_structure_is_recorded_and_read_back),
        TEST(lists_take_formulas_and_refuse_a_part_of_an_element),
        TEST(every_call_fits_a_statement_with_distinct_names),
    };
    return RUN_TESTS(cases);
}
