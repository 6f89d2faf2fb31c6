#include "render/mesh_pass.h"

#include "base/identity.h"
#include "gpu/objects.h"
#include "render/deformer.h"
#include "render/figures.h"
#include "view/batch_name.h"

// As in shaders/surface/mesh.vert. An instance takes four locations.
enum { POSITION_LOCATION, NORMAL_LOCATION, UV_LOCATION, COLOR_LOCATION, INSTANCE_LOCATION };
enum { SECOND_UV_LOCATION = 12 };
enum { INSTANCE_ATTRIBUTES = sizeof(DrawnInstance) / sizeof(vec4s) };

struct MeshPass {
    const Drawables *drawables;
    const DrawList *list;
    ARRAY(GLuint) vertex_arrays;
    GLuint instances;
    Deformer *deformer; // NULL if no mesh is deformed
    bool needs_poses;
    Text defines;
};

// Each attribute has a run of the buffer to itself, so a shader reads only those that it uses.
static void upload_vertices(const Mesh *mesh) {
    const struct {
        const void *values;
        size_t count;
        GLint floats;
    } attributes[] = {
        [POSITION_LOCATION] = {mesh->positions.items, mesh->positions.count, 3},
        [NORMAL_LOCATION] = {mesh->normals.items, mesh->normals.count, 3},
        [UV_LOCATION] = {mesh->uvs.items, mesh->uvs.count, 2},
        [COLOR_LOCATION] = {mesh->colors.items, mesh->colors.count, 4},
        [SECOND_UV_LOCATION] = {mesh->second_uvs.items, mesh->second_uvs.count, 2},
    };
    GLintptr offsets[COUNT_OF(attributes) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        offsets[i + 1] =
            offsets[i] + (GLintptr)(attributes[i].count * sizeof(float)) * attributes[i].floats;
    glBufferData(GL_ARRAY_BUFFER, offsets[COUNT_OF(attributes)], NULL, GL_STATIC_DRAW);
    // In one go, as drivers take a static buffer that is written again and again for a mistake.
    char *bytes = glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY);
    if (!bytes) // out of memory, which gpu_check reports
        return;
    for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
        if (attributes[i].count == 0)
            continue;
        memcpy(bytes + offsets[i], attributes[i].values, (size_t)(offsets[i + 1] - offsets[i]));
        glVertexAttribPointer(i, attributes[i].floats, GL_FLOAT, GL_FALSE, 0, (void *)offsets[i]);
        glEnableVertexAttribArray(i);
    }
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

static void upload_mesh(const SharedMesh *shared, Kept *kept) {
    const char *name = shared->mesh->name;
    Arena labels = {0};
    kept->vertex_array = gpu_new_vertex_array(name);
    kept->buffers[0] = gpu_new_buffer(GL_ARRAY_BUFFER, arena_format(&labels, "%s vertices", name));
    upload_vertices(shared->mesh);
    kept->buffers[1] =
        gpu_new_buffer(GL_ELEMENT_ARRAY_BUFFER, arena_format(&labels, "%s indices", name));
    upload_indices(shared);
    for (GLuint i = 0; i < INSTANCE_ATTRIBUTES; i++) {
        glEnableVertexAttribArray(INSTANCE_LOCATION + i);
        glVertexAttribDivisor(INSTANCE_LOCATION + i, 1);
    }
    arena_free(&labels);
}

static GLuint find_vertex_array(MeshPass *pass, Lease *lease, size_t index) {
    const SharedMesh *shared = &pass->drawables->meshes.items[index];
    bool is_deformed = shared->mesh->deformation;
    uint32_t twin = is_deformed ? deformer_share_mesh(pass->deformer, index) : NO_INDEX;
    if (twin != NO_INDEX)
        return pass->vertex_arrays.items[twin];
    // A deformed mesh's vertex array points into this pass's deformer, so no other may have it.
    const uint64_t key[] = {is_deformed ? identity_of_new(shared) : shared->mesh->identity,
                            shared->facings.indices.count};
    Kept *kept = lease_find(lease, KEPT_MESH, key, sizeof key);
    if (!kept->vertex_array)
        upload_mesh(shared, kept);
    if (is_deformed)
        deformer_add_mesh(pass->deformer, index);
    return kept->vertex_array;
}

