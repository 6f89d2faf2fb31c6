// From a text to quads, one for each letter. A font's pages are made once and shared, so setting
// another text costs no more than its quads.
#pragma once

#include "asset/assets.h"
#include "asset/mesh.h"
#include "scene/figure.h"

typedef ARRAY(Mesh *) Meshes;

// Fills `meshes` with one for each page of the font that has ink in the text. They are measured in
// ems and face +Z, and their uvs span the whole text. False, with none, after reporting why.
bool typeset(const Loader *loader, const Lettering *lettering, Meshes *meshes);
