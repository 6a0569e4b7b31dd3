/* What a back buffer may be used for, what is refused and why, and how to read one back. */
#include "example.h"

#define TEAL 0xff008080U

/* Prints the debug layer's words for a refusal, and says whether the result is the expected one. */
static bool expect(Example example, FsResult result, FsResult expected)
{
    FsMessage message;
    check(example, fs_machine_get_message(example.machine, &message));
    puts(result < 0 ? message.text : fs_result_name(result));
    return result == expected;
}

static FsResult create(Example example, FsKmtDevice device, uint32_t usage, uint32_t bind_flags,
                       FsDxgiSwapChain *chain)
{
    const FsDxgiSwapChainDesc1 desc = {.format = FS_DXGI_FORMAT_B8G8R8A8_UNORM,
                                       .sample_desc = {1, 0},
                                       .buffer_usage = usage,
                                       .buffer_count = 2,
                                       .swap_effect = FS_DXGI_SWAP_EFFECT_FLIP_DISCARD};
    return fs_dxgi_create_swap_chain(device, example.window, &desc, bind_flags, chain);
}

/* The processor cannot see a back buffer, so a Blt copies it to an allocation that it can see. */
static uint32_t read_first_pixel(Example example, FsKmtDevice device, FsAllocation back_buffer)
{
    FsAllocationInfo info;
    FsAllocation staging = 0;
    FsLocked locked;
    check(example, fs_kmt_get_allocation_info(back_buffer, &info));
    const FsAllocationDesc desc = {info.desc.width, info.desc.height, info.desc.format,
                                   .flags = FS_ALLOCATION_CPU_VISIBLE};
    check(example, fs_kmt_create_allocation(device, &desc, &staging));
    check(example, fs_kmt_blt(device, back_buffer, NULL, staging, NULL, 0, FS_ROTATION_IDENTITY));
    check(example, fs_kmt_lock(staging, FS_KMT_LOCK_READ_ONLY, &locked));
    const uint32_t pixel = *(const uint32_t *)locked.bits;
    check(example, fs_kmt_unlock(staging));
    check(example, fs_release(staging));
    return pixel;
}

int main(void)
{
    const Example example = example_start();
    FsKmtDevice device = 0;
    FsDxgiSwapChain chain = 0;
    check(example, fs_kmt_create_device(example.machine, 0, FS_PRIORITY_NORMAL, &device));

    /* A back buffer may be a render target and a shader's input, and nothing else. */
    static const struct {
        uint32_t usage, bind_flags;
        FsResult result;
    } requests[] = {
        {FS_DXGI_CPU_ACCESS_READ_WRITE, 0, FS_E_INVALIDARG},
        {FS_DXGI_USAGE_UNORDERED_ACCESS, 0, FS_E_INVALIDARG},
        {FS_DXGI_USAGE_SHARED, 0, FS_E_INVALIDARG},
        {0, FS_DXGI_BIND_DEPTH_STENCIL, FS_DXGI_ERROR_UNSUPPORTED},
        {FS_DXGI_USAGE_RENDER_TARGET_OUTPUT | FS_DXGI_USAGE_SHADER_INPUT,
         FS_DXGI_BIND_RENDER_TARGET | FS_DXGI_BIND_SHADER_RESOURCE, FS_OK},
    };
    bool good = true;
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        const FsResult result =
            create(example, device, requests[i].usage, requests[i].bind_flags, &chain);
        good &= expect(example, result, requests[i].result);
    }

    FsAllocation back_buffer = 0;
    FsLocked locked;
    check(example, fs_dxgi_get_buffer(chain, 0, &back_buffer));
    check(example, fs_kmt_color_fill(device, back_buffer, NULL, TEAL));
    good &= expect(example, fs_kmt_lock(back_buffer, 0, &locked), FS_E_INVALIDARG);
    const uint32_t pixel = read_first_pixel(example, device, back_buffer);

    check(example, fs_dxgi_present(chain, 1, 0));
    const uint32_t shown = example_look(example).pixels[0];
    printf("the back buffer held %08x, and the screen shows %08x\n", pixel, shown);
    fs_release(example.machine);
    return good && pixel == TEAL && shown == TEAL ? EXIT_SUCCESS : EXIT_FAILURE;
}