MeshPass *mesh_pass_create(const Drawables *drawables, Lease *lease) {
    MeshPass *pass = NEW(MeshPass, 1);
    pass->drawables = drawables;
    pass->instances = gpu_new_buffer(GL_ARRAY_BUFFER, "instances");
    pass->deformer = deformer_create(drawables);
    for (size_t i = 0; i < drawables->meshes.count; i++)
        ARRAY_PUSH(pass->vertex_arrays, find_vertex_array(pass, lease, i));
    return pass;
}

void mesh_pass_destroy(MeshPass *pass) {
    glDeleteBuffers(1, &pass->instances);
    deformer_destroy(pass->deformer);
    ARRAY_FREE(pass->defines);
    ARRAY_FREE(pass->vertex_arrays);
    free(pass);
}

void mesh_pass_start(MeshPass *pass, const DrawList *list) {
    pass->list = list;
    pass->needs_poses = true;
    gpu_stream(GL_ARRAY_BUFFER, pass->instances, list->instances.items,
               list->instances.count * sizeof(DrawnInstance));
}

static const char *defines_of(MeshPass *pass, const Mesh *mesh) {
    pass->defines.count = 0;
    text_append(&pass->defines, "%s", mesh->colors.count ? "#define VERTEX_COLORS\n" : "");
    deformer_append_defines(mesh, &pass->defines);
    return pass->defines.items;
}

static void draw_run(GLuint instances, Frame *frame, const SharedMesh *shared, const Batch *batch,
                     size_t first, size_t count) {
    glBindBuffer(GL_ARRAY_BUFFER, instances);
    // OpenGL 3.3 has no base instance, so the attributes themselves move to the first one.
    for (GLuint i = 0; i < INSTANCE_ATTRIBUTES; i++)
        glVertexAttribPointer(INSTANCE_LOCATION + i, 4, GL_FLOAT, GL_FALSE, sizeof(DrawnInstance),
                              (void *)(first * sizeof(DrawnInstance) + i * sizeof(vec4s)));
    const MeshLevel *level = &shared->mesh->levels[batch->level];
    IndexRun run = shared->facings.levels[batch->level].runs[batch->facing];
    glDrawElementsInstancedBaseVertex(GL_TRIANGLES, (GLsizei)run.count, GL_UNSIGNED_INT,
                                      (void *)(run.first * sizeof(uint32_t)), (GLsizei)count,
                                      (GLint)level->first_vertex);
    pass_count_draw(frame->passes, count * (run.count / 3), count * run.vertex_count);
}

static void draw_instances(MeshPass *pass, Frame *frame, const SharedMesh *shared,
                           const Batch *batch, size_t first, size_t count) {
    if (shared->mesh->deformation) {
        if (pass->needs_poses)
            deformer_upload(pass->deformer, pass->list, &frame->pose);
        pass->needs_poses = false;
        deformer_bind(pass->deformer, (size_t)(shared - pass->drawables->meshes.items), first);
    }
    draw_run(pass->instances, frame, shared, batch, first, count);
}

// The inside of each instance must be blended before its outside.
static void draw_both_sides(MeshPass *pass, Frame *frame, const SharedMesh *shared,
                            const Batch *batch) {
    glEnable(GL_CULL_FACE);
    for (size_t i = 0; i < batch->instance_count; i++) {
        glCullFace(GL_FRONT);
        draw_instances(pass, frame, shared, batch, batch->first_instance + i, 1);
        glCullFace(GL_BACK);
        draw_instances(pass, frame, shared, batch, batch->first_instance + i, 1);
    }
}

static Batch part_of_batch(Batch batch, size_t from, size_t to) {
    size_t first = MAX(from, batch.first_instance);
    size_t end = MIN(to, batch.first_instance + batch.instance_count);
    batch.first_instance = (uint32_t)first;
    batch.instance_count = (uint32_t)(MAX(first, end) - first);
    return batch;
}

