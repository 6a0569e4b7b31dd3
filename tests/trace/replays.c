#include "tests/trace/replays.h"

#include <stdio.h>
#include <string.h>

bool check_result(Result result, int status, const char *message)
{
    const bool held = CHECK_CONTAINS(result.err, message) && CHECK_EQUAL(result.status, status);
    if (!held) {
        fputs(result.err, stderr);
    }
    result_free(&result);
    return held;
}

/* A capture's report has sections of its own, so only those of the replay are compared. */
static bool check_same(json_t *replayed, json_t *other)
{
    const char *key = NULL;
    json_t *value = NULL;
    bool same = true;
    json_object_foreach(replayed, key, value)
    {
        if (strcmp(key, "host_s") != 0 && strcmp(key, "checks") != 0 &&
            strcmp(key, "warnings") != 0 &&
            !CHECK(json_equal(value, json_object_get(other, key)))) {
            fprintf(stderr, "the reports differ in \"%s\"\n", key);
            same = false;
        }
    }
    return same;
}

static json_t *verified(json_t *report)
{
    double refreshes = 0;
    for (size_t i = 0; i < json_array_size(member_at(report, "heads")); i++) {
        refreshes += number_at(json_array_get(member_at(report, "heads"), i), "refreshes");
    }
    CHECK(json_is_true(member_at(report, "checks.binding")) && refreshes > 0);
    CHECK_EQUAL(number_at(report, "checks.refreshes_same"), refreshes);
    return report;
}

json_t *check_replays(const char *name)
{
    json_t *replayed = verified(FLIPSIM_JSON("replay %%%s --headless --record %%again", name));
    Result dump = FLIPSIM("dump %%again");
    CHECK_EQUAL(dump.status, 0);
    scratch_text("dump.scenario", dump.out);
    Result first_dump = FLIPSIM("dump %%%s", name);
    CHECK(strcmp(dump.out, first_dump.out) == 0);
    result_free(&dump);
    result_free(&first_dump);
    json_t *rerun = verified(FLIPSIM_JSON("run %s --headless", "%dump.scenario"));
    check_same(replayed, rerun);
    json_decref(rerun);
    return replayed;
}

bool check_replays_as(const char *name, json_t *recorded)
{
    json_t *replayed = check_replays(name);
    const bool same = check_same(replayed, recorded);
    json_decref(replayed);
    json_decref(recorded);
    return same;
}
