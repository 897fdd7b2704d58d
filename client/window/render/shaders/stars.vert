uniform mat4 to_screen;
uniform float scale;

out vec3 colour;

float hash_random(uint salt) {
    uint mixed = uint(gl_VertexID) * 0x9E3779B1u + salt * 0x85EBCA77u;
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6Du;
    mixed = (mixed ^ mixed >> 12) * 0x297A2D39u;
    return float((mixed ^ mixed >> 15) >> 8) / 16777216.0;
}

// Each vertex is a star. Every second one is faint, and lies near the galaxy's tilted plane.
void main() {
    bool in_band = gl_VertexID % 2 == 0;
    float height = in_band ? 0.2 * (hash_random(1u) + hash_random(5u) - 1.0) : 2.0 * hash_random(1u) - 1.0;
    float around = 6.2831853 * hash_random(2u);
    vec3 direction = vec3(sqrt(1.0 - height * height) * vec2(cos(around), sin(around)), height).xzy;
    direction.xy = mat2(0.6, 0.8, -0.8, 0.6) * direction.xy;
    float strength = pow(hash_random(3u), 7.0) * (in_band ? 0.3 : 1.0);
    colour = mix(vec3(0.72, 0.82, 1.0), vec3(1.0, 0.90, 0.76), hash_random(4u)) * (0.3 + 0.7 * strength);
    gl_PointSize = (2.4 + 2.0 * strength) * scale;
    gl_Position = (to_screen * vec4(direction, 1.0)).xyww;
}
