/*
 * Any bytes give a trace that dumps and runs, or a one-line error. Checksums would stop a fuzzer,
 * so the first byte says what the input is:
 *   0x89   a file, as it is;
 *   'R'    a file whose first byte and checksums are to be repaired;
 *   other  chunks as text, each a form feed, a digit for its track, one for its flags, and the
 * rest.
 */
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

#include "board/machine_files.h"
#include "display/modes.h"
#include "sim/util/endian.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/settings.h"
#include "traces/trace/format.h"
#include "traces/trace/reader.h"
#include "workloads/scenario/dump.h"
#include "workloads/scenario/script.h"
#include "workloads/scenario/trace.h"

#define RUN_PS (6 * PS_PER_MS)

enum {
    MAX_TURNS = 8
};

static void write_repaired(FILE *file, const uint8_t *data, size_t size)
{
    uint8_t *bytes = malloc(size);
    REQUIRE(bytes);
    memcpy(bytes, data, size);
    bytes[0] = (uint8_t)TRACE_MAGIC[0];
    store_le32(bytes + TRACE_CRC_AT, trace_crc32(bytes, TRACE_CRC_AT));
    Chunk chunk;
    for (size_t at = TRACE_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= size;
         at += (size_t)CHUNK_HEADER_BYTES + chunk.packed_bytes) {
        chunk_decode(bytes + at, &chunk);
        chunk.packed_crc32 = trace_crc32(bytes + at + CHUNK_HEADER_BYTES,
                                         MIN(chunk.packed_bytes, size - at - CHUNK_HEADER_BYTES));
        chunk_encode(&chunk, bytes + at);
    }
    fwrite(bytes, 1, size, file);
    free(bytes);
}

static void write_chunks(FILE *file, const uint8_t *data, size_t size)
{
    uint8_t header[CHUNK_HEADER_BYTES] = TRACE_MAGIC;
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(0);
    const size_t room_bytes = libdeflate_zlib_compress_bound(NULL, size);
    uint8_t *packed = malloc(room_bytes);
    REQUIRE(deflater && packed);
    store_le32(header + TRACE_VERSION_AT, TRACE_VERSION);
    store_le32(header + TRACE_CRC_AT, trace_crc32(header, TRACE_CRC_AT));
    fwrite(header, 1, TRACE_HEADER_BYTES, file);
    for (uint32_t sequence = 0; size >= 3; sequence++) {
        const uint8_t *next = memchr(data + 3, '\f', size - 3);
        const size_t text_bytes = (next ? (size_t)(next - data) : size) - 3;
        const size_t packed_bytes =
            libdeflate_zlib_compress(deflater, data + 3, text_bytes, packed, room_bytes);
        chunk_encode(&(Chunk){sequence, data[1] & 0xfU, data[2] & 0xfU, low_dword(packed_bytes),
                              low_dword(text_bytes), sequence * PS_PER_MS,
                              trace_crc32(packed, packed_bytes)},
                     header);
        fwrite(header, 1, sizeof header, file);
        fwrite(packed, 1, packed_bytes, file);
        data += text_bytes + 3;
        size -= text_bytes + 3;
    }
    free(packed);
    libdeflate_free_compressor(deflater);
}

static void require_message(bool succeeded, const Error *error)
{
    REQUIRE(succeeded || (*error->text && !strchr(error->text, '\n')));
}

static void dump(Program *program)
{
    char *text = NULL;
    size_t length_bytes = 0;
    Error error = {""};
    FILE *out = open_memstream(&text, &length_bytes);
    REQUIRE(out);
    require_message(program_dump(program, out, &error), &error);
    fclose(out);
    REQUIRE(strlen(text) == length_bytes && !strchr(text, '\033'));
    free(text);
}

static void make_small(MachineConfig *config)
{
    Error error;
    *config = (MachineConfig){.monitor_count = 1, .faults = config->faults};
    REQUIRE(machine_load_settings(DEFAULT_MACHINE, &config->settings, &error) &&
            mode_timing(64, 64, 480, &config->monitors[0].mode, &error));
    assign_settings(&config->settings, "",
                    "memory.video_mib=4 memory.system_mib=16 memory.aperture_mib=4");
}

/* The header is read, but the machine that it asks for may be of any size. */
static void run(Program *program)
{
    Setup setup;
    Error error = {""};
    bool valid = setup_read(&setup, program, &(SetupChange){0}, &error);
    if (valid) {
        make_small(&setup.config);
        Machine *machine = machine_create(&setup.config, &error);
        REQUIRE(machine);
        Script *script = script_create(
            machine, &(ScriptDesc){program, &setup, RUN_PS, .max_iterations = MAX_TURNS}, &error);
        valid = script && script_run(script, &error);
        script_destroy(script);
        machine_destroy(machine);
    }
    require_message(valid, &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char path[32];
    Error error = {""};
    FILE *file = tmpfile();
    REQUIRE(file);
    if (size < TRACE_HEADER_BYTES || data[0] == (uint8_t)TRACE_MAGIC[0]) {
        fwrite(data, 1, size, file);
    } else {
        (data[0] == 'R' ? write_repaired : write_chunks)(file, data, size);
    }
    REQUIRE(fflush(file) == 0);
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    Program *program = program_open_trace(path, &error);
    require_message(program != NULL, &error);
    if (program) {
        dump(program);
        run(program);
    }
    program_destroy(program);
    fclose(file);
    return 0;
}
