#version 330 core

// Lays a picture of Qt's, of the window's size, over the maps.

uniform sampler2D sheet;  // Blue first, with premultiplied alpha, and rows from the top.
uniform float height;

out vec4 fragment;

void main() {
    fragment = texelFetch(sheet, ivec2(gl_FragCoord.x, height - gl_FragCoord.y), 0).bgra;
}
