#include "workloads/scenario/check.h"

#include "workloads/scenario/variables.h"

typedef struct Checker {
    const char *directory;
    Scope main, application;
    uint32_t application_end; /* the index of its `end`; 0 outside one */
} Checker;

static bool check_statement(const Checker *checker, const Verb *verb, const char *text,
                            unsigned place, Scope *scope, Diagnostic *diagnostic)
{
    Statement statement;
    if (statement_read(&statement, verb, text, place, scope) && verb->check) {
        verb->check(&statement, scope, checker->directory);
    }
    if (statement.has_failed) {
        *diagnostic = statement.diagnostic;
    }
    statement_free(&statement);
    return !statement.has_failed;
}

static bool check_event(const Checker *checker, const Line *line, Diagnostic *diagnostic)
{
    Scope scope = {.builtins = builtin_variables};
    const Verb *verb = NULL;
    uint64_t time_ps = 0;
    size_t start_bytes = 0;
    if (!line_read_event(line, &time_ps, &start_bytes, diagnostic)) {
        return false;
    }
    const char *text = line->text + start_bytes;
    const bool valid = verb_find(text, &verb, diagnostic) &&
                       check_statement(checker, verb, text, IN_EVENT, &scope, diagnostic);
    diagnostic->offset_bytes += start_bytes;
    scope_free(&scope);
    return valid;
}

static bool check_line(Checker *checker, const Line *line, Diagnostic *diagnostic)
{
    const Verb *verb = line->verb;
    if (verb->places == IN_EVENTS) {
        return check_event(checker, line, diagnostic);
    }
    if (!(verb->places & IN_PROCESS)) {
        Scope scope = {0};
        const bool valid =
            check_statement(checker, verb, line->text, verb->places, &scope, diagnostic);
        scope_free(&scope);
        return valid;
    }
    if (checker->application_end > 0) {
        return check_statement(checker, verb, line->text, IN_APPLICATION, &checker->application,
                               diagnostic);
    }
    if (!check_statement(checker, verb, line->text, IN_MAIN, &checker->main, diagnostic)) {
        return false;
    }
    if (verb->block != BLOCK_PROCESS) {
        return true;
    }
    scope_free(&checker->application);
    checker->application = (Scope){.builtins = builtin_variables};
    checker->application_end = line->partner;
    return symbols_copy(&checker->application.variables, &checker->main.variables) ||
           FAIL_AT(diagnostic, 0, NO_MEMORY_TEXT);
}

bool listing_check(const Listing *listing, const char *directory, Error *error)
{
    Checker checker = {directory, .main = {.builtins = builtin_variables}};
    Diagnostic diagnostic = {0};
    bool valid = true;
    for (uint32_t i = 0; valid && i < listing->count; i++) {
        checker.application_end = i < checker.application_end ? checker.application_end : 0;
        valid = check_line(&checker, &listing->lines[i], &diagnostic) ||
                listing_fail(listing, &listing->lines[i], &diagnostic, error);
    }
    scope_free(&checker.main);
    scope_free(&checker.application);
    return valid;
}
