// The loop of paint.c has no vectors, but gains from AVX's three-operand instructions.

static bool SL_TARGET(paint_chain)(sl_survey *survey, sl_wall_chain chain, uint32_t found,
                                   bool is_start) {
  return paint_chain_from(survey, chain, found, is_start);
}
