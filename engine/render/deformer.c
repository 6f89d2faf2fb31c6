#include "render/deformer.h"

#include "asset/motion/performance.h"
#include "gpu/objects.h"
#include "render/mesh_buffers.h"
#include "view/poses.h"

#include <stddef.h>

// As in shaders/surface/deform.glsl.
enum { WEIGHTS_LOCATION = 13, BONES_LOCATION, SHIFT_LOCATION, POSE_LOCATION = 11 };
// Texels run through rows and layers of the largest size that OpenGL 3.3 promises.
enum { SIDE = 1024 };

typedef struct {
    GLuint vertices, shifts;
} DeformedBuffers;

struct Deformer {
    const Drawables *drawables;
    DeformedBuffers *meshes;
    size_t mesh_count; // the drawables may be gone before the deformer is
    Map mesh_of_vertices;
    Poses poses;
    GLuint pose_texture, pose_starts;
};

Deformer *deformer_create(const Drawables *drawables) {
    bool is_needed = false;
    FOR_EACH (shared, drawables->meshes)
        is_needed |= shared->mesh->deformation != NULL;
    if (!is_needed)
        return NULL;
    Deformer *deformer = NEW(Deformer, 1);
    deformer->drawables = drawables;
    deformer->mesh_count = drawables->meshes.count;
    deformer->meshes = NEW(DeformedBuffers, drawables->meshes.count);
    deformer->pose_texture = gpu_new_texture(SLOT_POSES, GL_TEXTURE_2D_ARRAY, GL_NEAREST, "poses");
    deformer->pose_starts = gpu_new_buffer(GL_ARRAY_BUFFER, "pose of each instance");
    return deformer;
}

void deformer_destroy(Deformer *deformer) {
    if (!deformer)
        return;
    for (size_t i = 0; i < deformer->mesh_count; i++) {
        glDeleteBuffers(1, &deformer->meshes[i].vertices);
        glDeleteTextures(1, &deformer->meshes[i].shifts);
    }
    glDeleteTextures(1, &deformer->pose_texture);
    glDeleteBuffers(1, &deformer->pose_starts);
    map_free(&deformer->mesh_of_vertices);
    poses_free(&deformer->poses);
    free(deformer->meshes);
    free(deformer);
}

// Into the bound texture.
static void upload_texels(const vec4s *texels, size_t count) {
    GLsizei rows = (GLsizei)((count + SIDE - 1) / SIDE);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA32F, SIDE, MIN(rows, SIDE),
                 (rows + SIDE - 1) / SIDE, 0, GL_RGBA, GL_FLOAT, NULL);
    for (size_t done = 0; done < count;) {
        size_t row = done / SIDE, width = MIN(count - done, SIDE);
        size_t height = MIN((count - done) / width, SIDE);
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, (GLint)(row % SIDE), (GLint)(row / SIDE),
                        (GLsizei)width, (GLsizei)height, 1, GL_RGBA, GL_FLOAT, texels + done);
        done += width * height;
    }
}

static DeformedBuffers upload_mesh(const Mesh *mesh) {
    DeformedBuffers buffers = {.vertices =
                                   gpu_new_buffer(GL_ARRAY_BUFFER, "vertices before posing")};
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->positions.count * sizeof(BoundVertex)),
                 mesh->deformation->vertices, GL_STATIC_DRAW);
    const Skin *skin = &mesh->deformation->skin;
    if (skin->rest_weights.count > 0) {
        buffers.shifts =
            gpu_new_texture(SLOT_SHIFTS, GL_TEXTURE_2D_ARRAY, GL_NEAREST, "morph targets");
        upload_texels(&skin->shifts->position, 2 * skin->bindings.count * skin->rest_weights.count);
    }
    return buffers;
}

uint32_t deformer_add_mesh(Deformer *deformer, size_t index) {
    const Mesh *mesh = deformer->drawables->meshes.items[index].mesh;
    uint32_t first = map_intern(&deformer->mesh_of_vertices, &mesh->deformation->vertices,
                                sizeof mesh->deformation->vertices, (uint32_t)index);
    deformer->meshes[index] = first == index ? upload_mesh(mesh) : deformer->meshes[first];
    return first == index ? NO_INDEX : first;
}

void deformer_upload(Deformer *deformer, const DrawList *list, const Pose *pose) {
    Poses *poses = &deformer->poses;
    gpu_bind_texture(SLOT_POSES, GL_TEXTURE_2D_ARRAY, deformer->pose_texture);
    if (poses_gather(poses, list, pose))
        upload_texels(poses->texels.items, poses->texels.count);
    gpu_stream(GL_ARRAY_BUFFER, deformer->pose_starts, poses->starts.items,
               poses->starts.count * sizeof(uint32_t));
}

void deformer_append_defines(const Mesh *mesh, Text *defines) {
    const Deformation *deformation = mesh->deformation;
    if (!deformation)
        return;
    text_append(defines, "#define BONES_PER_VERTEX %d\n", deformation->bones_per_vertex);
    if (deformation->skin.rest_weights.count > 0)
        text_append(defines, "#define MORPHS\n");
}

static void bind_vertices(GLuint buffer) {
    const GLsizei stride = sizeof(BoundVertex);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribPointer(POSITION_LOCATION, 3, GL_FLOAT, GL_FALSE, stride,
                          (void *)offsetof(BoundVertex, position));
    glVertexAttribPointer(NORMAL_LOCATION, 3, GL_FLOAT, GL_FALSE, stride,
                          (void *)offsetof(BoundVertex, normal));
    glVertexAttribPointer(WEIGHTS_LOCATION, BONES_PER_VERTEX, GL_FLOAT, GL_FALSE, stride,
                          (void *)offsetof(BoundVertex, influences.weights));
    glVertexAttribIPointer(BONES_LOCATION, BONES_PER_VERTEX, GL_UNSIGNED_SHORT, stride,
                           (void *)offsetof(BoundVertex, influences.bones));
    glVertexAttribIPointer(SHIFT_LOCATION, 2, GL_UNSIGNED_INT, stride,
                           (void *)offsetof(BoundVertex, first_shift));
}

void deformer_enable_attributes(bool enabled) {
    const GLuint own[] = {WEIGHTS_LOCATION, BONES_LOCATION, SHIFT_LOCATION, POSE_LOCATION};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        (enabled ? glEnableVertexAttribArray : glDisableVertexAttribArray)(own[i]);
}

void deformer_bind(const Deformer *deformer, size_t index, size_t first_instance) {
    bind_vertices(deformer->meshes[index].vertices);
    glVertexAttribDivisor(POSE_LOCATION, 1);
    if (deformer->meshes[index].shifts)
        gpu_bind_texture(SLOT_SHIFTS, GL_TEXTURE_2D_ARRAY, deformer->meshes[index].shifts);
    glBindBuffer(GL_ARRAY_BUFFER, deformer->pose_starts);
    glVertexAttribIPointer(POSE_LOCATION, 1, GL_UNSIGNED_INT, 0,
                           (void *)(first_instance * sizeof(uint32_t)));
}
