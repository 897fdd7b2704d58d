in vec3 position;
in vec3 normal;
in vec3 colour;

uniform float glow;
uniform float gloss;

void main() {
    vec3 facing = normalize(normal);
    float range = distance(eye, position);
    vec3 to_eye = (eye - position) / range;
    // Looking up the shadow a little off the surface keeps it from shading itself.
    float direct = sunlit(position + facing * 0.06) * clamp(dot(facing, sun) * 1.15, 0.0, 1.0);
    vec3 ambient = mix(vec3(0.34, 0.33, 0.28), vec3(0.40, 0.47, 0.58), facing.y * 0.5 + 0.5);
    vec3 lit = colour * colour * (ambient + SUNLIGHT * direct);

    float shine = max(dot(facing, normalize(sun + to_eye)), 0.0);
    shine *= shine, shine *= shine, shine *= shine, shine *= shine, shine *= shine;
    float rim = 1.0 - max(dot(facing, to_eye), 0.0);
    lit += gloss * (0.22 * shine * direct + 0.10 * rim * rim * rim);
    lit += glow * (0.22 * colour + vec3(0.75, 0.55, 0.14) * (0.05 + rim * rim));
    pixel = finished(hazed(lit, range));
}
