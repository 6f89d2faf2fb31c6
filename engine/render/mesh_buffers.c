#include "render/mesh_buffers.h"

#include "gpu/objects.h"

// As in shaders/surface/mesh.vert. An instance takes four locations.
enum { UV_LOCATION = 2, COLOR_LOCATION, INSTANCE_LOCATION, SECOND_UV_LOCATION = 12 };
enum { MESH_ATTRIBUTES = 5, INSTANCE_ATTRIBUTES = sizeof(DrawnInstance) / sizeof(vec4s) };
enum { VERTICES, INDICES }; // the kept buffers

typedef struct {
    GLuint location;
    GLint floats;
    const void *values;
    size_t count, offset, size;
} Attribute;

typedef struct {
    Attribute items[MESH_ATTRIBUTES];
    size_t count, size;
} Layout;

// Each attribute has a run of the buffer to itself, so a shader reads only those that it uses.
static Layout layout_of(const Mesh *mesh) {
    Layout layout = {
        {{POSITION_LOCATION, 3, mesh->positions.items, .count = mesh->positions.count},
         {NORMAL_LOCATION, 3, mesh->normals.items, .count = mesh->normals.count},
         {UV_LOCATION, 2, mesh->uvs.items, .count = mesh->uvs.count},
         {COLOR_LOCATION, 4, mesh->colors.items, .count = mesh->colors.count},
         {SECOND_UV_LOCATION, 2, mesh->second_uvs.items, .count = mesh->second_uvs.count}},
        .count = MESH_ATTRIBUTES};
    FOR_EACH (attribute, layout) {
        attribute->offset = layout.size;
        attribute->size = attribute->count * (size_t)attribute->floats * sizeof(float);
        layout.size += attribute->size;
    }
    return layout;
}

GLuint mesh_vertex_array_create(const char *label) {
    GLuint vertex_array = gpu_new_vertex_array(label);
    for (GLuint i = 0; i < INSTANCE_ATTRIBUTES; i++) {
        glEnableVertexAttribArray(INSTANCE_LOCATION + i);
        glVertexAttribDivisor(INSTANCE_LOCATION + i, 1);
    }
    return vertex_array;
}

static void upload_vertices(const Mesh *mesh) {
    Layout layout = layout_of(mesh);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)layout.size, NULL, GL_STATIC_DRAW);
    // In one go, as drivers take a static buffer that is written again and again for a mistake.
    char *bytes = glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY);
    if (!bytes) // out of memory, which gpu_check reports
        return;
    FOR_EACH (attribute, layout)
        if (attribute->size > 0)
            memcpy(bytes + attribute->offset, attribute->values, attribute->size);
    glUnmapBuffer(GL_ARRAY_BUFFER);
}

static void upload_indices(const SharedMesh *shared) {
    GLsizeiptr own = (GLsizeiptr)(shared->mesh->indices.count * sizeof(uint32_t));
    GLsizeiptr by_facing = (GLsizeiptr)(shared->facings.indices.count * sizeof(uint32_t));
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, own + by_facing, NULL, GL_STATIC_DRAW);
    glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, 0, own, shared->mesh->indices.items);
    if (by_facing > 0)
        glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, own, by_facing, shared->facings.indices.items);
}

void mesh_buffers_upload(Kept *buffers, const SharedMesh *shared) {
    const char *name = shared->mesh->name;
    Arena labels = {0};
    buffers->buffers[VERTICES] =
        gpu_new_buffer(GL_ARRAY_BUFFER, arena_format(&labels, "%s vertices", name));
    upload_vertices(shared->mesh);
    buffers->buffers[INDICES] =
        gpu_new_buffer(GL_ELEMENT_ARRAY_BUFFER, arena_format(&labels, "%s indices", name));
    upload_indices(shared);
    arena_free(&labels);
}

void mesh_buffers_bind(const Kept *buffers, const Mesh *mesh) {
    glBindBuffer(GL_ARRAY_BUFFER, buffers->buffers[VERTICES]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->buffers[INDICES]);
    Layout layout = layout_of(mesh);
    FOR_EACH (attribute, layout) {
        glVertexAttribPointer(attribute->location, attribute->floats, GL_FLOAT, GL_FALSE, 0,
                              (void *)attribute->offset);
        (attribute->size > 0 ? glEnableVertexAttribArray
                             : glDisableVertexAttribArray)(attribute->location);
    }
}

void instance_buffer_bind(GLuint buffer, size_t first) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (GLuint i = 0; i < INSTANCE_ATTRIBUTES; i++)
        glVertexAttribPointer(INSTANCE_LOCATION + i, 4, GL_FLOAT, GL_FALSE, sizeof(DrawnInstance),
                              (void *)(first * sizeof(DrawnInstance) + i * sizeof(vec4s)));
}
