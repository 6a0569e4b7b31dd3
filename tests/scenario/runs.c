#include "tests/scenario/runs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/util/text_buffer.h"

Result scenario_run(const char *text, const char *options)
{
    char *lines = strdup(text);
    REQUIRE(lines);
    for (char *end = lines; (end = strchr(end, ';'));) {
        *end = '\n';
    }
    scratch_text("a.scenario", lines);
    free(lines);
    return FLIPSIM("run %%a.scenario --headless %s", options);
}

json_t *scenario_json(const char *text, const char *options)
{
    char all[256];
    snprintf(all, sizeof all, "--json - %s", options);
    return result_json(scenario_run(text, all));
}

void check_holds(const char *text)
{
    TextBuffer whole = {0};
    double count = 0;
    for (const char *next = text; (next = strstr(next, "expect")); next++) {
        count++;
    }
    text_buffer_print(&whole, SMALL "duration script;%s", text);
    Result result = scenario_run(text_of(&whole), "--json -");
    text_buffer_free(&whole);
    if (!CHECK_EQUAL(result.status, 0)) {
        fputs(result.err, stderr);
        result_free(&result);
        return;
    }
    json_t *report = result_json(result);
    CHECK(number_at(report, "checks.held") >= count);
    json_decref(report);
}
