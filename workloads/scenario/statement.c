#include "workloads/scenario/statement.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "workloads/scenario/config.h"

#define EXPECT "expect"
#define CURLY_QUOTE "\xe2\x80\x9c"

enum {
    QUOTED_BYTES = 40
};

const Choice status_choices[] = {
#define X(name, value) {#name, value},
    STATUSES(X)
#undef X
        {"S_OK", STATUS_SUCCESS},
    {0},
};

/* A verb's parameters, in the order of their bits in `given`. */
typedef struct Signature {
    const Parameter *parameters[MAX_PARAMETERS];
    size_t count;
    Parameter call_parameters[API_MAX_ARGUMENTS + 1];
} Signature;

static void signature_init(Signature *signature, const Verb *verb)
{
    const Parameter *const lists[] = {verb->takes_config ? config_parameters : NULL,
                                      verb->call ? signature->call_parameters : verb->parameters};
    if (verb->call) {
        api_call_signature(verb->call, signature->call_parameters);
    }
    signature->count = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const Parameter *parameter = lists[i]; parameter && parameter->name; parameter++) {
            signature->parameters[signature->count++] = parameter;
        }
    }
}

/* Returns `signature->count` if no parameter has that name. */
static size_t index_of(const Signature *signature, const char *name)
{
    const size_t length = strlen(name);
    size_t index = 0;
    while (index < signature->count && !spells(name, length, signature->parameters[index]->name)) {
        index++;
    }
    return index;
}

const Word *statement_word(const Statement *statement, const char *parameter)
{
    Signature signature;
    signature_init(&signature, statement->verb);
    const size_t index = index_of(&signature, parameter);
    const bool is_given = index < signature.count && statement->given >> index & 1;
    return is_given && statement->words.count > 0 ? statement->sources[index] : NULL;
}

size_t verb_arguments_bytes(const Verb *verb)
{
    Signature signature;
    signature_init(&signature, verb);
    size_t size_bytes = verb->defaults_bytes;
    for (size_t i = 0; i < signature.count; i++) {
        const Parameter *parameter = signature.parameters[i];
        size_bytes = MAX(size_bytes, parameter->offset_bytes + parameter->type->size_bytes);
    }
    return size_bytes;
}

uint64_t verb_parameter_bit(const Verb *verb, size_t offset_bytes)
{
    Signature signature;
    signature_init(&signature, verb);
    for (size_t i = 0; i < signature.count; i++) {
        if (signature.parameters[i]->offset_bytes == offset_bytes) {
            return UINT64_C(1) << i;
        }
    }
    return 0;
}

