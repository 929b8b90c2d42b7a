// The inner loop of expand.c. It has no vectors, but gains from AVX's three-operand instructions.

// Takes up to `steps` queued wedges across one triangle each.
SL_INLINE void SL_TARGET(step_wedges)(expansion *work, size_t steps, bool has_range) {
  const uint32_t *words = work->mesh->words.items;
  const sl_vec2 *corners = work->mesh->corners.items;
  const sl_vec2 eye = work->eye;
  const double doubt = work->doubt;
  sl_wedge *wedges = work->wedges;
  uint32_t *head = work->head;
  uint32_t *tail = work->tail;
  uint32_t count = work->count;
  for (const uint32_t *stop = head + steps; head != tail && head != stop;) {
    uint32_t index = *head++;
    sl_wedge *wedge = &wedges[index];
    const uint32_t *portal = &words[wedge->link];
    if (has_range && is_out_of_range(work, wedge->link)) {
      wedge->link = SL_MESH_FACE;
      continue;
    }
    uint32_t next = wedge->next;
    sl_vec2 to_apex = sl_fresh(sl_sub(corners[*portal], eye));
    double to_first = sl_cross(to_apex, wedge->direction);
    double from_last = sl_cross(wedges[next].direction, to_apex);
    uint32_t takes_first = sign_bit_of(to_first);
    uint32_t takes_last = sign_bit_of(from_last);
    if (SL_UNLIKELY(sl_min(fabs(to_first), fabs(from_last)) <= doubt)) {
      takes_first = side_of_wedge(work, wedge, corners[*portal]) > 0;
      takes_last = side_of_wedge(work, &wedges[next], corners[*portal]) < 0;
    }
    // Write the far half whether or not there is a split, and count it only if there is.
    uint32_t splits = takes_first & takes_last;
    uint32_t last_exit = portal[SL_TRIANGLE_LINKS + 1];
    uint32_t link = (portal + SL_TRIANGLE_LINKS + 1)[-(ptrdiff_t)takes_first];
    sl_wedge *far = &wedges[count];
    far->direction = to_apex;
    far->corner = *portal;
    far->next = next;
    far->link = last_exit;
    wedge->link = link;
    wedge->next = next + (count - next) * splits;
    *tail = index;
    tail += ~link >> 31;
    *tail = count;
    tail += splits & ~last_exit >> 31;
    count += splits;
  }
  work->head = head;
  work->tail = tail;
  work->count = count;
}

static void SL_TARGET(take_steps)(expansion *work, size_t steps) {
  if (work->range_squared < HUGE_VAL) SL_TARGET(step_wedges)(work, steps, true);
  else SL_TARGET(step_wedges)(work, steps, false);
}
