// Gathering and scattering, for every target whose lanes come in fours.

JN_INLINE void lanes_gather_quads(const float *const *quads, lanes out[4]) {
    transpose(quads_from(quads), quads_from(quads + 1), quads_from(quads + 2), quads_from(quads + 3), out);
}

JN_INLINE void lanes_scatter_quads(char *const *rows, size_t offset, const lanes in[4]) {
    lanes quads[4];
    transpose(in[0], in[1], in[2], in[3], quads);
    JN_UNROLLED_BY(4) for (int k = 0; k < 4; k++) quads_to(rows + k, offset, quads[k]);
}
