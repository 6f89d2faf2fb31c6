// Model files. Assimp reads them in a child process (reader.h), which sends back plain data
// (records.h); this process checks that, loads the textures and makes the levels of detail.
#pragma once

#include "asset/model_store.h"

// NULL after reporting why.
ModelStore *model_import(const Loader *loader, FileName file, bool with_motion);
