/*
 * A statement is a verb and its arguments. The verbs' tables give the reader, the checks, the
 * suggestions and the manual.
 */
#ifndef WORKLOADS_SCENARIO_STATEMENT_H
#define WORKLOADS_SCENARIO_STATEMENT_H

#include "api/invocation.h"
#include "driver/ddi/status.h"
#include "traces/language/values.h"
#include "traces/language/words.h"

typedef struct Process Process;
typedef struct Setup Setup;
typedef struct Statement Statement;

/* Where a verb may stand. */
enum {
    IN_HEADER = 1 << 0,
    IN_MAIN = 1 << 1,
    IN_APPLICATION = 1 << 2,
    IN_EVENT = 1 << 3,  /* after `at` */
    IN_EVENTS = 1 << 4, /* `at` itself */
    IN_REFRESHES = 1 << 5,
    IN_PROCESS = IN_MAIN | IN_APPLICATION,
    ANYWHERE = IN_PROCESS | IN_EVENT,
};

typedef enum BlockRole {
    BLOCK_NONE,
    BLOCK_LOOP,
    BLOCK_IF,
    BLOCK_ELSE,
    BLOCK_PROCESS,
    BLOCK_END,
} BlockRole;

/* A list of them ends with no name. */
typedef struct Verb {
    const char *name;
    const char *meaning;
    unsigned places;
    Status (*run)(Process *process, Statement *statement);
    const Parameter *parameters; /* may be NULL */
    const Choice *results;       /* for a call, which takes `expect=` */
    const void *defaults;        /* of the arguments; NULL for all zeros */
    size_t defaults_bytes;
    bool takes_config; /* its arguments begin with an ApplicationConfig */
    const char *rest;  /* the form of any further words that it takes */
    BlockRole block;

    /* What reading the arguments cannot tell. It has no process. May be NULL. */
    Status (*check)(Statement *statement, Scope *scope, const char *directory);

    /* In place of `run`, in the header. Those that are late come after the others. */
    Status (*configure)(Setup *setup, Statement *statement);
    bool is_late;

    const ApiCall *call; /* whose row gives the parameters instead; may be NULL */
} Verb;

#define PARAMETERS(...) ((const Parameter[]){__VA_ARGS__, {0}})
#define DEFAULTS(type, ...) .defaults = &(const type){__VA_ARGS__}, .defaults_bytes = sizeof(type)

typedef struct VerbGroup {
    const char *title;
    const Verb *verbs;
    const char *introduction; /* for the manual; may be NULL */
} VerbGroup;

/* It ends with no title. */
extern const VerbGroup verb_groups[];

/* The names of the driver's statuses. */
extern const Choice status_choices[];

enum {
    MAX_PARAMETERS = API_MAX_ARGUMENTS,
    ARGUMENT_BYTES = 640,
};

struct Statement {
    const Verb *verb;
    _Alignas(max_align_t) unsigned char arguments[ARGUMENT_BYTES];
    uint64_t given;                      /* a bit for each parameter, those of the config first */
    const Word *sources[MAX_PARAMETERS]; /* likewise */
    const Word *rest[MAX_WORDS];
    size_t rest_count;
    bool expects;
    Status expected;

    Words words;
    bool has_failed;
    Diagnostic diagnostic;
};

/* The verb that a line begins with. */
bool verb_find(const char *line, const Verb **verb, Diagnostic *diagnostic);

/* Reads the arguments that follow its verb. Whatever the result, statement_free() follows. */
bool statement_read(Statement *statement, const Verb *verb, const char *line, unsigned place,
                    Scope *scope);
void statement_free(Statement *statement);

static inline void *statement_arguments(Statement *statement)
{
    return statement->arguments;
}

/* What gave a parameter, or NULL. */
const Word *statement_word(const Statement *statement, const char *parameter);

/* For `return statement_fail(...)`: the scenario is at fault, at a word or with NULL at the verb.
 */
Status statement_fail(Statement *statement, const Word *word, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* The same for an error in the value of a parameter that was given. */
Status statement_fail_value(Statement *statement, const char *parameter, const Error *error);

/* And in the value of any word, which the message calls by `name`. */
Status statement_fail_word(Statement *statement, const Word *word, const char *name,
                           const Error *error);

static inline bool verb_is_api_call(const Verb *verb)
{
    return verb->results && verb->results != status_choices;
}

#endif
