#include "render/mesh_pass.h"

#include "gpu/objects.h"
#include "render/deformer.h"
#include "render/figures.h"
#include "render/mesh_buffers.h"
#include "view/batch_name.h"

struct MeshPass {
    const Drawables *drawables;
    const DrawList *list;
    ARRAY(const Kept *) buffers; // for each of the drawables' meshes
    GLuint vertex_array, instances;
    Deformer *deformer; // NULL if no mesh is deformed
    bool needs_poses;
    Text defines;
};

static const Kept *find_buffers(MeshPass *pass, Lease *lease, size_t index) {
    const SharedMesh *shared = &pass->drawables->meshes.items[index];
    uint32_t twin = shared->mesh->deformation ? deformer_add_mesh(pass->deformer, index) : NO_INDEX;
    if (twin != NO_INDEX)
        return pass->buffers.items[twin];
    const uint64_t key[] = {shared->mesh->identity, shared->facings.indices.count};
    Kept *kept = lease_find(lease, KEPT_MESH, key, sizeof key);
    if (!kept->buffers[0])
        mesh_buffers_upload(kept, shared);
    return kept;
}

MeshPass *mesh_pass_create(const Drawables *drawables, Lease *lease) {
    MeshPass *pass = NEW(MeshPass, 1);
    pass->drawables = drawables;
    pass->instances = gpu_new_buffer(GL_ARRAY_BUFFER, "instances");
    pass->vertex_array = mesh_vertex_array_create("meshes");
    pass->deformer = deformer_create(drawables);
    for (size_t i = 0; i < drawables->meshes.count; i++)
        ARRAY_PUSH(pass->buffers, find_buffers(pass, lease, i));
    return pass;
}

void mesh_pass_destroy(MeshPass *pass) {
    glDeleteVertexArrays(1, &pass->vertex_array);
    glDeleteBuffers(1, &pass->instances);
    deformer_destroy(pass->deformer);
    ARRAY_FREE(pass->defines);
    ARRAY_FREE(pass->buffers);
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
    if (frame->sketches && !frame->view.of_light) // shadows are kept for later frames
        count = 1;
    instance_buffer_bind(instances, first);
    const MeshLevel *level = &shared->mesh->levels[batch->level];
    IndexRun run = shared->facings.levels[batch->level].runs[batch->facing];
    glDrawElementsInstancedBaseVertex(GL_TRIANGLES, (GLsizei)run.count, GL_UNSIGNED_INT,
                                      (void *)(run.first * sizeof(uint32_t)), (GLsizei)count,
                                      (GLint)level->first_vertex);
    pass_count_draw(frame->passes, count * (run.count / 3), count * run.vertex_count);
}

static void draw_instances(MeshPass *pass, Frame *frame, const SharedMesh *shared,
                           const Batch *batch, size_t first, size_t count) {
    size_t mesh = (size_t)(shared - pass->drawables->meshes.items);
    glBindVertexArray(pass->vertex_array);
    mesh_buffers_bind(pass->buffers.items[mesh], shared->mesh);
    if (pass->deformer)
        deformer_enable_attributes(shared->mesh->deformation);
    if (shared->mesh->deformation) {
        if (pass->needs_poses)
            deformer_upload(pass->deformer, pass->list, &frame->pose);
        pass->needs_poses = false;
        deformer_bind(pass->deformer, mesh, first);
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
    GLuint vertex_array = mesh_vertex_array_create(mesh->name);
    Kept loose = {0};
    mesh_buffers_upload(&loose, &shared);
    mesh_buffers_bind(&loose, mesh);
    GLuint buffer = gpu_new_buffer(GL_ARRAY_BUFFER, "loose instances");
    gpu_stream(GL_ARRAY_BUFFER, buffer, instances, count * sizeof *instances);
    Batch batch = {.facing = shared.facings.levels[0].facing_of_direction[ANY_DIRECTION]};
    draw_run(buffer, frame, &shared, &batch, 0, count);
    glDeleteBuffers(1, &buffer);
    glDeleteVertexArrays(1, &vertex_array);
    kept_delete(&loose);
    facings_free(&shared.facings);
}
