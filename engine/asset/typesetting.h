// From a text to quads, one for each letter. A font's pages are made once and shared, so setting
// another text costs no more than its quads.
#pragma once

#include "asset/assets.h"
#include "asset/mesh.h"
#include "base/map.h"
#include "scene/figure.h"

typedef struct {
    Mesh *mesh;
    Numeral numeral; // all zero for a piece that stays where it is
} TextPiece;

typedef ARRAY(TextPiece) TextPieces;

// Fills `pieces` with a mesh for each page of the font that has ink in the text. A number parts its
// line into more, and adds one for each digit and the minus sign, all for place 0. They are
// measured in ems and face +Z, and their uvs span the whole text. False, with none, after reporting
// why.
bool typeset(const Loader *loader, const Lettering *lettering, TextPieces *pieces);

// Adds the pages of its font that it needs, beyond the first, without reading them.
void typeset_list_pages(const Lettering *lettering, Map *pages);
