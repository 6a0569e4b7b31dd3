#include "api/invocation.h"

#include <stdlib.h>
#include <string.h>

#include "driver/handles/handle_table.h"
#include "traces/language/blob.h"

typedef struct ApiBlock {
    struct ApiBlock *next;
    max_align_t bytes[];
} ApiBlock;

typedef struct Reader {
    ApiClient *client;
    const ApiStatement *statement;
    Parameter parameters[API_MAX_ARGUMENTS + 1];
    const char **culprit;
    Error *error;
} Reader;

static const ApiKind *pointee(const ApiKind *kind)
{
    return kind->shape == API_POINTER ? kind->element : kind;
}

static const char *argument_name(const ApiMember *member)
{
    return pointee(member->kind)->shape == API_NEW_HANDLE ? "as" : member->name;
}

/* NOLINTBEGIN(misc-no-recursion): it goes only as deep as the tables nest. */

/* Each value follows the last in the statement's arguments. Returns the new count. */
static size_t flatten(const ApiMember *members, Parameter *parameters, size_t count)
{
    for (const ApiMember *member = members; member->name; member++) {
        const ApiKind *kind = pointee(member->kind);
        if (kind->shape == API_STRUCTURE) {
            count = flatten(kind->members, parameters, count);
        } else if (kind->type && count < API_MAX_ARGUMENTS) {
            const Parameter *last = count > 0 ? &parameters[count - 1] : NULL;
            const size_t end_bytes = last ? last->offset_bytes + last->type->size_bytes : 0;
            parameters[count++] = (Parameter){
                argument_name(member),
                kind->type,
                (end_bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t),
                member->meaning,
                member->is_positional && kind->shape != API_NEW_HANDLE ? POSITIONAL : 0,
                .most = member->most,
                .choices = kind->choices};
        }
    }
    return count;
}

void api_call_signature(const ApiCall *call, Parameter parameters[API_MAX_ARGUMENTS + 1])
{
    parameters[flatten(call->parameters, parameters, 0)] = (Parameter){0};
}

/*
 * Returns the value that the statement gives for a member, or NULL if it gives none. For a
 * structure, returns the value of any one of its members.
 */
static const void *given_value(const Reader *reader, const ApiMember *member)
{
    for (const ApiMember *inner = pointee(member->kind)->members; inner && inner->name; inner++) {
        const void *value = given_value(reader, inner);
        if (value) {
            return value;
        }
    }
    for (size_t i = 0; reader->parameters[i].name; i++) {
        if (reader->statement->given >> i & 1 &&
            strcmp(reader->parameters[i].name, argument_name(member)) == 0) {
            return reader->statement->values + reader->parameters[i].offset_bytes;
        }
    }
    return NULL;
}

/* Points `*pointer` at zeros that last as long as the invocation. */
static bool allocate(const Reader *reader, size_t count, size_t element_bytes, void **pointer)
{
    ApiInvocation *invocation = &reader->client->invocation;
    if (count > API_BUFFER_LIMIT_BYTES / element_bytes) {
        return FAIL(reader->error, "a buffer holds at most 1 GiB; give a smaller length");
    }
    ApiBlock *block = calloc(1, sizeof *block + count * element_bytes);
    if (!block) {
        return FAIL_NO_MEMORY(reader->error);
    }
    block->next = invocation->blocks;
    invocation->blocks = block;
    *pointer = block->bytes;
    return true;
}

/* Finds the next comma that is not within a formula's parentheses, or else the end. */
static size_t item_length(const char *text)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (text[length] != ',' || depth > 0); length++) {
        depth += (text[length] == '(') - (text[length] == ')');
    }
    return length;
}

/* Reads one value from a list, and leaves `*text` after its comma, or NULL at the end. */
static bool read_item(const Reader *reader, const ApiKind *kind, char **text, void *value)
{
    char *start = *text;
    for (uint32_t i = 0; *text && i <= kind->comma_count; i++) {
        char *end = *text + item_length(*text);
        *text = *end ? end + 1 : NULL;
        if (i == kind->comma_count) {
            *end = '\0';
        }
    }
    max_align_t parsed[2];
    if (!kind->type->parse(&(Parameter){.choices = kind->choices}, start ? start : "",
                           reader->statement->scope, parsed, reader->error)) {
        return false;
    }
    memcpy(value, parsed, kind->size_bytes);
    return true;
}

