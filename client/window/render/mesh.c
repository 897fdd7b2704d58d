#include "client/window/render/mesh.h"

#include "client/window/platform/gl.h"
#include "client/window/platform/gpu.h"
#include "common/math/hash.h"

#include <stdlib.h>
#include <string.h>

typedef struct Surface Surface;

struct Surface {
    Vertex (*at)(const Surface *surface, int column, int row);
    int columns, rows;
    double first, second; /* parameters that depend on the shape */
};

typedef struct MeshData {
    Vertex *vertices; /* These two are freed once uploaded, unless the context may be lost. */
    GLuint *indices;
    size_t vertex_count, index_count;
    unsigned context; /* the one that has the objects below, or 0 before the first upload */
    GLuint array, vertex_buffer, index_buffer;
} MeshData;

static unsigned current_context = 1;
static bool is_coarse;

void mesh_set_low_detail(bool coarse) {
    is_coarse = coarse;
}

static int sides(int fine, int coarse) {
    return is_coarse ? coarse : fine;
}

static vec3s face_normal(vec3s a, vec3s b, vec3s c) {
    return glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
}

/* The winding order is derived from the normals, so callers can ignore it. */
void mesh_add_triangle(MeshBuilder *model, Vertex a, Vertex b, Vertex c) {
    vec3s outward = glms_vec3_add(a.normal, glms_vec3_add(b.normal, c.normal));
    vec3s normal = face_normal(a.position, b.position, c.position);
    if (glms_vec3_norm2(normal) < 1e-14F) return;
    bool is_reversed = glms_vec3_dot(normal, outward) < 0;
    Vertex corners[] = {a, is_reversed ? b : c, is_reversed ? c : b};
    normal = glms_vec3_scale_as(normal, is_reversed ? -1 : 1);
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        if (model->faceted) corners[i].normal = normal;
        (void)LIST_PUSH(model->vertices, corners[i]);
    }
}

void mesh_add_quad(MeshBuilder *model, const Vertex corners[4]) {
    mesh_add_triangle(model, corners[0], corners[1], corners[2]);
    mesh_add_triangle(model, corners[2], corners[1], corners[3]);
}

void mesh_add_facet(MeshBuilder *model, vec3s a, vec3s b, vec3s c, vec3s outward, vec3s colour) {
    bool was_faceted = model->faceted;
    model->faceted = true;
    mesh_add_triangle(model, (Vertex){a, outward, colour}, (Vertex){b, outward, colour},
                      (Vertex){c, outward, colour});
    model->faceted = was_faceted;
}

static void add_surface(MeshBuilder *model, mat4s pose, vec3s colour, Surface surface) {
    mat4s for_normals = glms_mat4_transpose(glms_mat4_inv(pose));
    for (int row = 0; row < surface.rows; row++) {
        for (int column = 0; column < surface.columns; column++) {
            Vertex corners[4];
            for (int i = 0; i < 4; i++) {
                Vertex corner = surface.at(&surface, column + i % 2, row + i / 2);
                corners[i] = (Vertex){
                    glms_mat4_mulv3(pose, corner.position, 1),
                    glms_vec3_normalize(glms_mat4_mulv3(for_normals, corner.normal, 0)), colour};
            }
            mesh_add_quad(model, corners);
        }
    }
}

/* A sphere of radius `first` whose octants are pushed out into the cube's corners. No column lies
 * on an axis, so each belongs to one octant. */
static Vertex rounded_at(const Surface *surface, int column, int row) {
    double around = 2 * PI * (column + 0.5) / surface->columns, down = PI * row / surface->rows;
    double across = row == 0 || row == surface->rows ? 0 : sin(down);
    vec3s normal = v3(across * cos(around), cos(down), across * sin(around));
    vec3s corner = glms_vec3_scale(glms_vec3_sign(normal), (float)(1 - surface->first));
    return (Vertex){glms_vec3_muladds(normal, (float)surface->first, corner), .normal = normal};
}

void mesh_add_sphere(MeshBuilder *model, mat4s pose, vec3s colour) {
    bool is_small = glms_vec3_max(glms_decompose_scalev(pose)) < 0.2F;
    int columns = model->faceted ? 7 : is_small ? sides(10, 8) : sides(24, 12);
    add_surface(model, pose, colour, (Surface){rounded_at, columns, columns / 2 + 1, 1, 0});
}

void mesh_add_rounded_box(MeshBuilder *model, mat4s pose, double corner_radius, vec3s colour) {
    add_surface(model, pose, colour, (Surface){rounded_at, 16, 9, corner_radius, 0});
}

/* Rows 0 to 5 are the base's centre and rim, the side's two ends, and the top's rim and centre. */
static Vertex cone_at(const Surface *surface, int column, int row) {
    double around = 2 * PI * (column + 0.5) / surface->columns, height = row < 3 ? -1 : 1;
    double radius = row == 0 || row == 5 ? 0 : (row < 3 ? 1 : surface->first) * surface->second;
    vec3s normal = row == 2 || row == 3 ? v3(cos(around), (1 - surface->first) / 2, sin(around))
                                        : v3(0, height, 0);
    return (Vertex){v3(radius * cos(around), height, radius * sin(around)), .normal = normal};
}

