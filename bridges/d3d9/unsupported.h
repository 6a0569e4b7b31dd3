/* The device's methods that flipsim has nothing behind: mostly triangles, shaders and 3D state. */
#ifndef BRIDGES_D3D9_UNSUPPORTED_H
#define BRIDGES_D3D9_UNSUPPORTED_H

/* X(name, what clears its outputs, parameters...) */
#define UNSUPPORTED_DEVICE_METHODS(X)                                                              \
    X(SetDialogBoxMode, NO_OUTPUT, DEVICE, BOOL enable)                                            \
    X(SetTransform, NO_OUTPUT, DEVICE, D3DTRANSFORMSTATETYPE state, const D3DMATRIX *matrix)       \
    X(GetTransform, ZERO(out, 1), DEVICE, D3DTRANSFORMSTATETYPE state, D3DMATRIX *out)             \
    X(MultiplyTransform, NO_OUTPUT, DEVICE, D3DTRANSFORMSTATETYPE state, const D3DMATRIX *matrix)  \
    X(SetMaterial, NO_OUTPUT, DEVICE, const D3DMATERIAL9 *material)                                \
    X(GetMaterial, ZERO(out, 1), DEVICE, D3DMATERIAL9 *out)                                        \
    X(SetLight, NO_OUTPUT, DEVICE, DWORD index, const D3DLIGHT9 *light)                            \
    X(GetLight, ZERO(out, 1), DEVICE, DWORD index, D3DLIGHT9 *out)                                 \
    X(LightEnable, NO_OUTPUT, DEVICE, DWORD index, BOOL enable)                                    \
    X(GetLightEnable, ZERO(out, 1), DEVICE, DWORD index, BOOL *out)                                \
    X(SetClipPlane, NO_OUTPUT, DEVICE, DWORD index, const float *plane)                            \
    X(GetClipPlane, ZERO(out, 4), DEVICE, DWORD index, float *out)                                 \
    X(SetRenderState, NO_OUTPUT, DEVICE, D3DRENDERSTATETYPE state, DWORD value)                    \
    X(GetRenderState, ZERO(out, 1), DEVICE, D3DRENDERSTATETYPE state, DWORD *out)                  \
    X(CreateStateBlock, ZERO(out, 1), DEVICE, D3DSTATEBLOCKTYPE type, IDirect3DStateBlock9 **out)  \
    X(BeginStateBlock, NO_OUTPUT, DEVICE)                                                          \
    X(EndStateBlock, ZERO(out, 1), DEVICE, IDirect3DStateBlock9 **out)                             \
    X(SetClipStatus, NO_OUTPUT, DEVICE, const D3DCLIPSTATUS9 *status)                              \
    X(GetClipStatus, ZERO(out, 1), DEVICE, D3DCLIPSTATUS9 *out)                                    \
    X(GetTexture, ZERO(out, 1), DEVICE, DWORD stage, IDirect3DBaseTexture9 **out)                  \
    X(SetTexture, NO_OUTPUT, DEVICE, DWORD stage, IDirect3DBaseTexture9 *texture)                  \
    X(GetTextureStageState, ZERO(out, 1), DEVICE, DWORD stage, D3DTEXTURESTAGESTATETYPE state,     \
      DWORD *out)                                                                                  \
    X(SetTextureStageState, NO_OUTPUT, DEVICE, DWORD stage, D3DTEXTURESTAGESTATETYPE state,        \
      DWORD value)                                                                                 \
    X(GetSamplerState, ZERO(out, 1), DEVICE, DWORD sampler, D3DSAMPLERSTATETYPE state, DWORD *out) \
    X(SetSamplerState, NO_OUTPUT, DEVICE, DWORD sampler, D3DSAMPLERSTATETYPE state, DWORD value)   \
    X(ValidateDevice, ZERO(out, 1), DEVICE, DWORD *out)                                            \
    X(SetPaletteEntries, NO_OUTPUT, DEVICE, UINT palette, const PALETTEENTRY *entries)             \
    X(GetPaletteEntries, ZERO(out, 256), DEVICE, UINT palette, PALETTEENTRY *out)                  \
    X(SetCurrentTexturePalette, NO_OUTPUT, DEVICE, UINT palette)                                   \
    X(GetCurrentTexturePalette, ZERO(out, 1), DEVICE, UINT *out)                                   \
    X(SetScissorRect, NO_OUTPUT, DEVICE, const RECT *rect)                                         \
    X(GetScissorRect, ZERO(out, 1), DEVICE, RECT *out)                                             \
    X(SetSoftwareVertexProcessing, NO_OUTPUT, DEVICE, BOOL software)                               \
    X(SetNPatchMode, NO_OUTPUT, DEVICE, float segments)                                            \
    X(DrawPrimitive, NO_OUTPUT, DEVICE, D3DPRIMITIVETYPE type, UINT first, UINT count)             \
    X(DrawIndexedPrimitive, NO_OUTPUT, DEVICE, D3DPRIMITIVETYPE type, INT base, UINT lowest,       \
      UINT vertex_count, UINT first, UINT count)                                                   \
    X(DrawPrimitiveUP, NO_OUTPUT, DEVICE, D3DPRIMITIVETYPE type, UINT count, const void *vertices, \
      UINT stride)                                                                                 \
    X(DrawIndexedPrimitiveUP, NO_OUTPUT, DEVICE, D3DPRIMITIVETYPE type, UINT lowest,               \
      UINT vertex_count, UINT count, const void *indices, D3DFORMAT format, const void *vertices,  \
      UINT stride)                                                                                 \
    X(ProcessVertices, NO_OUTPUT, DEVICE, UINT first, UINT target, UINT count,                     \
      IDirect3DVertexBuffer9 *buffer, IDirect3DVertexDeclaration9 *declaration, DWORD flags)       \
    X(CreateVertexDeclaration, ZERO(out, 1), DEVICE, const D3DVERTEXELEMENT9 *elements,            \
      IDirect3DVertexDeclaration9 **out)                                                           \
    X(SetVertexDeclaration, NO_OUTPUT, DEVICE, IDirect3DVertexDeclaration9 *declaration)           \
    X(GetVertexDeclaration, ZERO(out, 1), DEVICE, IDirect3DVertexDeclaration9 **out)               \
    X(SetFVF, NO_OUTPUT, DEVICE, DWORD fvf)                                                        \
    X(GetFVF, ZERO(out, 1), DEVICE, DWORD *out)                                                    \
    X(SetStreamSource, NO_OUTPUT, DEVICE, UINT stream, IDirect3DVertexBuffer9 *buffer,             \
      UINT offset, UINT stride)                                                                    \
    X(GetStreamSource, (ZERO(out, 1), ZERO(offset, 1), ZERO(stride, 1)), DEVICE, UINT stream,      \
      IDirect3DVertexBuffer9 **out, UINT *offset, UINT *stride)                                    \
    X(SetStreamSourceFreq, NO_OUTPUT, DEVICE, UINT stream, UINT frequency)                         \
    X(GetStreamSourceFreq, ZERO(out, 1), DEVICE, UINT stream, UINT *out)                           \
    X(SetIndices, NO_OUTPUT, DEVICE, IDirect3DIndexBuffer9 *buffer)                                \
    X(GetIndices, ZERO(out, 1), DEVICE, IDirect3DIndexBuffer9 **out)                               \
    X(CreateVertexShader, ZERO(out, 1), DEVICE, const DWORD *code, IDirect3DVertexShader9 **out)   \
    X(SetVertexShader, NO_OUTPUT, DEVICE, IDirect3DVertexShader9 *shader)                          \
    X(GetVertexShader, ZERO(out, 1), DEVICE, IDirect3DVertexShader9 **out)                         \
    X(SetVertexShaderConstantF, NO_OUTPUT, DEVICE, UINT first, const float *values, UINT count)    \
    X(GetVertexShaderConstantF, ZERO(out, 4UL * count), DEVICE, UINT first, float *out,            \
      UINT count)                                                                                  \
    X(SetVertexShaderConstantI, NO_OUTPUT, DEVICE, UINT first, const int *values, UINT count)      \
    X(GetVertexShaderConstantI, ZERO(out, 4UL * count), DEVICE, UINT first, int *out, UINT count)  \
    X(SetVertexShaderConstantB, NO_OUTPUT, DEVICE, UINT first, const BOOL *values, UINT count)     \
    X(GetVertexShaderConstantB, ZERO(out, count), DEVICE, UINT first, BOOL *out, UINT count)       \
    X(CreatePixelShader, ZERO(out, 1), DEVICE, const DWORD *code, IDirect3DPixelShader9 **out)     \
    X(SetPixelShader, NO_OUTPUT, DEVICE, IDirect3DPixelShader9 *shader)                            \
    X(GetPixelShader, ZERO(out, 1), DEVICE, IDirect3DPixelShader9 **out)                           \
    X(SetPixelShaderConstantF, NO_OUTPUT, DEVICE, UINT first, const float *values, UINT count)     \
    X(GetPixelShaderConstantF, ZERO(out, 4UL * count), DEVICE, UINT first, float *out, UINT count) \
    X(SetPixelShaderConstantI, NO_OUTPUT, DEVICE, UINT first, const int *values, UINT count)       \
    X(GetPixelShaderConstantI, ZERO(out, 4UL * count), DEVICE, UINT first, int *out, UINT count)   \
    X(SetPixelShaderConstantB, NO_OUTPUT, DEVICE, UINT first, const BOOL *values, UINT count)      \
    X(GetPixelShaderConstantB, ZERO(out, count), DEVICE, UINT first, BOOL *out, UINT count)        \
    X(DrawRectPatch, NO_OUTPUT, DEVICE, UINT patch, const float *segments,                         \
      const D3DRECTPATCH_INFO *info)                                                               \
    X(DrawTriPatch, NO_OUTPUT, DEVICE, UINT patch, const float *segments,                          \
      const D3DTRIPATCH_INFO *info)                                                                \
    X(DeletePatch, NO_OUTPUT, DEVICE, UINT patch)                                                  \
    X(SetConvolutionMonoKernel, NO_OUTPUT, DEVICE, UINT width, UINT height, float *rows,           \
      float *columns)                                                                              \
    X(ComposeRects, NO_OUTPUT, DEVICE, IDirect3DSurface9 *source, IDirect3DSurface9 *target,       \
      IDirect3DVertexBuffer9 *source_rects, UINT count, IDirect3DVertexBuffer9 *target_rects,      \
      D3DCOMPOSERECTSOP operation, INT x, INT y)                                                   \
    X(GetGPUThreadPriority, ZERO(out, 1), DEVICE, INT *out)                                        \
    X(SetGPUThreadPriority, NO_OUTPUT, DEVICE, INT priority)                                       \
    X(CheckResourceResidency, NO_OUTPUT, DEVICE, IDirect3DResource9 **resources, UINT32 count)

#endif