static void draw_batches(MeshPass *pass, Frame *frame, Surfaces *surfaces, size_t from, size_t to,
                         bool transparent) {
    const Drawable *in_use = NULL;
    bool outlines_in_use = false;
    double clock_start = 0, time = frame->pose.time;
    GLuint program = 0;
    const DrawList *list = pass->list;
    size_t end = transparent ? list->batches.count : list->opaque_batch_count;
    for (size_t i = transparent ? list->opaque_batch_count : 0; i < end; i++) {
        const Batch part = part_of_batch(list->batches.items[i], from, to), *batch = &part;
        if (batch->instance_count == 0)
            continue;
        const Look *look = &frame->world->looks.items[batch->look];
        const Drawable *drawable = &pass->drawables->of_look.items[batch->look];
        const SharedMesh *meshes = pass->drawables->meshes.items;
        uint32_t mesh = batch->as_outline ? meshes[drawable->mesh].outline : drawable->mesh;
        const SharedMesh *shared = &meshes[mesh];
        if (!in_use || in_use->style != drawable->style || outlines_in_use != batch->as_outline ||
            clock_start != batch->clock_start) {
            Geometry geometry = {
                .vertex = batch->as_outline ? "surface/outline.vert" : "surface/mesh.vert",
                .fragment = batch->as_outline ? "surface/outline.frag" : "surface/mesh.frag",
                .defines = defines_of(pass, look->mesh),
                .transparent = transparent,
                .figure = &look->mesh->figure,
            };
            clock_start = batch->clock_start;
            frame->pose.time = time - clock_start;
            program = surfaces_use(surfaces, frame, look->material, &geometry);
            frame->pose.time = time;
            if (!program)
                break;
            in_use = drawable;
            outlines_in_use = batch->as_outline;
        }
        gpu_push_group(batch_name(batch, frame->world).text);
        glFrontFace(batch->mirrored ? GL_CW : GL_CCW);
        glBindVertexArray(pass->vertex_arrays.items[mesh]);
        bool flat = glms_vec3_min(box_half_size(look->mesh->bounds)) == 0;
        bool of_light = frame->view.of_light;
        if (of_light)
            (drawable->two_sided || casts_from_behind(shared, &frame->view) ? glDisable : glEnable)(
                GL_CULL_FACE);
        if (transparent && figure_begin_cores(look, frame, program)) {
            draw_instances(pass, frame, shared, batch, batch->first_instance,
                           batch->instance_count);
            figure_end_cores(program);
        }
        if (transparent && drawable->two_sided && !flat && !of_light) {
            draw_both_sides(pass, frame, shared, batch);
            in_use = NULL; // culling is no longer as the material set it
        } else {
            draw_instances(pass, frame, shared, batch, batch->first_instance,
                           batch->instance_count);
        }
        gpu_pop_group();
    }
    frame_reset_state(frame);
}

void mesh_pass_draw_bare(MeshPass *pass, Frame *frame, const Batch *batch) {
    uint32_t mesh = pass->drawables->of_look.items[batch->look].mesh;
    glDisable(GL_CULL_FACE);
    glBindVertexArray(pass->vertex_arrays.items[mesh]);
    draw_instances(pass, frame, &pass->drawables->meshes.items[mesh], batch, batch->first_instance,
                   batch->instance_count);
}

void mesh_pass_draw_opaque(MeshPass *pass, Frame *frame, Surfaces *surfaces) {
    draw_batches(pass, frame, surfaces, 0, SIZE_MAX, false);
}

void mesh_pass_draw_transparent(MeshPass *pass, Frame *frame, Surfaces *surfaces, size_t from,
                                size_t to) {
    draw_batches(pass, frame, surfaces, from, to, true);
}

void mesh_pass_draw_loose(Frame *frame, const Mesh *mesh, const DrawnInstance *instances,
                          size_t count) {
    SharedMesh shared = {.mesh = mesh, .facings = facings_build(mesh, 0)};
    Kept loose = {0};
    upload_mesh(&shared, &loose);
    GLuint buffer = gpu_new_buffer(GL_ARRAY_BUFFER, "loose instances");
    gpu_stream(GL_ARRAY_BUFFER, buffer, instances, count * sizeof *instances);
    Batch batch = {.facing = shared.facings.levels[0].facing_of_direction[ANY_DIRECTION]};
    draw_run(buffer, frame, &shared, &batch, 0, count);
    glDeleteBuffers(1, &buffer);
    kept_delete(&loose);
    facings_free(&shared.facings);
}
