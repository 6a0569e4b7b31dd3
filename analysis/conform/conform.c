#define _GNU_SOURCE
#include "analysis/conform/conform.h"

#include <fnmatch.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "analysis/conform/cases.h"
#include "analysis/pool.h"
#include "board/miniport_library.h"
#include "sim/util/array.h"
#include "sim/util/text.h"

void case_add(CaseList *list, Case added, const char *name_format, ...)
{
    Case *cases = array_reserve(list->cases, &list->capacity, list->count + 1, sizeof *cases);
    if (!cases) {
        list->is_incomplete = true;
        return;
    }
    va_list arguments;
    va_start(arguments, name_format);
    vsnprintf(added.name, sizeof added.name, name_format, arguments);
    va_end(arguments);
    list->cases = cases;
    cases[list->count++] = added;
}

/* A case's whole name selects that case alone, even if it begins another's. */
static void keep_matches(CaseList *list, const char *pattern)
{
    char anywhere[sizeof list->cases->name + 2] = "";
    bool is_a_name = false;
    for (size_t i = 0; i < list->count; i++) {
        is_a_name |= strcasecmp(list->cases[i].name, pattern) == 0;
    }
    text_append(anywhere, sizeof anywhere, is_a_name ? "%s" : "*%s*", pattern);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (fnmatch(anywhere, list->cases[i].name, FNM_CASEFOLD) == 0) {
            list->cases[kept++] = list->cases[i];
        }
    }
    list->count = kept;
}

bool conform_list(CaseList *list, const char *pattern, Error *error)
{
    static void (*const groups[])(CaseList *) = {
        add_adapter_cases, add_gdi_cases,      add_paging_cases,
        add_depth_cases,   add_format_cases,   add_swap_chain_cases,
        add_flip_cases,    add_recovery_cases, add_pointer_cases};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        groups[i](list);
    }
    if (pattern) {
        keep_matches(list, pattern);
    }
    return list->is_incomplete
               ? FAIL_NO_MEMORY(error)
               : list->count > 0 ||
                     FAIL(error, "no case matches \"%.100s\"; `flipsim conform --list` lists them",
                          pattern);
}

void case_list_free(CaseList *list)
{
    free(list->cases);
}

typedef struct Suite {
    const ConformWork *work;
    CaseResult *results; /* shared with the cases' processes */
    bool *has_ended;
    size_t reported;
    bool has_stopped;
} Suite;

static bool describe(void *context, size_t index, StudyPoint *point, Error *error)
{
    (void)context, (void)index, (void)point, (void)error;
    return true;
}

static void execute(void *context, size_t index, const StudyPoint *point, RunSummary *summary)
{
    const Suite *suite = context;
    (void)point, (void)summary;
    trial_run(suite->work, &suite->work->list.cases[index], &suite->results[index]);
}

static bool collect(void *context, size_t index, const StudyPoint *point, RunSummary *summary)
{
    Suite *suite = context;
    const ConformWork *work = suite->work;
    CaseResult *result = &suite->results[index];
    (void)point;
    if (result->outcome == CASE_NOT_RUN) {
        result->outcome = CASE_FAILED;
        snprintf(result->expected, sizeof result->expected, "that the call returns");
        snprintf(result->got, sizeof result->got, "%s",
                 *summary->message.text ? summary->message.text : "the miniport ended the process");
    }
    suite->has_ended[index] = true;
    for (; !suite->has_stopped && suite->reported < work->list.count &&
           suite->has_ended[suite->reported];
         suite->reported++) {
        suite->has_stopped = !work->collect(work->context, &work->list.cases[suite->reported],
                                            &suite->results[suite->reported]);
    }
    return true;
}

static bool should_stop(void *context)
{
    const Suite *suite = context;
    return suite->has_stopped || suite->work->should_stop(suite->work->context);
}

static bool can_load(const char *path, Error *error)
{
    MiniportLibrary library = {0};
    const bool loaded = !path || miniport_library_open(&library, path, error);
    miniport_library_close(&library);
    return loaded;
}

bool conform_run(const ConformWork *work, Error *error)
{
    if (!can_load(work->change->miniport_path, error)) {
        return false;
    }
    /* Only the pages of a failure's pictures are ever touched. */
    const size_t size_bytes = work->list.count * sizeof(CaseResult);
    Suite suite = {work,
                   mmap(NULL, size_bytes, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0),
                   .has_ended = calloc(work->list.count, sizeof(bool))};
    const PoolWork pool = {work->list.count, work->jobs, describe, collect,
                           should_stop,      &suite,     execute};
    const bool ran = suite.results != MAP_FAILED && suite.has_ended ? pool_run(&pool, error)
                                                                    : FAIL_NO_MEMORY(error);
    if (suite.results != MAP_FAILED) {
        munmap(suite.results, size_bytes);
    }
    free(suite.has_ended);
    return ran;
}