void mesh_add_cone(MeshBuilder *model, mat4s pose, double top_radius, vec3s colour) {
    add_surface(model, pose, colour,
                (Surface){cone_at, model->faceted ? 6 : sides(16, 10), 5, top_radius, 1});
}

void mesh_add_box(MeshBuilder *model, mat4s pose, vec3s colour) {
    bool was_faceted = model->faceted;
    model->faceted = true;
    add_surface(model, pose, colour, (Surface){cone_at, 4, 5, 1, sqrt(2)});
    model->faceted = was_faceted;
}

static Vertex ring_at(const Surface *surface, int column, int row) {
    double around = 2 * PI * surface->second * column / surface->columns;
    double through = 2 * PI * row / surface->rows;
    vec3s normal = v3(cos(through) * cos(around), sin(through), cos(through) * sin(around));
    vec3s middle = v3(cos(around), 0, sin(around));
    return (Vertex){glms_vec3_muladds(normal, (float)surface->first, middle), .normal = normal};
}

void mesh_add_ring(MeshBuilder *model, mat4s pose, double thickness, double fraction,
                   vec3s colour) {
    add_surface(
        model, pose, colour,
        (Surface){ring_at, (int)(sides(36, 22) * fraction), sides(6, 4), thickness, fraction});
}

void mesh_add_limb(MeshBuilder *model, vec3s from, vec3s to, double from_radius, double to_radius,
                   vec3s colour) {
    vec3s along = glms_vec3_scale(glms_vec3_sub(to, from), 0.5F);
    vec3s other = fabsf(along.z) > fabsf(along.x) ? v3(1, 0, 0) : v3(0, 0, 1);
    vec3s across = glms_vec3_scale_as(glms_vec3_cross(along, other), (float)from_radius);
    vec3s deep = glms_vec3_scale_as(glms_vec3_cross(across, along), (float)from_radius);
    mat4s pose = {.col = {glms_vec4(across, 0), glms_vec4(along, 0), glms_vec4(deep, 0),
                          glms_vec4(glms_vec3_add(from, along), 1)}};
    mesh_add_cone(model, pose, to_radius / from_radius, colour);
}

/* Neighbouring triangles are added close together, so a small cache finds most duplicates. */
enum { VERTEX_CACHE_SIZE = 1024 };

static Bytes bytes_of_vertex(const Vertex *vertex) {
    return (Bytes){(const uint8_t *)vertex, sizeof *vertex};
}

/* Moves the distinct vertices to the front, and returns their number. A software renderer then
 * transforms each vertex once instead of up to six times. */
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
    size_t count = model->vertices.count;
    MeshData *data = count > 0 ? calloc(1, sizeof *data) : NULL;
    GLuint *indices = data ? calloc(count, sizeof *indices) : NULL;
    if (indices) {
        size_t distinct = merge_equal_vertices(model, indices);
        *data =
            (MeshData){malloc(distinct * sizeof(Vertex)), indices, distinct, .index_count = count};
        if (data->vertices)
            memcpy(data->vertices, model->vertices.items, distinct * sizeof(Vertex));
    }
    free(model->vertices.items);
    *model = (MeshBuilder){0};
    Mesh mesh = {data};
    if (data && !data->vertices) mesh_free(&mesh);
    return mesh;
}

static void free_geometry(MeshData *data) {
    free(data->vertices);
    free(data->indices);
    data->vertices = NULL;
    data->indices = NULL;
}

static void upload_mesh(MeshData *data) {
    data->context = current_context;
    glGenVertexArrays(1, &data->array);
    glBindVertexArray(data->array);
    data->vertex_buffer =
        upload(GL_ARRAY_BUFFER, data->vertices, data->vertex_count * sizeof(Vertex));
    data->index_buffer =
        upload(GL_ELEMENT_ARRAY_BUFFER, data->indices, data->index_count * sizeof(GLuint));
    const size_t offsets[] = {offsetof(Vertex, position), offsetof(Vertex, normal),
                              offsetof(Vertex, colour)};
    for (unsigned i = 0; i < COUNT_OF(offsets); i++) {
        glEnableVertexAttribArray(i);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), (void *)offsets[i]);
    }
    if (!gpu_context_may_be_lost) free_geometry(data);
}

void mesh_draw(const Mesh *mesh) {
    MeshData *data = mesh->data;
    if (!data) return;
    if (data->context != current_context) upload_mesh(data);
    glBindVertexArray(data->array);
    glDrawElements(GL_TRIANGLES, (GLsizei)data->index_count, GL_UNSIGNED_INT, NULL);
}

void mesh_free(Mesh *mesh) {
    MeshData *data = mesh->data;
    if (!data) return;
    glDeleteBuffers(1, &data->vertex_buffer);
    glDeleteBuffers(1, &data->index_buffer);
    glDeleteVertexArrays(1, &data->array);
    free_geometry(data);
    free(data);
    *mesh = (Mesh){0};
}

void mesh_forget_uploads(void) {
    current_context++;
}
