// The inner loop of expand.c. It has no vectors, but gains from AVX's three-operand instructions.

// Takes up to `steps` queued wedges across one triangle each.
SL_INLINE void SL_TARGET(step_wedges)(expansion *work, size_t steps, bool has_range) {
  const uint32_t *words = work->mesh->words.items;
  const sl_vec2 *corners = work->mesh->corners.items;
  const sl_vec2 eye = work->eye;
  const double doubt = work->doubt;
  sl_wedge *wedges = work->wedges;
  sl_stride *head = work->head;
  sl_stride *tail = work->tail;
  uint32_t count = work->count;
  for (const sl_stride *stop = head + steps; head != tail && head != stop; head++) {
    uint32_t index = head->wedge;
    uint32_t portal = (uint32_t)head->way;
    uint32_t apex = (uint32_t)(head->way >> 32);
    sl_wedge *wedge = &wedges[index];
    if (has_range && is_out_of_range(work, portal)) {
      wedge->link = SL_MESH_FACE;
      continue;
    }
    // Look through both exits while the arithmetic runs.
    uint64_t first_way = way_through(words, words[portal + SL_TRIANGLE_LINKS]);
    uint64_t last_way = way_through(words, words[portal + SL_TRIANGLE_LINKS + 1]);
    uint32_t next = wedge->next;
    sl_vec2 to_apex = sl_fresh(sl_sub(corners[apex], eye));
    double to_first = sl_cross(to_apex, wedge->direction);
    double from_last = sl_cross(wedges[next].direction, to_apex);
    int64_t takes_first = sign_mask_of(to_first);
    int64_t takes_last = sign_mask_of(from_last);
    if (SL_UNLIKELY(sl_min(fabs(to_first), fabs(from_last)) <= doubt)) {
      takes_first = -(side_of_wedge(work, wedge, corners[apex]) > 0);
      takes_last = -(side_of_wedge(work, &wedges[next], corners[apex]) < 0);
    }
    // Write the far half whether or not there is a split, and count it only if there is.
    uint32_t splits = (uint32_t)(takes_first & takes_last);
    uint64_t way = last_way ^ ((last_way ^ first_way) & (uint64_t)takes_first);
    sl_wedge *far = &wedges[count];
    far->direction = to_apex;
    far->corner = apex;
    far->next = next;
    far->link = (uint32_t)last_way;
    wedge->link = (uint32_t)way;
    wedge->next = next ^ ((next ^ count) & splits);
    tail->way = way;
    tail->wedge = index;
    tail += ~(uint32_t)way >> 31;
    tail->way = last_way;
    tail->wedge = count;
    tail += (splits & ~(uint32_t)last_way) >> 31;
    count -= splits;
  }
  work->head = head;
  work->tail = tail;
  work->count = count;
}

static void SL_TARGET(take_steps)(expansion *work, size_t steps) {
  if (work->range_squared < HUGE_VAL) SL_TARGET(step_wedges)(work, steps, true);
  else SL_TARGET(step_wedges)(work, steps, false);
}
