in vec3 colour;

out vec4 pixel;

void main() {
    pixel = vec4(colour, 1.0 - smoothstep(0.1, 0.5, distance(gl_PointCoord, vec2(0.5))));
}
