#include "driver/kmt/formats.h"

#define DXGI_ROW(name, hardware) [FORMAT_##hardware] = FS_DXGI_FORMAT_##name,
#define DDI_ROW(name, hardware) [FORMAT_##hardware] = FS_D3DDDIFMT_##name,

static const uint32_t dxgi_numbers[FORMAT_COUNT] = {DXGI_FORMATS(DXGI_ROW)};
static const uint32_t ddi_numbers[FORMAT_COUNT] = {DDI_FORMATS(DDI_ROW)};

static PixelFormat find(const uint32_t *numbers, uint32_t number)
{
    for (PixelFormat format = FORMAT_NONE; format < FORMAT_COUNT; format++) {
        if (numbers[format] == number) {
            return format;
        }
    }
    return FORMAT_NONE;
}

PixelFormat format_from_dxgi(FsDxgiFormat format)
{
    return find(dxgi_numbers, format);
}

PixelFormat format_from_ddi(FsDdiFormat format)
{
    return find(ddi_numbers, format);
}

FsDxgiFormat format_to_dxgi(PixelFormat format)
{
    return dxgi_numbers[format];
}

FsDdiFormat format_to_ddi(PixelFormat format)
{
    return ddi_numbers[format];
}
