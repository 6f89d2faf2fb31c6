// The fuzz targets, which libfuzzer.c and test_quick.c both drive. A target reads and writes only
// in a scratch folder, and aborts on a wrong result.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/random.h"

#include "asset/image_format.h"

// Between the parts of an input that stands for several files, or for a file and its settings.
#define NEXT_PART "\f"

enum { LONGEST_INPUT = 8192 };

// A zeroed one is empty.
typedef struct {
    ARRAY(Bytes) seeds;
    ARRAY(const char *) words;   // the dictionary: keys and the fixed words that they take
    ARRAY(const char *) members; // such as `"radius": 0.5,`
    Arena arena;
} Stock;

typedef struct {
    const char *name;
    bool (*run)(Bytes input); // true if the input was accepted
    void (*add_seeds)(Stock *stock);
    bool is_text;
} FuzzTarget;

const FuzzTarget *target_named(const char *name); // NULL if there is none

// Also makes the scratch folder, with the files that the seeds name.
Stock stock_create(const FuzzTarget *target);
void stock_free(Stock *stock);

void add_scene_seeds(Stock *stock);
void add_setting_seeds(Stock *stock);
void add_shader_seeds(Stock *stock);
void add_heightmap_seeds(Stock *stock);
void add_exif_seeds(Stock *stock);
void add_save_seeds(Stock *stock);

// The scene that the settings target changes, and that the save target starts from.
extern const char EVERYTHING_SCENE[], INCLUDED_SCENE[];

// Makes one change, and returns the new size. That of a text mostly leaves its syntax whole.
size_t mutate(const Stock *stock, bool is_text, Random *random, uint8_t *bytes, size_t size,
              size_t capacity);
