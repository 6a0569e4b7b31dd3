/*
 * The handle table, which all public calls share. A handle is a machine's serial number, a slot of
 * that machine's table and the slot's generation, so a stale one is recognised without touching
 * what it once named.
 */
#ifndef DRIVER_HANDLES_HANDLE_TABLE_H
#define DRIVER_HANDLES_HANDLE_TABLE_H

#include "driver/compositor/virtual_desktop.h"
#include "driver/handles/calls.h"
#include "sim/stream_table.h"

typedef enum ObjectKind {
    OBJECT_MACHINE,
    OBJECT_WINDOW,
    OBJECT_DIRECT3D,
    OBJECT_DEVICE,
    OBJECT_SWAP_CHAIN,
    OBJECT_RESOURCE,
    OBJECT_DC,
} ObjectKind;

typedef struct Host Host;
typedef struct Object Object;

/* The first member of each thing that can have a handle. */
struct Object {
    ObjectKind kind;
    Host *host;
    void (*destroy)(Object *object); /* when nothing holds it */
    Object *container;               /* with which it lives and dies instead; or NULL */
    Object *owner;                   /* which lives while this has a handle; or NULL */
    bool blocks_reset;               /* of its owner, while it has a handle */
    const void *client;              /* the scenario process that has its handle; or NULL */
    FsHandle handle;
    uint32_t references, holds;
};

typedef struct Slot {
    Object *object;
    uint32_t generation, next_free;
} Slot;

/* How every swap chain is to present, whatever its application asks for. All zeros is as it asks.
 */
typedef struct WhatIf {
    bool sets_path, copies, is_exclusive;
    WindowPolicy policy;
    bool sets_sync, tears;
    uint32_t sync_interval;
} WhatIf;

/* One machine, as applications see it. Its own object's `destroy` ends with host_fini(). */
struct Host {
    Object object;
    uint64_t serial;
    Host *next; /* in the registry */
    Sim *sim;
    StreamTable *streams;
    VirtualDesktop *desktop;
    Slot *slots;
    uint32_t slot_count, slot_capacity, first_free; /* slot 0 is never used */
    List devices, chains;
    const Object *focus;
    uint32_t last_process_id;
    bool is_used; /* time has run, or a trap has been set */
    WhatIf what_if;
    struct ApiRecording *recording; /* may be NULL */
};

void host_init(Host *host, Sim *sim, StreamTable *streams, VirtualDesktop *desktop,
               void (*destroy)(Object *object));

/* Releases every handle. */
void host_fini(Host *host);

/* Releases every handle of a process that has ended. */
void host_end_handles_of(Host *host, const void *client);

/* NULL unless the handle is alive and of that kind. */
void *object_find(FsHandle handle, ObjectKind kind);
Object *object_find_any(FsHandle handle);

/* Small, and no two living objects of a machine share one. */
uint32_t handle_slot(FsHandle handle);

/* Hands out a reference. If that fails, an object that nothing else holds is destroyed. */
FsResult object_give(Object *object, FsHandle *handle);

/* The runtime's own claim on an object, which the application cannot see. Both take NULL. */
void object_hold(Object *object);
void object_let_go(Object *object);

bool object_is_blocked_from_reset(const Object *owner);

static inline Rect rect_from(const FsRect *rect)
{
    return (Rect){rect->left, rect->top, rect->right, rect->bottom};
}

#endif
