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
    OBJECT_KMT_DEVICE,
    OBJECT_ALLOCATION,
    OBJECT_EVENT,
    OBJECT_DXGI_SWAP_CHAIN,
    OBJECT_CARD, /* a Host with no applications */
} ObjectKind;

typedef struct Host Host;
typedef struct Object Object;

/* The first member of each thing that can have a handle. */
struct Object {
    ObjectKind kind;
    Host *host;
    void (*destroy)(Object *object); /* called when the last reference or hold goes */
    Object *container;               /* the object whose lifetime this one shares, or NULL */
    Object *owner;                   /* kept alive while this object has a handle; may be NULL */
    bool blocks_reset;               /* Reset of the owner fails while this object has a handle */
    const void *client;              /* the scenario process that has its handle; or NULL */
    FsHandle handle;
    uint32_t references, holds;
};

typedef struct Slot {
    Object *object;
    uint32_t generation, next_free;
} Slot;

/*
 * Overrides of how every swap chain presents, whatever its application asks for. All zeros
 * overrides nothing.
 */
typedef struct WhatIf {
    bool sets_path;
    WindowPath path;
    ForcedSync sync;
    DriverModes modes;
} WhatIf;

/* The program that makes a call, as a scenario describes it. */
typedef struct Caller {
    char name[64];
    uint32_t process_id; /* with 0, each Direct3D object that it makes stands for a process */
    Priority priority;
    bool is_scenery; /* reports and what-ifs leave it alone */
    /*
     * Points to the stream that reports this caller, until a swap chain takes that stream over. May
     * be NULL.
     */
    StreamInfo **spare_stream;
    void (*frame_retired)(void *context, const FrameRecord *record); /* may be NULL */
    void *context;
} Caller;

#define DEFAULT_CALLER ((Caller){"direct3d", .priority = PRIORITY_APPLICATION})

/* A call that can change a mode holds this from start to end; see display_lock.h. */
typedef struct DisplayLock {
    const Operation *owner;
    Object *subject; /* what the call works on, which is held until the call ends; or NULL */
    Event released;
} DisplayLock;

/*
 * One machine, as applications see it. The `destroy` function of its object must end by calling
 * host_fini().
 */
struct Host {
    Object object;
    uint64_t serial;
    Host *next; /* the next machine in the registry */
    Sim *sim;
    StreamTable *streams;
    VirtualDesktop *desktop;
    Slot *slots;
    uint32_t slot_count, slot_capacity, first_free; /* slot 0 is never used */
    List display_clients;                           /* see app_window.h */
    List window_chains;                             /* bottom first; see window_chain.h */
    const Object *focus;
    DisplayLock display_lock;
    Caller caller; /* the program whose call is running */
    uint32_t last_process_id;
    bool is_used; /* time has run, or a trap has been set */
    bool is_in_probe_callback;
    WhatIf what_if;
    FsMessage message; /* the debug layer's last */
    uint64_t message_count;
    struct ApiRecording *recording; /* may be NULL */
};

void host_init(Host *host, Sim *sim, StreamTable *streams, VirtualDesktop *desktop,
               void (*destroy)(Object *object));

/* Releases every handle. */
void host_fini(Host *host);

/* Releases every handle of a process that has ended. */
void host_end_handles_of(Host *host, const void *client);

/*
 * Whether any machine is in its program's probe callback, and so in the middle of a call. Machines
 * share SystemC's time, so until it returns none of them may be changed.
 */
bool is_in_probe_callback(void);

/* Returns the handle's object, or NULL if the handle is stale or of another kind. */
void *object_find(FsHandle handle, ObjectKind kind);
Object *object_find_any(FsHandle handle);

/* Returns the machine that gave a handle, even a released one; NULL if that machine is gone. */
Host *handle_host(FsHandle handle);

/* Returns the handle's slot: a small number that no other live object of the machine has. */
uint32_t handle_slot(FsHandle handle);

/*
 * Gives the application a reference, as a handle. If that fails, an object that nothing else holds
 * is destroyed.
 */
FsResult object_get_handle(Object *object, FsHandle *handle);

/* Drops a reference. The handle ends with the last one. */
void object_release(Object *object);

/* These take and drop an internal reference, which the application cannot see. Both accept NULL. */
void object_hold(Object *object);
void object_drop_hold(Object *object);

bool object_is_blocked_from_reset(const Object *owner);

static inline Rect rect_from(const FsRect *rect)
{
    return (Rect){rect->left, rect->top, rect->right, rect->bottom};
}

#endif
