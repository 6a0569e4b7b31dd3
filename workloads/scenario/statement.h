/*
 * A statement is a verb and its arguments. The verbs' tables drive the reader, the writer, the
 * checks, the suggestions and the manual.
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

/* A list of verbs ends with one that has no name. */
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

    /* Finds, before the run, errors that reading the arguments does not. May be NULL. */
    Status (*check)(Statement *statement, Scope *scope, const char *directory);

    /* A verb of the header has this in place of `run`. Late ones apply after all the others. */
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

/* The last group has no title. */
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
    const Word *sources[MAX_PARAMETERS]; /* the word that gave each parameter */
    const Word *rest[MAX_WORDS];
    size_t rest_count;
    bool expects;
    Status expected;

    Words words; /* none if it was never text */
    bool has_failed;
    Diagnostic diagnostic;
};

/* A statement as values. A program that makes its own statements never turns them into text. */
typedef struct TypedStatement {
    const Verb *verb;
    const void *arguments; /* the verb's own structure */
    uint64_t given;        /* as in a Statement */
} TypedStatement;

/* The size of a verb's arguments, up to the end of its defaults and of its last parameter. */
size_t verb_arguments_bytes(const Verb *verb);

/* The bit in `given` of the parameter whose value lies at that offset; 0 if there is none. */
uint64_t verb_parameter_bit(const Verb *verb, size_t offset_bytes);

/* Finds the verb that a line begins with. */
bool verb_find(const char *line, const Verb **verb, Diagnostic *diagnostic);
const Verb *verb_of(const char *line); /* the same without a diagnosis; NULL if there is none */

/* Reads the arguments that follow its verb. Whatever the result, statement_free() follows. */
bool statement_read(Statement *statement, const Verb *verb, const char *line, unsigned place,
                    Scope *scope);

/* Takes the place of statement_read() for a typed statement, whose values are trusted. */
void statement_load(Statement *statement, const TypedStatement *typed);
void statement_free(Statement *statement);

/*
 * Appends the text that statement_read() reads back as the same statement, without a line end. The
 * type of each parameter that is given must have a `write`.
 */
void statement_write(const TypedStatement *typed, TextBuffer *out);

static inline void *statement_arguments(Statement *statement)
{
    return statement->arguments;
}

/* Whether the statement gives a member of its arguments, which otherwise has its default. */
static inline bool statement_gives(const Statement *statement, const void *member)
{
    const size_t offset_bytes = (size_t)((const unsigned char *)member - statement->arguments);
    return statement->given & verb_parameter_bit(statement->verb, offset_bytes);
}

/* The word that gave a parameter; NULL if it was left out, or the statement was never text. */
const Word *statement_word(const Statement *statement, const char *parameter);

/* Fails a statement at a word, or with NULL at its verb. A verb returns the result. */
Status statement_fail(Statement *statement, const Word *word, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Fails a statement for an error in the value of one of its parameters. */
Status statement_fail_value(Statement *statement, const char *parameter, const Error *error);

/* Fails a statement for an error in the value of any word, which the message calls `name`. */
Status statement_fail_word(Statement *statement, const Word *word, const char *name,
                           const Error *error);

static inline bool verb_is_api_call(const Verb *verb)
{
    return verb->results && verb->results != status_choices;
}

#endif
