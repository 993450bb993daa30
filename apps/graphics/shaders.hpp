// The renderer's GLSL.
#pragma once

namespace nestbox::graphics::shaders {

inline constexpr const char* backdrop_vertex = R"(#version 330 core
out float height;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  height = corner.y;
  gl_Position = vec4(2.0 * corner - 1.0, 0, 1);
})";

inline constexpr const char* backdrop_fragment = R"(#version 330 core
uniform vec3 top, bottom;
in float height;
out vec4 result;
void main() { result = vec4(mix(bottom, top, height), 1); })";

// Positions are measured from the eye, so that they stay precise anywhere in space.
inline constexpr const char* shape_vertex = R"(#version 330 core
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 position;
layout(location = 2) in vec4 rotation;
layout(location = 3) in vec3 scale;
layout(location = 4) in vec4 color;
uniform vec4 to_camera;
uniform vec2 zoom;
uniform float nearest, shift, ground;
uniform vec3 sun;
uniform bool is_shadow;
out vec3 place;
flat out vec4 paint;

vec3 rotated(vec3 v, vec4 q) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v) / dot(q, q); }

void main() {
  place = position + rotated(vertex * scale, rotation);
  if (is_shadow) place = vec3(place.x, ground, place.z) - max(place.y - ground, 0.0) / sun.y * vec3(sun.x, 0, sun.z);
  paint = color;
  vec3 seen = rotated(place, to_camera);
  // A perspective whose far plane is at infinity.
  gl_Position = vec4(seen.xy * zoom - vec2(shift * seen.z, 0), -seen.z - 2.0 * nearest, -seen.z);
})";

inline constexpr const char* shape_fragment = R"(#version 330 core
uniform vec3 sun;
uniform bool is_lit;
uniform float opacity;
in vec3 place;
flat in vec4 paint;
out vec4 result;

void main() {
  vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
  float light = 0.27 + 0.58 * max(dot(normal, sun), 0.0) + 0.2 * abs(dot(normal, normalize(place)));
  result = vec4(is_lit ? paint.rgb * light : paint.rgb, paint.a * opacity);
})";

}  // namespace nestbox::graphics::shaders
