// A compressor for the filtered rows of a rendering, quick enough to keep up with drawing. It looks
// for no repeats but runs, and writes one block with one Huffman code, fitted to a sample.
#pragma once

#include "base/bytes.h"

// Appends a zlib stream. A run repeats every `period` bytes, from 1 to 4.
void quick_deflate(const uint8_t *bytes, size_t size, size_t period, ByteArray *file);
