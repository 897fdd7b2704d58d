/* The part of model.h that is on the graphics card. */
#include "client/window/render/mesh.h"
#include "common/math/hash.h"

#include <epoxy/gl.h>
#include <stdlib.h>

/* Neighbouring triangles are added soon after one another, so a short memory finds most twins. */
enum { VERTEX_CACHE_SIZE = 1024 };

static Bytes bytes_of_vertex(const Vertex *vertex) {
    return (Bytes){(const uint8_t *)vertex, sizeof *vertex};
}

/* Moves the distinct vertices to the front, and gives how many there are. A software renderer then
 * works each of them out once, where it would have up to six times. */
static size_t merge_equal_vertices(MeshBuilder *model, GLuint *indices) {
    Vertex *vertices = model->vertices.items;
    GLuint latest[VERTEX_CACHE_SIZE] = {0}, count = 0;
    for (size_t i = 0; i < model->vertices.count; i++) {
        GLuint *cached = &latest[hash_bytes(bytes_of_vertex(&vertices[i])) % VERTEX_CACHE_SIZE];
        if (count == 0 ||
            !bytes_equal(bytes_of_vertex(&vertices[*cached]), bytes_of_vertex(&vertices[i]))) {
            *cached = count++;
            vertices[*cached] = vertices[i];
        }
        indices[i] = *cached;
    }
    return count;
}

static unsigned upload(GLenum target, const void *data, size_t size) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    return buffer;
}

Mesh mesh_build(MeshBuilder *model) {
    GLuint *indices = calloc(model->vertices.count + 1, sizeof *indices);
    size_t count = indices ? model->vertices.count : 0,
           distinct = indices ? merge_equal_vertices(model, indices) : 0;
    Mesh mesh = {.index_count = (int)count};
    glGenVertexArrays(1, &mesh.array);
    glBindVertexArray(mesh.array);
    mesh.vertices = upload(GL_ARRAY_BUFFER, model->vertices.items, distinct * sizeof(Vertex));
    mesh.indices = upload(GL_ELEMENT_ARRAY_BUFFER, indices, count * sizeof *indices);
    const size_t offsets[] = {offsetof(Vertex, position), offsetof(Vertex, normal),
                              offsetof(Vertex, colour)};
    for (unsigned i = 0; i < COUNT_OF(offsets); i++) {
        glEnableVertexAttribArray(i);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), (void *)offsets[i]);
    }
    free(indices);
    free(model->vertices.items);
    *model = (MeshBuilder){0};
    return mesh;
}

void mesh_draw(const Mesh *mesh) {
    if (mesh->index_count == 0) return;
    glBindVertexArray(mesh->array);
    glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL);
}

void mesh_free(Mesh *mesh) {
    glDeleteBuffers(1, &mesh->vertices);
    glDeleteBuffers(1, &mesh->indices);
    glDeleteVertexArrays(1, &mesh->array);
    *mesh = (Mesh){0};
}
