// What a shape or a model file is drawn as.
#pragma once

#include "asset/assets.h"
#include "asset/mesh.h"
#include "scene/object.h"

typedef struct {
    const Mesh *mesh;
    const Material *material; // NULL if it has none of its own; its textures have their images
    Transform transform;      // from the mesh to the model
    const Numeral *numeral;   // NULL unless it moves with a text's number
} ModelPart;

// Any geometry: a primitive is a model of one part.
typedef struct {
    LIST(ModelPart) parts;
    Box bounds; // at full detail; a coarser level may stray outside by its error
} Model;

// Boxes of every size share one unit box, and so on; `scale` stretches it to the object's size.
typedef struct {
    const Model *model; // NULL on failure
    vec3s scale;
} ScaledModel;

// For a primitive, a figure, a `mesh` or a `model`. Asking again is cheap: a `mesh` is recognised
// by the address of its Triangles, so they must last as long as the loader's assets are in use.
ScaledModel model_of_object(const Loader *loader, const Object *object);
