#include "view/batch_name.h"

#include <stdio.h>

BatchName batch_name(const Batch *batch, const World *world) {
    const Look *look = &world->looks.items[batch->look];
    const char *object = look->name, *material = look->material->node.name;
    BatchName name;
    snprintf(name.text, sizeof name.text, "%s%s%s%s%s%s%s", object ? object : "",
             object ? " (" : "", look->mesh->name, material ? ", " : "", material ? material : "",
             object ? ")" : "", batch->has_other_looks ? " and others" : "");
    return name;
}
