#version 300 es
// What the engine puts in front of each shader.
precision highp float;

uniform mat4 view_projection;
uniform float time;
