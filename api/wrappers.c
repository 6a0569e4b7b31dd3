/* The public calls that change anything. Each is the runtime's, noted first if it is being
 * recorded. */
#include "api/note.h"

/* clang-format off */
#define TYPE_MACHINE      FsMachine
#define TYPE_HANDLE       FsHandle
#define TYPE_RELEASED     FsHandle
#define TYPE_UNLOCKED     FsHandle
#define TYPE_NEW          FsHandle *
#define TYPE_DURATION     uint64_t
#define TYPE_COUNT        uint32_t
#define TYPE_BYTE         uint8_t
#define TYPE_ADAPTER      uint32_t
#define TYPE_INTEGER      int32_t
#define TYPE_COLOR        uint32_t
#define TYPE_FLAG         bool
#define TYPE_FLOAT        float
#define TYPE_FORMAT       FsFormat
#define TYPE_BEHAVIOR     uint32_t
#define TYPE_DEVICE_TYPE  uint32_t
#define TYPE_CLEAR        uint32_t
#define TYPE_FILTER       uint32_t
#define TYPE_USAGE        uint32_t
#define TYPE_POOL         uint32_t
#define TYPE_LOCK         uint32_t
#define TYPE_RECT         const FsRect *
#define TYPE_RECT_COUNT   uint32_t
#define TYPE_RECTS        const FsRect *
#define TYPE_POINT        const FsPoint *
#define TYPE_BOX          const FsBox *
#define TYPE_COVERAGE     const uint32_t *
#define TYPE_PARAMETERS   FsPresentParameters *
#define TYPE_HEADS        FsPresentParameters *
#define TYPE_LOCKED       FsLocked *
#define TYPE_BITS         void **

#define NOTE_MACHINE(name)      note->is_void |= note->subject->kind != OBJECT_MACHINE
#define NOTE_HANDLE(name)       note_handle(note, #name, name)
#define NOTE_RELEASED(name)     note_release(note, #name, name)
#define NOTE_UNLOCKED(name)     note_unlock(note, #name, name)
#define NOTE_NEW(name)          note->is_void |= !(note->made = name)
#define NOTE_DURATION(name)     note_duration(note, #name, name)
#define NOTE_COUNT(name)        note_count(note, #name, name)
#define NOTE_BYTE(name)         note_count(note, #name, name)
#define NOTE_ADAPTER(name)      note_count(note, #name, note->adapter = name)
#define NOTE_INTEGER(name)      note_integer(note, #name, name)
#define NOTE_COLOR(name)        note_color(note, #name, name)
#define NOTE_FLAG(name)         note_flag(note, #name, name)
#define NOTE_FLOAT(name)        note_float(note, #name, name)
#define NOTE_FORMAT(name)       note_format(note, #name, name)
#define NOTE_BEHAVIOR(name)     note_code(note, #name, behavior_choices, note->behavior = name)
#define NOTE_DEVICE_TYPE(name)  note_code(note, #name, device_type_choices, name)
#define NOTE_CLEAR(name)        note_code(note, #name, clear_choices, name)
#define NOTE_FILTER(name)       note_code(note, #name, filter_choices, name)
#define NOTE_USAGE(name)        note_code(note, #name, usage_choices, name)
#define NOTE_POOL(name)         note_code(note, #name, pool_choices, name)
#define NOTE_LOCK(name)         note_code(note, #name, lock_choices, name)
#define NOTE_RECT(name)         note_rect(note, #name, name)
#define NOTE_RECT_COUNT(name)   note->rect_count = name
#define NOTE_RECTS(name)        note_rects(note, #name, name)
#define NOTE_POINT(name)        note_point(note, #name, name)
#define NOTE_BOX(name)          note_box(note, #name, name)
#define NOTE_COVERAGE(name)     note_coverage(note, #name, name)
#define NOTE_PARAMETERS(name)   note_parameters(note, name, false)
#define NOTE_HEADS(name)        note_parameters(note, name, true)
#define NOTE_LOCKED(name)       note->is_void |= !name
#define NOTE_BITS(name)         note->is_void |= !name
/* clang-format on */

#define DECLARE(kind, name) TYPE_##kind name
#define PASS(kind, name) name
#define NOTE(kind, name) NOTE_##kind(name);
#define FIRST(pair, ...) PASS pair

#define WRAPPER(call, ...)                                           \
    FsResult fs_##call(LIST(DECLARE, __VA_ARGS__))                   \
    {                                                                \
        Note note[1];                                                \
        if (!note_begin(note, "fs_" #call, FIRST(__VA_ARGS__, 0))) { \
            return core_##call(LIST(PASS, __VA_ARGS__));             \
        }                                                            \
        EACH(NOTE, __VA_ARGS__)                                      \
        return note_end(note, core_##call(LIST(PASS, __VA_ARGS__))); \
    }

API_CALLS(WRAPPER)
