#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 1) in;
layout(binding = 0, scalar) buffer Table { float first; vec4 rows[]; } tables[2];
void main() {
  tables[0].rows[0] = tables[1].rows[1];
  tables[0].first = float(tables[1].rows.length());
}
