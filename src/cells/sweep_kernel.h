// The sweep shifts and searches bits throughout, which takes fewer steps with BMI2.

static bool SL_TARGET(sweep_cells)(cell_sweep *s, int32_t last_row, int32_t *reached) {
  return sweep_cell_rows(s, last_row, reached);
}
