in vec3 position;
in vec3 normal;
in vec3 colour;

uniform float glow;
uniform float gloss;
uniform vec3 material; // opacity, emission, and 1 for a halo

#if defined(GRID) || defined(TILED)
// Returns the grid lines' coverage of this pixel. They fade out with distance, to avoid aliasing.
float grid(vec2 at) {
    vec2 blur = fwidth(at) + 1e-5;
    vec2 cover = clamp((0.012 - abs(fract(at + 0.5) - 0.5)) / blur + 0.75, 0.0, 1.0);
    cover *= clamp(1.0 - blur * 4.0, 0.0, 1.0);
    return max(cover.x, cover.y);
}
#endif

#ifdef TILED
// Returns the brightness of one-metre tiles, whose two shades merge with distance.
float tiles(vec3 facing) {
    vec3 weight = abs(facing);
    vec2 at = weight.y > 0.35 ? position.xz : weight.x > weight.z + 0.01 ? position.zy : position.xy;
    vec2 wave = (abs(fract(at * 0.5 + 0.25) - 0.5) - 0.25) * 4.0;
    vec2 blur = fwidth(at) + 1e-5;
    vec2 side = clamp(wave / blur, -1.0, 1.0) * clamp(1.0 - blur, 0.0, 1.0);
    return (1.0 + 0.045 * side.x * side.y) * (1.0 - 0.2 * grid(at));
}
#endif

void main() {
    vec3 facing = normalize(normal);
    float range = distance(eye, position);
#ifdef SPACE
    vec3 to_light = -position / max(length(position), 1e-6);
    float direct = clamp(dot(facing, to_light) * 1.3 + 0.05, 0.0, 1.0);
    vec3 light = vec3(0.05, 0.055, 0.075) + vec3(1.05, 1.0, 0.92) * direct;
#else
    vec3 to_light = sun;
    // Sampling the shadow map a little off the surface avoids shadow acne.
    float direct = shadow_factor(position + facing * 0.06) * clamp(dot(facing, sun) * 1.15, 0.0, 1.0);
    vec3 ambient = mix(vec3(0.34, 0.33, 0.28), vec3(0.40, 0.47, 0.58), facing.y * 0.5 + 0.5);
#ifdef TILED
    // Under a roof, only this directional ambient light distinguishes adjacent walls.
    ambient = mix(ambient, vec3(0.5, 0.49, 0.47), 0.5 * (1.0 - direct));
    ambient *= 1.0 + dot(facing, vec3(0.2, 0.08, -0.07)) * (1.0 - direct);
#endif
    vec3 light = ambient + SUNLIGHT * direct;
#endif
    vec3 lit = colour * colour * mix(light, vec3(1.0), material.y);
#ifdef GRID
    lit *= 1.0 - 0.2 * grid(position.xz) * step(0.3, facing.y);
#endif
#ifdef TILED
    lit *= tiles(facing);
#endif

    float opacity = material.x;
#ifndef MATTE
    vec3 to_eye = (eye - position) / range;
    float shine = max(dot(facing, normalize(to_light + to_eye)), 0.0);
    shine *= shine, shine *= shine, shine *= shine, shine *= shine, shine *= shine;
    float face_on = max(dot(facing, to_eye), 0.0), rim = 1.0 - face_on;
    lit += gloss * (0.22 * shine * direct + 0.10 * rim * rim * rim);
    lit += glow * (0.22 * colour + vec3(0.75, 0.55, 0.14) * (0.05 + rim * rim));
    face_on *= face_on;
    opacity *= mix(1.0, face_on * face_on, material.z);
#endif
#ifndef SPACE
    lit = apply_haze(lit, range);
#endif
    pixel = vec4(to_output(lit).rgb, opacity);
}
