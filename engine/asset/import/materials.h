// Turns received materials into the engine's, with their pictures loaded.
#pragma once

#include "asset/assets.h"
#include "asset/import/records.h"

typedef struct {
    const ImageRecord *record;
    const uint8_t *bytes;
} EmbeddedImage;

typedef struct {
    const Loader *loader;
    FileName file; // the model
    Arena *arena;  // which the materials go in
    ARRAY(EmbeddedImage) embedded;
} MaterialMaker;

// A picture that cannot be read is a warning, and is left out.
const Material *material_from_record(const MaterialMaker *maker, const MaterialRecord *record);
