layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 corner_normal;
layout(location = 2) in vec3 corner_colour;

uniform mat4 to_screen;
uniform mat4 pose;
uniform mat4 pose_of_normals;
uniform vec3 tint;

out vec3 position;
out vec3 normal;
out vec3 colour;

void main() {
    vec4 placed = pose * vec4(corner, 1.0);
    position = placed.xyz;
    normal = mat3(pose_of_normals) * corner_normal;
    colour = corner_colour * tint;
    gl_Position = to_screen * placed;
}
