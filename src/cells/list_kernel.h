// Wider vectors list more cells in a step.

static bool SL_TARGET(list_cells)(const sl_cell_search *search) { return list_marked_cells(search); }
