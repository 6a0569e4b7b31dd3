/* Moves depth and stencil into an opaque format and out again, with the user-mode driver's Blt. */
#include "example.h"

static FsAllocation create(Example example, FsKmtDevice device, FsDdiFormat format, uint32_t flags)
{
    const FsAllocationDesc desc = {64, 64, .ddi_format = format, .flags = flags};
    FsAllocation allocation = 0;
    check(example, fs_kmt_create_allocation(device, &desc, &allocation));
    return allocation;
}

/* The processor cannot read an opaque surface, so one channel is copied to a lockable format. */
static uint32_t read_corner(Example example, FsKmtDevice device, FsAllocation opaque,
                            FsDdiFormat format)
{
    const FsAllocation lockable = create(example, device, format, FS_ALLOCATION_CPU_VISIBLE);
    FsLocked locked;
    check(example, fs_kmt_blt(device, opaque, NULL, lockable, NULL, 0, FS_ROTATION_IDENTITY));
    check(example, fs_kmt_lock(lockable, FS_KMT_LOCK_READ_ONLY, &locked)); /* waits for the Blt */
    const uint32_t value = format == FS_D3DDDIFMT_S8_LOCKABLE ? *(const uint8_t *)locked.bits
                                                              : *(const uint32_t *)locked.bits;
    check(example, fs_kmt_unlock(lockable));
    check(example, fs_release(lockable));
    return value;
}

int main(void)
{
    const Example example = example_start();
    FsKmtDevice device = 0;
    check(example, fs_kmt_create_device(example.machine, 0, FS_PRIORITY_NORMAL, &device));
    const FsAllocation opaque = create(example, device, FS_D3DDDIFMT_D24S8, 0);
    check(example, fs_kmt_clear_depth_stencil(device, opaque, NULL,
                                              FS_CLEAR_ZBUFFER | FS_CLEAR_STENCIL, 1, 42));

    /* The source has only depth, so the Blt leaves the stencil as it is. */
    const FsAllocation source =
        create(example, device, FS_D3DDDIFMT_D16_LOCKABLE, FS_ALLOCATION_CPU_VISIBLE);
    FsLocked locked;
    check(example, fs_kmt_lock(source, FS_KMT_LOCK_WRITE_ONLY, &locked));
    *(uint16_t *)locked.bits = 0x1234;
    check(example, fs_kmt_unlock(source));
    check(example, fs_kmt_blt(device, source, NULL, opaque, NULL, 0, FS_ROTATION_IDENTITY));

    /* Depth widens by repeating its bits: 0x1234 to 0x123412, and that to 0x12341212. */
    const uint32_t depth = read_corner(example, device, opaque, FS_D3DDDIFMT_D32_LOCKABLE);
    const uint32_t stencil = read_corner(example, device, opaque, FS_D3DDDIFMT_S8_LOCKABLE);
    printf("depth 0x%08x, stencil %u\n", depth, stencil);

    /* Between two different opaque formats there is no Blt. */
    FsMessage why;
    const FsAllocation other = create(example, device, FS_D3DDDIFMT_D16, 0);
    const FsResult refusal = fs_kmt_blt(device, opaque, NULL, other, NULL, 0, FS_ROTATION_IDENTITY);
    check(example, fs_machine_get_message(example.machine, &why));
    printf("%s\n", why.text);
    fs_release(example.machine);
    return depth == 0x12341212 && stencil == 42 && refusal == FS_ERR_INVALIDCALL ? EXIT_SUCCESS
                                                                                 : EXIT_FAILURE;
}
