/*
 * The table of public calls. A row is
 *
 *     C(name, "What it does", (kind, parameter, "What it is", further members of ApiMember)...)
 *
 * and gives the public function fs_NAME(), its recording, its scenario statement and its entry in
 * the manual. The first parameter is a handle, which tells whose machine the call is for.
 *
 * A call that may have to wait has W in place of C. Its core_NAME() takes an Operation as well, and
 * is restartable as driver/kernel/operation.h describes.
 */
#ifndef API_CALL_H
#define API_CALL_H

#include "api/each.h"
#include "flipsim/flipsim.h"
#include "traces/language/values.h"

struct Operation;

/* A buffer in a statement holds at most this much, which is the largest surface. */
#define API_BUFFER_LIMIT_BYTES (1024 * MIB)

typedef struct ApiKind ApiKind;
typedef struct RecordedCall RecordedCall;

/* A parameter of a call, or a member of a structure. A list of them ends with no name. */
typedef struct ApiMember {
    const char *name;
    const ApiKind *kind;
    size_t offset_bytes;
    const char *meaning;
    bool is_positional;
    const char *length;        /* the name of the member beside it that counts its elements */
    const void *default_value; /* for a statement that leaves it out; NULL for zero */
    double most; /* the largest value that a statement may give; 0 for whatever fits */
} ApiMember;

/* One member of a structure that is in memory. */
typedef struct ApiField {
    const ApiMember *member, *siblings;
    void *structure;
} ApiField;

typedef enum ApiShape {
    API_VALUE,      /* one `name=value` argument */
    API_STRUCTURE,  /* its `members`, each an argument of its own */
    API_NEW_HANDLE, /* a handle that the call makes, which `as=` names; at most one a call */
    API_LENGTH,     /* the uint32_t that counts an API_LIST, and so needs no argument */
    API_CLIENT,     /* no argument: a statement takes it from its ApiClient */

    /* The others are pointers. */
    API_POINTER, /* to one `element` */
    API_LIST,    /* to values or structures of values, as one argument with commas in it */
    API_BYTES,   /* to elements of `element_bytes`, as one deflated argument */
    API_OUTPUT,  /* to room for elements of `element_bytes`, which is not recorded */
} ApiShape;

/* A C type, and how it is written as scenario text and read back. */
struct ApiKind {
    size_t size_bytes;
    ApiShape shape;

    const ValueType *type; /* reads the argument; a value is the first `size_bytes` of its result */
    const Choice *choices;
    void (*write)(RecordedCall *recorded, const ApiKind *kind,
                  const void *value); /* NULL for the type's own */
    uint32_t comma_count;             /* in the text of one value */

    const ApiMember *members;
    size_t client_offset_bytes;

    const ApiKind *element;
    size_t element_bytes;
    size_t (*count)(const void *length); /* NULL if the `length` member is a uint32_t */
    bool is_optional; /* NULL is a valid pointer; else the call must refuse it with no effect */
    bool is_pixels;   /* a timing-only run does not read the bytes */

    /* Writes API_BYTES that cannot be recorded as they are. May be NULL. */
    void (*write_bytes)(RecordedCall *recorded, const void *bytes, size_t byte_count);

    /* Whatever else a recording must do, after it has written the argument. May be NULL. */
    void (*record)(RecordedCall *recorded, const ApiField *field);
};

typedef struct ApiCall {
    const char *name;
    const ApiMember *parameters;
    size_t arguments_bytes; /* of the structure that has a member for each parameter */
    FsResult (*invoke)(const void *arguments, struct Operation *operation);
} ApiCall;

/* The names of the results. */
extern const Choice result_choices[];

/* Every call passes through here, from a C program or from a statement. It never blocks. */
FsResult api_dispatch(const ApiCall *call, void *arguments, struct Operation *operation);

/*
 * The entry point for C programs. It blocks until the call has finished, and records the call if a
 * recording is on.
 */
FsResult api_enter(const ApiCall *call, void *arguments);

static inline void *api_field_value(const ApiField *field)
{
    return (char *)field->structure + field->member->offset_bytes;
}

/* The value of the member of that name in the same structure, which must have one. */
void *api_field_sibling(const ApiField *field, const char *name);

/* How many elements a pointer has: 1 unless its member names a `length`. */
size_t api_field_count(const ApiField *field);

/* A kind's row is its name, its C type and members of ApiKind. */
#define API_KIND(name, c_type, ...) \
    typedef c_type api_type_##name; \
    static const ApiKind api_kind_##name = {sizeof(api_type_##name), __VA_ARGS__};

/* A structure's row. `word` is the argument's name, and the meaning comes after the kind. */
#define API_MEMBER(structure, member, word, kind, ...)                              \
    {                                                                               \
        word, &api_kind_##kind, offsetof(structure, member), .meaning = __VA_ARGS__ \
    }

#define API_DEFAULT(c_type, value) .default_value = (&(const c_type){value})

#define API_DECLARE_CALL(name, ...) extern const ApiCall api_call_##name;

/* clang-format off */
#define API_DECLARATOR(unused, kind, name, ...) api_type_##kind name
#define API_FIELD(unused, kind, name, ...) api_type_##kind name;
#define API_NAME(unused, kind, name, ...) name
#define API_ARGUMENT(unused, kind, name, ...) arguments->name

#define API_PARAMETER(structure, kind, name, ...) \
    API_MEMBER(structure, name, #name, kind, __VA_ARGS__, .is_positional = true),

#define API_NO_OPERATION()
#define API_OPERATION() , operation

#define API_DEFINE_CALL(...) API_DEFINE(API_NO_OPERATION, __VA_ARGS__)
#define API_DEFINE_WAITING_CALL(...) API_DEFINE(API_OPERATION, __VA_ARGS__)

#define API_DEFINE(LAST_ARGUMENT, name, meaning, ...)                                \
    typedef struct { EACH(API_FIELD, , __VA_ARGS__) } api_arguments_##name;          \
    static FsResult invoke_##name(const void *untyped, struct Operation *operation)         \
    {                                                                                \
        const api_arguments_##name *arguments = untyped;                             \
        (void)operation;                                                             \
        return core_##name(LIST(API_ARGUMENT, , __VA_ARGS__) LAST_ARGUMENT());       \
    }                                                                                \
    const ApiCall api_call_##name = {                                                \
        "fs_" #name,                                                                 \
        (const ApiMember[]){EACH(API_PARAMETER, api_arguments_##name, __VA_ARGS__) {0}}, \
        sizeof(api_arguments_##name), invoke_##name};                                \
    FsResult fs_##name(LIST(API_DECLARATOR, , __VA_ARGS__))                        \
    {                                                                                \
        return api_enter(&api_call_##name,                                           \
                         &(api_arguments_##name){LIST(API_NAME, , __VA_ARGS__)});  \
    }
/* clang-format on */

#endif
