/* The kinds of parameter that any family of calls may take. A family keeps its own in its file. */
#ifndef API_KINDS_H
#define API_KINDS_H

#include "api/invocation.h"

/* The rows are those of API_KIND(). */
/* clang-format off */
#define API_COMMON_KINDS(K)                                                                        \
    K(flag,         bool,             API_VALUE, .type = &type_flag)                               \
    K(byte,         uint8_t,          API_VALUE, .type = &type_byte)                               \
    K(count,        uint32_t,         API_VALUE, .type = &type_count)                              \
    K(wide,         uint64_t,         API_VALUE, .type = &type_wide)                               \
    K(integer,      int32_t,          API_VALUE, .type = &type_integer)                            \
    K(real,         float,            API_VALUE, .type = &type_float)                              \
    K(color,        uint32_t,         API_VALUE, .type = &type_color)                              \
    K(handle,       FsHandle,         API_HANDLE)                                                  \
    K(point_value,  FsPoint,          API_VALUE, .type = &type_point, .comma_count = 1)            \
    K(rect_value,   FsRect,           API_VALUE, .type = &type_rect, .comma_count = 3)             \
    K(machine,      FsMachine,        API_CLIENT, .record = record_machine,                        \
                                      .client_offset_bytes = offsetof(ApiClient, machine))         \
    K(made_handle,  FsHandle,         API_NEW_HANDLE, .type = &type_new_handle)                    \
    K(length,       uint32_t,         .shape = API_LENGTH)                                         \
    K(new_handle,   FsHandle *,       API_POINTER, .element = &api_kind_made_handle)               \
    K(point,        const FsPoint *,  API_OPTIONAL(point_value))                                   \
    K(rect,         const FsRect *,   API_OPTIONAL(rect_value))                                    \
    K(rects,        const FsRect *,   API_LIST_OF(rect_value, "X,Y,WIDTH,HEIGHT"))                 \
    K(handles,      const FsHandle *, API_LIST_OF(handle, "HANDLE"))                               \
    K(bytes,        const void *,     API_BYTES, &type_verbatim, .element_bytes = 1)               \
    K(clear,        uint32_t,         API_CODE(clear_choices))                                     \
    K(locked,       FsLocked *,       API_OUTPUT_OF(FsLocked))                                     \
    K(unlocked_handle, FsHandle,      API_HANDLE, .record = locked_bytes_record)                   \
    K(address,      void **,          API_OUTPUT_OF(void *))

/* These fill in a kind's row, after its C type. */
#define API_HANDLE API_VALUE, &type_handle, .write = api_write_handle
#define API_CODE(words) API_VALUE, &type_code, .choices = words
#define API_OPTIONAL(kind) API_POINTER, .element = &api_kind_##kind, .is_optional = true
#define API_OUTPUT_OF(c_type) API_OUTPUT, .element_bytes = sizeof(c_type)
#define API_LIST_OF(kind, form)                                                      \
    API_LIST, &(const ValueType){form ",...", sizeof(const char *), .parse = api_keep_text}, \
    .element = &api_kind_##kind

#define K(name, c_type, ...) typedef c_type api_type_##name; extern const ApiKind api_kind_##name;
API_COMMON_KINDS(K)
#undef K
/* clang-format on */

void api_write_handle(RecordedCall *recorded, const ApiKind *kind, const void *value);

/* The ValueType.parse of a list, whose text api_invocation_read() takes apart. */
bool api_keep_text(const Parameter *parameter, const char *text, Scope *scope, void *value,
                   Error *error);

#endif
