#include "tests/trace/chunks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define MAGIC 0x89, 'F', 'S', 'T', '\r', '\n', 0x1a, '\n'

static uint64_t get(const uint8_t *bytes, size_t byte_count)
{
    uint64_t value = 0;
    while (byte_count-- > 0) {
        value = value << 8 | bytes[byte_count];
    }
    return value;
}

static void put(uint8_t *bytes, size_t byte_count, uint64_t value)
{
    for (size_t i = 0; i < byte_count; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

void header_set(uint8_t *header, size_t header_bytes, size_t at_bytes, uint32_t value)
{
    put(header + at_bytes, 4, value);
    put(header + header_bytes - 4, 4, crc32_z(0, header, header_bytes - 4));
}

static Piece read_piece(const uint8_t *file, size_t file_bytes, size_t at_bytes, size_t sequence)
{
    const uint8_t *header = file + at_bytes;
    REQUIRE(at_bytes + PIECE_HEADER_BYTES <= file_bytes);
    const size_t packed_bytes = get(header + 8, 4);
    uLongf text_bytes = get(header + 12, 4);
    const Piece piece = {(uint32_t)get(header + 4, 2), (uint32_t)get(header + 6, 2),
                         get(header + 16, 8), calloc(text_bytes + 1, 1),
                         at_bytes + PIECE_HEADER_BYTES + packed_bytes};
    REQUIRE(piece.text && piece.end_bytes <= file_bytes && text_bytes <= MIB);
    CHECK_EQUAL(get(header, 4), sequence);
    CHECK_EQUAL(get(header + 24, 4), crc32_z(0, header + PIECE_HEADER_BYTES, packed_bytes));
    CHECK_EQUAL(get(header + 28, 4), crc32_z(0, header, 28));
    CHECK_EQUAL(
        uncompress((Bytef *)piece.text, &text_bytes, header + PIECE_HEADER_BYTES, packed_bytes),
        Z_OK);
    CHECK_EQUAL(strlen(piece.text), get(header + 12, 4));
    return piece;
}

Pieces pieces_read(Path path)
{
    size_t file_bytes = 0;
    uint8_t *file = (uint8_t *)read_whole_file(path.text, &file_bytes);
    REQUIRE(file && file_bytes > FILE_HEADER_BYTES);
    CHECK(memcmp(file, (const uint8_t[]){MAGIC}, 8) == 0);
    CHECK_EQUAL(get(file + 12, 4), crc32_z(0, file, 12));
    Pieces pieces = {.version = (uint32_t)get(file + 8, 4)};
    for (size_t at_bytes = FILE_HEADER_BYTES; at_bytes < file_bytes; pieces.count++) {
        REQUIRE(pieces.count < MAX_PIECES);
        const Piece piece = read_piece(file, file_bytes, at_bytes, pieces.count);
        CHECK_EQUAL((piece.flags & LAST) != 0, piece.end_bytes == file_bytes);
        pieces.items[pieces.count] = piece;
        at_bytes = piece.end_bytes;
    }
    free(file);
    return pieces;
}

static void write_piece(FILE *file, const Piece *piece, uint32_t sequence)
{
    uint8_t header[PIECE_HEADER_BYTES];
    const size_t text_bytes = strlen(piece->text);
    uLongf packed_bytes = compressBound(text_bytes);
    uint8_t *packed = malloc(packed_bytes);
    REQUIRE(packed && compress(packed, &packed_bytes, (Bytef *)piece->text, text_bytes) == Z_OK);
    put(header + 4, 2, piece->track);
    put(header + 6, 2, piece->flags);
    put(header + 8, 4, packed_bytes);
    put(header + 12, 4, text_bytes);
    put(header + 16, 8, piece->time_ps);
    put(header + 24, 4, crc32_z(0, packed, packed_bytes));
    header_set(header, sizeof header, 0, sequence);
    fwrite(header, 1, sizeof header, file);
    fwrite(packed, 1, packed_bytes, file);
    free(packed);
}

Path pieces_write(const Pieces *pieces, const char *name)
{
    const Path path = scratch_path(name);
    uint8_t header[FILE_HEADER_BYTES] = {MAGIC};
    FILE *file = fopen(path.text, "wb");
    REQUIRE(file);
    header_set(header, sizeof header, 8, pieces->version);
    fwrite(header, 1, sizeof header, file);
    for (uint32_t i = 0; i < pieces->count; i++) {
        write_piece(file, &pieces->items[i], i);
    }
    REQUIRE(fclose(file) == 0);
    return path;
}

void pieces_free(Pieces *pieces)
{
    for (size_t i = 0; i < pieces->count; i++) {
        free(pieces->items[i].text);
    }
}

char *pieces_find(const Pieces *pieces, uint32_t track, const char *text)
{
    char *found = NULL;
    for (size_t i = 0; !found && i < pieces->count; i++) {
        found = pieces->items[i].track == track ? strstr(pieces->items[i].text, text) : NULL;
    }
    REQUIRE(found);
    return found;
}