Status statement_fail(Statement *statement, const Word *word, const char *format, ...)
{
    char text[sizeof statement->diagnostic.error.text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    error_set(&statement->diagnostic.error, "%s", text);
    statement->diagnostic.offset_bytes = word ? word->start_bytes
                                         : statement->words.count > 0
                                             ? statement->words.items[0].start_bytes
                                             : 0;
    statement->has_failed = true;
    return E_INVALIDARG;
}

Status statement_fail_word(Statement *statement, const Word *word, const char *name,
                           const Error *error)
{
    const bool is_long = strlen(word->value) > QUOTED_BYTES;
    const Status status = statement_fail(statement, word, "%s=%.*s%s: %s", name, QUOTED_BYTES,
                                         word->value, is_long ? "..." : "", error->text);
    statement->diagnostic.offset_bytes = word->value_start_bytes;
    return status;
}

Status statement_fail_value(Statement *statement, const char *parameter, const Error *error)
{
    const Word *word = statement_word(statement, parameter);
    return word ? statement_fail_word(statement, word, parameter, error)
                : statement_fail(statement, NULL, "%s", error->text);
}

/* The remedy for a habit from another language or an editor; NULL if the word shows none. */
static const char *common_error_hint(const Statement *statement, const Word *word)
{
    const char *before = word[-1].quoted ? "" : word[-1].value;
    const bool takes_condition =
        statement->verb->block == BLOCK_IF ||
        (strcmp(statement->verb->name, EXPECT) == 0 && word == &statement->words.items[1]);
    if (word->name) {
        return takes_condition ? "to compare, write ==" : NULL;
    }
    if (strcasecmp(word->value, "and") == 0 || strcasecmp(word->value, "or") == 0) {
        return "join conditions with && or ||";
    }
    if (statement->verb->block == BLOCK_ELSE && strcasecmp(word->value, "if") == 0) {
        return "put the `if` on the next line, with an `end` of its own";
    }
    if (*before == '\'' || strncmp(before, CURLY_QUOTE, strlen(CURLY_QUOTE)) == 0) {
        return "put text in straight double quotes";
    }
    return *word->value == '-' && isalnum((unsigned char)word->value[1])
               ? "to subtract, put a blank on both sides of the minus, or on neither"
               : NULL;
}

static void fail_unknown_word(Statement *statement, const Signature *signature, const Word *word)
{
    const Verb *verb = statement->verb;
    Suggestion suggestion = {.typed = word->name ? word->name : word->value};
    char names[512] = "";
    for (size_t i = 0; i < signature->count; i++) {
        suggestion_offer(&suggestion, signature->parameters[i]->name);
        text_append(names, sizeof names, "%s%s%s", i ? ", " : "", signature->parameters[i]->name,
                    signature->parameters[i]->type == &type_flag ? "" : "=");
    }
    if (verb->results) {
        suggestion_offer(&suggestion, EXPECT);
    }
    const char *hint = common_error_hint(statement, word);
    /* Two edits turn a short word into almost any other. */
    if (hint &&
        !(word->name && suggestion.best && suggestion.best_distance < strlen(word->name) / 2)) {
        statement_fail(statement, word, "%s takes no \"%.40s\"; %s", verb->name, suggestion.typed,
                       hint);
    } else if (suggestion.best) {
        statement_fail(
            statement, word, "%s takes no \"%.40s\"; did you mean %s%s?", verb->name,
            suggestion.typed, suggestion.best,
            spells(suggestion.typed, strlen(suggestion.typed), suggestion.best) ? "=VALUE" : "");
    } else {
        statement_fail(statement, word, "%s takes no \"%.40s\"; it takes %s", verb->name,
                       suggestion.typed, *names ? names : "nothing");
    }
}

/* Returns the index of the parameter that a word gives, or `signature->count`. */
static size_t match_parameter(const Statement *statement, const Signature *signature,
                              const Word *word, bool *is_switch)
{
    size_t index = index_of(signature, word->name ? word->name : word->value);
    *is_switch = !word->name && !word->quoted && index < signature->count &&
                 signature->parameters[index]->type == &type_flag;
    if (word->name || *is_switch) {
        return index;
    }
    for (index = 0; index < signature->count; index++) {
        if (signature->parameters[index]->flags & POSITIONAL && !(statement->given >> index & 1)) {
            break;
        }
    }
    return index;
}

static void store(Statement *statement, const Parameter *parameter, const Word *word,
                  const char *text, Scope *scope, void *member)
{
    Error error;
    if (!parameter->type->parse(parameter, text, scope, member, &error)) {
        statement_fail_word(statement, word, parameter->name, &error);
    }
}

static bool is_unit(const Statement *statement, const Word *word)
{
    return word < statement->words.items + statement->words.count && !word->name &&
           time_unit_ps(word->value) > 0;
}

/* Names the parameter that a word compares, as `expect path == direct` does; else NULL. */
static const char *compared_parameter(const Signature *signature, const Word *word)
{
    const size_t length = name_length(word->value);
    const bool compares =
        !word->name && !word->quoted && strncmp(skip_blanks(word->value + length), "==", 2) == 0;
    for (size_t i = 0; compares && i < signature->count; i++) {
        if (spells(word->value, length, signature->parameters[i]->name)) {
            return signature->parameters[i]->name;
        }
    }
    return NULL;
}

/* Returns how many words it took: a time's unit may stand apart. */
static size_t read_argument(Statement *statement, const Signature *signature, const Word *word,
                            Scope *scope)
{
    const Verb *verb = statement->verb;
    bool is_switch = false;
    const size_t index = match_parameter(statement, signature, word, &is_switch);
    if (verb->results && word_is_named(word, EXPECT)) {
        statement->expects = true;
        store(statement, &(Parameter){EXPECT, &type_code, .choices = verb->results}, word,
              word->value, scope, &statement->expected);
    } else if (index == signature->count && verb->rest) {
        statement->rest[statement->rest_count++] = word;
    } else if (index == signature->count) {
        fail_unknown_word(statement, signature, word);
    } else if (statement->given >> index & 1) {
        statement_fail(statement, word, "%s is given twice; remove one",
                       signature->parameters[index]->name);
    } else {
        const Parameter *parameter = signature->parameters[index];
        const bool has_unit = parameter->type == &type_time && is_unit(statement, word + 1);
        char joined[512] = ""; /* more than a time takes, so one that is cut off is refused */
        if (has_unit) {
            text_append(joined, sizeof joined, "%s %s", word->value, word[1].value);
        }
        statement->given |= UINT64_C(1) << index;
        statement->sources[index] = word;
        store(statement, parameter, word,
              is_switch  ? "on"
              : has_unit ? joined
                         : word->value,
              scope, statement->arguments + parameter->offset_bytes);
        const char *compared = statement->has_failed ? compared_parameter(signature, word) : NULL;
        if (compared) {
            statement_fail(statement, word, "%s is an argument; write %s=VALUE", compared,
                           compared);
        }
        return 1 + has_unit;
    }
    return 1;
}

static const char *place_remedy(unsigned places, unsigned place)
{
    if (!(places & ANYWHERE)) {
        return "belongs outside every block, and cannot follow `at`";
    }
    if (place == IN_EVENT) {
        return "cannot follow `at`; put it in an application, after `wait until=TIME`";
    }
    return places & IN_MAIN ? "belongs outside every application" : "belongs inside an application";
}

static void read_arguments(Statement *statement, Scope *scope)
{
    Signature signature;
    signature_init(&signature, statement->verb);
    for (size_t i = 1; i < statement->words.count && !statement->has_failed;) {
        i += read_argument(statement, &signature, &statement->words.items[i], scope);
    }
    for (size_t i = 0; i < signature.count && !statement->has_failed; i++) {
        const Parameter *parameter = signature.parameters[i];
        if (parameter->flags & REQUIRED && !(statement->given >> i & 1)) {
            statement_fail(
                statement, NULL, "%s needs %s=%s", statement->verb->name, parameter->name,
                parameter->type->form ? parameter->type->form : parameter->choices->name);
        }
    }
}

/* A colour with too few or too many digits is taken for a comment. */
static void hint_at_comment(Statement *statement, const char *line)
{
    if (!statement->has_failed) {
        return;
    }
    const char *rest =
        skip_blanks(line + statement->words.items[statement->words.count - 1].end_bytes);
    if (rest[0] == '#' && isxdigit((unsigned char)rest[1])) {
        text_append(statement->diagnostic.error.text, sizeof statement->diagnostic.error.text,
                    "; %.*s begins a comment, as a colour has 6 or 8 digits",
                    (int)MIN(strcspn(rest, " \t\r"), 12), rest);
    }
}

/* Leaves it with no words, and with the first `size_bytes` of its arguments copied. */
static void statement_init(Statement *statement, const Verb *verb, const void *arguments,
                           size_t size_bytes)
{
    statement->verb = verb;
    statement->given = statement->rest_count = statement->words.count = 0;
    statement->words.storage = NULL;
    statement->expects = statement->has_failed = false;
    statement->expected = STATUS_SUCCESS;
    memset(statement->arguments, 0, sizeof statement->arguments);
    if (size_bytes > 0) {
        memcpy(statement->arguments, arguments, size_bytes);
    }
}

void statement_load(Statement *statement, const TypedStatement *typed)
{
    statement_init(statement, typed->verb, typed->arguments, verb_arguments_bytes(typed->verb));
    statement->given = typed->given;
}

bool statement_read(Statement *statement, const Verb *verb, const char *line, unsigned place,
                    Scope *scope)
{
    statement_init(statement, verb, verb->defaults, verb->defaults_bytes);
    statement->has_failed = !words_split(&statement->words, line, &statement->diagnostic);
    if (!statement->has_failed && !(verb->places & place)) {
        statement_fail(statement, NULL, "%s %s", verb->name, place_remedy(verb->places, place));
    }
    if (!statement->has_failed) {
        read_arguments(statement, scope);
        hint_at_comment(statement, line);
    }
    return !statement->has_failed;
}

void statement_free(Statement *statement)
{
    words_free(&statement->words);
}

static void write_argument(const TypedStatement *typed, const Parameter *parameter, bool is_named,
                           TextBuffer *out)
{
    const void *value = (const char *)typed->arguments + parameter->offset_bytes;
    if (is_named && parameter->type == &type_flag && *(const bool *)value) {
        text_buffer_print(out, " %s", parameter->name);
        return;
    }
    text_buffer_print(out, " %s%s", is_named ? parameter->name : "", is_named ? "=" : "");
    parameter->type->write(parameter, value, out);
}

/* Positional arguments come first and without their names, up to the first that is left out. */
void statement_write(const TypedStatement *typed, TextBuffer *out)
{
    Signature signature;
    signature_init(&signature, typed->verb);
    uint64_t unwritten = typed->given;
    text_buffer_print(out, "%s", typed->verb->name);
    for (size_t i = 0; i < signature.count; i++) {
        if (!(signature.parameters[i]->flags & POSITIONAL)) {
            continue;
        }
        if (!(unwritten >> i & 1)) {
            break;
        }
        write_argument(typed, signature.parameters[i], false, out);
        unwritten &= ~(UINT64_C(1) << i);
    }
    for (size_t i = 0; i < signature.count; i++) {
        if (unwritten >> i & 1) {
            write_argument(typed, signature.parameters[i], true, out);
        }
    }
}
