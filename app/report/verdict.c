#include "app/report/verdict.h"

#include <inttypes.h>

static uint64_t failed_expectations(const Verdict *verdict)
{
    return verdict->failed - (verdict->refreshes_different > 0);
}

static bool has_expectations(const Verdict *verdict)
{
    return verdict->held + failed_expectations(verdict) + verdict->unreached + verdict->unseen > 0;
}

static void print_count(FILE *out, uint64_t count, const char *words)
{
    if (count > 0) {
        fprintf(out, ", %" PRIu64 " %s", count, words);
    }
}

void print_verdict(FILE *out, const Verdict *verdict)
{
    const uint64_t compared = verdict->refreshes_same + verdict->refreshes_different;
    if (has_expectations(verdict)) {
        fprintf(out, "\nexpected    %" PRIu64 " held", verdict->held);
        print_count(out, failed_expectations(verdict), "did not");
        print_count(out, verdict->unreached, "not reached");
        print_count(out, verdict->unseen, "not checked without pixels");
        fputc('\n', out);
    }
    if (compared > 0) {
        fprintf(out,
                "\nverified    %" PRIu64 " of %" PRIu64 " refreshes have their recorded CRC%s\n",
                verdict->refreshes_same, compared,
                verdict->is_binding ? "" : ", until a key changed the run");
    }
}

json_t *json_with_verdict(json_t *document, const Verdict *verdict)
{
    if (!has_expectations(verdict) && verdict->refreshes_same + verdict->refreshes_different == 0) {
        return document;
    }
    /* clang-format off */
    return json_with_member(document, "checks", json_pack("{sb sI sI sI sI sI}",
        "binding", verdict->is_binding || verdict->scenario_failed,
        "held", (json_int_t)verdict->held,
        "failed", (json_int_t)failed_expectations(verdict),
        "unchecked", (json_int_t)verdict->unreached + (json_int_t)verdict->unseen,
        "refreshes_same", (json_int_t)verdict->refreshes_same,
        "refreshes_different", (json_int_t)verdict->refreshes_different));
    /* clang-format on */
}

bool verdict_conclude(const Verdict *verdict, Error *error)
{
    const size_t told = (size_t)MIN(verdict->failed, COUNT_OF(verdict->failures));
    const bool last_is_error = verdict_is_failure(verdict) && told == verdict->failed;
    for (size_t i = 0; i + last_is_error < told; i++) {
        fprintf(
            stderr, "flipsim: %s%s\n",
            verdict_is_failure(verdict) ? "" : "unlike the recording: ", verdict->failures[i].text);
    }
    if (last_is_error) {
        *error = verdict->failures[told - 1];
    } else {
        error_set(error, "and %" PRIu64 " more expectations did not hold", verdict->failed - told);
    }
    return !verdict_is_failure(verdict);
}
