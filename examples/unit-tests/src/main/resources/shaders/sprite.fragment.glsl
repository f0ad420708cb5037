#ifdef GL_ES
precision mediump float;
#endif
uniform sampler2D u_texture;
uniform vec4 u_color;
varying vec2 v_texCoords;

void main() {
  gl_FragColor = u_color * texture2D(u_texture, v_texCoords);
}