static bool read_list(const Reader *reader, const ApiField *field, const char *given,
                      void **pointer)
{
    const ApiKind *element = field->member->kind->element;
    const ApiMember whole[] = {{"", .kind = element}, {0}};
    const ApiMember *members = element->members ? element->members : whole;
    const size_t length = strlen(given);
    size_t most = 1;
    void *copy = NULL;
    for (size_t i = 0; i < length; i++) {
        most += given[i] == ',';
    }
    if (!allocate(reader, length + 1, 1, &copy) ||
        !allocate(reader, most, element->size_bytes, pointer)) {
        return false;
    }
    uint32_t *count = api_field_sibling(field, field->member->length);
    char *text = memcpy(copy, given, length + 1);
    for (*count = 0; text; ++*count) {
        char *value = (char *)*pointer + *count * element->size_bytes;
        for (const ApiMember *member = members; member->name; member++) {
            if (!read_item(reader, member->kind, &text, value + member->offset_bytes)) {
                return false;
            }
        }
    }
    return true;
}

/* While a file is only being checked, a length has no value yet, so no bytes are read. */
static bool read_buffer(const Reader *reader, const ApiField *field, const char *given,
                        void **pointer)
{
    const ApiKind *kind = field->member->kind;
    const bool is_needed =
        reader->statement->scope->context && (reader->statement->has_pixels || !kind->is_pixels);
    const size_t count = is_needed ? api_field_count(field) : 0;
    size_t byte_count = 0;
    return allocate(reader, count, kind->element_bytes, pointer) &&
           (!given || !is_needed ||
            blob_inflate(given, *pointer, count * kind->element_bytes, &byte_count, reader->error));
}

static bool read_members(const Reader *reader, const ApiMember *members, void *structure);

static bool read_value(const Reader *reader, const ApiField *field, const ApiKind *kind,
                       void *value)
{
    ApiInvocation *invocation = &reader->client->invocation;
    const void *given = given_value(reader, field->member);
    const void *source = given ? given : field->member->default_value;
    *reader->culprit = field->member->name;
    if (kind->is_optional && !given && kind->shape != API_OUTPUT) {
        return true;
    }
    switch (kind->shape) {
    case API_VALUE:
        if (source) {
            memcpy(value, source, kind->size_bytes);
        }
        return true;
    case API_STRUCTURE:
        return read_members(reader, kind->members, value);
    case API_NEW_HANDLE:
        invocation->made = value;
        invocation->name = given ? *(const Name *)given : (Name){0};
        return true;
    case API_CLIENT:
        memcpy(value, (const char *)reader->client + kind->client_offset_bytes, kind->size_bytes);
        return true;
    case API_POINTER:
        return allocate(reader, 1, kind->element->size_bytes, value) &&
               read_value(reader, field, kind->element, *(void **)value);
    case API_LIST:
        return !given || read_list(reader, field, *(const char *const *)given, value);
    case API_BYTES:
    case API_OUTPUT:
        return read_buffer(reader, field, given ? *(const char *const *)given : NULL, value);
    default:
        return true;
    }
}

/* A buffer's length may come after it, so members with a length are read in a second pass. */
static bool read_members(const Reader *reader, const ApiMember *members, void *structure)
{
    for (int pass = 0; pass < 2; pass++) {
        for (const ApiMember *member = members; member->name; member++) {
            const ApiField field = {member, members, structure};
            if (pass == (member->length != NULL) &&
                !read_value(reader, &field, member->kind, api_field_value(&field))) {
                return false;
            }
        }
    }
    return true;
}

/* NOLINTEND(misc-no-recursion) */

static void invocation_free(ApiInvocation *invocation)
{
    while (invocation->blocks) {
        ApiBlock *block = invocation->blocks;
        invocation->blocks = block->next;
        free(block);
    }
    *invocation = (ApiInvocation){0};
}

bool api_invocation_read(ApiClient *client, const ApiCall *call, const ApiStatement *statement,
                         const char **culprit, Error *error)
{
    ApiInvocation *invocation = &client->invocation;
    Reader reader = {client, statement, .culprit = culprit, .error = error};
    api_call_signature(call, reader.parameters);
    invocation_free(invocation);
    invocation->call = call;
    *culprit = call->name;
    return allocate(&reader, 1, call->arguments_bytes, &invocation->arguments) &&
           read_members(&reader, call->parameters, invocation->arguments);
}

void api_invocation_end(ApiClient *client, Scope *scope)
{
    ApiInvocation *invocation = &client->invocation;
    Object *made = invocation->made ? object_find_any(*invocation->made) : NULL;
    if (made) {
        made->client = client;
    }
    if (invocation->made && *invocation->name.text) {
        symbols_find(&scope->handles, &invocation->name)->handle = *invocation->made;
    }
    invocation_free(invocation);
}

void api_client_fini(ApiClient *client)
{
    Host *host = object_find(client->machine, OBJECT_MACHINE);
    invocation_free(&client->invocation);
    if (host) {
        host_end_handles_of(host, client);
    }
    *client = (ApiClient){0};
}
